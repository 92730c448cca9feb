"""A random number generator of our own, so that a seed means the same in every Python."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
_MASK = 2**64 - 1


class Rng:
    """SplitMix64. A game's state stores `state`, and `Rng(state)` goes on from there."""

    def __init__(self, state: int, *stream: int) -> None:
        """Each number in `stream`, such as a seat, derives its own sequence from the seed."""
        self.state = state & _MASK
        for number in stream:
            self.state = self.next_int() ^ (number & _MASK)

    def next_int(self) -> int:
        """Return a whole number of 64 bits."""
        self.state = z = (self.state + 0x9E3779B97F4A7C15) & _MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
        return z ^ (z >> 31)

    def fraction(self) -> float:
        """Return a number from 0 up to, but not including, 1."""
        return (self.next_int() >> 11) / 2**53

    def choice(self, among: Sequence[T]) -> T:
        return among[(self.next_int() * len(among)) >> 64]
