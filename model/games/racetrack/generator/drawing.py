"""Turns a sketch into the shapes of a track: a road with curves, a second way, and oil."""

import math

import numpy as np
import shapely

from model.design.recipe import Recipe
from model.games.racetrack.generator.sketch import Sketch
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.level import Ellipse, Node, Road
from model.geometry.splines import FloatArray, vector_lengths

_LONG_STRAIGHT = 9  # squares; it needs a point in its middle, or the spline would bulge
_MIN_NODE_SPACING = 3.5
_BRANCH_WIDTH = 3.0


def draw_road(sketch: Sketch, recipe: Recipe, is_sprint: bool) -> Road:
    """Return a road that rounds each corner, from the start line on. A sprint ends short of it."""
    cuts, count = _curve_cuts(sketch, recipe), len(sketch.corners)
    headings = sketch.legs / sketch.lengths[:, None]
    rows: list[tuple[FloatArray, float]] = []
    for leg in range(count):
        corner = (leg + 1) % count
        at, turn, cut = sketch.corners[corner], sketch.turns[corner], cuts[corner]
        straight = sketch.lengths[leg] - cuts[leg] - cut
        if straight > _LONG_STRAIGHT or leg == 0:
            rows.append((at - headings[leg] * (cut + straight / 2), 0.5 if leg == 0 else 0))
        room = 0.5 if turn > 1.5 and recipe.number(f"room {corner}") > 0.4 else 0
        curve = [(at - headings[leg] * cut, 0.0), (at + headings[corner] * cut, 0.0)]
        if turn > 1 or cut > 8:
            curve.insert(1, (_apex(sketch, corner, cut), room))
        rows += curve
    if is_sprint:  # it begins early in the first leg, and leaves out the last corner
        rows = [rows[-1], *rows[: -len(curve) - 1]]
    nodes = _merged(rows)
    return Road(tuple(_node(at, sketch.width + more) for at, more in nodes), closed=not is_sprint)


def draw_branch(sketch: Sketch, road: Road) -> Road:
    """Return the sketch's second way, narrower than the road, and with both ends on it."""
    assert sketch.branch is not None
    first, *between, last = sketch.branch
    points = [_nearest_on(road, first)[0], *between, _nearest_on(road, last)[0]]
    width = max(_BRANCH_WIDTH, sketch.width - 1.5)
    return Road(tuple(_node(at, width) for at in points), name="Second way")


def draw_oil(sketch: Sketch, road: Road, recipe: Recipe) -> list[Ellipse]:
    """Return a few slicks. Each lies to one side of a leg, and leaves a dry way past."""
    is_usable = ~np.array(sketch.is_fixed) & (sketch.lengths > 1.5 * sketch.gap)
    legs = sorted(np.flatnonzero(is_usable).tolist(), key=lambda leg: recipe.number(f"oil {leg}"))
    slicks = []
    for leg in legs[: 1 + len(sketch.corners) // 6]:
        near = sketch.corners[leg] + sketch.legs[leg] * recipe.number(f"oil at {leg}", 0.4, 0.6)
        centre, along = _nearest_on(road, near)
        aside = recipe.choice(f"oil side {leg}", (-0.27, 0.27)) * sketch.width
        centre = centre + aside * np.array([-along[1], along[0]])
        half = 0.36 * sketch.width + recipe.number(f"oil size {leg}", 0.6, 2) * along**4
        slicks.append(Ellipse((_rounded(centre - half), _rounded(centre + half)), surface="oil"))
    return slicks


def _nearest_on(road: Road, point: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the point of the road's centre line that is nearest to another, and its heading."""
    line = centre_line(road)
    nearest = shapely.shortest_line(shapely.LineString(line.points), shapely.Point(point)).coords[0]
    return np.array(nearest), line.headings[vector_lengths(line.points - nearest).argmin()]


def _curve_cuts(sketch: Sketch, recipe: Recipe) -> FloatArray:
    """Return how much of its two legs each corner's curve takes. Some are tight, and some sweep."""
    least, count = sketch.least_cuts, len(sketch.corners)
    spare = np.maximum(sketch.lengths - least - np.roll(least, -1), 0)
    spare *= np.where(sketch.is_fixed, 0.45, 1)
    most, sweep = (
        least + np.minimum(spare, np.roll(spare, 1)) / 2,
        recipe.number("sweep", 0.25, 0.9),
    )
    cuts = least.copy()
    for corner in range(count):
        share = min(1, 2 * sweep * recipe.number(f"curve {corner}", 0.15, 1))
        cut = least[corner] + share * (most[corner] - least[corner])
        others = np.delete(sketch.lines, [corner, (corner - 1) % count])
        # A wide curve cuts far inside its corner, where another stretch may be.
        for each in (cut, (cut + least[corner]) / 2):
            apex = shapely.Point(_apex(sketch, corner, each))
            if not shapely.dwithin(others, apex, sketch.gap - 0.5).any():
                cuts[corner] = each
                break
    return cuts


def _apex(sketch: Sketch, corner: int, cut: float) -> FloatArray:
    """Return the middle of the arc that takes `cut` from both legs of a corner."""
    before, after = (sketch.legs[n] / sketch.lengths[n] for n in (corner - 1, corner))
    inwards = (after - before) / vector_lengths(after - before)
    return np.asarray(sketch.corners[corner] + inwards * cut * math.tan(sketch.turns[corner] / 4))


def _merged(rows: list[tuple[FloatArray, float]]) -> list[tuple[FloatArray, float]]:
    """Join points that lie close together, as where one curve runs into the next."""
    kept = rows[:1]
    for at, more in rows[1:]:
        if math.dist(at, kept[-1][0]) >= _MIN_NODE_SPACING:
            kept.append((at, more))
        elif len(kept) > 1:
            kept[-1] = (kept[-1][0] + at) / 2, max(more, kept[-1][1])
    return kept[:-1] if math.dist(kept[0][0], kept[-1][0]) < _MIN_NODE_SPACING else kept


def _rounded(point: FloatArray) -> tuple[float, float]:
    return round(2 * float(point[0])) / 2, round(2 * float(point[1])) / 2


def _node(at: FloatArray, width: float) -> Node:
    return Node(*_rounded(at), width)
