"""What an enclosure looks like: its ground, its fence, and where its animals and plants stand."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from model.games.park.level import TargetKind
from model.geometry.polygons import largest_disc
from play.games.park.art import Picture, picture_name
from play.games.park.fences import fence_fills
from play.games.park.fills import Fill, discs_path, inset_fill, scatter_points
from play.graphics.array_paths import Floats


class _Habitat(NamedTuple):
    ground: str
    animal_size: float  # metres
    plants: tuple[str, ...]  # and other things that stand about
    has_pool: bool = False
    fence: tuple[str, str] = ("#8a5a35", "#5b3a1e")


_STEEL, _GLASS = ("#6f7885", "#454c57"), ("#8fb4c9", "#5b7f96")
_HABITATS: dict[TargetKind, _Habitat] = {
    "lions": _Habitat("#ecd595", 3.4, ("rock", "acacia"), fence=_STEEL),
    "giraffes": _Habitat("#e3c878", 4.6, ("acacia", "bush")),
    "elephants": _Habitat("#d2b48a", 4.4, ("palm", "hay"), True, _STEEL),
    "zebras": _Habitat("#d5cb78", 3.2, ("acacia", "hay")),
    "monkeys": _Habitat("#6fae58", 2.5, ("palm", "log"), fence=_STEEL),
    "penguins": _Habitat("#e6f3f8", 2.3, ("ice", "rock"), True, _GLASS),
    "flamingos": _Habitat("#8fd3d0", 2.9, ("reeds", "reeds")),
    "bears": _Habitat("#9dbb6c", 3.3, ("pine", "log"), True, _STEEL),
    "seals": _Habitat("#cfd3d2", 2.9, ("rock",), True, _GLASS),
    "crocodiles": _Habitat("#b9b074", 4.0, ("reeds", "log"), True, _STEEL),
    "pandas": _Habitat("#a6cf7c", 3.0, ("bamboo", "bamboo")),
    "enclosure": _Habitat("#b5d983", 2.4, ("hay", "bush")),
}
_PLANT_SIZES = {"acacia": 4.0, "palm": 3.4, "pine": 3.0, "bamboo": 3.0, "reeds": 2.2}
_YOUNG = ("elephants", "penguins")  # whose second picture is of a calf or a chick
_MOST_PICTURES = 18


@lru_cache(maxsize=1024)
def enclosure_fills(footprint: BaseGeometry, kind: TargetKind) -> list[Fill]:
    habitat = _HABITATS[kind]
    fills = [
        inset_fill(footprint, 0, habitat.ground),
        Fill(discs_path(scatter_points(footprint, 1.1, 0.5), 0.09, 5), "#14000000"),
    ]
    if habitat.has_pool:
        pool = _pool(footprint)
        fills += [inset_fill(pool, 0, "#a9dff2"), inset_fill(pool, 0.25, "#62b6e2")]
    return fills + fence_fills(footprint.boundary, habitat.fence)


def _pool(footprint: BaseGeometry) -> BaseGeometry:
    left, top, right, bottom = footprint.bounds
    middle = shapely.Point(0.3 * left + 0.7 * right, 0.3 * top + 0.7 * bottom)
    oval = affinity.scale(middle.buffer(1), 0.34 * (right - left), 0.28 * (bottom - top))
    return (oval & footprint.buffer(-0.5)).buffer(-0.6, quad_segs=4).buffer(0.6, quad_segs=4)


@lru_cache(maxsize=1024)
def enclosure_pictures(footprint: BaseGeometry, kind: TargetKind) -> list[Picture]:
    """Return as many animals and plants as the footprint has room for, the furthest first."""
    if footprint.is_empty:
        return []
    habitat, (middle, radius) = _HABITATS[kind], largest_disc(footprint)
    size = min(habitat.animal_size, 1.45 * radius)
    places = _spread_places(footprint, size, middle)
    pictures, pool = [], _pool(footprint) if habitat.has_pool else shapely.Polygon()
    for number, (x, y) in enumerate(places.tolist()):
        if number % 3 == 2:
            plant = habitat.plants[number // 3 % len(habitat.plants)]
            across = _PLANT_SIZES.get(plant, 1.9) * size / habitat.animal_size
            if plant in ("ice", "reeds") or not pool.dwithin(shapely.Point(x, y), 0.3):
                pictures.append(Picture(y, x, f"scenery/{plant}", across))
            continue
        is_second = number % 3 == 1
        across = size * (0.72 if is_second and kind in _YOUNG else 0.9 if is_second else 1)
        name = picture_name(kind) + ("-2" if is_second else "")
        pictures.append(Picture(y, x, name, across, is_mirrored=x > footprint.centroid.x + 0.3))
    return sorted(pictures)


def _spread_places(footprint: BaseGeometry, size: float, middle: tuple[float, ...]) -> Floats:
    """Return places well apart, for pictures of this size. They move with the footprint."""
    inner = footprint.buffer(-0.52 * size, quad_segs=2)
    if inner.is_empty:
        return np.array([middle])
    # An even scatter without any randomness: the R2 sequence.
    shares = np.arange(1, 90)[:, None] * (0.7548777, 0.5698403) % 1
    points = inner.bounds[:2] + shares * np.subtract(inner.bounds[2:], inner.bounds[:2])
    points = points[shapely.contains_xy(inner, points)]
    points = points[points[:, 0].argsort()]  # filling from one side leaves the fewest gaps
    apart = max(0.92 * size, math.sqrt(footprint.area / _MOST_PICTURES))
    chosen: list[Floats] = []
    while len(points) and len(chosen) < _MOST_PICTURES:
        chosen.append(points[0])
        points = points[np.hypot(*(points - points[0]).T) >= apart]
    return np.array(chosen if len(chosen) > 1 else [middle])
