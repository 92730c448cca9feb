"""What the painting tools share: the ink, the brush's size and the symmetry."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from editor.document import Document
from editor.duel.edits import painted
from editor.tool import Pointer
from model.duel.grid import FIRST, GROUND, LIGHT, OBSTACLE, OUTSIDE, SECOND, STARTS, grid_from
from model.duel.hexes import Field, Fields, Floats, Top, centres, field_at, hexagon
from model.duel.level import HexMap
from model.duel.symmetry import Kind, Symmetry, keeps, middle_of, symmetry_of
from play.duel.shapes import outline
from play.look import DARK, faded
from play.strokes import hairline, pen

MOST_SIZE = 12
CLEARING = 0  # as an ink: ground, but only where there is a field already
_GUIDE = "#8fe3c4"


@cache
def _footprint(size: int, top: Top) -> QPainterPath:
    grid = grid_from(hexagon(size - 1), OBSTACLE)
    return outline(grid.box, grid.on_map, top)


class Pot:
    def __init__(self, document: Document[HexMap]) -> None:
        self.document = document
        self.ink = OBSTACLE
        self.size = 1
        self._level = document.level
        self.symmetry = found = symmetry_of(document.level)
        if not document.level.grid.codes.tobytes().strip(b" ."):  # bare ground has them all
            self.symmetry = Symmetry("half", found.top).about(found.centre)

    @property
    def top(self) -> Top:
        return self.document.level.top

    def follow(self) -> bool:
        """After an edit: if the map has moved or turned, go with it. True if the kind changed."""
        before, level, old = self._level, self.document.level, self.symmetry
        self._level, turned = level, level.top != before.top
        self.symmetry = Symmetry(old.kind, level.top).about(old.centre)
        # A stroke leaves most of the outline where it was, and needs no search.
        moved = turned or level.grid.box != before.grid.box
        if old.kind != "none" and moved and not keeps(self.symmetry, level) and keeps(old, before):
            again = self.symmetry.about(middle_of(level))
            found = again if keeps(again, level) else symmetry_of(level)
            self.symmetry = found if found.kind != "none" or turned else self.symmetry
        return self.symmetry.kind != old.kind

    def mirror_by(self, kind: Kind) -> None:
        """About the middle of the map."""
        self.symmetry = Symmetry(kind, self.top).about(middle_of(self.document.level))

    def centre_on(self, place: Floats) -> None:
        self.symmetry = self.symmetry.about(place)

    def field(self, pointer: Pointer) -> Field:
        return field_at(pointer.at, self.top)

    def size_for(self, ink: int) -> int:
        return 1 if ink in (LIGHT, *STARTS) else self.size

    def paint(self, level: HexMap, fields: Fields, ink: int) -> HexMap:
        """With their images. A start goes on the last field, and the other start on its image."""
        if ink not in STARTS:
            fields = np.concatenate(self.symmetry.images(fields))
            if ink == CLEARING:
                return painted(level, fields[level.grid.at(fields) != OUTSIDE], GROUND)
            return painted(level, fields, ink)
        own, *images = self.symmetry.images(fields[-1:])
        if images and (images[0] != own).any():
            level = painted(level, images[0], FIRST if ink == SECOND else SECOND)
        return painted(level, own, ink)

    def draw_footprint(self, painter: QPainter, field: Field, size: int, ink: int) -> None:
        images = centres(self.symmetry.images(np.array(field)), self.top).tolist()
        for number, image in enumerate(images[:2] if ink in STARTS else images):
            painter.setPen(hairline(painter, faded(DARK.text, 0.5 if number else 1)))
            painter.setBrush(faded(DARK.text, 0.07 if number else 0.16))
            painter.drawPath(_footprint(size, self.top).translated(*image))
        painter.setBrush(Qt.BrushStyle.NoBrush)

    def draw_guides(self, painter: QPainter, zoom: float, reach: float) -> None:
        """The mirror, or a spoke for each turn."""
        symmetry = self.symmetry
        if symmetry.kind == "none":
            return
        centre = QPointF(*centres(symmetry.centre, self.top))
        if symmetry.kind in ("left-right", "top-bottom"):
            arm = QPointF(0, reach) if symmetry.kind == "left-right" else QPointF(reach, 0)
            painter.setPen(hairline(painter, faded(_GUIDE, 0.55)))
            painter.drawLine(centre - arm, centre + arm)
            return
        painter.setPen(pen(QColor(_GUIDE), 1.5 / zoom))
        painter.drawEllipse(centre, 4 / zoom, 4 / zoom)
        for matrix in symmetry.matrices:
            way = QPointF(*centres(np.array([1, 0]) @ matrix, self.top)) / zoom
            painter.drawLine(centre + way * 4, centre + way * 12)
