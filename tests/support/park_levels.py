"""Parks for tests."""

from pathlib import Path

import numpy as np
import shapely
from msgspec.structs import replace

from model.files.levels import load_level
from model.files.shipped import shipped_levels
from model.games.park.ground import ground_pieces
from model.games.park.level import SCENERY_KINDS, TARGET_KINDS, Area, ParkLevel, Scenery, Target
from model.games.park.outlines import area_shape

NEW_RULES = {"walking": "paths", "solid": True, "strolling": True, "serving": "first come"}
FIRST_RULES = {name: getattr(ParkLevel(), name) for name in NEW_RULES}


def plain_zoo(**options):
    """Return a zoo in format 1, whose seven pens are pictures and whose lions are slow."""
    return replace(load_level(Path(__file__).parents[1] / "faults/levels/zoo.gwlevel"), **options)


def shipped_parks():
    return [load_level(path) for path in shipped_levels() if path.parent.name == "park"]


def box(surface, left, top, right, bottom):
    """Return a rectangular area of that surface."""
    return Area(surface, ((left, top), (right, top), (right, bottom), (left, bottom)))


def path(*corners, width=4):
    """Return a smooth path through the corners."""
    return Area("paving", corners, smooth=True, widths=(width,) * len(corners))


def pen(name, left, top, right, bottom, *spots, look=2, **fields):
    """Return a target with a rectangular footprint and these spots."""
    footprint = box("lawn", left, top, right, bottom).corners
    looks = {"shortest": look, "longest": look}
    return Target(name, *spots[0], footprint=footprint, more_spots=spots[1:], **looks, **fields)


def park_of(*targets, **options):
    """Return a `small_park` with these targets."""
    return replace(small_park(**options), targets=targets)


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


def cluttered_park(areas=300, targets=1000, nodes=10_000, scenery=1000, **options):
    """Return a park of 520 by 330 metres. By default it is at every limit.

    Its areas have about 13 corners each: a lawn, a grid of paths, and ponds, woods and buildings.
    """
    rng, (width, height) = np.random.default_rng(2), (520, 330)
    drawn = [box("lawn", 0, 0, width, height)]
    across = [((0, y), (width / 2, y + 2), (width, y)) for y in range(15, height, 60)]
    down = [((x, 0), (x + 2, height / 2), (x, height)) for x in range(20, width, 80)]
    paths = [Area("paving", line, smooth=True, widths=(4, 4, 4)) for line in across + down]
    cells = [(x, y) for x in range(7, width - 6, 11) for y in range(6, height - 5, 10)]
    paving = shapely.union_all(list(map(area_shape, paths))).buffer(3.5)
    cells = rng.permutation([at for at in cells if not paving.contains(shapely.Point(at))]).tolist()
    for number in range(areas - 1 - len(paths)):
        x, y = cells.pop()
        oval = Area(("pond", "trees")[number % 2], ((x - 3, y - 2), (x + 3, y + 2)), oval=True)
        is_oval = number % 16 < 5
        drawn.append(oval if is_oval else box("building", x - 2, y - 2, x + 2, y + 2))
    cells += [(x + 4.5, y + 4.5) for x, y in cells]
    pens = [
        Target(
            f"Sight {n}",
            *(x, y + 2.8, TARGET_KINDS[n % len(TARGET_KINDS)]),
            footprint=box("lawn", x - 2, y - 2, x + 2, y + 2).corners,
        )
        for n, (x, y) in enumerate(cells[:targets])
    ]
    level = ParkLevel(
        areas=(*drawn, *paths),
        targets=tuple(pens),
        scenery=tuple(
            Scenery(SCENERY_KINDS[n % 9], x, y)
            for n, (x, y) in enumerate(rng.uniform(3, (517, 327), (scenery, 2)).round(1).tolist())
        ),
        entrances=((0, 15),),
        exits=((width, 315),),
        **options,
    )
    places = rng.uniform(1, (width - 1, height - 1), (2 * nodes, 2)).round(1)
    places = places[ground_pieces(level)[0].contains(places)][: nodes - targets - 3]
    return replace(level, free_nodes=tuple(map(tuple, places.tolist())))
