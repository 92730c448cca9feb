"""The panel under the blueprints in the Gilthead editor."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from editor.document.analysis_runner import AnalysisRunner
from editor.document.document import Document
from model.games.gilthead.check import GiltheadAnalysis
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.patterns import PATTERN_MARKS
from play.games.gilthead.mix_chart import MixChart
from play.games.gilthead.text import describe_bots_win, describe_goal
from play.ui.clickables import ActionButton
from play.ui.widgets import label


def _format_chance(chance: float) -> str:
    """Format a chance as a percentage, without ever rounding it to 0% or 100%."""
    return (
        "over 99%"
        if 0.995 <= chance < 1 - 1e-12
        else "under 1%"
        if 0 < chance < 0.005
        else f"{chance:.0%}"
    )


class GiltheadAnalysisPanel(QWidget):
    """Shows the river's mix, each table's chance to stand, the patterns, and the goal."""

    def __init__(
        self, document: Document[GiltheadLevel], runner: AnalysisRunner, commands: Sequence[QAction]
    ) -> None:
        super().__init__()
        self._document, self._analysis_runner = document, runner
        self.mix_chart, self.chance_label = (
            MixChart(),
            label("Working it out…", wrap=True),
        )
        self.patterns_label = label(size=0.9, wrap=True)
        self.patterns_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.chance_label.setToolTip(
            "If blocks are taken just as they come. A player who picks does better"
        )
        self.goal_label, self.trial_label = label(bold=True, wrap=True), label(wrap=True)
        buttons, texts = QVBoxLayout(), QWidget()
        labels = QVBoxLayout(texts)
        labels.setContentsMargins(0, 0, 0, 0)
        labels.setSpacing(2)
        for widget in (self.goal_label, self.trial_label, self.chance_label, self.patterns_label):
            labels.addWidget(widget)
        labels.addStretch()
        scroller.setWidget(texts)
        buttons.setSpacing(3)
        for command in commands:
            buttons.addWidget(ActionButton(command))
        buttons.addStretch()
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 0, 8, 2)
        row.setSpacing(14)
        row.addWidget(self.mix_chart, 5)
        row.addWidget(scroller, 4)
        row.addLayout(buttons)
        document.level_changed.connect(self._show_goal)
        self._show_goal()
        self.mix_chart.show_level(document.level)
        document.shown_changed.connect(lambda: self.mix_chart.show_level(document.shown))
        document.selection_changed.connect(self._refresh)
        runner.analysis_changed.connect(self._refresh)

    def _show_goal(self) -> None:
        level = self._document.level
        self.goal_label.setText(describe_goal(level))
        self.trial_label.setVisible(level.has_goal)
        self.mix_chart.setVisible(not level.river_list)

    def _refresh(self) -> None:
        analysis = GiltheadAnalysis.of(self._analysis_runner.analysis)
        odds, is_stale = analysis.odds, self._analysis_runner.is_stale
        trial = "The strong bot is trying it…" if is_stale else describe_bots_win(analysis.bots_win)
        self.trial_label.setText(trial)
        chosen = sorted(n for n in self._document.selection if n < len(odds)) or range(len(odds))
        allowed = {name for number in chosen for name in odds[number].patterns}
        chances = " · ".join(
            f"table {n + 1} {_format_chance(odds[n].chance_to_stand)}" for n in chosen[:3]
        )
        if len(chosen) > 3:
            worst = min(chosen, key=lambda n: odds[n].chance_to_stand)
            chances = f"table {worst + 1} {_format_chance(odds[worst].chance_to_stand)}, the lowest"
        self.chance_label.setText(f"Chance to stand: {chances or '–'}")
        names = ", ".join(name for name in PATTERN_MARKS if name in allowed)
        self.patterns_label.setText(
            f"Allows {len(allowed)} of {len(PATTERN_MARKS)} patterns: {names or 'none'}"
        )
        self.patterns_label.setToolTip(names)
        for widget in (self.chance_label, self.patterns_label):
            widget.setEnabled(not is_stale)
