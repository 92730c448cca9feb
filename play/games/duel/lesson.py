"""The guide to the duel's board, for the lesson."""

from model.games.duel.state import Order
from model.lessons.lesson import Step
from play.games.duel.board import DuelBoard
from play.lessons.guide import Guide
from play.lessons.pointer import ABOVE, Target, point_target, widget_target


class DuelGuide(Guide):
    """Points at fields and at the panel's buttons, through each part of an order.

    In a step with moves, `point` is the far field to click for a walk.
    """

    board: DuelBoard

    @property
    def is_animating(self) -> bool:
        return self.board.is_animating

    def target(self, step: Step, move: Order | None) -> Target | None:
        point = step.point if isinstance(step.point, tuple) else None
        if move is None:
            return self._field(point) if point else None
        panel, layer = self.board.panel, self.board.order_layer
        order = layer.order
        if order == move:
            caption = "Wait a round" if move == Order() else "Give the order"
            return widget_target(panel.confirm_button, caption=caption)
        if order.shot not in (None, move.shot) or order.steps not in ((), move.steps):
            return widget_target(panel.clear_button, ABOVE, "Clear this plan")
        if order.steps != move.steps and layer.is_aiming:
            return widget_target(panel.move_button, caption="Choose Move")
        if order.steps != move.steps:
            return self._field(point or move.steps[-1], "Go here")
        assert move.shot
        if layer.is_aiming:
            return self._field(move.shot, "Aim here")
        return widget_target(panel.shoot_button, ABOVE, "Choose Shoot")

    def recover(self) -> None:
        """The board stops taking orders once it has given one, until it is shown a view."""
        self.board.show_view(self.board.controller.view(), animate=False, live=True)

    def _field(self, field: tuple[float, float], caption: str = "") -> Target:
        centre = self.board.scene.level_to_scene(field)
        return point_target(self.board.canvas, centre, 0.52, caption=caption)
