"""Colours on the floor that show which start gets there first, or how exposed a field is."""

from typing import Literal

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath

from editor.document.analysis_runner import AnalysisRunner
from model.core.progress import Progress
from model.games.duel.check import DuelAnalysis
from model.games.duel.grid import LIGHT, Grid
from model.games.duel.level import DuelLevel
from model.games.duel.survey import UNREACHABLE, Survey, exposure_map
from play.app.background import BackgroundWorker
from play.games.duel.colours import LEVEL_COLOURS, NIGHT, PALE, START_COLOURS, blend
from play.games.duel.scene import DuelScene, Tinting
from play.games.duel.shapes import field_centre, fields_in
from play.graphics.drawing import draw_text

OverlayKind = Literal["none", "first", "exposure"]
OVERLAY_NAMES: dict[OverlayKind, str] = {
    "none": "Plain floor",
    "first": "Who is first",
    "exposure": "Exposure",
}

# Start 2 leads by much, by little; a tie; start 1 leads by little, by much; nobody gets there.
LEAD_COLOURS = (
    *(blend(LEVEL_COLOURS.floor, START_COLOURS[1], share) for share in (0.19, 0.1)),
    QColor("#33363f"),
    *(blend(LEVEL_COLOURS.floor, START_COLOURS[0], share) for share in (0.1, 0.19)),
    QColor("#10121a"),
)
EXPOSURE_COLOURS = tuple(
    map(QColor, ("#12162b", "#1d1e45", "#322257", "#4c265d", "#6a2d5a", "#87394d", "#a3533d"))
)
_MIN_BADGE_ZOOM = 16  # in pixels per field


def _lead_tinting(survey: Survey) -> Tinting:
    tinted = np.digitize(survey.lead, (-4, 0, 1, 5)) + 1
    tinted[~survey.reachable] = len(LEAD_COLOURS)
    return survey.grid.box, (tinted * survey.grid.free).astype(np.uint8), LEAD_COLOURS


def _exposure_tinting(grid: Grid, progress: Progress) -> tuple[Tinting, int]:
    """Return the tinting by exposure, and the highest exposure on the map."""
    counts = exposure_map(grid, progress)
    highest = int(counts.max())
    tinted = (counts * len(EXPOSURE_COLOURS) // (highest + 1) + 1) * grid.free
    return (grid.box, tinted.astype(np.uint8), EXPOSURE_COLOURS), highest


class Overlays(QObject):
    """Keeps the scene's floor tinted with the chosen overlay as the level changes."""

    changed = Signal()

    def __init__(self, runner: AnalysisRunner, scene: DuelScene) -> None:
        super().__init__(runner)
        self.kind: OverlayKind = "first"
        self.max_exposure = 0
        self._analysis_runner, self._scene = runner, scene
        self._shown: tuple[OverlayKind, object] | None = None
        self._worker = BackgroundWorker(self, patience=0.4)
        self._worker.finished.connect(self._show_exposure)
        runner.analysis_changed.connect(self._refresh)

    def set_kind(self, kind: OverlayKind) -> None:
        self.kind = kind
        self._refresh()
        self.changed.emit()

    def stop(self) -> None:
        """Cancel the exposure that is being computed in the background."""
        self._worker.cancel()

    def draw(self, painter: QPainter, zoom: float, visible: QRectF) -> None:
        """Mark each light with the number of its nearer start, so colour is not the only cue."""
        survey = DuelAnalysis.of(self._analysis_runner.analysis).survey
        if self.kind != "first" or survey is None or zoom < _MIN_BADGE_ZOOM:
            return
        top, box, size = self._scene.top, survey.grid.box, max(0.17, 5.5 / zoom)
        fields = fields_in(visible, top, 0.5)
        for q, r in fields[survey.grid.codes_at(fields) == LIGHT][:300].tolist():
            first, second = (int(steps.flat[box.index((q, r))]) for steps in survey.steps)
            if min(first, second) < UNREACHABLE:
                seat, at = int(second < first), field_centre((q, r), top) + QPointF(0.27, -0.26)
                badge = QPainterPath()
                badge.addEllipse(at, size, size)
                painter.fillPath(badge, QColor(PALE) if first == second else START_COLOURS[seat])
                draw_text(
                    painter,
                    at,
                    "=" if first == second else str(seat + 1),
                    1.5 * size,
                    QColor(NIGHT),
                )

    def _refresh(self) -> None:
        level, survey = (
            self._analysis_runner.level,
            DuelAnalysis.of(self._analysis_runner.analysis).survey,
        )
        if not isinstance(level, DuelLevel) or self._shown == (self.kind, level):
            return
        self._shown = self.kind, level
        if self.kind == "exposure":
            self._worker.run(None, lambda progress: _exposure_tinting(level.grid, progress))
        else:
            self._worker.cancel()
            self._scene.set_tinting(
                _lead_tinting(survey) if survey and self.kind == "first" else None
            )

    def _show_exposure(self, tag: None, result: tuple[Tinting, int]) -> None:
        tinting, self.max_exposure = result
        self._scene.set_tinting(tinting)
        self.changed.emit()
