"""A set of fields as one large number, with a bit for each index of a box.

A whole ring of a breadth-first search then takes a few shifts, however many fields it has.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from model.games.duel.hexes import AxialBox


def bits_without(flags: bytes, flag: int) -> int:
    """Return the set of the indices whose byte does not have this flag."""
    return int(flags.translate(_digits_without(flag))[::-1], 2)


@cache
def _digits_without(flag: int) -> bytes:
    return bytes(b"10"[bool(code & flag)] for code in range(256))


@lru_cache(maxsize=4)
def bits_inside(box: AxialBox) -> int:
    """Return the set of the indices that are in the box, and not in its margin."""
    return bits_without((~box.inside_mask()).tobytes(), 1)


def rings_from(start: int, passable: int, stride: int) -> Iterator[int]:
    """Yield the set of fields that are no step from an index, then one step, and so on.

    `passable` must leave out the box's margin.
    """
    ring = 1 << start
    passable &= ~ring
    while ring:
        yield ring
        right, left = ring | ring << 1, ring | ring >> 1
        ring = (right | left | left << stride | right >> stride) & passable
        passable ^= ring


@lru_cache(maxsize=4096)
def offsets_in(bits: int) -> tuple[int, ...]:
    """Return the `indices_in` a small number that comes up often."""
    return tuple(indices_in(bits))


def indices_in(bits: int) -> Iterator[int]:
    """Yield the indices of a small set, the highest first."""
    while bits:
        yield (index := bits.bit_length() - 1)
        bits ^= 1 << index


def ring_numbers(rings: Sequence[int], size: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the indices in these rings, in rising order, and the number of each one's ring."""
    # For each binary digit, the fields whose ring's number, counted from 1, has it.
    digits = [sum(compress(rings, has_it)) for has_it in _binary_digits(len(rings))]
    packed = b"".join(each.to_bytes(size // 8 + 1, "little") for each in digits)
    table = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
    numbers = (1 << np.arange(len(digits))) @ table.reshape(len(digits), -1)
    indices = np.flatnonzero(numbers)
    return indices, numbers[indices] - 1


@lru_cache(maxsize=128)
def _binary_digits(last: int) -> list[list[int]]:
    """Return the lowest digit of each number from 1 to `last`, then the next digit, and so on."""
    return [[n >> digit & 1 for n in range(1, last + 1)] for digit in range(last.bit_length())]
