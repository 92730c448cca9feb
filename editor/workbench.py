"""What a tab holds. Each game subclasses it with its tools and its ways of editing."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.analyst import Analyst
from editor.banner import Banner
from editor.canvas import EditCanvas
from editor.document import Document, L, Manners, Selection
from editor.recovery import Autosave
from editor.tool import Spot, Tool
from editor.tracing import Tracing
from editor.watcher import Watcher
from model.errors import Refused
from model.files.levels import decode_level, encode_level
from model.level import Level, Value
from play.abstract import Abstract
from play.games import presentation_of
from play.look import look
from play.widgets import command

CLIPBOARD_TYPE = "application/x-gridwright-level"


@dataclass(frozen=True)
class Trial:
    """A playtest that begins at the cursor."""

    level: Level
    opening: Sequence[Any] = ()  # the first seat's actions that take him there; he then plays alone


class Workbench(Abstract, QWidget, Generic[L]):
    said = Signal(str)  # for the status bar
    tool_changed = Signal()
    shutting = Signal()

    panel_title: str
    manners: Manners[L]
    traces = True  # whether a picture could help to draw it
    snaps = True  # whether there is anything between its grid points to choose

    def __init__(self, level: L, path: Path | None, safe: bool) -> None:
        super().__init__()
        self.document = Document(level, self.manners, path, safe)
        self.document.setParent(self)
        self.analyst = Analyst(self.document)
        self.autosave = Autosave(self.document)
        self.watcher = Watcher(self.document)
        self.scene = presentation_of(level).scene(look().theme)
        self.canvas = EditCanvas(self.scene, self.document)
        self.scene.show_level(level)
        self.banner = Banner()
        self.tracing = Tracing(self.document, self.scene)
        self.tools: dict[Tool, QAction] = {}
        self.tool_options: list[QAction] = []  # for the tool bar
        self.commands: list[QAction] = []  # for the Level menu
        self.panel = QWidget()  # the game's own analysis
        self._tool_group = QActionGroup(self)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addWidget(self.tracing)
        layout.addWidget(self.canvas, 1)
        self.setFocusProxy(self.canvas)
        self.document.shown_changed.connect(self._show_level)
        self.analyst.updated.connect(self._mark_problems)
        self.canvas.said.connect(self.said)
        self.canvas.nudged.connect(self._nudge)
        self.document.edited.connect(self.banner.outdate)
        self.tracing.wanted.connect(self._use_or_resume)
        self.autosave.failed.connect(self.banner.tell)
        self.watcher.noticed.connect(self._file_changed)

    # What each game says for itself. None of these changes the document.

    @abstractmethod
    def everything(self) -> Selection: ...

    @abstractmethod
    def without_selection(self) -> L: ...

    @abstractmethod
    def moved(self, dx: int, dy: int) -> L | tuple[L, Selection]:
        """The level with its selection moved, and the selection if that changes too."""

    @abstractmethod
    def fragment(self) -> L | None:
        """The selection as a level of its own, for the clipboard."""

    @abstractmethod
    def pasted(self, fragment: L, at: Spot | None) -> tuple[L, Selection]:
        """The level with a fragment added at a place, or else beside where it came from."""

    def inspected(self) -> tuple[str, Value] | None:
        """A heading and a value whose options describe the selection."""
        return None

    def with_inspected(self, name: str, value: Any) -> L:
        """The level with that option of `inspected` set."""
        raise NotImplementedError

    def trial_at(self, spot: Spot) -> Trial:
        raise Refused("This game always begins at its start.")

    # What they all share.

    def add_tools(self, tools: Sequence[Tool]) -> None:
        for tool in tools:
            action = command(self, tool.name, self._user_of(tool), tool.key, tool.icon, False)
            self._tool_group.addAction(action)
            self.tools[tool] = action

    def use(self, tool: Tool) -> None:
        if tool in self.tools:
            self.tools[tool].setChecked(True)
        self.tracing.move_button.setChecked(tool is self.tracing.tool)
        self.canvas.use(tool)
        self.canvas.setFocus()
        self.tool_changed.emit()

    def edit(
        self, text: str, change: Callable[[], L | tuple[L, Selection]], repeats: Hashable = None
    ) -> None:
        """One undo step from a command, or the reason why not."""
        self.canvas.cancel()
        try:
            result = change()
            level, selection = result if isinstance(result, tuple) else (result, None)
            self.document.commit(level, text, selection, repeats)
        except Refused as error:
            self.said.emit(str(error))

    def undo(self) -> None:
        if not self.canvas.step_back():
            self.document.history.undo()

    def redo(self) -> None:
        self.canvas.cancel()
        self.document.history.redo()

    def select_all(self) -> None:
        self.canvas.cancel()
        self.document.select(self.everything())

    def delete(self, text: str = "Delete") -> None:
        if not self.canvas.step_back():
            self.edit(text, lambda: (self.without_selection(), frozenset()))

    def copy(self) -> bool:
        self.canvas.cancel()
        if (fragment := self.fragment()) is None:
            self.said.emit("Nothing that can be copied is selected.")
            return False
        data = QMimeData()
        data.setData(CLIPBOARD_TYPE, encode_level(fragment))
        QGuiApplication.clipboard().setMimeData(data)
        return True

    def cut(self) -> None:
        if self.copy():
            self.delete("Cut")

    def paste(self) -> None:
        def change() -> tuple[L, Selection]:
            data = QGuiApplication.clipboard().mimeData()
            held = bytes(data.data(CLIPBOARD_TYPE).data()) if data else b""
            fragment = decode_level(held) if held else None
            if not isinstance(fragment, type(self.document.level)):
                raise Refused("The clipboard holds nothing from a level of this game.")
            return self.pasted(fragment, self.canvas.pointer.at if self.canvas.pointer else None)

        self.edit("Paste", change)

    def duplicate(self) -> None:
        if fragment := self.fragment():
            self.edit("Duplicate", lambda: self.pasted(fragment, None))

    def shut(self) -> None:
        self.shutting.emit()
        self.analyst.stop()
        self.autosave.discard()

    def hideEvent(self, event: QHideEvent) -> None:
        self.canvas.cancel()

    def _use_or_resume(self, tool: Tool | None) -> None:
        self.use(tool or next(each for each, action in self.tools.items() if action.isChecked()))

    def _user_of(self, tool: Tool) -> Callable[[], None]:
        return lambda: self.use(tool)

    def _nudge(self, dx: int, dy: int) -> None:
        self.edit("Move", lambda: self.moved(dx, dy), repeats="nudge")

    def _show_level(self) -> None:
        extent = self.scene.extent()
        self.scene.show_level(self.document.shown, self.document.shown is not self.document.level)
        if self.scene.extent() != extent:
            if self.document.draft is not self.document.level:
                self.canvas.fitted = False  # the level must not slide away under a gesture
            self.canvas.adapt()

    def _mark_problems(self) -> None:
        self.canvas.problems = self.analyst.analysis.problems
        self.canvas.redraw()

    def _file_changed(self, what: str, reloadable: bool) -> None:
        self.banner.tell(what, {"Reload": self._reload} if reloadable else {})

    def _reload(self) -> None:
        try:
            self.watcher.reload()
        except Refused as error:
            self.banner.tell(str(error))
