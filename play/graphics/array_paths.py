"""Painter paths from numpy arrays of points, cut down to what is in view."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QRectF
from PySide6.QtGui import QPainterPath

Floats = NDArray[np.float64]


def path_through(lines: Iterable[Floats]) -> QPainterPath:
    """Return a path with a subpath for each line, which is an array of points.

    An array of three dimensions is many lines of one length. The path is read from a `QDataStream`,
    since a call for each point is too slow.
    """
    arrays = [each for each in lines if each.size]
    path = QPainterPath()
    if arrays:
        points = np.vstack([each.reshape(-1, 2) for each in arrays])
        elements = np.empty(len(points), [("joined", ">i4"), ("at", ">f8", 2)])
        elements["at"] = points
        elements["joined"] = 1
        first = 0
        for each in arrays:
            elements["joined"][first : first + each.size // 2 : each.shape[-2]] = 0
            first += each.size // 2
        last_start = len(points) - arrays[-1].shape[-2]
        count, ending = np.array([len(points)], ">i4"), np.array([last_start, 0], ">i4")
        QDataStream(QByteArray(count.tobytes() + elements.tobytes() + ending.tobytes())) >> path
    return path


def rect_edges(rect: QRectF) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom."""
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def boxes_in_view(starts: Floats, ends: Floats, view: QRectF) -> NDArray[np.bool_]:
    """Return which boxes reach into the view. `starts` and `ends` are their opposite corners."""
    low, high = (view.left(), view.top()), (view.right(), view.bottom())
    return np.asarray(
        ((np.maximum(starts, ends) >= low) & (np.minimum(starts, ends) <= high)).all(axis=1)
    )


def trim_ring_to_view(ring: Floats, view: QRectF) -> Floats:
    """Return a ring that fills the same part of the view, with fewer corners outside it.

    Of a run of corners that lie beyond the same sides of the view, only the ends are needed.
    """
    beyond = np.hstack([ring < (view.left(), view.top()), ring > (view.right(), view.bottom())])
    like_next = (beyond[:-1] == beyond[1:]).all(axis=1)
    needed = np.ones(len(ring), bool)
    needed[1:-1] = ~(beyond[1:-1].any(axis=1) & like_next[:-1] & like_next[1:])
    return np.asarray(ring[needed])
