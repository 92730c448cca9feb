"""The analysis panel under the map."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from editor.document.analysis_runner import AnalysisRunner
from editor.games.duel.overlays import EXPOSURE_COLOURS, LEAD_COLOURS, OVERLAY_NAMES, Overlays
from editor.games.duel.sight_preview import SightPreview
from editor.lab.live_verdict import LiveVerdict
from editor.lab.verdict_strip import VerdictStrip
from model.core.text import pluralise
from model.games.duel.check import DuelAnalysis
from model.games.duel.level import MAX_POINTS, DuelLevel
from model.games.duel.survey import EXPOSURE_RANGE, UNREACHABLE, StartStats, Survey
from play.keys.shortcuts import set_hint, with_keys
from play.ui.icons import blank_pixmap
from play.ui.widgets import label

_COLUMNS = {
    "Lights first": "The lights that this start reaches in fewer steps than the other does",
    "Nearest light": "The steps from this start to its nearest light",
    "Ground first": "The fields that this start reaches in fewer steps than the other does",
    "Exposure": f"The fields within {EXPOSURE_RANGE} steps that have a clear line to this start",
}


def _why_unplayable(survey: Survey | None) -> str:
    """Return why bots cannot judge the map yet, or "" if they can."""
    if survey is None:
        return with_keys(
            "Paint both starts ({editor.choice-4} and {editor.choice-5}), and bots will play it."
        )
    return "The starts cannot reach each other." if survey.steps_apart is None else ""


def _counts_text(level: DuelLevel, survey: Survey | None) -> str:
    """Return what can be counted of the two starts. Only play can say whether that is fair."""
    if survey is None or survey.steps_apart is None:
        return ""
    text = f"The starts are {pluralise(survey.steps_apart, 'step')} apart, "
    text += f"and tie for {pluralise(survey.tied_lights, 'light')}."
    text += " The map is the same from both." if survey.is_symmetric else ""
    first, second = level.points_at_start
    if first != second:
        text += f" Seat 1 starts with {pluralise(first, 'point')}, seat 2 with {second:,}."
    return text


def _stat_texts(stats: StartStats | None) -> list[str]:
    if stats is None:
        return ["–"] * len(_COLUMNS)
    nearest = "none" if stats.nearest_light is None else str(stats.nearest_light)
    return [f"{stats.lights:,}", nearest, f"{stats.fields:,}", str(stats.exposure)]


class DuelAnalysisPanel(QWidget):
    """Shows the bots' verdict and counts of the two starts, beside the overlays' controls."""

    def __init__(self, runner: AnalysisRunner, overlays: Overlays, live: LiveVerdict) -> None:
        super().__init__()
        self._analysis_runner, self._overlays = runner, overlays
        self.verdict_strip, self.cursor_label = VerdictStrip(live), label(faint=True)
        self._counts = ""
        self.stat_labels = [[label("–") for _ in _COLUMNS] for _ in range(2)]
        self.overlay_box = QComboBox()
        self.overlay_box.setAccessibleName("Colour of the floor")
        set_hint(
            self.overlay_box, "toolTip", "What the floor's colour shows ({duel-editor.overlay})"
        )
        for kind, name in OVERLAY_NAMES.items():
            self.overlay_box.addItem(name, kind)
        self._legend_low, self._legend_ramp, self._legend_high = (
            label(faint=True),
            label(),
            label(faint=True),
        )
        self.sight_box = QCheckBox("Sight at the cursor, with")
        set_hint(
            self.sight_box,
            "toolTip",
            "What a player there would light and see ({duel-editor.sight})",
        )
        self.points_box = QSpinBox(minimum=1, maximum=MAX_POINTS, suffix=" points")
        self.points_box.setAccessibleName("Points of the player at the cursor")
        set_hint(
            self.points_box,
            "toolTip",
            "A step less or more of range ({duel-editor.less-range} and {duel-editor.more-range})",
        )
        self._lay_out()
        self.overlay_box.activated.connect(
            lambda: overlays.set_kind(self.overlay_box.currentData())
        )
        overlays.changed.connect(self._show_legend)
        runner.analysis_changed.connect(self._refresh)
        self._show_legend()

    def show_sight_preview(self, preview: SightPreview | None) -> None:
        """Describe the field under the cursor, or with None, the two starts."""
        if preview is None:
            self.cursor_label.setText(self._counts)
            return
        survey = DuelAnalysis.of(self._analysis_runner.analysis).survey
        level, field = preview.level, preview.field
        parts = [
            f"Here: range {level.range_at(preview.points)}",
            f"{pluralise(preview.lit_count, 'field')} lit",
            f"{preview.in_sight_count:,} in sight, with {pluralise(len(preview.lights), 'light')}",
            f"exposure {preview.exposure}",
        ]
        if survey and survey.grid.box.contains(field):
            steps = [int(each.flat[survey.grid.box.index(field)]) for each in survey.steps]
            parts += [
                f"{n} steps from start {s}" for s, n in enumerate(steps, 1) if n < UNREACHABLE
            ]
        self.cursor_label.setText(" · ".join(parts))

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(1)
        for column, (title, tip) in enumerate(_COLUMNS.items(), 1):
            heading = label(title, faint=True)
            heading.setToolTip(tip)
            for row, widget in enumerate(
                [heading, *(each[column - 1] for each in self.stat_labels)]
            ):
                grid.addWidget(widget, row, column, Qt.AlignmentFlag.AlignRight)
        for row in (1, 2):
            grid.addWidget(label(f"Start {row}"), row, 0)
        choices = QVBoxLayout()
        for widgets in (
            (self.overlay_box, self._legend_low, self._legend_ramp, self._legend_high),
            (self.sight_box, self.points_box),
        ):
            line = QHBoxLayout()
            for each in widgets:
                line.addWidget(each)
            line.addStretch()
            choices.addLayout(line)
        middle = QHBoxLayout()
        middle.addLayout(grid)
        middle.addSpacing(16)
        middle.addLayout(choices, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 2, 10, 4)
        layout.setSpacing(3)
        layout.addWidget(self.verdict_strip)
        layout.addLayout(middle)
        layout.addWidget(self.cursor_label)
        layout.addStretch()
        # Its text must not resize the window.
        self.cursor_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _refresh(self) -> None:
        runner = self._analysis_runner
        if not isinstance(runner.level, DuelLevel):
            return
        survey = DuelAnalysis.of(runner.analysis).survey
        self._counts = _counts_text(runner.level, survey)
        self.verdict_strip.set_why_unplayable(_why_unplayable(survey))
        for labels, stats in zip(
            self.stat_labels, survey.start_stats if survey else (None, None), strict=True
        ):
            for widget, text in zip(labels, _stat_texts(stats), strict=True):
                widget.setText(text)
                widget.setEnabled(not runner.is_stale)

    def _show_legend(self) -> None:
        kind = self._overlays.kind
        self.overlay_box.setCurrentIndex(self.overlay_box.findData(kind))
        legends: dict[str, tuple[str, Sequence[QColor], str]] = {
            "first": ("start 1", LEAD_COLOURS[-2::-1], "start 2"),
            "exposure": ("0", EXPOSURE_COLOURS, f"{self._overlays.max_exposure} fields"),
        }
        low, colours, high = legends.get(kind, ("", (), ""))
        ramp = blank_pixmap(QSize(14 * len(colours) or 1, 14))
        with QPainter(ramp) as painter:
            for number, colour in enumerate(colours):
                painter.fillRect(14 * number, 0, 14, 14, colour)
        self._legend_low.setText(low)
        self._legend_ramp.setPixmap(ramp)
        self._legend_high.setText(high)
