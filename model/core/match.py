"""A match is a level, a seed and a log of actions. Everything else is replayed from those."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Any

import msgspec

from model.core.bot_loop import BotFailed, SeatBot
from model.core.errors import Refused
from model.core.game import CLOCK, MAX_TICKS_PER_ACTION, AnyGame, Outcome, Progress, no_progress
from model.core.level import Level, digest
from model.core.rng import Rng
from model.core.seats import Seat

# A long log keeps some of its states, evenly spread, and replays the rest on demand.
_SNAPSHOT_INTERVAL, _MAX_SNAPSHOTS = 4, 24
_SEED, _SEATS = Annotated[int, msgspec.Meta(ge=0)], tuple[Seat, ...]
_DECODERS: dict[int, msgspec.json.Decoder[Any]] = {}


class Match:
    def __init__(self, game: AnyGame, level: Level, seats: Sequence[Seat], seed: int) -> None:
        check_seats(game, [seat.bot for seat in seats])
        self.game = game
        self.level = level
        self.seats: tuple[Seat, ...] = round_trip(tuple(seats), _SEATS, "a seat")
        self.seed: int = round_trip(seed, _SEED, "the seed")
        self.log: list[tuple[int, Any]] = []
        self.state = game.start(level, len(seats), seed)
        self._snapshots, self._snapshot_interval = [self.state], _SNAPSHOT_INTERVAL

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.game.to_act(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    @property
    def human_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.bot is None]

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def act(self, seat: int, action: Any) -> Any:
        """Take an action and return it, both in the form that loading the match would give it."""
        if type(seat) is not int:
            raise Refused(f"{seat!r:.40} is not the number of a seat")
        action = round_trip(action, self.game.action_type, "the action")
        self.state = self.game.apply(self.state, seat, action)
        clock, last = self.game.clock, self.log[-1] if self.log else (0, None)
        if (
            clock
            and clock.batches_ticks
            and seat == last[0] == CLOCK
            and last[1] + action <= MAX_TICKS_PER_ACTION
        ):
            self.log[-1] = seat, last[1] + action
        else:
            self.log.append((seat, action))
        if len(self.log) % self._snapshot_interval == 0:
            self._snapshots[len(self.log) // self._snapshot_interval :] = [self.state]
            if len(self._snapshots) > _MAX_SNAPSHOTS:
                self._snapshots, self._snapshot_interval = (
                    self._snapshots[::2],
                    2 * self._snapshot_interval,
                )
        return action

    def state_after(self, count: int) -> Any:
        """The state once the first `count` actions had been taken."""
        kept = count // self._snapshot_interval
        state = self._snapshots[kept]
        for seat, action in self.log[kept * self._snapshot_interval : count]:
            state = self.game.apply(state, seat, action)
        return state

    def states(self, first: int, last: int) -> Iterator[Any]:
        """`state_after` for each count from one to the other."""
        yield (state := self.state_after(first))
        for seat, action in self.log[first:last]:
            yield (state := self.game.apply(state, seat, action))

    def views(self, counts: range, seat: int | None) -> list[Any]:
        """His, after each of so many actions."""
        states = islice(
            self.states(counts.start, counts.stop), 0, counts.stop - counts.start, counts.step
        )
        return [self.game.view(state, seat) for state in states]

    def rewind(self, count: int) -> None:
        """Forget all but the first `count` actions."""
        self.state = self.state_after(count)
        del self.log[count:]
        del self._snapshots[count // self._snapshot_interval + 1 :]

    def checksum(self) -> str:
        return digest(self.game.checksum_facts(self.state))

    def new_bots(self) -> dict[int, SeatBot]:
        """A bot for each bot's seat. Its seed is derived, so it does not hold the game's own."""
        return {
            number: SeatBot(self.game, seat.bot, Rng(self.seed, number).next_int())
            for number, seat in enumerate(self.seats)
            if seat.bot is not None
        }

    def play_out(self, progress: Progress = no_progress) -> Outcome:
        """Let the bots and the clock finish a match that has no people in it.

        Raises `BotFailed` if a bot cannot finish it, and whatever a bot itself raises.
        """
        for _ in self.play_steps(progress):
            pass
        assert self.outcome
        return self.outcome

    def play_steps(self, progress: Progress = no_progress) -> Iterator[tuple[int, Any]]:
        """`play_out`, which yields each seat and action once it has been taken."""
        bots, clock = self.new_bots(), self.game.clock
        ticks, most_ticks = 0, self.game.tick_limit(self.level)
        while self.outcome is None:
            if not (to_act := self.to_act):
                raise Refused("nobody is to act, and yet the match is not over")
            if most_ticks is not None and ticks > most_ticks:
                name = next(iter(bots.values())).name
                raise BotFailed(name, "does not finish", f"{most_ticks:,} ticks have passed")
            count = len(self.log)
            for seat in to_act:
                if seat not in self.to_act:  # an earlier seat's action ended this one's turn
                    continue
                action = None
                if seat != CLOCK:
                    action = bots[seat].choose(self.view(seat), progress)
                elif clock and not clock.batches_ticks:
                    action, ticks = clock.tick, ticks + 1
                elif clock and len(self.log) == count:  # the bots have done all they want for now
                    action, ticks = (
                        clock.ticks_between_bot_turns,
                        ticks + clock.ticks_between_bot_turns,
                    )
                if action is None:
                    continue
                try:
                    action = self.act(seat, action)
                except Refused as error:
                    if seat == CLOCK:
                        raise
                    raise bots[seat].blame(error) from error
                yield seat, action


def round_trip(value: object, kind: Any, what: str) -> Any:
    """The value as a match file would give it back. Raises `Refused` if it would not load."""
    try:
        return _decoder(kind).decode(msgspec.json.encode(value))
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError) as error:
        raise Refused(f"{what} is malformed: {error!s:.200}") from None


def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    # By identity: hashing a union of annotated types costs several times the check itself.
    if id(kind) not in _DECODERS:
        _DECODERS[id(kind)] = msgspec.json.Decoder(kind)  # which keeps `kind` alive
    return _DECODERS[id(kind)]


def check_seats(game: AnyGame, bots: Sequence[str | None]) -> None:
    counts = game.seat_counts
    if len(bots) not in counts:
        span = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise Refused(f"the game has {span} seats, not {len(bots)}")
    for bot in bots:
        if bot is not None and bot not in game.bots:
            raise Refused(f"there is no bot {bot!r:.40}; choose from {', '.join(game.bots)}")
