"""Make a level fair: search for edits, and test the best on games that the search never saw."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cache

from model.core.bots import CASUAL, STRONG
from model.core.errors import Refused
from model.core.level import Level
from model.core.match import check_seats
from model.core.progress import Progress, no_progress
from model.core.registry import game_of
from model.core.rng import Rng
from model.core.text import list_in_words, pluralise
from model.design.balancer import Changes, balancer_of
from model.design.fair_search import FairSearch
from model.design.referee import Referee
from model.files.proof import medal_problems
from model.lab.estimates import RISK
from model.lab.findings import has_many_draws
from model.lab.study import default_bots
from model.lab.verdict import Verdict, judge

MAX_OFFERS = 3
# The work, in the balancer's `action_seconds`: for the whole search, and for one shown figure.
_SEARCH_SECONDS, _FIGURE_SECONDS = 60, 6
_MAIN_GAMES, _OTHER_GAMES = (300, 1200), (40, 400)  # the fewest and the most for a figure
# The standard errors by which an offer must be fairer than the original; less, if it is even.
_MIN_GAIN, _MIN_MENDING_GAIN = 2, 1


@dataclass(frozen=True)
class BalanceRequest:
    """What to make fair, for whom, and what may change."""

    level: Level
    bots: tuple[str, ...] = ()  # one for each seat; by default casual in each of the level's
    seed: int = 0
    max_changes: int = 12
    keep: frozenset[str] = frozenset()  # names of the balancer's `kinds`
    effort: float = 1.0  # scales how many games are played


@dataclass(frozen=True)
class Figure:
    """How one set of bots fared on a level, in games that the search never saw."""

    bots: tuple[str, ...]
    seed: int  # `playtest` plays the same games with this
    verdict: Verdict
    is_repeated: bool  # every game was the same, so it counts as one

    @property
    def bots_text(self) -> str:
        return f"{self.bots[0]} bots" if len(set(self.bots)) == 1 else " v ".join(self.bots)

    @property
    def draws_text(self) -> str:
        """The share of draws if there are many, which a share of decided games would hide."""
        draws = self.verdict.draws
        is_hidden = self.verdict.share.count and has_many_draws(draws)
        return f"{draws.value:.0%} are drawn" if is_hidden else ""

    @property
    def full_text(self) -> str:
        """The figure, with the number of games behind it."""
        return (
            str(self) if self.is_repeated else f"{self} ({pluralise(self.verdict.games, 'game')})"
        )

    def __str__(self) -> str:
        verdict = self.verdict
        if not verdict.share.count:
            return "every game is a draw"
        if self.is_repeated:
            return f"seat {verdict.wins.index(max(verdict.wins)) + 1} wins, always the same way"
        wins = f"seat {verdict.seat + 1} wins {verdict.share} of decided games"
        return f"{wins}, and {self.draws_text}" if self.draws_text else wins


@dataclass(frozen=True)
class Offer:
    """A fairer level."""

    level: Level
    changes: Changes
    figures: Sequence[Figure]  # for the same bots as `BalanceResult.before`
    warnings: Sequence[str] = ()  # about the designer's medals and proof, if the edit upsets them

    @property
    def unfair_for(self) -> list[str]:
        """The bots that it fails. An offer for unequal bots is not meant for equal ones."""
        meant = self.figures if len(set(self.figures[0].bots)) == 1 else self.figures[:1]
        return [each.bots_text for each in meant if each.verdict.kind == "unfair"]


@dataclass(frozen=True)
class BalanceResult:
    """What the search has found so far."""

    request: BalanceRequest
    before: Sequence[Figure]  # first for the bots that were asked for, then casual and strong ones
    offers: Sequence[Offer] = ()  # the best first
    is_finished: bool = False

    @property
    def was_fair(self) -> bool:
        return self.before[0].verdict.kind == "even"

    @property
    def other_bots_lines(self) -> list[str]:
        """A sentence for each set of bots that the `summary` leaves out."""
        return [f"With {each.bots_text}, {each}." for each in self.before[1:]]

    @property
    def summary(self) -> str:
        """A sentence or two on how the level stands, and on what came of the search."""
        first = self.before[0]
        even = first.verdict.even_share
        comparison = f"; {even:.0%} would be even" if even < 0.5 else ""
        now = f"With {first.bots_text}, {first}{comparison}."
        if self.was_fair:
            return f"The level is fair already. {now}"
        if not first.verdict.share.count:
            return f"{now} There are no wins to even, so no search was made."
        if self.offers or not self.is_finished:
            return now
        most = pluralise(self.request.max_changes, balancer_of(self.request.level).unit)
        return f"{now} Nothing was found that helps, in a search that may change {most}."


def balance(
    request: BalanceRequest, executor: Executor | None, progress: Progress = no_progress
) -> Iterator[BalanceResult]:
    """Yield the result whenever it grows; the last `is_finished`. `progress` gets a percentage.

    The same request gives the same results, on any executor.
    """
    level, balancer, effort = request.level, balancer_of(request.level), request.effort
    bots, approaches = _checked_bots(request), _approaches(request)
    line_ups = dict.fromkeys([bots, (CASUAL,) * len(bots), (STRONG,) * len(bots)])
    work = effort * (_SEARCH_SECONDS + _FIGURE_SECONDS * len(line_ups) * (1 + len(approaches)))

    def on_work() -> None:
        progress(min(99, int(100 * sum(each.seconds for each in (searcher, *testers)) / work)))

    search_seed, fresh_seed = (Rng(request.seed, n).next_int() >> 33 for n in (1, 2))
    searcher = Referee(balancer, bots, search_seed, executor, on_work)
    testers = [Referee(balancer, each, fresh_seed, executor, on_work) for each in line_ups]

    def figure(tester: Referee, version: Level) -> Figure:
        least, most = (
            math.ceil(effort * n) for n in (_MAIN_GAMES if tester.bots == bots else _OTHER_GAMES)
        )
        games = tester.affordable_games(version, effort * _FIGURE_SECONDS, max(least, 4), most)
        (verdict,) = tester.verdicts([version], games)
        if is_repeated := tester.is_repeated(version):
            verdict = judge([min(wins, 1) for wins in verdict.wins], 1, RISK)
        return Figure(tester.bots, fresh_seed, verdict, is_repeated)

    @cache
    def medal_warnings(version: Level) -> list[str]:
        return [problem.message for problem in medal_problems(version, lambda _: on_work())]

    result = BalanceResult(request, [figure(tester, level) for tester in testers])
    search = FairSearch(balancer, searcher, level, request.max_changes)
    search = replace(search, proof_games=int(search.proof_games * effort))
    ranks: dict[Level, tuple[list[bool], float]] = {}
    is_needed = result.before[0].verdict.share.count and not result.was_fair
    for number, approach in enumerate(approaches if is_needed else []):
        yield result
        # The first approach may use most of the work: one good offer is worth more than three poor.
        left = effort * _SEARCH_SECONDS - searcher.seconds
        if left <= 0 and result.offers:
            break
        share = 0.8 if number + 1 < len(approaches) else 1
        seconds = share * max(left, effort * _SEARCH_SECONDS / 5)
        found, seen = search.follow(approach, Rng(request.seed, 3, number), seconds)
        if found == level or found in ranks:
            continue
        if _is_fairer((main := figure(testers[0], found)), result.before[0]):
            figures = [main, *(figure(tester, found) for tester in testers[1:])]
            # Fresh games only put the unfair last: to rank by their shares would flatter the first.
            unfair = [each.verdict.kind == "unfair" for each in figures]
            ranks[found] = unfair, max(seen.excess, search.tolerance)
            old = medal_warnings(level)
            warnings = [each for each in medal_warnings(found) if each not in old]
            offers = [
                *result.offers,
                Offer(found, balancer.changes(level, found), figures, warnings),
            ]
            offers.sort(key=lambda offer: (ranks[offer.level], offer.changes.count))
            result = replace(result, offers=offers[:MAX_OFFERS])
    yield replace(result, is_finished=True)


def _checked_bots(request: BalanceRequest) -> tuple[str, ...]:
    bots = request.bots or default_bots(request.level)
    check_seats(game_of(request.level), bots)
    if len(bots) < 2:
        raise Refused("it is played by one seat, so there are no seats to even")
    return bots


def _approaches(request: BalanceRequest) -> list[tuple[str, ...]]:
    """Return the balancer's approaches, without the kinds that are to be kept."""
    balancer, keep = balancer_of(request.level), request.keep
    if unknown := sorted(keep - balancer.kinds.keys()):
        known = list_in_words([*balancer.kinds])
        raise Refused(f"the search changes no {unknown[0]!r:.40}; it changes {known}")
    approaches = [
        tuple(kind for kind in approach if kind not in keep)
        for approach in balancer.approaches
        if approach[0] not in keep
    ]
    if not approaches:
        raise Refused("everything that the search could change is to be kept")
    return approaches


def _is_fairer(after: Figure, before: Figure) -> bool:
    counts = [each.verdict.share.count for each in (before, after)]
    if before.is_repeated and not after.is_repeated:
        counts = counts[1:]
    if not all(counts):
        return False
    gain, error = before.verdict.unevenness - after.verdict.unevenness, sum(1 / n for n in counts)
    is_mended = before.verdict.kind in ("unfair", "slight") and after.verdict.kind == "even"
    return gain > (_MIN_MENDING_GAIN if is_mended else _MIN_GAIN) * math.sqrt(error)
