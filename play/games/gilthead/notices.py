"""What the wall says of the table: its matches, what it is heading for, and the order."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.games.gilthead.outlook import Outlook
from model.games.gilthead.pattern_book import PATTERN_BOOK
from play.games.gilthead import text
from play.games.gilthead.blocks import paint_small_table
from play.games.gilthead.drawing import (
    BLUEPRINT_RECT,
    OUTLINE,
    paint_tack,
    paint_timber,
    slot_centre,
)
from play.games.gilthead.scale import SCALE_RECT
from play.games.gilthead.text import Order
from play.graphics.drawing import (
    draw_fitted_text,
    draw_plate,
    draw_text,
    draw_wrapped_text,
    gradient,
    pen,
    polygon,
    rect_around,
)
from play.ui.theme import with_alpha

SLATE_RECT = QRectF(SCALE_RECT.left(), SCALE_RECT.bottom() + 0.2, SCALE_RECT.width(), 1.85)
ORDER_RECT = QRectF(3.7, BLUEPRINT_RECT.top(), 5.2, 2.6)
MATCH_COLOURS = ("#ff8577", "#ffd95e", "#8dffb0")  # of a match that is spoilt, half and full
_CHALK, _INK = "#eef3ea", "#3a2410"


def paint_matches(painter: QPainter, outlook: Outlook, given_up: tuple[bool, bool]) -> None:
    """Paint a sign under each leg and beside each row, unless the goal rules their match out."""
    for leg, match in enumerate(() if given_up[0] else outlook.legs):
        _paint_match(painter, QPointF(slot_centre(leg, 0).x(), 0.22), match)
    for up, match in enumerate(() if given_up[1] else outlook.rows):
        _paint_match(painter, QPointF(BLUEPRINT_RECT.right() - 0.19, slot_centre(0, up).y()), match)


def _paint_match(painter: QPainter, centre: QPointF, match: int | None) -> None:
    if match is None:
        return
    fill = MATCH_COLOURS[match] if match else "#5a2622"
    draw_plate(painter, rect_around(centre, 0.35, 0.35), 0.175, fill, pen(OUTLINE, 0.02))
    painter.setPen(pen(OUTLINE if match else MATCH_COLOURS[0], 0.045))
    if match == 2:
        painter.drawPolyline(
            polygon([(-0.09, 0), (-0.025, 0.07), (0.09, -0.07)]).translated(centre)
        )
    elif match == 1:
        draw_text(painter, centre, "½", 0.27, QColor(OUTLINE))
    for x in () if match else (-0.065, 0.065):
        painter.drawLine(centre + QPointF(x, -0.065), centre - QPointF(x, -0.065))


def paint_slate(painter: QPainter, score: int, heading: tuple[str, str, str]) -> None:
    """Paint the score so far, and three lines on what this table is heading for."""
    draw_plate(painter, SLATE_RECT.translated(0.05, 0.08), 0.1, with_alpha("black", 0.3))
    paint_timber(painter, SLATE_RECT, ("#c99455", "#9a6630"), 5, 0.1)
    slate = SLATE_RECT.adjusted(0.13, 0.13, -0.13, -0.13)
    stone = gradient(slate.topLeft(), slate.bottomRight(), "#34403d", "#1f2827")
    draw_plate(painter, slate, 0.05, stone, pen(OUTLINE, 0.025))
    split = slate.left() + 1.9
    painter.setPen(pen(with_alpha(_CHALK, 0.3), 0.02))
    painter.drawLine(QPointF(split, slate.top() + 0.2), QPointF(split, slate.bottom() - 0.2))
    for left, right, lines in (
        (slate.left(), split, ("Score", f"{score:,}", "")),
        (split, slate.right(), heading),
    ):
        for line, down, size in zip(lines, (0.3, 0.8, 1.3), (0.25, 0.5, 0.22), strict=True):
            at, ink = (
                QPointF((left + right) / 2, slate.top() + down),
                with_alpha(_CHALK, 0.5 + size),
            )
            ink = QColor(MATCH_COLOURS[0]) if line in (text.COLLAPSE, text.FAILURE) else ink
            draw_fitted_text(painter, at, line, size, ink, right - left - 0.25)


def paint_order(painter: QPainter, order: Order) -> None:
    """Paint a sheet with the goal or the open patterns, and a picture of the foremost pattern."""
    sheet = ORDER_RECT
    draw_plate(painter, sheet.translated(0.05, 0.08), 0.04, with_alpha("black", 0.3))
    paper = gradient(sheet.topLeft(), sheet.bottomRight(), "#fbf0d2", "#e8d3a2")
    draw_plate(painter, sheet, 0.04, paper, pen(OUTLINE, 0.02))
    paint_tack(painter, QPointF(sheet.center().x(), sheet.top() + 0.03))
    words = sheet.adjusted(0.2, 0.14, -0.15, -0.05)
    if order.pattern:
        picture = QRectF(sheet.right() - 1.85, sheet.top() + 0.3, 1.7, 1.8)
        draw_plate(painter, picture, 0.06, "#1b4687")
        paint_small_table(painter, order.picture, picture.adjusted(0.05, 0.05, -0.05, -0.05))
        meaning = f"{order.pattern}: {PATTERN_BOOK[order.pattern][0]}"
        at = QPointF(sheet.center().x(), sheet.bottom() - 0.25)
        draw_fitted_text(painter, at, meaning, 0.22, _INK, sheet.width() - 0.3)
        words.adjust(0, 0, -1.75, -0.4)
    title_at = QPointF(words.center().x(), words.top() + 0.25)
    draw_fitted_text(painter, title_at, order.title, 0.32, "#7d2418", words.width())
    draw_wrapped_text(painter, words.adjusted(0, 0.52, 0, 0), "\n".join(order.lines), 0.27, _INK)
