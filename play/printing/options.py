"""The choices that a user has when printing."""

from typing import Annotated, Literal

from msgspec import Meta

from model.core.level import Value

# The side of a square, in millimetres.
MIN_SQUARE, MAX_SQUARE = 1, 50
MIN_PLAYABLE_SQUARE = 3.0  # a pencil cannot race on smaller squares


class PrintOptions(Value, frozen=True):
    """How levels are put on paper. The defaults are those of `gridwright export`."""

    paper: Annotated[Literal["a4", "letter", "a3"], Meta(title="Paper")] = "a4"
    ink: Annotated[
        Literal["colour", "sparing"], Meta(title="Ink", description="In colour, or lines only")
    ] = "colour"
    sizing: Annotated[
        Literal["automatic", "fixed squares", "one page"],
        Meta(
            title="Size",
            description="Automatic splits a level over pages only if it would be too small on one. "
            f"For a track, that is under {MIN_PLAYABLE_SQUARE:g} mm to a square",
        ),
    ] = "fixed squares"
    square: Annotated[
        float,
        Meta(title="Squares", description="The side of a track's square"),
        Meta(ge=MIN_SQUARE, le=MAX_SQUARE, extra={"unit": " mm"}),
    ] = 5.0
    answers: Annotated[
        bool,
        Meta(title="Print the answers", description="Best laps and solutions, on the last pages"),
    ] = True
