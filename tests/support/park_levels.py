"""Parks for tests."""

import numpy as np

from model.files.levels import load_level
from model.files.shipped import shipped_levels
from model.games.park.ground import ground_pieces
from model.games.park.level import TARGET_KINDS, Area, ParkLevel, Target


def shipped_parks():
    return [load_level(path) for path in shipped_levels() if path.parent.name == "park"]


def box(surface, left, top, right, bottom):
    """Return a rectangular area of that surface."""
    return Area(surface, ((left, top), (right, top), (right, bottom), (left, bottom)))


def small_park(
    targets=((10, 5), (20, 5), (30, 5)),
    free=((10, 15), (20, 15), (30, 15)),
    more=(),
    look=2,
    **options,
):
    """Return a lawn of 40 by 20 metres where every visitor walks a metre a second.

    `free` are the free nodes, `more` are further areas, and `look` is how long every look lasts.
    """
    usual = {
        "slowest": 1,
        "fastest": 1,
        "arrivals": 60,
        "entrances": ((0, 10),),
        "exits": ((40, 10),),
    }
    return ParkLevel(
        areas=(box("lawn", 0, 0, 40, 20), *more),
        targets=tuple(
            Target("ABCDEFGH"[n], *at, shortest=look, longest=look) for n, at in enumerate(targets)
        ),
        free_nodes=tuple(free),
        **usual | options,
    )


def large_park(targets, free=0, obstacles=50, size=(240, 150), **options):
    """Return a large park with ponds, buildings, and that many random targets and free nodes."""
    rng, areas = np.random.default_rng(1), [box("lawn", 0, 0, *size)]
    for number, (x, y) in enumerate(
        rng.uniform((12, 10), np.subtract(size, 12), (obstacles, 2)).round().tolist()
    ):
        pond = Area("pond", ((x - 5, y - 3), (x + 5, y + 3)), oval=True)
        areas.append(pond if number % 2 else box("building", x - 3, y - 3, x + 3, y + 3))

    positions = rng.uniform((3, 6), np.subtract(size, 3), (2 * (targets + free) + 20, 2)).round(1)
    positions = list(
        map(
            tuple,
            positions[ground_pieces(ParkLevel(areas=tuple(areas)))[0].contains(positions)].tolist(),
        )
    )
    return ParkLevel(
        areas=tuple(areas),
        targets=tuple(
            Target(f"Sight {n}", *at, TARGET_KINDS[n % 7])
            for n, at in enumerate(positions[:targets])
        ),
        free_nodes=tuple(positions[targets : targets + free]),
        entrances=((0, size[1] / 2), (size[0] / 2, 0)),
        exits=((size[0], size[1] / 2),),
        **options,
    )
