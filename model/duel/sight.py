"""Every field with a clear line from one (D3), found by casting shadows ring by ring.

It agrees with `lines.is_clear` field by field, at the cost of the shadows' edges alone. Within a
sixth of the turn, field `i` of ring `n` lies at the slope i/n. Slopes are pairs of whole numbers.
"""

import numpy as np

from model.duel.hexes import Box, Field, Mask

_Beam = tuple[int, int, int, int]  # from one slope to another, both included


def clear_from(box: Box, obstacles: bytes, field: Field, limit: int = 0) -> Mask:
    """`obstacles` must fill the box's margin. A `limit` of 0 is none."""
    origin, steps, clear = box.index(field), box.steps, bytearray(len(obstacles))
    clear[origin] = 1
    for side in range(6):
        out, last = sorted((steps[side - 1], steps[side]))  # so that slices run forwards
        along, ring = last - out, 0
        beams: list[_Beam] = [(0, 1, 1, 1)]
        while beams and (ring < limit or not limit):
            ring += 1
            start, left = origin + ring * out, list[_Beam]()
            for beam in beams:
                first, final = -(-beam[0] * ring // beam[1]), beam[2] * ring // beam[3]
                if first <= final:
                    span = slice(start + first * along, start + final * along + 1, along)
                    clear[span] = b"\1" * (final - first + 1)
                # The next field on either side may reach into the beam too.
                first, final = first - (first > 0), final + (final < ring)
                row = obstacles[start + first * along : start + final * along + 1 : along]
                if 1 in row:
                    _pass(beam, row, first, ring, left)
                else:
                    left.append(beam)
            beams = left
    return np.frombuffer(clear, bool)


def _pass(beam: _Beam, row: bytes, first: int, ring: int, left: list[_Beam]) -> None:
    """Add what gets past the obstacles. A run of them casts one shadow, which closes its seams."""
    low, low_over, high, high_over = beam
    near, far, end = 3 * ring - 1, 3 * ring + 1, 0
    while (begin := row.find(1, end)) >= 0:
        end = row.find(0, begin)
        end = len(row) if end < 0 else end
        # The slopes of the outermost corners. Which corners those are changes at the slope 1/2.
        i, j = first + begin, first + end - 1
        dark, dark_over = (3 * i - 2, near) if 2 * i <= ring + 1 else (3 * i - 1, far)
        lit, lit_over = (3 * j + 2, far) if 2 * j <= ring - 1 else (3 * j + 1, near)
        if dark * high_over >= high * dark_over:
            break
        if dark * low_over >= low * dark_over:
            left.append((low, low_over, dark, dark_over))
        if lit * low_over > low * lit_over:
            low, low_over = lit, lit_over
    if low * high_over <= high * low_over:
        left.append((low, low_over, high, high_over))
