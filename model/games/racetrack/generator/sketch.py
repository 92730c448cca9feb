"""Sketches a circuit as a person might: a loop of a few straight legs, and then bend after bend.

A sketch is a closed line of corners. Its first leg is level, and will hold the start line.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np
import shapely

from model.design.recipe import Recipe
from model.games.racetrack.generator.outlines import EIGHT_FIXED_LEGS, figure_of_eight, simple_loop
from model.geometry.splines import FloatArray, dot_products, vector_lengths

_MAX_TURN, _MIN_TURN = math.radians(142), math.radians(17)
_MAX_MISSES, _GROWTH = 70, 1.08  # in adding bends
_ACCELERATION, _GRIP = 1.05, 0.34  # of the estimate of par, fitted to the solver's results


@dataclass(frozen=True, eq=False)
class Sketch:
    """The corners of a circuit's centre line, within a box from (0, 0)."""

    corners: FloatArray
    box: tuple[float, float]
    width: float  # of the road
    is_fixed: tuple[bool, ...]  # whether each corner's leg has the start, a crossing or a fork
    crosses: bool
    branch: FloatArray | None = None  # the points of a second way, from one fixed leg to another

    @property
    def gap(self) -> float:
        """The least distance between two stretches' centre lines, which leaves grass between."""
        return self.width + 3

    @cached_property
    def legs(self) -> FloatArray:
        """The vector from each corner to the next."""
        return np.asarray(np.roll(self.corners, -1, axis=0) - self.corners)

    @cached_property
    def lengths(self) -> FloatArray:
        return vector_lengths(self.legs)

    @cached_property
    def turns(self) -> FloatArray:
        """The angle turned at each corner, either way."""
        headings = self.legs / np.maximum(self.lengths, 1e-9)[:, None]
        cosines = dot_products(headings, np.roll(headings, 1, axis=0))
        return np.asarray(np.arccos(cosines.clip(-1, 1)))

    @cached_property
    def lines(self) -> "np.typing.NDArray[np.object_]":
        return np.asarray(
            shapely.linestrings(np.stack([self.corners, self.corners + self.legs], 1))
        )

    @property
    def least_cuts(self) -> FloatArray:
        """How much of its legs the tightest curve at each corner takes."""
        return np.asarray(self.gap / 2 * np.tan(self.turns / 2))

    def scaled(self, factor: float) -> "Sketch":
        box = self.box[0] * factor, self.box[1] * factor
        branch = None if self.branch is None else self.branch * factor
        return replace(self, corners=self.corners * factor, box=box, branch=branch)

    def estimate_par(self) -> float:
        """Return about how many turns a lap takes, if a car brakes and speeds up in each leg."""
        radii = _GRIP * self.width / (1.001 - np.cos(self.turns / 2))
        speeds, reach = np.sqrt(radii), 2 * _ACCELERATION * self.lengths
        for _ in range(2):  # a gentle bend can be no faster than its neighbours allow
            speeds = np.minimum(speeds, np.sqrt(np.roll(speeds**2 + reach, 1)))
            speeds = np.minimum(speeds, np.sqrt(np.roll(speeds, -1) ** 2 + reach))
        after = np.roll(speeds, -1)
        peaks = np.sqrt((speeds**2 + after**2 + reach) / 2)
        return float((2 * peaks - speeds - after).sum() / _ACCELERATION)

    def is_sound(self) -> bool:
        """Return whether it is in its box, with room for each curve and between all stretches."""
        if (self.corners < 0).any() or (self.corners > self.box).any():
            return False
        if self.turns.max() > _MAX_TURN or self.turns.min() < _MIN_TURN:
            return False
        if self.lengths[0] < 2 * self.gap:  # the start needs a straight
            return False
        cuts = self.least_cuts
        if (self.lengths < np.maximum(cuts + np.roll(cuts, -1), self.gap)).any():
            return False
        if self.branch is not None:
            free = self.lines[~np.array(self.is_fixed)]
            if shapely.dwithin(free, shapely.LineString(self.branch[1:-1]), self.gap - 1).any():
                return False
        first, second = np.triu_indices(len(self.corners), 2)
        apart = second - first < len(self.corners) - 1
        near = shapely.dwithin(self.lines[first[apart]], self.lines[second[apart]], self.gap - 0.01)
        return int(near.sum()) == self.crosses


