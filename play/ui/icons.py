"""Icons, and the portraits and symbols that tell seats apart."""

import math
from functools import cache

from PySide6.QtCore import QByteArray, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QIconEngine,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPixmapCache,
    QPolygonF,
)
from PySide6.QtSvg import QSvgRenderer

import resources
from model.core.seats import Guest, Picture, Seat, Symbol
from play.ui.theme import Theme, appearance, with_alpha


class _ThemedIconEngine(QIconEngine):
    """Paints an SVG icon in the current theme's colour, so icons survive a change of theme."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def clone(self) -> QIconEngine:
        return _ThemedIconEngine(self._name, self._colour)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        _paint_icon(painter, rect, self._name, *self._ink(mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        # A button asks for this each time that it is painted.
        colour, opacity = self._ink(mode, state)
        key = f"icon {self._name} {colour} {opacity} {size.width()} {size.height()}"
        if not QPixmapCache.find(key, pixmap := QPixmap()):
            pixmap = blank_pixmap(size, 1)
            with QPainter(pixmap) as painter:
                _paint_icon(painter, QRect(QPoint(), size), self._name, colour, opacity)
            QPixmapCache.insert(key, pixmap)
        return pixmap

    def _ink(self, mode: QIcon.Mode, state: QIcon.State) -> tuple[str, float]:
        """Return the colour and the opacity."""
        role = "accent" if state == QIcon.State.On else self._colour
        role = "on_accent" if mode == QIcon.Mode.Selected else role
        return getattr(appearance().theme, role), 0.3 if mode == QIcon.Mode.Disabled else 1


def _paint_icon(painter: QPainter, rect: QRect, name: str, colour: str, opacity: float) -> None:
    painter.save()
    painter.setOpacity(opacity)
    svg_renderer(f"icons/{name}.svg", colour).render(painter, rect)
    painter.restore()


@cache
def icon(name: str, colour: str = "text") -> QIcon:
    """Return an icon from the resources. `colour` names the field of `Theme` to paint it in."""
    return QIcon(_ThemedIconEngine(name, colour))


@cache
def svg_renderer(name: str, colour: str = "") -> QSvgRenderer:
    """Return a renderer for an SVG in the resources, with `colour` as its `currentColor`."""
    text = (resources.FOLDER / name).read_text(encoding="utf-8")
    return QSvgRenderer(QByteArray(text.replace("currentColor", colour).encode()))


def _star_path(corners: int, radii: tuple[float, ...], degrees: float = 0.0) -> QPainterPath:
    """Return a polygon or star whose points take `radii` in turn, rotated by `degrees`."""
    count = corners * len(radii)
    angles = [math.radians(degrees + 360 * n / count) for n in range(count)]
    points = [
        QPointF(math.sin(angle), -math.cos(angle)) * radii[n % len(radii)]
        for n, angle in enumerate(angles)
    ]
    path = QPainterPath()
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
    return path


@cache
def symbol_path(symbol: Symbol) -> QPainterPath:
    """Return a seat symbol's outline, about the size of a circle of radius 1 at the origin."""
    return {
        "circle": _star_path(24, (0.95,)),
        "square": _star_path(4, (1.15,), 45),
        "triangle": _star_path(3, (1.25,)),
        "diamond": _star_path(4, (1.2,)),
        "star": _star_path(5, (1.3, 0.58)),
        "cross": _star_path(4, (1.2, 1.2, 0.5), 30),
        "hexagon": _star_path(6, (1.08,), 30),
        "wedge": _star_path(3, (1.25,), 180),
    }[symbol]


def paint_symbol(
    painter: QPainter, symbol: Symbol, centre: QPointF, radius: float, colour: QColor
) -> None:
    painter.save()
    painter.translate(centre)
    painter.scale(radius, radius)
    painter.fillPath(symbol_path(symbol), colour)
    painter.restore()


def paint_portrait(painter: QPainter, picture: Picture, box: QRectF) -> None:
    svg_renderer(f"portraits/{picture}.svg").render(painter, box)


def paint_badge(painter: QPainter, seat: Seat, box: QRectF, theme: Theme) -> None:
    """Paint a seat's portrait or photo in a ring of its colour, with its symbol at the corner."""
    colour, size = theme.seat_colour(seat.colour), box.width()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    disc = box.adjusted(size * 0.04, size * 0.04, -size * 0.08, -size * 0.08)
    painter.setPen(QPen(colour, size * 0.06))
    painter.setBrush(with_alpha(colour, 0.3 if theme.dark else 0.15))
    painter.drawEllipse(disc)
    inset = size * 0.07
    if isinstance(seat, Guest) and seat.photo:
        face, inset = QPainterPath(), size * 0.03
        face.addEllipse(disc.adjusted(inset, inset, -inset, -inset))
        painter.save()
        painter.setClipPath(face)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(disc, QImage.fromData(seat.photo))
        painter.restore()
    else:
        paint_portrait(painter, seat.picture, disc.adjusted(inset, inset, -inset, -inset))
    corner = box.bottomRight() - QPointF(size, size) * 0.19
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.base))
    painter.drawEllipse(corner, size * 0.19, size * 0.19)
    paint_symbol(painter, seat.symbol, corner, size * 0.125, colour)
    painter.restore()


def blank_pixmap(size: QSize, density: float = 2) -> QPixmap:
    """Return a transparent pixmap, by default dense enough for a screen at 200%."""
    pixmap = QPixmap(size * density)
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def badge_pixmap(seat: Seat, size: int) -> QPixmap:
    """Return a seat's badge (see `paint_badge`) as a square of `size` pixels."""
    pixmap = blank_pixmap(QSize(size, size))
    with QPainter(pixmap) as painter:
        paint_badge(painter, seat, QRectF(0, 0, size, size), appearance().theme)
    return pixmap
