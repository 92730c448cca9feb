"""Lays a sketch out so that it closes, keeps grass between its stretches, and stays in a box.

This is a least-squares problem. Each wish, such as "this step keeps its heading", is a linear term
in the points' coordinates. Limits, such as "these stretches are this far apart", count only while
they are broken. The line starts as the source and moves a little at a time, so that no stretch
jumps over another.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.core.progress import Progress
from model.games.racetrack.redraw.bends import Sketch
from model.games.racetrack.redraw.source_line import find_crossings
from model.geometry.splines import FloatArray, distances_along, dot_products, vector_lengths

_ROUNDS = 30
_MAX_MOVE = 0.3  # of the spacing, in one round
_SETTLED = 0.03  # squares
# Two places must be this share of the drive between them apart, up to the full spacing. That leaves
# hairpins alone, and opens a crossing to about 60°.
_OPENING = 0.56
_LIMIT_WEIGHT = 6.0
_ANCHOR_REACH = 1 / 14  # the share of the line over which it finds its way back to the source
_STIFFNESS = 1.0  # in spacings: the length of road over which a push is spread
_STRAIGHT_STIFFNESS = 3.0
_BEND_FIRMNESS, _STRAIGHT_FIRMNESS = 1.5, 0.25  # of a step's length; its heading has 1


class _Terms(NamedTuple):
    """Linear terms, one in each row: the sum of `vectors` times `points` should be `targets`."""

    points: NDArray[np.intp]  # the numbers of a few points
    vectors: FloatArray  # for each of those, what its x and y are multiplied by
    targets: FloatArray
    weights: FloatArray

    def shortfalls(self, positions: FloatArray) -> FloatArray:
        values = dot_products(self.vectors, positions[self.points % len(positions)]).sum(axis=1)
        return np.asarray(self.targets - values)

    def only(self, rows: NDArray[np.bool_]) -> "_Terms":
        return _Terms(self.points[rows], self.vectors[rows], self.targets[rows], self.weights[rows])

    def add_to(self, matrix: FloatArray, right_side: FloatArray) -> None:
        """Add the terms to the normal equations, whose unknowns are x0, y0, x1, y1 and so on."""
        shape = len(self.points), 2 * self.points.shape[1]
        unknowns = (2 * self.points[..., None] + (0, 1)).reshape(shape) % len(matrix)
        factors = self.vectors.reshape(shape)
        weighted = factors * self.weights[:, None]
        cells = unknowns[:, :, None] * len(matrix) + unknowns[:, None]
        np.add.at(matrix.ravel(), cells.ravel(), (weighted[:, :, None] * factors[:, None]).ravel())
        np.add.at(right_side, unknowns.ravel(), (weighted * self.targets[:, None]).ravel())


def spread_out(sketch: Sketch, spacing: float, box: FloatArray, progress: Progress) -> FloatArray:
    """Return the sketch's points, with stretches `spacing` apart, in a box centred on (0, 0).

    Where the box is too small, neither holds exactly. A closed line's first point is not repeated.
    """
    count = len(sketch.anchors) - sketch.closed
    positions, crossings = sketch.anchors[:count], find_crossings(sketch.anchors)
    matrix, right_side = np.zeros((2 * count, 2 * count)), np.zeros(2 * count)
    for terms in (*_shape_wishes(sketch, spacing), _crossings_stay(crossings)):
        terms.add_to(matrix, right_side)
    fixed_limits = [*_step_length_limits(sketch), _stay_in_box(count, box)]
    for _ in range(_ROUNDS):
        progress(0)
        line = np.vstack([positions, positions[0]]) if sketch.closed else positions
        limits = [*fixed_limits, _keep_apart(line, sketch.closed, crossings, spacing)]
        moves = _solve(matrix, right_side, limits, positions) - positions
        largest = vector_lengths(moves).max()
        positions = positions + moves * min(0.8, _MAX_MOVE * spacing / max(largest, 1e-9))
        if largest < _SETTLED:
            break
    return positions


def _solve(
    matrix: FloatArray, right_side: FloatArray, limits: list[_Terms], positions: FloatArray
) -> FloatArray:
    """Return the best positions under those limits that are broken now, or that would be then."""
    from model.games.racetrack.redraw.cholesky import solve_symmetric

    matrix, right_side = matrix.copy(), right_side.copy()
    for attempt in range(4):
        broken = [each.shortfalls(positions) > 0 for each in limits]
        if attempt and not any(rows.any() for rows in broken):
            break
        for each, rows in zip(limits, broken, strict=True):
            each.only(rows).add_to(matrix, right_side)
        limits = [each.only(~rows) for each, rows in zip(limits, broken, strict=True)]
        positions = solve_symmetric(matrix, right_side).reshape(-1, 2)
    return positions


def _step_terms(directions: FloatArray, targets: FloatArray, weights: FloatArray) -> _Terms:
    """Return terms for how far each step goes in a direction."""
    points = np.arange(len(directions))[:, None] + (0, 1)
    return _Terms(points, np.stack([-directions, directions], axis=1), targets, weights)


def _shape_wishes(sketch: Sketch, spacing: float) -> list[_Terms]:
    """Steps keep their headings and lengths, bends their angles, and points their places."""
    lengths = vector_lengths(sketch.steps)
    ahead = sketch.steps / lengths[:, None]
    sideways = ahead[:, ::-1] * (1, -1)
    turns = vector_lengths(np.roll(ahead, -1, axis=0) - ahead)
    growth = lengths / np.maximum(vector_lengths(np.diff(sketch.anchors, axis=0)), 1e-9)
    # The middle of an enlarged chicane is straight too, but must not give way as a straight does.
    straightness = np.exp(-turns / lengths * spacing / 0.15) / np.maximum(growth, 1) ** 4

    # A step's sideways part, divided by its length, is the angle by which it has been turned.
    this = sideways / lengths[:, None]
    following = np.roll(this, -1, axis=0)
    stiffness = spacing * np.interp(straightness, (0, 1), (_STIFFNESS, _STRAIGHT_STIFFNESS))
    angles = _Terms(
        np.arange(len(lengths))[:, None] + (0, 1, 2),
        np.stack([this, -this - following, following], axis=1),
        np.zeros(len(lengths)),
        stiffness**2 / lengths,
    )
    has_next = np.append(np.ones(len(lengths) - 1, bool), sketch.closed)

    count = len(sketch.anchors) - sketch.closed
    places = _Terms(
        np.arange(count).repeat(2)[:, None],
        np.tile(np.eye(2), (count, 1))[:, None],
        sketch.anchors[:count].ravel(),
        np.resize(lengths, count).repeat(2) / (_ANCHOR_REACH * lengths.sum()) ** 2,
    )
    firmness = np.interp(straightness, (0, 1), (_BEND_FIRMNESS, _STRAIGHT_FIRMNESS))
    return [
        _step_terms(sideways, np.zeros(len(lengths)), 1 / lengths),
        _step_terms(ahead, lengths, firmness / lengths),
        angles.only(has_next),
        places,
    ]


def _crossings_stay(crossings: FloatArray) -> _Terms:
    """Return terms that hold the two roads of each crossing together."""
    steps, shares = crossings.astype(np.intp), crossings % 1
    factors = np.hstack([1 - shares, shares]) * (1, -1, 1, -1)
    vectors = factors[:, None, :, None] * np.eye(2)[None, :, None, :]
    count = 2 * len(crossings)
    points = np.hstack([steps, steps + 1]).repeat(2, axis=0)
    return _Terms(points, vectors.reshape(count, 4, 2), np.zeros(count), np.full(count, 20.0))


def _step_length_limits(sketch: Sketch) -> list[_Terms]:
    """Return limits that keep a step from turning round, and from leaping over a tight place."""
    lengths = vector_lengths(sketch.steps)
    ahead, weights = sketch.steps / lengths[:, None], np.full(len(lengths), _LIMIT_WEIGHT)
    return [
        _step_terms(ahead, 0.35 * lengths, weights),
        _step_terms(-ahead, -1.6 * lengths, weights),
    ]


def _stay_in_box(count: int, box: FloatArray) -> _Terms:
    inwards = np.tile([[1.0, 0], [0, 1], [-1, 0], [0, -1]], (count, 1))
    points = np.arange(count).repeat(4)[:, None]
    weights = np.full(4 * count, 3 * _LIMIT_WEIGHT)
    return _Terms(points, inwards[:, None], np.tile(-box / 2, 2 * count), weights)


def _keep_apart(line: FloatArray, closed: bool, crossings: FloatArray, spacing: float) -> _Terms:
    """Return limits that keep each point away from the steps near it, on the side where it is."""
    starts, steps, along = line[:-1], np.diff(line, axis=0), distances_along(line)
    lengths = np.maximum(np.diff(along), 1e-9)
    reach = spacing * (1 + 2 * _MAX_MOVE)
    from_middles = vector_lengths(line[: len(line) - closed, None] - (starts + steps / 2))
    point, step = np.nonzero(from_middles < reach + lengths / 2)
    offsets = line[point] - starts[step]
    shares = np.clip(dot_products(offsets, steps[step]) / lengths[step] ** 2, 0, 1)
    offsets -= shares[:, None] * steps[step]
    distances = vector_lengths(offsets)

    def drive(one: FloatArray, other: FloatArray) -> FloatArray:
        direct = np.abs(one - other)
        return np.asarray(np.minimum(direct, along[-1] - direct) if closed else direct)

    here, there = along[point], along[step] + shares * lengths[step]
    driven = drive(here, there)
    for ends in np.interp(crossings, np.arange(len(along)), along):
        for leaves, joins in (ends, ends[::-1]):
            driven = np.minimum(driven, drive(here, leaves) + drive(joins, there))

    away = offsets / np.maximum(distances, 1e-9)[:, None]
    factors = np.column_stack([np.ones(len(shares)), shares - 1, -shares])
    return _Terms(
        np.column_stack([point, step, step + 1]),
        factors[:, :, None] * away[:, None],
        np.minimum(spacing, _OPENING * driven),
        np.full(len(point), _LIMIT_WEIGHT),
    ).only((distances > 1e-9) & (distances < 0.9 * driven))
