"""Importing a track from SVG: a stroked centre line, or a filled outline."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.core.text import pluralise
from model.files.disk import read_bytes
from model.files.importing import ImportResult
from model.games.racetrack.formats.laps import MAX_WAYS, track_from_ways
from model.games.racetrack.formats.line_graph import LIKELY, POSSIBLE, UNLIKELY, Way
from model.games.racetrack.formats.options import ShapeOptions
from model.games.racetrack.formats.report import ImportReport
from model.games.racetrack.formats.sheet_fitting import (
    has_infield,
    span_of,
    subtract_infields,
    track_from_outline,
)
from model.games.racetrack.formats.svg_shapes import SvgShape, read_shapes

_MAX_FILLS = 200  # the largest; beyond those, all is lettering and scenery
_TYPICAL_WIDTH_RATIO = 1 / 35
Outline = tuple[BaseGeometry, Sequence[SvgShape]]  # an area, and the shapes that make it up


def read_svg(path: Path, options: ShapeOptions) -> ImportResult:
    drawing, report = read_shapes(read_bytes(path)), ImportReport.for_file(path)
    if not drawing:
        raise Refused("it has no line or shape; a picture inside it can only be traced")
    drawing = _without_frames(drawing, report)
    by_size = sorted(drawing, key=lambda each: -each.size)
    large, stroke = by_size[0].size / 2, _main_stroke(drawing)
    if options.take != "line":
        stroke = stroke if options.take == "either" and stroke and stroke.size >= large else None
        filled = [each for each in by_size if each.fill or options.take == "outline"][:_MAX_FILLS]
        outlines = _find_outlines(filled, large)
        rings = [each for each in outlines if has_infield(each[0])]
        ring = max(rings, key=lambda each: each[0].length, default=None)
        # A fat ring with a stroke of another shape on it is the grounds that the track lies in.
        if ring and not (stroke and stroke not in ring[1] and _width_ratio(ring[0]) > 1 / 15):
            return _import_outline(ring, drawing, options, report)
        if not stroke:
            return _import_outline(
                _outline_from_layers(outlines, filled or by_size[:20]), drawing, options, report
            )
    return _import_strokes(drawing, options, report)


def _without_frames(drawing: list[SvgShape], report: ImportReport) -> list[SvgShape]:
    """Leave out frames: boxes, with a thin border or none, round a long shape that is no box."""
    largest = sorted(drawing, key=lambda each: -each.size)[:20]

    def is_frame(shape: SvgShape) -> bool:
        if not shape.is_rectangular:
            return False
        width = shape.stroke_width / shape.size if shape.stroke else 0
        width = _width_ratio(shape.area) if shape.fill and has_infield(shape.area) else width
        inside = (each for each in largest if shape.box.contains_properly(each.box))
        long = 0.6 * shape.box.length
        return width < 1 / 60 and any(e.length > long and not e.is_rectangular for e in inside)

    if frames := list(filter(is_frame, largest)):
        report.notes.append(
            f"The import left out {pluralise(len(frames), 'frame')} round the drawing."
        )
        _mark_left_out(frames, report)
    return [each for each in drawing if each not in frames]


def _main_stroke(drawing: Sequence[SvgShape]) -> SvgShape | None:
    """Return the likeliest centre line: a long stroke, favouring bold ones as tracks often are."""
    stroked = [each for each in drawing if each.stroke]
    longest = max((each.length for each in stroked), default=0)
    long = (each for each in stroked if each.length >= longest / 2)
    return max(long, key=lambda each: each.length * each.stroke_width**0.5, default=None)


def _width_ratio(area: BaseGeometry) -> float:
    """A band's mean width, as a share of its size."""
    return 2 * area.area / area.length / span_of(area)


def _find_outlines(filled: Sequence[SvgShape], large: float) -> list[Outline]:
    """Return the candidate outlines that span at least `large`.

    Wider seams between fills are closed only if that is what it takes to make a ring.
    """
    found: list[list[Outline]] = []
    for seam in (1 / 200, 1 / 40, 1 / 12):
        joined = _join_fills(filled, large * seam, large)
        found.append([each for each in joined if span_of(each[0]) >= large])
        if any(has_infield(area) for area, _ in found[-1]):
            return found[-1]
    return found[0]


