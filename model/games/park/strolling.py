"""When a waiting visitor moves on from their free node, and where to (P19)."""

import numpy as np

from model.core.rng import Rng
from model.games.park.level import MAX_NODES
from model.games.park.nodes import NodeManager
from model.games.park.pathfinding import distance, lengths
from model.games.park.state import TICK_SECONDS, ParkState
from model.games.park.wishes import slowest_target
from model.geometry.polygons import Position

STROLL_REACH = 12.0  # metres on foot
_MEAN_PAUSE = 10.0  # seconds
# In a large crowd the pauses grow longer, so that strolling costs no more than in a small one.
_MOST_STROLLS_A_SECOND = 8
_MAKING_REACH = 6.0  # metres each way, within which a node is made for a stroll
_CANDIDATES = 3


def pause_ticks(run: ParkState, rng: Rng) -> int:
    """Return how long a visitor stays on a free node before they look for another."""
    mean = max(_MEAN_PAUSE, len(run.visitors) / _MOST_STROLLS_A_SECOND)
    return round(mean * (0.2 + 1.6 * rng.fraction()) / TICK_SECONDS)


def choose_node(
    run: ParkState, nodes: NodeManager, rng: Rng, here: Position, wanted: int
) -> int | None:
    """Return an unowned free node nearby, if there is one. The growing mode may make it.

    Of a few at random it is the nearest to the slowest wanted target, so people gather there.
    """
    numbers, positions = nodes.vacant_nodes()
    near = np.flatnonzero(lengths(positions - here) <= STROLL_REACH)
    numbers, positions = numbers[near], positions[near]
    if not len(near) and nodes.grid and len(run.nodes) < MAX_NODES:
        positions = nodes.grid.open_near(
            run.crowding, here, max(_MAKING_REACH, 2 * run.level.spacing)
        )
    if not len(positions):
        return None
    aim = run.nodes[slowest_target(run, wanted)].at
    drawn = [rng.choice(range(len(positions))) for _ in range(_CANDIDATES)]
    places = {index: (x, y) for index, (x, y) in zip(drawn, positions[drawn].tolist(), strict=True)}
    for index, place in sorted(places.items(), key=lambda each: distance(each[1], aim)):
        if run.router.shortest_route(here, place)[0] <= STROLL_REACH:
            return int(numbers[index]) if len(near) else nodes.make_node(place)
    return None
