"""The tool bars and docks round the level editors. Their layout is saved from run to run."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QDockWidget,
    QFrame,
    QMainWindow,
    QStackedWidget,
    QToolBar,
    QWidget,
)

from play.app.application import settings
from play.ui.icons import icon
from play.ui.toolbar import AdaptiveToolBar, ShrinkingToolBar
from play.ui.widgets import label

if TYPE_CHECKING:
    from editor.tools.level_editor import LevelEditor

_DOCKS = ("Properties", "Shapes", "History", "Problems", "Analysis", "Lab")


class DockArea(QMainWindow):
    """Shows the current level editor, with its tools in the tool bars and its panels in the docks.

    Each dock holds a stack with one panel for each open level.
    """

    # The lab has a game to replay: the match, the steps to show, and a caption.
    example_found = Signal(object, object, str)
    fairness_wanted = Signal()  # a panel's button asks for Make It Fair

    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self._editor_stack = QStackedWidget()
        self.setCentralWidget(self._editor_stack)
        self._panels: dict[LevelEditor[Any], dict[str, QWidget]] = {}
        self._hidden_floating_docks: list[QDockWidget] = []
        self._is_layout_restored = False
        self.main_bar = self._add_tool_bar(QToolBar("Main"), Qt.ToolBarArea.TopToolBarArea, 20)
        self._options_bar = AdaptiveToolBar("Tool Options")
        self._add_tool_bar(self._options_bar, Qt.ToolBarArea.TopToolBarArea, 20)
        self._tool_bar = ShrinkingToolBar("Tools")
        self._add_tool_bar(self._tool_bar, Qt.ToolBarArea.LeftToolBarArea, 24)
        self.docks = {name: QDockWidget(name, self) for name in _DOCKS}
        self._stacks = {name: QStackedWidget() for name in _DOCKS}
        for name, dock in self.docks.items():
            dock.setObjectName(name)
            dock.setWidget(self._stacks[name])
            dock.topLevelChanged.connect(self._style_docks)
        self.setCorner(Qt.Corner.BottomRightCorner, Qt.DockWidgetArea.RightDockWidgetArea)
        self.reset_layout()

    def reset_layout(self) -> None:
        """Put the docks back in their default places, and show every tool bar."""
        properties, shapes, history, problems, analysis, lab = self.docks.values()
        for dock in self.docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)  # or tabs that are together would stay where they are
        self.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, analysis)
        # PySide gives a removed dock to Python, and only adding it gives it back. Python would
        # delete it at exit, before the window that still uses it.
        for dock in (properties, problems, shapes, history):
            self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, lab)
        self.splitDockWidget(properties, problems, Qt.Orientation.Vertical)
        self.tabifyDockWidget(properties, shapes)
        self.tabifyDockWidget(shapes, history)
        for dock in self.docks.values():
            dock.setVisible(dock is not lab)
        properties.raise_()
        self._style_docks()
        for bar in self.findChildren(QToolBar):
            bar.show()
        self.resizeDocks([properties], [290], Qt.Orientation.Horizontal)
        self.resizeDocks([analysis], [132], Qt.Orientation.Vertical)
        self.resizeDocks([properties, problems], [490, 140], Qt.Orientation.Vertical)

    def add(self, level_editor: LevelEditor[Any]) -> None:
        """Take in a level editor and create its panels. `switch_to` shows it."""
        # These are imported late, because the welcome page needs none of them.
        from editor.lab.panel import LabPanel
        from editor.shell.panels.history import HistoryPanel
        from editor.shell.panels.problems import ProblemsPanel
        from editor.shell.panels.properties import PropertiesPanel

        lab = LabPanel(level_editor)
        lab.controller.example_ready.connect(self.example_found)
        level_editor.about_to_close.connect(lab.controller.shut_down)
        level_editor.fairness_wanted.connect(self.fairness_wanted)
        level_editor.shape_list_needed.connect(self.docks["Shapes"].raise_)
        panels = (
            PropertiesPanel(level_editor),
            level_editor.shape_list or _no_shapes_note(),
            HistoryPanel(level_editor),
            ProblemsPanel(level_editor),
            level_editor.panel,
            lab,
        )
        self._panels[level_editor] = dict(zip(_DOCKS, panels, strict=True))
        self._editor_stack.addWidget(level_editor)
        for name, panel in self._panels[level_editor].items():
            self._stacks[name].addWidget(panel)

    def remove(self, level_editor: LevelEditor[Any]) -> None:
        """Delete a level editor and its panels."""
        for name, panel in self._panels.pop(level_editor).items():
            self._stacks[name].removeWidget(panel)
            panel.deleteLater()
        self._editor_stack.removeWidget(level_editor)
        level_editor.deleteLater()

    def switch_to(self, level_editor: LevelEditor[Any]) -> None:
        self._editor_stack.setCurrentWidget(level_editor)
        for name, panel in self._panels[level_editor].items():
            self._stacks[name].setCurrentWidget(panel)
        self.docks["Analysis"].setWindowTitle(level_editor.panel_title)
        self._tool_bar.clear()
        self._tool_bar.addActions([*level_editor.tools.values()])
        self._tool_bar.fit_icons()
        self._options_bar.clear()
        self._options_bar.addActions(level_editor.tool_bar_actions)
        self._options_bar.fit_captions()

    def panel(self, name: str) -> Any:
        """Return the panel on show in the dock of that name, or None if no level is open."""
        return self._stacks[name].currentWidget()

    def run_lab(self) -> None:
        """Show the Lab dock, and start a run on the current level."""
        self.commit_pending_input()
        if (dock := self.docks["Lab"]).isHidden():
            dock.show()
            self.resizeDocks([dock], [25 * self.fontMetrics().height()], Qt.Orientation.Horizontal)
        dock.raise_()
        self.panel("Lab").run()

    def commit_pending_input(self) -> None:
        """Apply what is still being typed in the Properties panel to its level."""
        if properties := self.panel("Properties"):
            properties.flush()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._is_layout_restored:
            self._is_layout_restored = True
            saved = settings().value("editor/docks")
            if not (isinstance(saved, QByteArray) and self.restoreState(saved)):
                self.reset_layout()
        for dock in self._hidden_floating_docks:
            dock.show()
        self._hidden_floating_docks = []

    def hideEvent(self, event: QHideEvent) -> None:
        if event.spontaneous() or not self._is_layout_restored:
            return
        settings().setValue("editor/docks", self.saveState())
        # Floating docks are windows, and would otherwise stay over a playtest or the welcome page.
        self._hidden_floating_docks = [
            d for d in self.docks.values() if d.isFloating() and not d.isHidden()
        ]
        for dock in self._hidden_floating_docks:
            dock.hide()

    def _style_docks(self) -> None:
        """Give the docks our own button icons, and a frame while they float.

        The Fusion style's buttons cannot be seen in the dark theme, and its floating docks have no
        edge.
        """
        for name, dock in self.docks.items():
            self._stacks[name].setFrameShape(
                QFrame.Shape.Box if dock.isFloating() else QFrame.Shape.NoFrame
            )
            for kind in ("close", "float"):
                if button := dock.findChild(QAbstractButton, f"qt_dockwidget_{kind}button"):
                    button.setIcon(icon(kind))

    def _add_tool_bar(self, bar: QToolBar, area: Qt.ToolBarArea, icon_size: int) -> QToolBar:
        bar.setFloatable(False)
        bar.setObjectName(bar.windowTitle())
        bar.setIconSize(QSize(icon_size, icon_size))
        self.addToolBar(area, bar)
        return bar


def _no_shapes_note() -> QWidget:
    note = label("Only tracks and parks are made of shapes.", faint=True, wrap=True)
    note.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return note
