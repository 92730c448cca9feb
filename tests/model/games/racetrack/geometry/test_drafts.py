"""Laying only the stretch that a drag moved gives the same track as laying all of it."""

import random
from functools import reduce

import pytest
import shapely
from msgspec.structs import replace

from model.games.racetrack.geometry.drafts import borders_within, changed_box
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.surface import borders_of
from model.games.racetrack.level import Node, RacetrackLevel, Road
from tests.support.racetrack_levels import box, shipped_level


def random_road(rng):
    """Return a road that is often tangled, with bends tighter than it is wide."""
    x, y, nodes = 40, 28, []
    for _ in range(rng.randint(3, 16)):
        nodes.append(Node(x, y, rng.choice([2, 4, 6, 9])))
        x, y = x + rng.randint(-14, 14), y + rng.randint(-14, 14)
    return Road(tuple(nodes), closed=rng.random() < 0.5)


def with_node_changed(shape, rng):
    nodes, number = list(shape.nodes), rng.randrange(len(shape.nodes))
    name = rng.choice(["x", "y", "width"])
    nodes[number] = replace(
        nodes[number], **{name: getattr(nodes[number], name) + rng.uniform(1, 5)}
    )
    return replace(shape, nodes=tuple(nodes))


def area_of(borders):
    return reduce(shapely.symmetric_difference, map(shapely.Polygon, borders), shapely.Polygon())


@pytest.mark.parametrize("seed", range(4))
def test_nothing_changes_outside_the_changed_box(seed):
    rng = random.Random(seed)
    for _ in range(50):
        new = with_node_changed(old := random_road(rng), rng)
        changes = outline(old) ^ outline(new)
        assert (changes - shapely.box(*changed_box([(old, new)]))).area < 1e-6


@pytest.mark.parametrize("number", [0, 7, -1])
def test_the_box_of_one_moved_node_is_a_small_part_of_a_circuit(number):
    level = shipped_level("grand-prix")
    nodes = list(level.shapes[0].nodes)
    nodes[number] = replace(nodes[number], x=nodes[number].x + 1)
    moved = replace(level.shapes[0], nodes=tuple(nodes))
    changed = shapely.box(*changed_box([(level.shapes[0], moved)]))
    assert changed.contains(shapely.Point(nodes[number].x, nodes[number].y))
    assert changed.area < level.width * level.height / 4


@pytest.mark.parametrize("seed", range(4))
def test_the_borders_within_a_box_are_the_whole_tracks(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(50):
        cut_road = replace(random_road(rng), cut=True)
        shapes = (random_road(rng), box(30, 20, 36, 26), cut_road)[: rng.randint(1, 3)]
        level, node = RacetrackLevel(shapes=shapes), rng.choice(shapes[0].nodes)
        edges = node.x - 6, node.y - 4, node.x + rng.randint(1, 9), node.y + rng.randint(1, 9)
        whole = area_of(borders_of(level)) & shapely.box(*edges)
        part = area_of(borders_within(level, edges, moving=[0, 2])) & shapely.box(*edges)
        assert (whole ^ part).area < 0.2  # a few slivers may be dropped from only one of them
        compared += whole.area > 5
    assert compared > 20
