"""Finding each attraction a plot beside the paths."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.core.progress import Progress
from model.design.recipe import Recipe
from model.games.park.generator.site import Site, covered_by
from model.games.park.generator.sketching import (
    Points,
    between,
    centre_of,
    is_plump,
    snapped,
    stations,
    widest_gap,
)
from model.games.park.generator.themes import Attraction
from model.games.park.level import Target
from model.games.park.outlines import area_line, area_shape, footprint_shape
from model.games.park.targets import footprint_in
from model.geometry.corners import Corners
from model.geometry.reshaping import Box

_VERGE = 1.0  # metres from the paving to a footprint, so that the spots are at the kerb
_APART = 2.8  # metres between footprints, which leaves room for their signs
_CENTREPIECES = ("fountain", "statue", "bandstand", "carousel")
_WALK_ROUND = 3.4  # metres of a plaza that stay open round its centrepiece
_MOST_TRIED = 25  # plots for one attraction


class _Kerb:
    """The edge of the paving, as a point for every metre and the direction away from it there."""

    def __init__(self, paving: BaseGeometry) -> None:
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(paving)))
        sampled = [stations(ring, 1.0) for ring in rings]
        self._rings = [(points, -right) for points, right in sampled]

    def at(self, along: int = 0) -> tuple[Points, Points]:
        """Return the points and directions that are so many metres further along."""
        points, outward = (
            np.concatenate([np.roll(ring[n], -along) for ring in self._rings]) for n in (0, 1)
        )
        return points, outward


def place_attractions(
    site: Site, attractions: Sequence[Attraction], recipe: Recipe, progress: Progress
) -> bool:
    """Give the site a target for each attraction. Return whether all of them found room."""
    # The large ones choose first. Those of about one size change places in a variation.
    rng = recipe.details("order of plots")
    waiting = sorted(attractions, key=lambda each: between(rng, 0, 4) - each.width)
    _place_centrepiece(site, waiting)
    paving, is_formal = site.paving, site.plan.is_formal
    kerb = _Kerb(paving)
    barred = shapely.union_all(
        [(paving | site.ways_out).buffer(0.45), site.water.buffer(1.5), site.footprints]
    )
    anchors = _anchors(site, len(waiting), recipe)
    has_square_pens = is_formal or recipe.choice("square pens", (True, False, False, False))
    for number, attraction in enumerate(waiting):
        progress(number)
        shapely.prepare(barred)
        anchor = anchors[number]
        if is_formal and number >= len(site.plan.vistas):
            anchor = _unmatched_mirror_image(site) or anchor
        if attraction.is_pen and not has_square_pens and number >= len(site.plan.vistas):
            plots, smooth = _pens_along(kerb, attraction, recipe)
        elif attraction.is_pen and not has_square_pens:
            plots, smooth = _round_pens(kerb, attraction, recipe), True
        else:
            plots, smooth = _boxes_along(kerb, attraction)
        for corners in _best_plots(plots, anchor, barred, site):
            footprint = tuple(map(snapped, corners.tolist()))
            target = _target(attraction, footprint, smooth)
            shape = footprint_shape(target)
            if (
                is_plump(shape, 0.62)
                and not barred.intersects(shape)
                and shape.dwithin(paving, 1.5)
            ):
                site.targets.append(target)
                barred |= shape.buffer(_APART, quad_segs=2)
                break
        else:
            return False
    return True


def _target(attraction: Attraction, footprint: Corners, smooth: bool) -> Target:
    """Return a target whose spots have yet to be placed."""
    return Target(
        attraction.name,
        *footprint[0],
        attraction.kind,
        shortest=float(attraction.look),
        longest=attraction.look + 4.0,
        footprint=footprint,
        smooth=smooth,
        auto_spots=True,
    )


def _place_centrepiece(site: Site, waiting: list[Attraction]) -> None:
    """Take a fountain or the like from those that wait, if the first plaza can hold it."""
    if not site.plan.plazas or len(waiting) <= len(site.plan.vistas):
        return
    plaza = area_shape(site.plan.plazas[0])
    if plaza.intersects(covered_by(site.plan.basins)):
        return
    centre, room = centre_of(plaza), widest_gap(plaza)[1] - _WALK_ROUND
    for each in waiting:
        if each.kind in _CENTREPIECES and (half := each.width // 2) <= room:
            x, y = snapped(centre)
            box = Box(x - half, y - half, x + half, y + half)
            site.targets.append(_target(each, *footprint_in(box, each.kind)))
            waiting.remove(each)
            return


def _anchors(site: Site, count: int, recipe: Recipe) -> list[complex]:
    """Return the places to aim for: the dead ends, and then ever smaller gaps along the paths."""
    lines = [shapely.LineString(area_line(path)) for path in site.plan.paths]
    points, right = map(np.concatenate, zip(*(stations(line, 2) for line in lines), strict=True))
    places = np.concatenate([points + 6 * right, points - 6 * right])
    wet = shapely.intersects_xy(site.water.buffer(4), places.real, places.imag)
    places = places[~wet] if not wet.all() else places
    anchors = list(site.plan.vistas) or [
        complex(places[int(len(places) * recipe.choice("first plot", range(8)) / 8)])
    ]
    taken = [gate.at + 4 * gate.outward for gate in site.plan.gates]
    while len(anchors) < count:
        gaps = abs(places[:, None] - np.array(anchors + taken)).min(axis=1)
        # The pull towards the middle keeps the attractions from all lining the outer edge.
        anchors.append(complex(places[(gaps - 0.2 * abs(places)).argmax()]))
    return anchors


def _unmatched_mirror_image(site: Site) -> complex | None:
    """Return the place across the avenue from the latest target, unless one stands there."""
    centres = [centre_of(footprint_shape(each)) for each in site.targets]
    if centres and all(abs(each - centres[-1].conjugate()) > 7 for each in centres):
        return centres[-1].conjugate()
    return None


def _boxes_along(kerb: _Kerb, attraction: Attraction) -> tuple[Points, bool]:
    """Return upright plots of the kind's usual shape, and whether that is smooth."""
    x, y = attraction.width / 2, attraction.depth / 2
    corners, smooth = footprint_in(Box(-x, -y, x, y), attraction.kind)
    points, outward = kerb.at()
    is_sideways = abs(outward.real) > abs(outward.imag)
    # A pen's long side goes along the path.
    outlines = np.outer(np.where(is_sideways, 1j, 1), [complex(*each) for each in corners])
    # At the round end of a path, only a plot that faces it squarely comes near enough.
    squarely = np.where(is_sideways, np.sign(outward.real), 1j * np.sign(outward.imag))
    plots = []
    for ways in (outward, squarely):
        reach = x if smooth else (-outlines * ways.conj()[:, None]).real.max(axis=1)
        centres = points + ways * (reach + _VERGE)
        plots.append(np.round(2 * centres)[:, None] / 2 + outlines)
    return np.concatenate(plots), smooth


