"""The drawing of an order before it is given."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.games.duel.hexes import Field, Top, centres
from model.games.duel.lines import touched_fields, trace_line
from model.games.duel.orders import LegalOrders
from model.games.duel.state import Order
from play.games.duel.colours import HURT, PALE, SHOT
from play.games.duel.order_editing import Plan
from play.games.duel.pieces import paint_crosshair, paint_flag
from play.games.duel.scene import DuelScene
from play.games.duel.shapes import field_centre, hexagons_path
from play.graphics.drawing import Layer, draw_arrow, pen
from play.ui.theme import with_alpha


class OrderLayer(Layer):
    """Draws the fields within reach, the plan so far, and faintly what a click would plan."""

    def __init__(self, scene: DuelScene) -> None:
        super().__init__(scene, 2)
        self.orders: LegalOrders | None = None  # None while no order can be given
        self.plan = Plan()
        self.is_aiming = False  # a click plans a shot, and not a move
        self.cursor_field: Field | None = None
        self.preview: Plan | None = None  # what a click there would plan; None if it is refused

    @property
    def order(self) -> Order:
        return self.plan.order

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (orders := self.orders) is None:
            return
        top = orders.view.options.top
        ends = sorted({orders.end_of(steps) for steps in orders.moves} - {orders.position})
        if ends and not self.is_aiming:
            within_reach = hexagons_path(centres(ends, top), top, 0.62)
            painter.strokePath(within_reach, pen(with_alpha(PALE, 0.26), 0.022))
        if field := self.cursor_field:
            outline = pen(SHOT if self.is_aiming else PALE, 0.035)
            painter.strokePath(hexagons_path(centres([field], top), top, 0.9), outline)
            if self.preview is None and self.is_aiming:
                self._draw_blocked_shot(painter, orders, field, top)
            elif self.preview and field not in (self.order.shot, *self.order.steps[-1:]):
                painter.setOpacity(0.45)
                _draw_plan(painter, orders, self.preview, top)
        painter.setOpacity(1)
        _draw_plan(painter, orders, self.plan, top)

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


def _draw_plan(painter: QPainter, orders: LegalOrders, plan: Plan, top: Top) -> None:
    order, origin = plan.order, orders.end_of(plan.order.steps)
    if later := plan.way[len(order.steps) :]:
        painter.setPen(pen(with_alpha(PALE, 0.75), 0.06, Qt.PenStyle.DotLine))
        painter.drawPolyline([field_centre(field, top) for field in (origin, *later)])
        paint_flag(painter, field_centre(later[-1], top))
    if order.shot:
        if swept := touched_fields(origin, order.shot):
            fields = hexagons_path(centres(swept, top), top, 0.9)
            painter.fillPath(fields, with_alpha(SHOT, 0.14))
            painter.strokePath(fields, pen(with_alpha(SHOT, 0.45), 0.02))
        painter.setPen(pen(SHOT, 0.05, Qt.PenStyle.DashLine))
        painter.drawLine(field_centre(origin, top), field_centre(order.shot, top))
        paint_crosshair(painter, field_centre(order.shot, top), SHOT)
    if order.steps:
        points = [field_centre(field, top) for field in (orders.position, *order.steps)]
        points[0] += (points[1] - points[0]) * 0.38
        painter.setPen(pen(PALE, 0.07))
        painter.drawPolyline(points[:-1])
        draw_arrow(painter, points[-2], points[-1], 0.18)
        painter.setPen(pen(QColor(PALE), 0.03))
        painter.drawEllipse(points[-1], 0.3, 0.3)
