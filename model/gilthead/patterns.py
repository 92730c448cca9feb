"""The patterns (G15). A table is its rows, from the top."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from model.gilthead.blocks import (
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
PALETTES = {"Fire": {0, 1, 2}, "Water": {4, 5, 6}, "Elementary": {0, 2, 5}, "Mardi Gras": {1, 3, 6}}
STYLES = dict(zip(("Gothic", "Mondrian", "Kandinskian"), range(len(PROFILES)), strict=True))
MARKS = {
    **dict.fromkeys([*PALETTES, "Simple Rainbow"], 2),
    **{"Rainbow Flag": 3, "Royal Rainbow": 4, "Brilliant Color": 3, "Pure Form": 3},
    **dict.fromkeys([*STYLES, "Simple Taper"], 2),
    **{"Corinthian": 3, "Egyptian": 3, "Simple Hourglass": 2, "Gibsonesque": 3},
    **{"Simple Billow": 2, "Rubenesque": 3, "DaDa": 4, "Surreal": 4},
}
"""Each pattern's exclamation marks."""


def used(blocks: Iterable[Block], of: Callable[[Block], int]) -> set[int]:
    return {of(block) for block in blocks if is_ordinary(block)}


def leg_match(leg: Sequence[Block]) -> int:
    """2 for a full match, 1 for a half, and 0 for none (G14)."""
    colours = used(leg, colour_of)
    return 0 if FISH in leg else (len(colours) <= 1) + (len({c // 2 for c in colours}) <= 1)


def row_match(row: Sequence[Block]) -> int:
    sizes = used(row, size_of)
    return 0 if FISH in row else (len(sizes) <= 1) + (len(set(map(profile_of, sizes))) <= 1)


def patterns_of(rows: Rows) -> list[str]:
    blocks = [block for row in rows for block in row]
    if FISH in blocks:
        return ["Surreal"] if set(blocks) == {FISH} else []
    legs = list(zip(*rows, strict=True))
    colours, sizes = used(blocks, colour_of), used(blocks, size_of)
    found = [name for name, palette in PALETTES.items() if len(colours) > 1 and colours <= palette]
    plain, tall = CEDAR not in blocks, len(rows)
    slants = (
        [
            [rows[r][c] for r in range(tall) for c in range(4) if r + slant * c == line]
            for line in lines
        ]
        for slant, lines in ((1, range(tall + 3)), (-1, range(-3, tall)))
    )
    found += [
        name
        for name, holds in (
            ("Simple Rainbow", len(colours) > 1 and _is_rainbow(legs)),
            ("Rainbow Flag", len(colours) > 1 and tall == 6 and _is_rainbow(rows)),
            ("Royal Rainbow", plain and tall >= 5 and any(map(_is_rainbow, slants))),
            ("Brilliant Color", len(colours) == 1),
            ("Pure Form", len(sizes) == 1),
        )
        if holds
    ]
    profiles = set(map(profile_of, sizes))
    found += [name for name, style in STYLES.items() if len(sizes) > 1 and profiles == {style}]
    by_row = [used(row, size_of) for row in rows]
    if all(len(each) == 1 for each in by_row):
        found += _outline([min(each) for each in by_row])
    # With nothing twice in a line, nothing matches either: a profile has only three shapes.
    lines = (*rows, *legs)
    if (
        plain
        and not found
        and all(len(used(n, of)) == len(n) for n in lines for of in (colour_of, size_of))
    ):
        found.append("DaDa")
    return found


def _is_rainbow(bands: Sequence[Sequence[Block]]) -> bool:
    colours = [used(band, colour_of) for band in bands]
    return any(
        len({(colour - way * place) % 8 for place, each in enumerate(colours) for colour in each})
        == 1
        for way in (1, -1)
    )


def _outline(sizes: list[int]) -> list[str]:
    steps = [b - a for a, b in pairwise(sizes)]
    changes = sum(map(bool, steps))
    if changes >= 3 and (min(steps) >= 0 or max(steps) <= 0):
        if changes < len(steps):
            return ["Simple Taper"]
        return ["Corinthian" if steps[0] > 0 else "Egyptian"]
    half = len(sizes) // 2
    if len(sizes) % 2 or sizes[half - 1] != sizes[half]:
        return []
    for way, simple, perfect in (
        (1, "Simple Hourglass", "Gibsonesque"),
        (-1, "Simple Billow", "Rubenesque"),
    ):
        ends = [[way * size for size in end] for end in (sizes[half - 1 :: -1], sizes[half:])]
        if all(end == sorted(end) and end[-1] > end[0] for end in ends):
            return [perfect if ends[0] == ends[1] and len(set(ends[0])) == 3 else simple]
    return []
