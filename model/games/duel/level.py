"""A duel's map as it is drawn and stored (D1), with the options of the rules."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from model.core.file_format import since_format
from model.core.level import Level
from model.games.duel.grid import (
    GROUND,
    MAX_SIDE,
    TOO_LARGE,
    Grid,
    grid_from_fields,
    grid_from_runs,
)
from model.games.duel.hexes import OffsetRect, Top, bounding_offset_rect, hexagon

MAX_COORDINATE = 2000
MAX_POINTS = 10_000

Coordinate = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
_RunText = Annotated[str, Meta(max_length=2 * MAX_SIDE, pattern=r"^(?! )[ .#*12]+(?<! )\Z")]


def _head_start(seat_number: int) -> Meta:
    return Meta(
        title=f"Seat {seat_number}'s head start",
        description="Added to this seat's starting points, as a handicap",
        ge=0,
        le=MAX_POINTS,
        extra={"unit": " points", "least": "None", "sweep_step": 1},
    )


class DuelLevel(Level, frozen=True, kw_only=True):
    """A hex map and the options of its rules. `fields` holds the map as runs of text."""

    game: ClassVar[str] = "duel"
    schema_name: ClassVar[str] = "HexMap"

    top: Annotated[
        Top, Meta(title="Hexagons", description="Pointy or flat top. It only turns the picture")
    ] = "pointy"
    starting_points: Annotated[
        int,
        Meta(title="Starting points", description="Of each player", ge=1, le=MAX_POINTS),
        Meta(extra={"unit": " points"}),
    ] = 1
    head_start_1: Annotated[int, _head_start(1), since_format(2)] = 0
    head_start_2: Annotated[int, _head_start(2), since_format(2)] = 0
    range_growth: Annotated[
        Literal["doubling", "linear"],
        Meta(title="Range growth", description="A step of range for each doubling, or each point"),
    ] = "doubling"
    damage: Annotated[
        Literal["one", "half"],
        Meta(title="Damage", description="One point, or half the shooter's points rounded up"),
    ] = "one"
    steps_with_shot: Annotated[
        int,
        Meta(title="Steps with a shot", description="How far a shooter may move", ge=1, le=2),
        Meta(extra={"unit": " steps"}),
    ] = 1
    sight_limit: Annotated[
        int,
        Meta(
            title="Sight limit",
            description="Nothing shows from further away; 0 is no limit",
            ge=0,
            le=2 * MAX_SIDE,
            extra={"unit": " fields", "least": "None"},
        ),
    ] = 0
    round_limit: Annotated[
        int,
        Meta(title="Round limit", description="Reaching it is a draw", ge=1, le=10_000),
        Meta(extra={"unit": " rounds"}),
    ] = 150
    fields: Annotated[
        tuple[tuple[Coordinate, Coordinate, _RunText], ...], Meta(max_length=MAX_SIDE**2)
    ] = tuple(grid_from_fields(hexagon(7), GROUND).runs())
    # Spans of fields that Make It Fair leaves alone: q and r of the first, and how many along q.
    locked: Annotated[
        tuple[tuple[Coordinate, Coordinate, Annotated[int, Meta(ge=1, le=2 * MAX_SIDE)]], ...],
        Meta(max_length=MAX_SIDE**2),
        since_format(2, cosmetic=True),
    ] = ()

    def __post_init__(self) -> None:
        box = self.grid.box
        long, short = (box.width, box.height) if self.top == "pointy" else (box.height, box.width)
        may_be_too_large = max(long + short // 2, short) > MAX_SIDE
        if may_be_too_large and max((frame := self.offset_rect).columns, frame.rows) > MAX_SIDE:
            raise ValueError(TOO_LARGE)

    @property
    def grid(self) -> Grid:
        return grid_from_runs(self.fields)

    @property
    def offset_rect(self) -> OffsetRect:
        """The smallest rectangle of columns and rows that contains the map."""
        return bounding_offset_rect(self.grid.row_ends, self.top)

    @property
    def points_at_start(self) -> tuple[int, int]:
        """The points that each seat begins with, its head start included."""
        return self.starting_points + self.head_start_1, self.starting_points + self.head_start_2

    def range_at(self, points: int) -> int:
        """Return how many fields far the light of a player with these points reaches (D4)."""
        return points if self.range_growth == "linear" else points.bit_length()

    def points_for_next_range(self, points: int) -> int:
        """Return the number of points at which a player's range next grows."""
        return points + 1 if self.range_growth == "linear" else 1 << points.bit_length()
