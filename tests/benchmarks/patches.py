"""Measures what oil and sand add to the solver's time per state."""

import statistics

from msgspec.structs import replace

from model.games.racetrack.level import Ellipse
from model.games.racetrack.solver.search import solve
from tests.benchmarks.common import report, time_uncached
from tests.support.racetrack_levels import shipped_level

plain = shipped_level("grand-prix")
patches = [
    Ellipse(((node.x - 4, node.y - 3), (node.x + 4, node.y + 3)), surface=("oil", "sand")[n % 2])
    for n, node in enumerate(plain.shapes[0].nodes[1:])
]
patched = replace(plain, shapes=(*plain.shapes, *patches))
solve(patched)
costs, pars = ([], []), [None, None]
for _ in range(15):  # by turns, so that a busy moment slows both alike
    for n, level in enumerate((plain, patched)):
        seconds, pars[n] = time_uncached(lambda level=level: solve(level), 1)
        costs[n].append(seconds / pars[n].states)
without, with_patches = map(statistics.median, costs)
report(
    f"par on 200x150 with {len(patches)} patches of oil and sand",
    f"{with_patches * 1e9:.0f} ns a state against {without * 1e9:.0f}: "
    f"{with_patches / without:.2f} times; par {pars[1].turns} against {pars[0].turns}, "
    f"{pars[1].states:,} states against {pars[0].states:,}",
    "within 1.3 times the cost per state without",
    with_patches <= 1.3 * without,
)
