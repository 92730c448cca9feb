"""What a tab holds. Each game subclasses it with its tools and its ways of editing."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Generic

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.document.analysis_runner import AnalysisRunner
from editor.document.document import Document, EditHooks, L, Selection
from editor.document.file_watcher import FileWatcher
from editor.document.recovery import Autosave
from editor.tools.banner import Banner
from editor.tools.canvas import EditCanvas
from editor.tools.tool import Position, Tool
from editor.tools.tracing import TracingBar
from model.core.errors import Refused
from model.core.level import Level, Value
from model.core.registry import GAMES
from model.files.levels import decode_level, encode_level
from play.app.abstract import Abstract
from play.graphics.scene import create_scene
from play.ui.theme import appearance
from play.ui.widgets import add_action

CLIPBOARD_TYPE = "application/x-gridwright-level"


@dataclass(frozen=True)
class PlaytestStart:
    """A playtest that begins at the cursor."""

    level: Level
    opening: Sequence[Any] = ()  # the first seat's actions that take him there; he then plays alone


class LevelEditor(Abstract, QWidget, Generic[L]):
    message_posted = Signal(str)  # for the status bar
    tool_changed = Signal()
    about_to_close = Signal()

    panel_title: str
    hooks: EditHooks[L]
    can_trace = True  # whether a picture could help to draw it
    can_snap = True  # whether there is anything between its grid points to choose

    def __init__(self, level: L, path: Path | None, safe: bool) -> None:
        super().__init__()
        self.document = Document(level, self.hooks, path, safe)
        self.document.setParent(self)
        self.analysis_runner = AnalysisRunner(self.document)
        self.autosave = Autosave(self.document)
        self.file_watcher = FileWatcher(self.document)
        self.scene = create_scene(level, appearance().theme)
        self.canvas = EditCanvas(self.scene, self.document)
        self.scene.show_level(level)
        self.banner = Banner()
        self.tracing_bar = TracingBar(self.document, self.scene)
        self.tools: dict[Tool, QAction] = {}
        self.tool_options: list[QAction] = []  # for the tool bar
        self.commands: list[QAction] = []  # for the Level menu
        self.panel = QWidget()  # the game's own analysis
        self._tool_group = QActionGroup(self)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addWidget(self.tracing_bar)
        layout.addWidget(self.canvas, 1)
        self.setFocusProxy(self.canvas)
        self.document.shown_changed.connect(self._show_level)
        self.analysis_runner.analysis_changed.connect(self._mark_problems)
        self.canvas.message_posted.connect(self.message_posted)
        self.canvas.nudge_requested.connect(self._nudge)
        self.document.level_changed.connect(self.banner.hide_if_outdated)
        self.tracing_bar.tool_requested.connect(self._use_tool_or_checked)
        self.autosave.failed.connect(self.banner.show_message)
        self.file_watcher.change_detected.connect(self._report_file_change)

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
    def pasted(self, fragment: L, at: Position | None) -> tuple[L, Selection]:
        """The level with a fragment added at a place, or else beside where it came from."""

    def inspected(self) -> tuple[str, Value] | None:
        """A heading and a value whose options describe the selection."""
        return None

    def with_inspected(self, name: str, value: Any) -> L:
        """The level with that option of `inspected` set."""
        raise NotImplementedError

    def playtest_start_at(self, spot: Position) -> PlaytestStart:
        raise Refused("This game always begins at its start.")

    # What they all share.

    def add_tools(self, tools: Sequence[Tool]) -> None:
        for tool in tools:
            action = add_action(
                self, tool.name, self._tool_selector(tool), tool.key, tool.icon, False
            )
            self._tool_group.addAction(action)
            self.tools[tool] = action

    def use_tool(self, tool: Tool) -> None:
        if tool in self.tools:
            self.tools[tool].setChecked(True)
        self.tracing_bar.move_button.setChecked(tool is self.tracing_bar.tool)
        self.canvas.set_tool(tool)
        self.canvas.setFocus()
        self.tool_changed.emit()

    def edit(
        self, text: str, change: Callable[[], L | tuple[L, Selection]], repeats: Hashable = None
    ) -> None:
        """One undo step from a command, or the reason why not."""
        self.canvas.cancel_gesture()
        try:
            result = change()
            level, selection = result if isinstance(result, tuple) else (result, None)
            self.document.commit(level, text, selection, repeats)
        except Refused as error:
            self.message_posted.emit(str(error))

    def undo(self) -> None:
        if not self.canvas.undo_click():
            self.document.undo_stack.undo()

    def redo(self) -> None:
        self.canvas.cancel_gesture()
        self.document.undo_stack.redo()

    def select_all(self) -> None:
        self.canvas.cancel_gesture()
        self.document.select(self.everything())

    def delete(self, text: str = "Delete") -> None:
        if not self.canvas.undo_click():
            self.edit(text, lambda: (self.without_selection(), frozenset()))

    def copy(self) -> bool:
        self.canvas.cancel_gesture()
        if (fragment := self.fragment()) is None:
            self.message_posted.emit("Nothing that can be copied is selected.")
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
            return self.pasted(
                fragment, self.canvas.pointer.position if self.canvas.pointer else None
            )

        self.edit("Paste", change)

    def duplicate(self) -> None:
        if fragment := self.fragment():
            self.edit("Duplicate", lambda: self.pasted(fragment, None))

    def shut_down(self) -> None:
        self.about_to_close.emit()
        self.analysis_runner.stop()
        self.autosave.discard()

    def hideEvent(self, event: QHideEvent) -> None:
        self.canvas.cancel_gesture()

    def _use_tool_or_checked(self, tool: Tool | None) -> None:
        self.use_tool(
            tool or next(each for each, action in self.tools.items() if action.isChecked())
        )

    def _tool_selector(self, tool: Tool) -> Callable[[], None]:
        return lambda: self.use_tool(tool)

    def _nudge(self, dx: int, dy: int) -> None:
        self.edit("Move", lambda: self.moved(dx, dy), repeats="nudge")

    def _show_level(self) -> None:
        extent = self.scene.extent()
        self.scene.show_level(self.document.shown, self.document.shown is not self.document.level)
        if self.scene.extent() != extent:
            if self.document.draft is not self.document.level:
                self.canvas.is_fitted = False  # the level must not slide away under a gesture
            self.canvas.adapt_to_size()

    def _mark_problems(self) -> None:
        self.canvas.problems = self.analysis_runner.analysis.problems
        self.canvas.redraw()

    def _report_file_change(self, what: str, reloadable: bool) -> None:
        self.banner.show_message(what, {"Reload": self._reload} if reloadable else {})

    def _reload(self) -> None:
        try:
            self.file_watcher.reload()
        except Refused as error:
            self.banner.show_message(str(error))


def create_level_editor(level: Level, path: Path | None, safe: bool) -> LevelEditor[Any]:
    """Return an editor of the level's game, which is imported now."""
    editor: LevelEditor[Any] = resolve_name(GAMES[level.game].editor)(level, path, safe)
    return editor
