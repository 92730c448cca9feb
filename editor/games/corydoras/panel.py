"""The panel under the board: a puzzle's par, or else the openings."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget

from editor.document.analysis_runner import AnalysisRunner
from editor.document.document import Document
from editor.games.corydoras.openings import OpeningsPanel
from editor.games.corydoras.par_panel import ParPanel
from model.games.corydoras.level import CorydorasLevel


class CorydorasAnalysisPanel(QStackedWidget):
    def __init__(
        self, document: Document[CorydorasLevel], runner: AnalysisRunner, make_puzzle: QAction
    ) -> None:
        super().__init__()
        self._document = document
        self.openings, self.par = OpeningsPanel(runner), ParPanel(document, runner, make_puzzle)
        self.addWidget(self.openings)
        self.addWidget(self.par)
        document.level_changed.connect(self._choose_page)
        self._choose_page()

    def _choose_page(self) -> None:
        level = self._document.level
        wants_par = level.has_goal or (level.seats == 1 and level.entering)
        self.setCurrentWidget(self.par if wants_par else self.openings)
