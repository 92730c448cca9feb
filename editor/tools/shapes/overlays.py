"""Handles, outlines and guide lines, drawn over the level at a size that ignores the zoom."""

from collections.abc import Iterable, Sequence
from functools import cache

import shapely
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from model.geometry.polygons import Position
from play.graphics.array_paths import path_through, rect_edges
from play.graphics.drawing import draw_arrow, hairline_pen, pen, polygon
from play.ui.icons import blank_pixmap, icon, paint_symbol
from play.ui.theme import Theme, appearance, with_alpha

_SPRITE_SIZE = 16  # pixels


@cache
def _handle_sprite(
    theme: Theme, round_: bool, chosen: bool, radius: float, density: float
) -> QPixmap:
    pixmap = blank_pixmap(QSize(_SPRITE_SIZE, _SPRITE_SIZE), density)
    rim, inside = (theme.base, theme.accent) if chosen else (theme.accent, theme.base)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        middle = QPointF(_SPRITE_SIZE, _SPRITE_SIZE) / 2
        for size, colour in ((radius + 1.4, rim), (radius, inside)):
            paint_symbol(painter, "circle" if round_ else "square", middle, size, QColor(colour))
    return pixmap


def draw_handles(
    painter: QPainter,
    positions: Iterable[Position],
    round_: bool = True,
    chosen: bool = False,
    radius: float = 3,
) -> None:
    """Draw a round or square handle at each position; larger and filled if `chosen`.

    `radius` is in pixels. Since a level has hundreds of handles, they are stamped from one pixmap,
    and only within the painter's clip, which `EditCanvas` sets to the area that it repaints.
    """
    to_pixels = painter.worldTransform()
    zoom = to_pixels.m11()
    margin = _SPRITE_SIZE / zoom
    left, top, right, bottom = rect_edges(
        painter.clipBoundingRect().adjusted(-margin, -margin, margin, margin)
    )
    if not (positions := [(x, y) for x, y in positions if left < x < right and top < y < bottom]):
        return
    density = painter.device().devicePixelRatioF()
    sprite = _handle_sprite(
        appearance().theme, round_, chosen, radius + 1.8 if chosen else radius, density
    )
    dx, dy = to_pixels.dx() - _SPRITE_SIZE / 2, to_pixels.dy() - _SPRITE_SIZE / 2
    painter.setWorldMatrixEnabled(False)
    for x, y in positions:
        painter.drawPixmap(round(x * zoom + dx), round(y * zoom + dy), sprite)
    painter.setWorldMatrixEnabled(True)


def draw_knob(painter: QPainter, at: Position, chosen: bool) -> None:
    """Draw the round handle that turns a selection."""
    theme, centre = appearance().theme, painter.worldTransform().map(QPointF(*at))
    painter.save()
    painter.setWorldMatrixEnabled(False)
    painter.setPen(pen(theme.accent, 1.4))
    painter.setBrush(QColor(theme.accent if chosen else theme.base))
    painter.drawEllipse(centre, 9, 9)
    size, arrow = QSize(14, 14), icon("turn", "on_accent" if chosen else "accent")
    picture = arrow.pixmap(size, painter.device().devicePixelRatioF())
    painter.drawPixmap(QRect((centre - QPointF(7, 7)).toPoint(), size), picture)
    painter.restore()


def draw_readout(painter: QPainter, beside: Position, text: str) -> None:
    """Draw a few words on a plate below and to the right of a position, but within the view."""
    theme, view = appearance().theme, QRectF(painter.viewport()).adjusted(4, 4, -4, -4)
    at = painter.worldTransform().map(QPointF(*beside))
    plate = QRectF(QPointF(), painter.fontMetrics().size(0, text) + QSize(16, 8))
    plate.moveTo(min(at.x() + 16, view.right() - plate.width()), at.y() + 18)
    if plate.bottom() > view.bottom():
        plate.moveBottom(min(at.y() - 14, view.bottom()))
    plate.moveTo(max(plate.left(), view.left()), max(plate.top(), view.top()))
    painter.save()
    painter.setWorldMatrixEnabled(False)
    painter.setPen(pen(theme.line, 1))
    painter.setBrush(with_alpha(theme.base, 0.95))
    painter.drawRoundedRect(plate, 4, 4)
    painter.setPen(QColor(theme.text))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


@cache
def colour_swatch(colour: str, hollow: bool = False) -> QIcon:
    """Return an icon of a surface's colour. A `hollow` one stands for a shape that is cut out."""
    pixmap = blank_pixmap(QSize(18, 18))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen("#808590", 1, Qt.PenStyle.DashLine if hollow else Qt.PenStyle.SolidLine))
        painter.setBrush(with_alpha(colour, 0.15 if hollow else 1))
        painter.drawRoundedRect(QRectF(2.5, 2.5, 13, 13), 2, 2)
    swatch = QIcon(pixmap)
    swatch.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
    return swatch


def draw_line(painter: QPainter, positions: Sequence[Position], alpha: float = 0.9) -> None:
    """Draw a hairline through the positions, in the accent colour."""
    painter.setPen(hairline_pen(painter, with_alpha(appearance().theme.accent, alpha)))
    painter.drawPolyline(polygon(positions))


def draw_area(painter: QPainter, area: shapely.Geometry, strength: float = 1.0) -> None:
    """Draw an area tinted and outlined, as a selection is. `strength` scales its opacity."""
    rings = shapely.get_rings(shapely.get_parts(area))
    path = path_through(shapely.get_coordinates(each) for each in (rings if len(rings) else [area]))
    painter.setPen(hairline_pen(painter, with_alpha(appearance().theme.accent, strength)))
    painter.setBrush(with_alpha(appearance().theme.accent, 0.16 * strength))
    painter.drawPath(path)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def draw_gate(
    painter: QPainter, left: Position, right: Position, zoom: float, strength: float = 1.0
) -> None:
    """Draw a gate as a line, with an arrow for the direction through it."""
    painter.setPen(pen(with_alpha(appearance().theme.accent, strength), 3 / zoom))
    painter.drawLine(QPointF(*left), QPointF(*right))
    middle, dx, dy = (QPointF(*left) + QPointF(*right)) / 2, right[1] - left[1], left[0] - right[0]
    if size := (dx * dx + dy * dy) ** 0.5:
        draw_arrow(painter, middle, middle + QPointF(dx, dy) * (22 / zoom / size), 8 / zoom)


def draw_brush(painter: QPainter, at: Position, width: float) -> None:
    """Draw the disc that a brush covers. `width` is in the level's units."""
    painter.setPen(hairline_pen(painter, appearance().theme.accent))
    painter.setBrush(with_alpha(appearance().theme.accent, 0.12))
    painter.drawEllipse(QRectF(at[0] - width / 2, at[1] - width / 2, width, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
