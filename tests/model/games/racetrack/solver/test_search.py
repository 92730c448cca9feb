"""The fast solver against the plain search, and against shapely move by move."""

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from model.core.errors import SearchAbandoned
from model.core.rng import Rng
from model.games.racetrack import rules
from model.games.racetrack.course import course_of
from model.games.racetrack.gates import gate_at, with_gates
from model.games.racetrack.level import Gate, Polygon, RacetrackLevel
from model.games.racetrack.solver import kernels, search
from model.games.racetrack.solver.search import CarState, course_arrays, find_fastest_path, solve
from tests.support.racetrack_levels import (
    LOOP,
    apply_actions,
    box,
    lane,
    loop,
    patch,
    ring,
    shipped_level,
    with_shapes,
)
from tests.support.reference_solver import reference_par

SIZE = 12
corners = st.tuples(st.integers(0, SIZE), st.integers(0, SIZE))
polygons = st.builds(
    Polygon, st.lists(corners, min_size=3, max_size=6, unique=True).map(tuple), st.booleans()
)
patches = st.lists(
    st.builds(replace, polygons, surface=st.sampled_from(["oil", "sand"])), min_size=1, max_size=4
)
cuttings = st.sampled_from(["forbidden", "forbidden", "forbidden", "allowed"])


def track_points(level):
    on_track = course_of(level).is_on_track
    return [
        (x, y) for x in range(level.width + 1) for y in range(level.height + 1) if on_track((x, y))
    ]


@st.composite
def sheets(draw):
    """Crossed, touching and slivered polygons with their corners on grid points."""
    first = draw(st.just(box(0, 0, SIZE, SIZE)) | polygons.map(lambda p: replace(p, cut=False)))
    shapes = (first, *draw(st.lists(polygons, min_size=1, max_size=4)))
    level = RacetrackLevel(kind="sprint", width=SIZE, height=SIZE, shapes=shapes, auto_gates=False)
    assume(len(track_points(level)) > 5)
    return level


def agree(level):
    par = solve(level)
    assert par.turns == reference_par(level)
    if par.path:  # and the rules themselves let it be driven
        car = apply_actions(rules.start(level, 1), *par.path).cars[0]
        assert (car.turns, car.has_clean_run, car.finished is not None) == (par.turns, True, True)
    return par.turns


def check_every_move(level, starts):
    survey, area = course_arrays(course_of(level)), course_of(level).surface.area
    points = track_points(level)
    assert sorted(map(tuple, np.argwhere(survey.on_track.T).tolist())) == points
    moves = [(a, b) for a in starts for b in points if a != b]
    fast = [kernels.is_clean(survey, *a, b[0] - a[0], b[1] - a[1]) for a, b in moves]
    assert fast == shapely.covers(area, shapely.linestrings(moves)).tolist()


@settings(max_examples=60)
@given(sheets())
def test_every_move_is_clean_exactly_when_shapely_covers_it(level):
    check_every_move(level, track_points(level)[::3])


def test_so_too_on_a_curved_road():
    check_every_move(loop(), track_points(loop())[::40])


@settings(max_examples=60)
@given(sheets(), cuttings, st.data())
def test_a_random_sprint_has_the_plain_searchs_par(level, cutting, data):
    points = st.sampled_from(track_points(level))
    ends = data.draw(st.lists(points, min_size=2, max_size=4, unique=True))
    agree(replace(level, cutting=cutting, starts=tuple(ends[1:]), finishes=tuple(ends[:1])))


@settings(max_examples=60)
@given(sheets(), patches, cuttings, st.data())
def test_so_too_with_oil_sand_and_a_finish_line(level, patches, cutting, data):
    ends = data.draw(st.lists(st.sampled_from(track_points(level)), min_size=4, max_size=4))
    assume(ends[0] != ends[1])
    line = Gate(*ends[2:]) if data.draw(st.booleans()) else None
    level = with_shapes(level, *patches, cutting=cutting, finish_line=line)
    agree(replace(level, starts=(ends[0],), finishes=(ends[1],)))


