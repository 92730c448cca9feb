"""The guide to the park's board, for the lesson."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton

from model.games.park.outlines import footprint_shape
from model.games.park.state import AddNode, AddSpot, LiveEdit
from model.lessons.lesson import Step
from play.games.park.board import SPEEDS, ParkBoard
from play.keys.shortcuts import binding_of
from play.lessons.guide import Guide
from play.lessons.pointer import BELOW, LEFT, Target, point_target, widget_target

_NEAR_ENOUGH = 4.0  # metres from the place that the pointer shows
_QUEUE = 3  # so many waiting at the gate make the event "queue"
_NOT_OFFERED = ("park.compare", "program.export", "park.heat", "park.mode")


class ParkGuide(Guide):
    """Points at places, tools and speeds. A name is a speed, such as "8×"; its event is "queue"."""

    board: ParkBoard

    def __init__(self, board: ParkBoard) -> None:
        super().__init__(board)
        self.toolbar_actions.append(board.pause_action)
        board.overlay_action.trigger()  # the lesson is about the nodes, so they stay on show
        # The tools must be in view without scrolling, even on a small screen.
        for widget in (board.charts, board.panel.heat_box, board.panel.capacity):
            widget.hide()
        for action in board.actions():
            if binding_of(action) in _NOT_OFFERED:
                action.setEnabled(False)
                if button := self._button_of(action):
                    button.hide()

    def begin_step(self, step: Step) -> None:
        board = self.board
        if not board.pause_action.isChecked():
            board.pause_action.trigger()
        for action in (board.pause_action, *board.speed_actions):
            action.setEnabled(bool(step.until))

    def target(self, step: Step, move: LiveEdit | None) -> Target | None:
        board = self.board
        if isinstance(move, AddNode | AddSpot):
            return self._purchase_target(move)
        if isinstance(step.point, tuple):
            return point_target(board.canvas, QPointF(*step.point), 1.6, BELOW)
        if step.point is None:
            return None
        speed = int(step.point.removesuffix("×"))
        if board.controller.speed >= speed and not board.pause_action.isChecked():
            return None
        return self._button_target(board.speed_actions[SPEEDS.index(speed)], "Start the clock")

    def counts_as(self, action: LiveEdit, wanted: LiveEdit) -> bool:
        if isinstance(action, AddNode) and isinstance(wanted, AddNode):
            return action.role == wanted.role and math.dist(action.at, wanted.at) <= _NEAR_ENOUGH
        if isinstance(action, AddSpot) and isinstance(wanted, AddSpot):
            return action.node == wanted.node
        return action == wanted

    def has_happened(self, event: str) -> bool:
        assert event == "queue"
        return self.board.run.totals.queueing >= _QUEUE

    def _purchase_target(self, move: AddNode | AddSpot) -> Target:
        canvas = self.board.canvas
        role = "spot" if isinstance(move, AddSpot) else "free"
        if canvas.role_to_place != role:
            tool = next(a for a in self.board.tool_actions if binding_of(a) == f"park.{role}")
            return self._button_target(tool, tool.text())
        if isinstance(move, AddNode):
            return point_target(canvas, QPointF(*move.at), 1.3, BELOW, "Click here")
        # A click on the attraction finds an open place, wherever the learner's nodes are.
        inside = footprint_shape(self.board.run.target(move.node)).centroid
        return point_target(canvas, QPointF(inside.x, inside.y), 2.2, LEFT, "Click here")

    def _button_of(self, action: QAction) -> QToolButton | None:
        buttons = self.board.panel.findChildren(QToolButton)
        return next((button for button in buttons if button.defaultAction() is action), None)

    def _button_target(self, action: QAction, caption: str) -> Target:
        button = self._button_of(action)
        assert button
        self.board.panel.ensureWidgetVisible(button, 0, 8)
        return widget_target(button, BELOW, caption)
