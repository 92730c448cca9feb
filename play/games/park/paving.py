"""Painting a park's paving, and the bridges where it crosses water."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.geometry.polygons import largest_disc, polygons_only
from play.games.park.fences import fence_fills
from play.games.park.fills import Fill, discs_path, inset_fill, scatter_points, shape_path
from play.graphics.array_paths import path_through

PAVING_COLOUR = "#e9dcbb"
_PLANK_WIDTH, _MAX_PLANKS = 0.55, 400  # metres, and on one bridge


@lru_cache(maxsize=4)
def paving_fills(paving: BaseGeometry, water: BaseGeometry) -> list[Fill]:
    """Return the fills for all the paving. `water` is what would show without it."""
    if paving.is_empty:
        return []
    fills = [
        inset_fill(paving, 0, "#cdbd94"),
        inset_fill(paving, 0.18, PAVING_COLOUR),
        Fill(discs_path(scatter_points(paving, 1.3, 0.4), 0.07, 5), "#d3c49d"),
    ]
    if water.is_empty:
        return fills
    for deck in polygons_only(paving & water.buffer(0.3, quad_segs=2)).geoms:
        # A path that only runs along a shore has water on one side, and is no bridge.
        rails = shapely.get_parts(shapely.line_merge(paving.boundary & deck.buffer(0.01)))
        if len(rails) > 1 or (len(rails) and deck.area > 1.2 * rails[0].length):
            fills += _bridge_fills(deck, shapely.MultiLineString(list(rails)))
    return fills


def _bridge_fills(deck: BaseGeometry, rails: shapely.MultiLineString) -> list[Fill]:
    """Return a deck whose planks run across from its longest rail, and the rails."""
    rail = max(rails.geoms, key=lambda each: each.length)
    along = np.linspace(0, rail.length, min(round(rail.length / _PLANK_WIDTH), _MAX_PLANKS) + 2)
    points = shapely.get_coordinates(shapely.line_interpolate_point(rail, along))
    onward = np.gradient(points, axis=0)
    onward /= np.maximum(np.hypot(*onward.T), 1e-9)[:, None]
    across = onward[:, ::-1] * (1, -1) * (2.6 * largest_disc(deck)[1])
    gaps = shapely.polygons(
        points[:, None]
        + np.stack([across, -across, 0.07 * onward - across, 0.07 * onward + across], 1)
    )
    on_deck = shapely.get_parts(shapely.intersection(gaps, deck))
    return [
        Fill(shape_path(deck).translated(0.2, 0.45), "#30000000"),
        Fill(shape_path(deck), "#c99a5e"),
        Fill(path_through(map(shapely.get_coordinates, on_deck)), "#9c7140"),
        *fence_fills(rails),
    ]
