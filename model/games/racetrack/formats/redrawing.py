"""The Par and Page options of an import, which redraw the track that a file was read as."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
import shapely
from msgspec import structs

from model.core.errors import Refused, SearchAbandoned
from model.core.level import Level
from model.core.progress import Progress
from model.core.text import pluralise
from model.files.importing import ImportResult
from model.games.racetrack.formats.borders import road_between
from model.games.racetrack.formats.options import FitOptions
from model.games.racetrack.formats.sheet_fitting import has_infield, parse_sheet_size
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import MAX_SHEET_SIZE, RacetrackLevel, Road
from model.games.racetrack.page_sizes import MIN_SQUARE, Paper, sheet_for_page
from model.games.racetrack.redraw.layout import Layout, Sheet
from model.games.racetrack.redraw.search import NEAR_PAR, Attempt, redraw_to_par, redraw_within
from model.games.racetrack.redraw.source_line import SourceLine
from model.games.racetrack.solver.search import solve
from model.geometry.splines import FloatArray, vector_lengths

Reader = Callable[[FitOptions], ImportResult]
_MIN_NARROWED_WIDTH = 4  # squares; four cars can start abreast


def read_and_redraw(read: Reader, options: FitOptions, progress: Progress) -> ImportResult:
    """Import a track with `read`, and redraw it if the options ask for a par or a page."""
    if not options.par and options.page == "any":
        return read(options)
    sheets = _sheets_allowed(options)
    # So thin a road on so large a sheet follows the file closely, whatever kind of file it is.
    exact = read(structs.replace(options, size="500x500", width=1))
    if not exact.source:
        note = "It is a finished track from Gridwright, so it was not redrawn to a par or a page."
        return _not_redrawn(exact, note, progress)
    if (line := _line_of(_track(exact.level))) is None:
        return _scale_outline(read, options, sheets, progress)

    widths = _widths_allowed(options)
    if sheets:
        layout = Layout.within(line, sheets, keeps_sheet=bool(options.size.strip()))
        best = redraw_within(layout, options.par, widths, progress)
    else:
        layout = Layout.within(line, _page_sheets("a4", "letter"))
        best = redraw_to_par(layout, options.par, widths, progress)
    level, placement = best.drawing.level, best.drawing.placement
    source = [
        replace(mark, points=placement.apply(np.array(mark.points)).tolist())
        for mark in exact.source
    ]
    notes = [*exact.notes, *_redrawing_notes(best, options)]
    if not isinstance(_track(exact.level).shapes[0], Road):
        notes.insert(len(exact.notes), "The road follows the middle of the file's outline.")
    level = structs.replace(level, title=exact.level.title)
    return ImportResult(level, notes, source, facts=_facts(level, best.par))


def _track(level: Level) -> RacetrackLevel:
    assert isinstance(level, RacetrackLevel)
    return level


def _sheets_allowed(options: FitOptions) -> list[Sheet]:
    """Return the sheets of which the track must fit one, or none if the options set no limit."""
    if not options.size.strip():
        return [] if options.page == "any" else _page_sheets(options.page)
    if options.page != "any":
        raise Refused("a page and a sheet size both set how large the track is; give only one")
    width, height = parse_sheet_size(options.size, border=0)
    return [(int(width), int(height))]


def _page_sheets(*papers: Paper) -> list[Sheet]:
    """Return the largest sheets, across and upright, that fit one page of each of these papers."""
    sizes = (
        np.min([sheet_for_page(paper, MIN_SQUARE, upright) for paper in papers], axis=0)
        for upright in (False, True)
    )
    return [(int(width), int(height)) for width, height in sizes]


def _widths_allowed(options: FitOptions) -> list[float]:
    """Return the road widths to choose from, widest first."""
    least = min(options.width, _MIN_NARROWED_WIDTH) if options.narrow else options.width
    return sorted({options.width, (options.width + least) / 2, least}, reverse=True)


def _line_of(level: RacetrackLevel) -> SourceLine | None:
    """Return the centre line of an imported track, or None for an outline that is no plain ring."""
    if isinstance(road := level.shapes[0], Road):
        return SourceLine.along(centre_line(road).points, road.closed)
    middle = _middle_of_ring(level)
    return None if middle is None else SourceLine.along(middle, closed=True)


def _middle_of_ring(level: RacetrackLevel) -> FloatArray | None:
    """Return the line halfway between an outline's two borders, from its start line round."""
    if not level.start_line:
        return None
    area = surface_of(level).parts[0]
    infields = [
        ring for ring in area.interiors if has_infield(shapely.Polygon(area.exterior, [ring]))
    ]
    if len(infields) != 1:
        return None
    borders = shapely.segmentize([area.exterior, infields[0]], area.length / 3000)
    try:
        rows, closed = road_between(*(shapely.get_coordinates(each) for each in borders))
    except Refused:
        return None
    points = rows[:, :2]
    points = np.roll(points, -vector_lengths(points - level.start_line.middle).argmin(), axis=0)
    points = np.vstack([points, points[0]])
    forwards = (points[2] - points[-3]) @ level.start_line.forward > 0
    return (points if forwards else points[::-1]) if closed else None


