"""Lines between the centres of fields (D2, D3), in whole numbers throughout."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

from model.games.duel.hexes import AxialBox, Field, distance, neighbours


class Crossing(NamedTuple):
    """A field or a seam that a line from (0, 0) meets."""

    position: int  # how far along the line, in the parts that `crossings` returns
    can_block: (
        bool  # if true, the line ends here when both fields are obstacles; else it only touches
    )
    one: Field
    other: Field  # the same field, except along a seam


class LineTrace(NamedTuple):
    """How far a line got before it was blocked, and which fields it touched."""

    touched: list[int]  # indices, without the first field's
    fraction: float  # of the line's length: 1 if the line is clear


def _edge_coordinates(q: int, r: int) -> tuple[int, int, int]:
    """Return three coordinates that are all from -1 to 1 inside the hexagon round (0, 0)."""
    return 2 * q + r, q + 2 * r, q - r


@lru_cache(maxsize=4096)
def crossings(end: Field) -> tuple[int, tuple[Crossing, ...]]:
    """Return how many parts the line from (0, 0) to `end` has, and its crossings in order."""
    rates, length = _edge_coordinates(*end), distance(end, (0, 0))
    parts = prod(abs(rate) for rate in rates if rate)
    along = {(end[0] * n // length, end[1] * n // length) for n in range(1, length + 1)}
    near = {(q + dq, r + dr) for q, r in along for dq in (-1, 0, 1) for dr in (-1, 0, 1)}
    found, seams = [], dict[int, Field]()
    for field in sorted(near.union(neighbours((0, 0))) - {(0, 0)}):
        enters, leaves, on_edge = 0, parts, False
        for rate, side in zip(rates, _edge_coordinates(*field), strict=True):
            if rate:
                times = (side - 1) * parts // rate, (side + 1) * parts // rate
                enters, leaves = max(enters, min(times)), min(leaves, max(times))
            elif abs(side) > 1:
                leaves = -1
            else:
                on_edge = side != 0
        if enters > leaves:
            continue
        found.append(Crossing(enters, False, field, field))
        if enters == leaves or field == end:
            continue
        if not on_edge:
            found.append(Crossing(enters, True, field, field))
        elif enters in seams:
            found.append(Crossing(enters, True, seams[enters], field))
        else:
            seams[enters] = field
    return parts, tuple(sorted(found))


def touched_fields(start: Field, end: Field) -> list[Field]:
    """Return the fields that a line touches, in order, without `start` and ignoring obstacles."""
    _, found = crossings((end[0] - start[0], end[1] - start[1]))
    return [(start[0] + q, start[1] + r) for _, wall, (q, r), _ in found if not wall]


@lru_cache(maxsize=4096)
def _crossings_by_index(dq: int, dr: int, stride: int) -> tuple[tuple[float, bool, int, int], ...]:
    """Return a line's crossings as (fraction, can block, index offset, other index offset)."""
    parts, found = crossings((dq, dr))
    return tuple(
        (when / parts, wall, one[1] * stride + one[0], other[1] * stride + other[0])
        for when, wall, one, other in found
    )


@lru_cache(maxsize=4096)
def touched_offsets(dq: int, dr: int, stride: int) -> tuple[int, ...]:
    """Return the `touched_fields` of a line, as what to add to the index of its start."""
    return tuple(one for _, wall, one, _ in _crossings_by_index(dq, dr, stride) if not wall)


def trace_line(box: AxialBox, obstacles: bytes, start: Field, end: Field) -> LineTrace:
    """Follow a line until it is first blocked. A field touched at that very point counts."""
    origin, indices = box.index(start), list[int]()
    for fraction, can_block, one, other in _crossings_by_index(
        end[0] - start[0], end[1] - start[1], box.stride
    ):
        if not can_block:
            indices.append(origin + one)
        elif obstacles[origin + one] and obstacles[origin + other]:
            return LineTrace(indices, fraction)
    return LineTrace(indices, 1.0)


def is_clear(box: AxialBox, obstacles: bytes, start: Field, end: Field) -> bool:
    """Return whether no obstacle blocks the line between two fields."""
    origin = box.index(start)
    for one, other in _walls_across(end[0] - start[0], end[1] - start[1], box.stride):
        if obstacles[origin + one] and obstacles[origin + other]:
            return False
    return True


@lru_cache(maxsize=4096)
def _walls_across(dq: int, dr: int, stride: int) -> tuple[tuple[int, int], ...]:
    """Return the pairs of index offsets that block a line if both are obstacles."""
    found = _crossings_by_index(dq, dr, stride)
    return tuple((one, other) for fraction, wall, one, other in found if wall and fraction < 1)
