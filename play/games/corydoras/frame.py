"""The timber frame of a board, its cells, the seats' names on it, and the water round it."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import product
from operator import or_

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from model.core.rng import Rng
from model.core.seats import Seat
from model.games.corydoras.level import BOARD_SIZE, CELL_OWNERS, QUARTER_SIZE
from play.games.corydoras.pieces import cell_centre, square_at
from play.graphics.drawing import draw_plate, draw_text, gradient, pen, rect_around, text_width
from play.ui.icons import paint_symbol
from play.ui.theme import DARK, with_alpha

FRAME_WIDTH = 0.56
TIMBER, TIMBER_EDGE, CREAM = ("#96622f", "#74471f", "#5c3717"), "#2a180a", "#fff3dd"
BRASS = ("#ffe9a3", "#d9a53c", "#8d6218")


def quarter_rect(quarter: int) -> QRectF:
    left, top = QUARTER_SIZE * (quarter in (1, 2)), QUARTER_SIZE * (quarter >= 2)
    return QRectF(left - 0.5, top - 0.5, QUARTER_SIZE, QUARTER_SIZE)


def frame_rect(quarters: Iterable[int]) -> QRectF:
    """Return the rectangle that holds these quarters with their frame."""
    cells: QRectF = reduce(or_, map(quarter_rect, quarters))
    return cells.adjusted(-FRAME_WIDTH, -FRAME_WIDTH, FRAME_WIDTH, FRAME_WIDTH)


@cache
def _frame_outline(quarters: tuple[int, ...]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    scale = 100  # merging paths flattens their curves, to within about a unit
    for box in (frame_rect([quarter]) for quarter in quarters):
        path.addRoundedRect(QRectF(box.topLeft() * scale, box.size() * scale), 22, 22)
    return QTransform.fromScale(1 / scale, 1 / scale).map(path.simplified())


def paint_harbour(painter: QPainter, exposed: QRectF, is_dark: bool) -> None:
    """Paint the water on which the board lies in a match."""
    shades = ("#17323f", "#0b1a23") if is_dark else ("#b9dde0", "#7fb5c2")
    painter.fillRect(exposed, gradient(QPointF(0, -3), QPointF(4, 12), *shades))
    ripples, rng = QPainterPath(), Rng(5)
    for row, column in product(range(-6, 18), range(-6, 11)):
        ripples.moveTo(at := QPointF(2.2 * (column + rng.fraction() / 2) + row % 2, 0.9 * row))
        for _ in range(rng.choice((2, 3))):
            ripples.quadTo(at + QPointF(0.17, 0.17), at := at + QPointF(0.34, 0))
    painter.strokePath(ripples, pen(with_alpha("white", 0.07 if is_dark else 0.35), 0.03))


def paint_frame(painter: QPainter, quarters: tuple[int, ...]) -> None:
    """Paint the frame round these quarters, and their empty cells."""
    outline, box, rng = _frame_outline(quarters), frame_rect(quarters), Rng(3)
    painter.fillPath(outline.translated(0.04, 0.09), with_alpha("black", 0.25))
    painter.fillPath(outline, gradient(box.topLeft(), box.bottomRight(), *TIMBER))
    painter.strokePath(outline, pen(TIMBER_EDGE, 0.05))
    for quarter in quarters:
        _paint_grain(painter, quarter_rect(quarter), rng)
    for quarter in quarters:
        for corner in _corners(quarter_rect(quarter).adjusted(-0.28, -0.28, 0.28, 0.28)):
            if not any(frame_rect([n]).contains(corner) for n in quarters if n != quarter):
                paint_rivet(painter, corner)
        painter.fillRect(quarter_rect(quarter).adjusted(-0.06, -0.06, 0.06, 0.06), TIMBER_EDGE)
    for cell, owner in enumerate(CELL_OWNERS):
        if owner in quarters:
            shade = "#232a38" if sum(divmod(cell, BOARD_SIZE)) % 2 else "#2b3344"
            painter.fillRect(square_at(cell_centre(cell)), QColor("#161a24"))
            draw_plate(painter, square_at(cell_centre(cell), 0.95), 0.1, shade)


def paint_seats(painter: QPainter, seats: Sequence[Seat], mover: int | None) -> None:
    """Tint and name the seats' quarters. The mover's stands out."""
    for number, seat in enumerate(seats):
        colour, quarter = DARK.seat_colour(seat.colour), quarter_rect(number)
        is_mover = number == mover
        edge = pen(with_alpha(colour, 1 if is_mover else 0.6), 0.08 if is_mover else 0.04)
        tint = with_alpha(colour, 0.22 if is_mover else 0.11)
        draw_plate(painter, quarter.adjusted(0.03, 0.03, -0.03, -0.03), 0.08, tint, edge)
        at = QPointF(quarter.center().x(), -0.8 if number < 2 else BOARD_SIZE - 0.2)
        width = text_width(name := seat.name[:14], 0.27)
        plate = rect_around(at, width + 0.75, 0.4)
        draw_plate(painter, plate, 0.2, with_alpha("#1c1007", 0.8), edge if is_mover else None)
        paint_symbol(painter, seat.symbol, QPointF(plate.left() + 0.25, at.y()), 0.12, colour)
        draw_text(painter, at + QPointF(0.14, 0), name, 0.27, QColor(CREAM))


def paint_rivet(painter: QPainter, centre: QPointF, size: float = 0.22) -> None:
    box = square_at(centre, size)
    brass = gradient(box.topLeft(), box.bottomRight(), *BRASS)
    draw_plate(painter, box, size / 2, brass, pen(TIMBER_EDGE, 0.02))


def _corners(box: QRectF) -> tuple[QPointF, ...]:
    return box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()


def _paint_grain(painter: QPainter, cells: QRectF, rng: Rng) -> None:
    """Paint streaks along a quarter's four sides. The cells cover those between two quarters."""
    for number in range(28):
        away = 0.12 + (FRAME_WIDTH - 0.2) * rng.fraction()
        corners = _corners(cells.adjusted(-away, -away, away, away))
        start, along = corners[number % 4], corners[(number + 1) % 4] - corners[number % 4]
        first = 0.03 + 0.6 * rng.fraction()
        painter.setPen(pen(with_alpha("#ffd9a0" if number % 3 else "black", 0.13), 0.025))
        painter.drawLine(start + along * first, start + along * (first + 0.35 * rng.fraction()))
