"""The chance that goes into a generated level, in a form that can be varied a little."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from model.core.rng import Rng

T = TypeVar("T")
_DRIFT = 0.16  # how far one variation may move a number, as a share of its range


@dataclass(frozen=True)
class Recipe:
    """Answers a generator's random questions, each of which has a name.

    The same name always gets the same answer, in whatever order it is asked. A variation keeps
    each `choice`, moves each `number` a little, and changes the `details` altogether.
    """

    seed: int
    attempt: int = 0  # a generator tries again until it has a sound level
    variations: tuple[int, ...] = ()

    def varied(self, number: int) -> "Recipe":
        """Return one of the recipes for "more like this"."""
        return replace(self, variations=(*self.variations, number))

    def next_attempt(self) -> "Recipe":
        """Return the recipe to try after this one has failed. A variation stays one."""
        if not self.variations:
            return replace(self, attempt=self.attempt + 1)
        *earlier, last = self.variations
        return replace(self, variations=(*earlier, Rng(last).next_int()))

    def choice(self, name: str, among: Sequence[T]) -> T:
        return self._rng(name).choice(among)

    def style(self, name: str, among: Sequence[T]) -> T:
        """Choose as `choice` does, but alike in every attempt, so that easy styles do not win."""
        return replace(self, attempt=0).choice(name, among)

    def number(self, name: str, low: float = 0.0, high: float = 1.0) -> float:
        share = self._rng(name).fraction()
        for count in range(1, len(self.variations) + 1):
            share += _DRIFT * (2 * self._rng(name, *self.variations[:count]).fraction() - 1)
            share = 1 - abs(1 - abs(share))  # bounces off both ends
        return low + share * (high - low)

    def details(self, name: str) -> Rng:
        """Return a generator for things that a variation need not keep."""
        return self._rng(name, *self.variations)

    def _rng(self, name: str, *stream: int) -> Rng:
        return Rng(self.seed, self.attempt, zlib.crc32(name.encode()), *stream)
