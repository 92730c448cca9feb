import numpy as np
import pytest

from model.games.duel.game import DuelGame
from model.games.duel.hexes import as_field, centres, distance, neighbours
from model.games.duel.level import DuelLevel
from model.games.duel.lines import is_clear
from model.games.duel.survey import (
    EXPOSURE_RANGE,
    UNREACHABLE,
    exposure_map,
    exposure_of,
    survey_map,
)
from model.games.duel.symmetry import (
    SYMMETRY_NAMES,
    Symmetry,
    detect_symmetry,
    starts_are_symmetric,
)
from tests.support.duel_levels import (
    arena,
    field_contents,
    fields_with,
    map_of,
    random_map,
    shipped_maps,
)

FINE = {"rocks": [(0, 0)], "lights": [(-2, 2), (2, -2)]}


def problems(level):
    return {each.code: each for each in DuelGame().check(level)}


def test_a_fair_map_has_no_problem():
    assert not problems(arena(**FINE))


def test_what_is_missing_is_named():
    assert set(problems(DuelLevel(fields=()))) == {"no-ground"}
    assert "Start 2" in problems(arena(second=None, **FINE))["no-start"].message
    assert set(problems(arena(rocks=[(0, 0)]))) == {"no-lights"}


def test_starts_that_cannot_meet():
    found = problems(arena(rocks=[(0, r) for r in range(-6, 7)], lights=FINE["lights"]))
    assert [(p.code, p.severity, p.place) for p in found.values()] == [("no-way", "error", (3, 0))]


def test_a_light_or_ground_that_nobody_reaches():
    walled = {"rocks": [(0, 0), *neighbours((0, 4))]}
    found = problems(arena(lights=[*FINE["lights"], (0, 4)], **walled))
    assert list(found) == ["lost-light"] and found["lost-light"].place == (0, 4)
    assert problems(arena(lights=FINE["lights"], **walled))["lost-ground"].place == (0, 4)


def test_starts_in_each_others_line_of_fire_even_by_grazing():
    assert "line-of-fire" in problems(arena((-1, -1), (1, 1), rocks=[(1, 0)]))
    assert "line-of-fire" not in problems(arena((-1, -1), (1, 1), rocks=[(1, 0), (0, 1)]))


def test_counts_of_lights_and_steps_are_no_problem():
    assert not problems(arena(rocks=[(0, 0)], lights=[(2, 1), (2, 2), (3, 1), (-2, 0)]))


def test_a_head_start_is_no_problem_unless_it_wins_by_itself():
    assert not problems(arena(**FINE, head_start_2=7))
    (found,) = problems(arena(**FINE, head_start_2=8)).values()
    assert (found.code, found.place) == ("head-start-wins", (3, 0))
    assert "Seat 2 starts with 9 of the 12 points" in found.message


def test_steps_and_exposure_agree_with_plain_counting():
    level = random_map(20, rocks=0.25, seed=4)
    grid, free, found = level.grid, fields_with(level, ".*12"), survey_map(level)
    steps, front = {}, [grid.starts[0]]
    for count in range(len(free)):
        steps |= dict.fromkeys(front, count)
        front = {n for field in front for n in neighbours(field) if n in free and n not in steps}
    counts = exposure_map(grid)
    for field in sorted(free)[::3]:
        assert found.steps[0].flat[grid.box.index(field)] == steps.get(field, UNREACHABLE)
        near = [each for each in free if 0 < distance(field, each) <= EXPOSURE_RANGE]
        plain = sum(is_clear(grid.box, grid.obstacles, field, each) for each in near)
        assert counts.flat[grid.box.index(field)] == exposure_of(grid, field) == plain


def test_the_figures_of_the_two_starts():
    found = survey_map(arena(rocks=[(0, 0)], lights=[(-2, 0), (-1, 1), (5, 0), (-1, 2)]))
    assert [(s.lights, s.nearest_light) for s in found.start_stats] == [(2, 1), (1, 2)]
    assert (found.tied_lights, found.steps_apart, found.is_symmetric) == (1, 7, False)
    assert found.start_stats[0].fields == found.start_stats[1].fields


def test_the_shipped_maps_are_even_handed_and_one_rock_spoils_that():
    assert len(shipped_maps()) >= 5
    for level in shipped_maps():
        assert starts_are_symmetric(level) and detect_symmetry(level).kind != "none"
        lopsided = map_of(
            field_contents(level) | {sorted(fields_with(level, "."))[9]: "#"}, top=level.top
        )
        assert not starts_are_symmetric(lopsided)


@pytest.mark.parametrize("top", ["pointy", "flat"])
@pytest.mark.parametrize("kind", list(SYMMETRY_NAMES))
def test_a_symmetry_does_on_the_page_what_its_name_says(kind, top):
    symmetry = Symmetry(kind, top).centred_near(np.array([1.4, -0.6]))
    centre, field = complex(*centres(symmetry.centre, top)), np.array([4, 1])
    arm = complex(*centres(field, top)) - centre
    turns = {"none": 1, "half": 2, "third": 3, "sixth": 6}.get(kind)
    mirrored = -arm.conjugate() if kind == "left-right" else arm.conjugate()
    arms = (
        [arm * np.exp(2j * np.pi * n / turns) for n in range(turns)] if turns else [arm, mirrored]
    )
    images = [complex(*centres(as_field(each), top)) - centre for each in symmetry.images(field)]
    assert np.allclose(np.sort_complex(np.round(images, 6)), np.sort_complex(np.round(arms, 6)))
    assert abs(centre - complex(*centres((1.4, -0.6), top))) < 0.6
