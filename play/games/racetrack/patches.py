"""Paints the patches of oil and sand on a track."""

import math
from itertools import groupby
from operator import attrgetter

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath
from shapely.geometry.base import BaseGeometry

from model.games.racetrack.geometry.patches import patches_of
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import RacetrackLevel, Surface
from model.geometry.splines import FloatArray
from play.graphics.array_paths import path_through, rect_edges
from play.graphics.drawing import hairline_pen, is_raster
from play.ui.theme import Theme

# The fill and the lines of each surface, keyed by whether the theme is dark.
PATCH_COLOURS: dict[bool, dict[Surface, tuple[str, str]]] = {
    False: {"oil": ("#b4aed0", "#4d4378"), "sand": ("#f5dc9c", "#a87a22")},
    True: {"oil": ("#120f20", "#9d8be0"), "sand": ("#66552f", "#e0c27c")},
}
_WAVE = np.linspace(-0.3, 0.3, 9)
_GRAIN = np.array([(-0.04, 0), (0, -0.04), (0.04, 0), (0, 0.04), (-0.04, 0)])
# The strokes drawn in each square, so that colour is not the only cue: a wave, or three grains.
_TEXTURES: dict[Surface, FloatArray] = {
    "oil": np.array([np.column_stack([_WAVE, -0.08 * np.sin(_WAVE * np.pi / 0.3)])]),
    "sand": np.array([_GRAIN + at for at in ((-0.2, -0.16), (0.22, -0.06), (-0.03, 0.22))]),
}
_MIN_TEXTURE_PIXELS = 8  # further out, several squares share one wave


class PatchPainter:
    """Paints a level's patches. The road's layer calls it, between its surface and its border."""

    def __init__(self) -> None:
        self.outline_only = False  # grey lines on white, for a printer that must save ink
        self.min_step = 1  # the fewest squares between two waves or groups of grains

    def paint(
        self,
        painter: QPainter,
        theme: Theme,
        level: RacetrackLevel,
        track: QPainterPath,
        view: QRectF,
    ) -> None:
        """Paint the patches that reach into the view, where they lie on the path `track`."""
        box: BaseGeometry = shapely.box(*rect_edges(view))
        if not (patches := [patch for patch in patches_of(level) if box.intersects(patch.area)]):
            return
        painter.save()
        if is_raster(painter):  # during a drag the whole surface would take too long to work out
            painter.setClipPath(track, Qt.ClipOperation.IntersectClip)
        else:  # and not every reader of SVG clips
            box = box.intersection(surface_of(level).area)
        step = max(self.min_step, math.ceil(_MIN_TEXTURE_PIXELS / painter.worldTransform().m11()))
        for surface, run in groupby(patches, attrgetter("surface")):
            whole = shapely.union_all([patch.area for patch in run])  # so that no seam shows
            fill, line = (
                ("white", "#555b68") if self.outline_only else PATCH_COLOURS[theme.dark][surface]
            )
            area = whole.intersection(box)
            rings = shapely.get_rings(shapely.get_parts(area))
            if len(rings):
                painter.setPen(hairline_pen(painter, line))
                painter.setBrush(QColor(fill))
                painter.drawPath(path_through(map(shapely.get_coordinates, rings)))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                near = whole if is_raster(painter) else area
                painter.drawPath(_texture(near, shapely.bounds(area), _TEXTURES[surface], step))
        painter.restore()


def _texture(
    area: BaseGeometry, bounds: FloatArray, strokes: FloatArray, step: int
) -> QPainterPath:
    """Return the strokes, repeated in the area's squares of `step` units within the bounds."""
    left, top, right, bottom = np.floor(bounds / step)
    xs, ys = np.meshgrid(np.arange(left, right + 1), np.arange(top, bottom + 1))
    middles = (np.column_stack([xs.ravel(), ys.ravel()]) + 0.5) * step
    inner = area.buffer(-0.3 * step)
    middles = middles[shapely.contains_xy(inner, middles[:, 0], middles[:, 1])]
    placed = middles[:, None, None] + strokes * step
    return path_through([placed.reshape(-1, strokes.shape[1], 2)])
