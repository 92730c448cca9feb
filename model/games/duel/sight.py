"""Finds every field with a clear line from a given one (D3), by casting shadows ring by ring.

It agrees with `lines.is_clear` on every field, but does work only at the shadows' edges. Within a
sixth of the circle, field `i` of ring `n` lies at the slope i/n. A slope is a pair of whole
numbers: its numerator and its denominator.
"""

import numpy as np

from model.games.duel.hexes import AxialBox, Field, Mask

_Beam = tuple[int, int, int, int]  # the lowest slope and the highest, both included


def clear_from(box: AxialBox, obstacles: bytes, field: Field, limit: int = 0) -> Mask:
    """Return a flat mask of the fields that have a clear line from `field`.

    `obstacles` must fill the box's margin. `limit` is the greatest distance, or 0 for no limit.
    """
    origin, steps, clear = box.index(field), box.neighbour_offsets, bytearray(len(obstacles))
    clear[origin] = 1
    for side in range(6):
        out, last = sorted((steps[side - 1], steps[side]))  # so that slices run forwards
        along, ring = last - out, 0
        beams: list[_Beam] = [(0, 1, 1, 1)]
        while beams and (ring < limit or not limit):
            ring += 1
            start, next_beams = origin + ring * out, list[_Beam]()
            for beam in beams:
                first, final = -(-beam[0] * ring // beam[1]), beam[2] * ring // beam[3]
                if first <= final:
                    span = slice(start + first * along, start + final * along + 1, along)
                    clear[span] = b"\1" * (final - first + 1)
                # The next field on either side may reach into the beam too.
                first, final = first - (first > 0), final + (final < ring)
                row = obstacles[start + first * along : start + final * along + 1 : along]
                if 1 in row:
                    _split_beam(beam, row, first, ring, next_beams)
                else:
                    next_beams.append(beam)
            beams = next_beams
    return np.frombuffer(clear, bool)


def _split_beam(beam: _Beam, row: bytes, first: int, ring: int, next_beams: list[_Beam]) -> None:
    """Append to `next_beams` the parts of a beam that get past the obstacles in one ring.

    A run of obstacles casts a single shadow, so no light passes along the seams between them.
    """
    low, low_den, high, high_den = beam
    near, far, end = 3 * ring - 1, 3 * ring + 1, 0
    while (begin := row.find(1, end)) >= 0:
        end = row.find(0, begin)
        end = len(row) if end < 0 else end
        # The slopes of the outermost corners. Which corners those are changes at the slope 1/2.
        i, j = first + begin, first + end - 1
        dark, dark_den = (3 * i - 2, near) if 2 * i <= ring + 1 else (3 * i - 1, far)
        lit, lit_den = (3 * j + 2, far) if 2 * j <= ring - 1 else (3 * j + 1, near)
        if dark * high_den >= high * dark_den:
            break
        if dark * low_den >= low * dark_den:
            next_beams.append((low, low_den, dark, dark_den))
        if lit * low_den > low * lit_den:
            low, low_den = lit, lit_den
    if low * high_den <= high * low_den:
        next_beams.append((low, low_den, high, high_den))
