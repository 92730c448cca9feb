"""The plan of a run, and how a worker plays and measures one of its games."""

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

_COUNT_EVERY = 7  # turns; counting the choices can cost more than playing the turn


@dataclass(frozen=True)
class Plan:
    """What a run plays: a level, a bot for each seat, a number of games, and a seed.

    The games are numbered from 0.
    """

    level: Level
    bots: tuple[str, ...]
    games: int
    seed: int
    name: str = ""  # such as "baseline"; empty for the main run
    rotate: bool = False  # the bots move on by a seat for each game
    records: Path | None = None  # where every match is saved, if anywhere

    def seed_of(self, number: int) -> int:
        """Return a game's own seed. It has 53 bits, so that any JSON reader keeps it exact."""
        return Dice(self.seed, number).roll() >> 11

    def first_bots_seat(self, number: int) -> int:
        """Return the seat that `bots[0]` takes in this game."""
        return number % len(self.bots) if self.rotate else 0

    def bots_of(self, number: int) -> tuple[str, ...]:
        """Return this game's bots, by seat."""
        cut = len(self.bots) - self.first_bots_seat(number)
        return self.bots[cut:] + self.bots[:cut]

    def match(self, number: int) -> Match:
        """Return this game's match, before its first action."""
        seats = [plain_seat(seat, bot) for seat, bot in enumerate(self.bots_of(number))]
        return Match(game_of(self.level), _known(self.level), seats, self.seed_of(number))


@dataclass(frozen=True)
class Played:
    """A finished game's recorded numbers, and the checksum of its last state."""

    notes: Notes
    checksum: str


@dataclass(frozen=True)
class Failure:
    """A game that could not be played to its end. The field names are keys of the exported JSON."""

    game: int  # from 1, as in the records' names
    seed: int
    why: str


@lru_cache(maxsize=4)
def _known(level: Level) -> Level:
    """Return one shared object for equal levels, so that the rules' caches compare it quickly."""
    return level


def figures_of(plan: Plan, metrics: Gauge[Any, Any]) -> list[Figure]:
    """Return a run's measures: the lab's own, and then the game's."""
    seats, unit = range(1, len(plan.bots) + 1), game_of(plan.level).score_unit.capitalize()
    if len(seats) == 1:
        return [Figure("score_1", unit, metrics.score_kind), *metrics.figures]
    first = "Decided games won by " + ("the first mover" if metrics.takes_turns else "seat 1")
    return [
        *(Figure(f"wins_{seat}", f"Wins of seat {seat}", "rate") for seat in seats),
        Figure("draws", "Draws", "rate"),
        Figure("first_mover", first, "rate"),
        *(Figure(f"score_{seat}", f"{unit} of seat {seat}", metrics.score_kind) for seat in seats),
        Figure("lead_changes", "Lead changes", spread=True),
        Figure("choices", "Choices a turn"),
        *metrics.figures,
    ]


def play(plan: Plan, metrics: Gauge[Any, Any], number: int) -> Played | Failure:
    """Play and measure one game. An error fails only this game, unless it is a `FileRefused`."""
    try:
        match, recorder, metrics = plan.match(number), Notes(), copy(metrics)
        metrics.level = match.level
        states = _watched(match, metrics, recorder, number)
        metrics.read(states, recorder)
        deque(states, maxlen=0)  # play out what `record_game` left unread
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
    recorder.figure("draws", winner is None)
    for seat, score in enumerate(outcome.scores):
        recorder.figure(f"wins_{seat + 1}", seat == winner)
        recorder.figure(f"score_{seat + 1}", score)
    if winner is not None:
        recorder.figure("first_mover", winner == 0)
    recorder.figure("first_bot", winner == plan.first_bots_seat(number))
    return Played(recorder, match.checksum())


def _watched(match: Match, metrics: Gauge[Any, Any], recorder: Notes, number: int) -> Iterator[Any]:
    """Play the match and yield each state, recording the step, lead changes and choices."""
    game, before, leader, choices = match.game, match.state, None, []
    is_multiplayer = len(match.seats) > 1
    if is_multiplayer and metrics.standing(before):
        recorder.figure("lead_changes", 0)
    yield before
    for count, (seat, action) in enumerate(match.playing(), 1):
        state = match.state
        if game.clock and game.clock.batches:
            recorder.step += action if seat == CLOCK else 0
        else:
            recorder.step = count // game.actions_at_once
        if is_multiplayer and seat != CLOCK and (count + number) % _COUNT_EVERY == 0:
            view = game.view(before, seat)
            choices.append(metrics.choices(view, game.actions(view)))
        if is_multiplayer and (
            metrics.round_of(state) != metrics.round_of(before) or match.outcome
        ):
            ahead = _leader(metrics.standing(state), metrics.margin)
            if ahead is not None:
                recorder.count("lead_changes", leader not in (None, ahead))
                leader = ahead
        yield (before := state)
    if choices:
        recorder.figure("choices", sum(choices) / len(choices))


def _leader(standing: Sequence[float], margin: float) -> int | None:
    ranked = sorted(standing)
    return standing.index(ranked[-1]) if ranked and ranked[-1] - ranked[-2] > margin else None
