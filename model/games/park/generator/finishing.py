"""Turning a site into a level, which may face any way and has its corner at the origin."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from model.design.recipe import Recipe
from model.games.park.game import ParkGame
from model.games.park.generator.site import Site
from model.games.park.generator.sketching import corners_of, heading, snapped, stretched
from model.games.park.generator.visitors import in_tour_order
from model.games.park.level import Area, ParkLevel, Scenery
from model.geometry.polygons import Position

_GATES_APART = 3.0  # metres between an entrance and an exit that share a drive


def finished_level(
    site: Site, lawn: Area, scenery: Sequence[Scenery], is_turned: bool, recipe: Recipe
) -> ParkLevel:
    """Return the site as a level, whose targets have no spots yet."""
    flip = recipe.choice("flip", (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j))
    if is_turned and recipe.choice("entrance below", (True, True, False)):
        flip = complex(-1, flip.imag)

    def turned(point: complex) -> complex:
        point = stretched(point, flip)
        return complex(point.imag, point.real) if is_turned else point

    rim = list(map(turned, corners_of(lawn)))
    origin = complex(min(each.real for each in rim), min(each.imag for each in rim))

    def moved(position: Position) -> Position:
        return snapped(turned(complex(*position)) - origin)

    def moved_scenery(each: Scenery) -> Scenery:
        facing = turned(heading(each.angle / 360 + 0.25))
        angle = round(math.degrees(math.atan2(facing.imag, facing.real)) - 90) % 360
        return Scenery(each.kind, *moved(each.at), float(angle * (each.kind == "bench")), each.size)

    entrance, way_out = (corners_of(site.drives[n])[0] for n in (0, -1))
    if entrance == way_out:
        aside = 0.5j * _GATES_APART * site.plan.gates[0].outward
        entrance, way_out = entrance + aside, way_out - aside
    targets = []
    for target in in_tour_order(site):
        x, y = moved(target.at)
        targets.append(replace(target, x=x, y=y, footprint=tuple(map(moved, target.footprint))))
    areas = [replace(each, corners=tuple(map(moved, each.corners))) for each in site.areas(lawn)]
    return replace(
        ParkGame().new_level(),
        areas=tuple(_numbered(list(map(_with_upright_box, areas)))),
        targets=tuple(targets),
        entrances=(moved(snapped(entrance)),),
        exits=(moved(snapped(way_out)),),
        scenery=tuple(map(moved_scenery, scenery)),
    )


def _with_upright_box(area: Area) -> Area:
    """Return an oval with its top left corner first, as the editor draws one."""
    if not area.oval:
        return area
    xs, ys = zip(*area.corners, strict=True)
    return replace(area, corners=((min(xs), min(ys)), (max(xs), max(ys))))


def _numbered(areas: Sequence[Area]) -> list[Area]:
    """Return the areas with a number after each name that several of them have."""
    totals, seen, named = Counter(each.name for each in areas), Counter[str](), []
    for area in areas:
        seen[area.name] += 1
        is_shared = totals[area.name] > 1
        named.append(replace(area, name=f"{area.name} {seen[area.name]}") if is_shared else area)
    return named
