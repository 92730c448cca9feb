"""A puzzle's par, how many solutions it has, and a way to step through each of them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from editor.document.analysis_runner import AnalysisRunner
from editor.document.document import Document
from model.core.text import pluralise
from model.games.corydoras.check import CorydorasAnalysis
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.solver import PuzzlePar, describe_swap, turns_of, why_no_par
from model.games.corydoras.state import Turn
from play.games.corydoras.text import last_turn_remark
from play.ui.clickables import ActionButton
from play.ui.widgets import label

_HEADLINES = {"no-solution": "No solution", "par-unknown": "Gave up", "no-goal": "No goal yet"}


class ParPanel(QWidget):
    """`turns` is the solution on show. `step` is 0 for the board as painted, or a swap from 1."""

    solution_changed = Signal()

    def __init__(
        self, document: Document[CorydorasLevel], runner: AnalysisRunner, make_puzzle: QAction
    ) -> None:
        super().__init__()
        self._document, self._runner = document, runner
        self._par, self._number = PuzzlePar(()), 0
        self.turns: list[Turn] = []
        self.par_label, self.count_label = label(size=1.8, bold=True), label()
        self.detail_label, self._fix_button = label(wrap=True), ActionButton(make_puzzle)
        self.detail_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.next_button, self.step_buttons = QPushButton("Next Solution"), QButtonGroup(self)
        left, right, self._steps_row = QVBoxLayout(), QVBoxLayout(), QHBoxLayout()
        for widget in (self.par_label, self.count_label):
            left.addWidget(widget)
        left.addStretch()
        left.addStrut(9 * self.fontMetrics().height())
        for button in (self.next_button, self._fix_button):
            self._steps_row.addWidget(button)
        self._steps_row.addStretch()
        right.addLayout(self._steps_row)
        right.addWidget(self.detail_label, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 4, 8, 4)
        row.addLayout(left)
        row.addSpacing(16)
        row.addLayout(right, 1)
        self.next_button.clicked.connect(lambda: self._show_solution(self._number + 1))
        self.step_buttons.idClicked.connect(self._describe_step)
        runner.analysis_changed.connect(self._refresh)
        self._refresh()

    @property
    def step(self) -> int:
        return max(0, self.step_buttons.checkedId()) if self.turns else 0

    def show_painted_board(self) -> None:
        if self.step:
            self.step_buttons.button(0).click()

    def _refresh(self) -> None:
        analysis, level = CorydorasAnalysis.of(self._runner.analysis), self._document.draft
        is_stale = self._runner.is_stale
        self._par = analysis.par if analysis.par and not is_stale else PuzzlePar(())
        self._show_solution(0)
        self._fix_button.setHidden(level.is_puzzle)
        self.par_label.setEnabled(not is_stale)
        self.count_label.setText(pluralise(self._par.count, "solution") if self.turns else "")
        if not level.is_puzzle:
            self.par_label.setText("No par")
            self.detail_label.setText(f"Only a puzzle has a par, and {why_no_par(level)}.")
        elif is_stale:
            self.count_label.setText("Searching…")
        elif self.turns:
            self.par_label.setText(f"Par {len(self.turns)}")
        elif analysis.problems:
            self.par_label.setText(_HEADLINES.get(analysis.problems[0].code, "No par"))
            self.detail_label.setText(analysis.problems[0].message)

    def _show_solution(self, number: int) -> None:
        solutions, level = self._par.solutions, self._runner.level
        self._number, self.turns = number % max(1, len(solutions)), []
        if solutions and isinstance(level, CorydorasLevel):
            self.turns = turns_of(level, solutions[self._number])
        for step in range(len(self.step_buttons.buttons()), len(self.turns) + 1):
            button = QPushButton(f"Swap {step}" if step else "As Painted")
            button.setCheckable(True)
            self.step_buttons.addButton(button, step)
            self._steps_row.insertWidget(step, button)
        for step, each in enumerate(self.step_buttons.buttons()):
            each.setVisible(bool(self.turns) and step <= len(self.turns))
        self.step_buttons.button(0).setChecked(True)
        self.next_button.setVisible(len(solutions) > 1)
        self._describe_step()

    def _describe_step(self) -> None:
        if self.step:
            turn = self.turns[self.step - 1]
            text = f"Swap {describe_swap(turn.swap)}: {last_turn_remark(turn)}."
        else:
            which = f"Solution {self._number + 1}" if self._par.count > 1 else "The solution"
            text = f"{which} is numbered on the board. Choose a swap to see the board at that turn."
        self.detail_label.setText(text if self.turns else "")
        self.solution_changed.emit()
