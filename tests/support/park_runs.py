"""Drives a running park in tests."""

from itertools import groupby

from msgspec.structs import replace

from model.games.park import rules
from model.games.park.state import TICKS_PER_MINUTE


def ticks(run, most=20_000):
    while not run.outcome and run.tick < most:
        run = rules.advance(run, 1)
        yield run


def until(run, condition):
    return next(each for each in ticks(run) if condition(each))


def opened(level, seed=1):
    return rules.advance(rules.start(level, seed), 1)


def edit(run, *edits):
    for each in edits:
        run = rules.apply(run, 0, each)
    return run


def doing(what, node, number=0):
    return lambda run: (
        number in run.visitors
        and (run.visitors[number].doing, run.visitors[number].node) == (what, node)
    )


def looked_at(run, number=0):
    """Return them in order, until the visitor has left."""
    looks = []
    for each in ticks(run):
        if number in each.visitors:
            visitor = each.visitors[number]
            looks.append(visitor.node if visitor.doing == "looking" else None)
        elif looks:
            break
    return [node for node, _ in groupby(looks) if node is not None]


def overloaded(level, **options):
    """Return the level as a sandbox to which far more visitors come than it can serve."""
    return replace(level, goal=0, arrivals=40, closing=90, **{"spacing": 3.5} | options)


def overloaded_flow(level, seed=1):
    """Return the visitors a minute who get through an `overloaded` level, and the most inside."""
    start = rules.start(level, seed)
    if (level.mode, level.serving, level.patience) == ("growing", "longest wait", 0):
        run = rules.run_until_empty(start)  # such a crowd leaves in waves, hours apart
        return run.totals.left * TICKS_PER_MINUTE / run.tick, run.totals.most_inside
    warm = rules.advance(start, 30 * TICKS_PER_MINUTE)
    run = rules.advance(warm, 50 * TICKS_PER_MINUTE)
    return (run.totals.left - warm.totals.left) / 50, run.totals.most_inside
