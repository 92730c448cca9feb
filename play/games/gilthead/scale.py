"""The brass scale, which weighs the table's strength against its pass and par (G9)."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QRadialGradient

from model.games.gilthead.level import Blueprint
from play.games.gilthead import text
from play.games.gilthead.blocks import paint_weight
from play.games.gilthead.drawing import BLUEPRINT_RECT, BRASS, CREAM, OUTLINE, paint_timber
from play.graphics.caching import paint_sprite
from play.graphics.drawing import (
    draw_fitted_text,
    draw_plate,
    draw_text,
    gradient,
    pen,
    rect_around,
)
from play.ui.theme import with_alpha

SCALE_RECT = QRectF(-8.95, BLUEPRINT_RECT.top(), 5.3, 4.55)
_INSIDE = SCALE_RECT.adjusted(0.16, 0.16, -0.16, -1.05)
PIVOT, _ARM, _DROP = QPointF(SCALE_RECT.center().x(), SCALE_RECT.top() + 1.0), 1.6, 1.55
_FULL_TILT, _SWING_TICKS = 21, 50  # degrees with no strength; and until the beam is at rest
_BEAMS = (("#a9784a", "#6d4523", "#40260f"), BRASS, ("#fffde8", "#ffe37a", "#e0ac2c"))
_GROUNDS = ("#5c2528", "#34495e", "#2f8a45")  # heading for a collapse; for standing; at par


def marks_reached(blueprint: Blueprint, strength: int) -> int:
    """Return 0 below pass, 1 from pass on, and 2 from par on."""
    return (strength >= blueprint.pass_strength) + (strength >= blueprint.par_strength)


def resting_tilt(blueprint: Blueprint, strength: int) -> float:
    """Return the beam's angle in degrees, which is 0 at par."""
    return _FULL_TILT * (min(max(strength / blueprint.par_strength, 0), 1.4) - 1)


def swinging_tilt(start: float, rest: float, ticks: float) -> float:
    """Return the beam's angle so long after the load changed. A new weight lands with a jolt."""
    if not 0 <= ticks < _SWING_TICKS:
        return rest
    jolt = math.copysign(4, rest - start) * math.sin(0.45 * ticks)
    return rest + math.exp(-ticks / 11) * ((start - rest) * math.cos(0.45 * ticks) + jolt)


def paint_cabinet(painter: QPainter, blueprint: Blueprint, strength: int, expected: int) -> None:
    """Paint what stands still. `expected` is the strength that the table is heading for."""
    reached = marks_reached(blueprint, strength)
    draw_plate(painter, SCALE_RECT.translated(0.05, 0.08), 0.14, with_alpha("black", 0.3))
    paint_timber(painter, SCALE_RECT, ("#8a4f26", "#5f3315"), 4, 0.14)
    ground = QColor(_GROUNDS[2 if reached == 2 else min(1, marks_reached(blueprint, expected))])
    glow = QRadialGradient(PIVOT + QPointF(0, 0.6), 3.2)
    glow.setColorAt(
        0, ground.lighter(100 + round(60 * min(1, max(0, expected) / blueprint.par_strength)))
    )
    glow.setColorAt(1, ground.darker(170))
    draw_plate(painter, _INSIDE, 0.1, glow, pen(OUTLINE, 0.03))
    floor = _INSIDE.bottom()
    for width, top, bottom in (
        (0.17, PIVOT.y(), floor),
        (0.32, PIVOT.y() + 0.42, PIVOT.y() + 0.54),
        (0.36, floor - 0.75, floor - 0.3),
        (0.8, floor - 0.32, floor - 0.16),
        (1.4, floor - 0.17, floor),
    ):
        part = QRectF(PIVOT.x() - width / 2, top, width, bottom - top)
        draw_plate(
            painter, part, min(0.14, part.height() / 2), _round_brass(part), pen(OUTLINE, 0.02)
        )
    _paint_gauge(painter, blueprint, strength, expected)


def _round_brass(box: QRectF) -> QLinearGradient:
    return gradient(box.topLeft(), box.topRight(), BRASS[1], BRASS[0], BRASS[1], BRASS[2])


