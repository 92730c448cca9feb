"""The strip under the workshop. The scores and the scale are drawn in the scene itself."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from play.games.gilthead import text
from play.ui.widgets import label


class GiltheadPanel(QWidget):
    """Shows one line: how to play, or why a move was refused."""

    def __init__(self) -> None:
        super().__init__()
        self.advice_label = label(text.INSTRUCTIONS, faint=True)
        self.advice_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.advice_label.setMinimumSize(1, self.fontMetrics().height() + 10)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.advice_label)
