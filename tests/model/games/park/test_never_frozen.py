"""Random layouts and random live edits, checked at every tick by plain geometry and counting."""

import math
import os
from functools import lru_cache
from itertools import product

import pytest
import shapely
from hypothesis import Phase, assume, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.match import Match
from model.core.registry import game_named
from model.core.seats import default_seat
from model.files.matches import load_match, save_match
from model.games.park.level import MODES, Area, ParkLevel, Scenery, Target
from model.games.park.live_edits import edited_level
from model.games.park.outlines import area_shape, footprint_shape, scenery_shape
from model.games.park.state import (
    AddNode,
    AddSpot,
    AddTarget,
    CloseGates,
    MoveNode,
    MoveSpot,
    RemoveNode,
    RemoveSpot,
)
from tests.support.park_levels import box

EXAMPLES = int(os.environ.get("PARKS", "5"))  # for each mix of options
spots = st.tuples(st.integers(0, 48).map(lambda n: n / 2), st.integers(0, 32).map(lambda n: n / 2))


def _target(at, look, appeal, size, more_spots):
    x, y = at
    footprint = box("lawn", x - size / 2, y - 1 - size, x + size / 2, y - 1).corners if size else ()
    looks = {"shortest": 0.1, "longest": look}
    return Target("T", x, y, **looks, appeal=appeal, footprint=footprint, more_spots=more_spots)


targets = st.builds(
    _target,
    spots,
    st.sampled_from([0.1, 2, 6]),
    st.sampled_from([100, 100, 30]),
    st.sampled_from([0, 1, 3]),
    st.lists(spots, max_size=2).map(tuple),
)
paths = st.builds(
    lambda corners, width: Area("paving", corners, smooth=True, widths=(width,) * len(corners)),
    st.lists(spots, min_size=2, max_size=4).map(tuple),
    st.sampled_from([0.5, 1, 3]),
)
obstacles = st.one_of(
    st.builds(
        lambda at, w, h: box("building", *at, at[0] + w, at[1] + h),
        spots,
        st.integers(1, 5),
        st.integers(1, 17),
    ),
    st.builds(lambda at: Area("pond", (at, (at[0] + 7, at[1] + 4)), oval=True), spots),
    st.builds(
        lambda corners: Area("trees", tuple(corners)), st.lists(spots, min_size=3, max_size=4)
    ),
)
parks = st.builds(
    ParkLevel,
    mode=st.sampled_from(MODES),
    arrivals=st.sampled_from([20.0, 200.0]),
    patience=st.sampled_from([0, 0, 2, 15]),
    scenery=st.lists(spots.map(lambda at: Scenery("bench", *at, 30)), max_size=2).map(tuple),
    slowest=st.just(2.0),
    fastest=st.just(6.0),
    spacing=st.sampled_from([4.0, 7.0]),
    areas=st.lists(obstacles | paths, max_size=5).map(
        lambda more: (box("lawn", 0, 0, 24, 16), *more)
    ),
    targets=st.lists(targets, min_size=1, max_size=5).map(tuple),
    free_nodes=st.lists(spots, min_size=1, max_size=8).map(tuple),
    entrances=st.lists(spots, min_size=1, max_size=2).map(tuple),
    exits=st.lists(spots, min_size=1, max_size=2).map(tuple),
)


@lru_cache(maxsize=1)  # most edits leave the ground as it is
def _well_inside(ground):
    return ground.buffer(-0.02)


