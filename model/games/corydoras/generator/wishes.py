"""What can be asked of a generated puzzle."""

from typing import Annotated, Literal

from msgspec import Meta

from model.core.level import Value
from model.design.generator import Wanted

MAX_PAR = 5
Shape = Literal["quarter", "wide", "tall", "whole"]


class PuzzleWishes(Value, frozen=True):
    """A wish of 0 or "any" is left to chance."""

    par: Annotated[
        int,
        Meta(title="Par", description="The fewest swaps that solve it", ge=0, le=MAX_PAR),
        Meta(extra={"least": "Any", "unit": " swaps"}),
    ] = 0
    board: Annotated[
        Literal["any", Shape],
        Meta(title="Board", description="One quarter, two side by side, two in a column, or four"),
    ] = "any"
    goal: Annotated[
        Literal["marks", "points"],
        Meta(title="Goal", description="Clearing marked pieces, or scoring enough"),
    ] = "marks"
    locked: Annotated[
        Wanted, Meta(title="Locks", description="Whether the solution depends on a locked piece")
    ] = "any"
    golden: Annotated[
        Wanted, Meta(title="Gold", description="Whether the solution clears a piece of gold")
    ] = "any"
    new_pieces: Annotated[
        Wanted,
        Meta(title="New pieces", description="Whether a wave needs pieces that have just entered"),
    ] = "no"
