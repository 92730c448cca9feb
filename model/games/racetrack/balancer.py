"""Proposes edits of a track that may even its seats: the turn order, the start line and widths."""

import math
from collections.abc import Iterator

import numpy as np
import shapely
from msgspec.structs import replace

from model.core.bots import STRONG
from model.core.rng import Rng
from model.core.text import pluralise
from model.design.balancer import Balancer, Changes, Mark
from model.games.racetrack.course import course_of
from model.games.racetrack.gate_edits import with_start_line
from model.games.racetrack.gates import gate_at, update_gates
from model.games.racetrack.geometry.lap_guide import lap_guide_of
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.level import MAX_WIDTH, Node, RacetrackLevel, Road
from model.lab.verdict import Verdict

_MIN_WIDTH = 3.0  # no road is made narrower than this


class RacetrackBalancer(Balancer[RacetrackLevel]):
    """A seat's advantage is the first pick of a start point, and of the best line after it."""

    kinds = {"order": "Turn order", "start": "Start line", "widths": "Widths"}  # noqa: RUF012
    approaches = (("order", "widths", "start"), ("start", "widths"), ("widths", "start", "order"))
    unit = "thing"

    def proposals(
        self, level: RacetrackLevel, verdict: Verdict, kind: str, rng: Rng
    ) -> Iterator[RacetrackLevel]:
        if kind == "order":
            yield replace(level, order="rotating" if level.order == "fixed" else "fixed")
            return
        while True:
            edit = _with_start_moved if kind == "start" else _with_stretch_widened
            yield update_gates(level, edit(level, rng))

    def changes(self, before: RacetrackLevel, after: RacetrackLevel) -> Changes:
        lines, marks = [], []
        if before.order != after.order:
            lines.append(f"Make the turn order {after.order}")
        old, new = before.start_line, after.start_line
        # A start line follows a change of width by a little, which is no change of its own.
        if old and new and (away := math.dist(old.middle, new.middle)) > 1.5:
            lines.append(f"Move the start line by {pluralise(round(away), 'square')}")
            marks.append(Mark("moved", new.middle, old.middle))
        count = len(lines)
        widened = [
            (node, node.width - was.width)
            for road, old_road in zip(after.shapes, before.shapes, strict=True)
            if isinstance(road, Road) and isinstance(old_road, Road)
            for node, was in zip(road.nodes, old_road.nodes, strict=True)
            if node.width != was.width
        ]
        for verb, sign in (("Widen", 1), ("Narrow", -1)):
            if points := sum(sign * by > 0 for _, by in widened):
                lines.append(f"{verb} the road at {pluralise(points, 'point')}")
        marks += [Mark("changed", (node.x, node.y), label=f"{by:+.2g}") for node, by in widened]
        return Changes(count + len(widened), lines, marks)

    def action_seconds(self, level: RacetrackLevel, bot: str) -> float:
        return 7e-4 if bot == STRONG else 4e-5  # on a track that is new to the bots' caches


def _with_start_moved(level: RacetrackLevel, rng: Rng) -> RacetrackLevel:
    """Move a circuit's start line along the lap, mostly by a little, unless its road is locked."""
    guide = lap_guide_of(level)
    if level.kind != "circuit" or not (guide and level.start_line):
        return level
    middle = shapely.Point(level.start_line.middle)
    if any(shape.locked and outline(shape).covers(middle) for shape in level.shapes):
        return level
    by = rng.choice((-1, 1)) * (3 + guide.length / 2 * rng.fraction() ** 2)
    x, y = guide.sample(np.array([guide.distance_along(level.start_line.middle) + by]))[0][0]
    gate = gate_at(level, (x, y), along_grid=True, like=level.start_line)
    return with_start_line(level, gate) if gate else level


def _with_stretch_widened(level: RacetrackLevel, rng: Rng) -> RacetrackLevel:
    """Widen a few neighbouring points of an unlocked road, often at the start; or narrow them."""
    roads = {
        number: shape
        for number, shape in enumerate(level.shapes)
        if isinstance(shape, Road) and shape.surface == "track" and not (shape.cut or shape.locked)
    }
    points = [(number, at) for number, road in roads.items() for at in range(len(road.nodes))]
    if not points:
        return level
    (number, middle), start = rng.choice(points), course_of(level).starts[0]
    if rng.fraction() < 0.6:
        number, middle = min(points, key=lambda p: _distance(roads[p[0]].nodes[p[1]], start))
    road, by = roads[number], rng.choice((1, 2, 2, 3, 4, -1))
    nodes = list(road.nodes)
    stretch = range(middle - rng.choice((0, 1, 2)), middle + rng.choice((1, 2, 3, 5)))
    for at in {n % len(nodes) for n in stretch if road.closed or 0 <= n < len(nodes)}:
        width = max(nodes[at].width + by, min(nodes[at].width, _MIN_WIDTH))
        nodes[at] = replace(nodes[at], width=min(width, MAX_WIDTH))
    shapes = (
        *level.shapes[:number],
        replace(road, nodes=tuple(nodes)),
        *level.shapes[number + 1 :],
    )
    return replace(level, shapes=shapes)


def _distance(node: Node, point: tuple[int, int]) -> float:
    return math.dist((node.x, node.y), point)
