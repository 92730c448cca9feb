"""Mouse and keyboard input on the board, and the drawing of an order before it is given."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from model.duel.hexes import Field, Top, as_field, centres, from_rows, to_rows
from model.duel.lines import fly, touched
from model.duel.orders import Orders
from model.duel.state import Order
from model.errors import Refused
from play.canvas import ARROWS, Canvas
from play.duel.colours import HURT, PALE
from play.duel.draft import means_a_move, with_move, with_shot
from play.duel.pieces import paint_sights
from play.duel.scene import MapScene
from play.duel.shapes import hexagons, point
from play.look import faded
from play.strokes import Layer, draw_arrow, pen

_FIRE = "#ffb057"


class Plan(Layer):
    """Draws the fields within reach, the order so far, and faintly what a click would order."""

    def __init__(self, scene: MapScene) -> None:
        super().__init__(scene, 2)
        self.orders: Orders | None = None  # None while no order can be given
        self.order = Order()
        self.cursor_at: Field | None = None

    def clicked(self, field: Field, shoot: bool = False, add_step: bool = False) -> Order:
        """Return the order as a click on `field` would leave it. Raises `Refused` if it is illegal.

        `shoot` forces a shot, and `add_step` a further step.
        """
        assert self.orders
        if not shoot and (add_step or means_a_move(self.orders, field)):
            return with_move(self.orders, self.order, field, add_step)
        return with_shot(self.orders, self.order, field)

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (orders := self.orders) is None:
            return
        top = orders.view.options.top
        if ends := sorted({orders.end_of(steps) for steps in orders.moves} - {orders.at}):
            within_reach = hexagons(centres(ends, top), top, 0.62)
            painter.strokePath(within_reach, pen(faded(PALE, 0.26), 0.022))
        if field := self.cursor_at:
            painter.strokePath(hexagons(centres([field], top), top, 0.9), pen(PALE, 0.035))
            try:
                if field not in (self.order.shot, *self.order.steps[-1:]):
                    painter.setOpacity(0.45)
                    _draw_order(painter, orders, self.clicked(field), top)
            except Refused:
                self._draw_hidden(painter, orders, field, top)
        painter.setOpacity(1)
        _draw_order(painter, orders, self.order, top)

    def _draw_hidden(self, painter: QPainter, orders: Orders, field: Field, top: Top) -> None:
        """Draw a shot as far as it could go, with a cross where it is blocked."""
        origin = orders.end_of(self.order.steps[: orders.view.options.steps_with_shot])
        start = point(origin, top)
        fraction = fly(orders.box, orders.obstacles, origin, field).share
        end = start + (point(field, top) - start) * fraction
        painter.setOpacity(0.8)
        painter.setPen(pen(HURT, 0.035, Qt.PenStyle.DotLine))
        painter.drawLine(start, end)
        painter.setPen(pen(HURT, 0.06))
        for arm in (QPointF(0.13, 0.13), QPointF(0.13, -0.13)):
            painter.drawLine(end - arm, end + arm)


def _draw_order(painter: QPainter, orders: Orders, order: Order, top: Top) -> None:
    origin = orders.end_of(order.steps)
    if order.shot:
        if swept := touched(origin, order.shot):
            fields = hexagons(centres(swept, top), top, 0.9)
            painter.fillPath(fields, faded(_FIRE, 0.14))
            painter.strokePath(fields, pen(faded(_FIRE, 0.45), 0.02))
        painter.setPen(pen(_FIRE, 0.05, Qt.PenStyle.DashLine))
        painter.drawLine(point(origin, top), point(order.shot, top))
        paint_sights(painter, point(order.shot, top), _FIRE)
    if order.steps:
        points = [point(field, top) for field in (orders.at, *order.steps)]
        points[0] += (points[1] - points[0]) * 0.38
        painter.setPen(pen(PALE, 0.07))
        painter.drawPolyline(points[:-1])
        draw_arrow(painter, points[-2], points[-1], 0.18)
        painter.setPen(pen(QColor(PALE), 0.03))
        painter.drawEllipse(points[-1], 0.3, 0.3)


class DuelCanvas(Canvas):
    """The board's view, which turns clicks and keys into an order."""

    touched = Signal()  # a click or a key, which skips the round's animation
    redrafted = Signal(str)  # "" if the order changed, or else the reason why it could not
    confirmed = Signal()

    def __init__(self, scene: MapScene) -> None:
        super().__init__(scene)
        self.plan = Plan(scene)
        self.setAccessibleName("The board")

    def redraft(self, order: Order) -> None:
        """Replace the order that is being put together."""
        self.plan.order = order
        self.plan.update()
        self.redrafted.emit("")

    def press(self, event: QMouseEvent) -> None:
        self.touched.emit()
        self.point(event)
        add_step = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._choose(event.button() == Qt.MouseButton.RightButton, add_step)

    def point(self, event: QMouseEvent) -> None:
        position = self.at(event.position())
        self._put_cursor(self.level_scene.place_at((position.x(), position.y())))

    def leaveEvent(self, event: QEvent) -> None:
        self._put_cursor(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, layer = event.key(), self.plan
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.confirmed.emit()
        elif key in (Qt.Key.Key_M, Qt.Key.Key_F):
            self.touched.emit()
            add_step = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._choose(key == Qt.Key.Key_F, add_step, move=key == Qt.Key.Key_M)
        elif key in ARROWS:
            self.touched.emit()
            if orders := layer.orders:
                top = orders.view.options.top
                cell = to_rows(np.array(layer.cursor_at or orders.at), top) + ARROWS[key]
                if orders.box.holds(field := as_field(from_rows(cell, top))):
                    self._put_cursor(field)
                    self.ensureVisible(QRectF(point(field, top), point(field, top)), 40, 40)
        else:
            super().keyPressEvent(event)

    def _put_cursor(self, field: Field | None) -> None:
        orders = self.plan.orders
        field = field if orders and field and orders.box.holds(field) else None
        if field != self.plan.cursor_at:
            self.plan.cursor_at = field
            self.plan.update()

    def _choose(self, shoot: bool, add_step: bool, move: bool = False) -> None:
        layer = self.plan
        if layer.orders is None or layer.cursor_at is None:
            return
        try:
            if move:
                self.redraft(with_move(layer.orders, layer.order, layer.cursor_at, add_step))
            else:
                self.redraft(layer.clicked(layer.cursor_at, shoot, add_step))
        except Refused as error:
            self.redrafted.emit(str(error))
