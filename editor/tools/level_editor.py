"""The base class of every game's editor, which is the content of one tab."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVarTuple

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.document.analysis_runner import AnalysisRunner
from editor.document.document import Document
from editor.document.file_watcher import FileWatcher
from editor.document.recovery import Autosave
from editor.tools.banner import Banner
from editor.tools.canvas import EditCanvas
from editor.tools.tool import Tool
from editor.tools.tracing import TracingBar
from model.core.edits import Selection, Transform
from model.core.errors import Refused
from model.core.level import L, Level, Problem
from model.core.options import with_option
from model.core.registry import edits_for
from model.files.levels import decode_level, encode_level
from play.graphics.scene import create_scene
from play.ui.theme import appearance
from play.ui.widgets import add_action

Arguments = TypeVarTuple("Arguments")
CLIPBOARD_TYPE = "application/x-gridwright-level"
_TRANSFORM_COMMANDS = (
    (Transform.FLIP_LEFT_RIGHT, "Flip Left to Right", "editor.flip-across"),
    (Transform.FLIP_TOP_BOTTOM, "Flip Top to Bottom", "editor.flip-down"),
    (Transform.ROTATE_RIGHT, "Rotate Right", "editor.rotate-right"),
    (Transform.ROTATE_LEFT, "Rotate Left", "editor.rotate-left"),
)


@dataclass(frozen=True)
class PlaytestStart:
    """How a playtest begins: the level to play, and any actions that are taken at once."""

    level: Level
    # The first seat's actions that take its player to the cursor. With any, they play alone.
    opening: Sequence[Any] = ()


class LevelEditor(QWidget, Generic[L]):
    """Edits one level: it joins a `Document`, a canvas, the game's tools and its analysis panel.

    A game subclasses it in `editor/games/NAME/editor.py`, and names the subclass in its
    `GameEntry`. The subclass sets `panel_title`, and after this class's `__init__` it:

    - if its tools share settings, makes a `ToolOptions` of them and keeps it as `options`;
    - calls `add_tools`, and then `use_tool` with the tool to begin with;
    - sets `panel`, and if it has any, `tool_bar_actions`, `commands`, `submenus` and
      `canvas.overlay`.

    What an edit does to a level belongs to the model, in the game's `Edits`. Select All, Delete,
    the clipboard, the arrow keys and the Properties panel call that, and need no code here.

    To add a tool, subclass `Tool` and put an instance in the list for `add_tools`. To add a
    command, put an `add_action` that calls `edit` or `edit_selection` in `commands`.
    """

    message_posted = Signal(str)  # for the status bar
    tool_changed = Signal()
    about_to_close = Signal()
    shape_list_needed = Signal()  # the Shapes dock must come to the front
    fairness_wanted = Signal()  # Make It Fair must open
    played_problems_changed = Signal()

    panel_title: str  # the title of the dock that holds `panel`
    can_trace = True  # whether a picture can be put under the level to trace over
    can_snap = True  # whether positions can lie between grid points, so that Snap has a use
    unit = ""  # of positions in the status bar, if they are lengths
    shape_list: QWidget | None = None  # the content of the Shapes dock, for a level of shapes
    played_problems: tuple[Problem, ...] = ()  # what bots have found in the level as it is now

    def __init__(self, level: L, path: Path | None, is_saved: bool) -> None:
        """`path` is the level's file, if any. `is_saved` says that closing would lose nothing."""
        super().__init__()
        self.edits = edits_for(level)
        self.document = Document(level, self.edits, path, is_saved)
        self.document.setParent(self)
        self.analysis_runner = AnalysisRunner(self.document)
        self.autosave = Autosave(self.document)
        self.file_watcher = FileWatcher(self.document)
        self.scene = create_scene(level, appearance().theme)
        self.canvas = EditCanvas(self.scene, self.document)
        self.scene.show_level(self.level_on_canvas(level))
        self.banner = Banner()
        self.tracing_bar = TracingBar(self.document, self.scene)
        self.tools: dict[Tool, QAction] = {}  # filled by `add_tools`
        self.tool_bar_actions: list[QAction] = []  # the tools' options; also in the Tools menu
        self.commands: list[QAction] = []  # the game's entries in the Level menu
        self.submenus: dict[str, list[QAction]] = {}  # more of those, by their submenu's title
        # Commands for the selection. The Properties panel has a button for each that is enabled.
        self.selection_commands: list[QAction] = []
        self.panel = QWidget()  # shows the game's analysis, under the canvas
        self.tool_after_paste: Tool | None = None  # Paste and Duplicate switch to it, if it is set
        self._tool_group = QActionGroup(self)

        self._layout = layout = QVBoxLayout(self)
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

    # What a subclass may override.

    def selectable_parts(self) -> Selection:
        """Return what Select All selects. Override it if that depends on the tool in use."""
        return self.edits.select_all(self.document.level)

    def level_on_canvas(self, level: L) -> L:
        """Return what the canvas shows of a level. This class's `__init__` already calls it."""
        return level

    def set_level_option(self, name: str, value: Any, undo_text: str) -> None:
        """Set one of the level's options, as the Properties panel asks."""
        is_number = type(value) in (int, float)
        merge_key = name if is_number else None  # a spin box's quick steps merge into one undo step
        self.edit(undo_text, lambda: with_option(self.document.level, name, value), merge_key)

    def transform(self, undo_text: str, transform: Transform) -> None:
        """Flip or rotate the selection, as one of the `transform_commands` asks."""
        self.edit_selection(undo_text, self.edits.transform, transform)

    def playtest_start_at(self, position: tuple[float, float]) -> PlaytestStart:
        """Return how Play from the Cursor begins at a position in the scene, or raise `Refused`."""
        raise Refused("This game always begins at its start.")

    def shut_down(self) -> None:
        """Stop background work as the tab closes. Extend it if the subclass has work of its own."""
        self.about_to_close.emit()
        self.analysis_runner.stop()
        self.autosave.discard()

    # What a subclass calls.

    def add_tools(self, tools: Sequence[Tool]) -> None:
        """Give each tool a button, an entry in the Tools menu and its key, in this order."""
        for tool in tools:
            use = partial(self.use_tool, tool)
            self.tools[tool] = add_action(
                self, tool.name, use, tool.binding, tool.icon, checked=False
            )
            self._tool_group.addAction(self.tools[tool])

    def add_strip(self, strip: QWidget) -> None:
        """Put a widget, such as a further `Banner`, just above the canvas."""
        self._layout.insertWidget(self._layout.indexOf(self.canvas), strip)

    def use_tool(self, tool: Tool, take_focus: bool = True) -> None:
        """Make this the tool that gets the mouse. Any gesture in progress is cancelled."""
        if tool in self.tools:
            self.tools[tool].setChecked(True)
        self.tracing_bar.move_button.setChecked(tool is self.tracing_bar.tool)
        self.canvas.set_tool(tool)
        if take_focus:
            self.canvas.setFocus()
        self.tool_changed.emit()

    def transform_commands(self, full_undo_text: bool = False) -> list[QAction]:
        """Return the four commands that call `Edits.transform`, for `commands`.

        Their undo steps are called "Flip" and "Rotate". With `full_undo_text`, each step takes its
        command's full name.
        """
        actions = []
        for transform, name, binding in _TRANSFORM_COMMANDS:
            undo_text = name if full_undo_text else name.split()[0]
            run = partial(self.transform, undo_text, transform)
            actions.append(add_action(self, name, run, binding))
        return actions

    def edit(
        self,
        undo_text: str,
        change: Callable[[], L | tuple[L, Selection]],
        merge_key: Hashable = None,
    ) -> bool:
        """Run a command: cancel any gesture, call `change`, and commit its result as an undo step.

        `change` returns the new level, with a new selection if it has one. If it raises `Refused`,
        the status bar shows why and the result is False. `merge_key` is as for `Document.commit`.
        """
        self.canvas.cancel_gesture()
        try:
            result = change()
            level, selection = result if isinstance(result, tuple) else (result, None)
            self.document.commit(level, undo_text, selection, merge_key)
        except Refused as error:
            self.message_posted.emit(str(error))
            return False
        return True

    def edit_selection(
        self,
        undo_text: str,
        operation: Callable[[L, Selection, *Arguments], L | tuple[L, Selection]],
        *arguments: *Arguments,
        merge_key: Hashable = None,
    ) -> None:
        """Run `operation(level, selection, *arguments)` as a command, as `edit` does."""
        document = self.document
        self.edit(
            undo_text, lambda: operation(document.level, document.selection, *arguments), merge_key
        )

    # The Edit menu's commands.

    def undo(self) -> None:
        """Undo the last step; during a gesture, take back its last click or cancel it."""
        if not self.canvas.undo_click():
            self.document.undo_stack.undo()

    def redo(self) -> None:
        self.canvas.cancel_gesture()
        self.document.undo_stack.redo()

    def select_all(self) -> None:
        self.canvas.cancel_gesture()
        self.document.select(self.selectable_parts())

    def delete(self) -> None:
        """Delete the selection; during a gesture, take back its last click or cancel it."""
        if not self.canvas.undo_click():
            self.edit_selection(
                "Delete", lambda level, parts: (self.edits.delete(level, parts), frozenset())
            )

    def copy(self) -> bool:
        """Put the selection on the clipboard. Return False if none of it can be copied."""
        self.canvas.cancel_gesture()
        if (fragment := self.edits.copy(self.document.level, self.document.selection)) is None:
            self.message_posted.emit("Nothing that can be copied is selected.")
            return False
        data = QMimeData()
        data.setData(CLIPBOARD_TYPE, encode_level(fragment))
        QGuiApplication.clipboard().setMimeData(data)
        return True

    def cut(self) -> None:
        def remove(level: L, selection: Selection) -> tuple[L, Selection]:
            rest = self.edits.cut(level, selection)  # first, so that a refusal spares the clipboard
            return (rest, frozenset()) if self.copy() else (level, selection)

        self.edit_selection("Cut", remove)

    def paste(self) -> None:
        at = self.canvas.pointer.position if self.canvas.pointer else None
        self.edit("Paste", lambda: self._pasted(self._clipboard_fragment(), at))

    def duplicate(self) -> None:
        if fragment := self.edits.copy(self.document.level, self.document.selection):
            self.edit("Duplicate", lambda: self._pasted(fragment, None))

    def hideEvent(self, event: QHideEvent) -> None:
        self.canvas.cancel_gesture()

    def _clipboard_fragment(self) -> L:
        data = QGuiApplication.clipboard().mimeData()
        content = bytes(data.data(CLIPBOARD_TYPE).data()) if data else b""
        fragment = decode_level(content) if content else None
        if not isinstance(fragment, type(self.document.level)):
            raise Refused("The clipboard holds nothing from a level of this game.")
        return fragment

    def _pasted(self, fragment: L, at: tuple[float, float] | None) -> tuple[L, Selection]:
        pasted = self.edits.paste(self.document.level, self.document.selection, fragment, at)
        if self.tool_after_paste:
            self.use_tool(self.tool_after_paste)
        return pasted

    def _use_tool_or_checked(self, tool: Tool | None) -> None:
        """Use the tracing bar's tool; with None, go back to the one that the tool bar shows."""
        self.use_tool(
            tool or next(each for each, action in self.tools.items() if action.isChecked())
        )

    def _nudge(self, dx: int, dy: int) -> None:
        self.edit_selection("Move", self.edits.move, dx, dy, merge_key="nudge")

    def _show_level(self) -> None:
        extent = self.scene.extent()
        shown = self.document.shown
        self.scene.show_level(self.level_on_canvas(shown), shown is not self.document.level)
        if self.scene.extent() != extent:
            if self.document.draft is not self.document.level:
                self.canvas.is_fitted = False  # the level must not slide away under a gesture
            self.canvas.adapt_to_size()

    def _mark_problems(self) -> None:
        self.canvas.problems = self.analysis_runner.analysis.problems
        self.canvas.redraw()

    def _report_file_change(self, message: str, can_reload: bool) -> None:
        self.banner.show_message(message, {"Reload": self._reload} if can_reload else {})

    def _reload(self) -> None:
        try:
            self.file_watcher.reload()
        except Refused as error:
            self.banner.show_message(str(error))
