"""The editor's window: the desk, and a playtest laid over it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QTimer
from PySide6.QtGui import QCloseEvent

from editor.desk import Desk
from editor.filing import Filing
from editor.menus import Menus
from editor.workbench import Trial, Workbench
from model.errors import Refused
from model.files import matches
from model.level import Level
from play.app import NAME, settings
from play.lineup import usual_lineup
from play.look import look
from play.page import new_match
from play.stage import Stage
from play.widgets import complain


class Editor(Stage):
    def __init__(self) -> None:
        look()  # the palette, before any widget takes its colours
        desk = Desk()
        super().__init__(desk, "Editor", "playtest", designing=True)
        self.desk = desk
        self._tried: tuple[Workbench[Any], Level] | None = None  # by the playtest under way
        self.filing = Filing(desk)
        self.menus = Menus(desk, self.filing, self.open_path, self.playtest)
        desk.closing.connect(lambda bench: self.filing.close([bench]))
        desk.changed.connect(self._name_window)
        desk.greet(self.menus.beginnings).chosen.connect(self.open_path)
        if isinstance(geometry := settings().value("editor/geometry"), QByteArray):
            self.restoreGeometry(geometry)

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
                self.leave_match()
                self._tried = None
                self.play(matches.load_match(path))
            else:
                self.filing.open(path)
                self.leave_match()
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
            self._tried = bench, level
        except Refused as error:
            bench.banner.tell(
                f"It cannot be played yet: {error}.{_first_error(bench)}", passing=True
            )

    def leave_match(self) -> None:
        """What was edited in a playtest is offered to the level that it came from."""
        match = self.page and self.page.match
        super().leave_match()
        if match and self._tried and self._tried[0] in self.desk.benches:
            (bench, tried), edited = self._tried, match.game.edited_level(match.state)
            bench.banner.outdate()
            if edited and edited != tried == bench.document.level:
                keep = partial(
                    bench.edit, "Keep the playtest's edits", lambda: (edited, frozenset())
                )
                news = "The level was edited during the playtest."
                bench.banner.tell(news, {"Keep Those Edits": keep}, passing=True)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_match()
        if self.filing.close(self.desk.benches):
            settings().setValue("editor/geometry", self.saveGeometry())
        else:
            event.ignore()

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
