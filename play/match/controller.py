"""A match in progress: it asks the bots, runs the clock, and takes moves back."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.match import Match, round_trip
from model.core.seats import Seat
from play.match.bot_runner import BotRequest, BotRunner
from play.ui.theme import appearance

PACE_MS = 260  # between a move and a bot's answer, so that each can be followed
_MAX_TICKS_AT_ONCE = 10  # after a stall the clock catches up this far, and no further
_FRAME_MS = 16


class MatchController(QObject):
    changed = Signal(bool)  # true if by one more action, which may be animated
    refused = Signal(str)
    hold_released = Signal()  # a hold has ended
    frame_due = Signal()  # a frame is due between two ticks

    def __init__(self, match: Match, parent: QObject | None = None, opening: int = 0) -> None:
        """The first `opening` actions set the scene, and are not taken back."""
        super().__init__(parent)
        self.match = match
        self.opening = opening
        self.paused = False
        self.clock_stopped, self.speed = False, 1  # the clock alone
        self.tick_fraction = 0.0  # the share of the next tick that has passed
        self.is_held = self.designing = False
        self.pace_ms = PACE_MS
        self.shared_screen = match.game.hidden_information and len(match.human_seats) > 1
        self.curtain_down = False  # the viewer has changed, and must not be seen by the last one
        self._viewer: int | None = None
        self._bots = match.new_bots()
        self.bot_runner = BotRunner(self)
        self.bot_runner.action_chosen.connect(self._bot_chose)
        self.bot_runner.failed.connect(self._advance)
        self._log_before_restart: list[tuple[int, Any]] = []  # by the last restart
        self._last_bot = -1
        self._bot_timer = QTimer(self, singleShot=True)
        self._bot_timer.timeout.connect(self._ask_next_bot)
        self._tick_timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._tick_timer.timeout.connect(self._tick)
        self._since_start, self._ticks = QElapsedTimer(), 0
        self._advance()

    @property
    def viewer(self) -> int | None:
        """Whose view is shown: the person to act, or the last who did. None for an onlooker."""
        return self._viewer

    @property
    def can_act(self) -> bool:
        return self._viewer in self.match.to_act and not (self.paused or self.curtain_down)

    @property
    def controllable_seats(self) -> tuple[int, ...]:
        """The seats to act for which the person at this screen may speak, bots included."""
        return self.match.to_act

    def view(self) -> Any:
        return self.match.view(self._viewer)

    def lift_curtain(self) -> None:
        """The viewer is alone at the screen."""
        self.curtain_down = False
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
        self._advance()
        self.changed.emit(True)

    @property
    def can_take_back(self) -> bool:
        if not self.match.game.allows_take_back:
            return False
        if self._take_back_point() is None:
            return bool(self._log_before_restart)
        return not self.shared_screen  # he would order again knowing the other's order

    def take_back(self) -> None:
        """A person's latest action and all that followed it; or else a restart."""
        if (count := self._take_back_point()) is not None:
            self._rewind(count)
        elif self._log_before_restart:
            log, self._log_before_restart = self._log_before_restart, []
            self._rewind(self.opening, then=log)

    def restart(self) -> None:
        if self._take_back_point() is not None:
            self._log_before_restart = self.match.log[self.opening :]
        self._viewer = None
        self._rewind(self.opening)

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._stop_bots()
        self._advance()

    @property
    def is_clock_running(self) -> bool:
        return self._tick_timer.isActive()

    def set_held(self, held: bool) -> None:
        """While a board is still showing a move, the bots, the replay and the results wait."""
        was, self.is_held = self.is_held, held
        if held:
            self._bot_timer.stop()
        elif was:
            self._advance()
            self.hold_released.emit()

    def set_clock_stopped(self, halted: bool) -> None:
        """Stop the clock. Unlike in a pause, people may still act."""
        self.clock_stopped = halted
        self._advance()

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self._tick_timer.stop()
        self._advance()

    def tick_once(self) -> None:
        """One tick."""
        if (clock := self.match.game.clock) and CLOCK in self.match.to_act and not self.paused:
            self.act(clock.tick, CLOCK)

    def _take_back_point(self) -> int | None:
        """The length of the log before a person's latest action."""
        people, log = self.match.human_seats, self.match.log
        return next(
            (n for n in reversed(range(self.opening, len(log))) if log[n][0] in people), None
        )

    def _rewind(self, count: int, then: Sequence[tuple[int, Any]] = ()) -> None:
        self.match.rewind(count)
        for seat, action in then:
            self.match.act(seat, action)
        self._stop_bots()
        self._bots = self.match.new_bots()  # they must forget what was taken back
        self._advance()
        self.changed.emit(False)

    def _stop_bots(self) -> None:
        self.bot_runner.cancel()
        self._bot_timer.stop()

    def _advance(self) -> None:
        to_act, people, clock = self.match.to_act, self.match.human_seats, self.match.game.clock
        waiting = [seat for seat in people if seat in to_act]
        if self._viewer not in waiting and (waiting or self._viewer is None):
            self._viewer = next(iter(waiting or people), None)
            self.curtain_down = self.shared_screen and bool(waiting)
        if clock and CLOCK in to_act and not (self.paused or self.clock_stopped):
            if not self._tick_timer.isActive():
                self._since_start.start()
                self._ticks = 0
                self._tick_timer.start(
                    _FRAME_MS if clock.batches_ticks else round(clock.seconds * 1000)
                )
        else:
            self._tick_timer.stop()
            self.tick_fraction = 0.0
        if self.bot_runner.request and self._last_bot not in to_act:
            self._stop_bots()
        busy = self.paused or self.is_held or self.bot_runner.request or self._bot_timer.isActive()
        if not busy and self._bots_to_act():
            pace = self.pace_ms // max(1, len(self._bots) // 2)
            self._bot_timer.start(0 if appearance().reduce_motion or clock else pace)

    def _bots_to_act(self) -> Sequence[int]:
        bots = self._bots
        return [seat for seat in self.match.to_act if seat in bots and not bots[seat].exhausted]

    def _ask_next_bot(self) -> None:
        if seats := self._bots_to_act():
            # In turn, since in real time all of them may always act.
            seat = self._last_bot = next((s for s in seats if s > self._last_bot), seats[0])
            match, tag = self.match, (seat, self.match.state)
            self.bot_runner.ask(self._bots[seat], match.view(seat), match.seats[seat].name, tag)

    def _bot_chose(self, question: BotRequest, action: Any) -> None:
        if action is None:  # it is asked again at the next tick
            return
        seat, state_seen = question.tag
        try:
            self.match.act(seat, action)
        except Exception as error:
            if isinstance(error, Refused) and self._was_legal(state_seen, seat, action):
                self._advance()  # the clock moved on while it thought, which is not its fault
            else:
                self.bot_runner.replace_bot(question, question.bot.blame(error))
            return
        self._advance()
        self.changed.emit(True)

    def _was_legal(self, state: Any, seat: int, action: Any) -> bool:
        game = self.match.game
        try:
            game.apply(state, seat, round_trip(action, game.action_type, "the action"))
        except Refused:
            return False
        return True

    def _tick(self) -> None:
        clock = self.match.game.clock
        assert clock
        due, self.tick_fraction = divmod(
            self._since_start.elapsed() / 1000 * self.speed / clock.seconds, 1
        )
        owed, self._ticks = min(int(due) - self._ticks, _MAX_TICKS_AT_ONCE + self.speed), int(due)
        if not owed:
            self.frame_due.emit()
        for action in [owed] * (owed > 0) if clock.batches_ticks else [clock.tick] * owed:
            if CLOCK in self.match.to_act:
                self.act(action, CLOCK)


def seat_name(seat: Seat) -> str:
    return f"{seat.name} ({seat.bot} bot)" if seat.bot else seat.name
