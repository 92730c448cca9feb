"""Blocks and their properties (G1 to G3).

A block is a string: "C" for cedar, "F" for a fish, or for an ordinary block its size, its colour's
letter and "k" if it has a knothole, as in "5r" or "9bk". A size, from 1 to 9, stands for a shape: a
thickness and a profile. Numbers such as G1 name the rules in the manual.
"""

from functools import cache
from typing import Annotated

from msgspec import Meta

Block = Annotated[str, Meta(pattern=r"^(C|F|[1-9][roygcbpm]k?)\Z")]
CEDAR, FISH = "C", "F"
SIZES = range(1, 10)
COLOURS = "roygcbpm"
COLOUR_NAMES = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "magenta")
THICKNESSES, PROFILES = ("thin", "medium", "thick"), ("concave", "straight", "convex")
STRENGTHS = dict(zip(SIZES, (2, 3, 4, 4, 5, 6, 6, 7, 8), strict=True))


def is_ordinary(block: Block) -> bool:
    """Return whether the block has a size and a colour, unlike cedar and fish."""
    return len(block) > 1


def has_knothole(block: Block) -> bool:
    return len(block) > 2


def size_of(block: Block) -> int:
    """Return an ordinary block's size, from 1 to 9."""
    return int(block[0])


def colour_of(block: Block) -> int:
    """Return an ordinary block's index in `COLOURS`. A pair's two differ only in the last bit."""
    return COLOURS.index(block[1])


def profile_of(size: int) -> int:
    """Return the index in `PROFILES` of a size's profile."""
    return (size - 1) % 3


def shape_name(size: int) -> str:
    return f"{THICKNESSES[(size - 1) // 3]} {PROFILES[profile_of(size)]}"


@cache
def strength_of(block: Block) -> int:
    """Return what the block adds to a table's strength, which is negative with a knothole."""
    if not is_ordinary(block):
        return 1 if block == CEDAR else 10
    return STRENGTHS[size_of(block)] * (-1 if has_knothole(block) else 1)


@cache
def value_of(block: Block) -> int:
    """Return what the block adds to a table's score, before bonuses."""
    return colour_of(block) + 1 if is_ordinary(block) else 10 if block == CEDAR else 1
