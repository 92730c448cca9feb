"""Drawing the pieces. A cell is one unit wide, with its centre at (column, row)."""

from collections.abc import Container
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap

from model.games.corydoras.level import BOARD_SIZE, GOLD, HOLE, KIND_NAMES, OFF_BOARD, is_locked
from play.graphics.caching import draw_on_whole_pixels, draw_smoothly, is_on_screen
from play.graphics.drawing import is_raster
from play.ui.icons import blank_pixmap, svg_renderer

PIECE_NAMES = {**KIND_NAMES, GOLD: "gold"}
_MARK = "@"  # stands for the ring, which is cached as a piece is


def cell_centre(cell: int) -> QPointF:
    return QPointF(cell % BOARD_SIZE, cell // BOARD_SIZE)


def square_at(centre: QPointF, size: float = 1.0) -> QRectF:
    return QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size)


def _render_piece(painter: QPainter, piece: str, box: QRectF) -> None:
    if name := PIECE_NAMES.get(piece.lower()):
        inset = box.width() * 0.04
        svg_renderer(f"pieces/{name}.svg").render(
            painter, box.adjusted(inset, inset, -inset, -inset)
        )
    if piece == _MARK:
        svg_renderer("pieces/mark.svg").render(painter, box)
    elif is_locked(piece):
        svg_renderer("pieces/lock.svg").render(painter, box)


@lru_cache(maxsize=64)
def piece_sprite(piece: str, side: int) -> QPixmap:
    """Return a cached picture of a piece, `side` pixels square."""
    pixmap = blank_pixmap(QSize(side, side), 1)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _render_piece(painter, piece, QRectF(pixmap.rect()))
    return pixmap


def paint_piece(
    painter: QPainter, piece: str, centre: QPointF, size: float = 1.0, marked: bool = False
) -> None:
    """Paint a piece, `size` cells wide.

    On a screen this uses a cached picture, since rendering a hundred SVGs takes most of a frame.
    """
    if marked:
        paint_mark(painter, centre, size)
        size *= 1 if is_locked(piece) else 0.8
    if not is_raster(painter):
        _render_piece(painter, piece, square_at(centre, size))
        return
    picture = piece_sprite(piece, max(1, round(painter.deviceTransform().m11())))
    if size == 1 and is_on_screen(painter):
        draw_on_whole_pixels(painter, picture, square_at(centre).topLeft())
    else:
        draw_smoothly(painter, picture, square_at(centre, size))


def paint_mark(painter: QPainter, centre: QPointF, size: float = 1.0) -> None:
    """Paint the ring round a marked piece."""
    paint_piece(painter, _MARK, centre, size)


def paint_pieces(
    painter: QPainter, board: str, marks: Container[int] = (), skip: Container[int] = ()
) -> None:
    for cell, piece in enumerate(board):
        if cell not in skip and piece not in (OFF_BOARD, HOLE):
            paint_piece(painter, piece, cell_centre(cell), marked=cell in marks)