def first_loop(
    recipe: Recipe, box: tuple[float, float], width: float, crosses: bool, par: float
) -> Sketch:
    """Return a loop of a few legs that reaches all sides of the box. It may be unsound."""
    points = figure_of_eight(recipe, box[1] / box[0]) if crosses else simple_loop(recipe, par)
    fixed = [leg in (EIGHT_FIXED_LEGS if crosses else (0,)) for leg in range(len(points))]
    sketch = Sketch(np.array(points, float) * box, box, width, tuple(fixed), crosses)
    # A corner that hardly turns is left out, unless a fixed leg needs it.
    while len(sketch.corners) > 3:
        is_free = ~(np.array(sketch.is_fixed) | np.roll(sketch.is_fixed, 1))
        is_weak = (sketch.turns < _MIN_TURN) | (sketch.lengths < sketch.gap)
        if not len(weak := np.flatnonzero(is_free & is_weak)):
            break
        fixed.pop(int(weak[0]))
        sketch = replace(
            sketch, corners=np.delete(sketch.corners, weak[0], 0), is_fixed=tuple(fixed)
        )
    return sketch


def with_branch(sketch: Sketch, recipe: Recipe) -> Sketch | None:
    """Add a second way: beside a long leg, or across the inside of a corner."""
    gap, cuts, found = sketch.gap, sketch.least_cuts, []
    headings = sketch.legs / sketch.lengths[:, None]
    for leg in (n for n, is_fixed in enumerate(sketch.is_fixed) if not is_fixed):
        at, along, length = sketch.corners[leg], headings[leg], sketch.lengths[leg]
        span = min(length - 0.6 * (cuts[leg] + cuts[(leg + 1) % len(cuts)]), 5 * gap)
        out = gap * recipe.number("branch width", 1, 1.35)
        bow = [(-0.5, 0), (-0.34, 0.5), (-0.16, 1), (0.16, 1), (0.34, 0.5), (0.5, 0)]
        for side in (-1, 1) if span >= 2.9 * gap else ():
            axes = np.array([along * span, (-side * out * along[1], side * out * along[0])])
            found.append(([leg], at + along * length / 2 + np.array(bow) @ axes))
        reach = gap * recipe.number("branch reach", 2.5, 3.2)
        is_corner = not sketch.is_fixed[leg - 1] and 1.1 < sketch.turns[leg] < 2.1
        if is_corner and reach < 0.9 * min(length, sketch.lengths[leg - 1]):
            across = np.array([(1, 0), (0.72, 0.16), (0.45, 0.45), (0.16, 0.72), (0, 1)])
            found.append(([leg - 1, leg], at + across @ [-headings[leg - 1], along] * reach))
    sound = []
    for legs, points in found:
        others, is_fixed = np.delete(sketch.lines, legs), np.array(sketch.is_fixed)
        is_near = shapely.dwithin(others, shapely.LineString(points[1:-1]), gap - 1).any()
        if not is_near and (points >= 0).all() and (points <= sketch.box).all():
            is_fixed[legs] = True
            sound.append(replace(sketch, branch=points, is_fixed=tuple(is_fixed.tolist())))
    return recipe.choice("branch", sound) if sound else None


