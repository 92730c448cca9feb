"""Importing a track that is drawn in characters, as the planning literature's sprints are."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray

from model.core.errors import Refused
from model.core.level import Value
from model.core.text import pluralise
from model.files.disk import read_bytes
from model.files.encoding import decode_text
from model.files.importing import ImportResult
from model.games.racetrack.formats.report import ImportReport
from model.games.racetrack.formats.sheet_fitting import level_shapes
from model.games.racetrack.gates import with_gates
from model.games.racetrack.geometry.lap_guide import lap_guide_of
from model.games.racetrack.level import (
    MAX_CARS,
    MAX_POINTS,
    MAX_SHEET_SIZE,
    MIN_SHEET_SIZE,
    Gate,
    GridPoint,
    RacetrackLevel,
)

_WALLS, _STARTS, _FINISHES = "Xx#@", "Ss", "GgFf*"
_ARROWS = {">": (1, 0), "<": (-1, 0), "v": (0, 1), "^": (0, -1)}
_UNKNOWN_SYMBOL = re.compile(f"[^ .{_WALLS}{_STARTS}{_FINISHES}]")
_SYMBOLS_HELP = (
    "Gridwright reads X, # or @ as wall, a space or . as track, S as a start, "
    "F, G or * as a finish, and > < ^ v as a circuit's line"
)
_MARGIN = 2
_MAX_SIDE = MAX_SHEET_SIZE - 2 * _MARGIN
_TOO_LARGE = f"it is larger than the limit of {_MAX_SIDE} squares each way"
_MAX_LINES = 4 * _MAX_SIDE  # with room for settings and blank lines
_WIDTH_PATTERN, _HEIGHT_PATTERN = (
    rf"\s*(?:{words})[ \t]*[:=]?[ \t]*(?P<{name}>\d{{1,9}})[ \t]*[,;]?"
    for name, words in (("columns", "width|columns|cols"), ("rows", "height|rows"))
)
_HEADER_PATTERNS = (
    r"\s*(?P<columns>\d{1,9})[ \t]*\n\s*(?P<rows>\d{1,9})[ \t]*\n",
    r"\s*(?:dim:)?[ \t]*(?P<rows>\d{1,9})[ \t,;]+(?P<columns>\d{1,9})[ \t]*\n",
    rf"{_WIDTH_PATTERN}{_HEIGHT_PATTERN}[ \t]*\n",
    rf"{_HEIGHT_PATTERN}{_WIDTH_PATTERN}[ \t]*\n",
)
Grid = NDArray[np.str_]


class AsciiOptions(Value, frozen=True):
    """The options of an ASCII import. There are none, since each character is one square."""


def is_ascii_track(path: Path) -> bool:
    """Return whether a text file is a grid and not a table, judging by its last rows."""
    rows = "".join(decode_text(read_bytes(path)).strip()[-4000:].splitlines()[-3:])
    mostly_walls = sum(map(rows.count, _WALLS)) > len(rows) / 4 and not re.search(r"\d\d", rows)
    return mostly_walls or not _UNKNOWN_SYMBOL.search(rows) or (rows.isdecimal() and len(rows) > 14)


def refuse_digits(rows: Sequence[Sequence[str]]) -> None:
    """Refuse a grid of digits, which each program reads in its own way."""
    rows = rows[-max(4, len(rows) - 2) :][:1000]  # without a header
    cells = {cell for row in rows for cell in row}
    even = len(rows) > 3 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 4
    if even and len(cells) < 8 and all(re.fullmatch(r"-?\d", cell) for cell in cells):
        raise Refused(f"it is a grid of digits, which have no agreed meaning. {_SYMBOLS_HELP}")


def read_ascii(path: Path, options: AsciiOptions) -> ImportResult:
    rows, walls, cars = _parse_rows(decode_text(read_bytes(path)))
    grid = np.pad(np.array([list(row) for row in rows]), _MARGIN, constant_values=walls[0])
    track = ~np.isin(grid, list(walls))
    # Counted before the squares are joined, which takes long for noise.
    if np.count_nonzero(np.diff(np.diff(track.astype(int), axis=0))) > MAX_POINTS:
        raise Refused(f"its outline has more than the limit of {MAX_POINTS:,} corners")
    ys, xs = np.nonzero(np.diff(track))
    runs = shapely.box(xs[::2] + 0.5, ys[::2] - 0.5, xs[1::2] + 0.5, ys[::2] + 0.5)
    level = RacetrackLevel(
        title=ImportReport.for_file(path).title,
        kind="sprint",
        width=max(track.shape[1] - 1, MIN_SHEET_SIZE),
        height=max(track.shape[0] - 1, MIN_SHEET_SIZE),
        auto_gates=False,
        shapes=level_shapes(shapely.union_all(runs).simplify(0)),
    )
    if cars is None:
        starts, finishes = (
            _points_with_symbols(grid, _STARTS),
            _points_with_symbols(grid, _FINISHES),
        )
        return ImportResult(replace(level, starts=starts, finishes=finishes))
    return _import_with_arrows(level, grid, _points_with_symbols(grid, cars))


def _points_with_symbols(grid: Grid, symbols: str) -> tuple[GridPoint, ...]:
    found = np.argwhere(np.isin(grid, list(symbols)))
    if len(found) > MAX_POINTS:
        raise Refused(f"it has more than the limit of {MAX_POINTS:,} start or finish points")
    return tuple((x, y) for y, x in found.tolist())


def _import_with_arrows(
    level: RacetrackLevel, grid: Grid, cars: tuple[GridPoint, ...]
) -> ImportResult:
    """Import a circuit if the arrows form a line across a loop, or else a sprint to them."""
    arrows = _points_with_symbols(grid, "".join(_ARROWS))
    level = replace(level, seats=len(cars) or level.seats)
    headings, guide = {_ARROWS[grid[y, x]] for x, y in arrows}, lap_guide_of(level)
    (dx, dy), (first, last) = min(headings), (arrows[0], arrows[-1])
    across = len(headings) == 1 and len({x * dx + y * dy for x, y in arrows}) == 1
    ends = (first[0] - abs(dy) / 2, first[1] - abs(dx) / 2)
    line = Gate(ends, (last[0] + abs(dy) / 2, last[1] + abs(dx) / 2))
    line = line if np.dot(line.forward, (dx, dy)) > 0 else line.reversed()
    if across and guide and guide.is_unavoidable(line):
        circuit = with_gates(replace(level, kind="circuit", auto_gates=True, start_line=line))
        note = "The arrows are the start and finish line"
        note += f", and its {pluralise(len(cars), 'car')} will start on it." if cars else "."
        return ImportResult(circuit, [note])
    note = "The arrows are no line across a loop, so this is a sprint from the cars to the arrows."
    return ImportResult(replace(level, starts=cars, finishes=arrows), [note])


def _parse_rows(text: str) -> tuple[list[str], str, str | None]:
    """Return the rows, the symbols of walls and, in a grid with arrows, the symbols of cars.

    Rows are padded to the longest: spaces at the end are track, and text editors strip them.
    """
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES or len(text) > _MAX_LINES * _MAX_SIDE:
        raise Refused(_TOO_LARGE)
    whole = text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    if rule := re.search(r"^-{3,}[ \t]*\n", text, re.MULTILINE):
        text = text[rule.end() :]
    header = next(
        filter(None, (re.match(each, text, re.IGNORECASE) for each in _HEADER_PATTERNS)), None
    )
    text = text[header.end() if header else 0 :].lstrip("\n")
    rows = text.rstrip("\n").split("\n")
    refuse_digits([re.findall(r"-?[^\s,;]", row[: 3 * _MAX_SIDE]) for row in rows[:50]])
    walls, cars = _walls_and_cars(text)
    known = re.compile(f"[^ .{re.escape(walls + (cars or '') + ''.join(_ARROWS))}]")
    for line, row in enumerate(rows, whole.count("\n", 0, len(whole) - len(text)) + 1):
        if unknown := (_UNKNOWN_SYMBOL if cars is None else known).search(row):
            raise Refused(
                f"line {line} has {unknown[0]!r}, which has no meaning here. {_SYMBOLS_HELP}"
            )
    if cars is not None and not header:  # such a grid is walled in, so what follows is outside
        rows = [row.rstrip() for row in rows if row.strip()]
    width = max(map(len, rows))
    if header:
        height, width = int(header["rows"]), int(header["columns"])
        drawn = len(text.rstrip().split("\n")), max(len(row.rstrip()) for row in rows)
        if drawn[0] > height or drawn[1] > width or len(text.split("\n")) < height:
            claim = f"its header says {height} rows of {width}"
            raise Refused(f"{claim}, but it has {drawn[0]} of up to {drawn[1]}")
        rows = text.split("\n")[:height]
    if max(width, len(rows)) > _MAX_SIDE:
        raise Refused(_TOO_LARGE)
    if not "".join(rows).strip(walls):
        raise Refused("it has no track")
    return (
        [row.ljust(width, " " if cars is None else walls[0])[:width] for row in rows],
        walls,
        cars,
    )


def _walls_and_cars(text: str) -> tuple[str, str | None]:
    """Return the symbols of walls, and those of cars or None if the grid has no arrows.

    In a grid with arrows, any symbol that occurs once, in a row with walls, is a car.
    """
    rows = [row for row in text.split("\n") if re.search(f"[{_WALLS}].*[{_WALLS}]", row)]
    if sum(row.count(arrow) for row in rows for arrow in _ARROWS) == 0:
        return _WALLS, None
    counts = Counter("".join(rows))
    cars = [mark for mark, count in counts.items() if count == 1 and mark not in (*_ARROWS, *" .")]
    walls = "".join(mark for mark in _WALLS if mark not in cars) or "#"
    return walls, "".join(cars[:MAX_CARS])
