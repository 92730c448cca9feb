from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import combinations, islice
from statistics import fmean

import pytest

from model.core.errors import Refused
from model.core.level import fingerprint
from model.core.registry import game_of
from model.design.daily import track_of_the_day
from model.design.generating import fill_gallery, generate, parse_order
from model.design.generator import games_with_generators
from model.design.recipe import Recipe
from model.files.levels import decode_level, encode_level
from model.games.duel.symmetry import starts_are_symmetric
from model.games.racetrack.course import course_of
from model.games.racetrack.forks import forks_of
from model.games.racetrack.geometry.outlines import crosses_itself
from model.games.racetrack.page_sizes import sheet_for_page
from model.lab.study import playtest
from tests.support.duel_levels import fields_with


def made(game, seed=0, **wants):
    return generate(parse_order(game, wants.items()), Recipe(seed))


@pytest.mark.parametrize("game", games_with_generators())
def test_a_gallery_has_sound_levels_that_differ_and_variations_that_are_alike(game):
    order = parse_order(game, [])
    with ThreadPoolExecutor(1) as executor:
        executor.worker_count = 1
        first, *others = gallery = list(islice(fill_gallery(order, 3, executor), 3))
        variations = list(islice(fill_gallery(order, 1, executor, like=first), 2))
    assert first == generate(order, Recipe(3))
    assert all(one.likeness(other) <= 0.6 for one, other in combinations(gallery, 2))
    assert fmean(map(first.likeness, others)) < fmean(map(first.likeness, variations)) < 0.9
    for each in (first, *variations):
        assert not game_of(each.level).check(each.level)
        assert decode_level(encode_level(each.level)) == each.level


@pytest.mark.parametrize(("par", "seed"), [(25, 1), (47, 2), (73, 3), (100, 4)])
def test_a_track_has_exactly_its_par_and_few_points(par, seed):
    track = made("racetrack", seed, par=str(par))
    assert game_of(track.level).solver.solve(track.level).turns == track.got["par"] == par
    assert track.level.auto_gates and len(track.level.shapes[0].nodes) <= par


@pytest.mark.parametrize("wish", ["fork", "crossing", "oil", None])
def test_a_track_has_the_features_that_are_wished_for_and_no_other(wish):
    wants = {name: "true" if name == wish else "no" for name in ("fork", "crossing", "oil")}
    level = made("racetrack", 5, par=44, **wants).level
    found = {
        "fork": forks_of(course_of(level)),
        "crossing": crosses_itself(level.shapes[0]),
        "oil": course_of(level).has_oil,
    }
    assert [name for name, has in found.items() if has] == ([wish] if wish else [])


def test_a_twisty_track_turns_more_than_a_gentle_one_and_a_page_holds_it():
    gentle, twisty = (
        [made("racetrack", seed, par=55, twistiness=kind, crossing="no").got for seed in (1, 2)]
        for kind in ("gentle", "twisty")
    )
    assert 1.3 * max(got["turning"] for got in gentle) < min(got["turning"] for got in twisty)
    level, (width, height) = (
        made("racetrack", par=66, page="letter").level,
        sheet_for_page("letter", 3),
    )
    assert level.width <= width and level.height <= height


@pytest.mark.parametrize(
    "options", [{"kind": "sprint"}, {"laps": 2, "title": "Mine"}, {"width": 60, "height": 44}]
)
def test_a_levels_own_options_can_be_ordered_too(options):
    level = made("racetrack", par=40, **options).level
    assert {name: getattr(level, name) for name in options} == options
    assert game_of(level).solver.solve(level).turns == 40


@pytest.mark.parametrize("symmetry", ["turned", "mirrored"])
@pytest.mark.parametrize(("radius", "lights", "cover"), [(3, 2, 20), (6, 7, 12), (9, 20, 35)])
def test_a_map_has_its_size_lights_cover_and_symmetry(radius, lights, cover, symmetry):
    level = made("duel", 2, radius=radius, lights=lights, cover=cover, symmetry=symmetry).level
    size = 3 * radius * (radius + 1) + 1
    assert len(level.grid.fields()) == size and len(fields_with(level, "*")) == lights
    assert len(fields_with(level, "#")) == pytest.approx(
        size * cover / 100, abs=max(2.5, size * 0.03)
    )
    assert starts_are_symmetric(level)


def test_an_asymmetric_map_is_fair():
    level = made("duel", 1, radius=3, lights=3, symmetry="asymmetric", round_limit=12).level
    assert not starts_are_symmetric(level) and len(fields_with(level, "*")) == 3
    assert playtest(level, ("casual", "casual"), 400, 9).verdict.excess < 0.08


@pytest.mark.parametrize(
    ("game", "wants", "why"),
    [
        ("gilthead", {}, "no generator for 'gilthead'"),
        ("racetrack", {"colour": "red"}, "no wish 'colour'; choose from par"),
        ("racetrack", {"par": "lots"}, "par must be a whole number"),
        ("racetrack", {"par": 5}, "par must be 18 or more"),
        ("racetrack", {"par": 90, "width": 20, "height": 20}, "none of 150 tries"),
        ("racetrack", {"par": 36, "fork": "yes", "crossing": "yes"}, "a fork needs a par of 44"),
        ("duel", {"radius": 3, "lights": 50}, "room for 12 lights"),
    ],
)
def test_an_order_that_cannot_be_met_is_refused(game, wants, why):
    with pytest.raises(Refused, match=why):
        made(game, **wants)


@pytest.mark.parametrize(
    ("day", "par", "expected"),
    [(date(2027, 1, 4), 30, "2f97e8213d5b99f5"), (date(2027, 2, 14), 62, "34d6cd16176d36c3")],
)
def test_a_date_has_one_track_on_every_computer(day, par, expected):
    level = track_of_the_day(day)
    assert game_of(level).solver.solve(level).turns == par and str(day) in level.title
    assert fingerprint(level) == expected
