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


def vector_lengths(vectors: FloatArray) -> FloatArray:
    """Return the length of each x, y vector along the last axis."""
    # Not `hypot`: a square root rounds alike on every system, and so saved races replay.
    return np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2)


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
    if closed:
        nodes = np.vstack([nodes[-1], nodes, nodes[:2]])
    else:
        nodes = np.vstack([2 * nodes[0] - nodes[1], nodes, 2 * nodes[-1] - nodes[-2]])
    chords = np.diff(nodes[:, :2], axis=0)
    sizes = vector_lengths(chords)[:, None]
    directions = chords / np.maximum(sizes, 1e-9)
    turns = np.minimum(vector_lengths(np.diff(directions, axis=0)), _STRAIGHT_LIMIT)[:, None] + 1e-9
    if closed:
        turns = np.vstack([turns[-2], turns, turns[1]])
    else:
        turns = np.vstack([turns[1], turns[1], turns[1:-1], turns[-2], turns[-2]])
    tangents = (directions[:-1] * turns[2:] + directions[1:] * turns[:-2]) / (
        turns[2:] + turns[:-2]
    )
    tangents /= np.maximum(vector_lengths(tangents), 1e-9)[:, None]

    def speed(tangent: FloatArray) -> FloatArray:
        cosine = (tangent * directions[1:-1]).sum(axis=1, keepdims=True)
        return np.asarray(sizes[1:-1] * 2 / (1 + np.maximum(cosine, 0)))

    # Each span is the cubic start + a t + b t² + c t³.
    start, chord = nodes[1:-2, :2], chords[1:-1]
    a, arriving = (tangent * speed(tangent) for tangent in (tangents[:-1], tangents[1:]))
    b, c = 3 * chord - 2 * a - arriving, a + arriving - 2 * chord
    width, widening = nodes[1:-2, 2], np.diff(nodes[1:-1, 2])

    bend = np.maximum(vector_lengths(2 * b), vector_lengths(2 * b + 6 * c))
    turn = np.minimum(bend / np.maximum(vector_lengths(chord), 1e-6), 3.0)
    sag = bend + width / 2 * turn**2 + 3 * np.abs(widening)
    pieces = np.clip(np.ceil(np.sqrt(sag / (8 * _TOLERANCE))), 2, 48).astype(int)

    span = np.append(np.repeat(np.arange(len(pieces)), pieces), len(pieces) - 1)
    t = (np.arange(len(span)) - (np.cumsum(pieces) - pieces)[span]) / pieces[span]
    u = t[:, None]
    points = start[span] + u * (a[span] + u * (b[span] + u * c[span]))
    headings = a[span] + u * (2 * b[span] + 3 * u * c[span])
    headings[vector_lengths(headings) < 1e-9] = (1.0, 0.0)
    headings /= vector_lengths(headings)[:, None]
    widths = width[span] + widening[span] * t * t * (3 - 2 * t)
    if closed:
        points[-1], headings[-1], widths[-1] = points[0], headings[0], widths[0]
    return Spline(points, headings, widths, span + t)
