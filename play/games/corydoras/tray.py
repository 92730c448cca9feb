"""The tray that shows the entering pieces of a level that lists them (C18)."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from play.games.corydoras.frame import CREAM, TIMBER, TIMBER_EDGE
from play.games.corydoras.pieces import paint_piece, square_at
from play.graphics.drawing import draw_fitted_text, draw_plate, draw_text, gradient, pen
from play.ui.theme import with_alpha

SLOT_SIZE, _MARGIN, _CAPTION_HEIGHT = 0.62, 0.14, 0.3


@dataclass(frozen=True)
class Tray:
    """Where a tray's slots are. They are read like text, in rows from the left."""

    left: float
    top: float
    width: float
    count: int

    @property
    def columns(self) -> int:
        return int((self.width - 2 * _MARGIN) / SLOT_SIZE)

    @property
    def rect(self) -> QRectF:
        height = -(-self.count // self.columns) * SLOT_SIZE + _CAPTION_HEIGHT + _MARGIN
        return QRectF(self.left, self.top, self.width, height + 0.05)

    def slot_centre(self, index: int) -> QPointF:
        row, column = divmod(index, self.columns)
        x = self.left + self.width / 2 + (column - (self.columns - 1) / 2) * SLOT_SIZE
        return QPointF(x, self.top + _CAPTION_HEIGHT + 0.07 + (row + 0.5) * SLOT_SIZE)

    def slot_at(self, point: QPointF) -> int | None:
        squares = (square_at(self.slot_centre(n), SLOT_SIZE) for n in range(self.count))
        return next((n for n, square in enumerate(squares) if square.contains(point)), None)


def paint_tray(painter: QPainter, tray: Tray, pieces: str, caption: str) -> None:
    """Paint the tray. A slot beyond the pieces shows a plus, for the editor."""
    box = tray.rect
    wood = gradient(box.topLeft(), box.bottomLeft(), *TIMBER[1:])
    draw_plate(painter, box, 0.16, wood, pen(TIMBER_EDGE, 0.04))
    at = QPointF(box.center().x(), box.top() + 0.2)
    draw_fitted_text(painter, at, caption, 0.21, CREAM, box.width() - 0.3)
    for index in range(tray.count):
        centre = tray.slot_centre(index)
        edge = pen("#ffe98a", 0.03) if index == 0 and pieces else None
        draw_plate(painter, square_at(centre, SLOT_SIZE - 0.05), 0.1, "#232a38", edge)
        if index < len(pieces):
            paint_piece(painter, pieces[index], centre, SLOT_SIZE - 0.1)
        else:
            draw_text(painter, centre, "+", 0.42, with_alpha(CREAM, 0.8))
