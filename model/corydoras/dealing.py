"""Dealing pieces so that none match (C3, C10)."""

from collections.abc import Callable

from model.corydoras.clears import COLUMNS, ROWS, in_a_run
from model.corydoras.level import DEALT, DEALT_LOCKED, GOLD, KINDS, SIDE, Yard
from model.dice import Dice

TRIES = 100


def new_piece(level: Yard, dice: Dice) -> str:
    return (
        GOLD
        if level.gold and 100 * dice.fraction() < level.gold
        else dice.choice(KINDS[: level.kinds])
    )


def deal(
    level: Yard, plan: str, seed: int, locks: int = 0, will_do: Callable[[str], bool] = bool
) -> str | None:
    """The plan with its open cells filled, or None if no try will do. `locks` is a percentage."""
    tries = (_try(level, plan, Dice(seed, number).roll(), locks) for number in range(TRIES))
    return next((board for board in tries if board and will_do(board)), None)


def _try(level: Yard, board: str, seed: int, locks: int) -> str | None:
    for cell, planned in enumerate(board):
        if planned not in (DEALT, DEALT_LOCKED):
            continue
        # Dice for each cell, so that fixing one piece in the editor leaves the rest as they were.
        dice, kinds = Dice(seed, cell), list(KINDS[: level.kinds])
        locked = 100 * dice.fraction() < locks or planned == DEALT_LOCKED
        golden = 100 * dice.fraction() < level.gold and not locked and gold_fits(board, cell)
        while True:
            if not (golden or kinds):
                return None
            piece = GOLD if golden else kinds.pop(dice.choice(range(len(kinds))))
            board = board[:cell] + (piece.upper() if locked else piece) + board[cell + 1 :]
            if not in_a_run(board, cell):
                break
            golden = False
    return board


def gold_fits(board: str, cell: int) -> bool:
    """Two golds within three cells would make a clear of whatever joined them."""
    row, column = divmod(cell, SIDE)
    near = (
        *ROWS[row][max(0, column - 2) : column + 3],
        *COLUMNS[column][max(0, row - 2) : row + 3],
    )
    return all(board[each] != GOLD for each in near if each != cell)


def opened(board: str, cells: set[int]) -> str:
    """As a plan in which these cells are to be dealt again. Locks stay."""
    return "".join(
        (DEALT_LOCKED if piece.isupper() else DEALT) if cell in cells else piece
        for cell, piece in enumerate(board)
    )
