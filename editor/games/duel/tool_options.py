"""The options that the painting tools share."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from editor.document.document import Document
from editor.tools.tool import Pointer
from model.games.duel.grid import (
    LIGHT,
    OBSTACLE,
    STARTS,
    grid_from_fields,
)
from model.games.duel.hexes import Field, Floats, Top, centres, field_at, hexagon
from model.games.duel.level import DuelLevel
from model.games.duel.symmetry import (
    Symmetry,
    SymmetryKind,
    centroid_of,
    detect_symmetry,
    has_symmetry,
)
from play.games.duel.shapes import outline_path
from play.graphics.drawing import hairline_pen, pen
from play.ui.theme import DARK, with_alpha

MAX_BRUSH_SIZE = 12
_GUIDE_COLOUR = "#8fe3c4"


@cache
def _footprint(size: int, top: Top) -> QPainterPath:
    grid = grid_from_fields(hexagon(size - 1), OBSTACLE)
    return outline_path(grid.box, grid.on_map, top)


class ToolOptions:
    """The kind of field to paint (`code`), the brush size and the symmetry."""

    def __init__(self, document: Document[DuelLevel]) -> None:
        self.document = document
        self.code = OBSTACLE
        self.brush_size = 1
        self._level = document.level
        self.symmetry = found = detect_symmetry(document.level)
        if not document.level.grid.codes.tobytes().strip(b" ."):  # bare ground has any symmetry
            self.symmetry = Symmetry("half", found.top).centred_near(found.centre)

    @property
    def top(self) -> Top:
        return self.document.level.top

    def update_symmetry(self) -> bool:
        """Follow the map if an edit has moved or turned it. Return whether the kind changed."""
        before, level, old = self._level, self.document.level, self.symmetry
        self._level, turned = level, level.top != before.top
        self.symmetry = Symmetry(old.kind, level.top).centred_near(old.centre)
        # A stroke leaves most of the outline where it was, and needs no search.
        moved = turned or level.grid.box != before.grid.box
        if (
            old.kind != "none"
            and moved
            and not has_symmetry(self.symmetry, level)
            and has_symmetry(old, before)
        ):
            again = self.symmetry.centred_near(centroid_of(level))
            found = again if has_symmetry(again, level) else detect_symmetry(level)
            self.symmetry = found if found.kind != "none" or turned else self.symmetry
        return self.symmetry.kind != old.kind

    def set_symmetry_kind(self, kind: SymmetryKind) -> None:
        """Choose a kind of symmetry, centred on the middle of the map."""
        self.symmetry = Symmetry(kind, self.top).centred_near(centroid_of(self.document.level))

    def set_symmetry_centre(self, position: Floats) -> None:
        """Move the symmetry's centre as near to an axial position as it can be."""
        self.symmetry = self.symmetry.centred_near(position)

    def field_under(self, pointer: Pointer) -> Field:
        return field_at(pointer.position, self.top)

    def brush_size_for(self, code: int) -> int:
        """Return the brush size for a code. Lights and starts are painted one at a time."""
        return 1 if code in (LIGHT, *STARTS) else self.brush_size

    def draw_footprint(self, painter: QPainter, field: Field, size: int, code: int) -> None:
        """Outline the fields that a click on `field` would paint, and faintly their images."""
        images = centres(self.symmetry.images(np.array(field)), self.top).tolist()
        for number, image in enumerate(images[:2] if code in STARTS else images):
            painter.setPen(hairline_pen(painter, with_alpha(DARK.text, 0.5 if number else 1)))
            painter.setBrush(with_alpha(DARK.text, 0.07 if number else 0.16))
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
            painter.setPen(hairline_pen(painter, with_alpha(_GUIDE_COLOUR, 0.55)))
            painter.drawLine(centre - arm, centre + arm)
            return
        painter.setPen(pen(QColor(_GUIDE_COLOUR), 1.5 / zoom))
        painter.drawEllipse(centre, 4 / zoom, 4 / zoom)
        for matrix in symmetry.matrices:
            direction = QPointF(*centres(np.array([1, 0]) @ matrix, self.top)) / zoom
            painter.drawLine(centre + direction * 4, centre + direction * 12)
