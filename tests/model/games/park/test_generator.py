"""Generated parks: that they meet their wishes, are tidy, differ, and can be run."""

from functools import cache
from itertools import combinations
from statistics import median

import pytest
import shapely

from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.options import options_of
from model.design.generating import generate, parse_order
from model.design.recipe import Recipe
from model.games.park.game import ParkGame
from model.games.park.generator.generator import ParkGenerator
from model.games.park.generator.themes import THEMES, choose_attractions
from model.games.park.generator.wishes import PATH_PLANS, THEME_NAMES, ParkWishes
from model.games.park.ground import resolve_areas
from model.games.park.level import ANIMAL_KINDS, ParkLevel
from model.games.park.outlines import area_shape, footprint_shape, scenery_shape
from model.games.park.state import TICK_SECONDS


@cache
def park(seed, **wants):
    return generate(parse_order("park", wants.items()), Recipe(seed))


def one_of_each_plan():
    return [
        park(seed, paths=paths, lake="yes", theme=THEME_NAMES[seed % 3])
        for seed, paths in enumerate(PATH_PLANS)
    ]


def test_a_park_has_what_was_wished_for():
    for seed, made in enumerate(one_of_each_plan()):
        theme = THEME_NAMES[seed % 3]
        assert made.got == {"targets": 8, "lake": True, "paths": PATH_PLANS[seed], "theme": theme}
        assert len(made.level.targets) == 8
        assert resolve_areas(made.level.areas, ("pond",)).area > 40
        pens = sum(target.kind in ANIMAL_KINDS for target in made.level.targets)
        assert pens in {"zoo": (7,), "fair": (0,), "gardens": (1, 2)}[theme]


@pytest.mark.parametrize("paths", PATH_PLANS)
def test_a_park_can_have_one_attraction_and_no_water(paths):
    made = park(1, paths=paths, targets=1, lake="no")
    assert len(made.level.targets) == 1
    assert not any(area.surface == "pond" for area in made.level.areas)
    assert ParkGenerator().describe(made.got).startswith("1 attraction, ")


def test_a_park_grows_with_its_attractions():
    small, large = (park(1, paths="ring", targets=n, lake="no").level for n in (1, 30))
    assert len(large.targets) == 30
    assert area_shape(large.areas[0]).area > 3 * area_shape(small.areas[0]).area


def test_the_paths_join_and_nothing_stands_in_the_way():
    for level in (made.level for made in one_of_each_plan()):
        lawn = area_shape(level.areas[0])
        paving, water = (resolve_areas(level.areas, (each,)) for each in ("paving", "pond"))
        assert len(paving.geoms) == 1
        for gate in shapely.points([*level.entrances, *level.exits]):
            assert paving.covers(gate) and lawn.boundary.dwithin(gate, 2.5)
        assert paving.covers(shapely.MultiPoint(level.free_nodes))
        for footprint in map(footprint_shape, level.targets):
            assert lawn.covers(footprint) and not footprint.intersects(water)
            assert paving.covers(footprint) or not paving.intersects(footprint)
        for base in map(scenery_shape, level.scenery):
            assert lawn.covers(base) and not base.intersects(water)


def test_a_park_is_as_editable_as_a_drawn_one():
    for level in (made.level for made in one_of_each_plan()):
        names = [area.name for area in level.areas]
        assert all(names) and len(set(names)) == len(names) <= 30
        for corners in (each.corners for each in (*level.areas, *level.targets)):
            assert len(corners) <= 24
            assert all(n % 0.5 == 0 for corner in corners for n in corner)
        assert all(target.auto_spots for target in level.targets)


@pytest.mark.parametrize("theme", THEME_NAMES)
def test_the_most_attractions_have_distinct_names(theme):
    most = next(each for each in options_of(ParkWishes) if each.name == "targets").type.le
    for seed in range(20):
        chosen = choose_attractions(THEMES[theme], most, Recipe(seed))
        assert len({each.name for each in chosen}) == most


def test_a_seed_always_gives_the_same_park():
    assert park.__wrapped__(4, targets=3).level == park(4, targets=3).level


def test_seeds_differ_and_variations_resemble_their_original():
    parks = one_of_each_plan()
    assert max(a.likeness(b) for a, b in combinations(parks, 2)) < 0.5
    original = parks[0]
    order = parse_order("park", [("paths", "ring"), ("lake", "yes"), ("theme", "zoo")])
    variations = [generate(order, original.recipe.varied(n)) for n in range(2)]
    assert all(each.level.areas != original.level.areas for each in variations)
    assert 0.4 < median(map(original.likeness, variations)) < 0.9


def test_no_wish_hides_an_option_of_the_level():
    wishes, options = ({each.name for each in options_of(kind)} for kind in (ParkWishes, ParkLevel))
    assert not wishes & options


@pytest.mark.parametrize(
    "options",
    [{"mode": "tour"}, {"walking": "anywhere", "solid": False}, {"arrivals": 12.0}, {"goal": 40}],
)
def test_ordered_options_are_kept(options):
    level = park(2, targets=3, paths="ring", lake="no", **options).level
    assert {name: getattr(level, name) for name in options} == options


def test_more_arrivals_than_any_park_serves_are_refused(monkeypatch):
    monkeypatch.setattr(ParkGenerator, "max_attempts", 1)
    with pytest.raises(Refused, match="900 arrive a minute"):
        park(0, targets=1, arrivals=900)


def test_the_crowd_flows():
    game, level = ParkGame(), park(4, targets=3).level
    state = game.apply(game.start(level, 1, 1), CLOCK, round(600 / TICK_SECONDS))
    assert state.totals.left > 0.5 * 10 * level.arrivals
