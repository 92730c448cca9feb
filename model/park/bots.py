"""Stand-ins for the player. They spend a goal's budget at once, and leave a sandbox alone."""

import numpy as np

from model.dice import Dice
from model.figures import Spot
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

    def choose(self, view: View) -> AddNode | None:
        run = view.run
        if not run.level.goal or run.budget_left <= 0 or not len(spots := open_spots(run)):
            return None
        x, y = spots[self._pick(run, spots)].tolist()
        return AddNode("free", (x, y))

    def _pick(self, run: Run, spots: Floats) -> int:
        return self._dice.choice(range(len(spots)))


class CasualBot(RandomBot):
    """Beside any target."""

    def _pick(self, run: Run, spots: Floats) -> int:
        hub = run.nodes[self._dice.choice(run.tour or run.entrances)].at
        return int(lengths(spots - hub).argmin())


class StrongBot(RandomBot):
    """Where the slowest target, with the walk to it, is quickest."""

    def _pick(self, run: Run, spots: Floats) -> int:
        targets = [t for n in run.tour if (t := run.nodes[n].target) and run.nodes[n].reachable]
        speed, by = (run.level.slowest + run.level.fastest) / 2, -(-len(spots) // 400)

        def worst(spot: Spot) -> float:
            walks = ((t, run.ways.route(t.at, spot)[0] / speed) for t in targets)
            return max(((t.shortest + t.longest) / 2 + walk for t, walk in walks), default=0)

        return by * int(np.argmin([worst((x, y)) for x, y in spots[::by].tolist()]))
