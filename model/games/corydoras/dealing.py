"""Dealing pieces so that none match (C3, C10), and the new pieces that slide in (C18)."""

from collections.abc import Callable

from model.core.rng import Rng
from model.games.corydoras.clears import COLUMNS, ROWS, is_in_run
from model.games.corydoras.level import BOARD_SIZE, DEALT, DEALT_LOCKED, GOLD, KINDS, CorydorasLevel

MAX_DEAL_ATTEMPTS = 100


class PieceSupply:
    """Gives the pieces that slide onto the board: those of the level's list, or random ones."""

    def __init__(self, level: CorydorasLevel, rng: Rng, entered: int = 0) -> None:
        self._level, self._rng = level, rng
        self.entered = entered  # the place in the list of the next piece

    def draw(self, count: int) -> str:
        if not (listed := self._level.entering):
            return _random_pieces(self._level, self._rng, count)
        first, self.entered = self.entered, (self.entered + count) % len(listed)
        return (listed * (2 + count // len(listed)))[first : first + count]


def _random_pieces(level: CorydorasLevel, rng: Rng, count: int) -> str:
    """Return new pieces to slide onto the board: each gold by the level's chance, or any kind."""
    kinds, pieces = KINDS[: level.kinds], ""
    for _ in range(count):
        pieces += GOLD if level.gold and 100 * rng.fraction() < level.gold else rng.choice(kinds)
    return pieces


def quiet_list(level: CorydorasLevel, rng: Rng, length: int = 12) -> str:
    """Return a list of entering pieces in which no two that follow each other are alike.

    Such pieces seldom match as they come in, so a puzzle's chains stay short enough to foresee.
    """
    listed = ""
    while len(listed) < length:
        taken = listed[-1:] + (listed[0] if len(listed) == length - 1 else "")
        listed += rng.choice([kind for kind in KINDS[: level.kinds] if kind not in taken])
    return listed


def deal(
    level: CorydorasLevel,
    layout: str,
    seed: int,
    locks: int = 0,
    accept: Callable[[str], bool] = bool,
) -> str | None:
    """Return `layout` with a piece in every cell that is to be dealt, none of them in a run.

    `locks` is the percentage chance that a dealt piece is locked. Returns None if none of
    `MAX_DEAL_ATTEMPTS` attempts gives a board that `accept` is true of.
    """
    attempts = (
        _attempt_deal(level, layout, Rng(seed, number).next_int(), locks)
        for number in range(MAX_DEAL_ATTEMPTS)
    )
    return next((board for board in attempts if board and accept(board)), None)


def _attempt_deal(level: CorydorasLevel, board: str, seed: int, locks: int) -> str | None:
    """Fill the cells to be dealt, in order. Return None if no kind fits in one of them."""
    for cell, planned in enumerate(board):
        if planned not in (DEALT, DEALT_LOCKED):
            continue
        # Each cell has its own generator, so fixing one piece in the editor leaves the rest alone.
        rng, kinds = Rng(seed, cell), list(KINDS[: level.kinds])
        locked = 100 * rng.fraction() < locks or planned == DEALT_LOCKED
        golden = 100 * rng.fraction() < level.gold and not locked and gold_fits(board, cell)
        while True:
            if not (golden or kinds):
                return None
            piece = GOLD if golden else kinds.pop(rng.choice(range(len(kinds))))
            board = board[:cell] + (piece.upper() if locked else piece) + board[cell + 1 :]
            if not is_in_run(board, cell):
                break
            golden = False
    return board


def gold_fits(board: str, cell: int) -> bool:
    """Return whether no other gold is within two steps of `cell` in its row or column.

    Two golds within three cells would make a clear of whatever joined them.
    """
    row, column = divmod(cell, BOARD_SIZE)
    near = (
        *ROWS[row][max(0, column - 2) : column + 3],
        *COLUMNS[column][max(0, row - 2) : row + 3],
    )
    return all(board[each] != GOLD for each in near if each != cell)


def mark_for_redeal(board: str, cells: set[int]) -> str:
    """Return the board as a layout in which `cells` are to be dealt again. Their locks stay."""
    return "".join(
        (DEALT_LOCKED if piece.isupper() else DEALT) if cell in cells else piece
        for cell, piece in enumerate(board)
    )
