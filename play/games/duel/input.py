"""Mouse and keyboard input on the board."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from model.core.errors import Refused
from model.games.duel.hexes import Field, as_field, axial_to_offset, offset_to_axial
from model.games.duel.orders import LegalOrders
from model.games.duel.state import Order
from play.games.duel.order_editing import Plan, plan_move, plan_shot
from play.games.duel.order_layer import OrderLayer
from play.games.duel.scene import DuelScene
from play.games.duel.shapes import field_centre
from play.graphics.canvas import ARROW_DIRECTIONS, Canvas
from play.keys.shortcuts import with_keys
from play.ui.widgets import add_canvas_key


class DuelCanvas(Canvas):
    """The board's view, which turns clicks and keys into an order."""

    interacted = Signal()  # a click or a key, which skips the round's animation
    order_edited = Signal()  # the plan changed, or whether a click aims
    edit_refused = Signal(str)  # why a click or a key could not change the order
    confirmed = Signal()

    def __init__(self, scene: DuelScene) -> None:
        super().__init__(scene)
        self.order_layer = OrderLayer(scene)
        self._cursor_is_from_keys = False  # the keys then act on the cursor's field
        self.setAccessibleName("The board")
        add_canvas_key(self, "duel.move", partial(self._move_or_shoot, False))
        add_canvas_key(self, "duel.add-step", partial(self._move_or_shoot, False, add_step=True))
        add_canvas_key(self, "duel.shoot", partial(self._move_or_shoot, True))

    def set_orders(self, orders: LegalOrders | None) -> None:
        """Let the player choose among these orders, or with None among none."""
        self.order_layer.orders = orders
        if orders is None:  # so that the next round begins without last round's preview
            self.clear_cursor()
        self._update_preview()

    def set_plan(self, plan: Plan) -> None:
        """Replace the plan that is being put together. The next click plans a move."""
        self.order_layer.plan = plan
        self.set_aiming(False)

    def set_aiming(self, aiming: bool) -> None:
        """Choose whether a click plans a shot or a move."""
        self.order_layer.is_aiming = aiming
        self.setCursor(Qt.CursorShape.CrossCursor if aiming else Qt.CursorShape.ArrowCursor)
        self._update_preview()
        self.order_edited.emit()

    def clear_cursor(self) -> None:
        self._cursor_is_from_keys = False
        self._move_cursor(None)

    def mouse_pressed(self, event: QMouseEvent) -> None:
        self.interacted.emit()
        self.mouse_moved(event)
        shoot = self.order_layer.is_aiming or event.button() == Qt.MouseButton.RightButton
        self._edit_plan(shoot, _has_shift(event))

    def mouse_moved(self, event: QMouseEvent) -> None:
        position, self._cursor_is_from_keys = self.to_scene(event.position()), False
        self._move_cursor(self.level_scene.scene_to_cell((position.x(), position.y())))

    def leaveEvent(self, event: QEvent) -> None:
        self.clear_cursor()

    def event(self, event: QEvent) -> bool:
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape and event.type() == QEvent.Type.ShortcutOverride and self.order_layer.is_aiming:
            event.accept()  # Esc then stops aiming, and does not leave the match
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, layer = event.key(), self.order_layer
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if event.isAutoRepeat():
                return
            if self._cursor_is_from_keys and (layer.is_aiming or layer.order == Order()):
                self._edit_plan(layer.is_aiming, _has_shift(event))
            else:
                self.confirmed.emit()
        elif key == Qt.Key.Key_Escape and layer.is_aiming:
            self.set_aiming(False)
        elif key in ARROW_DIRECTIONS:
            self.interacted.emit()
            self._step_cursor(ARROW_DIRECTIONS[key])
        else:
            super().keyPressEvent(event)

    def _move_or_shoot(self, shoot: bool, add_step: bool = False) -> None:
        """Plan that at the keys' cursor. Without one, choose what the next click plans."""
        self.interacted.emit()
        if self._cursor_is_from_keys:
            self._edit_plan(shoot, add_step)
        elif self.order_layer.orders is not None:
            self.set_aiming(shoot and not self.order_layer.is_aiming)

    def _step_cursor(self, direction: tuple[int, int]) -> None:
        if (orders := self.order_layer.orders) is None:
            return
        top = orders.view.options.top
        cell = axial_to_offset(np.array(self.order_layer.cursor_field or orders.position), top)
        if orders.box.contains(field := as_field(offset_to_axial(cell + direction, top))):
            self._cursor_is_from_keys = True
            self._move_cursor(field)
            self.ensureVisible(QRectF(field_centre(field, top), field_centre(field, top)), 40, 40)

    def _move_cursor(self, field: Field | None) -> None:
        orders = self.order_layer.orders
        field = field if orders and field and orders.box.contains(field) else None
        if field != self.order_layer.cursor_field:
            self.order_layer.cursor_field = field
            self._update_preview()

    def _update_preview(self) -> None:
        layer = self.order_layer
        try:
            layer.preview = self._plan_at_cursor(layer.is_aiming, add_step=False)
        except Refused:
            layer.preview = None
        layer.update()

    def _plan_at_cursor(self, shoot: bool, add_step: bool) -> Plan | None:
        """Return the plan that choosing the cursor's field would make. Raises `Refused`."""
        layer = self.order_layer
        orders, field = layer.orders, layer.cursor_field
        if orders is None or field is None or not orders.box.contains(field):
            return None
        if shoot:
            return plan_shot(orders, layer.plan, field)
        # Whoever clicks the opponent seldom means to walk into them.
        taken = any(each and each.at == field != orders.position for each in orders.view.figures)
        if taken and not (add_step or self._cursor_is_from_keys):
            raise Refused(with_keys("to shoot at your opponent, choose Shoot ({duel.shoot}) first"))
        return plan_move(orders, layer.plan, field, add_step)

    def _edit_plan(self, shoot: bool, add_step: bool) -> None:
        try:
            if plan := self._plan_at_cursor(shoot, add_step):
                self.set_plan(plan)
        except Refused as error:
            self.edit_refused.emit(str(error))


def _has_shift(event: QKeyEvent | QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
