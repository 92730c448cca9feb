"""Times the park's rules without a screen."""

import statistics
import time

from msgspec.structs import replace

from model.games.park import rules
from model.games.park.ground import cached_pieces
from model.games.park.state import TICKS_PER_MINUTE, CloseGates, MoveNode
from tests.benchmarks.common import report
from tests.support.park_levels import large_park, shipped_parks


def timed(work, *arguments):
    """Return the seconds that a call takes, and its result."""
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def tick_by_tick(run, ticks):
    for _ in range(ticks):
        run = rules.advance(run, 1)
    return run


def routes_to(run, position):
    return [run.router.shortest_route(position, node.at) for node in run.nodes.values()]


costs = {}
for count in (500, 5000):
    # Targets grow with the crowd, so that each visitor has as much to do.
    run = rules.start(large_park(count // 25, mode="growing", arrivals=count), 1)
    while len(run.visitors) < count:
        run = rules.advance(run, 1)
    run = rules.advance(rules.apply(run, 0, CloseGates()), 2 * TICKS_PER_MINUTE)
    seconds, run = timed(tick_by_tick, run, 5 * TICKS_PER_MINUTE)
    costs[count] = 1e9 * seconds / (5 * TICKS_PER_MINUTE * len(run.visitors))
report(
    "cost per visitor and tick, from 500 to 5,000",
    f"{costs[5000] / costs[500]:.2f} times ({costs[500]:.0f} ns and {costs[5000]:.0f} ns)",
    "under 1.5 times",
    costs[5000] < 1.5 * costs[500],
)

hours = {}
for level in shipped_parks():
    cached_pieces.cache_clear()
    start = time.perf_counter()
    run = rules.start(replace(level, closing=61, goal=0), 1)
    while run.tick < 60 * TICKS_PER_MINUTE:
        run = rules.advance(run, TICKS_PER_MINUTE)
    hours[level.title] = time.perf_counter() - start
slowest = max(hours, key=hours.get)
report(
    "an hour of a shipped park, with its gates open throughout",
    f"{hours[slowest]:.2f} s for {slowest}; median {statistics.median(hours.values()):.2f} s",
    "2 s",
    hours[slowest] <= 2,
)

run = rules.advance(rules.start(large_park(100, free=897, arrivals=600), 1), 3 * TICKS_PER_MINUTE)
routes_to(run, (0.0, 0.0))  # so that each node knows the corners that it sees, as it soon does
times = []
for number in [*run.tour[:15], *list(run.owners)[-15:]]:
    x, y = next(
        position
        for position in ((240 - run.nodes[number].at[0] + n, 4.0) for n in range(9))
        if run.router.contains([position])[0]
    )
    seconds, run = timed(rules.apply, run, 0, MoveNode(number, (x, y)))
    # Every route to the moved node, though only its owner needs one now.
    more, _ = timed(routes_to, run, (x, y))
    times.append((1000 * seconds, 1000 * (seconds + more)))
first, everyone = (max(each) for each in zip(*times, strict=True))
report(
    f"moving one node among {len(run.nodes):,}, round 50 obstacles",
    f"{first:.0f} ms at worst; {everyone:.0f} ms with the routes to it from every other node",
    "100 ms",
    everyone <= 100,
)
