"""Filling what the attractions leave of a park with woods, ponds, flower beds and a lodge."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.design.recipe import Recipe
from model.games.park.generator.site import Site, covered_by
from model.games.park.generator.sketching import (
    as_point,
    between,
    box_corners,
    centre_of,
    clear_length,
    corners_of,
    heading,
    is_plump,
    oval,
    patch,
    shuffled,
    widest_gap,
)
from model.games.park.generator.themes import Theme
from model.games.park.level import Area, Surface
from model.games.park.outlines import area_shape

_LEAST_WOOD_RADIUS = 3.6  # metres
_MOST_TRIED_BEDS = 120
_WALK_ROUND = 3.5  # metres of a plaza that stay open round its flower bed


def plant(site: Site, lawn: Area, theme: Theme, recipe: Recipe) -> None:
    """Add the areas that are only to be looked at."""
    _plant_plazas(site)
    room = area_shape(lawn).buffer(-0.8) - shapely.union_all(
        [site.paving.buffer(0.6), site.water.buffer(1), site.footprints.buffer(1.8)]
    )
    room = _plant_beds(site, room, theme, recipe)
    _fill_gaps(site, room - site.paving.buffer(2.5), area_shape(lawn).boundary, recipe)


def _plant_plazas(site: Site) -> None:
    taken = site.footprints | site.water
    for plaza in map(area_shape, site.plan.plazas):
        left, top, right, bottom = plaza.bounds
        radii = complex(right - left, bottom - top) / 2
        least = min(radii.real, radii.imag)
        if least >= _WALK_ROUND + 1.5 and not plaza.intersects(taken):
            share = min(0.45, 1 - _WALK_ROUND / least)
            site.planted.append(oval("flowers", "Round bed", centre_of(plaza), radii * share))


def _plant_beds(site: Site, room: BaseGeometry, theme: Theme, recipe: Recipe) -> BaseGeometry:
    """Flank the entrance with beds, and lay others by the paths. Return the room that is left."""
    rng = recipe.details("beds")
    gate, entrance = site.plan.gates[0], corners_of(site.drives[0])[0]
    beside = 1j * gate.outward * (gate.width / 2 + 3)
    pair = [entrance - 4 * gate.outward + side * beside for side in (1, -1)]
    groups = [[oval("flowers", "Gate bed", each, 2 + 2j) for each in pair]]
    wanted = len(site.planted) + 2 + round(theme.beds_per_attraction * len(site.targets))
    shapely.prepare(room)
    places = [each for each in site.verges(3, 2.6) if room.covers(as_point(each[0]))]
    for at, across in shuffled(rng, places)[:_MOST_TRIED_BEDS]:
        half = 1j * across * between(rng, 2.5, 4)
        if max(abs(across.real), abs(across.imag)) > 0.97:  # an oval cannot slant
            radii = complex(max(abs(half.real), 1.5), max(abs(half.imag), 1.5))
            beds = [oval("flowers", "Flower bed", at, radii)]
            if site.plan.is_formal:
                beds.append(oval("flowers", "Flower bed", at.conjugate(), radii))
            groups.append(beds)
        elif not site.plan.is_formal:
            sides = [n * half + m * 1.3 * across for n, m in ((-0.5, 1), (0.5, 1), (1, 0))]
            outline = [at + each for each in (*sides, *np.negative(sides).tolist())]
            groups.append([patch("flowers", "Flower bed", outline)])
    for beds in groups:
        if len(site.planted) >= wanted:
            break
        shape = covered_by(beds)
        if room.covers(shape) and not shape.dwithin(covered_by(site.planted), 5):
            site.planted += beds
    return room - covered_by(site.planted).buffer(1.5)


def _fill_gaps(site: Site, room: BaseGeometry, edge: BaseGeometry, recipe: Recipe) -> None:
    """Fill the widest gaps: with woods along the edge, and with ponds or beds further in."""
    rng, wants_lodge = recipe.details("woods"), recipe.choice("lodge", (True, False, False))
    for _ in range(2 + len(site.targets) // 4):
        centre, radius = widest_gap(room)
        if radius < _LEAST_WOOD_RADIUS:
            return
        is_at_edge = edge.dwithin(as_point(centre), radius + 3)
        surface: Surface = "trees"
        name, reach = "Wood", min(2 * radius, 11)
        if not is_at_edge and site.lakes and radius > 5 and rng.fraction() < 0.5:
            surface, name, reach = "pond", "Pond", min(1.2 * radius, 9)
        elif not is_at_edge:
            name, reach = "Copse", min(radius, 8)
        ways = [reach * heading(n / 7) for n in range(7)]
        shares = [clear_length(centre, way, room.boundary) for way in ways]
        outline = [
            centre
            + way
            * min(share, 1.5 * min(shares[n - 1], shares[(n + 1) % 7]))
            * between(rng, 0.75, 0.98)
            for n, (way, share) in enumerate(zip(ways, shares, strict=True))
        ]
        area = patch(surface, name, outline)
        if wants_lodge and 4.7 < radius < 8 and site.paving.dwithin(as_point(centre), radius + 3):
            corners = box_corners(complex(round(centre.real), round(centre.imag)), 4 + 2.5j)
            area, wants_lodge = patch("building", "Lodge", corners, smooth=False), False
        areas = [area]
        if site.plan.is_formal and area.surface != "building" and abs(centre.imag) > reach:
            areas.append(patch(surface, name, [each.conjugate() for each in outline]))
        for each in areas:
            shape = area_shape(each)
            if is_plump(shape, 0.55) and room.buffer(0.7).covers(shape):
                site.planted.append(each)
            elif each is not area:
                continue
            room -= shape.buffer(5, quad_segs=3)
