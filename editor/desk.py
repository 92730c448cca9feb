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
    turned = Signal()  # another tab is on show
    changed = Signal()  # or its selection, history or file is different
    closing = Signal(object)  # a workbench whose tab the user wants closed

    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.benches: list[Workbench[Any]] = []  # tab 0 is the welcome page, and these follow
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

    def greet(self, beginnings: Sequence[QAction]) -> Welcome:
        self.welcome = Welcome(beginnings)
        self._pages.addWidget(self.welcome)
        self._turn()
        return self.welcome

    @property
    def bench(self) -> Workbench[Any] | None:
        index = self.tabs.currentIndex()
        return self.benches[index - 1] if index > 0 else None

    def add(self, level: Level, path: Path | None = None, safe: bool = True) -> Workbench[Any]:
        bench = workbench_for(level, path, safe)
        self.benches.append(bench)
        self.studio.add(bench)
        close = QToolButton(autoRaise=True)
        close.setIcon(icon("close"))
        close.setAccessibleName("Close")
        close.setFixedSize(20, 20)
        close.clicked.connect(lambda: self.closing.emit(bench))
        self.tabs.setTabButton(self.tabs.addTab(""), QTabBar.ButtonPosition.RightSide, close)
        bench.said.connect(self.say)
        bench.tool_changed.connect(self._show_tip)
        bench.canvas.pointed.connect(self._show_place)
        bench.canvas.zoomed.connect(self._show_place)
        bench.canvas.engaged.connect(self.changed)
        bench.document.filed.connect(self._name_tabs)
        bench.document.selected.connect(self.changed)
        bench.document.history.indexChanged.connect(self._name_tabs)
        self.turn_to(bench)
        bench.analyst.refresh()
        return bench

    def remove(self, bench: Workbench[Any]) -> None:
        index = self.benches.index(bench)
        bench.shut()
        bench.document.history.indexChanged.disconnect(self._name_tabs)
        del self.benches[index]
        self.tabs.removeTab(index + 1)
        self._turn()
        self.studio.remove(bench)

    def turn_to(self, bench: Workbench[Any]) -> None:
        self.tabs.setCurrentIndex(self.benches.index(bench) + 1)

    def turn_by(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def say(self, text: str) -> None:
        self.statusBar().showMessage(text, _MESSAGE_MS)

    def _turn(self) -> None:
        self.studio.flush()
        if bench := self.bench:
            self.studio.turn_to(bench)
        self._pages.setCurrentWidget(self.studio if bench else self.welcome)
        (bench or self.welcome.shelf).setFocus()
        self._show_tip()
        self._show_place()
        self.turned.emit()
        self._name_tabs()

    def _name_tabs(self) -> None:
        for index, bench in enumerate(self.benches, 1):
            document = bench.document
            self.tabs.setTabText(index, as_caption(document.name[:40]) + " •" * document.modified)
            self.tabs.setTabToolTip(index, as_tip(str(document.path or "Not saved yet")))
        self.changed.emit()

    def _show_tip(self) -> None:
        tool = self.bench and self.bench.canvas.tool
        self.statusBar().clearMessage()
        self._tip.setText(tool.tip if tool else "Drop a file on the window to open or import it.")

    def _show_place(self) -> None:
        text = ""
        if bench := self.bench:
            text = f"zoom {bench.canvas.zoom / bench.scene.full_size:.0%}"
            if pointer := bench.canvas.pointer:
                text = "{}, {}   ".format(*bench.scene.place_at(pointer.at)) + text
        self._place.setText(text)
