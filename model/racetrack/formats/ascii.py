"""Importing the sprints of the planning literature, which are drawn in characters."""

import re
from pathlib import Path

import numpy as np
import shapely

from model.errors import Refused
from model.files.disk import read_bytes
from model.files.text import decode_text
from model.level import Value
from model.racetrack.formats.placing import shapes_of, title_of
from model.racetrack.level import MAX_POINTS, MAX_SHEET, MIN_SHEET, Point, Track

_WALLS, _STARTS, _FINISHES = "Xx#@", "Ss", "GgFf*"
_STRANGER = re.compile(f"[^ .{_WALLS}{_STARTS}{_FINISHES}]")
_MARGIN = 2
_HEADERS = (
    r"\s*(?P<columns>\d{1,9})[ \t]*\n\s*(?P<rows>\d{1,9})[ \t]*\n",
    r"\s*(?:dim:)?[ \t]*(?P<rows>\d{1,9})[ \t,;]+(?P<columns>\d{1,9})[ \t]*\n",
)


class AsDrawn(Value, frozen=True):
    """A character is a square, so there is nothing to choose."""


def is_drawn(path: Path) -> bool:
    """Its last rows are, whatever header it has."""
    rows = decode_text(read_bytes(path)).strip().splitlines()[-3:]
    return not _STRANGER.search("".join(rows))


def read_ascii(path: Path, options: AsDrawn) -> Track:
    grid = np.array([list(row) for row in _rows(decode_text(read_bytes(path)))])
    track = np.pad(~np.isin(grid, list(_WALLS)), _MARGIN)
    # Counted before the squares are joined, which takes long for noise.
    if np.count_nonzero(np.diff(np.diff(track.astype(int), axis=0))) > MAX_POINTS:
        raise Refused(f"its outline has more than the limit of {MAX_POINTS:,} corners")
    ys, xs = np.nonzero(np.diff(track))
    runs = shapely.box(xs[::2] + 0.5, ys[::2] - 0.5, xs[1::2] + 0.5, ys[::2] + 0.5)

    def points(marks: str) -> tuple[Point, ...]:
        found = np.argwhere(np.isin(grid, list(marks))) + _MARGIN
        if len(found) > MAX_POINTS:
            raise Refused(f"it has more than the limit of {MAX_POINTS:,} start or finish points")
        return tuple((x, y) for y, x in found.tolist())

    return Track(
        title=title_of(path),
        kind="sprint",
        width=max(track.shape[1] - 1, MIN_SHEET),
        height=max(track.shape[0] - 1, MIN_SHEET),
        auto_gates=False,
        shapes=shapes_of(shapely.union_all(runs).simplify(0)),
        starts=points(_STARTS),
        finishes=points(_FINISHES),
    )


def _rows(text: str) -> list[str]:
    """All as long as the longest: spaces at the end are track, and editors strip them."""
    whole = text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    if rule := re.search(r"^-{3,}[ \t]*\n", text, re.MULTILINE):
        text = text[rule.end() :]
    header = next(filter(None, (re.match(each, text, re.IGNORECASE) for each in _HEADERS)), None)
    text = text[header.end() if header else 0 :].lstrip("\n")
    first = whole.count("\n", 0, len(whole) - len(text)) + 1
    rows = text.rstrip("\n").split("\n")
    for line, row in enumerate(rows, first):
        if stranger := _STRANGER.search(row):
            raise Refused(
                f"line {line} has {stranger[0]!r}, which is no wall, track, start or finish"
            )
    width = max(map(len, rows))
    if header:
        height, width = int(header["rows"]), int(header["columns"])
        drawn = len(text.rstrip().split("\n")), max(len(row.rstrip()) for row in rows)
        if drawn[0] > height or drawn[1] > width or len(text.split("\n")) < height:
            said = f"its header says {height} rows of {width}"
            raise Refused(f"{said}, but it has {drawn[0]} of up to {drawn[1]}")
        rows = text.split("\n")[:height]
    if max(width, len(rows)) > MAX_SHEET - 2 * _MARGIN:
        raise Refused(f"it is larger than the limit of {MAX_SHEET - 2 * _MARGIN} squares each way")
    if not "".join(rows).strip(_WALLS):
        raise Refused("it has no track")
    return [row.ljust(width)[:width] for row in rows]
