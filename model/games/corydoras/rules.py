"""How a Corydoras game starts, how a turn changes it, and how it ends (C4, C10, C14 to C18)."""

from functools import partial

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import Outcome
from model.core.rng import Rng
from model.games.corydoras.clears import (
    ADJACENT_PAIRS,
    Swap,
    apply_swap,
    clearing_swaps,
    find_runs,
    has_clearing_swap,
    legal_swaps,
)
from model.games.corydoras.dealing import PieceSupply, deal, mark_for_redeal
from model.games.corydoras.level import CELL_OWNERS, CorydorasLevel
from model.games.corydoras.state import (
    Action,
    CorydorasState,
    PublicState,
    SaltedSwap,
    Turn,
    action_to_swap,
)
from model.games.corydoras.tracking import marks_after
from model.games.corydoras.waves import Wave, resolve_chain


def first_deal(level: CorydorasLevel, seats: int, seed: int) -> str:
    """Return the opening board. Raises `Refused` if it cannot be dealt without a clear."""
    if find_runs(layout := level.layout(seats)):
        raise Refused("there is a clear among the fixed pieces")
    if (board := deal(level, layout, seed, level.locks)) is None:
        raise Refused("no deal fits between the fixed pieces without making a clear")
    return board


def start(level: CorydorasLevel, seats: int, seed: int) -> CorydorasState:
    if seats > 1 and level.is_for_one_only:
        raise Refused(f"this level is for one player, not {seats}")
    rng = Rng(seed)
    board = first_deal(level, seats, rng.next_int())
    return _prepare_next_turn(
        PublicState(level, board, (0,) * seats, marks=level.marked_cells), rng
    )


def apply(state: CorydorasState, seat: int, action: Action) -> CorydorasState:
    """Return the state after a swap and its whole chain. Raises `Refused` for an illegal swap."""
    before, swap = state.public, action_to_swap(action)
    salt = action.salt if isinstance(action, SaltedSwap) else 0
    rng = Rng(state.rng_state, salt) if salt else Rng(state.rng_state)
    if seat != before.mover:
        raise Refused("the game is over" if before.mover is None else "it is another's turn")
    clears = swap in clearing_swaps(before.board, seat)
    if not clears and swap not in legal_swaps(before.board, seat):
        raise Refused(why_illegal(seat, swap))
    level, board, marks, waves = before.level, before.board, before.marks, tuple[Wave]()
    supply = PieceSupply(level, rng, before.entered)
    if clears:
        waves = tuple(resolve_chain(apply_swap(board, swap), seat, level.chain_cap, supply.draw))
        board, marks = waves[-1].columns.board, marks and marks_after(marks, swap, waves)
        matching = {cell for run in find_runs(board) for cell in run}  # if the chain was cut off
        if matching and not level.is_puzzle:
            board = deal(level, mark_for_redeal(board, matching), rng.next_int()) or board
    gained = sum(wave.points for wave in waves)
    points = tuple(old + gained if n == seat else old for n, old in enumerate(before.points))
    turn = Turn(seat, swap, before.board, waves, before.marks)
    after = PublicState(
        level, board, points, before.taken + 1, turn, marks=marks, entered=supply.entered
    )
    if level.has_goal and not marks and points[0] >= points_needed(level):
        after = replace(after, ending="goal")
    return _prepare_next_turn(after, rng)


def why_illegal(seat: int, swap: Swap) -> str:
    """Return why a swap is not among the seat's legal ones."""
    if not CELL_OWNERS[swap[0]] == CELL_OWNERS[swap[1]] == seat:
        return "both pieces must be in your own quarter"
    is_adjacent = swap in ADJACENT_PAIRS[seat]
    return "a locked piece cannot be swapped" if is_adjacent else "the two must share a side"


def points_needed(level: CorydorasLevel) -> int:
    """Return the points, before the handicap, that reach the level's goal."""
    return -(-100 * level.goal_points // level.handicap_1)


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
    """Redeal or pass until the mover has a clearing swap or the game is over (C10, C18)."""
    while (seat := public.mover) is not None and not has_clearing_swap(public.board, seat):
        if public.level.is_puzzle:
            return CorydorasState(replace(public, ending="stuck"), rng.state)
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
    """Return the result by the goal or by scores, or None while the game goes on."""
    if public.mover is not None:
        return None
    scores = public.scores
    if public.level.has_goal or public.ending:
        return Outcome((0,) if public.ending == "goal" else (), (1,), scores)
    places = tuple(1 + sum(other > own for other in scores) for own in scores)
    return Outcome(tuple(seat for seat, place in enumerate(places) if place == 1), places, scores)
