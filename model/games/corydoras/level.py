"""A Corydoras level: the board as it is painted and stored (C1 to C3, C17, C18), and its options.

A board is a string of 100 cells, row by row. A piece is a letter, in upper case if it is locked. A
layout is a board in which some cells are still to be dealt. Numbers such as C1 name the rules in
the manual.
"""

from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta

from model.core.file_format import since_format
from model.core.level import Level

BOARD_SIZE, QUARTER_SIZE = 10, 5
KINDS = "swcrig"  # one letter for each kind of piece
KIND_NAMES = dict(zip(KINDS, ("stone", "wood", "cloth", "rope", "iron", "glass"), strict=True))
GOLD = "*"  # a piece that matches any kind
OFF_BOARD = "."  # a cell in a quarter that is not used
HOLE = " "  # a cell that has been cleared and not yet refilled
DEALT, DEALT_LOCKED = "?", "!"  # in a layout: a cell that is to be dealt, and one also to be locked
LOCKED = KINDS.upper() + DEALT_LOCKED

CELL_OWNERS = tuple(
    ((0, 1), (3, 2))[cell // BOARD_SIZE >= QUARTER_SIZE][cell % BOARD_SIZE >= QUARTER_SIZE]
    for cell in range(BOARD_SIZE * BOARD_SIZE)
)
"""For each cell, the seat whose quarter it is in. Seats go clockwise from the top left."""


MAX_ENTERING = 80
QUARTER_OPTIONS = {1: "top_right", 2: "bottom_right", 3: "bottom_left"}  # by quarter
_PIECES, _SCORING, _SOLO = "Pieces", "Scoring", "For one player"  # headings of the form


def _percent(title: str, description: str) -> Meta:
    extra = {"unit": "%", "group": _PIECES}
    return Meta(title=title, description=description, ge=0, le=20, extra=extra)


def _handicap(seat_number: int) -> Meta:
    return Meta(
        title=f"Seat {seat_number}'s handicap",
        description="The share of this seat's points that counts: 200% doubles them",
        ge=1,
        le=10_000,
        extra={"unit": "%", "group": _SCORING},
    )


def _quarter(place: str) -> Meta:
    return Meta(
        title=f"Use the {place} quarter",
        description="It holds pieces that slide and clear, but that the player cannot swap",
        extra={"group": _SOLO},
    )


_Row = Annotated[str, Meta(pattern=r"^[?!*swcrigSWCRIG]{10}\Z")]
_Coordinate = Annotated[int, Meta(ge=0, lt=BOARD_SIZE)]
RowAndColumn = tuple[_Coordinate, _Coordinate]


class CorydorasLevel(Level, frozen=True, kw_only=True):
    """A Corydoras board's fixed pieces and locks, with the options of the rules."""

    game: ClassVar[str] = "corydoras"
    schema_name: ClassVar[str] = "Yard"

    seats: Annotated[
        int,
        Meta(title="Seats", description="How many usually play. A goal needs one", ge=1, le=4),
        Meta(extra={"unit": " players"}),
    ] = 4
    kinds: Annotated[
        int,
        Meta(title="Kinds", description="With fewer kinds of piece, chains run longer", ge=4, le=6),
        Meta(extra={"unit": " kinds", "group": _PIECES}),
    ] = 4
    turns: Annotated[
        int,
        Meta(title="Turns each", description="How many swaps each player gets", ge=1, le=1000),
        Meta(extra={"unit": " turns"}),
    ] = 10
    gold: Annotated[
        int, _percent("Chance of gold", "How many new pieces are gold, which counts as any kind")
    ] = 0
    locks: Annotated[
        int, _percent("Chance of a lock", "How many pieces of the first deal can never move")
    ] = 0
    chain_cap: Annotated[
        int,
        Meta(
            title="Chains count up to",
            description="Each wave of a chain counts double the one before, up to this multiplier",
            ge=-1,
            le=99,
            extra={"as_doublings": True, "least": "No limit", "group": _SCORING},
        ),
    ] = -1
    handicap_1: Annotated[int, _handicap(1)] = 100
    handicap_2: Annotated[int, _handicap(2)] = 100
    handicap_3: Annotated[int, _handicap(3)] = 100
    handicap_4: Annotated[int, _handicap(4)] = 100
    rows: Annotated[tuple[_Row, ...], Meta(min_length=BOARD_SIZE, max_length=BOARD_SIZE)] = (
        DEALT * BOARD_SIZE,
    ) * BOARD_SIZE
    goal_points: Annotated[
        int,
        Meta(title="Points to reach", description="The goal, besides clearing any marked pieces"),
        Meta(ge=0, le=10**9, extra={"unit": " points", "least": "None", "group": _SOLO}),
        since_format(2),
    ] = 0
    top_right: Annotated[bool, _quarter("top right"), since_format(2)] = False
    bottom_right: Annotated[bool, _quarter("bottom right"), since_format(2)] = False
    bottom_left: Annotated[bool, _quarter("bottom left"), since_format(2)] = False
    marks: Annotated[
        tuple[RowAndColumn, ...], Meta(max_length=BOARD_SIZE * BOARD_SIZE), since_format(2)
    ] = ()  # the pieces that the goal asks to be cleared
    entering: Annotated[
        str, Meta(pattern=r"^[*swcrig]*\Z", max_length=MAX_ENTERING), since_format(2)
    ] = ""  # the new pieces in order, over and over; if empty, they come by chance

    @property
    def handicaps(self) -> tuple[int, ...]:
        return self.handicap_1, self.handicap_2, self.handicap_3, self.handicap_4

    def quarters(self, seats: int) -> tuple[int, ...]:
        """Return the quarters that hold pieces in a game of so many seats (C1, C17)."""
        if seats > 1 or self.seats > 1:
            return tuple(range(seats))
        return (0, *(n for n, option in QUARTER_OPTIONS.items() if getattr(self, option)))

    def layout(self, seats: int = 4) -> str:
        """Return the level's cells as one string, with `OFF_BOARD` in quarters that are unused."""
        cells, used = zip("".join(self.rows), CELL_OWNERS, strict=True), self.quarters(seats)
        return "".join(cell if quarter in used else OFF_BOARD for cell, quarter in cells)

    @property
    def marked_cells(self) -> tuple[int, ...]:
        """The marks that count: those on the board of a level for one."""
        if self.seats > 1:
            return ()
        cells = sorted({row * BOARD_SIZE + column for row, column in self.marks})
        return tuple(cell for cell in cells if CELL_OWNERS[cell] in self.quarters(1))

    @property
    def has_goal(self) -> bool:
        return _traits(self).has_goal

    @property
    def is_puzzle(self) -> bool:
        """Whether the level is for one, and leaves nothing to chance (C18)."""
        return _traits(self).is_puzzle

    @property
    def is_for_one_only(self) -> bool:
        return self.has_goal or self.is_puzzle or (self.seats == 1 and len(self.quarters(1)) > 1)


class _Traits(NamedTuple):
    has_goal: bool
    is_puzzle: bool


@lru_cache(maxsize=64)  # the rules ask at every turn
def _traits(level: CorydorasLevel) -> _Traits:
    is_solo, is_fixed = level.seats == 1, {DEALT, DEALT_LOCKED}.isdisjoint(level.layout(1))
    return _Traits(
        is_solo and bool(level.goal_points or level.marked_cells),
        is_solo and is_fixed and bool(level.entering),
    )


def split_rows(board: str) -> tuple[str, ...]:
    return tuple(
        board[start : start + BOARD_SIZE] for start in range(0, BOARD_SIZE * BOARD_SIZE, BOARD_SIZE)
    )


def is_locked(piece: str) -> bool:
    return piece in LOCKED