def _round_pens(kerb: _Kerb, attraction: Attraction, recipe: Recipe) -> Points:
    """Return rounded pens that lie across the kerb, as suits the end of a path."""
    rng, (points, outward) = recipe.details(f"pen of {attraction.name}"), kerb.at()
    half, depth = attraction.width / 2, attraction.depth + 1
    outline = [0j]
    for out, aside in ((0.2, 0.9), (0.8, 0.85), (1, 0), (0.8, -0.85), (0.2, -0.9)):
        outline.append(complex(out * depth * between(rng, 0.9, 1.1), aside * half))
    return np.asarray(points[:, None] + outward[:, None] * (np.array(outline) + _VERGE))


def _pens_along(kerb: _Kerb, attraction: Attraction, recipe: Recipe) -> tuple[Points, bool]:
    """Return pens whose front follows the bend of the path, and whether they are smooth."""
    rng = recipe.details(f"pen of {attraction.name}")
    smooth, half = rng.fraction() < 0.75, round(attraction.width * 0.4)
    (left, _), (middle, outward), (right, _) = (kerb.at(n) for n in (-half, 0, half))
    across = 1j * outward
    back = [
        middle + outward * attraction.depth * between(rng, *depths) + across * half * aside
        for aside, depths in (
            ((1.15, (0.65, 0.95)), (0, (1, 1.25)), (-1.15, (0.65, 0.95)))
            if smooth
            else ((1.1, (0.9, 1.15)), (-1.1, (0.9, 1.15)))
        )
    ]
    ends = outward * (0.8 if smooth else 0)
    front = [left + ends, middle, right + ends]
    return np.column_stack([*front, *back]) + outward[:, None] * (_VERGE + 0.1), smooth


def _best_plots(
    plots: Points, anchor: complex, barred: BaseGeometry, site: Site
) -> Iterator[Points]:
    """Yield the plots whose corners look clear, the nearest to the anchor first."""
    plots = plots[~shapely.intersects_xy(barred, plots.real, plots.imag).any(axis=1)]
    shapes = shapely.polygons(np.stack([plots.real, plots.imag], axis=-1))
    plots = plots[shapely.is_valid(shapes) & ~shapely.intersects(barred, shapes)]
    centres = plots.mean(axis=1)
    costs = abs(centres - anchor)
    for gate in site.plan.gates:  # a plot beyond a gate would draw its drive out
        costs += 2 * np.maximum(((centres - gate.at) / gate.outward).real - 3, 0)
    yield from plots[costs.argsort(kind="stable")[:_MOST_TRIED]]
