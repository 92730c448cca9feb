"""Finds the size and the road width at which a redrawn track has the wanted par."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from model.core.errors import Refused
from model.core.progress import Progress
from model.games.racetrack.check import analyse
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.redraw.layout import Drawing, Layout
from model.games.racetrack.redraw.source_line import find_crossings

# Shares by which a par may be missed: to end the search, to count as reached, and to save paper.
_EXACT_PAR, NEAR_PAR, _ONE_PAGE_PAR = 0.015, 0.03, 0.08
_MAX_TRIES = 7  # for each width
_PAR_EXPONENT = 0.62  # par grows about as this power of the lap's length
_MAX_SQUEEZE = 1.12  # as a last resort, a line this much too large is pressed into the sheet
# In road widths. Between these, the shortest lap has one for each radian that the source turns.
_MIN_LENGTHS = (10, 26)
# By `Drawing.distortion`: a narrower road is tried beyond the first, and the circuit can no longer
# be recognised beyond the second.
_GOOD_DISTORTION, _MAX_DISTORTION = 0.06, 0.24


@dataclass(frozen=True)
class Attempt:
    """One drawing of the track, with what the checks made of it."""

    drawing: Drawing
    length: float
    width: float
    par: int | None
    is_sound: bool  # it has a par and no problem, and still resembles its source
    is_too_large: bool  # for the solver
    fills_sheet: bool  # or nearly, so that a higher par needs a larger one

    @property
    def is_faithful(self) -> bool:
        """Whether it is so like its source that a narrower road would gain little."""
        return self.drawing.distortion <= _GOOD_DISTORTION

    def miss(self, par: int) -> float:
        """Return by what share it misses a par."""
        return abs(self.par - par) / par if self.par and self.is_sound else math.inf


def redraw_within(layout: Layout, par: int, widths: Sequence[float], progress: Progress) -> Attempt:
    """Return the drawing nearest to `par` within the layout's sheet, or for par 0 the largest.

    `widths` are the road widths to choose from, widest first. Refuses if no drawing is sound.
    """
    search = _Search(layout, progress)
    if best := search.nearest(par, widths) if par else search.largest(widths):
        return best
    width, height = layout.limit
    raise Refused(
        f"its stretches cannot be kept apart on a sheet of {width}x{height}; "
        "choose a larger sheet or a narrower road"
    )


def redraw_to_par(page: Layout, par: int, widths: Sequence[float], progress: Progress) -> Attempt:
    """Return a drawing with about this par: on the page if it can be, or else on any sheet."""
    search = _Search(page, progress)
    fullest = search.full(widths[-1])
    if fullest and (fullest.par or 0) * _MAX_SQUEEZE >= (1 - _ONE_PAGE_PAR) * par:
        on_page = search.nearest(par, widths) or fullest
        if (on_page.par or 0) >= (1 - _ONE_PAGE_PAR) * par:
            return on_page
    if best := _Search(Layout.unlimited(page.line), progress, fullest).nearest(par, widths):
        return best
    raise Refused("its stretches cannot be kept apart; choose a narrower road, or no par")


class _Search:
    """Tries drawings in one layout. `hint` is a drawing from which to guess the first size."""

    def __init__(self, layout: Layout, progress: Progress, hint: Attempt | None = None) -> None:
        self._layout, self._progress, self._hint = layout, progress, hint
        self._infields = len(find_crossings(layout.line.points)) + layout.line.closed
        # A sprint has no checkpoints, so nothing keeps a car from turning off where it crosses.
        has_short_cut = self._infields and not layout.line.closed
        self._excused = ("skips-track", "useless-way") if has_short_cut else ()
        self._tried: dict[tuple[float, float], Attempt] = {}

    def full(self, width: float) -> Attempt | None:
        """Return a sound drawing that fills the sheet, or nearly, if there is one."""
        for share in (1, 0.93, 0.85):  # a smaller one has fewer bends to find room for
            length = share * self._layout.full_length(width)
            if length and (attempt := self._try(length, width)).is_sound:
                return attempt
        return None

    def largest(self, widths: Sequence[float]) -> Attempt | None:
        """Return the drawing that fills the sheet with the widest road that suits the circuit."""
        best = None
        for width in widths:
            best = self.full(width) or best
            if best and best.is_faithful:
                break
        return best

    def nearest(self, par: int, widths: Sequence[float]) -> Attempt | None:
        """Return the drawing with the widest road that reaches `par` and suits the circuit."""
        found = []
        for width in widths:
            if attempt := self._nearest_with(par, width, has_narrower=width != widths[-1]):
                if attempt.miss(par) <= NEAR_PAR and attempt.is_faithful:
                    return attempt
                found.append(attempt)
        return min(
            found,
            key=lambda each: (max(each.miss(par), NEAR_PAR), each.drawing.distortion),
            default=None,
        )

    def _nearest_with(self, par: int, width: float, has_narrower: bool) -> Attempt | None:
        """Close in on the length at which a road of this width has the par."""
        if not (longest := self._layout.full_length(width)):
            return None
        longest *= 1 if has_narrower else _MAX_SQUEEZE
        shortest = min(width * float(np.clip(self._layout.line.turning, *_MIN_LENGTHS)), longest)
        low, high = 0.0, math.inf  # lengths that are known to be too short and too long
        length = self._guess_length(par, width)
        attempts = []
        for _ in range(_MAX_TRIES):
            attempt = self._try(length := min(max(length, shortest), longest), width)
            attempts.append(attempt)
            if (miss := attempt.miss(par)) <= _EXACT_PAR:
                break
            if has_narrower and miss < 0.15 and attempt.drawing.distortion > 1.2 * _GOOD_DISTORTION:
                break  # near its final size it is too distorted, so a narrower road will be chosen
            if attempt.is_too_large or (attempt.is_sound and (attempt.par or 0) > par):
                high = length
            else:
                low = length
            if low >= longest or high <= max(shortest, 1.01 * low):
                break
            if attempt.is_sound:
                length = self._guess_length(par, width)
            else:
                length *= 0.7 if attempt.is_too_large else 1.4
            if not low < length < high:
                length = math.sqrt(max(low, shortest) * min(high, longest))
        sound = (each for each in attempts if each.is_sound)
        return min(sound, key=lambda each: each.miss(par), default=None)

    def _guess_length(self, par: int, width: float) -> float:
        """Guess from the latest sound drawing, or else from what is usual for a circuit."""
        if self._hint and self._hint.par:
            wider = (width / self._hint.width) ** 0.3  # a wider road is quicker to drive
            return float(self._hint.length * wider * (par / self._hint.par) ** (1 / _PAR_EXPONENT))
        return float(300 * (par / 70) ** (1 / _PAR_EXPONENT))

    def _try(self, length: float, width: float) -> Attempt:
        if (length, width) not in self._tried:
            drawing = self._layout.draw(length, width, self._progress)
            par, is_sound, is_too_large = None, False, False
            if drawing.distortion <= _MAX_DISTORTION and self._keeps_its_grass(drawing.level):
                analysis = analyse(drawing.level, self._progress)
                par = analysis.par.turns if analysis.par else None
                is_sound = bool(par) and all(
                    each.code in self._excused for each in analysis.problems
                )
                is_too_large = any(each.code == "gave-up" for each in analysis.problems)
            fills_sheet = length > 0.8 * self._layout.full_length(width)
            self._tried[length, width] = Attempt(
                drawing, length, width, par, is_sound, is_too_large, fills_sheet
            )
        if (attempt := self._tried[length, width]).is_sound:
            self._hint = attempt
        return attempt

    def _keeps_its_grass(self, level: RacetrackLevel) -> bool:
        """Return whether the track meets itself, or all but does, only where the source crosses."""
        parts = shapely.get_parts(surface_of(level).area.buffer(0.3, quad_segs=2))
        holes = [shapely.Polygon(ring) for part in parts for ring in part.interiors]
        return sum(hole.area > 1 for hole in holes) == self._infields
