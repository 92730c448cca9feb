"""What Corydoras adds so that it can be hosted."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from model.core.network_play import Handicap, NetworkPlay, Resigning
from model.games.corydoras.level import BOARD_SIZE, CorydorasLevel
from model.games.corydoras.rules import skip_turn
from model.games.corydoras.state import CorydorasState, CorydorasView
from model.games.corydoras.waves import MAX_WAVES


def validate_view(view: CorydorasView, level: CorydorasLevel, seats: int) -> bool:
    """Say whether a view from a host fits the level and the seats, so that it can be drawn."""
    now, turn = view.public, view.public.last
    waves = turn.waves if turn else ()
    slides = [slide for wave in waves for slide in (wave.rows, wave.columns)]
    clears = [clear.cells for wave in waves for clear in wave.clears]
    boards = [
        now.board,
        (turn or now).board,
        *(w.board for w in waves),
        *(s.board for s in slides),
    ]
    cells = [
        *chain(*clears, turn.swap if turn else ()),
        *(c for s in slides for c, _ in s.travels),
        *now.marks,
        *(turn.marks if turn else ()),
    ]
    return (
        (now.level, len(now.points)) == (level, seats)
        and now.taken >= 0
        and len(waves) <= MAX_WAVES
        and all(clears)
        and all(len(board) == BOARD_SIZE * BOARD_SIZE for board in boards)
        and all(0 <= cell < BOARD_SIZE * BOARD_SIZE for cell in cells)
        and all(0 <= n < seats for n in (*now.redealt, *now.passed, turn.seat if turn else 0))
    )


def _stop(state: CorydorasState, resigned: Sequence[int]) -> CorydorasState:
    now = state.public
    return replace(state, public=replace(now, taken=now.level.turns * len(now.points)))


def _with_handicaps(level: CorydorasLevel, percentages: Sequence[int]) -> CorydorasLevel:
    """Return the level with people's handicaps on top of those that its designer gave the seats."""
    changes = {
        f"handicap_{seat + 1}": min(max(level.handicaps[seat] * percent // 100, 1), 10_000)
        for seat, percent in enumerate(percentages)
    }
    return replace(level, **changes)


NETWORK_PLAY = NetworkPlay(
    CorydorasView,
    validate_view,
    resigning=Resigning(_stop, skip_turn),
    handicap=Handicap(
        "A handicap is the share of a player's points that counts.",
        "%",
        range(10, 501, 10),
        100,
        _with_handicaps,
    ),
)
