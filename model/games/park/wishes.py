"""Which targets a visitor wants to see, which they give up, and how satisfied they are (P18)."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, islice

from model.core.rng import Rng
from model.games.park.state import ParkState, Visitor

_MOST_COMPARED = 24  # of a set of targets, to keep a huge park quick
_APPEAL_STREAM = 3  # the streams below it are the crowd's


def members(targets: int) -> Iterator[int]:
    """Yield the numbers in a set of targets, the lowest first."""
    while targets:
        yield (targets & -targets).bit_length() - 1
        targets &= targets - 1


def ignores(run: ParkState, visitor: int, target: int) -> bool:
    """Return whether a target has no appeal for the visitor with this number."""
    appeal = run.target(target).appeal
    return (
        appeal < 100 and 100 * Rng(run.seed, _APPEAL_STREAM, visitor, target).fraction() >= appeal
    )


def ignored_targets(run: ParkState, visitor: int) -> int:
    """Return the set of targets that a new visitor does not want. It leaves at least one."""
    ignored = sum(
        1 << target for target in members(run.niche_targets) if ignores(run, visitor, target)
    )
    if run.reachable_targets and not run.reachable_targets & ~ignored:
        targets = list(members(run.reachable_targets))
        bounds = list(accumulate(run.target(target).appeal for target in targets))
        drawn = Rng(run.seed, _APPEAL_STREAM, visitor).choice(range(bounds[-1]))
        ignored ^= 1 << targets[bisect_right(bounds, drawn)]
    return ignored


def next_targets(run: ParkState, visitor: Visitor) -> int:
    """Return the set of targets that the visitor would go to next."""
    wanted = run.reachable_targets & ~(visitor.seen | visitor.ignored | visitor.given_up)
    if run.level.mode != "tour":
        return wanted
    return next((1 << n for n in run.tour[visitor.passed :] if wanted >> n & 1), 0)


def slowest_target(run: ParkState, targets: int) -> int:
    """Return the number of the target, of a set, whose spots take longest to serve a visitor."""
    return max(islice(members(targets), _MOST_COMPARED), key=partial(_slowness, run))


def target_to_give_up(run: ParkState, wanted: int) -> int:
    """Return the number of the least appealing of these targets; of equals, the slowest."""
    return min(members(wanted), key=lambda n: (run.target(n).appeal, -_slowness(run, n)))


def _slowness(run: ParkState, target: int) -> float:
    return run.target(target).mean_look / len(run.spots[target])


def satisfaction(visitor: Visitor) -> float:
    """Return the share of the targets that a visitor has seen, of those seen or given up."""
    wanted = (visitor.seen | visitor.given_up).bit_count()
    return visitor.seen.bit_count() / wanted if wanted else 1.0
