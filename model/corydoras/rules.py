"""Turns, and the end (C4, C10, C14, C16)."""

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
    seat: int
    swap: Swap
    board: str  # before it
    waves: tuple[Wave, ...]


class Round(Value, frozen=True):
    """All that anyone may know: everything but the pieces still to come."""

    level: Yard
    board: str
    points: tuple[int, ...]  # before the handicaps
    taken: int = 0  # turns, of all seats together
    last: Turn | None = None
    redealt: tuple[int, ...] = ()  # the seats that had no clearing swap, since the last turn
    passed: tuple[int, ...] = ()  # and those of them that no deal could help

    @property
    def mover(self) -> int | None:
        seats = len(self.points)
        return self.taken % seats if self.taken < self.level.turns * seats else None

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            n * share // 100 for n, share in zip(self.points, self.level.handicaps, strict=False)
        )


class State(Value, frozen=True):
    round: Round
    dice: int


class View(Value, frozen=True):
    round: Round
    seat: int | None


def action_of(swap: Swap) -> Action:
    return divmod(swap[0], SIDE), divmod(swap[1], SIDE)


def swap_of(action: Action) -> Swap:
    a, b = sorted(row * SIDE + column for row, column in action)
    return a, b


def first_deal(level: Yard, seats: int, seed: int) -> str:
    if runs_in(plan := level.plan(seats)):
        raise Refused("there is a clear among the fixed pieces")
    if (board := deal(level, plan, seed, level.locks)) is None:
        raise Refused("no deal fits between the fixed pieces without making a clear")
    return board


def start(level: Yard, seats: int, seed: int) -> State:
    dice = Dice(seed)
    return _ready(Round(level, first_deal(level, seats, dice.roll()), (0,) * seats), dice)


def apply(state: State, seat: int, action: Action) -> State:
    was, dice, swap = state.round, Dice(state.dice), swap_of(action)
    if seat != was.mover:
        raise Refused("the game is over" if was.mover is None else "it is another's turn")
    if swap not in swaps_of(was.board, seat):
        mine = QUARTERS[swap[0]] == QUARTERS[swap[1]] == seat
        why = (
            "a locked piece cannot be swapped"
            if swap in PAIRS[seat]
            else "the two must share a side"
        )
        raise Refused(why if mine else "both pieces must be in your own quarter")
    level, board, waves = was.level, was.board, tuple[Wave]()
    if clears(board, swap):
        draw = partial(new_piece, level, dice)
        waves = tuple(waves_of(swapped(board, swap), seat, level.chain_cap, draw))
        board = waves[-1].columns.board
        if matching := {cell for run in runs_in(board) for cell in run}:  # the chain was cut off
            board = deal(level, opened(board, matching), dice.roll()) or board
    won = sum(wave.points for wave in waves)
    points = tuple(each + won * (n == seat) for n, each in enumerate(was.points))
    turn = Turn(seat, swap, was.board, waves)
    return _ready(Round(level, board, points, was.taken + 1, turn), dice)


def redeal(level: Yard, board: str, seat: int, seed: int) -> str | None:
    """His unlocked pieces anew, so that he has a clearing swap."""
    if not swaps_of(board, seat):
        return None
    his = {
        cell
        for cell, quarter in enumerate(QUARTERS)
        if quarter == seat and not board[cell].isupper()
    }
    return deal(level, opened(board, his), seed, will_do=partial(can_clear, seat=seat))


def _ready(now: Round, dice: Dice) -> State:
    """With a mover who has a clearing swap, or at the end."""
    while (seat := now.mover) is not None and not can_clear(now.board, seat):
        # On the same board, those who have passed once would only pass again.
        board = None if seat in now.passed else redeal(now.level, now.board, seat, dice.roll())
        if board:
            now = replace(now, board=board, redealt=(*now.redealt, seat))
        else:
            now = replace(now, taken=now.taken + 1, passed=tuple(sorted({*now.passed, seat})))
    return State(now, dice.state)


def outcome(now: Round) -> Outcome | None:
    if now.mover is not None:
        return None
    scores = now.scores
    places = tuple(1 + sum(other > own for other in scores) for own in scores)
    return Outcome(tuple(seat for seat, place in enumerate(places) if place == 1), places, scores)
