"""Mouse and keyboard input on the board, and the drawing of an order before it is given."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from model.core.errors import Refused
from model.games.duel.hexes import Field, Top, as_field, axial_to_offset, centres, offset_to_axial
from model.games.duel.lines import touched_fields, trace_line
from model.games.duel.orders import LegalOrders
from model.games.duel.state import Order
from play.games.duel.colours import HURT, PALE
from play.games.duel.order_editing import is_move_click, with_move, with_shot
from play.games.duel.pieces import paint_crosshair
from play.games.duel.scene import DuelScene
from play.games.duel.shapes import field_centre, hexagons_path
from play.graphics.canvas import ARROW_DIRECTIONS, Canvas
from play.graphics.drawing import Layer, draw_arrow, pen
from play.ui.theme import with_alpha

_SHOT_COLOUR = "#ffb057"


class OrderLayer(Layer):
    """Draws the fields within reach, the order so far, and faintly what a click would order."""

    def __init__(self, scene: DuelScene) -> None:
        super().__init__(scene, 2)
        self.orders: LegalOrders | None = None  # None while no order can be given
        self.order = Order()
        self.cursor_field: Field | None = None

    def order_after_click(self, field: Field, shoot: bool = False, add_step: bool = False) -> Order:
        """Return the order as a click on `field` would leave it. Raises `Refused` if it is illegal.

        `shoot` forces a shot, and `add_step` a further step.
        """
        assert self.orders
        if not shoot and (add_step or is_move_click(self.orders, field)):
            return with_move(self.orders, self.order, field, add_step)
        return with_shot(self.orders, self.order, field)

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (orders := self.orders) is None:
            return
        top = orders.view.options.top
        if ends := sorted({orders.end_of(steps) for steps in orders.moves} - {orders.position}):
            within_reach = hexagons_path(centres(ends, top), top, 0.62)
            painter.strokePath(within_reach, pen(with_alpha(PALE, 0.26), 0.022))
        if field := self.cursor_field:
            painter.strokePath(hexagons_path(centres([field], top), top, 0.9), pen(PALE, 0.035))
            try:
                if field not in (self.order.shot, *self.order.steps[-1:]):
                    painter.setOpacity(0.45)
                    _draw_order(painter, orders, self.order_after_click(field), top)
            except Refused:
                self._draw_blocked_shot(painter, orders, field, top)
        painter.setOpacity(1)
        _draw_order(painter, orders, self.order, top)

    def _draw_blocked_shot(
        self, painter: QPainter, orders: LegalOrders, field: Field, top: Top
    ) -> None:
        """Draw a shot as far as it could go, with a cross where it is blocked."""
        origin = orders.end_of(self.order.steps[: orders.view.options.steps_with_shot])
        start = field_centre(origin, top)
        fraction = trace_line(orders.box, orders.obstacles, origin, field).fraction
        end = start + (field_centre(field, top) - start) * fraction
        painter.setOpacity(0.8)
        painter.setPen(pen(HURT, 0.035, Qt.PenStyle.DotLine))
        painter.drawLine(start, end)
        painter.setPen(pen(HURT, 0.06))
        for arm in (QPointF(0.13, 0.13), QPointF(0.13, -0.13)):
            painter.drawLine(end - arm, end + arm)


def _draw_order(painter: QPainter, orders: LegalOrders, order: Order, top: Top) -> None:
    origin = orders.end_of(order.steps)
    if order.shot:
        if swept := touched_fields(origin, order.shot):
            fields = hexagons_path(centres(swept, top), top, 0.9)
            painter.fillPath(fields, with_alpha(_SHOT_COLOUR, 0.14))
            painter.strokePath(fields, pen(with_alpha(_SHOT_COLOUR, 0.45), 0.02))
        painter.setPen(pen(_SHOT_COLOUR, 0.05, Qt.PenStyle.DashLine))
        painter.drawLine(field_centre(origin, top), field_centre(order.shot, top))
        paint_crosshair(painter, field_centre(order.shot, top), _SHOT_COLOUR)
    if order.steps:
        points = [field_centre(field, top) for field in (orders.position, *order.steps)]
        points[0] += (points[1] - points[0]) * 0.38
        painter.setPen(pen(PALE, 0.07))
        painter.drawPolyline(points[:-1])
        draw_arrow(painter, points[-2], points[-1], 0.18)
        painter.setPen(pen(QColor(PALE), 0.03))
        painter.drawEllipse(points[-1], 0.3, 0.3)


class DuelCanvas(Canvas):
    """The board's view, which turns clicks and keys into an order."""

    interacted = Signal()  # a click or a key, which skips the round's animation
    order_edited = Signal()
    edit_refused = Signal(str)  # why a click or a key could not change the order
    confirmed = Signal()

    def __init__(self, scene: DuelScene) -> None:
        super().__init__(scene)
        self.order_layer = OrderLayer(scene)
        self.setAccessibleName("The board")

    def set_order(self, order: Order) -> None:
        """Replace the order that is being put together."""
        self.order_layer.order = order
        self.order_layer.update()
        self.order_edited.emit()

    def mouse_pressed(self, event: QMouseEvent) -> None:
        self.interacted.emit()
        self.mouse_moved(event)
        add_step = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._edit_order(event.button() == Qt.MouseButton.RightButton, add_step)

    def mouse_moved(self, event: QMouseEvent) -> None:
        position = self.to_scene(event.position())
        self._move_cursor(self.level_scene.scene_to_cell((position.x(), position.y())))

    def leaveEvent(self, event: QEvent) -> None:
        self._move_cursor(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, layer = event.key(), self.order_layer
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.confirmed.emit()
        elif key in (Qt.Key.Key_M, Qt.Key.Key_F):
            self.interacted.emit()
            add_step = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._edit_order(key == Qt.Key.Key_F, add_step, move=key == Qt.Key.Key_M)
        elif key in ARROW_DIRECTIONS:
            self.interacted.emit()
            if orders := layer.orders:
                top = orders.view.options.top
                cell = (
                    axial_to_offset(np.array(layer.cursor_field or orders.position), top)
                    + ARROW_DIRECTIONS[key]
                )
                if orders.box.contains(field := as_field(offset_to_axial(cell, top))):
                    self._move_cursor(field)
                    self.ensureVisible(
                        QRectF(field_centre(field, top), field_centre(field, top)), 40, 40
                    )
        else:
            super().keyPressEvent(event)

    def _move_cursor(self, field: Field | None) -> None:
        orders = self.order_layer.orders
        field = field if orders and field and orders.box.contains(field) else None
        if field != self.order_layer.cursor_field:
            self.order_layer.cursor_field = field
            self.order_layer.update()

    def _edit_order(self, shoot: bool, add_step: bool, move: bool = False) -> None:
        layer = self.order_layer
        if layer.orders is None or layer.cursor_field is None:
            return
        try:
            if move:
                self.set_order(with_move(layer.orders, layer.order, layer.cursor_field, add_step))
            else:
                self.set_order(layer.order_after_click(layer.cursor_field, shoot, add_step))
        except Refused as error:
            self.edit_refused.emit(str(error))
