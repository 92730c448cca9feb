"""The tool bars and docks round the workbenches. They keep their places from run to run."""

from typing import Any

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

from editor.panels.history import History
from editor.panels.problems import Problems
from editor.panels.properties import Properties
from editor.workbench import Workbench
from play.app import settings
from play.art import icon
from play.toolbar import ToolBar

_DOCKS = ("Properties", "History", "Problems", "Analysis", "Lab")


class Studio(QMainWindow):
    example_found = Signal(object, object, str)  # by a lab: a match, its steps, and why

    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self._benches = QStackedWidget()
        self.setCentralWidget(self._benches)
        self._panels: dict[Workbench[Any], dict[str, QWidget]] = {}
        self._floating: list[QDockWidget] = []
        self._arranged = False
        self.main_bar = self._bar(QToolBar("Main"), Qt.ToolBarArea.TopToolBarArea, 20)
        self._options_bar = ToolBar("Tool Options")
        self._bar(self._options_bar, Qt.ToolBarArea.TopToolBarArea, 20)
        self._tool_bar = self._bar(QToolBar("Tools"), Qt.ToolBarArea.LeftToolBarArea, 24)
        self.docks = {name: QDockWidget(name, self) for name in _DOCKS}
        self._stacks = {name: QStackedWidget() for name in _DOCKS}
        for name, dock in self.docks.items():
            dock.setObjectName(name)
            dock.setWidget(self._stacks[name])
            dock.topLevelChanged.connect(self._dress_docks)
        self._dress_docks()
        self.setCorner(Qt.Corner.BottomRightCorner, Qt.DockWidgetArea.RightDockWidgetArea)
        self.reset_layout()

    def reset_layout(self) -> None:
        properties, history, problems, analysis, lab = self.docks.values()
        for dock in self.docks.values():
            dock.setFloating(False)
            dock.show()
        self.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, analysis)
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, properties)
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, lab)
        lab.hide()
        self.splitDockWidget(properties, problems, Qt.Orientation.Vertical)
        self.tabifyDockWidget(properties, history)
        properties.raise_()
        for bar in self.findChildren(QToolBar):
            bar.show()
        self.resizeDocks([properties], [290], Qt.Orientation.Horizontal)
        self.resizeDocks([analysis], [132], Qt.Orientation.Vertical)
        self.resizeDocks([properties, problems], [490, 140], Qt.Orientation.Vertical)

    def add(self, bench: Workbench[Any]) -> None:
        from editor.lab.panel import LabPanel  # the first window need not wait for it

        lab = LabPanel(bench)
        lab.lab.found.connect(self.example_found)
        bench.shutting.connect(lab.lab.shut)
        panels = (Properties(bench), History(bench), Problems(bench), bench.panel, lab)
        self._panels[bench] = dict(zip(_DOCKS, panels, strict=True))
        self._benches.addWidget(bench)
        for name, panel in self._panels[bench].items():
            self._stacks[name].addWidget(panel)

    def remove(self, bench: Workbench[Any]) -> None:
        for name, panel in self._panels.pop(bench).items():
            self._stacks[name].removeWidget(panel)
            panel.deleteLater()
        self._benches.removeWidget(bench)
        bench.deleteLater()

    def turn_to(self, bench: Workbench[Any]) -> None:
        self._benches.setCurrentWidget(bench)
        for name, panel in self._panels[bench].items():
            self._stacks[name].setCurrentWidget(panel)
        self.docks["Analysis"].setWindowTitle(bench.panel_title)
        self._tool_bar.clear()
        self._tool_bar.addActions([*bench.tools.values()])
        self._options_bar.clear()
        self._options_bar.addActions(bench.tool_options)
        self._options_bar.fit_captions()

    def panel(self, name: str) -> Any:
        """The one on show in that dock."""
        return self._stacks[name].currentWidget()

    def run_lab(self) -> None:
        self.flush()
        if (dock := self.docks["Lab"]).isHidden():
            dock.show()
            self.resizeDocks([dock], [25 * self.fontMetrics().height()], Qt.Orientation.Horizontal)
        dock.raise_()
        self.panel("Lab").run()

    def flush(self) -> None:
        """Put what is being typed in a form into its level."""
        if properties := self.panel("Properties"):
            properties.flush()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._arranged:
            self._arranged = True
            saved = settings().value("editor/docks")
            if not (isinstance(saved, QByteArray) and self.restoreState(saved)):
                self.reset_layout()
        for dock in self._floating:
            dock.show()
        self._floating = []

    def hideEvent(self, event: QHideEvent) -> None:
        if event.spontaneous() or not self._arranged:
            return
        settings().setValue("editor/docks", self.saveState())
        # Windows of their own, which would otherwise hang over a race or the welcome page.
        self._floating = [d for d in self.docks.values() if d.isFloating() and not d.isHidden()]
        for dock in self._floating:
            dock.hide()

    def _dress_docks(self) -> None:
        """Fusion's own buttons cannot be seen in the dark, and its floating docks have no edge."""
        for name, dock in self.docks.items():
            self._stacks[name].setFrameShape(
                QFrame.Shape.Box if dock.isFloating() else QFrame.Shape.NoFrame
            )
            for kind in ("close", "float"):
                if button := dock.findChild(QAbstractButton, f"qt_dockwidget_{kind}button"):
                    button.setIcon(icon(kind))

    def _bar(self, bar: QToolBar, area: Qt.ToolBarArea, size: int) -> QToolBar:
        bar.setFloatable(False)
        bar.setObjectName(bar.windowTitle())
        bar.setIconSize(QSize(size, size))
        self.addToolBar(area, bar)
        return bar
