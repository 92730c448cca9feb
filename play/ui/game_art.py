"""The games' cover pictures, and the medals."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QPainter, QPainterPath, QPixmap, QTransform

import resources
from model.core.medals import Medal
from play.ui.icons import blank_pixmap, svg_renderer
from play.ui.theme import appearance


def paint_cover(painter: QPainter, game: str, shape: QPainterPath) -> None:
    """Fill a shape with the middle of a game's picture, or with a plain colour if it has none."""
    name, box = f"covers/{game}.svg", shape.boundingRect()
    if not (resources.FOLDER / name).exists():
        painter.fillPath(shape, QColor(appearance().theme.backdrop))
        return
    # Through a brush, since a clip path would leave the round corners jagged.
    ratio = painter.device().devicePixelRatioF()
    size = (box.size() * ratio).toSize()
    brush = QBrush(_cover_pixmap(name, size.width(), size.height()))
    brush.setTransform(QTransform.fromTranslate(box.left(), box.top()).scale(1 / ratio, 1 / ratio))
    painter.fillPath(shape, brush)


@lru_cache(maxsize=20)  # a card is painted again whenever the mouse comes or goes
def _cover_pixmap(name: str, width: int, height: int) -> QPixmap:
    pixmap, renderer = blank_pixmap(QSize(width, height), 1), svg_renderer(name)
    expanding = Qt.AspectRatioMode.KeepAspectRatioByExpanding
    area = QRectF(QPointF(), renderer.viewBoxF().size().scaled(QSizeF(width, height), expanding))
    area.moveCenter(QRectF(pixmap.rect()).center())
    with QPainter(pixmap) as painter:
        renderer.render(painter, area)
    return pixmap


@cache
def cover_icon(game: str) -> QIcon:
    pixmap, shape = blank_pixmap(QSize(44, 44), 1), QPainterPath()
    shape.addRoundedRect(1, 1, 42, 42, 9, 9)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_cover(painter, game, shape)
    result = QIcon(pixmap)
    result.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
    return result


def paint_medal(painter: QPainter, medal: Medal | None, box: QRectF) -> None:
    """Paint a medal, or for None the outline of one that is still to be won."""
    svg_renderer(f"medals/{medal or 'none'}.svg", appearance().theme.faint).render(painter, box)


def medal_pixmap(medal: Medal | None, size: int, opacity: float = 1.0) -> QPixmap:
    pixmap = blank_pixmap(QSize(size, size))
    with QPainter(pixmap) as painter:
        painter.setOpacity(opacity)
        paint_medal(painter, medal, QRectF(0, 0, size, size))
    return pixmap
