"""Placing a park's lamps, benches, parasols, rocks and single trees."""

import cmath
import math

import shapely
from shapely.geometry.base import BaseGeometry

from model.core.rng import Rng
from model.design.recipe import Recipe
from model.games.park.generator.site import Site, covered_by
from model.games.park.generator.sketching import (
    as_point,
    between,
    centre_of,
    heading,
    shuffled,
    snapped,
    stations,
    widest_gap,
)
from model.games.park.generator.themes import Theme
from model.games.park.level import Area, Scenery, SceneryKind
from model.games.park.outlines import area_shape, footprint_shape

# The metres that each kind keeps clear round its middle.
_RADII: dict[SceneryKind, float] = {
    "tree": 1.8,
    "blossom": 1.7,
    "palm": 1.7,
    "pine": 1.6,
    "bush": 1.0,
    "rock": 1.2,
    "bench": 1.2,
    "lamp": 0.5,
    "parasol": 1.6,
}
_REFRESHMENTS = ("cafe", "ice cream")
_LAMP_SPACING, _BENCH_SPACING, _ROW_SPACING = 13.0, 15.0, 5.5  # metres


class _Furnisher:
    """Puts scenery on the open lawn, clear of everything else and of the viewing spots."""

    def __init__(self, site: Site, lawn: Area, rng: Rng) -> None:
        self.site, self.rng, self.paving = site, rng, site.paving
        self.placed: list[Scenery] = []
        woods = covered_by([each for each in site.planted if each.surface == "trees"])
        taken = [site.water, site.footprints, covered_by(site.planted), woods.buffer(0.8)]
        # Spots gather where a footprint is nearest to the paving.
        taken.append(site.footprints.buffer(2.2) & self.paving.buffer(1.6))
        self._blocked = shapely.union_all([*taken, area_shape(lawn).boundary.buffer(0.05)])
        self.room = area_shape(lawn) - self._blocked - self.paving
        shapely.prepare([self.room, self._blocked, self.paving])

    def fits(self, kind: SceneryKind, at: complex) -> bool:
        here, radius = as_point(at), _RADII[kind]
        return (
            self.room.covers(here)
            and not self._blocked.dwithin(here, radius)
            and not self.paving.dwithin(here, 0.6 if kind == "bench" else radius)
            and all(abs(complex(*o.at) - at) >= radius + _RADII[o.kind] for o in self.placed)
        )

    def put(self, kind: SceneryKind, at: complex, facing: complex = 1j, size: int = 100) -> bool:
        """Place one piece if it fits. In a formal park it gets a twin across the avenue."""
        at = complex(*snapped(at))
        if not self.fits(kind, at):
            return False
        self._add(kind, at, facing, size)
        if self.site.plan.is_formal and self.fits(kind, at.conjugate()):
            self._add(kind, at.conjugate(), facing.conjugate(), size)
        return True

    def _add(self, kind: SceneryKind, at: complex, facing: complex, size: int) -> None:
        angle = round(math.degrees(cmath.phase(facing)) - 90) % 360
        self.placed.append(Scenery(kind, *snapped(at), float(angle), size))

    def gap_to(self, kind: SceneryKind, at: complex) -> float:
        gaps = (abs(complex(*each.at) - at) for each in self.placed if each.kind == kind)
        return min(gaps, default=math.inf)


def furnish(site: Site, lawn: Area, theme: Theme, recipe: Recipe) -> list[Scenery]:
    """Return the scenery for a site whose areas and attractions are all in place."""
    park = _Furnisher(site, lawn, recipe.details("scenery"))
    trees = recipe.choice("trees", theme.tree_mixes)
    _put_parasols(park)
    if site.plan.is_formal:
        for at, _ in park.site.verges(_ROW_SPACING, 2.5):
            if abs(at.imag) < 6:
                park.put(trees[0], at)
    for at, _ in park.site.verges(2, 0.9):
        if park.gap_to("lamp", at) > _LAMP_SPACING:
            park.put("lamp", at)
    _put_benches(park)
    _put_rocks(park)
    _put_groves(park, trees)
    for island in map(area_shape, site.islands):
        park.placed.append(Scenery(trees[0], *snapped(centre_of(island)), size=90))
    return park.placed


def _put_parasols(park: _Furnisher) -> None:
    for target in park.site.targets:
        if target.kind in _REFRESHMENTS:
            round_it = footprint_shape(target).buffer(2.1).boundary
            places = sorted(
                stations(round_it, 1)[0].tolist(), key=lambda at: park.paving.distance(as_point(at))
            )
            left = 3 if target.kind == "cafe" else 1
            for at in places:
                if left and park.fits("parasol", at := complex(*snapped(at))):
                    park.placed.append(Scenery("parasol", *snapped(at)))
                    left -= 1


def _put_benches(park: _Furnisher) -> None:
    """Put benches by the paths, first where there is water or a flower bed to look at."""
    beds = [each for each in park.site.planted if each.surface == "flowers"]
    sights = park.site.water | covered_by(beds) | park.paving.centroid
    places = sorted(park.site.verges(2, 1.0), key=lambda each: sights.distance(as_point(each[0])))
    left = 2 + len(park.site.targets) // 2
    for at, facing in places:
        if left and park.gap_to("bench", at) > _BENCH_SPACING:
            left -= park.put("bench", at, facing)


def _put_rocks(park: _Furnisher) -> None:
    for lake in map(area_shape, park.site.lakes):
        shore = shuffled(park.rng, stations(lake.buffer(1.4).boundary, 2)[0].tolist())
        for at in shore[: len(shore) // 6]:
            park.put(park.rng.choice(("rock", "bush")), at, size=park.rng.choice((80, 90, 100)))


def _put_groves(park: _Furnisher, trees: tuple[SceneryKind, SceneryKind]) -> None:
    """Put a group of one kind of tree into each of the widest gaps, with a bush at its foot."""
    rng = park.rng
    room: BaseGeometry = park.room.simplify(0.3)
    for _ in range(round((4 + park.room.area / 260) * (0.7 if park.site.plan.is_formal else 1))):
        centre, radius = widest_gap(room)
        if radius < 2:
            return
        kind, turn = trees[rng.fraction() < 0.35], rng.fraction()
        count = 1 if radius < 2.8 else min(round(radius * between(rng, 0.7, 1.1)), 5)
        # The golden angle packs a group evenly without making rows.
        places = [centre + 2.7 * (n + 0.3) ** 0.5 * heading(turn + 0.382 * n) for n in range(8)]
        for at in [centre] if count == 1 else places:
            if count:
                count -= park.put(kind, at, size=rng.choice((90, 100, 100, 110, 120)))
            elif park.put("bush", at):
                break
        room -= as_point(centre).buffer(min(radius, 6) + 3.5, quad_segs=3)
