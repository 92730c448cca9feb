"""The dialog in which a designer sets a level's medals, and looks after its proof."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from model.core.errors import Refused
from model.core.level import Level
from model.core.match import Match
from model.core.medals import MEDALS, Benchmark, Medal
from model.core.progress import Progress
from model.core.registry import medals_for
from model.files.proof import as_proof, limit_problems, replay_proof
from play.app.background import BackgroundWorker
from play.scores.benchmarks import known_benchmark
from play.ui.clickables import ActionButton
from play.ui.game_art import medal_pixmap
from play.ui.widgets import add_action, dialog_buttons, label

if TYPE_CHECKING:
    from editor.tools.level_editor import LevelEditor

_NO_PROOF = (
    "None is attached. Win a medal in a playtest without help, and choose Attach as Proof. "
    "Players can then watch your run."
)


class _LimitBox(QSpinBox):
    """A box whose first step up from Automatic goes to the value that Automatic stands for."""

    automatic = 0

    def stepBy(self, steps: int) -> None:
        super().stepBy(max(steps, self.automatic) if steps > 0 and not self.value() else steps)


class MedalsDialog(QDialog):
    """Shows what each medal takes as its limit is changed. OK makes it all one undo step."""

    def __init__(
        self, parent: QWidget, level_editor: "LevelEditor[Any]", watch: Callable[[Match], None]
    ) -> None:
        """`watch` plays a match back."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Medals and proof")
        self._level: Level = level_editor.document.level
        self._rules, self._watch = medals_for(self._level), watch
        self._benchmark: Benchmark | None = None
        self._proof: Match | str = ""  # its replay, or why that failed
        self.boxes = {medal: self._limit_box(medal) for medal in MEDALS}
        self.requirement_labels = {medal: label() for medal in MEDALS}
        self.warning, self.proof_label = label(bold=True, wrap=True), label(wrap=True)
        self.proof_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.proof_label.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._watch_action = add_action(self, "Watch", self._watch_proof, "", "replay")
        self._remove_action = add_action(self, "Remove", self._remove_proof, "", "trash")

        grid, proof_buttons, layout = QGridLayout(), QHBoxLayout(), QVBoxLayout(self)
        for row, medal in enumerate(MEDALS):
            (picture := label()).setPixmap(medal_pixmap(medal, 32))
            cells = (
                picture,
                label(medal.title(), bold=True),
                self.boxes[medal],
                self.requirement_labels[medal],
            )
            for column, widget in enumerate(cells):
                grid.addWidget(widget, row, column)
        grid.setColumnStretch(3, 1)
        grid.setHorizontalSpacing(12)
        for action in (self._watch_action, self._remove_action):
            proof_buttons.addWidget(ActionButton(action))
        proof_buttons.addStretch()
        layout.setSpacing(10)
        layout.addWidget(label(self._rules.describe_limits(self._level), wrap=True))
        layout.addLayout(grid)
        layout.addWidget(self.warning)
        layout.addWidget(label("Proof that it can be won", 1.1, bold=True))
        layout.addWidget(self.proof_label, 1)
        layout.addLayout(proof_buttons)
        layout.addWidget(dialog_buttons(self, "OK"))
        self.setMinimumWidth(36 * self.fontMetrics().height())

        self.accepted.connect(lambda: level_editor.edit("Set the medals", lambda: self._level))
        worker, level, known = BackgroundWorker(self), self._level, known_benchmark(self._level)
        worker.finished.connect(lambda _, found: self._take_findings(*found))
        worker.run(None, lambda progress: _examine(level, known, progress))
        self._refresh()

    def _limit_box(self, medal: Medal) -> _LimitBox:
        rules, level = self._rules, self._level
        box = _LimitBox(maximum=rules.highest_limit, suffix=f" {rules.limit_unit}")
        box.setSpecialValueText("Automatic")
        box.setAccessibleName(f"{medal.title()} medal")
        box.setValue(getattr(rules.limits(level), medal))
        box.setEnabled(medal in rules.settable_medals(level))
        box.valueChanged.connect(lambda value: self._set_limit(medal, value))
        return box

    def _set_limit(self, medal: Medal, value: int) -> None:
        limits = replace(self._rules.limits(self._level), **{medal: value})
        self._level = self._rules.with_limits(self._level, limits)
        self._refresh()

    def _take_findings(self, benchmark: Benchmark, proof: Match | str) -> None:
        self._benchmark, self._proof = benchmark, proof
        self._refresh()

    def _refresh(self) -> None:
        level, benchmark = self._level, self._benchmark or ()
        missing = "…" if self._benchmark is None else "Not offered, since the level has no par"
        for medal, requirement in self.requirement_labels.items():
            requirement.setText(self._rules.requirement(level, medal, benchmark) or missing)
            self.boxes[medal].automatic = self._rules.threshold(level, medal, benchmark)
        self.warning.setText(" ".join(each.message for each in limit_problems(level, benchmark)))
        self.proof_label.setText(self._describe_proof() if level.proof else _NO_PROOF)
        self._watch_action.setEnabled(bool(level.proof) and isinstance(self._proof, Match))
        self._remove_action.setEnabled(bool(level.proof))

    def _describe_proof(self) -> str:
        if self._benchmark is None:
            return "Replaying it…"
        try:
            if isinstance(self._proof, str):
                raise Refused(self._proof)
            self._proof.level = self._level  # so that it is judged by the limits as they are now
            return f"Your run wins {as_proof(self._proof, self._benchmark).describe()}."
        except Refused as error:
            return f"It no longer holds: {error}. Play the level again, and attach that run."

    def _remove_proof(self) -> None:
        self._level = replace(self._level, proof="")
        self._refresh()

    def _watch_proof(self) -> None:
        if isinstance(match := self._proof, Match):
            self.accept()
            self._watch(match)


def _examine(
    level: Level, known: Benchmark | None, progress: Progress
) -> tuple[Benchmark, Match | str]:
    """Return the level's benchmark, and its proof's replay or why that failed."""
    benchmark = medals_for(level).find_benchmark(level, progress) if known is None else known
    try:
        return benchmark, replay_proof(level, progress) if level.proof else ""
    except Refused as error:
        return benchmark, str(error)
