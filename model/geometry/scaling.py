"""Scales parts of a level to a given size.

A road's width need not scale with the road, so the size of the result is not simply the old size
times the scale. The scale is found by trying one, measuring the result and correcting it.
"""

from dataclasses import dataclass
from typing import Any, Generic

from model.core.level import L
from model.geometry.polygons import Position
from model.geometry.reshaping import Anchor, Box, Reshape
from model.geometry.shape_edits import Parts, ShapeEdits

MIN_SCALE, MAX_SCALE = 0.01, 100.0
FLAT = 0.05  # units: a box that is thinner than this has no size to scale
_TOLERANCE = 0.02  # units
_TRIES = 5


@dataclass(frozen=True)
class Scaled(Generic[L]):
    """The result of `scale_to_size`."""

    level: L
    parts: Parts
    scale: tuple[float, float]
    extent: Box


def scale_to_size(
    edits: ShapeEdits[L, Any],
    level: L,
    parts: Parts,
    size: tuple[float, float],
    anchor: Anchor,
    *,
    keep_proportions: bool = False,
    scales_widths: bool = True,
    to: Position | None = None,
    measured: Parts | None = None,
) -> Scaled[L]:
    """Scale the parts so that their extent has this size, or is as near to it as it can be.

    The extent's `anchor` stays where it is, or goes `to` a position. With `keep_proportions` the
    result fits within the size. If only some parts count for the extent, they are `measured`.
    """
    counted = measured or parts
    old = edits.extent_of(level, counted)
    origin = old.at(anchor)
    x, y = to or origin
    axes = [axis for axis in (0, 1) if old.size[axis] >= FLAT]

    def attempt(scale: tuple[float, float], shift: tuple[float, float]) -> Scaled[L]:
        reshape = Reshape(origin, scale, shift=shift, scales_widths=scales_widths)
        scaled, selection = edits.reshape(level, parts, reshape)
        return Scaled(scaled, selection, scale, edits.extent_of(scaled, measured or selection))

    def corrected(scale: tuple[float, float], extent: Box) -> tuple[float, float]:
        factors = [1.0, 1.0]
        for axis in axes:
            factors[axis] = size[axis] / max(extent.size[axis], FLAT)
        if keep_proportions and axes:
            factors = [min(factors[axis] for axis in axes)] * 2
        across, down = (min(max(scale[n] * factors[n], MIN_SCALE), MAX_SCALE) for n in (0, 1))
        return across, down

    shift = x - origin[0], y - origin[1]
    result = attempt(corrected((1, 1), old), shift)
    for _ in range(_TRIES):
        scale = corrected(result.scale, result.extent)
        if all(abs(scale[n] - result.scale[n]) * old.size[n] <= _TOLERANCE for n in axes):
            break
        result = attempt(scale, shift)
    at = result.extent.at(anchor)
    if max(abs(at[0] - x), abs(at[1] - y)) > _TOLERANCE:
        result = attempt(result.scale, (shift[0] + x - at[0], shift[1] + y - at[1]))
    return result
