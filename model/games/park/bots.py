"""Bots that stand in for the player. They spend a goal's budget at once, and ignore a sandbox."""

from itertools import count

import numpy as np

from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.park.level import Target
from model.games.park.pathfinding import Floats, lengths
from model.games.park.placement_grid import placement_grid_for
from model.games.park.state import AddNode, ParkState, ParkView
from model.geometry.polygons import Position


def open_positions(run: ParkState) -> Floats:
    """Return some positions that are at least the level's spacing from every node."""
    grid = placement_grid_for(run.pathfinder, run.level.spacing)
    return grid.open_positions(grid.crowding_for([node.at for node in run.nodes.values()]))


class RandomBot:
    """Places free nodes at random."""

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)

    def choose(self, view: ParkView, progress: Progress = no_progress) -> AddNode | None:
        run = view.run
        if not run.level.goal or run.budget_left <= 0 or not len(positions := open_positions(run)):
            return None
        x, y = positions[self._choose_position(run, positions, progress)].tolist()
        return AddNode("free", (x, y))

    def _choose_position(self, run: ParkState, positions: Floats, progress: Progress) -> int:
        """Return the index in `positions` at which to place the next node."""
        return self._rng.choice(range(len(positions)))


class CasualBot(RandomBot):
    """Places each free node beside a random target."""

    def _choose_position(self, run: ParkState, positions: Floats, progress: Progress) -> int:
        hub = run.nodes[self._rng.choice(run.tour or run.entrances)].at
        return int(lengths(positions - hub).argmin())


class StrongBot(RandomBot):
    """Places each free node where the slowest target, counting the walk to it, is quickest."""

    def _choose_position(self, run: ParkState, positions: Floats, progress: Progress) -> int:
        targets = [t for n in run.tour if (t := run.nodes[n].target) and run.nodes[n].reachable]
        speed = (run.level.slowest + run.level.fastest) / 2
        stride = -(-len(positions) // 400)  # tries 400 positions at most

        routes = count()

        def seconds(target: Target, position: Position) -> float:
            progress(next(routes))
            walk = run.pathfinder.shortest_route(target.at, position)[0] / speed
            return (target.shortest + target.longest) / 2 + walk

        def worst(position: Position) -> float:
            return max((seconds(target, position) for target in targets), default=0)

        return stride * int(np.argmin([worst((x, y)) for x, y in positions[::stride].tolist()]))
