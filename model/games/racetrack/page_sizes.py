"""How large a sheet of squares fits on one printed page. Lengths are in millimetres."""

from typing import Literal

Paper = Literal["a4", "letter", "a3"]
PAPER_SIZES: dict[Paper, tuple[float, float]] = {  # width and height, upright
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "a3": (297.0, 420.0),
}
MIN_SQUARE = 3.0  # a pencil cannot race on smaller squares
# What a page keeps free across and down, for its margins, title, notes and ruler.
_RESERVED = (16.0, 38.0)


def sheet_for_page(paper: Paper, square: float, upright: bool = False) -> tuple[int, int]:
    """Return the width and height, in squares of this size, of the largest sheet on one page."""
    short, long = PAPER_SIZES[paper]
    width, height = (short, long) if upright else (long, short)
    return int((width - _RESERVED[0]) / square), int((height - _RESERVED[1]) / square)