class LivePark(RuleBasedStateMachine):
    match = None

    @initialize(level=parks, seed=st.integers(0, 999))
    def open_the_gates(self, level, seed):
        level = replace(level, **self.options)
        try:
            self.match = Match(game_named("park"), level, [default_seat(0)], seed)
        except Refused:
            assume(False)
        self.ground = shapely.Polygon()
        for area in level.areas:
            is_walkable = area.surface in ("lawn", "paving")
            self.ground = (self.ground.union if is_walkable else self.ground.difference)(
                area_shape(area)
            )
        self.allowed = self.walkable_ground()
        self.last = {}
        self.time_passes(40)

    @rule(ticks=st.integers(1, 60))
    def time_passes(self, ticks):
        for _ in range(ticks):
            if not self.match.outcome:
                self.act(CLOCK, 1)

    @rule(role=st.sampled_from(["free", "free", "entrance", "exit"]), at=spots)
    def add_a_node(self, role, at):
        self.act(0, AddNode(role, at))

    @rule(new=targets, place=st.integers(0, 9))
    def add_a_target(self, new, place):
        self.act(0, AddTarget(new, place % (len(self.match.state.tour) + 1)))

    @precondition(lambda self: self.match.state.tour)
    @rule(which=st.integers(0, 99), at=spots, adds=st.booleans())
    def add_or_move_a_spot(self, which, at, adds):
        tour = self.match.state.tour
        self.act(0, (AddSpot if adds else MoveSpot)(tour[which % len(tour)], at))

    @precondition(lambda self: any(node.role == "spot" for node in self.match.state.nodes.values()))
    @rule(which=st.integers(0, 99))
    def remove_a_first_spot(self, which):
        targets = [node.looks_at for node in self.match.state.nodes.values() if node.role == "spot"]
        self.act(0, RemoveSpot(targets[which % len(targets)]))

    def walkable_ground(self):
        level = edited_level(self.match.state)
        solids = [*map(footprint_shape, level.targets), *map(scenery_shape, level.scenery)]
        return (self.ground - shapely.union_all(solids if level.solid else [])).buffer(0.01)

    @precondition(lambda self: self.editable())
    @rule(which=st.integers(0, 99), to=st.none() | spots)
    def move_or_remove(self, which, to):
        number = self.editable()[which % len(self.editable())]
        self.act(0, MoveNode(number, to) if to else RemoveNode(number))
        self.time_passes(3)

    def editable(self):
        """Owned nodes twice, since those are the hard cases."""
        run = self.match.state
        return [n for n in (*run.owners, *run.nodes) if run.nodes[n].origin != "made"]

    def act(self, seat, action):
        before = self.match.state
        try:
            self.match.act(seat, action)
        except Refused as error:
            assert "12 viewing" in str(error) or (
                before.level.solid and "attraction would" in str(error)
            )
            return
        run = self.match.state
        if seat != CLOCK:
            self.allowed = self.walkable_ground()
            # Whoever stood where an attraction now is has stepped aside.
            inside = _well_inside(self.allowed)
            self.last = {n: at for n, at in self.last.items() if inside.covers(shapely.Point(at))}
        visitors = list(run.visitors.values())

        owned = [each.node for each in visitors if each.node is not None]
        assert len(owned) == len(set(owned)), "a node has two owners"
        assert run.owners == {each.node: each.number for each in visitors if each.node is not None}
        assert all(run.nodes[number].reachable for number in owned)

        places = {each.number: each.route_walked(run.tick)[-1] for each in visitors}
        xs, ys = ([at[axis] for at in places.values()] for axis in (0, 1))
        assert shapely.intersects_xy(self.allowed, xs, ys).all(), "in an obstacle"
        for each in visitors:
            if each.number in self.last:
                step = math.dist(places[each.number], self.last[each.number])
                assert step <= each.speed + 1e-6, "a visitor jumped"
            if each.doing == "looking":
                assert places[each.number] == run.nodes[each.node].at
        self.last = places

        totals = run.totals
        assert totals.admitted == totals.left + len(visitors) and totals.queueing >= 0, "lost"
        gone = before.visitors.keys() - run.visitors.keys()
        assert all(before.visitors[number].doing == "leaving" for number in gone), "lost"
        if totals.admitted > before.totals.admitted:
            roles = ("target", "spot") if run.level.mode == "tour" else ("free",)
            assert len(visitors) <= sum(n.role in roles and n.reachable for n in run.nodes.values())

        assert all(each.until > run.tick for each in visitors if each.doing != "waiting")
        busy = [each for each in visitors if each.doing not in ("waiting", "strolling")]
        can_leave = any(node.role == "exit" and node.reachable for node in run.nodes.values())
        assert busy or not visitors or not can_leave, "frozen"

    def teardown(self):
        if self.match is None or not hasattr(self, "last"):
            return
        run = self.match.state
        if not run.exits:
            inside = run.router.ground.representative_point()
            self.act(0, AddNode("exit", (inside.x, inside.y)))
        self.act(0, CloseGates())
        self.time_passes(300)
        for _ in range(60):
            if not self.match.outcome:
                self.match.act(CLOCK, 600)
        run = self.match.state
        assert run.outcome and not run.visitors and run.totals.left == run.totals.admitted

        path = self.folder / "run.gwmatch"
        save_match(self.match, path)
        assert load_match(path).state == run, "a saved run replays exactly"


OPTIONS = {
    "walking": ("anywhere", "paths"),
    "solid": (False, True),
    "strolling": (False, True),
    "serving": ("longest wait", "first come"),
}


@pytest.mark.parametrize("mix", list(product(*OPTIONS.values())), ids=str)
def test_a_park_never_freezes_whatever_is_edited(tmp_path, mix):
    LivePark.folder, LivePark.options = tmp_path, dict(zip(OPTIONS, mix, strict=True))
    # Shrinking a run of this kind takes many minutes.
    options = settings(max_examples=EXAMPLES, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(LivePark, settings=options)
