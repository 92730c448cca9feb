"""Makes Corydoras's screenshot and how-to-play pictures."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

import resources
from model.core.match import Match
from model.core.registry import game_named
from model.core.seats import default_seat
from model.games.corydoras import rules
from model.games.corydoras.clears import clearing_swaps
from model.games.corydoras.state import swap_to_action
from tests.benchmarks.window import pause
from tests.support.corydoras_levels import shipped_corydoras_levels


def save_pictures(editor, folder):
    def find_example(seed):
        """Return a match and a first move that shows two clears, or None if this seed has none.

        The first is a row clear that crosses into the next quarter.
        """
        match = Match(game_named("corydoras"), level, seats, seed)
        for action in map(swap_to_action, clearing_swaps(match.state.public.board, 0)):
            clears = rules.apply(match.state, 0, action).public.last.waves[0].clears
            in_view = all(cell < 40 for clear in clears for cell in clear.cells)
            if len(clears) == 2 and clears[0].neighbour and in_view:
                return match, action
        return None

    level, seats = (
        shipped_corydoras_levels()[0],
        [default_seat(n, "casual" if n else None) for n in range(4)],
    )
    match, action = next(filter(None, map(find_example, range(5000))))
    editor.play(match)
    pause(300)
    editor.page.controller.act(action)
    board = editor.page.board
    board.animation.setCurrentTime(450)
    editor.grab().save(str(folder / "corydoras.png"))
    for item in board.scene.items():  # pixmaps cached for the screen do not suit a picture
        item.setCacheMode(item.CacheMode.NoCache)
    for name, time in (("clear", 450), ("slide", 950)):
        board.animation.setCurrentTime(time)
        image = QImage(580, 264, QImage.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.Antialiasing)
            board.scene.render(painter, QRectF(image.rect()), QRectF(-1.12, -1.12, 11.24, 5.12))
        image.save(str(resources.FOLDER / "help" / f"corydoras-{name}.png"))
