"""The state of a Corydoras game, how a turn changes it, and how it ends (C4, C10, C14, C16)."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from model.corydoras.clears import PAIRS, Swap, can_clear, clears, runs_in, swapped, swaps_of
from model.corydoras.dealing import deal, new_piece, opened
from model.corydoras.level import QUARTERS, SIDE, Yard
from model.corydoras.waves import Wave, waves_of
from model.dice import Dice
from model.errors import Refused
from model.game import Outcome
from model.level import Value

_Number = Annotated[int, Meta(ge=0, lt=SIDE)]
Action = tuple[tuple[_Number, _Number], tuple[_Number, _Number]]  # two cells, as row and column


class Turn(Value, frozen=True):
    """A turn that has been played, with all that is needed to animate it."""

    seat: int
    swap: Swap
    board: str  # before the swap
    waves: tuple[Wave, ...]


class Round(Value, frozen=True):
    """What every seat may know: everything but the pieces still to come."""

    level: Yard
    board: str
    points: tuple[int, ...]  # by seat, before the handicaps
    taken: int = 0  # how many turns have been played or passed, by all seats together
    last: Turn | None = None  # the latest turn that was played
    redealt: tuple[
        int, ...
    ] = ()  # seats given new pieces since `last`, for lack of a clearing swap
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


class State(Value, frozen=True):
    """The whole state of a game: its public part, and the generator of the pieces to come."""

    round: Round
    dice: int  # the state of the `Rng`


class View(Value, frozen=True):
    """What one seat sees, or an onlooker if `seat` is None."""

    round: Round
    seat: int | None


def action_of(swap: Swap) -> Action:
    return divmod(swap[0], SIDE), divmod(swap[1], SIDE)


def swap_of(action: Action) -> Swap:
    a, b = sorted(row * SIDE + column for row, column in action)
    return a, b


def first_deal(level: Yard, seats: int, seed: int) -> str:
    """Return the opening board. Raises `Refused` if it cannot be dealt without a clear."""
    if runs_in(layout := level.plan(seats)):
        raise Refused("there is a clear among the fixed pieces")
    if (board := deal(level, layout, seed, level.locks)) is None:
        raise Refused("no deal fits between the fixed pieces without making a clear")
    return board


def start(level: Yard, seats: int, seed: int) -> State:
    rng = Dice(seed)
    return _ready(Round(level, first_deal(level, seats, rng.roll()), (0,) * seats), rng)


def apply(state: State, seat: int, action: Action) -> State:
    """Return the state after a swap and its whole chain. Raises `Refused` for an illegal swap."""
    before, rng, swap = state.round, Dice(state.dice), swap_of(action)
    if seat != before.mover:
        raise Refused("the game is over" if before.mover is None else "it is another's turn")
    if swap not in swaps_of(before.board, seat):
        in_own_quarter = QUARTERS[swap[0]] == QUARTERS[swap[1]] == seat
        reason = (
            "a locked piece cannot be swapped"
            if swap in PAIRS[seat]
            else "the two must share a side"
        )
        raise Refused(reason if in_own_quarter else "both pieces must be in your own quarter")
    level, board, waves = before.level, before.board, tuple[Wave]()
    if clears(board, swap):
        draw = partial(new_piece, level, rng)
        waves = tuple(waves_of(swapped(board, swap), seat, level.chain_cap, draw))
        board = waves[-1].columns.board
        if matching := {cell for run in runs_in(board) for cell in run}:  # the chain was cut off
            board = deal(level, opened(board, matching), rng.roll()) or board
    gained = sum(wave.points for wave in waves)
    points = tuple(old + gained if n == seat else old for n, old in enumerate(before.points))
    turn = Turn(seat, swap, before.board, waves)
    return _ready(Round(level, board, points, before.taken + 1, turn), rng)


def redeal(level: Yard, board: str, seat: int, seed: int) -> str | None:
    """Return the board with the seat's unlocked pieces dealt again so that it has a clearing swap.

    Returns None if no such deal is found.
    """
    if not swaps_of(board, seat):
        return None
    own_cells = {
        cell
        for cell, quarter in enumerate(QUARTERS)
        if quarter == seat and not board[cell].isupper()
    }
    return deal(level, opened(board, own_cells), seed, accept=partial(can_clear, seat=seat))


def _ready(public: Round, rng: Dice) -> State:
    """Redeal or pass until the mover has a clearing swap or the game is over (C10)."""
    while (seat := public.mover) is not None and not can_clear(public.board, seat):
        # A seat that has already passed since the last turn would only pass again.
        board = (
            None if seat in public.passed else redeal(public.level, public.board, seat, rng.roll())
        )
        if board:
            public = replace(public, board=board, redealt=(*public.redealt, seat))
        else:
            public = replace(
                public, taken=public.taken + 1, passed=tuple(sorted({*public.passed, seat}))
            )
    return State(public, rng.state)


def outcome(public: Round) -> Outcome | None:
    """Return the result by scores, with ties sharing a place, or None while the game goes on."""
    if public.mover is not None:
        return None
    scores = public.scores
    places = tuple(1 + sum(other > own for other in scores) for own in scores)
    return Outcome(tuple(seat for seat, place in enumerate(places) if place == 1), places, scores)
