"""One game of a run, as a worker plays and measures it."""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from model.dice import Dice
from model.errors import FileRefused, Refused, one_line
from model.files.matches import save_match
from model.game import CLOCK
from model.games import game_of
from model.lab.gauge import Figure, Gauge, Notes
from model.lab.records import record_path
from model.level import Level
from model.match import Match
from model.seats import plain_seat

_COUNT_EVERY = 7  # turns, for the choices: counting them can cost more than the turn


@dataclass(frozen=True)
class Plan:
    """A run: games of one level."""

    level: Level
    bots: tuple[str, ...]
    games: int
    seed: int
    name: str = ""
    rotate: bool = False  # the bots move on by a seat for each game
    records: Path | None = None

    def seed_of(self, number: int) -> int:
        """53 bits, so that any JSON reader keeps it exact."""
        return Dice(self.seed, number).roll() >> 11

    def first_bots_seat(self, number: int) -> int:
        return number % len(self.bots) * self.rotate

    def bots_of(self, number: int) -> tuple[str, ...]:
        cut = len(self.bots) - self.first_bots_seat(number)
        return self.bots[cut:] + self.bots[:cut]

    def match(self, number: int) -> Match:
        """Not yet begun."""
        seats = [plain_seat(seat, bot) for seat, bot in enumerate(self.bots_of(number))]
        return Match(game_of(self.level), _known(self.level), seats, self.seed_of(number))


@dataclass(frozen=True)
class Played:
    notes: Notes
    checksum: str


@dataclass(frozen=True)
class Failure:
    game: int  # from 1, as in the records' names
    seed: int
    why: str


@lru_cache(maxsize=4)
def _known(level: Level) -> Level:
    """The same object for each game, which the rules' caches then need not compare in full."""
    return level


def figures_of(plan: Plan, gauge: Gauge[Any, Any]) -> list[Figure]:
    """The lab's own, and then the game's."""
    seats, unit = range(1, len(plan.bots) + 1), game_of(plan.level).score_unit.capitalize()
    if len(seats) == 1:
        return [Figure("score_1", unit, gauge.score_kind), *gauge.figures]
    first = "Decided games won by " + ("the first mover" if gauge.takes_turns else "seat 1")
    return [
        *(Figure(f"wins_{seat}", f"Wins of seat {seat}", "rate") for seat in seats),
        Figure("draws", "Draws", "rate"),
        Figure("first_mover", first, "rate"),
        *(Figure(f"score_{seat}", f"{unit} of seat {seat}", gauge.score_kind) for seat in seats),
        Figure("lead_changes", "Lead changes", spread=True),
        Figure("choices", "Choices a turn"),
        *gauge.figures,
    ]


def play(plan: Plan, gauge: Gauge[Any, Any], number: int) -> Played | Failure:
    try:
        match, notes, gauge = plan.match(number), Notes(), copy(gauge)
        gauge.level = match.level
        states = _watched(match, gauge, notes, number)
        gauge.read(states, notes)
        deque(states, maxlen=0)  # whatever the gauge did not want
        if plan.records:
            save_match(match, record_path(plan.records, number))
    except FileRefused:
        raise  # every other game would meet it too
    except Exception as error:
        why = str(error) if isinstance(error, Refused) else f"{type(error).__name__}: {error}"
        return Failure(number + 1, plan.seed_of(number), one_line(why)[:300])
    outcome = match.outcome
    assert outcome
    winner = outcome.winners[0] if len(outcome.winners) == 1 else None
    notes.figure("draws", winner is None)
    for seat, score in enumerate(outcome.scores):
        notes.figure(f"wins_{seat + 1}", seat == winner)
        notes.figure(f"score_{seat + 1}", score)
    if winner is not None:
        notes.figure("first_mover", winner == 0)
    notes.figure("first_bot", winner == plan.first_bots_seat(number))
    return Played(notes, match.checksum())


def _watched(match: Match, gauge: Gauge[Any, Any], notes: Notes, number: int) -> Iterator[Any]:
    game, before, leader, choices = match.game, match.state, None, []
    seated = len(match.seats) > 1
    if seated and gauge.standing(before):
        notes.figure("lead_changes", 0)
    yield before
    for count, (seat, action) in enumerate(match.playing(), 1):
        state = match.state
        if game.clock and game.clock.batches:
            notes.step += action if seat == CLOCK else 0
        else:
            notes.step = count // game.actions_at_once
        if seated and seat != CLOCK and (count + number) % _COUNT_EVERY == 0:
            view = game.view(before, seat)
            choices.append(gauge.choices(view, game.actions(view)))
        if seated and (gauge.round_of(state) != gauge.round_of(before) or match.outcome):
            ahead = _leader(gauge.standing(state), gauge.margin)
            if ahead is not None:
                notes.count("lead_changes", leader not in (None, ahead))
                leader = ahead
        yield (before := state)
    if choices:
        notes.figure("choices", sum(choices) / len(choices))


def _leader(standing: Sequence[float], margin: float) -> int | None:
    ranked = sorted(standing)
    return standing.index(ranked[-1]) if ranked and ranked[-1] - ranked[-2] > margin else None
