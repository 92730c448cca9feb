"""Drawing blocks as turned wood. The two colours of a pair, dark and light, share a texture."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPixmap, QTransform

from model.games.gilthead.blocks import (
    CEDAR,
    colour_of,
    has_knothole,
    is_ordinary,
    profile_of,
    size_of,
)
from play.graphics.drawing import is_raster, pen
from play.ui.icons import blank_pixmap, svg_renderer
from play.ui.theme import with_alpha

BLOCK_WIDTH, BLOCK_HEIGHT = 1.3, 0.86  # in scene units
BLOCK_COLOURS = (
    "#c42a24",
    "#ffab4a",
    "#ffe75c",
    "#127030",
    "#8be9f2",
    "#2450cf",
    "#6a2bb5",
    "#ffa8e6",
)
_DARK_COLOURS = (0, 3, 5, 6)  # these have a light texture, and their partners a dark one


def block_rect(centre: QPointF, scale: float = 1.0) -> QRectF:
    """Return the rectangle that a block takes up around `centre`."""
    return QRectF(
        centre.x() - BLOCK_WIDTH * scale / 2,
        centre.y() - BLOCK_HEIGHT * scale / 2,
        BLOCK_WIDTH * scale,
        BLOCK_HEIGHT * scale,
    )


@cache
def silhouette(size: int) -> QPainterPath:
    """Return the outline of a block of this size, centred on (0, 0)."""
    half, y = (0.22, 0.4, 0.6)[(size - 1) // 3], BLOCK_HEIGHT / 2 - 0.015
    waist = (0.11, 0.17, 0.23)[(size - 1) // 3]
    concave, convex = (half, half - 1.2 * waist), (half - 1.3 * waist, half + 0.02)
    end, middle = (concave, (half - 0.04, half - 0.04), convex)[profile_of(size)]
    path = QPainterPath(QPointF(-end, -y))
    path.lineTo(end, -y)
    path.quadTo(2 * middle - end, 0, end, y)
    path.lineTo(-end, y)
    path.quadTo(end - 2 * middle, 0, -end, -y)
    return path


@cache
def _texture(pair: int) -> QPainterPath:
    """Return the texture of a pair of colours: bands, dots, slants or checks."""
    path = QPainterPath()
    for row in range(-3, 4):
        if pair == 0:
            path.addRect(-1, row * 0.21 - 0.035, 2, 0.07)
        elif pair == 2:
            x = row * 0.3
            path.addPolygon(
                [
                    QPointF(x + dx, y)
                    for dx, y in ((-0.4, 0.5), (-0.31, 0.5), (0.4, -0.5), (0.31, -0.5))
                ]
            )
        for column in range(-4, 5) if pair in (1, 3) else ():
            if pair == 1:
                path.addEllipse(QPointF((column + row % 2 / 2) * 0.24, row * 0.2), 0.05, 0.05)
            elif (row + column) % 2:
                path.addRect(column * 0.17 - 0.06, row * 0.17 - 0.06, 0.12, 0.12)
    return path


@cache
def _clipped_texture(size: int, pair: int) -> QPainterPath:
    """Return a texture cut to a block's outline, because a clip path does not survive in SVG.

    Both paths are enlarged for the cut, which keeps their curves round.
    """
    large = QTransform.fromScale(200, 200)
    return large.inverted()[0].map(large.map(_texture(pair)) & large.map(silhouette(size)))


def _render_block(painter: QPainter, block: str) -> None:
    if not is_ordinary(block):
        svg_renderer(f"pieces/{'cedar' if block == CEDAR else 'fish'}.svg").render(
            painter, block_rect(QPointF())
        )
        return
    shape, colour = silhouette(size_of(block)), colour_of(block)
    painter.fillPath(shape, QColor(BLOCK_COLOURS[colour]))
    texture_colour = (
        with_alpha("white", 0.85) if colour in _DARK_COLOURS else with_alpha("black", 0.6)
    )
    painter.fillPath(_clipped_texture(size_of(block), colour // 2), texture_colour)
    half = shape.boundingRect().width() / 2
    roundness = QLinearGradient(-half, 0, half, 0)
    for at, tone in (
        (0, with_alpha("black", 0.25)),
        (0.3, with_alpha("white", 0.25)),
        (0.55, with_alpha("white", 0)),
        (1, with_alpha("black", 0.35)),
    ):
        roundness.setColorAt(at, tone)
    painter.fillPath(shape, roundness)
    painter.strokePath(shape, pen("#10131c", 0.03))
    if has_knothole(block):
        for radius, fill in ((0.21, "#f3dfb8"), (0.17, "#6b4420"), (0.115, "#0c0805")):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(fill))
            painter.drawEllipse(QPointF(), radius * 0.85, radius * 1.1)
        painter.setBrush(Qt.BrushStyle.NoBrush)


@lru_cache(maxsize=400)
def block_sprite(block: str, width: int) -> QPixmap:
    """Return a cached picture of a block, `width` pixels wide."""
    pixmap = blank_pixmap(QSize(width, round(width * BLOCK_HEIGHT / BLOCK_WIDTH)), 1)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixmap.width() / BLOCK_WIDTH, pixmap.height() / BLOCK_HEIGHT)
        painter.translate(BLOCK_WIDTH / 2, BLOCK_HEIGHT / 2)
        _render_block(painter, block)
    return pixmap


def paint_block(painter: QPainter, block: str, centre: QPointF, scale: float = 1.0) -> None:
    """Paint a block: from a cached picture on a screen, and otherwise as vectors."""
    if is_raster(painter):
        zoom = abs(painter.deviceTransform().determinant()) ** 0.5  # unchanged by a rotation
        picture = block_sprite(block, max(2, round(zoom * BLOCK_WIDTH * scale)))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(block_rect(centre, scale), picture, QRectF(picture.rect()))
        return
    painter.save()
    painter.translate(centre)
    painter.scale(scale, scale)
    _render_block(painter, block)
    painter.restore()
