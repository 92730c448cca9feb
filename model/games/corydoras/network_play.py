"""What Corydoras adds so that it can be hosted."""

from itertools import chain

from model.core.network_play import NetworkPlay
from model.games.corydoras.level import BOARD_SIZE, CorydorasLevel
from model.games.corydoras.state import CorydorasView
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


NETWORK_PLAY = NetworkPlay(CorydorasView, validate_view)
