"""The panel under the blueprints in the Gilthead editor."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from editor.analyst import Analyst
from editor.document import Document
from model.gilthead.check import Prospect
from model.gilthead.level import Workshop
from model.gilthead.patterns import MARKS
from play.gilthead.mix import MixChart
from play.widgets import label


def _percent(chance: float) -> str:
    """Format a chance as a percentage, without ever rounding it to 0% or 100%."""
    return (
        "over 99%"
        if 0.995 <= chance < 1 - 1e-12
        else "under 1%"
        if 0 < chance < 0.005
        else f"{chance:.0%}"
    )


class Prospects(QWidget):
    """Shows the river's mix, each table's chance to stand, and the patterns that are possible."""

    def __init__(self, document: Document[Workshop], runner: Analyst) -> None:
        super().__init__()
        self._document, self._analyst = document, runner
        self.mix, self.stands = MixChart(), label("Working it out…", bold=True, wrap=True)
        self.patterns = label(size=0.9, wrap=True)
        self.patterns.setAlignment(Qt.AlignmentFlag.AlignTop)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(self.patterns)
        scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.stands.setToolTip(
            "If blocks are taken just as they come. A player who picks does better"
        )
        labels = QVBoxLayout()
        labels.setSpacing(2)
        labels.addWidget(self.stands)
        labels.addWidget(scroller, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 0, 8, 2)
        row.setSpacing(14)
        row.addWidget(self.mix, 1)
        row.addLayout(labels, 1)
        self.mix.show_level(document.level)
        document.shown_changed.connect(lambda: self.mix.show_level(document.shown))
        document.selected.connect(self._refresh)
        runner.updated.connect(self._refresh)

    def _refresh(self) -> None:
        odds: list[Prospect] = self._analyst.analysis.findings or []
        chosen = sorted(n for n in self._document.selection if n < len(odds)) or range(len(odds))
        allowed = {name for number in chosen for name in odds[number].patterns}
        chances = " · ".join(f"table {n + 1} {_percent(odds[n].stands)}" for n in chosen[:3])
        if len(chosen) > 3:
            worst = min(chosen, key=lambda n: odds[n].stands)
            chances = f"table {worst + 1} {_percent(odds[worst].stands)}, the lowest"
        self.stands.setText(f"Chance to stand: {chances or '–'}")
        names = ", ".join(name for name in MARKS if name in allowed)
        self.patterns.setText(f"Allows {len(allowed)} of {len(MARKS)} patterns: {names or 'none'}")
        self.patterns.setToolTip(names)
        for widget in (self.stands, self.patterns):
            widget.setEnabled(not self._analyst.stale)
