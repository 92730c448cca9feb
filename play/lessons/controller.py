"""The controller of a lesson's match. It takes only the moves that the step asks for."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from model.core.game import CLOCK
from model.lessons.attempt import LEARNER, OPPONENT, Attempt, Judge
from play.match.controller import MatchController
from play.ui.theme import appearance


class LessonController(MatchController):
    """Runs an attempt's match. The script plays the opponent, and the lesson holds the clock."""

    turned_back = Signal(str)  # why the step did not take the learner's move
    moved = Signal()  # the step took a move of the learner's

    keeps_records = False
    judge: Judge  # set it before the learner can act

    def __init__(self, attempt: Attempt, parent: QObject) -> None:
        super().__init__(attempt.match, parent)
        self.allows_aids = False
        self.bot_runner.set_loop(None)
        self._attempt = attempt
        self._chosen_speed, self._is_clock_held = self.speed, False
        self._reply_timer = QTimer(self, singleShot=True)
        self._reply_timer.timeout.connect(self._reply)
        self.changed.connect(self._schedule_reply)
        self.hold_released.connect(self._schedule_reply)
        self.hold_clock(True)

    def hold_clock(self, held: bool) -> None:
        """Keep time still. Unlike a pause, this leaves the board as it looks in play."""
        if held != self._is_clock_held:
            self._is_clock_held = held
            self.set_speed(self._chosen_speed)

    def set_speed(self, speed: int) -> None:
        self._chosen_speed = speed
        super().set_speed(0 if self._is_clock_held else speed)

    def act(self, action: Any, seat: int | None = None) -> None:
        if seat == CLOCK:
            if not self._is_clock_held:
                super().act(action, CLOCK)
        elif objection := self._attempt.objection_to(action, self.judge):
            self.turned_back.emit(objection)
        else:
            before = self.match.state
            super().act(action, LEARNER)  # a lesson's level is small, so this is done at once
            if self.match.state is not before:
                self._attempt.count_move(action, self.judge)
                self.moved.emit()

    def _schedule_reply(self) -> None:
        if self._attempt.is_opponents_turn:
            self._reply_timer.start(0 if appearance().reduce_motion else self.pace_ms)

    def _reply(self) -> None:
        if not (self.paused or self.is_held) and self._attempt.is_opponents_turn:
            super().act(self._attempt.take_reply(), OPPONENT)
