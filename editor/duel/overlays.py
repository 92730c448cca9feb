"""Colours on the floor that show which start gets there first, or how exposed a field is."""

from typing import Literal

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath

from editor.analyst import Analyst
from model.duel.grid import LIGHT, Grid
from model.duel.level import HexMap
from model.duel.survey import NEVER, Survey, exposure
from model.game import Progress
from play.background import Background
from play.duel.colours import DRAWN, NIGHT, PALE, START_COLOURS, mixed
from play.duel.scene import MapScene, Tinting
from play.duel.shapes import fields_in, point
from play.strokes import draw_text

Kind = Literal["none", "first", "exposure"]
NAMES: dict[Kind, str] = {"none": "Plain floor", "first": "Who is first", "exposure": "Exposure"}

# Start 2 leads by much, by little; a tie; start 1 leads by little, by much; nobody gets there.
LEADS = (
    *(mixed(DRAWN.floor, START_COLOURS[1], share) for share in (0.19, 0.1)),
    QColor("#33363f"),
    *(mixed(DRAWN.floor, START_COLOURS[0], share) for share in (0.1, 0.19)),
    QColor("#10121a"),
)
HEATS = tuple(
    map(QColor, ("#12162b", "#1d1e45", "#322257", "#4c265d", "#6a2d5a", "#87394d", "#a3533d"))
)
_LABELS_FROM = 16  # in pixels per field


def _leads(survey: Survey) -> Tinting:
    tinted = np.digitize(survey.lead, (-4, 0, 1, 5)) + 1
    tinted[~survey.reached] = len(LEADS)
    return survey.grid.box, (tinted * survey.grid.free).astype(np.uint8), LEADS


def _heats(grid: Grid, progress: Progress) -> tuple[Tinting, int]:
    """Return the tinting by exposure, and the highest exposure on the map."""
    counts = exposure(grid, progress)
    highest = int(counts.max())
    tinted = (counts * len(HEATS) // (highest + 1) + 1) * grid.free
    return (grid.box, tinted.astype(np.uint8), HEATS), highest


class Overlays(QObject):
    """Keeps the scene's floor tinted with the chosen overlay as the level changes."""

    changed = Signal()

    def __init__(self, runner: Analyst, scene: MapScene) -> None:
        super().__init__(runner)
        self.kind: Kind = "first"
        self.most_exposed = 0
        self._analyst, self._scene = runner, scene
        self._shown: tuple[Kind, object] | None = None
        self._worker = Background(self, patience=0.4)
        self._worker.done.connect(self._show_heats)
        runner.updated.connect(self._refresh)

    def show_kind(self, kind: Kind) -> None:
        self.kind = kind
        self._refresh()
        self.changed.emit()

    def stop(self) -> None:
        """Cancel the exposure that is being computed in the background."""
        self._worker.cancel()

    def draw(self, painter: QPainter, zoom: float, visible: QRectF) -> None:
        """Mark each light with the number of its nearer start, so colour is not the only cue."""
        survey: Survey | None = self._analyst.analysis.findings
        if self.kind != "first" or survey is None or zoom < _LABELS_FROM:
            return
        top, box, size = self._scene.top, survey.grid.box, max(0.17, 5.5 / zoom)
        fields = fields_in(visible, top, 0.5)
        for q, r in fields[survey.grid.at(fields) == LIGHT][:300].tolist():
            first, second = (int(steps.flat[box.index((q, r))]) for steps in survey.steps)
            if min(first, second) < NEVER:
                seat, at = int(second < first), point((q, r), top) + QPointF(0.27, -0.26)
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
        level, survey = self._analyst.level, self._analyst.analysis.findings
        if not isinstance(level, HexMap) or self._shown == (self.kind, level):
            return
        self._shown = self.kind, level
        if self.kind == "exposure":
            self._worker.run(None, lambda progress: _heats(level.grid, progress))
        else:
            self._worker.cancel()
            self._scene.tint(_leads(survey) if survey and self.kind == "first" else None)

    def _show_heats(self, tag: None, result: tuple[Tinting, int]) -> None:
        tinting, self.most_exposed = result
        self._scene.tint(tinting)
        self.changed.emit()
