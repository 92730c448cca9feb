"""Matched legs and rows (G14), and the patterns that a whole table can make (G15).

A table is given as its rows, from the top.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from model.games.gilthead.blocks import (
    CEDAR,
    FISH,
    PROFILES,
    Block,
    colour_of,
    is_ordinary,
    profile_of,
    size_of,
)

Rows = Sequence[Sequence[Block]]
Legs = tuple[tuple[Block, ...], ...]  # each from the bottom; they may be unfinished
# The colours that each of these patterns may use, and the one profile that each of the next needs.
COLOUR_PATTERNS = {
    "Fire": {0, 1, 2},
    "Water": {4, 5, 6},
    "Elementary": {0, 2, 5},
    "Mardi Gras": {1, 3, 6},
}
PROFILE_PATTERNS = dict(
    zip(("Gothic", "Mondrian", "Kandinskian"), range(len(PROFILES)), strict=True)
)
PATTERN_MARKS = {
    **dict.fromkeys([*COLOUR_PATTERNS, "Simple Rainbow"], 2),
    **{"Rainbow Flag": 3, "Royal Rainbow": 4, "Brilliant Color": 3, "Pure Form": 3},
    **dict.fromkeys([*PROFILE_PATTERNS, "Simple Taper"], 2),
    **{"Corinthian": 3, "Egyptian": 3, "Simple Hourglass": 2, "Gibsonesque": 3},
    **{"Simple Billow": 2, "Rubenesque": 3, "DaDa": 4, "Surreal": 4},
}
"""How many exclamation marks each pattern has. Each one after the first doubles the score."""
SHAPE_PATTERNS = frozenset(
    {"Pure Form", *PROFILE_PATTERNS, "Simple Taper", "Corinthian", "Egyptian"}
    | {"Simple Hourglass", "Gibsonesque", "Simple Billow", "Rubenesque"}
)


def distinct_values(blocks: Iterable[Block], key: Callable[[Block], int]) -> set[int]:
    """Return the different values of `key` among the ordinary blocks."""
    return {key(block) for block in blocks if is_ordinary(block)}


def leg_match(leg: Sequence[Block]) -> int:
    """Return 2 if a leg is of one colour, 1 if of one pair of colours, and otherwise 0 (G14).

    Cedar matches anything, and a fish spoils the match.
    """
    colours = distinct_values(leg, colour_of)
    return 0 if FISH in leg else (len(colours) <= 1) + (len({c // 2 for c in colours}) <= 1)


def row_match(row: Sequence[Block]) -> int:
    """Return 2 if a row is of one shape, 1 if of one profile, and otherwise 0 (G14).

    Cedar matches anything, and a fish spoils the match.
    """
    sizes = distinct_values(row, size_of)
    return 0 if FISH in row else (len(sizes) <= 1) + (len(set(map(profile_of, sizes))) <= 1)


def with_block(legs: Legs, leg: int, block: Block) -> Legs:
    """Return the legs with a block on top of one of them."""
    return (*legs[:leg], (*legs[leg], block), *legs[leg + 1 :])


def row_of(legs: Legs, up: int) -> list[Block]:
    """Return the blocks so far of the row that is `up` rows above the lowest."""
    return [leg[up] for leg in legs if len(leg) > up]


def rows_of(legs: Legs) -> Rows:
    """Return the rows of a finished table."""
    return list(zip(*legs, strict=True))[::-1]


def find_patterns(rows: Rows) -> list[str]:
    """Return the names of the patterns that a finished table makes."""
    blocks = [block for row in rows for block in row]
    if FISH in blocks:
        return ["Surreal"] if set(blocks) == {FISH} else []
    legs = list(zip(*rows, strict=True))
    colours, sizes = distinct_values(blocks, colour_of), distinct_values(blocks, size_of)
    found = [
        name for name, palette in COLOUR_PATTERNS.items() if len(colours) > 1 and colours <= palette
    ]
    no_cedar, height = CEDAR not in blocks, len(rows)
    diagonals = (
        [
            [rows[r][c] for r in range(height) for c in range(4) if r + slant * c == line]
            for line in lines
        ]
        for slant, lines in ((1, range(height + 3)), (-1, range(-3, height)))
    )
    found += [
        name
        for name, holds in (
            ("Simple Rainbow", len(colours) > 1 and _is_rainbow(legs)),
            ("Rainbow Flag", len(colours) > 1 and height == 6 and _is_rainbow(rows)),
            ("Royal Rainbow", no_cedar and height >= 5 and any(map(_is_rainbow, diagonals))),
            ("Brilliant Color", len(colours) == 1),
            ("Pure Form", len(sizes) == 1),
        )
        if holds
    ]
    profiles = set(map(profile_of, sizes))
    found += [
        name for name, style in PROFILE_PATTERNS.items() if len(sizes) > 1 and profiles == {style}
    ]
    sizes_by_row = [distinct_values(row, size_of) for row in rows]
    if all(len(each) == 1 for each in sizes_by_row):
        found += silhouette_patterns([min(each) for each in sizes_by_row])
    # With nothing twice in a line, nothing matches either: a profile has only three shapes.
    lines = (*rows, *legs)
    if (
        no_cedar
        and not found
        and all(
            len(distinct_values(n, key)) == len(n) for n in lines for key in (colour_of, size_of)
        )
    ):
        found.append("DaDa")
    return found


def _is_rainbow(bands: Sequence[Sequence[Block]]) -> bool:
    """Return whether each band is of one colour, a step round the colour wheel from the last."""
    colours = [distinct_values(band, colour_of) for band in bands]
    return any(
        len(
            {
                (colour - direction * index) % 8
                for index, each in enumerate(colours)
                for colour in each
            }
        )
        == 1
        for direction in (1, -1)
    )


def silhouette_patterns(sizes: Sequence[int]) -> list[str]:
    """Return any taper, hourglass or billow pattern of rows of these sizes, from the top."""
    steps = [b - a for a, b in pairwise(sizes)]
    changes = sum(map(bool, steps))
    if changes >= 3 and (min(steps) >= 0 or max(steps) <= 0):
        if changes < len(steps):
            return ["Simple Taper"]
        return ["Corinthian" if steps[0] > 0 else "Egyptian"]
    half = len(sizes) // 2
    if len(sizes) % 2 or sizes[half - 1] != sizes[half]:
        return []
    for sign, simple, perfect in (
        (1, "Simple Hourglass", "Gibsonesque"),
        (-1, "Simple Billow", "Rubenesque"),
    ):
        ends = [[sign * size for size in end] for end in (sizes[half - 1 :: -1], sizes[half:])]
        if all(end == sorted(end) and end[-1] > end[0] for end in ends):
            return [perfect if ends[0] == ends[1] and len(set(ends[0])) == 3 else simple]
    return []