def _paint_gauge(painter: QPainter, blueprint: Blueprint, strength: int, expected: int) -> None:
    """Paint a bar of the strength, with a fainter one to where it is heading, and the two marks."""
    reached, left, top = marks_reached(blueprint, strength), _INSIDE.left(), _INSIDE.bottom()
    state = text.strength_caption(blueprint, strength, expected)
    paint_weight(painter, QPointF(left + 0.2, top + 0.25))
    at = QPointF(SCALE_RECT.center().x() + 0.15, top + 0.25)
    draw_fitted_text(painter, at, state, 0.3, CREAM, _INSIDE.width() - 0.5)
    bar, full = QRectF(left, top + 0.48, _INSIDE.width(), 0.2), 1.15 * blueprint.par_strength
    draw_plate(painter, bar, 0.1, "#1c1007")
    for value, alpha in ((expected, 0.45), (strength, 1)):
        filled = QRectF(bar.left(), bar.top(), bar.width() * min(max(value / full, 0), 1), 0.2)
        draw_plate(
            painter, filled, 0.1, with_alpha(("#e8825a", "#ffd95e", "#7fe39a")[reached], alpha)
        )
    for name, value, side in (
        ("pass", blueprint.pass_strength, -1),
        ("par", blueprint.par_strength, 1),
    ):
        x = bar.left() + bar.width() * value / full
        painter.setPen(pen(CREAM, 0.035))
        painter.drawLine(QPointF(x, bar.top() - 0.02), QPointF(x, bar.bottom() + 0.05))
        at = QPointF(max(x + 0.2 * side - 0.3 * (side < 0), left + 0.5), bar.bottom() + 0.18)
        draw_text(painter, at, f"{name} {value}", 0.21, QColor(CREAM))


def paint_balance(painter: QPainter, blueprint: Blueprint, strength: int, tilt: float) -> None:
    """Paint what swings: the beam, and the pans that hang from it."""
    reached, angle = marks_reached(blueprint, strength), math.radians(tilt)
    arm = QPointF(math.cos(angle), math.sin(angle)) * _ARM
    balls = min(max(round(18 * strength / blueprint.par_strength), 0), 25)
    for hook, load in ((PIVOT - arm, None), (PIVOT + arm, balls)):
        paint_sprite(painter, _render_pan, load, (1.7, 2.1), hook + QPointF(0, _DROP / 2 + 0.1))
    painter.save()
    painter.translate(PIVOT)
    painter.rotate(tilt)
    paint_sprite(painter, _render_beam, reached, (3.6, 1.6), QPointF())
    painter.restore()


def _render_beam(painter: QPainter, reached: int) -> None:
    beam, edge = QPainterPath(QPointF(-_ARM, -0.04)), pen(OUTLINE, 0.022)
    beam.cubicTo(-0.9, -0.02, -0.5, -0.2, -0.07, -0.14)
    beam.lineTo(0, -0.68)
    beam.lineTo(0.07, -0.14)
    beam.cubicTo(0.5, -0.2, 0.9, -0.02, _ARM, -0.04)
    beam.lineTo(_ARM, 0.04)
    beam.quadTo(0, 0.16, -_ARM, 0.04)
    beam.closeSubpath()
    metal = gradient(QPointF(0, -0.2), QPointF(0, 0.12), *_BEAMS[reached])
    painter.fillPath(beam, metal)
    painter.strokePath(beam, edge)
    for x in (-_ARM, _ARM):
        draw_plate(painter, rect_around(QPointF(x, 0), 0.2, 0.2), 0.1, metal, edge)
    fulcrum = "#ffd21f" if reached == 2 else "#7b8494"
    draw_plate(painter, rect_around(QPointF(), 0.36, 0.36), 0.18, fulcrum, edge)
    draw_plate(painter, rect_around(QPointF(), 0.1, 0.1), 0.05, OUTLINE)


def _render_pan(painter: QPainter, small_weights: int | None) -> None:
    """Paint a pan on its chains, with so many small weights, or with None the five large ones."""
    hook, rim = QPointF(0, -_DROP / 2 - 0.1), _DROP / 2 - 0.1
    painter.setPen(pen(BRASS[1], 0.025))
    for x in (-0.7, 0.7):
        painter.drawLine(hook, QPointF(x, rim))
    size, rows = (0.4, (3, 2)) if small_weights is None else (0.19, (6, 5, 4, 4, 3, 2, 1))
    places = [
        QPointF((n - (count - 1) / 2) * size, rim - size * (0.42 + 0.85 * row))
        for row, count in enumerate(rows)
        for n in sorted(range(count), key=lambda n: abs(2 * n + 1 - count))
    ]
    for centre in places[:small_weights]:
        iron = QRadialGradient(centre - QPointF(0.2, 0.22) * size, 0.7 * size)
        iron.setColorAt(0, QColor("#8d96a6"))
        iron.setColorAt(1, QColor("#12141b"))
        draw_plate(painter, rect_around(centre, size, size), size / 2, iron, pen("#05060a", 0.015))
    pan = QPainterPath(QPointF(-0.76, rim))
    pan.quadTo(0, rim + 0.55, 0.76, rim)
    pan.closeSubpath()
    painter.fillPath(pan, _round_brass(pan.boundingRect()))
    painter.strokePath(pan, pen(OUTLINE, 0.022))
