"""The editor's main window."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QTimer
from PySide6.QtGui import QCloseEvent

from editor.desk import Desk
from editor.filing import Filing
from editor.menus import Menus
from editor.workbench import Trial, Workbench
from model.errors import Refused
from model.files import matches, packs
from model.level import Level
from model.match import Match
from play import friends
from play.app import NAME, settings
from play.library import install
from play.lineup import usual_lineup
from play.look import look
from play.page import new_match
from play.stage import Stage
from play.widgets import ask, complain, open_dialog

if TYPE_CHECKING:
    from editor.packing import PackWindow


class Editor(Stage):
    """Shows the `DocumentTabs`, or in their place a playtest or another match."""

    def __init__(self) -> None:
        look()  # sets the palette before any widget takes its colours
        tabs = Desk()
        super().__init__(tabs, "Editor", "playtest", designing=True)
        self.desk = tabs
        # The level editor that the playtest came from, and the level that it began with.
        self._tried: tuple[Workbench[Any], Level] | None = None
        self.filing = Filing(tabs)
        self.menus = Menus(
            tabs, self.filing, self.open_path, self.playtest, lambda: open_dialog(self.packing)
        )
        tabs.closing.connect(lambda level_editor: self.filing.close([level_editor]))
        tabs.changed.connect(self._name_window)
        tabs.studio.example_found.connect(self._show_example)
        tabs.greet(self.menus.beginnings).chosen.connect(self.open_path)
        if isinstance(geometry := settings().value("editor/geometry"), QByteArray):
            self.restoreGeometry(geometry)

    @cached_property
    def packing(self) -> "PackWindow":
        from editor.packing import PackWindow  # imported late, for a quick launch

        return PackWindow(self.desk)

    def begin(self, paths: Sequence[Path]) -> None:
        """Once the event loop runs, offer to recover work after a crash, then open these files."""

        def run() -> None:
            self.filing.offer_recovery()
            for path in paths:
                self.open_path(path)

        QTimer.singleShot(0, self, run)

    def open_path(self, path: Path) -> None:
        """Open a match, a pack, a level or a file to import, or show why it cannot be opened."""
        try:
            if matches.is_match(path):
                match = matches.load_match(path)
                if not friends.hosted_again(self, path) and self.leave_by_choice():
                    self.play(match)
            elif packs.is_pack(path):
                install(path)
                if self.leave_by_choice():
                    self.packing.open_pack(path)
                    open_dialog(self.packing)
            else:
                self.filing.open(path)
                self.leave_by_choice()
        except Refused as error:
            complain(self, error)

    def playtest(self, from_cursor: bool) -> None:
        """Play the current level from its start, or from the place under the mouse cursor.

        If it cannot be played, the banner says why.
        """
        level_editor = self.desk.bench
        assert level_editor
        self.desk.studio.flush()
        level_editor.canvas.cancel()
        level, pointer = level_editor.document.level, level_editor.canvas.pointer
        seats = usual_lineup(level, self.purpose, "strong")
        try:
            start = Trial(level)
            if from_cursor:
                if pointer is None:
                    raise Refused("point at the place to start from, then press Shift+F5")
                start = level_editor.trial_at(pointer.at)
                seats = [replace(seats[0], bot=None), *(() if start.opening else seats[1:])]
            self.play(new_match(start.level, seats, start.opening), len(start.opening))
            self._tried = level_editor, start.level
        except Refused as error:
            level_editor.banner.tell(
                f"It cannot be played yet: {error}.{_first_error(level_editor)}",
                until_next_edit=True,
            )

    def leave_by_choice(self) -> bool:
        """Leave the match, first offering to keep any edits that were made in a playtest.

        Return False if the user chooses to stay.
        """
        page, (level_editor, starting_level) = self.page, self._tried or (None, None)
        edited = page and level_editor and page.match.game.edited_level(page.match.state)
        if (
            page
            and level_editor
            and edited
            and edited not in (starting_level, level_editor.document.level)
        ):
            was_paused = page.table.paused
            page.table.pause(True)
            question = (
                "Keep the playtest's edits in the level? That is one step, and can be undone."
            )
            answer = ask(self, question, "Keep", "Discard", "Stay")
            page.table.pause(was_paused)
            if answer == "Stay":
                return False
            if answer == "Keep":
                level_editor.edit("Keep the playtest's edits", lambda: (edited, frozenset()))
        self._tried = None
        return super().leave_by_choice()

    def closeEvent(self, event: QCloseEvent) -> None:
        if (
            self.leave_by_choice()
            and self.packing.may_be_dropped()
            and self.filing.close(self.desk.benches)
        ):
            settings().setValue("editor/geometry", self.saveGeometry())
        else:
            event.ignore()

    def _show_example(self, match: Match, steps: tuple[int, int | None], caption: str) -> None:
        """Replay a game that the lab found."""
        if self.currentIndex() == 0:  # unless a playtest was started meanwhile
            self.play(match)
            assert self.page
            self.page.replay_to(*steps, caption)

    def _name_window(self) -> None:
        document = self.desk.bench and self.desk.bench.document
        # In a title, Qt replaces [*] by its mark for unsaved changes. Doubling escapes it.
        name = f"{document.name.replace('[*]', '[*][*]')}[*] – " if document else "[*]"
        self.setWindowTitle(name + NAME)
        self.setWindowModified(bool(document and document.modified))


def _first_error(level_editor: Workbench[Any]) -> str:
    """Return the analysis's first error with a leading space, or "" if it has none or is stale.

    That error usually names the cause, where the rules' refusal only names the effect.
    """
    problems = () if level_editor.analyst.stale else level_editor.analyst.analysis.problems
    return next((f" {each.message}" for each in problems if each.severity == "error"), "")
