"""A Corydoras level: the board as it is painted and stored (C1 to C3), and the rules' options.

A board is a string of 100 cells, row by row. A piece is a letter, in upper case if it is locked. A
layout is a board in which some cells are still to be dealt. Numbers such as C1 name the rules in
the manual.
"""

from typing import Annotated, ClassVar

from msgspec import Meta

from model.core.level import Level

BOARD_SIZE, QUARTER_SIZE = 10, 5
KINDS = "swcrig"  # one letter for each kind of piece
KIND_NAMES = dict(zip(KINDS, ("stone", "wood", "cloth", "rope", "iron", "glass"), strict=True))
GOLD = "*"  # a piece that matches any kind
OFF_BOARD = "."  # a cell in a quarter that has no player
HOLE = " "  # a cell that has been cleared and not yet refilled
DEALT, DEALT_LOCKED = "?", "!"  # in a layout: a cell that is to be dealt, and one also to be locked
LOCKED = KINDS.upper() + DEALT_LOCKED

CELL_OWNERS = tuple(
    ((0, 1), (3, 2))[cell // BOARD_SIZE >= QUARTER_SIZE][cell % BOARD_SIZE >= QUARTER_SIZE]
    for cell in range(BOARD_SIZE * BOARD_SIZE)
)
"""For each cell, the seat whose quarter it is in. Seats go clockwise from the top left."""


def _percent(title: str, description: str) -> Meta:
    return Meta(title=title, description=description, ge=0, le=20, extra={"unit": "%"})


def _handicap(seat_number: int) -> Meta:
    return Meta(
        title=f"Seat {seat_number}'s handicap",
        description="The percentage of this seat's points that counts",
        ge=1,
        le=10_000,
        extra={"unit": "%"},
    )


_Row = Annotated[str, Meta(pattern=r"^[?!*swcrigSWCRIG]{10}\Z")]


class CorydorasLevel(Level, frozen=True, kw_only=True):
    """A Corydoras board's fixed pieces and locks, with the options of the rules."""

    game: ClassVar[str] = "corydoras"
    schema_name: ClassVar[str] = "Yard"

    seats: Annotated[
        int,
        Meta(title="Seats", description="How many play by default", ge=1, le=4),
        Meta(extra={"unit": " players"}),
    ] = 4
    kinds: Annotated[
        int,
        Meta(title="Kinds", description="How many kinds of piece are dealt", ge=4, le=6),
        Meta(extra={"unit": " kinds"}),
    ] = 4
    turns: Annotated[
        int,
        Meta(title="Turns", description="How many turns each seat has", ge=1, le=1000),
        Meta(extra={"unit": " turns"}),
    ] = 10
    gold: Annotated[int, _percent("Gold", "The percentage chance that a new piece is gold")] = 0
    locks: Annotated[
        int, _percent("Locks", "The percentage chance of a lock in the first deal")
    ] = 0
    chain_cap: Annotated[
        int,
        Meta(
            title="Chain cap",
            description="The most times that a chain's points double; -1 is no cap",
            ge=-1,
            le=99,
            extra={"unit": " doublings", "least": "None"},
        ),
    ] = -1
    handicap_1: Annotated[int, _handicap(1)] = 100
    handicap_2: Annotated[int, _handicap(2)] = 100
    handicap_3: Annotated[int, _handicap(3)] = 100
    handicap_4: Annotated[int, _handicap(4)] = 100
    rows: Annotated[tuple[_Row, ...], Meta(min_length=BOARD_SIZE, max_length=BOARD_SIZE)] = (
        DEALT * BOARD_SIZE,
    ) * BOARD_SIZE

    @property
    def handicaps(self) -> tuple[int, ...]:
        return self.handicap_1, self.handicap_2, self.handicap_3, self.handicap_4

    def layout(self, seats: int = 4) -> str:
        """Return the level's cells as one string, with `OFF_BOARD` in quarters with no player."""
        cells = zip("".join(self.rows), CELL_OWNERS, strict=True)
        return "".join(cell if quarter < seats else OFF_BOARD for cell, quarter in cells)


def split_rows(board: str) -> tuple[str, ...]:
    return tuple(
        board[start : start + BOARD_SIZE] for start in range(0, BOARD_SIZE * BOARD_SIZE, BOARD_SIZE)
    )


def is_locked(piece: str) -> bool:
    return piece in LOCKED
