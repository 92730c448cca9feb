"""The options that the painting tools share."""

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
CLEARING = 0  # a code for the eraser: paints ground, but only where there is a field already
_GUIDE = "#8fe3c4"


@cache
def _footprint(size: int, top: Top) -> QPainterPath:
    grid = grid_from(hexagon(size - 1), OBSTACLE)
    return outline(grid.box, grid.on_map, top)


class Pot:
    """The kind of field to paint (`code`), the brush size and the symmetry."""

    def __init__(self, document: Document[HexMap]) -> None:
        self.document = document
        self.ink = OBSTACLE
        self.size = 1
        self._level = document.level
        self.symmetry = found = symmetry_of(document.level)
        if not document.level.grid.codes.tobytes().strip(b" ."):  # bare ground has any symmetry
            self.symmetry = Symmetry("half", found.top).about(found.centre)

    @property
    def top(self) -> Top:
        return self.document.level.top

    def follow(self) -> bool:
        """Follow the map if an edit has moved or turned it. Return whether the kind changed."""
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
        """Choose a kind of symmetry, centred on the middle of the map."""
        self.symmetry = Symmetry(kind, self.top).about(middle_of(self.document.level))

    def centre_on(self, position: Floats) -> None:
        """Move the symmetry's centre as near to an axial position as it can be."""
        self.symmetry = self.symmetry.about(position)

    def field(self, pointer: Pointer) -> Field:
        return field_at(pointer.at, self.top)

    def size_for(self, code: int) -> int:
        """Return the brush size for a code. Lights and starts are painted one at a time."""
        return 1 if code in (LIGHT, *STARTS) else self.size

    def paint(self, level: HexMap, fields: Fields, code: int) -> HexMap:
        """Return the level with the fields and their symmetric images painted.

        A start goes on the last of the fields, and the other start on that field's image.
        """
        if code not in STARTS:
            fields = np.concatenate(self.symmetry.images(fields))
            if code == CLEARING:
                return painted(level, fields[level.grid.at(fields) != OUTSIDE], GROUND)
            return painted(level, fields, code)
        own, *images = self.symmetry.images(fields[-1:])
        if images and (images[0] != own).any():
            level = painted(level, images[0], FIRST if code == SECOND else SECOND)
        return painted(level, own, code)

    def draw_footprint(self, painter: QPainter, field: Field, size: int, code: int) -> None:
        """Outline the fields that a click on `field` would paint, and faintly their images."""
        images = centres(self.symmetry.images(np.array(field)), self.top).tolist()
        for number, image in enumerate(images[:2] if code in STARTS else images):
            painter.setPen(hairline(painter, faded(DARK.text, 0.5 if number else 1)))
            painter.setBrush(faded(DARK.text, 0.07 if number else 0.16))
            painter.drawPath(_footprint(size, self.top).translated(*image))
        painter.setBrush(Qt.BrushStyle.NoBrush)

    def draw_guides(self, painter: QPainter, zoom: float, reach: float) -> None:
        """Draw the mirror line, `reach` long each way, or a spoke for each rotation."""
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
            direction = QPointF(*centres(np.array([1, 0]) @ matrix, self.top)) / zoom
            painter.drawLine(centre + direction * 4, centre + direction * 12)
