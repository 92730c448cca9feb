"""Where visitors who keep to paths may walk: the paving, less a margin along its edges (P15)."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from model.geometry.polygons import polygons_only

EDGE_MARGIN = 0.45  # metres
# Where the paving is narrower than twice the first number, walkers keep only the second from its
# edge. The first is well above the margin before it, so that no neck is missed.
_NARROWER_MARGINS = ((0.8, 0.2), (0.4, 0.0))
_BYPASS_WIDTH = 1.8  # metres of lawn round something that blocks a path
_MIN_AREA = 0.2  # square metres


def _grown(shape: BaseGeometry, by: float) -> BaseGeometry:
    return shape.buffer(by, join_style="mitre", mitre_limit=1.5) if by else shape


def bypasses(paving: BaseGeometry, solids: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Return a collar of ground round each solid thing that stands right across a path."""
    if paving.is_empty or not solids:
        return []
    on_paving = shapely.STRtree(solids).query(paving, "intersects")
    collars = []
    for solid in shapely.get_parts(shapely.union_all([solids[n] for n in sorted(on_paving)])):
        near = polygons_only(paving & (collar := _grown(solid, _BYPASS_WIDTH)))
        if len(polygons_only(near - solid).geoms) > len(near.geoms):
            collars.append(collar)
    return collars


def walkways_of(paving: BaseGeometry) -> shapely.MultiPolygon:
    """Return the connected pieces of the paving less its margins. They join whatever it joins."""
    whole = shapely.set_precision(_grown(paving, -EDGE_MARGIN), 1 / 1024)
    whole = shapely.set_precision(whole, 0)  # or later overlays would round too
    for radius, margin in _NARROWER_MARGINS:
        wide = paving.buffer(-radius, quad_segs=4).buffer(radius + 0.04, quad_segs=4)
        narrow = _grown((paving - wide).buffer(-0.01, quad_segs=1).simplify(0.05), 1.3 * radius)
        whole |= polygons_only(narrow & _grown(paving, -margin))
    parts = [each for each in polygons_only(whole).geoms if each.area > _MIN_AREA]
    return shapely.MultiPolygon(sorted(parts, key=lambda part: (-part.area, part.bounds)))
