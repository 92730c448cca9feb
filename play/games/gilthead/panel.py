"""The strip under the workshop. The scores and the scale are drawn in the scene itself."""

import textwrap

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from model.games.gilthead.level import GiltheadLevel
from play.games.gilthead import text
from play.ui.widgets import label


class GiltheadPanel(QWidget):
    """Shows how to play, or a commission's notes; or why a move was refused."""

    def __init__(self, level: GiltheadLevel) -> None:
        super().__init__()
        notes = textwrap.shorten(level.notes, 240, placeholder="…") if level.has_goal else ""
        self._usual_advice = notes if len(notes) > 100 else f"{notes}\n{text.INSTRUCTIONS}".strip()
        self.advice_label = label(self._usual_advice, faint=not notes, wrap=True)
        self.advice_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.advice_label.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 4)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 0, 8, 0)
        layout.addWidget(self.advice_label)

    def show_usual_advice(self) -> None:
        self.advice_label.setText(self._usual_advice)
