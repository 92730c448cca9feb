"""A match in progress in this process: it asks the bots, runs the clock, and takes moves back."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from model.core.game import CLOCK
from model.core.match import Aid, Match, PreparedAction
from play.match.base_controller import BaseController
from play.match.bot_runner import BotRunner
from play.match.step_queue import StepQueue
from play.ui.theme import appearance

_MAX_TICKS_AT_ONCE = 10  # after a stall the clock catches up this far, and no further
_FRAME_MS = 16
_AIDS_THAT_LOOK_AHEAD = ("take back", "saved position")


class _Rewind(NamedTuple):
    """A way back: to a length of the log, and then on by some actions."""

    length: int
    then: Sequence[tuple[int, Any]]
    log_before_restart: list[tuple[int, Any]]  # this and the next are the controller's afterwards
    kept_count: int
    aids: frozenset[tuple[int, Aid]]  # the match's afterwards


class MatchController(BaseController):
    """Runs a `Match` for the people at this screen. It starts as soon as it is made."""

    frame_due = Signal()  # a frame is due between two ticks; see `tick_fraction`

    match: Match

    def __init__(self, match: Match, parent: QObject | None = None, opening: int = 0) -> None:
        """The first `opening` actions set the scene, and are not taken back."""
        super().__init__(match, parent)
        self.opening = opening
        self.paused = False  # nobody may act: not people, bots or the clock
        self.clock_stopped = False  # people and bots may still act
        self.speed = 1  # how many times faster than real time the clock runs
        self.tick_fraction = 0.0  # the share of the next tick that has passed
        self.curtain_down = False  # the viewer has changed, and the last one must not see this view
        self._viewer: int | None = None
        self._log_before_restart: list[tuple[int, Any]] = []
        self._aids_before_restart = match.aids
        self._was_over = match.outcome is not None  # when it was opened, so it may be anyone's
        self._kept_count = 0  # the actions that the last restart took again, after the opening
        self.steps = StepQueue(self, match.game.has_slow_steps(match.level))
        self.steps.refused.connect(self.refused)
        self.bot_runner = BotRunner(self, self._bot_delay_ms)
        self.bot_runner.set_loop(match.new_bot_loop())
        self.bot_runner.acted.connect(self._after_action)
        self._tick_timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._tick_timer.timeout.connect(self._run_due_ticks)
        self._since_clock_start, self._ticks_run = QElapsedTimer(), 0
        self._advance()

    @property
    def viewer(self) -> int | None:
        return self._viewer

    @property
    def can_act(self) -> bool:
        return self._viewer in self.match.to_act and not (self.paused or self.curtain_down)

    @property
    def controllable_seats(self) -> tuple[int, ...]:
        return self.match.to_act

    def lift_curtain(self) -> None:
        """Show the viewer's view, now that they are alone at the screen."""
        self.curtain_down = False
        self.changed.emit(True)

    def act(self, action: Any, seat: int | None = None) -> None:
        seat = self._viewer if seat is None else seat
        if seat is None:
            self.refused.emit("only bots are playing")
            return
        match = self.match
        if seat != CLOCK and any(aid in _AIDS_THAT_LOOK_AHEAD for _, aid in match.aids):
            action = match.game.with_new_luck(match.level, action, 1 + secrets.randbits(31))
        self.steps.add(partial(match.prepare, seat, action), self._commit)

    def _commit(self, prepared: PreparedAction) -> None:
        self.match.commit(prepared)
        self._after_action()

    @property
    def seats_that_may_resign(self) -> list[int]:
        """The people who are still playing."""
        match = self.match
        playing = (n for n in match.human_seats if not (match.outcome or n in match.resigned))
        return [seat for seat in playing if not match.has_finished(seat)]

    def resign(self, seat: int) -> None:
        """Take a seat out of the match. Raises `Refused` if it cannot resign."""
        self.match.resign(seat)
        self.curtain_down = self.curtain_down and self.match.outcome is None
        self._after_action()

    def use_aid(self, aid: Aid) -> None:
        """A hint is for the viewer. Whatever is drawn on the board helps everyone at the screen."""
        seats = [n for n in self.match.human_seats if aid != "hint" or n == self._viewer]
        if self.match.outcome is None and any((n, aid) not in self.match.aids for n in seats):
            for seat in seats:
                self.match.record_aid(seat, aid)
            super().use_aid(aid)

    def preview_aid(self, aid: Aid) -> None:
        self._aids_before_restart |= {(seat, aid) for seat in self.match.human_seats}

    @property
    def can_take_back(self) -> bool:
        if not (self.match.game.allows_take_back and self.allows_aids):
            return False
        if self._take_back_point() is None:
            return bool(self._log_before_restart)
        return not self.shared_screen  # a player would order again knowing the other's order

    def take_back(self) -> None:
        """Undo a person's latest action and all that followed it; with none, undo a restart."""

        def plan() -> _Rewind:
            log, aids = self.match.log, self.match.aids
            if (count := self._take_back_point()) is not None:
                if not self.match.game.has_free_retries(self.match.level):
                    aids |= {(log[count][0], "take back")}
                return _Rewind(count, (), self._log_before_restart, self._kept_count, aids)
            if self._log_before_restart:
                aids |= self._aids_before_restart
                return _Rewind(self.opening, self._log_before_restart, [], 0, aids)
            return _Rewind(len(log), (), [], 0, aids)

        self._rewind(plan)

    def restart(self, kept: Sequence[Any] = ()) -> None:
        """Go back to the opening, with the same seed, for an attempt that has had no help yet.

        The first seat takes the `kept` actions.
        """

        def plan() -> _Rewind:
            has_acted = self._take_back_point() is not None
            undone = self.match.log[self.opening :] if has_acted else self._log_before_restart
            earlier = frozenset() if has_acted else self._aids_before_restart
            self._aids_before_restart = self.match.aids | earlier
            again = [(0, action) for action in kept]
            return _Rewind(self.opening, again, undone, len(kept), frozenset())

        self._viewer = None
        self._rewind(plan)

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        if paused:
            self.steps.clear()
        self.bot_runner.cancel()
        self._advance()

    @property
    def is_clock_running(self) -> bool:
        return self._tick_timer.isActive()

    def set_held(self, held: bool) -> None:
        super().set_held(held)
        self.bot_runner.advance()

    def set_clock_stopped(self, stopped: bool) -> None:
        self.clock_stopped = stopped
        self._advance()

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self._tick_timer.stop()
        self._advance()

    def tick_once(self) -> None:
        """Let one tick pass, even while the clock is stopped."""
        if (clock := self.match.game.clock) and CLOCK in self.match.to_act and not self.paused:
            self.act(clock.tick, CLOCK)

    def _take_back_point(self) -> int | None:
        """Return the length that the log had before a person's latest action."""
        people, log = self.match.human_seats, self.match.log
        return next(
            (
                n
                for n in reversed(range(self.opening + self._kept_count, len(log)))
                if log[n][0] in people
            ),
            None,
        )

    def _rewind(self, plan: Callable[[], _Rewind]) -> None:
        """`plan` is called once the steps before this one have been taken."""
        if self._was_over:
            self._was_over = False
            self.match.record_saved_position()

        def prepare() -> tuple[_Rewind, Any, list[PreparedAction]]:
            rewind, actions, game = plan(), [], self.match.game
            state = rewound = self.match.state_after(rewind.length)
            for seat, action in rewind.then:
                actions.append(PreparedAction(seat, action, state, game.apply(state, seat, action)))
                state = actions[-1].after
            return rewind, rewound, actions

        def commit(prepared: tuple[_Rewind, Any, list[PreparedAction]]) -> None:
            rewind, rewound, actions = prepared
            self.match.rewind(rewind.length, rewound)
            self.match.aids = rewind.aids
            for action in actions:
                self.match.commit(action)
            self._log_before_restart, self._kept_count = (
                rewind.log_before_restart,
                rewind.kept_count,
            )
            self.bot_runner.set_loop(self.match.new_bot_loop())  # they must forget what is undone
            self._advance()
            self.changed.emit(False)

        self.steps.add(prepare, commit)

    def _after_action(self) -> None:
        self._advance()
        self.changed.emit(True)

    def _advance(self) -> None:
        """Bring the viewer, the clock and the bots into line with the match's state."""
        self._choose_viewer()
        self._start_or_stop_clock()
        self.bot_runner.advance()

    def _choose_viewer(self) -> None:
        people, to_act = self.match.human_seats, self.match.to_act
        waiting = [seat for seat in people if seat in to_act]
        if self._viewer not in waiting and (waiting or self._viewer is None):
            self._viewer = next(iter(waiting or people), None)
            self.curtain_down = self.shared_screen and bool(waiting)

    def _start_or_stop_clock(self) -> None:
        clock = self.match.game.clock
        if not clock or CLOCK not in self.match.to_act or self.paused or self.clock_stopped:
            self._tick_timer.stop()
            self.tick_fraction = 0.0
        elif not self._tick_timer.isActive():
            self._since_clock_start.start()
            self._ticks_run = 0
            interval = _FRAME_MS if clock.batches_ticks else round(clock.seconds * 1000)
            self._tick_timer.start(interval)

    def _bot_delay_ms(self) -> int | None:
        if self.paused or self.is_held:
            return None
        if appearance().reduce_motion or self.match.game.clock:
            return 0
        bot_count = len(self.match.seats) - len(self.match.human_seats)
        return self.pace_ms // max(1, bot_count // 2)  # many bots share the pause

    def _run_due_ticks(self) -> None:
        clock = self.match.game.clock
        assert clock
        if self.steps.is_busy:
            return
        seconds = self._since_clock_start.elapsed() / 1000 * self.speed
        due, self.tick_fraction = divmod(seconds / clock.seconds, 1)
        owed = min(int(due) - self._ticks_run, _MAX_TICKS_AT_ONCE + self.speed)
        self._ticks_run = int(due)
        if not owed:
            self.frame_due.emit()
            return
        for action in [owed] if clock.batches_ticks else [clock.tick] * owed:
            if CLOCK in self.match.to_act:
                self.act(action, CLOCK)