def with_random_patches(level, rng, count):
    for _ in range(count):
        x, y = rng.choice(range(level.width)), rng.choice(range(level.height))
        size = rng.choice(range(1, level.width // 3)), rng.choice(range(1, level.height // 2))
        level = with_shapes(
            level, patch(rng.choice(["oil", "sand"]), x, y, x + size[0], y + size[1])
        )
    return level


def test_circuits_with_oil_and_sand_have_the_plain_searchs_par():
    rng, shapes = Rng(3), (box(1, 1, 21, 14), box(5, 5, 17, 10, cut=True))
    plain = with_gates(RacetrackLevel(width=22, height=15, shapes=shapes))
    pars = [agree(with_random_patches(plain, rng, 2 + number % 4)) for number in range(12)]
    assert len(set(pars)) > 3


def test_a_barrier_is_crossed_neither_way():
    barrier = Gate((8, 2), (8, 6.5))
    for line in (barrier, barrier.reversed()):
        path = solve(lane(), barriers=[line]).path
        assert max(y for _, y in path) > 6
        assert not shapely.LineString(path).intersects(shapely.LineString([line.left, line.right]))


def test_random_circuits_have_the_plain_searchs_par():
    rng, pars = Rng(11), []

    def jittered(spots, cut=False):
        return Polygon(
            tuple((x + rng.choice(range(-2, 3)), y + rng.choice(range(-1, 2))) for x, y in spots),
            cut,
        )

    for number in range(30):
        outer = jittered([(2, 2), (10, 1), (18, 2), (18, 14), (10, 15), (2, 14)])
        inner = jittered([(7, 6), (13, 6), (13, 10), (7, 10)], cut=True)
        level = with_gates(
            RacetrackLevel(width=20, height=16, shapes=(outer, inner), laps=1 + (number % 5 == 0))
        )
        if number % 3 == 1:  # any segment is a gate, however unwise
            ends = [(rng.choice(range(21)), rng.choice(range(17))) for _ in range(4)]
            level = replace(level, checkpoints=(Gate(*ends[:2]), Gate(*ends[2:]))[: number % 4])
        pars.append(agree(replace(level, cutting="allowed" if number % 7 == 3 else "forbidden")))
    assert len(set(pars)) > 6


def test_a_figure_of_eight_has_the_plain_searchs_par():
    assert agree(shipped_level("figure-of-eight")) == 43


def test_a_car_under_way_is_planned_for_too():
    course = course_of(lane())
    assert find_fastest_path(course, [CarState((5, 4), (7, 0))]).path == ((5, 4), (13, 4))
    assert find_fastest_path(course, [CarState((26, 4), (7, 0))]).turns is None


def test_giving_up_is_not_the_same_as_impossible(monkeypatch):
    monkeypatch.setattr(search, "MAX_STATES", 500)
    with pytest.raises(SearchAbandoned, match="memory limit"):
        solve(ring())


def test_progress_is_reported_and_can_stop_the_search(monkeypatch):
    monkeypatch.setattr(search, "_BATCH_SIZE", 1000)
    seen = []
    assert solve(ring(), seen.append).turns == reference_par(ring())
    assert seen[:3] == [1000, 2000, 3000]
    with pytest.raises(ZeroDivisionError):
        solve(ring(), lambda done: 1 / 0)


def test_the_longest_straight_has_room_for_its_speed():
    level = lane(
        width=1000, shapes=(box(0, 4, 1000, 4.5),), starts=((0, 4),), finishes=((1000, 4),)
    )
    assert solve(level).turns == 45  # 1 + … + 44 is 990


def test_the_largest_sheet_is_solved_whatever_its_track_spans():
    assert solve(ring(width=1000, height=1000)).turns == solve(ring()).turns
    elbow = (box(0, 0, 1000, 0.5), box(999.5, 0, 1000, 1000))
    level = lane(width=1000, height=1000, shapes=elbow, starts=((0, 0),), finishes=((1000, 1000),))
    # 63 moves up to 32 and down to 1, then 45 as above; the move through the corner is in both.
    assert solve(level).turns == 63 + 45 - 1


def solved_with_run_up(level, turns, monkeypatch):
    """Par with cars behind the line followed for so many turns, and whether that was enough."""
    searches, explore = [], kernels.explore

    def first_setting_it(survey, search, batch):
        if not searches:
            searches.append(search)
            search.cursor[kernels.RUN_UP_LIMIT] = turns
        return explore(survey, search, batch)

    with monkeypatch.context() as patch:
        patch.setattr(kernels, "explore", first_setting_it)
        return solve(level), searches[0].cursor[kernels.RUN_UP_LIMIT] == turns


def test_the_circuit_is_not_also_searched_backwards():
    assert solve(shipped_level("grand-prix")).states < 550_000  # of 890,834 that a car can be in


def test_the_best_lap_is_the_same_however_soon_run_ups_are_dropped(monkeypatch):
    rng, sufficed = Rng(5), []
    for number in range(24):
        level = loop(laps=1 + (number % 4 == 0), cutting=("forbidden", "allowed")[number % 2])
        line = gate_at(level, rng.choice(LOOP), along_grid=True)
        level = replace(level, start_line=line, checkpoints=level.checkpoints[: number % 3])
        level = with_random_patches(level, rng, 4 * (number % 3 == 0))
        whole = solved_with_run_up(level, 0, monkeypatch)[0]
        for turns in (1, 3, 6):
            par, enough = solved_with_run_up(level, turns, monkeypatch)
            assert par.path == whole.path
            sufficed.append(enough)
    assert 10 < sum(sufficed) < len(sufficed) - 10
