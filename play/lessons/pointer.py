"""The ring and arrow that show a learner what to click, or what to look at."""

import math
from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from play.graphics.canvas import Canvas
from play.graphics.drawing import pen, polygon
from play.keys.shortcuts import with_keys
from play.ui.theme import appearance
from play.ui.widgets import scaled_font

# Yellow inside black stands out on paper, lawn, wood and the night alike.
_FILL, _EDGE = "#ffd93b", "#14161c"
_MIN_RADIUS, _GAP, _BOB, _BOB_MS = 11, 5, 7, 900  # pixels, but for the last
_ARROW_LENGTH = 36
_ARROW_HALF = ((0, 0), (17, 12), (17, 4.5), (_ARROW_LENGTH, 4.5))  # its tip is at the origin
_ARROW_OUTLINE = (*_ARROW_HALF, *((x, -y) for x, y in reversed(_ARROW_HALF)))


Direction = tuple[float, float]
ABOVE, BELOW, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)


class Target(NamedTuple):
    """A thing to point at."""

    widget: QWidget
    rect: QRectF  # in the widget's coordinates
    is_round: bool
    side: Direction  # where the arrow comes from
    caption: str  # a few words at the arrow's tail, or ""


def point_target(
    canvas: Canvas, centre: QPointF, radius: float, side: Direction = ABOVE, caption: str = ""
) -> Target:
    """Return the target of a circle in the canvas's scene."""
    reach = max(radius * canvas.zoom, _MIN_RADIUS)
    at = canvas.viewportTransform().map(centre)
    rect = QRectF(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach)
    return Target(canvas.viewport(), rect, True, side, caption)


def area_target(canvas: Canvas, area: QRectF, side: Direction = ABOVE, caption: str = "") -> Target:
    """Return the target of a rectangle in the canvas's scene."""
    return Target(canvas.viewport(), canvas.viewportTransform().mapRect(area), False, side, caption)


def widget_target(widget: QWidget, side: Direction = LEFT, caption: str = "") -> Target:
    """Return the target of a whole widget, such as a button."""
    return Target(widget, QRectF(widget.rect()).adjusted(-2, -2, 2, 2), False, side, caption)


class Pointer(QWidget):
    """A clear sheet over its parent, on which one target is marked. Clicks pass through it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFont(scaled_font(self.font(), bold=True))
        self.ring = QRectF()  # round the target; empty if there is none, or it is out of view
        self.arrow = QPainterPath()
        self.caption_rect = QRectF()
        self._caption, self._is_round = "", False
        self._clock = QElapsedTimer()
        self._clock.start()

    def point_at(self, target: Target | None) -> None:
        """Mark the target, or nothing. Call it for every frame, so that the mark keeps up."""
        parent = self.parentWidget()
        assert parent
        self.setGeometry(parent.rect())
        before = self.ring, self.arrow, self.caption_rect, self._caption
        old_area = self._painted_area()
        self.ring, self.arrow, self.caption_rect = QRectF(), QPainterPath(), QRectF()
        if target and target.widget.isVisible():
            self._lay_out(target, QPointF(target.widget.mapTo(parent, QPoint())))
        if before != (self.ring, self.arrow, self.caption_rect, self._caption):
            self.update((old_area | self._painted_area()).adjusted(-5, -5, 5, 5).toAlignedRect())

    def _painted_area(self) -> QRectF:
        return self.ring | self.arrow.boundingRect() | self.caption_rect

    def _lay_out(self, target: Target, origin: QPointF) -> None:
        rect = target.rect.translated(origin)
        bounds, centre = QRectF(target.widget.rect()).translated(origin), rect.center()
        self._caption, self._is_round = target.caption, target.is_round
        if bounds.contains(centre):
            self.ring, side = rect, _unit(QPointF(*target.side))
            reach = rect.width() / 2 if target.is_round else _reach(rect, side)
            if not QRectF(self.rect()).contains(centre + side * (reach + 2 * _ARROW_LENGTH)):
                side = -side
            tip = centre + side * (reach + _GAP)
        else:  # it has been panned out of view, so the arrow waits at the edge and points to it
            tip = _clamped(centre, bounds.adjusted(_GAP, _GAP, -_GAP, -_GAP))
            side, self._caption = (
                _unit(tip - centre),
                with_keys("This way. {match.fit} shows it all"),
            )
        phase = 0 if appearance().reduce_motion else self._clock.elapsed() / _BOB_MS * math.tau
        bobbed = tip + side * _BOB * (1 - math.cos(phase)) / 2
        placing = QTransform(side.x(), side.y(), -side.y(), side.x(), bobbed.x(), bobbed.y())
        self.arrow.addPolygon(placing.map(polygon(_ARROW_OUTLINE)))
        if self._caption:
            metrics = self.fontMetrics()
            pill = QRectF(0, 0, metrics.horizontalAdvance(self._caption) + 18, metrics.height() + 8)
            middle = tip + side * (_ARROW_LENGTH + _reach(pill, side))
            x, y = pill.width() / 2 + 3, pill.height() / 2 + 3
            pill.moveCenter(_clamped(middle, QRectF(self.rect()).adjusted(x, y, -x, -y)))
            self.caption_rect = pill

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.ring.isEmpty():
                corner = self.ring.width() / 2 if self._is_round else 7
                for colour, width in ((_EDGE, 5.5), (_FILL, 3)):
                    painter.setPen(pen(colour, width))
                    painter.drawRoundedRect(self.ring, corner, corner)
            painter.setPen(pen(_EDGE, 1.5))
            painter.setBrush(QColor(_FILL))
            painter.drawPath(self.arrow)
            if not self.caption_rect.isEmpty():
                painter.drawRoundedRect(self.caption_rect, 7, 7)
                painter.drawText(self.caption_rect, Qt.AlignmentFlag.AlignCenter, self._caption)


def _unit(vector: QPointF) -> QPointF:
    return vector / math.hypot(vector.x(), vector.y())


def _reach(rect: QRectF, direction: QPointF) -> float:
    """Return how far it is from a rectangle's centre to its edge, in a direction."""
    return 0.5 / max(abs(direction.x()) / rect.width(), abs(direction.y()) / rect.height())


def _clamped(point: QPointF, box: QRectF) -> QPointF:
    return QPointF(
        min(max(point.x(), box.left()), box.right()), min(max(point.y(), box.top()), box.bottom())
    )