def _join_fills(filled: Sequence[SvgShape], seam: float, large: float) -> Iterator[Outline]:
    """Yield each large shape, each colour's shapes that touch, and all thin shapes that touch."""
    yield from ((each.area, [each]) for each in filled[:20])
    colours = defaultdict(list)
    for each in filled:
        colours[each.fill].append(each)
    # A track in a colour for each sector, without the lawn that it lies on.
    thin = [each for each in filled if each.area.area < each.area.length * large / 8]
    for group in [*colours.values(), thin]:
        if len(group) > 1:
            grown = shapely.buffer([each.area for each in group], seam / 2, join_style="mitre")
            whole = max(shapely.get_parts(shapely.union_all(grown)), key=span_of, default=None)
            touching = shapely.intersects(grown, whole)
            parts = [each for each, touches in zip(group, touching, strict=True) if touches]
            # A shape that has an infield of its own needs no others.
            if whole and len(parts) > 1 and not any(has_infield(each.area) for each in parts):
                yield whole.buffer(-seam / 2, join_style="mitre"), parts


def _outline_from_layers(outlines: Sequence[Outline], shapes: Sequence[SvgShape]) -> Outline:
    """Return the likeliest outline where shapes are stacked and none has a hole.

    An infield may be a shape laid over the track, and the track one laid over a lawn.
    """
    solids = outlines or [(each.area, [each]) for each in shapes[:20]]
    rings = []
    for area, parts in solids:
        holes = [each for each in shapes if each.size >= span_of(area) / 4 and each not in parts]
        holes = [each for each in holes if area.contains_properly(each.area)]
        if holes:
            rings.append(
                (subtract_infields([area, *(each.area for each in holes)]), [*parts, *holes])
            )
    if not rings:
        return max(solids, key=lambda each: each[0].area)
    return min(rings, key=lambda each: abs(math.log(_width_ratio(each[0]) / _TYPICAL_WIDTH_RATIO)))


def _import_outline(
    outline: Outline, drawing: Sequence[SvgShape], options: ShapeOptions, report: ImportReport
) -> ImportResult:
    area, parts = outline
    left_out = [each for each in drawing if each not in parts]
    if len(drawing) > 1 or drawing[0].stroke:
        rest = f", and left out {pluralise(len(left_out), 'other')}" if left_out else ""
        report.notes.append(
            f"The import took {pluralise(len(parts), 'shape')} as the track's outline{rest}."
        )
    if any(each.stroke for each in drawing):
        report.notes[-1] += " “Take its” can choose a stroke instead."
    _mark_left_out(left_out, report)
    return track_from_outline(area, options, report)


def _import_strokes(
    drawing: Sequence[SvgShape], options: ShapeOptions, report: ImportReport
) -> ImportResult:
    """Import along the main stroke and those like it, and other strokes where they carry it on."""
    main = _main_stroke(drawing) or max(drawing, key=lambda each: each.length)

    def weight(shape: SvgShape) -> float:
        if shape.stroke_width != main.stroke_width:
            return UNLIKELY
        return LIKELY if shape.stroke == main.stroke else POSSIBLE

    considered = [each for each in drawing if each.stroke or not main.stroke]
    if sum(len(each.lines) for each in considered) > MAX_WAYS:
        considered = [each for each in considered if weight(each) == LIKELY]
    ways = [Way(line, weight=weight(each)) for each in considered for line in each.lines]
    taken = set(considered)
    if left_out := [each for each in drawing if each not in taken]:
        rest = pluralise(len(left_out), "other shape")
        report.notes.append(f"The import took a stroke as the centre line, and left out {rest}.")
        _mark_left_out(left_out, report)
    return track_from_ways(ways, options, report)


def _mark_left_out(shapes: Sequence[SvgShape], report: ImportReport) -> None:
    for line in (line for each in shapes for line in each.lines):
        report.mark(line, used=False)
