"""Measures how a zoo's crowd behaves, how true the estimate is, and how hard the goals are."""

from itertools import product
from statistics import fmean

import numpy as np
import shapely

from model.core.registry import game_named
from model.games.park import rules
from model.games.park.level import MODES
from model.games.park.outlines import footprint_shape
from model.games.park.state import TICKS_PER_MINUTE
from model.games.park.stats import run_summary
from model.lab.study import playtest
from tests.benchmarks.common import report
from tests.support.park_levels import FIRST_RULES, NEW_RULES, plain_zoo, shipped_parks
from tests.support.park_runs import overloaded, overloaded_flow


def paving_and_trespasses(level, seed):
    """Return the share of walking on paving, and how many routes cross a footprint."""
    run, routes = rules.start(level, seed), set()
    while not run.outcome:
        run = rules.advance(run, 5)
        routes |= {each.route for each in run.visitors.values() if len(each.route) > 1}
    inside = shapely.union_all(list(map(footprint_shape, level.targets))).buffer(-0.002)
    crossing = inside.intersects(list(map(shapely.LineString, routes)))
    return run_summary(run)["on_paving"], int(crossing.sum())


for name, options in (
    ("`walking=paths` alone", {"walking": "paths"}),
    ("all the new rules", NEW_RULES),
):
    shares, trespasses = zip(
        *(paving_and_trespasses(plain_zoo(**options), n) for n in range(10)), strict=True
    )
    report(
        f"the zoo with {name}",
        f"{min(shares):.1%} of walking on paving at worst; {sum(trespasses)} routes in a footprint",
        "over 85%, and none",
        min(shares) > 0.85 and not sum(trespasses),
    )

for name, options in (
    ("the longest wait", {}),
    ("first come", {"serving": "first come"}),
    ("all the new rules", NEW_RULES),
):
    level = plain_zoo(mode="growing", arrivals=12, **options)
    left = [
        rules.advance(rules.start(level, n), 18 * TICKS_PER_MINUTE).totals.left for n in range(20)
    ]
    report(
        f"visitors who have left the growing zoo after 18 minutes, with {name}",
        f"{min(left)} to {max(left)}, mean {fmean(left):.1f}",
        "28 or more" if options else "none; it is for comparison",
        min(left) >= 28 or not options,
    )

ratios = []
sandboxes = [plain_zoo(), *(level for level in shipped_parks() if not level.goal)]
for park, mode, options, patience in product(
    sandboxes, MODES, (FIRST_RULES, NEW_RULES), (0, 40, 150)
):
    if mode != "free" or park.free_nodes:
        level = overloaded(park, mode=mode, patience=patience, **options)
        ratios.append(game_named("park").analyse(level).estimate.flow / overloaded_flow(level)[0])
report(
    f"the estimated flow against that of {len(ratios)} overloaded runs",
    f"{min(ratios):.2f} to {max(ratios):.2f} times; median {np.median(ratios):.2f}",
    "within a quarter",
    min(ratios) >= 0.75 and max(ratios) <= 1.25,
)

for level in (level for level in shipped_parks() if level.goal):
    runs = {
        bot: playtest(level, [bot], 100 if bot == "random" else 20, 0).summary
        for bot in ("random", "strong")
    }
    report(
        f"runs of {level.title} that win gold",
        "; ".join(
            f"`{bot}` {each['mean_gold_reached']:.0%}, any medal {each['mean_goal_reached']:.0%}"
            for bot, each in runs.items()
        ),
        "`random` in under a tenth",
        runs["random"]["mean_gold_reached"] < 0.1,
    )
