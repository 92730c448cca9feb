"""Bots that stand in for the player. They spend a goal's budget at once, and ignore a sandbox."""

from itertools import count

import numpy as np

from model.dice import Dice
from model.figures import Spot
from model.game import Progress, unwatched
from model.park.level import Target
from model.park.room import room_of
from model.park.state import AddNode, Run, View
from model.park.ways import Floats, lengths


def open_spots(run: Run) -> Floats:
    """Return some positions that are at least the level's spacing from every node."""
    grid = room_of(run.ways, run.level.spacing)
    return grid.open_spots(grid.crowded_by([node.at for node in run.nodes.values()]))


class RandomBot:
    """Places free nodes at random."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose(self, view: View, progress: Progress = unwatched) -> AddNode | None:
        run = view.run
        if not run.level.goal or run.budget_left <= 0 or not len(positions := open_spots(run)):
            return None
        x, y = positions[self._pick(run, positions, progress)].tolist()
        return AddNode("free", (x, y))

    def _pick(self, run: Run, positions: Floats, progress: Progress) -> int:
        """Return the index in `positions` at which to place the next node."""
        return self._dice.choice(range(len(positions)))


class CasualBot(RandomBot):
    """Places each free node beside a random target."""

    def _pick(self, run: Run, positions: Floats, progress: Progress) -> int:
        hub = run.nodes[self._dice.choice(run.tour or run.entrances)].at
        return int(lengths(positions - hub).argmin())


class StrongBot(RandomBot):
    """Places each free node where the slowest target, counting the walk to it, is quickest."""

    def _pick(self, run: Run, positions: Floats, progress: Progress) -> int:
        targets = [t for n in run.tour if (t := run.nodes[n].target) and run.nodes[n].reachable]
        speed = (run.level.slowest + run.level.fastest) / 2
        stride = -(-len(positions) // 400)  # tries 400 positions at most

        routes = count()

        def seconds(target: Target, position: Spot) -> float:
            progress(next(routes))
            walk = run.ways.route(target.at, position)[0] / speed
            return (target.shortest + target.longest) / 2 + walk

        def worst(position: Spot) -> float:
            return max((seconds(target, position) for target in targets), default=0)

        return stride * int(np.argmin([worst((x, y)) for x, y in positions[::stride].tolist()]))
