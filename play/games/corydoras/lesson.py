"""The guide to the Corydoras board, for the lesson."""

from functools import partial

from model.games.corydoras.bots import first_wave_points
from model.games.corydoras.clears import Swap, clearing_swaps
from model.games.corydoras.level import BOARD_SIZE
from model.games.corydoras.state import Action, action_to_swap
from model.lessons.attempt import LEARNER
from model.lessons.lesson import Step
from play.games.corydoras.board import CorydorasBoard
from play.games.corydoras.pieces import cell_centre, square_at
from play.lessons.guide import Guide
from play.lessons.pointer import ABOVE, BELOW, LEFT, RIGHT, Target, area_target, widget_target

# The arrow comes from behind a piece, and so points at its partner. The key is the step to that.
_SIDES = {1: LEFT, -1: RIGHT, BOARD_SIZE: ABOVE, -BOARD_SIZE: BELOW}


class CorydorasGuide(Guide):
    """Points at one piece of a swap and then at the other. Its one name is "waves"."""

    board: CorydorasBoard

    def __init__(self, board: CorydorasBoard) -> None:
        super().__init__(board)
        self._best_swaps: dict[str, Swap | None] = {}  # by the pieces on the board

    def target(self, step: Step, move: Action | None) -> Target | None:
        if step.point == "waves":
            return widget_target(self.board.panel.cards[LEARNER])
        swap = action_to_swap(move) if move else self._best_swap() if step.free else None
        if swap is None:
            return None
        canvas, (cell, partner) = self.board.canvas, swap
        selected, caption = canvas.selected_cell, ""
        if selected == cell:
            cell, partner = partner, cell
        side = _SIDES[partner - cell]
        if selected is not None and selected != partner and selected - cell in _SIDES:
            # A click on the wanted piece would swap it with this neighbour.
            cell, caption = selected, "Click to let go"
        return area_target(canvas, square_at(cell_centre(cell), 1), side, caption)

    def _best_swap(self) -> Swap | None:
        """Return the learner's swap with the best first wave."""
        pieces = self.board.controller.view().public.board
        if pieces not in self._best_swaps:
            worth = partial(first_wave_points, pieces, LEARNER)
            self._best_swaps[pieces] = max(clearing_swaps(pieces, LEARNER), key=worth, default=None)
        return self._best_swaps[pieces]
