"""The generator of parks, which draws the paths first and the outline last."""

import math
from collections.abc import Hashable, Sequence

import numpy as np
import shapely
from msgspec.structs import replace

from model.core.progress import Progress
from model.core.text import pluralise
from model.design.generator import Facts, Generator, LevelOrder
from model.design.recipe import Recipe
from model.games.park.generator.attractions import place_attractions
from model.games.park.generator.boundary import end_on_edge, fit_lawn
from model.games.park.generator.finishing import finished_level
from model.games.park.generator.furnishing import furnish
from model.games.park.generator.plans import PLANS, Brief
from model.games.park.generator.planting import plant
from model.games.park.generator.site import SHORTEST_DRIVE, Site, drive
from model.games.park.generator.themes import THEMES, Attraction, choose_attractions, choose_title
from model.games.park.generator.visitors import opened
from model.games.park.generator.water import add_lake
from model.games.park.generator.wishes import PATH_PLANS, THEME_NAMES, ParkWishes, PathPlan
from model.games.park.ground import resolve_areas
from model.games.park.level import ParkLevel
from model.games.park.outlines import area_shape

_PLAN_ODDS: tuple[PathPlan, ...] = ("ring", "loops", *PATH_PLANS)  # those two vary the most
_GROWTH = (1.0, 1.1, 1.2, 1.35, 1.5)  # a plan is drawn larger until everything fits
_LEAST_ISLAND_OF_LAWN = 25.0  # square metres; less between paths is a sliver
_FEATURE_CELLS = 9  # along each side of the park
_PLAN_PHRASES = {
    "ring": "a ring walk",
    "loops": "loops",
    "trail": "a trail",
    "avenue": "an avenue",
    "plaza": "a plaza",
}


class ParkGenerator(Generator[ParkLevel, ParkWishes]):
    """Makes parks with paths, a lake and a given number of attractions."""

    wishes_type = ParkWishes
    noun = "park"
    max_attempts = 12

    def attempt(
        self, order: LevelOrder[ParkWishes], recipe: Recipe, progress: Progress
    ) -> tuple[ParkLevel, Facts] | None:
        wishes = order.wishes
        theme_name = recipe.style("theme", THEME_NAMES) if wishes.theme == "any" else wishes.theme
        paths = recipe.style("paths", _PLAN_ODDS) if wishes.paths == "any" else wishes.paths
        has_lake = (
            recipe.style("lake", range(3)) > 0 if wishes.lake == "any" else wishes.lake == "yes"
        )
        theme = THEMES[theme_name]
        # A trail is always long from gate to gate, so it would make a tall park.
        is_turned = paths != "trail" and recipe.choice("turned", (True, False))
        attractions = choose_attractions(theme, wishes.targets, recipe)
        # Screens are wide, so a park that is to be turned is drawn tall.
        aspect = recipe.number("aspect", 1.1, 2.0) ** (-1 if is_turned else 1)
        plots = sum((each.width + 3) * (each.depth + 3) for each in attractions)
        radius = max(3 + 0.41 * math.sqrt(plots), 13.5 if has_lake else 10)
        for growth in _GROWTH:
            brief = Brief(
                recipe, wishes.targets, radius * growth, aspect, theme.path_width, has_lake
            )
            if site := _laid_out(paths, brief, attractions, progress):
                break
        else:
            return None
        lawn = fit_lawn(site, recipe)
        end_on_edge(site, lawn)
        plant(site, lawn, theme, recipe)
        scenery = furnish(site, lawn, theme, recipe)
        title = choose_title(theme, has_lake, recipe)
        drawn = replace(finished_level(site, lawn, scenery, is_turned, recipe), title=title)
        if not (level := opened(drawn, attractions, order, progress)):
            return None
        return level, {
            "targets": len(level.targets),
            "lake": has_lake,
            "paths": paths,
            "theme": theme_name,
        }

    def describe(self, got: Facts) -> str:
        count, lake = pluralise(int(got["targets"]), "attraction"), ", a lake" * bool(got["lake"])
        return f"{count}, {_PLAN_PHRASES[str(got['paths'])]}{lake}"

    def features(self, level: ParkLevel) -> frozenset[Hashable]:
        """Return the kinds of attraction, and where they, the paving and the water roughly lie."""
        left, top, right, bottom = area_shape(level.areas[0]).bounds
        xs, ys = (np.linspace(a, b, _FEATURE_CELLS + 1) for a, b in ((left, right), (top, bottom)))
        cells = shapely.box(xs[:-1, None], ys[:-1], xs[1:, None], ys[1:]).ravel()
        found: set[Hashable] = {target.kind for target in level.targets}
        for surface in ("paving", "pond"):
            shown = resolve_areas(level.areas, (surface,))
            shares = shapely.area(shapely.intersection(cells, shown)) / cells[0].area
            found |= {(surface, cell) for cell in np.flatnonzero(shares > 0.15).tolist()}
        for target in level.targets:
            x, y = target.attraction_centre
            column, row = int(4 * (x - left) / (right - left)), int(4 * (y - top) / (bottom - top))
            found.add((target.kind, column, row))
        return frozenset(found)


def _laid_out(
    paths: PathPlan, brief: Brief, attractions: Sequence[Attraction], progress: Progress
) -> Site | None:
    """Return a site with its paths, water and attractions, or None if they do not fit."""
    site = Site(plan := PLANS[paths](brief))
    names = ("Way in", "Way out") if len(plan.gates) > 1 else ("Drive",)
    site.drives = [drive(*each, SHORTEST_DRIVE) for each in zip(names, plan.gates, strict=True)]
    holes = shapely.polygons(shapely.get_rings(shapely.get_parts(site.paving)))
    if (shapely.area(holes) < _LEAST_ISLAND_OF_LAWN).any():
        return None
    if brief.has_lake and not plan.basins and not add_lake(site, brief.recipe):
        return None
    return site if place_attractions(site, attractions, brief.recipe, progress) else None
