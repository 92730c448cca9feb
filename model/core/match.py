"""A match is a level, a seed and a log of actions. Everything else is replayed from those."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Annotated, Any, Literal, Protocol

import msgspec

from model.core.bot_loop import AskAgain, BotLoop, BotTurn
from model.core.errors import Refused
from model.core.game import CLOCK, MAX_TICKS_PER_ACTION, AnyGame, Outcome
from model.core.level import Level, digest, round_trip
from model.core.progress import Progress, no_progress
from model.core.resigning import outcome_without, state_without
from model.core.seat_bot import BotFailed, SeatBot
from model.core.seats import Seat

# A long log keeps some of its states, evenly spread, and replays the rest on demand.
_SNAPSHOT_INTERVAL, _MAX_SNAPSHOTS = 4, 24
_SEED, _SEATS = Annotated[int, msgspec.Meta(ge=0)], tuple[Seat, ...]

Aid = Literal["hint", "ghost", "take back", "whole map", "saved position", "stand-in"]
"""Help that makes a seat's result practice.

The ghost is that of the best possible lap. A saved position is one that was opened from a file, and
so can be tried again and again. A stand-in is a bot that plays for an absent guest.
"""


class VisibleMatch(Protocol):
    """What a board may read of a match. A guest has this much, and no state, seed or log."""

    game: AnyGame
    level: Level
    seats: tuple[Seat, ...]

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act now."""

    @property
    def outcome(self) -> Outcome | None:
        """The result, once the match is over."""

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned, in the order in which they did."""

    @property
    def human_seats(self) -> list[int]:
        """The seats that people play at this screen."""

    def view(self, seat: int | None) -> Any:
        """Return the seat's present view. A guest gets their own, whichever seat is named."""

    def views(self, counts: range, seat: int | None) -> list[Any]:
        """Return the seat's view after each of the given numbers of actions, where it is known."""


class PreparedAction(msgspec.Struct, frozen=True):
    """An action, with the states before and after it."""

    seat: int
    action: Any
    before: Any
    after: Any


