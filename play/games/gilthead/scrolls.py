"""The scrolls: one for each table, rolled up until it is begun, and brighter for better (G10)."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from model.games.gilthead.scoring import RATINGS, Verdict
from play.games.gilthead import text
from play.games.gilthead.drawing import BRASS, CREAM, OUTLINE
from play.graphics.drawing import draw_fitted_text, draw_plate, gradient, pen, rect_around
from play.ui.theme import with_alpha

SCROLLS_RECT = QRectF(3.7, -3.7, 5.2, 2.5)
_PARCHMENT, _INK = "#e3cb98", "#3a2410"
_RATING_COLOURS = dict(
    zip(RATINGS, ("#574a3c", "#a38f6b", "#c9b284", "#e8d09a", "#fbe9b4", "#fffce6"), strict=True)
)


def paint_scrolls(painter: QPainter, count: int, done: Sequence[Verdict]) -> None:
    columns = 1 if count <= 4 else 2
    rows = -(-count // columns)
    width, step = SCROLLS_RECT.width() / columns, min(0.84, SCROLLS_RECT.height() / rows)
    for number in range(count):
        column, row = divmod(number, rows)
        centre = SCROLLS_RECT.topLeft() + QPointF((column + 0.5) * width, (row + 0.5) * step)
        box = rect_around(centre, width - 0.45, 0.68 * step)
        if number <= len(done):
            _paint_open_scroll(painter, box, number, done[number] if number < len(done) else None)
        else:
            _paint_rolled_scroll(painter, box)


def _rolled(start: QPointF, end: QPointF, paper: QColor) -> QLinearGradient:
    return gradient(start, end, paper.darker(135), paper.lighter(115), paper, paper.darker(190))


def _paint_open_scroll(painter: QPainter, box: QRectF, number: int, table: Verdict | None) -> None:
    paper, edge = (
        QColor(_RATING_COLOURS[table.rating] if table else _PARCHMENT),
        pen(OUTLINE, 0.022),
    )
    draw_plate(painter, box.translated(0.05, 0.07), 0.05, with_alpha("black", 0.3))
    if table and table.rating in RATINGS[-2:]:
        draw_plate(painter, box.adjusted(-0.18, -0.1, 0.18, 0.1), 0.2, with_alpha("#ffd95e", 0.45))
    sheet = gradient(
        box.topLeft(), box.topRight(), paper.darker(130), *[paper] * 6, paper.darker(130)
    )
    draw_plate(painter, box, 0.02, sheet, edge)
    for x in (box.left(), box.right()):
        middle, thick = QPointF(x, box.center().y()), 0.5 * box.height()
        rod, roll = (
            rect_around(middle, 0.4 * thick, 1.42 * box.height()),
            rect_around(middle, thick, 1.14 * box.height()),
        )
        draw_plate(painter, rod, 0.05, gradient(rod.topLeft(), rod.topRight(), *BRASS), edge)
        draw_plate(painter, roll, 0.06, _rolled(roll.topLeft(), roll.topRight(), paper), edge)
    ink = CREAM if table and table.rating == "Booched" else _INK
    caption, size = text.scroll_caption(number, table), min(0.3, 0.68 * box.height())
    draw_fitted_text(painter, box.center(), caption, size, ink, box.width() - 0.45)


def _paint_rolled_scroll(painter: QPainter, box: QRectF) -> None:
    roll, edge = (
        rect_around(box.center(), 0.8 * box.width(), 0.66 * box.height()),
        pen(OUTLINE, 0.022),
    )
    thick, paper = roll.height(), QColor(_PARCHMENT).darker(112)
    draw_plate(painter, roll.translated(0.05, 0.07), thick / 3, with_alpha("black", 0.3))
    draw_plate(painter, roll, thick / 3, _rolled(roll.topLeft(), roll.bottomLeft(), paper), edge)
    for size, fill in ((1, paper.lighter(112)), (0.62, paper), (0.26, QColor(_INK))):
        end = rect_around(
            QPointF(roll.right() - 0.05, roll.center().y()), 0.6 * thick * size, thick * size
        )
        painter.setPen(edge)
        painter.setBrush(fill)
        painter.drawEllipse(end)
    ribbon = rect_around(roll.center(), 0.4 * thick, 1.06 * thick)
    draw_plate(
        painter,
        ribbon,
        0.02,
        _rolled(ribbon.topLeft(), ribbon.bottomLeft(), QColor("#c42a24")),
        edge,
    )
    draw_plate(
        painter, rect_around(roll.center(), 0.66 * thick, 0.66 * thick), thick / 3, "#a81f1a", edge
    )
    draw_plate(
        painter, rect_around(roll.center(), 0.34 * thick, 0.34 * thick), thick / 6, "#d9473c"
    )
