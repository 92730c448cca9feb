"""The guide to the race board, for the lesson."""

from PySide6.QtCore import QPointF

from model.core.bots import STRONG
from model.games.racetrack.level import GridPoint
from model.games.racetrack.state import RacetrackState, RacetrackView
from model.lessons.lesson import Step
from play.app.background import BackgroundWorker
from play.games.racetrack.board import RacetrackBoard
from play.lessons.guide import Guide
from play.lessons.pointer import BELOW, Target, point_target

_MIN_ZOOM = 15


class RacetrackGuide(Guide):
    """Points at grid points. In free play it points at the move that the strong bot would make.

    Its event is "gate N", once the car has passed so many gates.
    """

    board: RacetrackBoard

    def __init__(self, board: RacetrackBoard) -> None:
        super().__init__(board)
        board.ghost.hide()
        # With less room than this, the canvas would stop showing the whole track.
        board.canvas.setMinimumSize((board.scene.extent().size() * _MIN_ZOOM).toSize())
        self._asked_about: RacetrackState | None = None
        self._suggestion: GridPoint | None = None
        self._worker = BackgroundWorker(board)
        self._worker.finished.connect(self._take_suggestion)

    @property
    def _race(self) -> RacetrackState:
        view: RacetrackView = self.board.controller.view()
        return view.race

    def target(self, step: Step, move: GridPoint | None) -> Target | None:
        point = self._suggested_move() if step.free else move or step.point
        if not isinstance(point, tuple):
            return None
        car, side = self._race.cars[0], BELOW
        if car.at:  # the arrow comes from outside the nine options, so that it hides few of them
            (x, y), (vx, vy) = car.at, car.velocity
            outwards = round(point[0] - x - vx), round(point[1] - y - vy)
            side = outwards if any(outwards) and outwards != (-_sign(vx), -_sign(vy)) else side
        return point_target(self.board.canvas, QPointF(*point), 0.55, side)

    def has_happened(self, event: str) -> bool:
        return self._race.cars[0].passed >= int(event.removeprefix("gate "))

    def _suggested_move(self) -> GridPoint | None:
        """Return the strong bot's move, or None while it is still thinking."""
        controller = self.board.controller
        if self._race is not self._asked_about:
            self._asked_about, self._suggestion = self._race, None
            bot, view = controller.match.game.bots[STRONG](0), controller.view()
            self._worker.run(view.race, lambda progress: bot.choose(view, progress))
        return self._suggestion

    def _take_suggestion(self, race: RacetrackState, point: GridPoint) -> None:
        if race is self._asked_about:
            self._suggestion = point


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
