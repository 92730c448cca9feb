"""The pieces. A cell is one unit wide, with its middle at (column, row)."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap

from model.corydoras.level import GOLD, KIND_NAMES, SIDE, is_locked
from play.art import blank_pixmap, drawing
from play.strokes import paints_pixels

NAMES = {**KIND_NAMES, GOLD: "gold"}


def middle_of(cell: int) -> QPointF:
    return QPointF(cell % SIDE, cell // SIDE)


def square_at(middle: QPointF, size: float = 1.0) -> QRectF:
    return QRectF(middle.x() - size / 2, middle.y() - size / 2, size, size)


def _draw(painter: QPainter, piece: str, box: QRectF) -> None:
    if name := NAMES.get(piece.lower()):
        inset = box.width() * 0.04
        drawing(f"pieces/{name}.svg").render(painter, box.adjusted(inset, inset, -inset, -inset))
    if is_locked(piece):
        drawing("pieces/lock.svg").render(painter, box)


@lru_cache(maxsize=48)
def sprite(piece: str, side: int) -> QPixmap:
    pixmap = blank_pixmap(QSize(side, side), 1)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw(painter, piece, QRectF(pixmap.rect()))
    return pixmap


def paint_piece(painter: QPainter, piece: str, middle: QPointF, size: float = 1.0) -> None:
    """On a screen from a kept picture, as a hundred drawings would take most of a frame."""
    if not paints_pixels(painter):
        _draw(painter, piece, square_at(middle, size))
        return
    picture = sprite(piece, max(1, round(painter.deviceTransform().m11())))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(square_at(middle, size), picture, QRectF(picture.rect()))
