"""The guide to the Corydoras board, for the lesson."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer

from model.games.corydoras.bots import first_wave_points
from model.games.corydoras.clears import Swap, clearing_swaps
from model.games.corydoras.level import BOARD_SIZE, QUARTER_SIZE
from model.games.corydoras.state import Action, action_to_swap
from model.lessons.attempt import LEARNER
from model.lessons.lesson import Step
from play.games.corydoras.board import CorydorasBoard
from play.games.corydoras.pieces import cell_centre, square_at
from play.graphics.canvas import Canvas
from play.lessons.guide import Guide
from play.lessons.pointer import ABOVE, BELOW, LEFT, RIGHT, Target, area_target, widget_target

# The arrow comes from behind a piece, and so points at its partner. The key is the step to that.
_SIDES = {1: LEFT, -1: RIGHT, BOARD_SIZE: ABOVE, -BOARD_SIZE: BELOW}


class _TopHalfFraming(QObject):
    """Keeps a canvas zoomed in on the two quarters that the lesson plays in."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:  # the timer lets the canvas adapt first
            area, room = self._canvas.level_scene.extent(), self._canvas.viewport().size()
            area.setBottom(QUARTER_SIZE + 0.4)
            zoom = min(room.width() / area.width(), room.height() / area.height())
            QTimer.singleShot(0, self, lambda: self._canvas.look_at(area.center(), 0.97 * zoom))
        return False


class CorydorasGuide(Guide):
    """Points at one piece of a swap and then at the other. Its one name is "waves"."""

    board: CorydorasBoard

    def __init__(self, board: CorydorasBoard) -> None:
        super().__init__(board)
        _TopHalfFraming(board.canvas)
        self._best_swaps: dict[str, Swap | None] = {}  # by the pieces on the board

    def target(self, step: Step, move: Action | None) -> Target | None:
        if step.point == "waves":
            return widget_target(self.board.panel.turn_log)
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
