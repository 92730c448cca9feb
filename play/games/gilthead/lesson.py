"""The guide to the workshop, for the lesson."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QToolButton

from model.games.gilthead.level import BENCH_SLOTS
from model.games.gilthead.matching import matching_move
from model.games.gilthead.river import RAFT_WIDTH, VISIBLE_RAFTS
from model.games.gilthead.state import Build, Hold, Keep, PlayerAction, Rush
from model.lessons.lesson import Step
from play.games.gilthead.blocks import block_rect
from play.games.gilthead.board import GiltheadBoard
from play.games.gilthead.drawing import slot_centre
from play.games.gilthead.scale import SCALE_RECT
from play.games.gilthead.workshop import bench_slot_centre, raft_centre
from play.lessons.guide import Guide
from play.lessons.pointer import (
    ABOVE,
    LEFT,
    RIGHT,
    Target,
    area_target,
    widget_target,
)

_LAST_CHANCE = (VISIBLE_RAFTS - 0.8) * RAFT_WIDTH  # a raft with its edge here is about to leave
# Round the centre of a raft and of a workbench's slot, with room for the key that each shows.
_RAFT_RECT, _SLOT_RECT = QRectF(-1.3, -0.8, 2.7, 1.8), QRectF(-0.9, -0.6, 1.8, 1.5)


class GiltheadGuide(Guide):
    """Points at a block and then at its place. Its one name is "scale".

    In free play it points at blocks that match, and the river waits before one of them is lost.
    """

    board: GiltheadBoard

    def __init__(self, board: GiltheadBoard) -> None:
        super().__init__(board)
        self.toolbar_actions.append(board.pause_action)
        board.set_paused(False)  # a board begins paused if its match is under way
        board.show_keys(True)  # the lesson names them

    def target(self, step: Step, move: Build | Keep | None) -> Target | None:
        board, canvas = self.board, self.board.canvas
        if board.pause_action.isChecked():
            buttons = board.pause_action.associatedObjects()
            button = next(each for each in buttons if isinstance(each, QToolButton))
            return widget_target(button, RIGHT, "Go on")
        if step.point == "scale":
            return area_target(canvas, SCALE_RECT, LEFT)
        if (move := self._suggested_move() if step.free else move) is None:
            return None
        if canvas.lifted != (move.source, move.number):
            if move.source == "bench":
                slot = _SLOT_RECT.translated(bench_slot_centre(move.number))
                return area_target(canvas, slot, ABOVE, "Take this")
            raft = _RAFT_RECT.translated(raft_centre(canvas.shop_layer.raft_edges[move.number]))
            return area_target(canvas, raft, ABOVE, "Take this")
        if isinstance(move, Keep):
            slot = _SLOT_RECT.translated(bench_slot_centre(move.place))
            return area_target(canvas, slot, ABOVE, "Keep it here")
        slot = block_rect(slot_centre(move.leg, len(board.shop.legs[move.leg])), 1)
        return area_target(canvas, slot, ABOVE, "Put it here")

    def should_hold_clock(self) -> bool:
        shop = self.board.shop
        return shop.shown_since is None and any(
            edge >= _LAST_CHANCE and matching_move(shop, "river", raft.number)
            for edge, raft in shop.river
        )

    def is_incidental(self, action: PlayerAction) -> bool:
        return isinstance(action, Hold | Rush) or (
            isinstance(action, Keep) and action.source == "bench"
        )

    def counts_as(self, action: PlayerAction, wanted: PlayerAction) -> bool:
        """Any place on the workbench will do."""
        if isinstance(action, Keep) and isinstance(wanted, Keep):
            return (action.source, action.number) == (wanted.source, wanted.number)
        return action == wanted

    def _suggested_move(self) -> Build | Keep | None:
        """Return a matching move: of what is held, or of the workbench, or furthest downstream."""
        shop, lifted = self.board.shop, self.board.canvas.lifted
        if shop.shown_since is not None:
            return None
        sources = [
            *([lifted] if lifted else []),
            *(("bench", place) for place in range(BENCH_SLOTS)),
            *(("river", raft.number) for edge, raft in shop.river if edge >= 0),
        ]
        return next(filter(None, (matching_move(shop, *each) for each in sources)), None)
