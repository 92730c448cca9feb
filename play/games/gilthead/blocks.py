"""Drawing blocks as turned and stained wood. The two colours of a pair share a carved texture."""

import math
from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap

from model.games.gilthead.blocks import (
    CEDAR,
    colour_of,
    has_knothole,
    is_ordinary,
    profile_of,
    size_of,
    strength_of,
    value_of,
)
from model.games.gilthead.patterns import Rows
from play.graphics.caching import paint_sprite, sprite
from play.graphics.drawing import draw_plate, draw_text, gradient, pen, polygon, rect_around
from play.ui.icons import svg_renderer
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
_DARK_COLOURS = (0, 3, 5, 6)  # cuts show pale wood in these, and are burnt dark in their partners
_COLLAR = 0.075  # the height of the bare bead at each end
_BODY_TOP, _BODY_HEIGHT = _COLLAR - BLOCK_HEIGHT / 2, BLOCK_HEIGHT - 2 * _COLLAR
_SIDE = math.pi / 2
_OnSurface = tuple[float, float]  # an angle round the axis, and a share of the way down


def block_rect(centre: QPointF, scale: float = 1.0) -> QRectF:
    """Return the rectangle that a block takes up around `centre`."""
    return rect_around(centre, BLOCK_WIDTH * scale, BLOCK_HEIGHT * scale)


