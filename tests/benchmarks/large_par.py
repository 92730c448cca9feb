"""Measures the solver on a track of 600x400: its time per state, and its memory."""

import resource

from msgspec.structs import replace

from model.games.racetrack.gates import with_gates
from model.games.racetrack.level import Node, RacetrackLevel
from model.games.racetrack.solver.search import solve
from tests.benchmarks.common import megabytes, report, time_uncached
from tests.support.racetrack_levels import shipped_level

small = shipped_level("grand-prix")
(road,) = small.shapes
nodes = tuple(Node(node.x * 3, node.y * 8 / 3, node.width * 3) for node in road.nodes)
large = with_gates(RacetrackLevel(width=600, height=400, shapes=(replace(road, nodes=nodes),)))
solve(small)
small_seconds, small_par = time_uncached(lambda: solve(small), 9)
seconds, par = time_uncached(lambda: solve(large), 3)
costs = small_seconds / small_par.states, seconds / par.states
peak = megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
report(
    "par on 600x400, three times as wide",
    f"{seconds:.2f} s for {par.states:,} states; {costs[1] * 1e9:.0f} ns a state against "
    f"{costs[0] * 1e9:.0f}: {costs[1] / costs[0]:.2f} times; peak {peak:.0f} MB",
    "within twice the cost per state of 200x150; under 500 MB",
    costs[1] <= 2 * costs[0] and peak < 500,
)
