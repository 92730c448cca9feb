"""A learner's way through a lesson: which step they are at, and which moves it takes."""

from typing import Any, Protocol

from model.core.game import CLOCK
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.lessons.lesson import Lesson, Step

LEARNER, OPPONENT = 0, 1  # their seats
READ_FIRST = "There is nothing to play in this step. Press Next when you have read it."
LESSON_OVER = "The lesson is over. Press Play for a real level."


class Judge(Protocol):
    """What an attempt must know about a game, beyond its rules."""

    def is_incidental(self, action: Any) -> bool:
        """Return whether an action is no move, so that any step allows it."""

    def counts_as(self, action: Any, wanted: Any) -> bool:
        """Return whether an action is near enough to the move that a step asks for."""

    def has_happened(self, event: str) -> bool:
        """Return whether the event that a step's `until` names has happened."""


class Attempt:
    """One attempt at a lesson, played in a real match."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        # The match's log as it was at the start of each step so far.
        self._logs: list[list[tuple[int, Any]]] = [
            [(CLOCK, lesson.opening_ticks)] if lesson.opening_ticks else []
        ]
        self.go_back_to(0)

    @property
    def index(self) -> int:
        """The number of the present step, from 0."""
        return len(self._logs) - 1

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_at_last_step(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def wanted_move(self) -> Any:
        """The next of the step's `moves`, or None if there is none left."""
        return next(iter(self.step.moves[self._moves_made :]), None)

    @property
    def is_opponents_turn(self) -> bool:
        """Whether the opponent should act. Where both may, it waits for the learner's move."""
        return OPPONENT in self.match.to_act and LEARNER not in self.match.to_act

    def go_back_to(self, index: int) -> None:
        """Begin this step or an earlier one again. `match` is then a new one."""
        del self._logs[index + 1 :]
        lesson = self.lesson
        seats = [default_seat(LEARNER)]
        seats += [default_seat(OPPONENT, lesson.opponent)] if lesson.opponent else []
        self.match = Match(game_of(lesson.level), lesson.level, seats, lesson.seed)
        for seat, action in self._logs[-1]:
            self.match.act(seat, action)
        self._moves_made = self._replies_made = 0

    def advance(self) -> None:
        """Begin the next step."""
        assert not self.is_at_last_step
        self._logs.append(list(self.match.log))
        self._moves_made = self._replies_made = 0

    def objection_to(self, action: Any, judge: Judge) -> str:
        """Return why the step does not take the learner's action, or "" if it does."""
        step, wanted = self.step, self.wanted_move
        if step.free or judge.is_incidental(action):
            return ""
        if step.is_reading:
            return LESSON_OVER if self.is_at_last_step else READ_FIRST
        if wanted is not None and judge.counts_as(action, wanted):
            return ""
        return step.otherwise

    def count_move(self, action: Any, judge: Judge) -> None:
        """Note that the match has taken an action of the learner's."""
        if not judge.is_incidental(action):
            self._moves_made += 1

    def take_reply(self) -> Any:
        """Return the opponent's action: the step's next reply, or else its bot's choice."""
        number, match = self._replies_made, self.match
        self._replies_made += 1
        if number < len(self.step.replies):
            return self.step.replies[number]
        return match.game.bots[self.lesson.opponent](match.seed).choose(match.view(OPPONENT))

    def is_step_done(self, judge: Judge) -> bool:
        """Return whether all that the step asks for has been played. Reading is never done."""
        step = self.step
        if step.is_reading or self.is_opponents_turn:
            return False
        if step.until == "over":
            return self.match.outcome is not None
        return judge.has_happened(step.until) if step.until else self.wanted_move is None

    def is_step_lost(self, judge: Judge) -> bool:
        """Return whether the match has ended before the step could be done."""
        return bool(self.match.outcome) and not (self.step.is_reading or self.is_step_done(judge))
