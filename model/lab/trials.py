"""The plan of a run, and how a worker plays and measures one of its games."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from model.core.errors import Refused, one_line
from model.core.game import CLOCK
from model.core.level import Level
from model.core.match import Match
from model.core.registry import game_of
from model.core.rng import Rng
from model.core.seats import Seat, default_seat
from model.files.matches import encode_match
from model.lab.metrics import Measure, Metrics, Recorder

_COUNT_CHOICES_EVERY = 7  # turns; counting the choices can cost more than playing the turn


@dataclass(frozen=True)
class RunPlan:
    """What a run plays: a level, a bot for each seat, a number of games, and a seed.

    The games are numbered from 0.
    """

    level: Level
    bots: tuple[str, ...]
    games: int
    seed: int
    name: str = ""  # such as "baseline"; empty for the main run
    rotate_seats: bool = False  # the bots move on by a seat for each game
    records_folder: Path | None = None  # where every match is saved, if anywhere
    until_sure: bool = False  # `games` is only a limit: the run ends once it has its answer
    outcomes_only: bool = False  # only wins and scores are recorded, which is quicker

    def seed_of(self, number: int) -> int:
        """Return a game's own seed. It has 53 bits, so that any JSON reader keeps it exact."""
        return Rng(self.seed, number).next_int() >> 11

    def seat_of_first_bot(self, number: int) -> int:
        """Return the seat that `bots[0]` takes in this game."""
        return number % len(self.bots) if self.rotate_seats else 0

    def bots_of(self, number: int) -> tuple[str, ...]:
        """Return this game's bots, by seat."""
        cut = len(self.bots) - self.seat_of_first_bot(number)
        return self.bots[cut:] + self.bots[:cut]

    def new_match(self, number: int) -> Match:
        """Return this game's match, before its first action."""
        seats = _seats_of(self.bots_of(number))
        return Match(game_of(self.level), _interned(self.level), seats, self.seed_of(number))


@dataclass(frozen=True)
class PlayedGame:
    """A finished game's recorded numbers, and the checksum of its last state."""

    recorder: Recorder
    checksum: str
    record: bytes = b""  # its file, if the run saves them: a worker's disk may be another machine's


@dataclass(frozen=True)
class FailedGame:
    """A game that could not be played to its end. The field names are keys of the exported JSON."""

    game: int  # from 1, as in the records' names
    seed: int
    why: str


class PlayedBatch(NamedTuple):
    """The results of several games, and how long they took."""

    games: list[PlayedGame | FailedGame]
    seconds: float


@lru_cache(maxsize=4)
def _interned(level: Level) -> Level:
    """Return one shared object for equal levels, so that the rules' caches compare it quickly."""
    return level


@lru_cache(maxsize=16)
def _seats_of(bots: tuple[str, ...]) -> tuple[Seat, ...]:
    return tuple(default_seat(seat, bot) for seat, bot in enumerate(bots))


def all_measures(plan: RunPlan, metrics: Metrics[Any, Any]) -> list[Measure]:
    """Return a run's measures: the lab's own, and then the game's."""
    seats, unit = range(1, len(plan.bots) + 1), game_of(plan.level).score_unit.capitalize()
    if len(seats) == 1:
        return [Measure("score_1", unit, metrics.score_kind), *metrics.measures]
    first = "Decided games won by " + ("the first mover" if metrics.has_first_mover else "seat 1")
    return [
        *(Measure(f"wins_{seat}", f"Wins of seat {seat}", "rate") for seat in seats),
        Measure("draws", "Draws", "rate"),
        Measure("first_mover", first, "rate"),
        *(Measure(f"score_{seat}", f"{unit} of seat {seat}", metrics.score_kind) for seat in seats),
        Measure("lead_changes", "Lead changes", has_histogram=True),
        Measure("choices", "Choices a turn"),
        *metrics.measures,
    ]


def play_batch(plan: RunPlan, metrics: Metrics[Any, Any], numbers: range) -> PlayedBatch:
    """Play and measure the games with these numbers. This is what a worker is given to do."""
    start = time.perf_counter()
    games = [_play_game(plan, metrics, number) for number in numbers]
    return PlayedBatch(games, time.perf_counter() - start)


def _play_game(plan: RunPlan, metrics: Metrics[Any, Any], number: int) -> PlayedGame | FailedGame:
    """Play and measure one game. An error fails only this game."""
    try:
        match, recorder, metrics = plan.new_match(number), Recorder(), copy(metrics)
        metrics.level = match.level
        if plan.outcomes_only:
            match.play_out()
            recorder.set_measure("actions", len(match.log))
        else:
            states = _play_and_record(match, metrics, recorder, number)
            metrics.record_game(states, recorder)
            deque(states, maxlen=0)  # play out what `record_game` left unread
        record = encode_match(match) if plan.records_folder else b""
    except Exception as error:
        why = str(error) if isinstance(error, Refused) else f"{type(error).__name__}: {error}"
        return FailedGame(number + 1, plan.seed_of(number), one_line(why)[:300])
    outcome = match.outcome
    assert outcome
    winner = outcome.winners[0] if len(outcome.winners) == 1 else None
    recorder.set_measure("draws", winner is None)
    for seat, score in enumerate(outcome.scores):
        recorder.set_measure(f"wins_{seat + 1}", seat == winner)
        recorder.set_measure(f"score_{seat + 1}", score)
    if winner is not None:
        recorder.set_measure("first_mover", winner == 0)
    recorder.set_measure("first_bot", winner == plan.seat_of_first_bot(number))
    return PlayedGame(recorder, match.checksum(), record)


def _play_and_record(
    match: Match, metrics: Metrics[Any, Any], recorder: Recorder, number: int
) -> Iterator[Any]:
    """Play the match and yield each state, recording the step, lead changes and choices."""
    game, before, leader, choices = match.game, match.state, None, []
    is_multiplayer, last_round = len(match.seats) > 1, metrics.round_of(before)
    counts_choices = is_multiplayer and number % metrics.counts_choices_every == 0

    def check_the_lead(state: Any) -> None:
        nonlocal leader
        if (ahead := _leader(metrics.standings(state), metrics.lead_margin)) is not None:
            if leader not in (None, ahead):
                recorder.increment("lead_changes")
            leader = ahead

    if is_multiplayer and metrics.standings(before):
        recorder.set_measure("lead_changes", 0)
    yield before
    for count, (seat, _) in enumerate(match.play_steps(), 1):
        state, recorder.step = match.state, match.step
        if counts_choices and seat != CLOCK and (count + number) % _COUNT_CHOICES_EVERY == 0:
            view = game.view(before, seat)
            choices.append(metrics.count_choices(view, game.legal_actions(view)))
        if is_multiplayer and (this_round := metrics.round_of(state)) != last_round:
            last_round = this_round
            check_the_lead(state)
        yield (before := state)
    if is_multiplayer:
        check_the_lead(before)
    if choices:
        recorder.set_measure("choices", sum(choices) / len(choices))


def _leader(standing: Sequence[float], margin: float) -> int | None:
    ranked = sorted(standing)
    return standing.index(ranked[-1]) if ranked and ranked[-1] - ranked[-2] > margin else None
