"""How a Corydoras game starts, how a turn changes it, and how it ends (C4, C10, C14, C16)."""

from functools import partial

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import Outcome
from model.core.rng import Rng
from model.games.corydoras.clears import (
    ADJACENT_PAIRS,
    apply_swap,
    clearing_swaps,
    find_runs,
    has_clearing_swap,
    legal_swaps,
)
from model.games.corydoras.dealing import deal, mark_for_redeal, random_pieces
from model.games.corydoras.level import CELL_OWNERS, CorydorasLevel
from model.games.corydoras.state import Action, CorydorasState, PublicState, Turn, action_to_swap
from model.games.corydoras.waves import Wave, resolve_chain


def first_deal(level: CorydorasLevel, seats: int, seed: int) -> str:
    """Return the opening board. Raises `Refused` if it cannot be dealt without a clear."""
    if find_runs(layout := level.layout(seats)):
        raise Refused("there is a clear among the fixed pieces")
    if (board := deal(level, layout, seed, level.locks)) is None:
        raise Refused("no deal fits between the fixed pieces without making a clear")
    return board


def start(level: CorydorasLevel, seats: int, seed: int) -> CorydorasState:
    rng = Rng(seed)
    return _prepare_next_turn(
        PublicState(level, first_deal(level, seats, rng.next_int()), (0,) * seats), rng
    )


def apply(state: CorydorasState, seat: int, action: Action) -> CorydorasState:
    """Return the state after a swap and its whole chain. Raises `Refused` for an illegal swap."""
    before, rng, swap = state.public, Rng(state.rng_state), action_to_swap(action)
    if seat != before.mover:
        raise Refused("the game is over" if before.mover is None else "it is another's turn")
    clears = swap in clearing_swaps(before.board, seat)
    if not clears and swap not in legal_swaps(before.board, seat):
        in_own_quarter = CELL_OWNERS[swap[0]] == CELL_OWNERS[swap[1]] == seat
        reason = (
            "a locked piece cannot be swapped"
            if swap in ADJACENT_PAIRS[seat]
            else "the two must share a side"
        )
        raise Refused(reason if in_own_quarter else "both pieces must be in your own quarter")
    level, board, waves = before.level, before.board, tuple[Wave]()
    if clears:
        draw = partial(random_pieces, level, rng)
        waves = tuple(resolve_chain(apply_swap(board, swap), seat, level.chain_cap, draw))
        board = waves[-1].columns.board
        if matching := {cell for run in find_runs(board) for cell in run}:  # the chain was cut off
            board = deal(level, mark_for_redeal(board, matching), rng.next_int()) or board
    gained = sum(wave.points for wave in waves)
    points = tuple(old + gained if n == seat else old for n, old in enumerate(before.points))
    turn = Turn(seat, swap, before.board, waves)
    return _prepare_next_turn(PublicState(level, board, points, before.taken + 1, turn), rng)


def skip_turn(state: CorydorasState, seat: int) -> CorydorasState:
    """Return the state after a resigned seat's turn has gone by, if it is that seat's turn."""
    if seat != (public := state.public).mover:
        return state
    return _prepare_next_turn(replace(public, taken=public.taken + 1), Rng(state.rng_state))


def redeal(level: CorydorasLevel, board: str, seat: int, seed: int) -> str | None:
    """Return the board with the seat's unlocked pieces dealt again so that it has a clearing swap.

    Returns None if no such deal is found.
    """
    if not legal_swaps(board, seat):
        return None
    own_cells = {
        cell
        for cell, quarter in enumerate(CELL_OWNERS)
        if quarter == seat and not board[cell].isupper()
    }
    return deal(
        level, mark_for_redeal(board, own_cells), seed, accept=partial(has_clearing_swap, seat=seat)
    )


def _prepare_next_turn(public: PublicState, rng: Rng) -> CorydorasState:
    """Redeal or pass until the mover has a clearing swap or the game is over (C10)."""
    while (seat := public.mover) is not None and not has_clearing_swap(public.board, seat):
        # A seat that has already passed since the last turn would only pass again.
        board = (
            None
            if seat in public.passed
            else redeal(public.level, public.board, seat, rng.next_int())
        )
        if board:
            public = replace(public, board=board, redealt=(*public.redealt, seat))
        else:
            public = replace(
                public, taken=public.taken + 1, passed=tuple(sorted({*public.passed, seat}))
            )
    return CorydorasState(public, rng.state)


def outcome(public: PublicState) -> Outcome | None:
    """Return the result by scores, with ties sharing a place, or None while the game goes on."""
    if public.mover is not None:
        return None
    scores = public.scores
    places = tuple(1 + sum(other > own for other in scores) for own in scores)
    return Outcome(tuple(seat for seat, place in enumerate(places) if place == 1), places, scores)
