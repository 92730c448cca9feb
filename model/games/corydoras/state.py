"""The states, views and actions of Corydoras."""

from typing import Annotated

from msgspec import Meta, field

from model.core.level import Value
from model.games.corydoras.clears import Swap
from model.games.corydoras.level import BOARD_SIZE, CorydorasLevel
from model.games.corydoras.waves import Wave

_Coordinate = Annotated[int, Meta(ge=0, lt=BOARD_SIZE)]
_Cell = tuple[_Coordinate, _Coordinate]  # its row and column
Action = tuple[_Cell, _Cell]  # the two cells to swap


class Turn(Value, frozen=True):
    """A turn that has been played, with all that is needed to animate it."""

    seat: int
    swap: Swap
    board: str  # before the swap
    waves: tuple[Wave, ...]


class PublicState(Value, frozen=True):
    """What every seat may know: everything but the pieces still to come."""

    level: CorydorasLevel
    board: str
    points: tuple[int, ...]  # by seat, before the handicaps
    taken: int = 0  # how many turns have been played or passed, by all seats together
    last: Turn | None = None  # the latest turn that was played
    redealt: tuple[int, ...] = ()  # seats given new pieces since `last`, as no swap would clear
    passed: tuple[int, ...] = ()  # seats that passed since `last`, because no deal could help them

    @property
    def mover(self) -> int | None:
        """The seat whose turn it is, or None once the game is over."""
        seats = len(self.points)
        return self.taken % seats if self.taken < self.level.turns * seats else None

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points after its handicap, rounded down."""
        return tuple(
            points * percent // 100
            for points, percent in zip(self.points, self.level.handicaps, strict=False)
        )


class CorydorasState(Value, frozen=True):
    """The whole state of a game: its public part, and the generator of the pieces to come."""

    public: PublicState
    rng_state: int


class CorydorasView(Value, frozen=True):
    """What one seat sees, or an onlooker if `seat` is None."""

    public: PublicState = field(name="round")  # its key in the network protocol
    seat: int | None


def swap_to_action(swap: Swap) -> Action:
    return divmod(swap[0], BOARD_SIZE), divmod(swap[1], BOARD_SIZE)


def action_to_swap(action: Action) -> Swap:
    a, b = sorted(row * BOARD_SIZE + column for row, column in action)
    return a, b
