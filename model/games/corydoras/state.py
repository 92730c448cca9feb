"""The states, views and actions of Corydoras."""

from typing import Annotated, Literal

from msgspec import Meta, field

from model.core.file_format import since_format
from model.core.level import Value
from model.games.corydoras.clears import Swap
from model.games.corydoras.level import BOARD_SIZE, CorydorasLevel, RowAndColumn
from model.games.corydoras.waves import Wave

CellPair = tuple[RowAndColumn, RowAndColumn]  # the two cells to swap


class SaltedSwap(Value, frozen=True):
    """A swap after a take back. The salt changes the pieces to come, which the player has seen."""

    cells: CellPair
    salt: Annotated[int, Meta(ge=0, lt=2**32), since_format(2)] = 0


Action = CellPair | SaltedSwap


class Turn(Value, frozen=True):
    """A turn that has been played, with all that is needed to animate it."""

    seat: int
    swap: Swap
    board: str  # before the swap
    waves: tuple[Wave, ...]
    marks: Annotated[tuple[int, ...], since_format(2)] = ()  # before the swap


class PublicState(Value, frozen=True):
    """What every seat may know: everything but what chance will bring."""

    level: CorydorasLevel
    board: str
    points: tuple[int, ...]  # by seat, before the handicaps
    taken: int = 0  # how many turns have been played or passed, by all seats together
    last: Turn | None = None  # the latest turn that was played
    redealt: tuple[int, ...] = ()  # seats given new pieces since `last`, as no swap would clear
    passed: tuple[int, ...] = ()  # seats that passed since `last`, because no deal could help them
    marks: Annotated[tuple[int, ...], since_format(2)] = ()  # the cells of the marked pieces left
    entered: Annotated[int, Meta(ge=0), since_format(2)] = 0  # where the level's list has got to
    # Why a game for one ended, if not by running out of turns (C17, C18).
    ending: Annotated[Literal["", "goal", "stuck"], since_format(2)] = ""

    @property
    def mover(self) -> int | None:
        """The seat whose turn it is, or None once the game is over."""
        seats = len(self.points)
        is_on = self.taken < self.level.turns * seats and not self.ending
        return self.taken % seats if is_on else None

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


def swap_to_action(swap: Swap) -> CellPair:
    return divmod(swap[0], BOARD_SIZE), divmod(swap[1], BOARD_SIZE)


def action_to_swap(action: Action) -> Swap:
    cells = action.cells if isinstance(action, SaltedSwap) else action
    a, b = sorted(row * BOARD_SIZE + column for row, column in cells)
    return a, b