class Match:
    """A match whose state is in this process. It is a `VisibleMatch` too."""

    def __init__(self, game: AnyGame, level: Level, seats: Sequence[Seat], seed: int) -> None:
        """Raises `Refused` if the game cannot be played on this level by these seats."""
        check_seats(game, [seat.bot for seat in seats])
        self.game = game
        self.level = level
        self.seats: tuple[Seat, ...] = round_trip(tuple(seats), _SEATS, "a seat")
        self.seed: int = round_trip(seed, _SEED, "the seed")
        self.log: list[tuple[int, Any]] = []  # each seat that acted, with its action
        self.aids: frozenset[tuple[int, Aid]] = frozenset()  # each seat that had help, with which
        # Each seat that resigned, after the number of actions that the log had then.
        self.resignations: list[tuple[int, int]] = []
        self.state = game.start(level, len(seats), seed)
        self._ticks = 0  # the sum of the log's batched ticks
        self._snapshots, self._snapshot_interval = [self.state], _SNAPSHOT_INTERVAL

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.game.to_act(self.state)

    @property
    def outcome(self) -> Outcome | None:
        outcome = self.game.outcome(self.state)
        return outcome_without(outcome, self.resigned) if outcome and self.resignations else outcome

    @property
    def resigned(self) -> tuple[int, ...]:
        return tuple(seat for _, seat in self.resignations)

    @property
    def human_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def has_person_acted(self) -> bool:
        people = self.human_seats
        return any(seat in people for seat, _ in self.log)

    @property
    def is_walkover(self) -> bool:
        """Whether every seat but one has resigned."""
        return 0 < len(self.resignations) == len(self.seats) - 1

    @property
    def step(self) -> int:
        """How many steps have been played. See `Game.step_at`."""
        return self.game.step_at(len(self.log), self._ticks)

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def aids_of(self, seat: int) -> list[Aid]:
        """Return the help that a seat has had. With any, its result is practice."""
        return sorted(aid for who, aid in self.aids if who == seat)

    def record_aid(self, seat: int, aid: Aid) -> None:
        """Note that a seat has had help. Rewinding the log does not undo this."""
        if seat not in range(len(self.seats)):
            raise Refused(f"there is no seat {seat} to have had help")
        self.aids |= {(seat, aid)}

    def record_saved_position(self) -> None:
        """Note that the people go on from a position that was opened from a file."""
        if self.has_person_acted:
            self.aids |= {(seat, "saved position") for seat in self.human_seats}

    def has_finished(self, seat: int) -> bool:
        """Return whether the seat has reached a finish that others may still be short of."""
        network = self.game.network
        return bool(network and network.has_finished and network.has_finished(self.state, seat))

    def resign(self, seat: int) -> None:
        """Take a seat out of the match, and rank it last. Raises `Refused` if it cannot resign.

        The others play on if two or more remain.
        """
        network = self.game.network
        if not (network and network.resigning):
            raise Refused("nobody can resign in this game")
        if seat not in range(len(self.seats)):
            raise Refused(f"there is no seat {seat} to resign")
        if self.outcome:
            raise Refused("the match is over")
        if seat in self.resigned:
            raise Refused("that seat has resigned already")
        if self.has_finished(seat):
            raise Refused("that seat has finished already")
        self.resignations.append((len(self.log), seat))
        self.state = self._without_resigned(self.state, len(self.log))

    def undo_resignation(self) -> None:
        """Forget the latest resignation, which no action may have followed."""
        self.resignations.pop()
        self.rewind(len(self.log))

    def act(self, seat: int, action: Any) -> Any:
        """Take an action and return it, both in the form that loading the match would give it.

        Raises `Refused`, and then nothing has changed.
        """
        return self.commit(self.prepare(seat, action))

    def prepare(self, seat: int, action: Any) -> PreparedAction:
        """Work out what an action leads to, and change nothing. Any thread may call it."""
        if type(seat) is not int:
            raise Refused(f"{seat!r:.40} is not the number of a seat")
        return self._prepare_checked(seat, round_trip(action, self.game.action_type, "the action"))

    def _prepare_checked(self, seat: int, action: Any) -> PreparedAction:
        before = self.state
        after = self.game.apply(before, seat, action)
        if self.resignations:
            after = self._without_resigned(after, len(self.log))
        return PreparedAction(seat, action, before, after)

    def commit(self, prepared: PreparedAction) -> Any:
        """Take a prepared action, as `act` does. If the match has moved on, it is done anew."""
        if prepared.before is not self.state:
            prepared = self.prepare(prepared.seat, prepared.action)
        seat, action, self.state = prepared.seat, prepared.action, prepared.after
        if seat == CLOCK and self.game.steps_are_ticks:
            self._log_ticks(action)
        else:
            self.log.append((seat, action))
        if len(self.log) % self._snapshot_interval == 0:
            self._take_snapshot()
        return action

    def state_after(self, count: int) -> Any:
        """Return the state as it was once the first `count` actions had been taken."""
        snapshot = count // self._snapshot_interval
        first = snapshot * self._snapshot_interval
        state = self._with_resignations_at(self._snapshots[snapshot], first)
        for index in range(first, min(count, len(self.log))):
            state = self._replay_action(state, index)
        return state

    def states(self, first: int, last: int) -> Iterator[Any]:
        """Yield `state_after` for each count from `first` to `last`, both included."""
        yield (state := self.state_after(first))
        for index in range(first, min(last, len(self.log))):
            yield (state := self._replay_action(state, index))

    def views(self, counts: range, seat: int | None) -> list[Any]:
        states = islice(
            self.states(counts.start, counts.stop), 0, counts.stop - counts.start, counts.step
        )
        return [self.game.view(state, seat) for state in states]

    def rewind(self, count: int, state: Any = None) -> None:
        """Forget all but the first `count` actions. `state` is `state_after` them, if known."""
        self.state = self.state_after(count) if state is None else state
        del self.log[count:]
        self.resignations = [each for each in self.resignations if each[0] <= count]
        del self._snapshots[count // self._snapshot_interval + 1 :]
        if self.game.steps_are_ticks:
            self._ticks = sum(action for seat, action in self.log if seat == CLOCK)

    def checksum(self) -> str:
        """Return a digest of the present state, which a saved match keeps."""
        return digest(self.game.checksum_facts(self.state))

    def new_bot_loop(self) -> BotLoop:
        """Return a loop with fresh bots. The same match gives them the same seeds every time."""
        return BotLoop(self.game, _LocalBotSeats(self), self.seed)

    def new_bots(self) -> dict[int, SeatBot]:
        """Return a fresh bot for each bot's seat, seeded as the loop seeds it."""
        loop = self.new_bot_loop()
        return {n: loop.bot_in(n, seat.bot) for n, seat in enumerate(self.seats) if seat.bot}

    def play_out(self, progress: Progress = no_progress) -> Outcome:
        """Let the bots and the clock finish a match that has no people in it.

        Raises `BotFailed` if a bot cannot finish it, and whatever a bot itself raises.
        """
        for _ in self.play_steps(progress):
            pass
        assert self.outcome
        return self.outcome

    def play_steps(self, progress: Progress = no_progress) -> Iterator[tuple[int, Any]]:
        """Do as `play_out` does, and yield each seat and action once it has been taken."""
        game, loop, clock = self.game, self.new_bot_loop(), self.game.clock
        ticks, tick_limit = 0, game.tick_limit(self.level)
        automatic = {CLOCK, *(number for number, seat in enumerate(self.seats) if seat.bot)}
        while (to_act := game.to_act(self.state)) or game.outcome(self.state) is None:
            if automatic.isdisjoint(to_act):
                raise Refused("nobody is to act, and yet the match is not over")
            if tick_limit is not None and ticks > tick_limit:
                name = next(seat.bot for seat in self.seats if seat.bot)
                raise BotFailed(name, "does not finish", f"{tick_limit:,} ticks have passed")
            bots_acted = False
            for bot, turn in loop.each_turn():
                if (action := bot.choose(turn.view, progress)) is not None:
                    bots_acted = True
                    yield turn.seat, loop.submit(turn, action)
            if clock and CLOCK in (game.to_act(self.state) if bots_acted else to_act):
                if not clock.batches_ticks:
                    ticks += 1
                    yield CLOCK, self.act(CLOCK, clock.tick)
                elif not bots_acted:  # the bots have done all that they want for now
                    ticks += clock.ticks_between_bot_turns
                    yield CLOCK, self.act(CLOCK, clock.ticks_between_bot_turns)

    def _replay_action(self, state: Any, index: int) -> Any:
        """Return the state after the logged action with this index, and what came of resigning."""
        state = self.game.apply(state, *self.log[index])
        if not self.resignations:
            return state
        return self._with_resignations_at(self._without_resigned(state, index), index + 1)

    def _with_resignations_at(self, state: Any, count: int) -> Any:
        """Return the state after those resignations that came when the log had `count` actions."""
        for number, (at, _) in enumerate(self.resignations, 1):
            if at == count:
                state = state_without(self.game, state, self.resigned[:number], len(self.seats))
        return state

    def _without_resigned(self, state: Any, count: int) -> Any:
        """Return the state without the seats that had resigned when the log had `count` actions."""
        resigned = [seat for at, seat in self.resignations if at <= count]
        return state_without(self.game, state, resigned, len(self.seats))

    def _log_ticks(self, ticks: int) -> None:
        """Join the ticks to the log's last entry if they fit, so that the log stays short."""
        self._ticks += ticks
        last_seat, last_action = self.log[-1] if self.log else (None, 0)
        if last_seat == CLOCK and last_action + ticks <= MAX_TICKS_PER_ACTION:
            self.log[-1] = CLOCK, last_action + ticks
        else:
            self.log.append((CLOCK, ticks))

    def _take_snapshot(self) -> None:
        self._snapshots[len(self.log) // self._snapshot_interval :] = [self.state]
        if len(self._snapshots) > _MAX_SNAPSHOTS:
            self._snapshots = self._snapshots[::2]
            self._snapshot_interval *= 2


class _LocalBotSeats:
    """The `BotSeats` of a match in this process. A turn's moment is the state that it was in."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._bot_names = {n: seat.bot for n, seat in enumerate(match.seats) if seat.bot}
        self._bots_among: dict[tuple[int, ...], Mapping[int, str]] = {}  # by the seats to act

    def bots_to_act(self) -> Mapping[int, str]:
        to_act = self._match.game.to_act(self._match.state)
        if (bots := self._bots_among.get(to_act)) is None:
            bots = {n: self._bot_names[n] for n in to_act if n in self._bot_names}
            self._bots_among[to_act] = bots
        return bots

    def bot_turn(self, seat: int) -> BotTurn:
        match, state = self._match, self._match.state
        return BotTurn(seat, match.seats[seat].name, match.game.view(state, seat), state)

    def is_current(self, turn: BotTurn) -> bool:
        return True  # in real time every answer comes a few ticks late

    def submit(self, turn: BotTurn, action: Any) -> None:
        match = self._match
        try:
            match.commit(match._prepare_checked(turn.seat, action))  # the loop has checked its form
        except Refused:
            if turn.moment is match.state:
                raise
            match.game.apply(turn.moment, turn.seat, action)  # raises if it was never legal
            raise AskAgain from None  # the clock moved on while the bot thought


def check_seats(game: AnyGame, bots: Sequence[str | None]) -> None:
    """Raise `Refused` unless the game has these seats. None is a person, and a name a bot."""
    counts = game.seat_counts
    if len(bots) not in counts:
        span = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise Refused(f"the game has {span} seats, not {len(bots)}")
    for bot in bots:
        if bot is not None and bot not in game.bots:
            raise Refused(f"there is no bot {bot!r:.40}; choose from {', '.join(game.bots)}")