def with_bends(
    sketch: Sketch, recipe: Recipe, turning: float, par: float, room: FloatArray
) -> Sketch:
    """Add bends until the sketch turns by that much or has about that par, or fills `room`.

    Deep bends come first, while there is room for them: they give a circuit its shape. When no more
    fit, the sketch grows a little.
    """
    misses = 0
    for number in count():
        is_done = sketch.turns.sum() >= turning or sketch.estimate_par() >= par
        if is_done or all(sketch.is_fixed):
            break
        if misses > _MAX_MISSES:
            sketch, misses = sketch.scaled(_GROWTH), _MAX_MISSES // 2
            if (room < sketch.box).any():
                return sketch.scaled(1 / _GROWTH)
            continue
        bent = _with_bend(sketch, recipe, f"bend {number}", boldness=1 - misses / _MAX_MISSES)
        if bent and bent.is_sound() and bent.estimate_par() <= 1.12 * par:
            sketch, misses = bent, misses // 2
        else:
            misses += 1
    return sketch


def _with_bend(sketch: Sketch, recipe: Recipe, name: str, boldness: float) -> Sketch | None:
    """Return the sketch with one leg bent, more often a long one; it may be unsound, or None."""

    def number(what: str, low: float, high: float) -> float:
        return recipe.number(f"{name} {what}", low, high)

    weights = np.cumsum(sketch.lengths * ~np.array(sketch.is_fixed))
    leg = int(np.searchsorted(weights, weights[-1] * recipe.choice(name, range(1, 100)) / 100))
    at, length, gap = sketch.corners[leg], sketch.lengths[leg], sketch.gap
    along = sketch.legs[leg] / length
    outwards = np.array([-along[1], along[0]]) * recipe.choice(f"{name} side", (-1, -1, -1, 1))
    # A bend that runs level or upright lies beside other straights, as on a real circuit.
    level = np.sign(outwards) * (abs(outwards) == abs(outwards).max())
    slanted = outwards + along * number("lean", -0.7, 0.7)
    deep = recipe.choice(f"{name} way", (level, level, slanted / vector_lengths(slanted)))
    middle = at + along * length * number("middle", 0.25, 0.75)
    room = _room_ahead(sketch, leg, middle, deep)
    tip = middle + deep * room * number("depth", 0.55 * boldness + 0.15, 1)
    half = along * number("half", 0.53, 1.25) * gap / abs(deep @ outwards)
    tips, wiggle = [tip - half, tip + half], outwards * number("wiggle", 0.45, 0.8) * gap
    bold = {
        "bay": tips,
        "hairpin": [middle - half, *tips, middle + half],
        "hook": [middle - half, *tips],
        "hook back": [*tips, middle + half],
    }
    shy = {
        "dent": [tip],
        "chicane": [middle - half + wiggle, middle + half - wiggle],
        "esses": [at + along * length * n / 4 + wiggle * (-1) ** n for n in (1, 2, 3)],
    }
    is_bold = room > (1 + 1.2 * boldness) * gap and recipe.choice(f"{name} bold", range(8)) > 0
    if not is_bold and recipe.choice(f"{name} shy", range(100)) < 15 + 85 * boldness:
        return None
    added = recipe.choice(f"{name} kind", [*(bold if is_bold else shy).values()])
    return replace(
        sketch,
        corners=np.insert(sketch.corners, leg + 1, added, axis=0),
        is_fixed=(*sketch.is_fixed[:leg], *[False] * len(added), *sketch.is_fixed[leg:]),
    )


def _room_ahead(sketch: Sketch, leg: int, start: FloatArray, heading: FloatArray) -> float:
    """Return how far a bend can reach from a point of a leg, before another leg or the box."""
    walls = np.where(heading > 0, sketch.box, 0)
    reach = float((abs(walls - start) / np.maximum(abs(heading), 1e-9))[abs(heading) > 1e-9].min())
    ray = shapely.LineString([start, start + heading * (reach + sketch.gap)])
    hits = shapely.get_coordinates(shapely.intersection(np.delete(sketch.lines, leg), ray))
    return min(reach, float(vector_lengths(hits - start).min(initial=math.inf)) - 1.1 * sketch.gap)
