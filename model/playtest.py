"""Bots play a level many times, and the results are added up."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from model.dice import Dice
from model.files.matches import SUFFIX, save_match
from model.game import Outcome, Progress, unwatched
from model.games import game_of
from model.level import Level
from model.match import Match, check_seats
from model.seats import plain_seat


@dataclass(frozen=True)
class SeatReport:
    bot: str
    wins: int
    mean_score: float


@dataclass(frozen=True)
class Report:
    games: int
    seats: list[SeatReport]
    metrics: dict[str, float]


def playtest(
    level: Level,
    bots: Sequence[str],
    games: int,
    seed: int,
    executor: Executor | None = None,
    records: Path | None = None,
    progress: Progress = unwatched,
) -> Report:
    """The report depends on the seed alone, not on how the games are shared among workers."""
    check_seats(game_of(level), bots)
    play = partial(_play_one, level, tuple(bots), seed, records)
    results: Iterable[tuple[Outcome, Mapping[str, float]]]
    if executor:
        results = executor.map(play, range(games), chunksize=max(1, min(20, games // 32)))
    else:
        results = map(play, range(games))

    wins: Counter[int] = Counter()
    scores = [0] * len(bots)
    totals: dict[str, float] = {}
    for done, (outcome, measures) in enumerate(results, 1):
        if len(outcome.winners) == 1:
            wins[outcome.winners[0]] += 1
        scores = [total + score for total, score in zip(scores, outcome.scores, strict=True)]
        for name, value in measures.items():
            totals[name] = totals.get(name, 0) + value
        progress(done)

    seats = [SeatReport(bot, wins[n], scores[n] / games) for n, bot in enumerate(bots)]
    summed = {name: totals.pop(name) for name in game_of(level).totalled}
    means = {f"mean_{name}": total / games for name, total in totals.items()}
    return Report(games, seats, {"draws": games - wins.total(), **summed, **means})


def _play_one(
    level: Level, bots: tuple[str, ...], seed: int, records: Path | None, number: int
) -> tuple[Outcome, Mapping[str, float]]:
    seats = [plain_seat(seat, bot) for seat, bot in enumerate(bots)]
    # 53 bits, so that any JSON reader keeps a record's seed exact.
    match = Match(game_of(level), level, seats, Dice(seed, number).roll() >> 11)
    outcome = match.play_out()
    if records:
        save_match(match, records / f"game-{number + 1:05}{SUFFIX}")
    return outcome, match.game.measure(match.state)