def _radius(size: int, down: float) -> float:
    half, waist = ((0.23, 0.12), (0.41, 0.18), (0.6, 0.24))[(size - 1) // 3]
    concave, convex = (half, half - 1.2 * waist), (half - 1.3 * waist, half + 0.03)
    end, middle = (concave, (half - 0.04, half - 0.04), convex)[profile_of(size)]
    return end + 4 * down * (1 - down) * (middle - end)


def _patch(size: int, corners: Iterable[_OnSurface]) -> QPainterPath:
    """Return a shape that lies on the block's surface, as it looks from the front."""
    path, points = QPainterPath(), []
    for angle, down in corners:
        angle, down = min(max(angle, -_SIDE), _SIDE), min(max(down, 0), 1)
        points.append((_radius(size, down) * math.sin(angle), _BODY_TOP + down * _BODY_HEIGHT))
    path.addPolygon(polygon(points))
    path.closeSubpath()
    return path


def _steps(first: float, last: float, count: int = 12) -> list[float]:
    return [first + (last - first) * n / count for n in range(count + 1)]


@cache
def _stave(size: int, left: float, right: float) -> QPainterPath:
    """Return the surface between two angles, from top to bottom."""
    sides = [*((left, d) for d in _steps(0, 1)), *((right, d) for d in _steps(1, 0))]
    return _patch(size, sides)


def silhouette(size: int) -> QPainterPath:
    """Return the outline of a block of this size without its collars, centred on (0, 0)."""
    return _stave(size, -_SIDE, _SIDE)


def _band(middle: float, width: float, slope: float, sag: float) -> list[_OnSurface]:
    """Return a cut that runs round the block: level for a ring, or sloping for a spiral."""
    line = [(a, middle + slope * a + sag * math.cos(a)) for a in _steps(-_SIDE, _SIDE, 16)]
    return [*((a, d - width / 2) for a, d in line), *((a, d + width / 2) for a, d in line[::-1])]


@cache
def _texture(size: int, pair: int) -> QPainterPath:
    """Return the cuts of a pair of colours: rings, studs, a spiral or flutes."""
    across = 0.25 / _radius(size, 0.25)  # the angle from one stud to the next
    grid = [((c + row % 2 / 2) * across, row / 4) for row in range(5) for c in range(-5, 5)]
    circle = [(math.cos(a), math.sin(a)) for a in _steps(0, math.tau, 10)]
    flute = [*((-1, d) for d in _steps(0.06, 0.94)), *((1, d) for d in _steps(0.94, 0.06))]
    cuts = (
        [_band(down, 0.1, 0, 0.05) for down in (0.16, 0.47, 0.78)],
        [[(a + 0.24 * across * x, d + 0.08 * y) for x, y in circle] for a, d in grid if 0 < d < 1],
        [_band(n / 3, 0.13, -0.42 * _radius(size, 0.25) - 0.12, 0) for n in range(-2, 6)],
        [[(a + x * across / 9, d) for x, d in flute] for a in _steps(-6 * across, 6 * across, 16)],
    )[pair]
    path = QPainterPath()
    for cut in cuts:
        path.addPath(_patch(size, cut))
    return path


def _render_block(painter: QPainter, block: str) -> None:
    if not is_ordinary(block):
        svg_renderer(f"pieces/{'cedar' if block == CEDAR else 'fish'}.svg").render(
            painter, block_rect(QPointF())
        )
        return
    size, colour = size_of(block), colour_of(block)
    painter.fillPath(silhouette(size), QColor(BLOCK_COLOURS[colour]))
    for angle in (-0.95, -0.2, 0.15, 0.5):  # the grain shows through the stain
        painter.fillPath(_stave(size, angle, angle + 0.05), with_alpha("#2a1204", 0.13))
    cut = with_alpha("#fff0cf", 0.92) if colour in _DARK_COLOURS else with_alpha("#3a1c08", 0.8)
    painter.fillPath(_texture(size, colour // 2), cut)
    for step in range(6):  # thin washes that overlap follow the curve, as a gradient could not
        painter.fillPath(_stave(size, 0.16 * step + 0.2, _SIDE), with_alpha("#140802", 0.1))
        painter.fillPath(_stave(size, -_SIDE, -0.1 * step - 0.8), with_alpha("#140802", 0.06))
        spread = 0.05 * (step + 1)
        painter.fillPath(_stave(size, -0.42 - spread, spread - 0.42), with_alpha("white", 0.075))
    edge = pen("#1d0f06", 0.024)
    painter.strokePath(silhouette(size), edge)
    for way in (-1, 1):
        centre = QPointF(0, way * (BLOCK_HEIGHT - _COLLAR - 0.02) / 2)
        bead = rect_around(centre, 2 * _radius(size, 0) + 0.07, _COLLAR)
        wood = gradient(bead.topLeft(), bead.topRight(), "#9a6630", "#f6d9a0", "#c48d4a", "#6d421c")
        draw_plate(painter, bead, _COLLAR / 2, wood, edge)
    if has_knothole(block):
        for radius, fill in (
            (0.21, "#f3dfb8"),
            (0.175, "#7a4c22"),
            (0.14, "#3d2208"),
            (0.1, "#0c0805"),
        ):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(fill))
            painter.drawEllipse(QPointF(), radius * 0.85, radius * 1.1)
        painter.setBrush(Qt.BrushStyle.NoBrush)


def block_sprite(block: str, width: int) -> QPixmap:
    """Return a cached picture of a block, `width` pixels wide."""
    return sprite(_render_block, block, (BLOCK_WIDTH, BLOCK_HEIGHT), width)


def paint_block(painter: QPainter, block: str, centre: QPointF, scale: float = 1.0) -> None:
    paint_sprite(painter, _render_block, block, (BLOCK_WIDTH, BLOCK_HEIGHT), centre, scale)


def paint_small_table(painter: QPainter, rows: Rows, box: QRectF) -> None:
    """Paint a table's blocks as large as they fit into a box."""
    scale = min(box.width() / 4 / BLOCK_WIDTH, box.height() / len(rows) / BLOCK_HEIGHT)
    for row, blocks in enumerate(rows):
        for leg, block in enumerate(blocks):
            offset = QPointF((leg - 1.5) * BLOCK_WIDTH, (row - (len(rows) - 1) / 2) * BLOCK_HEIGHT)
            paint_block(painter, block, box.center() + offset * scale, scale)


def paint_figures(painter: QPainter, block: str, centre: QPointF) -> None:
    """Paint a block's strength beside a weight, and its value beside a coin."""
    strength = strength_of(block)
    draw_plate(painter, rect_around(centre, 1.46, 0.34), 0.17, with_alpha("#1c1007", 0.85))
    paint_weight(painter, centre - QPointF(0.52, 0))
    ink = QColor("#ff9488" if strength < 0 else "white")
    draw_text(painter, centre - QPointF(0.21, 0), str(strength).replace("-", "−"), 0.26, ink)
    paint_coin(painter, centre + QPointF(0.19, 0))
    draw_text(painter, centre + QPointF(0.5, 0), str(value_of(block)), 0.26, QColor("#ffd95e"))


def paint_weight(painter: QPainter, centre: QPointF) -> None:
    """Paint the sign of strength."""
    corners = ((-0.07, -0.05), (0.07, -0.05), (0.115, 0.115), (-0.115, 0.115))
    painter.setPen(pen("#cfd6e0", 0.025))
    painter.drawEllipse(centre - QPointF(0, 0.085), 0.04, 0.04)
    painter.setBrush(QColor("#cfd6e0"))
    painter.drawPolygon(polygon(corners).translated(centre))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def paint_coin(painter: QPainter, centre: QPointF) -> None:
    """Paint the sign of value."""
    draw_plate(painter, rect_around(centre, 0.23, 0.23), 0.115, "#ffd95e")
    draw_plate(painter, rect_around(centre, 0.14, 0.14), 0.07, "#f2b92e", pen("#a87414", 0.015))
