"""The editor's main view: the welcome page and a tab for each open level."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QMainWindow,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.games import workbench_for
from editor.studio import Studio
from editor.welcome import Welcome
from editor.workbench import Workbench
from model.level import Level
from play.art import icon
from play.widgets import as_caption, as_tip, label

_MESSAGE_MS = 8000


class Desk(QMainWindow):
    """The tab bar, menu bar and status bar, round either the welcome page or the `DockArea`.

    It is a QMainWindow used as a child widget, so that a playtest can cover it, menus and all.
    """

    turned = Signal()  # another tab became the current one
    changed = Signal()  # the current tab, or a tab's gesture, selection, undo stack or file
    closing = Signal(object)  # the `LevelEditor` whose close button was clicked

    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.benches: list[Workbench[Any]] = []  # these follow tab 0, the welcome page
        self.studio = Studio()
        self.tabs = QTabBar(expanding=False, documentMode=True)
        self.tabs.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.addTab(icon("home"), "Welcome")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.studio)
        middle = QWidget()
        layout = QVBoxLayout(middle)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.tabs)
        layout.addWidget(self._pages, 1)
        self.setCentralWidget(middle)

        self._tip, self._place = label(), label(faint=True)
        self._tip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._tip.setIndent(4)
        self._place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._place.setIndent(6)
        self._place.setFixedWidth(
            self.fontMetrics().horizontalAdvance("-1000, -1000   zoom 1000% ")
        )
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self._tip, 1)
        self.statusBar().addPermanentWidget(self._place)
        self.tabs.currentChanged.connect(self._turn)

    def greet(self, actions: Sequence[QAction]) -> Welcome:
        """Create and return the welcome page, with a button for each action. Call this once."""
        self.welcome = Welcome(actions)
        self._pages.addWidget(self.welcome)
        self._turn()
        return self.welcome

    @property
    def bench(self) -> Workbench[Any] | None:
        """The current tab's level editor, or None on the welcome page."""
        index = self.tabs.currentIndex()
        return self.benches[index - 1] if index > 0 else None

    def add(self, level: Level, path: Path | None = None, safe: bool = True) -> Workbench[Any]:
        """Open a level in a new tab and show it. It is `safe` if closing would lose nothing."""
        level_editor = workbench_for(level, path, safe)
        self.benches.append(level_editor)
        self.studio.add(level_editor)
        close = QToolButton(autoRaise=True)
        close.setIcon(icon("close"))
        close.setAccessibleName("Close")
        close.setFixedSize(20, 20)
        close.clicked.connect(lambda: self.closing.emit(level_editor))
        self.tabs.setTabButton(self.tabs.addTab(""), QTabBar.ButtonPosition.RightSide, close)
        level_editor.said.connect(self.say)
        level_editor.tool_changed.connect(self._show_tip)
        level_editor.canvas.pointed.connect(self._show_place)
        level_editor.canvas.zoomed.connect(self._show_place)
        level_editor.canvas.engaged.connect(self.changed)
        level_editor.document.filed.connect(self._name_tabs)
        level_editor.document.selected.connect(self.changed)
        level_editor.document.history.indexChanged.connect(self._name_tabs)
        self.turn_to(level_editor)
        level_editor.analyst.refresh()
        return level_editor

    def remove(self, level_editor: Workbench[Any]) -> None:
        """Close a tab without asking about unsaved changes."""
        index = self.benches.index(level_editor)
        level_editor.shut()
        level_editor.document.history.indexChanged.disconnect(self._name_tabs)
        del self.benches[index]
        self.tabs.removeTab(index + 1)
        self._turn()
        self.studio.remove(level_editor)

    def turn_to(self, level_editor: Workbench[Any]) -> None:
        self.tabs.setCurrentIndex(self.benches.index(level_editor) + 1)

    def turn_by(self, step: int) -> None:
        """Switch to the tab `step` places to the right, wrapping round at either end."""
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def say(self, text: str) -> None:
        """Show a message in the status bar for a few seconds."""
        self.statusBar().showMessage(text, _MESSAGE_MS)

    def _turn(self) -> None:
        self.studio.flush()
        if level_editor := self.bench:
            self.studio.turn_to(level_editor)
        self._pages.setCurrentWidget(self.studio if level_editor else self.welcome)
        (level_editor or self.welcome.shelf).setFocus()
        self._show_tip()
        self._show_place()
        self.turned.emit()
        self._name_tabs()

    def _name_tabs(self) -> None:
        for index, level_editor in enumerate(self.benches, 1):
            document = level_editor.document
            unsaved_mark = " •" if document.modified else ""
            self.tabs.setTabText(index, as_caption(document.name[:40]) + unsaved_mark)
            self.tabs.setTabToolTip(index, as_tip(str(document.path or "Not saved yet")))
        self.changed.emit()

    def _show_tip(self) -> None:
        tool = self.bench and self.bench.canvas.tool
        self.statusBar().clearMessage()
        self._tip.setText(tool.tip if tool else "Drop a file on the window to open or import it.")

    def _show_place(self) -> None:
        text = ""
        if level_editor := self.bench:
            text = f"zoom {level_editor.canvas.zoom / level_editor.scene.full_size:.0%}"
            if pointer := level_editor.canvas.pointer:
                text = "{}, {}   ".format(*level_editor.scene.place_at(pointer.at)) + text
        self._place.setText(text)
