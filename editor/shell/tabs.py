"""The editor's main view: the welcome page and a tab for each open level."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QIcon, QPainter
from PySide6.QtWidgets import (
    QMainWindow,
    QProxyStyle,
    QSizePolicy,
    QStackedWidget,
    QStyle,
    QStyleOption,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from editor.shell.docks import DockArea
from editor.shell.welcome import WelcomePage
from model.core.level import Level
from model.core.registry import GAMES
from play.keys.shortcuts import set_hint
from play.ui.icons import icon
from play.ui.widgets import escape_mnemonics, escape_tooltip, label

if TYPE_CHECKING:
    from editor.tools.level_editor import LevelEditor

_MESSAGE_MS = 8000


class _CloseButtonStyle(QProxyStyle):
    """Paints a tab's close button with our icon. Fusion's is a red bitmap that suits no theme."""

    def drawPrimitive(
        self, element: QStyle.PrimitiveElement, option: QStyleOption, painter: QPainter, *_: object
    ) -> None:
        is_hovered = option.state & QStyle.StateFlag.State_MouseOver
        state = QIcon.State.On if is_hovered else QIcon.State.Off
        icon("close").paint(painter, option.rect.adjusted(2, 2, -2, -2), state=state)


class DocumentTabs(QMainWindow):
    """The tab bar, menu bar and status bar, round either the welcome page or the `DockArea`.

    It is a QMainWindow used as a child widget, so that a playtest can cover it, menus and all.
    """

    current_changed = Signal()  # another tab became the current one
    state_changed = Signal()  # the current tab, or a tab's gesture, selection, undo stack or file
    close_requested = Signal(object)  # the `LevelEditor` whose tab the user wants to close

    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.editors: list[LevelEditor[Any]] = []  # these follow tab 0, the welcome page
        self.dock_area = DockArea()
        self.tab_bar = QTabBar(expanding=False, documentMode=True, tabsClosable=True)
        self.tab_bar.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tab_bar.addTab(icon("home"), "Welcome")
        self.tab_bar.setTabButton(0, QTabBar.ButtonPosition.RightSide, None)
        self._close_button_style = _CloseButtonStyle("Fusion")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.dock_area)
        middle = QWidget()
        layout = QVBoxLayout(middle)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.tab_bar)
        layout.addWidget(self._pages, 1)
        self.setCentralWidget(middle)

        self._tip_label, self._position_label = label(), label(faint=True)
        self._tip_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._tip_label.setIndent(4)
        self._position_label.setAlignment(
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        )
        self._position_label.setIndent(6)
        self._position_timer = QTimer(self, singleShot=True, interval=100)
        self._position_timer.timeout.connect(self._show_position)
        self._position_label.setFixedWidth(
            self.fontMetrics().horizontalAdvance("-1000, -1000 squares   zoom 1000% ")
        )
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self._tip_label, 1)
        self.statusBar().addPermanentWidget(self._position_label)
        self.tab_bar.currentChanged.connect(self._show_current_tab)
        self.tab_bar.tabCloseRequested.connect(self._request_close)

    def add_welcome_page(self, actions: Sequence[QAction]) -> WelcomePage:
        """Create and return the welcome page, with a button for each action. Call this once."""
        self.welcome = WelcomePage(actions)
        self._pages.addWidget(self.welcome)
        self._show_current_tab()
        return self.welcome

    @property
    def current_editor(self) -> LevelEditor[Any] | None:
        """The current tab's level editor, or None on the welcome page."""
        index = self.tab_bar.currentIndex()
        return self.editors[index - 1] if index > 0 else None

    def add(
        self, level: Level, path: Path | None = None, is_saved: bool = True
    ) -> LevelEditor[Any]:
        """Open a level in a new tab. `is_saved` says that closing it would lose nothing."""
        editor_class = resolve_name(GAMES[level.game].editor)
        level_editor: LevelEditor[Any] = editor_class(level, path, is_saved)
        self.editors.append(level_editor)
        self.dock_area.add(level_editor)
        index = self.tab_bar.addTab("")
        if close := self.tab_bar.tabButton(index, QTabBar.ButtonPosition.RightSide):
            close.setAccessibleName("Close")  # Qt gives it only a tool tip
            close.setStyle(self._close_button_style)
        level_editor.message_posted.connect(self.show_status)
        level_editor.tool_changed.connect(self._show_tip)
        level_editor.canvas.pointer_moved.connect(self._follow_pointer)
        level_editor.canvas.zoomed.connect(self._show_position)
        level_editor.canvas.gesture_changed.connect(self.state_changed)
        level_editor.document.file_state_changed.connect(self._update_tab_titles)
        level_editor.document.selection_changed.connect(self.state_changed)
        level_editor.document.undo_stack.indexChanged.connect(self._update_tab_titles)
        self.switch_to(level_editor)
        level_editor.analysis_runner.refresh()
        return level_editor

    def remove(self, level_editor: LevelEditor[Any]) -> None:
        """Close a tab without asking about unsaved changes."""
        index = self.editors.index(level_editor)
        level_editor.shut_down()
        level_editor.document.undo_stack.indexChanged.disconnect(self._update_tab_titles)
        del self.editors[index]
        self.tab_bar.removeTab(index + 1)
        self._show_current_tab()
        self.dock_area.remove(level_editor)

    def switch_to(self, level_editor: LevelEditor[Any]) -> None:
        self.tab_bar.setCurrentIndex(self.editors.index(level_editor) + 1)

    def switch_by(self, step: int) -> None:
        """Switch to the tab `step` places to the right, wrapping round at either end."""
        self.tab_bar.setCurrentIndex((self.tab_bar.currentIndex() + step) % self.tab_bar.count())

    def commit_pending_input(self) -> None:
        """Apply what is still being typed in the Properties panel to its level."""
        self.dock_area.commit_pending_input()

    def show_status(self, text: str) -> None:
        """Show a message in the status bar for a few seconds."""
        self.statusBar().showMessage(text, _MESSAGE_MS)

    def _show_current_tab(self) -> None:
        self.dock_area.commit_pending_input()
        if level_editor := self.current_editor:
            self.dock_area.switch_to(level_editor)
        self._pages.setCurrentWidget(self.dock_area if level_editor else self.welcome)
        (level_editor or self.welcome.shipped_list).setFocus()
        self._show_tip()
        self._show_position()
        self.current_changed.emit()
        self._update_tab_titles()

    def _update_tab_titles(self) -> None:
        for index, level_editor in enumerate(self.editors, 1):
            document = level_editor.document
            unsaved_mark = " •" if document.is_modified else ""
            self.tab_bar.setTabText(index, escape_mnemonics(document.name[:40]) + unsaved_mark)
            self.tab_bar.setTabToolTip(index, escape_tooltip(str(document.path or "Not saved yet")))
        self.state_changed.emit()

    def _show_tip(self) -> None:
        tool = self.current_editor and self.current_editor.canvas.tool
        self.statusBar().clearMessage()
        set_hint(
            self._tip_label,
            "text",
            tool.tip if tool else "Drop a file on the window to open or import it.",
        )

    def _request_close(self, index: int) -> None:
        if index > 0:  # Qt reports a middle click on the welcome tab too, which has no button
            self.close_requested.emit(self.editors[index - 1])

    def _follow_pointer(self) -> None:
        """Show the pointer's position: at once, or in a drag ten times a second to spare frames."""
        if not (self.current_editor and self.current_editor.canvas.gesture):
            self._show_position()
        elif not self._position_timer.isActive():
            self._position_timer.start()

    def _show_position(self) -> None:
        text = ""
        if level_editor := self.current_editor:
            text = f"zoom {level_editor.canvas.zoom / level_editor.scene.pixels_per_unit:.0%}"
            if pointer := level_editor.canvas.pointer:
                x, y = level_editor.scene.scene_to_cell(pointer.position)
                text = f"{x}, {y} {level_editor.unit}".rstrip() + f"   {text}"
        self._position_label.setText(text)
