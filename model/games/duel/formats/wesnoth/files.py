"""A Wesnoth `.map` file: rows of terrain codes with commas between them, inside a border."""

import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from model.core.errors import Refused
from model.files.disk import read_bytes
from model.files.encoding import decode_text
from model.games.duel.formats.builder import Cell
from model.games.duel.grid import MAX_SIDE, TOO_LARGE

MAX_LOCATIONS = 10_000
_MAX_ENTRY_LENGTH = 200
_LAYER = r"[A-Z_][A-Za-z0-9_/|\\]{1,3}"
_CODE = re.compile(rf"{_LAYER}(\^{_LAYER})?")
_HEADER = re.compile(r'(border_size|usage)\s*=\s*"?(\w{1,20})"?\s*')
_LINE = re.compile(r"\S[^\r\n]*")
_NOT_WESNOTH = (
    "it is not a Battle for Wesnoth map, which has rows of terrain codes such as `Gg, Gs^Fp, 1 Kh`;"
    " other programs' .map files cannot be imported"
)


@dataclass(frozen=True)
class WesnothMap:
    """A parsed map. Cells count as in Wesnoth: (1, 1) is the first one inside the border."""

    rows: list[list[str]]  # the terrain codes inside the border
    border: int
    locations: list[tuple[str, Cell]]  # a side's number or a name, with its cell


def read_map(path: Path) -> WesnothMap:
    """Read a Wesnoth map. Raises `Refused` if the file is not one, or is too large."""
    text = decode_text(read_bytes(path))
    # Enough lines for the header, the border and one row too many.
    lines, border = list(islice(_LINE.finditer(text), MAX_SIDE + 5)), 1
    for _ in range(2):
        if lines and (header := _HEADER.fullmatch(lines[0][0])):
            del lines[0]
            if header[1] == "border_size":
                if header[2] not in ("0", "1"):
                    raise Refused(f"its border_size must be 0 or 1, not {header[2]}")
                border = int(header[2])
    first = lines[0][0].partition(",") if lines else ("", "", "")
    if not first[1] or not _is_entry(first[0]):
        raise Refused(_NOT_WESNOTH)
    width = lines[0][0].count(",") + 1
    if max(width, len(lines)) > MAX_SIDE + 2 * border:
        raise Refused(TOO_LARGE)

    rows, locations = [], []
    for y, line in enumerate(lines, 1 - border):
        if (count := line[0].count(",") + 1) != width:
            raise Refused(f"{_line_label(line)} should have {width} terrain codes, but has {count}")
        row = []
        for x, entry in enumerate(line[0].split(","), 1 - border):
            if not _is_entry(entry):
                raise Refused(
                    f"{_line_label(line)} has {entry.strip()[:30]!r} in place of a terrain code"
                )
            *names, code = entry.split()
            row.append(code)
            locations += [(name, (x, y)) for name in names]
        if len(locations) > MAX_LOCATIONS:
            raise Refused(f"it has more than the limit of {MAX_LOCATIONS:,} named locations")
        rows.append(row[border : width - border])
    if min(width, len(rows)) <= 2 * border:
        raise Refused("it has no hexes inside its border, which is its outermost rows and columns")
    return WesnothMap(rows[border : len(rows) - border], border, locations)


def _is_entry(entry: str) -> bool:
    """Return whether the text is a terrain code, perhaps after the names of locations."""
    words = entry.split() if len(entry) <= _MAX_ENTRY_LENGTH else []
    return bool(words and _CODE.fullmatch(words[-1]))


def _line_label(line: re.Match[str]) -> str:
    before = line.string[: line.start()]
    breaks = before.count("\n") + before.count("\r") - before.count("\r\n")
    return f"line {breaks + 1}"
