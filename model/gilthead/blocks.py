"""Blocks (G1 to G3). One is written `C`, `F`, or as its size, its colour and `k` for a knothole."""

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
    return len(block) > 1


def is_knotted(block: Block) -> bool:
    return len(block) > 2


def size_of(block: Block) -> int:
    return int(block[0])


def colour_of(block: Block) -> int:
    """From 0, round the wheel. Those of a pair differ in their last bit."""
    return COLOURS.index(block[1])


def profile_of(size: int) -> int:
    return (size - 1) % 3


def shape_name(size: int) -> str:
    return f"{THICKNESSES[(size - 1) // 3]} {PROFILES[profile_of(size)]}"


def strength_of(block: Block) -> int:
    if not is_ordinary(block):
        return 1 if block == CEDAR else 10
    return STRENGTHS[size_of(block)] * (-1 if is_knotted(block) else 1)


def value_of(block: Block) -> int:
    return colour_of(block) + 1 if is_ordinary(block) else 10 if block == CEDAR else 1
