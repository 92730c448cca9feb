"""Stand-ins for the player. They spend a goal's budget at once, and leave a sandbox alone."""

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
    """Some places that are far enough from every node."""
    room = room_of(run.ways, run.level.spacing)
    return room.open_spots(room.crowded_by([node.at for node in run.nodes.values()]))


class RandomBot:
    """Anywhere."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose(self, view: View, progress: Progress = unwatched) -> AddNode | None:
        run = view.run
        if not run.level.goal or run.budget_left <= 0 or not len(spots := open_spots(run)):
            return None
        x, y = spots[self._pick(run, spots, progress)].tolist()
        return AddNode("free", (x, y))

    def _pick(self, run: Run, spots: Floats, progress: Progress) -> int:
        return self._dice.choice(range(len(spots)))


class CasualBot(RandomBot):
    """Beside any target."""

    def _pick(self, run: Run, spots: Floats, progress: Progress) -> int:
        hub = run.nodes[self._dice.choice(run.tour or run.entrances)].at
        return int(lengths(spots - hub).argmin())


class StrongBot(RandomBot):
    """Where the slowest target, with the walk to it, is quickest."""

    def _pick(self, run: Run, spots: Floats, progress: Progress) -> int:
        targets = [t for n in run.tour if (t := run.nodes[n].target) and run.nodes[n].reachable]
        speed, by = (run.level.slowest + run.level.fastest) / 2, -(-len(spots) // 400)

        routes = count()

        def seconds(target: Target, spot: Spot) -> float:
            progress(next(routes))
            walk = run.ways.route(target.at, spot)[0] / speed
            return (target.shortest + target.longest) / 2 + walk

        def worst(spot: Spot) -> float:
            return max((seconds(target, spot) for target in targets), default=0)

        return by * int(np.argmin([worst((x, y)) for x, y in spots[::by].tolist()]))
