"""The pattern book: each pattern's description, and an example of a table that earns it."""

from collections.abc import Callable

from model.games.gilthead.blocks import COLOURS, FISH
from model.games.gilthead.patterns import Rows

_SlotRule = Callable[[int, int], int]  # returns the size or the colour for a row and a leg


def _example_table(size: _SlotRule, colour: _SlotRule) -> Rows:
    return [[f"{size(r, c)}{COLOURS[colour(r, c) % 8]}" for c in range(4)] for r in range(6)]


def _filler_size(row: int, leg: int) -> int:
    """Return a size for a colour pattern's example, chosen so as to make no pattern of shapes."""
    return 4 + (row + leg // 2) % 6


def _filler_colour(row: int, leg: int) -> int:
    """Return a colour for a shape pattern's example, chosen so as to make no pattern of colours."""
    return 3 * row + 5 * (leg // 2)


def _table_of_colours(*colours: int) -> Rows:
    return _example_table(_filler_size, lambda row, leg: colours[(row + leg) % len(colours)])


def _table_of_sizes(*sizes: int) -> Rows:
    return _example_table(lambda row, leg: sizes[(row + leg) % len(sizes)], _filler_colour)


def _table_of_row_sizes(*sizes: int) -> Rows:
    return _example_table(lambda row, leg: sizes[row], _filler_colour)


PATTERN_BOOK: dict[str, tuple[str, Rows]] = {
    "Fire": ("Red, orange and yellow", _table_of_colours(0, 1, 2)),
    "Water": ("Cyan, blue and purple", _table_of_colours(4, 5, 6)),
    "Elementary": ("Red, yellow and blue", _table_of_colours(0, 2, 5)),
    "Mardi Gras": ("Orange, green and purple", _table_of_colours(1, 3, 6)),
    "Simple Rainbow": ("Legs in rainbow order", _example_table(_filler_size, lambda row, leg: leg)),
    "Rainbow Flag": (
        "Six rows in rainbow order",
        _example_table(_filler_size, lambda row, leg: row),
    ),
    "Royal Rainbow": (
        "Diagonals in rainbow order, no cedar",
        _example_table(_filler_size, lambda r, c: r + c),
    ),
    "Brilliant Color": ("All one colour", _table_of_colours(5)),
    "Pure Form": ("All one shape. With one colour too: Well Stacked", _table_of_sizes(6)),
    "Gothic": ("All concave", _table_of_sizes(1, 4, 7)),
    "Mondrian": ("All straight", _table_of_sizes(2, 5, 8)),
    "Kandinskian": ("All convex", _table_of_sizes(3, 6, 9)),
    "Simple Taper": (
        "Rows only grow or only shrink, three times",
        _table_of_row_sizes(3, 3, 5, 7, 7, 9),
    ),
    "Corinthian": ("Each row larger than the one above", _table_of_row_sizes(2, 3, 5, 6, 8, 9)),
    "Egyptian": ("Each row smaller than the one above", _table_of_row_sizes(9, 8, 6, 5, 3, 2)),
    "Simple Hourglass": ("Two rows alike in a thin middle", _table_of_row_sizes(9, 5, 2, 2, 2, 7)),
    "Gibsonesque": ("An hourglass of the form ABCCBA", _table_of_row_sizes(9, 5, 1, 1, 5, 9)),
    "Simple Billow": ("Two rows alike in a thick middle", _table_of_row_sizes(2, 9, 9, 9, 5, 4)),
    "Rubenesque": ("A billow of the form ABCCBA", _table_of_row_sizes(2, 4, 9, 9, 4, 2)),
    "DaDa": (
        "Nothing twice in a row or leg",
        _example_table(lambda r, c: 1 + (r + 2 * c) % 9, lambda r, c: r + 3 * c),
    ),
    "Surreal": ("Nothing but fish", [[FISH] * 4] * 6),
}