def _scale_outline(
    read: Reader, options: FitOptions, sheets: list[Sheet], progress: Progress
) -> ImportResult:
    """Import an outline that cannot be redrawn, scaled down if it must be to fit the page."""
    imported = read(options)
    level = _track(imported.level)
    note = "The outline is not one loop round one infield, so it has no centre line to redraw."
    if options.page != "any" and not any(level.width <= w and level.height <= h for w, h in sheets):
        width, height = max(sheets, key=lambda s: min(s[0] / level.width, s[1] / level.height))
        imported = read(structs.replace(options, size=f"{width}x{height}"))
        note += " It was only scaled to fit the page."
    elif options.par:
        note += " To change its par, change the track width or the sheet."
    return _not_redrawn(imported, note, progress)


def _redrawing_notes(best: Attempt, options: FitOptions) -> list[str]:
    level, layout = best.drawing.level, best.drawing.layout
    degrees = round(math.degrees(layout.angle))
    way = "clockwise" if degrees > 0 else "anticlockwise"
    turned = f"turned {abs(degrees)}° {way} and " if degrees else ""
    notes = [
        f"The track was {turned}redrawn to par {best.par} on a sheet of "
        f"{level.width}x{level.height}, with a road {pluralise(best.width, 'square')} wide."
    ]
    if not options.par or best.miss(options.par) <= NEAR_PAR:
        return notes
    is_above = (best.par or 0) > options.par
    if is_above and best.miss(options.par) > 3 * NEAR_PAR:
        where = " without losing the track's shape"
    elif is_above or not best.fills_sheet:
        where = " exactly"
    elif options.size.strip():
        where = " on that sheet"
    elif options.page != "any":
        where = " on one page"
    elif max(layout.limit) < MAX_SHEET_SIZE:
        return [
            *notes,
            f"It was kept at par {best.par}, not {options.par}, to fit one page of both A4 and "
            "Letter. For more room, choose a page such as A3.",
        ]
    else:
        where = " on the largest sheet"
    return [*notes, f"Par {options.par} cannot be reached{where}. The nearest is {best.par}."]


def _not_redrawn(imported: ImportResult, reason: str, progress: Progress) -> ImportResult:
    """Return the import with a note of why it was not redrawn, and with its par and size."""
    level, par = _track(imported.level), None
    with suppress(SearchAbandoned):
        par = solve(level, progress).turns
    return replace(imported, notes=[*imported.notes, reason], facts=_facts(level, par))


def _facts(level: RacetrackLevel, par: int | None) -> dict[str, object]:
    return {"par": par, "width": level.width, "height": level.height}
