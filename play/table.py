"""A match in progress: it asks the bots, runs the clock, and takes moves back."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from model.errors import Refused
from model.game import CLOCK
from model.match import Match, as_loaded
from model.seats import Seat
from play.look import look
from play.thinker import Question, Thinker

PACE_MS = 260  # between a move and a bot's answer, so that each can be followed
_MOST_TICKS_AT_ONCE = 10  # after a stall the clock catches up this far, and no further
_FRAME_MS = 16


class Table(QObject):
    changed = Signal(bool)  # true if by one more action, which may be animated
    refused = Signal(str)
    freed = Signal()  # a hold has ended
    drifted = Signal()  # a frame is due between two ticks

    def __init__(self, match: Match, parent: QObject | None = None, opening: int = 0) -> None:
        """The first `opening` actions set the scene, and are not taken back."""
        super().__init__(parent)
        self.match = match
        self.opening = opening
        self.paused = False
        self.halted, self.speed = False, 1  # the clock alone
        self.drift = 0.0  # the share of the next tick that has passed
        self.held = self.designing = False
        self.pace_ms = PACE_MS
        self.shared_screen = match.game.secret and len(match.people) > 1
        self.covered = False  # the viewer has changed, and must not be seen by the last one
        self._viewer: int | None = None
        self._bots = match.new_bots()
        self.thinker = Thinker(self)
        self.thinker.chose.connect(self._bot_chose)
        self.thinker.failed.connect(self._carry_on)
        self._abandoned: list[tuple[int, Any]] = []  # by the last restart
        self._last_bot = -1
        self._pace = QTimer(self, singleShot=True)
        self._pace.timeout.connect(self._ask_a_bot)
        self._ticker = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._tick)
        self._since_start, self._ticks = QElapsedTimer(), 0
        self._carry_on()

    @property
    def viewer(self) -> int | None:
        """Whose view is shown: the person to act, or the last who did. None for an onlooker."""
        return self._viewer

    @property
    def person_to_act(self) -> bool:
        return self._viewer in self.match.to_act and not (self.paused or self.covered)

    @property
    def at_command(self) -> tuple[int, ...]:
        """The seats to act for which the person at this screen may speak, bots included."""
        return self.match.to_act

    def view(self) -> Any:
        return self.match.view(self._viewer)

    def uncover(self) -> None:
        """The viewer is alone at the screen."""
        self.covered = False
        self.changed.emit(True)

    def act(self, action: Any, seat: int | None = None) -> None:
        """For the person whose view is shown, unless another seat is named."""
        seat = self._viewer if seat is None else seat
        try:
            if seat is None:
                raise Refused("only bots are playing")
            self.match.act(seat, action)
        except Refused as error:
            self.refused.emit(str(error))
            return
        self._carry_on()
        self.changed.emit(True)

    @property
    def can_take_back(self) -> bool:
        if not self.match.game.takes_back:
            return False
        if self._before_latest() is None:
            return bool(self._abandoned)
        return not self.shared_screen  # he would order again knowing the other's order

    def take_back(self) -> None:
        """A person's latest action and all that followed it; or else a restart."""
        if (count := self._before_latest()) is not None:
            self._rewind(count)
        elif self._abandoned:
            log, self._abandoned = self._abandoned, []
            self._rewind(self.opening, then=log)

    def restart(self) -> None:
        if self._before_latest() is not None:
            self._abandoned = self.match.log[self.opening :]
        self._viewer = None
        self._rewind(self.opening)

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._stop_bots()
        self._carry_on()

    @property
    def running(self) -> bool:
        return self._ticker.isActive()

    def hold(self, held: bool) -> None:
        """While a board is still showing a move, the bots, the replay and the results wait."""
        was, self.held = self.held, held
        if held:
            self._pace.stop()
        elif was:
            self._carry_on()
            self.freed.emit()

    def halt(self, halted: bool) -> None:
        """Stop the clock. Unlike in a pause, people may still act."""
        self.halted = halted
        self._carry_on()

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self._ticker.stop()
        self._carry_on()

    def step(self) -> None:
        """One tick."""
        if (clock := self.match.game.clock) and CLOCK in self.match.to_act and not self.paused:
            self.act(clock.tick, CLOCK)

    def _before_latest(self) -> int | None:
        """The length of the log before a person's latest action."""
        people, log = self.match.people, self.match.log
        return next(
            (n for n in reversed(range(self.opening, len(log))) if log[n][0] in people), None
        )

    def _rewind(self, count: int, then: Sequence[tuple[int, Any]] = ()) -> None:
        self.match.rewind(count)
        for seat, action in then:
            self.match.act(seat, action)
        self._stop_bots()
        self._bots = self.match.new_bots()  # they must forget what was taken back
        self._carry_on()
        self.changed.emit(False)

    def _stop_bots(self) -> None:
        self.thinker.cancel()
        self._pace.stop()

    def _carry_on(self) -> None:
        to_act, people, clock = self.match.to_act, self.match.people, self.match.game.clock
        waiting = [seat for seat in people if seat in to_act]
        if self._viewer not in waiting and (waiting or self._viewer is None):
            self._viewer = next(iter(waiting or people), None)
            self.covered = self.shared_screen and bool(waiting)
        if clock and CLOCK in to_act and not (self.paused or self.halted):
            if not self._ticker.isActive():
                self._since_start.start()
                self._ticks = 0
                self._ticker.start(_FRAME_MS if clock.batches else round(clock.seconds * 1000))
        else:
            self._ticker.stop()
            self.drift = 0.0
        if self.thinker.question and self._last_bot not in to_act:
            self._stop_bots()
        busy = self.paused or self.held or self.thinker.question or self._pace.isActive()
        if not busy and self._bots_to_act():
            pace = self.pace_ms // max(1, len(self._bots) // 2)
            self._pace.start(0 if look().calm or clock else pace)

    def _bots_to_act(self) -> Sequence[int]:
        bots = self._bots
        return [seat for seat in self.match.to_act if seat in bots and not bots[seat].exhausted]

    def _ask_a_bot(self) -> None:
        if seats := self._bots_to_act():
            # In turn, since in real time all of them may always act.
            seat = self._last_bot = next((s for s in seats if s > self._last_bot), seats[0])
            match, tag = self.match, (seat, self.match.state)
            self.thinker.ask(self._bots[seat], match.view(seat), match.seats[seat].name, tag)

    def _bot_chose(self, question: Question, action: Any) -> None:
        if action is None:  # it is asked again at the next tick
            return
        seat, state_seen = question.tag
        try:
            self.match.act(seat, action)
        except Exception as error:
            if isinstance(error, Refused) and self._was_legal(state_seen, seat, action):
                self._carry_on()  # the clock moved on while it thought, which is not its fault
            else:
                self.thinker.fail(question, question.bot.blame(error))
            return
        self._carry_on()
        self.changed.emit(True)

    def _was_legal(self, state: Any, seat: int, action: Any) -> bool:
        game = self.match.game
        try:
            game.apply(state, seat, as_loaded(action, game.action_type, "the action"))
        except Refused:
            return False
        return True

    def _tick(self) -> None:
        clock = self.match.game.clock
        assert clock
        due, self.drift = divmod(self._since_start.elapsed() / 1000 * self.speed / clock.seconds, 1)
        owed, self._ticks = min(int(due) - self._ticks, _MOST_TICKS_AT_ONCE + self.speed), int(due)
        if not owed:
            self.drifted.emit()
        for action in [owed] * (owed > 0) if clock.batches else [clock.tick] * owed:
            if CLOCK in self.match.to_act:
                self.act(action, CLOCK)


def seat_name(seat: Seat) -> str:
    return f"{seat.name} ({seat.bot} bot)" if seat.bot else seat.name
