"""A board as one large number, so that a few operations look at all its cells at once.

Each cell is a byte, the first cell lowest, with a bit for each kind that its piece matches. Gold
has all the bits, and a cell without a piece has none. So `a & b` is not 0 in the cells where two
boards match. Tests compare all that is found in this way with a plain search of each line.
"""

from collections.abc import Callable, Iterator

from model.games.corydoras.level import BOARD_SIZE, GOLD, KINDS

CELL_COUNT = BOARD_SIZE * BOARD_SIZE
_CELL, _ROW = 8, 8 * BOARD_SIZE  # in bits
_BITS = {piece: 1 << n for n, kind in enumerate(KINDS) for piece in (kind, kind.upper())}
_BITS[GOLD] = (1 << len(KINDS)) - 1
BITS_BY_CHARACTER = bytes(_BITS.get(chr(code), 0) for code in range(256))


def _cells_where(is_wanted: Callable[[int], bool]) -> int:
    return sum(255 << _CELL * cell for cell in range(CELL_COUNT) if is_wanted(cell))


_ALL = _cells_where(lambda cell: True)
_HAS_LEFT = _cells_where(lambda cell: cell % BOARD_SIZE > 0)
_HAS_RIGHT = _HAS_LEFT >> _CELL
_HAS_TWO_RIGHT = _HAS_RIGHT & _HAS_RIGHT >> _CELL


def kind_bits(board: str) -> int:
    return int.from_bytes(board.encode().translate(BITS_BY_CHARACTER), "little")


def by_cell(bits: int) -> bytes:
    """Return the number's bytes, to be indexed by cell."""
    return bits.to_bytes(CELL_COUNT, "little")


def threes(bits: int) -> tuple[int, int]:
    """Return the kinds of which three in a row begin at each cell, and three in a column."""
    return (
        bits & bits >> _CELL & bits >> 2 * _CELL & _HAS_TWO_RIGHT,
        bits & bits >> _ROW & bits >> 2 * _ROW,
    )


def runs_of(threes: int, step: int) -> Iterator[range]:
    """Yield the cells of each kind's runs, given `threes` and the step between a line's cells."""
    while threes:
        first = last = (threes & -threes).bit_length() - 1
        threes ^= 1 << first
        while threes >> last + _CELL * step & 1:
            last += _CELL * step
            threes ^= 1 << last
        yield range(first // _CELL, last // _CELL + 3 * step, step)


def swaps_that_match(bits: int) -> tuple[bytes, bytes]:
    """Return, by cell, whether a swap with the cell to its right leaves either of the two in a run.

    The second result says the same of the cell below.
    """
    left, right = bits << _CELL & _HAS_LEFT, bits >> _CELL & _HAS_RIGHT  # each cell's neighbours
    above, below = bits << _ROW & _ALL, bits >> _ROW
    # The kinds that would make three with the two neighbours on one side, or on both.
    to_left, to_right = left & left << _CELL & _HAS_LEFT, right & right >> _CELL
    upwards, downwards = above & above << _ROW, below & below >> _ROW
    in_row, in_column = to_left | to_right | left & right, upwards | downwards | above & below
    # A line through both cells has the same pieces after the swap as before it.
    across = right & (to_left | in_column | bits & left) | bits & (
        (to_right | in_column) >> _CELL | to_right
    )
    down = below & (upwards | in_row | bits & above) | bits & (
        (downwards | in_row) >> _ROW | downwards
    )
    return by_cell(across), by_cell(down)
