"""A smooth line of varying width through given nodes, and helpers for lines of sampled points."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.float64]
_TOLERANCE = 0.02  # the most distance between the true border and its straight pieces
_STRAIGHT_LIMIT = 0.15  # radians; a node that turns this much is no part of a straight


@dataclass(frozen=True)
class Spline:
    """Samples along a smooth line. A closed line's last sample repeats its first."""

    points: FloatArray
    headings: FloatArray  # unit vectors
    widths: FloatArray
    params: FloatArray  # the spline's parameter: 2.5 is halfway from node 2 to node 3


def dot_products(first: FloatArray, second: FloatArray) -> FloatArray:
    """Return the dot product of each pair of x, y vectors along the last axis."""
    products = first * second
    # On so short an axis, this is several times faster than `sum`.
    return products[..., 0] + products[..., 1]


def vector_lengths(vectors: FloatArray) -> FloatArray:
    """Return the length of each x, y vector along the last axis."""
    # Not `hypot`: a square root rounds alike on every system, and so saved races replay.
    return np.sqrt(dot_products(vectors, vectors))


def distances_along(points: FloatArray) -> FloatArray:
    """Return each point's distance from the first, along the line through them all."""
    return np.concatenate([[0.0], np.cumsum(vector_lengths(np.diff(points, axis=0)))])


def interpolate(at: FloatArray, known: FloatArray, values: FloatArray) -> FloatArray:
    """Apply `numpy.interp` to each column of `values`, whose rows lie at the `known` parameters."""
    return np.column_stack([np.interp(at, known, column) for column in values.T])


def spline_through(nodes: FloatArray, closed: bool) -> Spline:
    """Sample a smooth line through two or more nodes, which are rows of x, y and width.

    The line is made of cubics, shaped so that evenly spaced nodes give circular arcs. At a node the
    heading halves the angle between its two chords, unless one of them continues a straight: then
    it keeps to that, as in Akima's spline, so that the straight does not bulge.
    """
    # This runs in each frame of a drag, where `vstack`, `diff` and `clip` would double its time.
    if closed:
        nodes = np.concatenate([nodes[-1:], nodes, nodes[:2]])
    else:
        nodes = np.concatenate([2 * nodes[:1] - nodes[1], nodes, 2 * nodes[-1:] - nodes[-2]])
    steps = nodes[1:] - nodes[:-1]
    chords = steps[:, :2].copy()
    sizes = vector_lengths(chords)
    directions = chords / np.maximum(sizes, 1e-9)[:, None]
    turns = np.minimum(vector_lengths(directions[1:] - directions[:-1]), _STRAIGHT_LIMIT) + 1e-9
    if closed:
        turns = np.concatenate([turns[-2:-1], turns, turns[1:2]])
    else:
        turns = np.concatenate([turns[[1, 1]], turns[1:-1], turns[[-2, -2]]])
    before, after = turns[:-2, None], turns[2:, None]
    tangents = (directions[:-1] * after + directions[1:] * before) / (after + before)
    tangents /= np.maximum(vector_lengths(tangents), 1e-9)[:, None]

    def velocity(tangent: FloatArray) -> FloatArray:
        cosine = dot_products(tangent, directions[1:-1])
        return np.asarray(tangent * (sizes[1:-1] * 2 / (1 + np.maximum(cosine, 0)))[:, None])

    # Each span is the cubic start + a t + b t² + c t³.
    start, chord = nodes[1:-2, :2], chords[1:-1]
    a, arriving = velocity(tangents[:-1]), velocity(tangents[1:])
    b, c = 3 * chord - 2 * a - arriving, a + arriving - 2 * chord
    width, widening = nodes[1:-2, 2], steps[1:-1, 2]

    bend = np.maximum(vector_lengths(2 * b), vector_lengths(2 * b + 6 * c))
    turn = np.minimum(bend / np.maximum(sizes[1:-1], 1e-6), 3.0)
    sag = bend + width / 2 * turn**2 + 3 * np.abs(widening)
    pieces = np.minimum(np.maximum(np.ceil(np.sqrt(sag / (8 * _TOLERANCE))), 2), 48).astype(int)

    samples = pieces.copy()
    samples[-1] += 1  # the last span has the line's end too
    span = np.arange(len(pieces)).repeat(samples)
    t = (np.arange(len(span)) - (pieces.cumsum() - pieces)[span]) / pieces[span]
    u = t.repeat(2).reshape(-1, 2)
    start, a, b, c = (each.repeat(samples, axis=0) for each in (start, a, b, c))
    points = start + u * (a + u * (b + u * c))
    headings = a + u * (2 * b + 3 * u * c)
    speeds = vector_lengths(headings)
    if (still := speeds < 1e-9).any():
        headings[still], speeds[still] = (1.0, 0.0), 1.0
    headings /= speeds[:, None]
    widths = width[span] + widening[span] * t * t * (3 - 2 * t)
    if closed:
        points[-1], headings[-1], widths[-1] = points[0], headings[0], widths[0]
    return Spline(points, headings, widths, span + t)
