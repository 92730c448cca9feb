"""Resizes a track's sheet, and fits the sheet and the track to each other or to a page.

These edits take along everything on the sheet, hidden and locked shapes too.
"""

import math

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.games.racetrack.edits import RacetrackEdits
from model.games.racetrack.geometry.surface import SLIVER_AREA, surface_of
from model.games.racetrack.level import MAX_SHEET_SIZE, MIN_SHEET_SIZE, RacetrackLevel
from model.games.racetrack.page_sizes import MIN_SQUARE, Paper, sheet_for_page
from model.geometry.reshaping import CENTRE, Anchor, Box, Reshape
from model.geometry.scaling import scale_to_size
from model.geometry.shape_edits import Part, Parts

MARGIN = 2  # squares left free round a fitted track, for kerbs and the numbers of checkpoints
_SLACK = 0.05  # squares by which a track may reach into that margin
_EDITS = RacetrackEdits()

SheetSize = tuple[int, int]  # its width and height, in squares


def new_sheet_box(level: RacetrackLevel, size: SheetSize, anchor: Anchor) -> Box:
    """Return where a sheet of this size lies on the present one, if they share the anchor."""
    left, top = int((level.width - size[0]) * anchor[0]), int((level.height - size[1]) * anchor[1])
    return Box(left, top, left + size[0], top + size[1])


def with_sheet(level: RacetrackLevel, sheet: Box) -> RacetrackLevel:
    """Return the level on another sheet, which is given as a box of whole squares on its own."""
    if sheet.left or sheet.top:
        shift = Reshape(shift=(-sheet.left, -sheet.top))
        level, _ = _EDITS.reshape(level, _EDITS.all_parts(level), shift)
    return replace(level, width=int(sheet.size[0]), height=int(sheet.size[1]))


def track_outside(level: RacetrackLevel, sheet: Box) -> BaseGeometry:
    """Return the part of the track that another sheet would cut off."""
    return surface_of(level).area.difference(shapely.box(*sheet))


def describe_loss(level: RacetrackLevel, sheet: Box) -> str:
    """Return how much of the track another sheet would cut off, such as "12%", or "" for none."""
    if (lost := track_outside(level, sheet).area) <= SLIVER_AREA:
        return ""
    share = lost / surface_of(level).area.area
    return f"{share:.0%}" if share >= 0.01 else "less than 1%"


def overhang(level: RacetrackLevel) -> float:
    """Return how far the track's shapes reach beyond the sheet, added up over its four sides."""
    if not (parts := _track_parts(level)):
        return 0
    left, top, right, bottom = _EDITS.extent_of(level, parts).grown(-_SLACK)
    return sum(max(each, 0) for each in (-left, -top, right - level.width, bottom - level.height))


def fit_sheet_to_track(level: RacetrackLevel) -> RacetrackLevel:
    """Return the level on the smallest sheet that holds its track and labels, with a margin."""
    extent = _EDITS.extent_of(level, _parts_to_fit(level)).grown(MARGIN - _SLACK)
    left, top = math.floor(extent.left), math.floor(extent.top)
    width, height = math.ceil(extent.right) - left, math.ceil(extent.bottom) - top
    if max(width, height) > MAX_SHEET_SIZE:
        raise Refused(
            f"The track is too large: a sheet has {MAX_SHEET_SIZE:,} squares a side at most."
        )
    right, bottom = left + max(width, MIN_SHEET_SIZE), top + max(height, MIN_SHEET_SIZE)
    return with_sheet(level, Box(left, top, right, bottom))


def fit_track_to_sheet(
    level: RacetrackLevel, size: SheetSize, scales_widths: bool = True, enlarge: bool = True
) -> RacetrackLevel:
    """Return the level on a sheet of this size, with its track scaled to fill that and centred.

    Without `enlarge`, a track that fits is only centred, by whole squares so that it races alike.
    """
    measured, sheet = _parts_to_fit(level), Box(0, 0, *size)
    extent, room = _EDITS.extent_of(level, measured), sheet.grown(-MARGIN).size
    if not enlarge and extent.size[0] <= room[0] and extent.size[1] <= room[1]:
        (x, y), (width, height) = extent.at(CENTRE), size
        left, top = round(x - width / 2), round(y - height / 2)
        return with_sheet(level, Box(left, top, left + width, top + height))
    scaled = scale_to_size(
        _EDITS,
        level,
        _EDITS.all_parts(level),
        room,
        CENTRE,
        keep_proportions=True,
        scales_widths=scales_widths,
        to=sheet.at(CENTRE),
        measured=measured,
    )
    fitted = replace(scaled.level, width=size[0], height=size[1])
    if overhang(fitted):
        raise Refused("The track's roads are too wide for so small a sheet.")
    return fitted


def shrink_onto_page(
    level: RacetrackLevel, paper: Paper, scales_widths: bool = True
) -> RacetrackLevel:
    """Return the level on a sheet that prints on one page, with its track shrunk only as needed."""
    tight = fit_sheet_to_track(level) if _fits_a_sheet(level) else None
    if tight and largest_square(tight, paper):
        return tight
    width, height = track_size(level)
    page = sheet_for_page(paper, MIN_SQUARE, upright=height > width)
    fitted = fit_track_to_sheet(level, page, scales_widths, enlarge=False)
    trimmed = fit_sheet_to_track(fitted)
    return trimmed if largest_square(trimmed, paper) else fitted


def largest_square(level: RacetrackLevel, paper: Paper) -> float | None:
    """Return the largest squares, in millimetres, with which the sheet prints on one page.

    The result is None if they would be too small to race on.
    """
    for tenths in range(100, round(10 * MIN_SQUARE) - 1, -1):
        for upright in (False, True):
            width, height = sheet_for_page(paper, tenths / 10, upright)
            if level.width <= width and level.height <= height:
                return tenths / 10
    return None


def track_size(level: RacetrackLevel) -> tuple[float, float]:
    """Return the width and height of the box round the track and its labels."""
    return _EDITS.extent_of(level, _parts_to_fit(level)).size


def _fits_a_sheet(level: RacetrackLevel) -> bool:
    return max(track_size(level)) <= MAX_SHEET_SIZE - 2 * MARGIN - 2


def _track_parts(level: RacetrackLevel) -> Parts:
    shapes = enumerate(level.shapes)
    return frozenset(Part("shape", n) for n, s in shapes if s.surface == "track" and not s.cut)


def _parts_to_fit(level: RacetrackLevel) -> Parts:
    if not (parts := _track_parts(level)):
        raise Refused("There is no track yet.")
    return parts | {Part("label", number) for number in range(len(level.labels))}
