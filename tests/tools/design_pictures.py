"""Makes the screenshots of Make It Fair and of New from Wishes."""

from unittest.mock import patch

from editor.design.fair_dialog import FairDialog
from editor.design.wishes_dialog import WishesDialog
from play.ui.theme import appearance
from tests.benchmarks.window import pause
from tests.support.duel_levels import fort


def save_when_finished(dialog, path):
    dialog.show()
    while dialog.job.is_running:
        pause(200)
    pause(300)
    dialog.grab().save(str(path))
    dialog.reject()


def save_pictures(editor, folder):
    appearance().set_theme("dark")
    dialog = FairDialog(editor, editor.tabs.add(fort("unfair")))
    save_when_finished(dialog, folder / "balancing.png")
    appearance().set_theme("light")
    with patch("secrets.randbelow", return_value=100):
        dialog = WishesDialog(editor, "racetrack", editor.tabs.add)
    save_when_finished(dialog, folder / "generating.png")
