"""Fitting a park's outline round its paths and attractions, and ending drives and streams on it."""

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from model.design.recipe import Recipe
from model.games.park.generator.site import Site, covered_by, drive
from model.games.park.generator.sketching import (
    FAR,
    as_line,
    as_point,
    band,
    box_corners,
    clear_length,
    corners_of,
    heading,
    points_of,
    snapped,
    stations,
)
from model.games.park.level import Area
from model.games.park.outlines import area_line, area_shape

_MARGIN = 3.0  # metres of lawn round everything
_LEAST_CUT = 7.0  # metres; a smaller corner or notch would look like a slip
_FORMAL_STYLES = ("rectangle", "cut corners", "notched")
_STYLES = ("rectangle", "cut corners", "notched", "angular", "rounded", "rounded")


def fit_lawn(site: Site, recipe: Recipe) -> Area:
    """Return the lawn on which all that is on the site lies."""
    basins = covered_by([*site.lakes, *site.plan.basins])
    # The edge runs square to a drive for a little way on each side of it.
    gateways = [
        as_line(corners_of(each)[0] + side * gate.outward for side in (3j, -3j)).buffer(1)
        for each, gate in zip(site.drives, site.plan.gates, strict=True)
    ]
    content = shapely.union_all([site.paving, site.footprints, basins, *gateways])
    if site.plan.is_formal:
        content |= affinity.scale(content, 1, -1, origin=(0, 0))
    style = recipe.choice("outline", _FORMAL_STYLES if site.plan.is_formal else _STYLES)
    if style == "rounded":
        return _rounded(content, recipe)
    content = content.buffer(_MARGIN, quad_segs=3)
    left, top, right, bottom = map(round, content.bounds)
    shape: BaseGeometry = shapely.box(left, top, right, bottom)
    corners = [complex(x, y) for x in (left, right) for y in (top, bottom)]
    for number, corner in enumerate(corners):
        inward = complex(1 if corner.real == left else -1, 1 if corner.imag == top else -1)
        if style == "notched":
            # With a notch in every corner, each park would be a cross.
            name = f"notch {number // 2 if site.plan.is_formal else number}"
            if recipe.choice(name, (True, True, False)):
                shape -= _notch(content, corner, inward)
        elif style != "rectangle":
            slant = recipe.number(f"corner {number}", -0.09, 0.09) if style == "angular" else 0
            most = min(right - left, bottom - top) * (0.3 if style == "angular" else 0.18)
            shape -= _cut_corner(content, corner, inward * heading(slant) / abs(inward), most)
    points = points_of(shape.simplify(1.0))[:-1].tolist()
    return Area("lawn", tuple(snapped(each, 1.0) for each in points), name="Lawn")


def _cut_corner(
    content: BaseGeometry, corner: complex, inward: complex, most: float
) -> BaseGeometry:
    """Return all that lies outside the content in one direction, if that is worth cutting off."""
    depth = min(((points_of(content) - corner) / inward).real.min(), most)
    if depth < _LEAST_CUT / 2:
        return shapely.Polygon()
    outside = box_corners(depth - FAR, FAR * (1 + 1j))
    return as_line([corner + inward * each for each in outside]).convex_hull


def _notch(content: BaseGeometry, corner: complex, inward: complex) -> BaseGeometry:
    """Return the largest empty rectangle in a corner, if that is worth cutting out."""
    points = points_of(content.segmentize(1)) - corner
    across, down = points.real * inward.real, points.imag * inward.imag
    sizes = [
        (width, int(min(down[across <= width].min(), 0.45 * down.max())))
        for width in range(int(_LEAST_CUT), int(0.45 * across.max()))
    ]
    sizes = [each for each in sizes if each[1] >= _LEAST_CUT]
    width, depth = max(sizes, key=lambda each: each[0] * each[1], default=(0, 0))
    far = corner + complex(width * inward.real, depth * inward.imag)
    return as_line([corner - inward, far]).envelope if width else shapely.Polygon()


def _rounded(content: BaseGeometry, recipe: Recipe) -> Area:
    """Return a smooth outline that follows the content's larger bays."""
    bay, margin = recipe.number("outline's bays", 18, 45), _MARGIN + 1
    filled = content.buffer(bay, quad_segs=6)
    while True:
        parts = shapely.get_parts(filled.buffer(margin - bay, quad_segs=6))
        rim = max(parts, key=lambda part: part.area).exterior
        points = stations(rim, max(15, rim.length / 20))[0].tolist()
        lawn = Area("lawn", tuple(snapped(each, 1.0) for each in points), name="Lawn", smooth=True)
        if area_shape(lawn).buffer(-1.5).covers(content):
            return lawn
        margin += 1


def end_on_edge(site: Site, lawn: Area) -> None:
    """Lengthen the drives and shorten the streams, so that all of them end on the outline."""
    edge, inner_edge = area_shape(lawn).boundary, area_shape(lawn).buffer(-_MARGIN).boundary
    site.drives = [
        drive(old.name, gate, FAR * clear_length(gate.at, FAR * gate.outward, edge) - 0.5)
        for old, gate in zip(site.drives, site.plan.gates, strict=True)
    ]
    for number, stream in enumerate(site.streams):
        line = shapely.LineString(area_line(stream))
        if (hits := line & inner_edge).is_empty:
            continue
        last = min(points_of(hits).tolist(), key=lambda each: line.project(as_point(each)))
        # It turns straight out from here, or it might run along the hedge.
        mouth = complex(points_of(shapely.shortest_line(as_point(last), edge))[1])
        length, (source, *bends) = line.project(as_point(last)), corners_of(stream)
        course = [source, *(p for p in bends if line.project(as_point(p)) < length - 4)]
        course += [last, mouth] if abs(last - source) > 4 else [mouth]
        site.streams[number] = band(stream.name, course, stream.widths[0], surface="pond")
