"""A park's lake, with its island and the streams that leave it."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.design.recipe import Recipe
from model.games.park.generator.site import Site, covered_by
from model.games.park.generator.sketching import (
    as_point,
    band,
    centre_of,
    clear_length,
    heading,
    is_plump,
    patch,
    stretched,
    widest_gap,
)
from model.games.park.level import Area
from model.games.park.outlines import area_line, area_shape

_BANK = 2.2  # metres of lawn between a lake and a walk
_SHORE_POINTS = 10
_LEAST_LAKE_AREA = 45.0  # square metres
_STREAM_STEP = 11.0  # metres from one bend to the next
_STREAM_DIRECTIONS = 14


def add_lake(site: Site, recipe: Recipe) -> bool:
    """Put a lake where the plan has room for one. Return whether it fitted."""
    plan = site.plan
    dry = covered_by([*plan.walks, *plan.plazas]) | site.ways_out
    banks, centre = dry.buffer(_BANK, quad_segs=3), plan.lake_centre
    if banks.intersects(as_point(centre)):
        return False
    # Two waves round the shore give a kidney or a pear, where one alone gives a regular figure.
    phases = [
        recipe.choice(f"wave {n}", range(4)) / 4 + recipe.number(f"wave {n}", 0, 0.4)
        for n in (2, 3)
    ]
    turns = np.arange(_SHORE_POINTS) / _SHORE_POINTS
    ways = np.array([stretched(heading(turn), plan.lake_radii) for turn in turns])
    room = np.array([clear_length(centre, way, banks) for way in ways])
    room = np.minimum(room, 0.6 * (np.roll(room, 1) + np.roll(room, -1)))  # no points or horns
    waves = np.cos(math.tau * (np.outer(turns, (2, 3)) + phases)) @ (0.09, 0.08)
    shore = (centre + ways * room * np.minimum(0.9 + waves, 1)).tolist()
    lake = patch("pond", "Lake", shore)
    shape = area_shape(lake)
    if shape.area < _LEAST_LAKE_AREA or not is_plump(shape, 0.58) or shape.dwithin(dry, 1.0):
        return False
    if not all(_is_bridged_or_clear(shape, path) for path in plan.crossings):
        return False
    site.lakes.append(lake)
    if recipe.choice("island", (True, True, False)):
        _add_island(site, shape, recipe)
    _add_streams(site, shape, recipe)
    return True


def _is_bridged_or_clear(water: BaseGeometry, path: Area) -> bool:
    """Return whether a path keeps off the water, or else cuts it into two fair parts."""
    if not water.dwithin(area_shape(path), 1.0):
        return True
    parts = shapely.get_parts(water - area_shape(path))
    return len(parts) == 2 and min(shapely.area(parts)) > 12


def _add_island(site: Site, lake: BaseGeometry, recipe: Recipe) -> None:
    centre, radius = widest_gap(lake - site.paving)
    if radius >= 5.5:
        size = min(0.5 * radius, radius - 3)
        shore = [
            centre + size * heading(n / 5) * recipe.number(f"island {n}", 0.75, 1.2)
            for n in range(5)
        ]
        site.islands.append(patch("lawn", "Island", shore))


def _add_streams(site: Site, lake: BaseGeometry, recipe: Recipe) -> None:
    """Lead a stream out of the lake, or two that make a river, where the bridges turn out well."""
    first = recipe.choice("stream's way", range(_STREAM_DIRECTIONS))
    width = recipe.choice("stream's width", (3, 3.5, 4))
    for side in range(recipe.choice("streams", (0, 0, 1, 2))):
        for aside in (0, 1, -1, 2, -2, 3, -3) + (() if side else (4, -4, 5, -5)):
            number = first + aside + side * _STREAM_DIRECTIONS // 2
            way, sway = heading(number / _STREAM_DIRECTIONS), recipe.number("meander", 1.2, 2.6)
            centre = centre_of(lake)
            start = centre + 60 * way * clear_length(centre, 60 * way, lake.boundary) - 2 * way
            course = [
                start + way * (_STREAM_STEP * n + 1j * sway * (-1) ** n * (n > 0))
                for n in range(14)
            ]
            stream = band("Stream", course, width, surface="pond")
            if _has_good_bridges(site, stream):
                site.streams.append(stream)
                first += aside
                break


def _has_good_bridges(site: Site, stream: Area) -> bool:
    """Return whether a stream meets only lone paths, and each nearly at a right angle."""
    shape, line = area_shape(stream), shapely.LineString(area_line(stream))
    kept_dry = covered_by([*site.plan.plazas, *site.streams]) | site.ways_out
    if shape.dwithin(kept_dry, 2.5) or shape.dwithin(covered_by(site.islands), 1):
        return False
    near = shapely.get_parts(shape.buffer(1.5, quad_segs=2) & site.paving)
    widest = max(path.widths[0] for path in site.plan.paths)
    most_area = 1.2 * widest * (stream.widths[0] + 3)
    return len(near) <= 2 and all(
        each.is_empty or (each.area < most_area and line.crosses(each)) for each in near
    )
