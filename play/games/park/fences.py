"""Painting a fence: round an enclosure, along a bridge, or where the designer drew one."""

from functools import lru_cache

from shapely.geometry.base import BaseGeometry

from play.games.park.fills import Fill, discs_path, points_along, shape_path


@lru_cache(maxsize=512)
def fence_fills(
    lines: BaseGeometry, colours: tuple[str, str] = ("#8a5a35", "#5b3a1e")
) -> list[Fill]:
    """Return a rail along the lines, with its posts. `colours` are those of rail and post."""
    if not lines.length:
        return []
    rail, posts = shape_path(lines.buffer(0.11, quad_segs=2)), points_along(lines, 1.8)
    return [
        Fill(rail.translated(0.12, 0.18), "#30000000"),
        Fill(rail, colours[0]),
        Fill(discs_path(posts, 0.21, 8), colours[1]),
    ]
