"""A pool of coloured light, with shadows behind its rocks."""

import math
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QRadialGradient

from model.games.duel.hexes import DIRECTIONS, AxialBox, Field, Fields, Mask, Top, centres
from play.games.duel.colours import NIGHT, PALE, blend
from play.games.duel.pieces import paint_lights
from play.games.duel.shapes import (
    MIN_DETAIL_ZOOM,
    bounding_rect,
    corners,
    field_centre,
    hexagons_path,
    outline_path,
    rock_faces,
    rock_tops,
    sides_of,
)
from play.graphics.array_paths import path_through
from play.graphics.drawing import is_raster
from play.ui.theme import with_alpha

_PIXELS_PER_FIELD, _MAX_IMAGE_SIDE = 14, 360  # pixels: per field, and along the image's longer side
_TONES = 7
_STONE = "#dcdad6"
_GRID_LINE_WIDTH = 0.04  # fields
_MAX_DETAILED_FIELDS = 1500  # fields


class LightPool:
    """The picture of the fields that one player lights.

    Without a `source` the light is even, so that it does not give away where the player stands.
    """

    def __init__(
        self,
        box: AxialBox,
        top: Top,
        lit: Mask,
        rocks: Mask,
        lights: Mask,
        colour: QColor,
        source: Field | None,
        zoom: float = math.inf,
    ) -> None:
        """If `zoom` is given, details that would be too small to see are left out."""
        self._pixels_per_field = min(_PIXELS_PER_FIELD, max(3.0, zoom / 3))
        fields, stones = box.fields_where(lit), box.fields_where(lit & rocks)
        self._area = bounding_rect(fields, top, 1.2)
        self._lights = centres(box.fields_where(lit & lights), top)
        self._source = None if source is None else field_centre(source, top)
        away = centres(fields - (source or fields[0]), top)
        self._radius = float(np.hypot(*away.T).max()) + 0.9
        self._image = self._render_light(outline_path(box, lit, top), colour, stones, top)
        self._top, self._floor, self._faces = top, fields[:0], list[tuple[QPainterPath, QColor]]()
        if len(fields) <= _MAX_DETAILED_FIELDS and zoom >= MIN_DETAIL_ZOOM:
            self._floor = box.fields_where(lit & ~rocks)
            self._faces = self._lit_faces(stones, top, colour)

    def paint_light(self, painter: QPainter, shift: QPointF) -> None:
        """Paint the glow, moved by `shift` so that it can follow a walking player."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if is_raster(painter):  # two lights add up; SVG cannot say so
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
        painter.drawImage(self._area.translated(shift), self._image)
        painter.restore()

    def paint_details(self, painter: QPainter) -> None:
        """Paint the grid lines, rocks and lights in the pool. Call it after `paint_light`."""
        self._paint_grid(painter)
        for path, colour in self._faces:
            painter.fillPath(path, colour)
        paint_lights(painter, self._lights)

    def _paint_grid(self, painter: QPainter) -> None:
        grid_pen = QPen(with_alpha(NIGHT, 0.22), _GRID_LINE_WIDTH, c=Qt.PenCapStyle.FlatCap)
        # Qt is slow to stroke a path that is wider than a pixel, but quick with separate lines.
        if is_raster(painter) and painter.deviceTransform().m11() * _GRID_LINE_WIDTH > 1:
            painter.save()
            painter.setPen(grid_pen)
            painter.drawLines(self._grid_lines)
            painter.restore()
        else:
            painter.strokePath(self._grid_path, grid_pen)

    @cached_property
    def _grid_lines(self) -> list[QLineF]:
        return [QLineF(*ends) for ends in sides_of(self._floor, self._top).tolist()]

    @cached_property
    def _grid_path(self) -> QPainterPath:
        return hexagons_path(centres(self._floor, self._top), self._top)

    def _render_light(
        self, region: QPainterPath, colour: QColor, rocks: Fields, top: Top
    ) -> QImage:
        area = self._area
        scale = min(self._pixels_per_field, _MAX_IMAGE_SIDE / max(area.width(), area.height()))
        image = QImage((area.size() * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(image.width() / area.width(), image.height() / area.height())
            painter.translate(-area.topLeft())
            if self._source is None:
                painter.fillPath(region, with_alpha(colour, 0.36))
            else:
                gradient = QRadialGradient(self._source, self._radius)
                gradient.setColorAt(0, with_alpha(blend(colour, PALE, 0.3), 0.95))
                for at, alpha in ((0.25, 0.68), (0.6, 0.38), (1, 0.14)):
                    gradient.setColorAt(at, with_alpha(colour, alpha))
                painter.fillPath(region, gradient)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
                # The image is blurred afterwards, so the shadows need no smooth edges.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
                painter.fillPath(self._shadows(rocks, top), with_alpha("black", 0.75))
        return _blurred(image)

    def _shadows(self, rocks: Fields, top: Top) -> QPainterPath:
        """Return the shadows behind each side of a rock that faces away from the source."""
        assert self._source is not None
        source = np.array(self._source.toTuple())
        starts = (centres(rocks, top)[:, None] + 0.9 * corners(top) - source).reshape(-1, 2)
        ends = np.roll(starts.reshape(-1, 6, 2), -1, axis=1).reshape(-1, 2)
        away = starts[:, 0] * ends[:, 1] > starts[:, 1] * ends[:, 0]
        starts, ends, far = starts[away], ends[away], 2 * self._radius
        path = path_through([np.stack([starts, ends, ends * far, starts * far], 1) + source])
        path.setFillRule(Qt.FillRule.WindingFill)
        return path

    def _lit_faces(
        self, rocks: Fields, top: Top, colour: QColor
    ) -> list[tuple[QPainterPath, QColor]]:
        """Return the rocks' faces as paths, each with its colour.

        A face is brighter the nearer it is to the light, and the more it faces the light.
        """
        normals = centres(DIRECTIONS, top)
        if self._source is None:
            strength, facing = np.full((len(rocks), 1), 0.5), normals @ (-0.6, -0.8)
        else:
            towards = np.array(self._source.toTuple()) - centres(rocks, top)
            length = np.hypot(*towards.T)[:, None].clip(0.1)
            strength, facing = 1.15 - 0.8 * length / self._radius, towards / length @ normals.T
        sides = np.rint((_TONES - 1) * (strength * (0.45 + 0.62 * facing)).clip(0, 1))
        heads = np.rint((_TONES - 1) * (0.25 + 0.45 * strength[:, 0]))
        faces, tops = rock_faces(rocks, top), rock_tops(rocks, top)
        stone = blend(colour, _STONE, 0.62)  # greyer than the floor, to stand out from it
        return [(hexagons_path(centres(rocks, top), top, 1.04), QColor(NIGHT))] + [
            (
                path_through([faces[sides == tone], tops[heads == tone]]),
                blend("#171a23", stone, 0.05 + 0.95 * (tone / (_TONES - 1)) ** 1.2),
            )
            for tone in range(_TONES)
        ]


def _blurred(image: QImage) -> QImage:
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    soft = pixels.astype(np.uint16)
    for _ in range(2):
        soft[1:-1] = (soft[:-2] + soft[1:-1] + soft[2:]) // 3
        soft[:, 1:-1] = (soft[:, :-2] + soft[:, 1:-1] + soft[:, 2:]) // 3
    done = soft.astype(np.uint8)
    return QImage(done.data, image.width(), image.height(), image.format()).copy()
