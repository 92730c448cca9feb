"""The editor's window: the desk, and a playtest laid over it."""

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
    def __init__(self) -> None:
        look()  # the palette, before any widget takes its colours
        desk = Desk()
        super().__init__(desk, "Editor", "playtest", designing=True)
        self.desk = desk
        self._tried: tuple[Workbench[Any], Level] | None = None  # as the playtest began
        self.filing = Filing(desk)
        self.menus = Menus(
            desk, self.filing, self.open_path, self.playtest, lambda: open_dialog(self.packing)
        )
        desk.closing.connect(lambda bench: self.filing.close([bench]))
        desk.changed.connect(self._name_window)
        desk.studio.example_found.connect(self._show_example)
        desk.greet(self.menus.beginnings).chosen.connect(self.open_path)
        if isinstance(geometry := settings().value("editor/geometry"), QByteArray):
            self.restoreGeometry(geometry)

    @cached_property
    def packing(self) -> "PackWindow":
        from editor.packing import PackWindow  # the first window need not wait for it

        return PackWindow(self.desk)

    def begin(self, paths: Sequence[Path]) -> None:
        """Once the window is up: offer what a crash left, then open the files that were named."""

        def run() -> None:
            self.filing.offer_recovery()
            for path in paths:
                self.open_path(path)

        QTimer.singleShot(0, self, run)

    def open_path(self, path: Path) -> None:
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
        bench = self.desk.bench
        assert bench
        self.desk.studio.flush()
        bench.canvas.cancel()
        level, pointer = bench.document.level, bench.canvas.pointer
        seats = usual_lineup(level, self.purpose, "strong")
        try:
            trial = Trial(level)
            if from_cursor:
                if pointer is None:
                    raise Refused("point at the place to start from, then press Shift+F5")
                trial = bench.trial_at(pointer.at)
                seats = [replace(seats[0], bot=None), *(() if trial.opening else seats[1:])]
            self.play(new_match(trial.level, seats, trial.opening), len(trial.opening))
            self._tried = bench, trial.level
        except Refused as error:
            bench.banner.tell(
                f"It cannot be played yet: {error}.{_first_error(bench)}", passing=True
            )

    def leave_by_choice(self) -> bool:
        """What was edited in a playtest is offered to the level that it came from."""
        page, (bench, begun) = self.page, self._tried or (None, None)
        edited = page and bench and page.match.game.edited_level(page.match.state)
        if page and bench and edited and edited not in (begun, bench.document.level):
            paused = page.table.paused
            page.table.pause(True)
            question = (
                "Keep the playtest's edits in the level? That is one step, and can be undone."
            )
            answer = ask(self, question, "Keep", "Discard", "Stay")
            page.table.pause(paused)
            if answer == "Stay":
                return False
            if answer == "Keep":
                bench.edit("Keep the playtest's edits", lambda: (edited, frozenset()))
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
        if self.currentIndex() == 0:  # and not in a playtest that was begun meanwhile
            self.play(match)
            assert self.page
            self.page.replay_to(*steps, caption)

    def _name_window(self) -> None:
        document = self.desk.bench and self.desk.bench.document
        # Qt takes [*] in a title for the place of its mark, and a doubled one for itself.
        name = f"{document.name.replace('[*]', '[*][*]')}[*] – " if document else "[*]"
        self.setWindowTitle(name + NAME)
        self.setWindowModified(bool(document and document.modified))


def _first_error(bench: Workbench[Any]) -> str:
    """It usually names the cause, where the rules only name the effect."""
    problems = () if bench.analyst.stale else bench.analyst.analysis.problems
    return next((f" {each.message}" for each in problems if each.severity == "error"), "")
