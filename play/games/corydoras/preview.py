"""Drawing a swap that is being held, or a step of a solution: its clears and its slides."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.games.corydoras.clears import Swap
from model.games.corydoras.level import BOARD_SIZE, CELL_OWNERS
from model.games.corydoras.preview import Preview, Stretch, sliding_stretches
from model.games.corydoras.waves import Wave
from play.games.corydoras.frame import quarter_rect
from play.games.corydoras.pieces import cell_centre, paint_pieces, square_at
from play.graphics.drawing import draw_arrow, draw_plate, draw_text, pen, rect_around, text_width
from play.ui.theme import with_alpha

GLOW, _INK, _WARNING = "#ffe98a", "#14100a", "#ff7566"
_LATER_COLOURS = ("#7fe3ff", "#a6f58c", "#e0b3ff")  # of the second wave, the third, and the rest


def cells_rect(cells: Sequence[int]) -> QRectF:
    """Return the rectangle from the first of some cells in a line to the last."""
    return square_at(cell_centre(cells[0])) | square_at(cell_centre(cells[-1]))


def _wave_colour(number: int) -> str:
    return _LATER_COLOURS[min(number - 1, 2)] if number else GLOW


def paint_preview(painter: QPainter, preview: Preview) -> None:
    """Paint the board with the swap made. A later wave's pieces are numbered where they lie now."""
    if not preview.waves:
        paint_pieces(painter, preview.board, preview.marks)
        _paint_warning(painter, preview.swap)
        return
    involved = {*preview.swap, *preview.marks}
    involved |= {cell for cleared in preview.cleared for cell in cleared.values()}
    stretches = sliding_stretches(preview.waves[0])
    for stretch in stretches:
        painter.fillRect(cells_rect((stretch.entry, stretch.end)), with_alpha(GLOW, 0.14))
    for clear in preview.waves[0].clears:
        box = cells_rect(clear.cells).adjusted(0.03, 0.03, -0.03, -0.03)
        draw_plate(painter, box, 0.3, with_alpha(GLOW, 0.45), pen(GLOW, 0.06))
    painter.setOpacity(0.62)
    paint_pieces(painter, preview.board, skip=involved)
    painter.setOpacity(1)
    paint_pieces(painter, preview.board, preview.marks, set(range(BOARD_SIZE**2)) - involved)
    for number, wave in reversed(list(enumerate(preview.waves[:3]))):
        for stretch in sliding_stretches(wave):
            _paint_slide_arrow(painter, stretch, number)
    if len(preview.waves) > 1:
        _paint_second_wave(painter, preview.waves[1], preview.cleared[1])
    for number, cleared in enumerate(preview.cleared[1:], 1):
        for cell in cleared.values():
            paint_number(
                painter, cell_centre(cell) + QPointF(0.3, -0.3), number + 1, _wave_colour(number)
            )


def paint_number(painter: QPainter, centre: QPointF, number: int, colour: str) -> None:
    draw_plate(painter, square_at(centre, 0.38), 0.19, colour, pen(_INK, 0.03))
    draw_text(painter, centre, str(number), 0.27, QColor(_INK))


def paint_swap_arrow(painter: QPainter, swap: Swap, colour: str = "#8dffb0") -> None:
    """Outline a swap's two cells, with a two-headed arrow between them."""
    box, (a, b) = cells_rect(swap), map(cell_centre, swap)
    half = (b - a) * 0.24
    for ink, width in ((_INK, 0.13), (colour, 0.065)):
        painter.setPen(pen(ink, width))
        painter.drawRoundedRect(box.adjusted(0.03, 0.03, -0.03, -0.03), 0.25, 0.25)
        for way in (half, -half):
            draw_arrow(painter, box.center(), box.center() + way, 0.14)


def _paint_second_wave(painter: QPainter, wave: Wave, origins: dict[int, int]) -> None:
    """Outline where the second wave's pieces will meet, with an arrow from each that moves."""
    colour = _wave_colour(1)
    painter.setPen(pen(colour, 0.05, Qt.PenStyle.DashLine))
    for clear in wave.clears:
        painter.drawRoundedRect(
            cells_rect(clear.cells).adjusted(0.06, 0.06, -0.06, -0.06), 0.3, 0.3
        )
    for cell, origin in origins.items():
        if cell != origin:
            start, end = cell_centre(origin), cell_centre(cell)
            start += (end - start) * (0.35 / (end - start).manhattanLength())
            for ink, width in ((_INK, 0.11), (colour, 0.055)):
                painter.setPen(pen(ink, width))
                draw_arrow(painter, start, end, 0.2)


def _paint_slide_arrow(painter: QPainter, stretch: Stretch, wave_number: int) -> None:
    """Paint chevrons along a stretch. A later wave has only one, where its new pieces enter."""
    way = _direction(stretch)
    across = QPointF(way.y(), way.x())
    cells = range(stretch.entry, stretch.end + stretch.step, stretch.step)
    for cell in cells[:1] if wave_number else cells:
        is_entry = cell == stretch.entry
        size = 0.17 if is_entry else 0.1
        tip = cell_centre(cell) - way * (0.55 if is_entry else 0.45)
        points = [tip - (way - across) * size, tip, tip - (way + across) * size]
        for ink, width in ((_INK, 0.13), (_wave_colour(wave_number), 0.07)):
            painter.setPen(pen(ink, width))
            painter.drawPolyline(points)


def _direction(stretch: Stretch) -> QPointF:
    sign = 1 if stretch.step > 0 else -1
    return QPointF(sign, 0) if abs(stretch.step) == 1 else QPointF(0, sign)


def _paint_warning(painter: QPainter, swap: Swap) -> None:
    box, caption = cells_rect(swap), "No clear: it costs your turn"
    draw_plate(painter, box, 0.25, with_alpha(_WARNING, 0.25), pen(_WARNING, 0.07))
    width, quarter = text_width(caption, 0.26) + 0.4, quarter_rect(CELL_OWNERS[swap[0]])
    x = min(max(box.center().x(), quarter.left() + width / 2), quarter.right() - width / 2)
    y = box.top() - 0.3 if box.top() > quarter.top() else box.bottom() + 0.3
    plate = rect_around(QPointF(x, y), width, 0.48)
    draw_plate(painter, plate, 0.14, "#3a0e0a", pen(_WARNING, 0.03))
    draw_text(painter, plate.center(), caption, 0.26, QColor("white"))
