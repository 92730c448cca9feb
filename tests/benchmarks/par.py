"""Times the solver on the Grand Prix, against the tests' reference solver."""

from model.games.racetrack.solver.search import solve
from tests.benchmarks.common import report, time_uncached
from tests.support.racetrack_levels import shipped_level
from tests.support.reference_solver import reference_par

level = shipped_level("grand-prix")
solve(level)  # loads the compiled kernels
fast, par = time_uncached(lambda: solve(level), 9)
plain, turns = time_uncached(lambda: reference_par(level), 1)
report(
    "par on 200x150, from the level to the path",
    f"{fast * 1000:.0f} ms against {plain:.1f} s: {plain / fast:.0f} times; "
    f"par {par.turns} and {turns}",
    "50 times a plain search, with the same answer",
    plain / fast >= 50 and par.turns == turns,
)
