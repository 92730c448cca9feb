"""Importing a track from SVG: a stroked centre line, or a filled outline."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry

from model.errors import Refused
from model.files.disk import read_bytes
from model.importing import Imported
from model.racetrack.formats.account import Account
from model.racetrack.formats.laps import MOST_WAYS, track_through
from model.racetrack.formats.network import LIKELY, POSSIBLE, UNLIKELY, Way
from model.racetrack.formats.options import ShapeOptions
from model.racetrack.formats.placing import has_infield, less_infields, span_of, track_over
from model.racetrack.formats.svg_shapes import Drawn, drawn_shapes
from model.words import counted

_MOST_FILLS = 200  # the largest; beyond those, all is lettering and scenery
_USUAL_FATNESS = 1 / 35
Outline = tuple[BaseGeometry, Sequence[Drawn]]  # an area, and the shapes that make it up


def read_svg(path: Path, options: ShapeOptions) -> Imported:
    drawing, report = drawn_shapes(read_bytes(path)), Account.of(path)
    if not drawing:
        raise Refused("it has no line or shape; a picture inside it can only be traced")
    drawing = _without_frames(drawing, report)
    by_size = sorted(drawing, key=lambda each: -each.size)
    large, stroke = by_size[0].size / 2, _main_stroke(drawing)
    if options.take != "line":
        stroke = stroke if options.take == "either" and stroke and stroke.size >= large else None
        filled = [each for each in by_size if each.fill or options.take == "outline"][:_MOST_FILLS]
        outlines = _outlines(filled, large)
        rings = [each for each in outlines if has_infield(each[0])]
        ring = max(rings, key=lambda each: each[0].length, default=None)
        # A fat ring with a stroke of another shape on it is the grounds that the track lies in.
        if ring and not (stroke and stroke not in ring[1] and _fatness(ring[0]) > 1 / 15):
            return _over(ring, drawing, options, report)
        if not stroke:
            return _over(_layered(outlines, filled or by_size[:20]), drawing, options, report)
    return _through(drawing, options, report)


def _without_frames(drawing: list[Drawn], report: Account) -> list[Drawn]:
    """Leave out frames: boxes, with a thin border or none, round a long shape that is no box."""
    largest = sorted(drawing, key=lambda each: -each.size)[:20]

    def is_frame(shape: Drawn) -> bool:
        if not shape.is_boxy:
            return False
        width = shape.stroke_width / shape.size if shape.stroke else 0
        width = _fatness(shape.area) if shape.fill and has_infield(shape.area) else width
        inside = (each for each in largest if shape.box.contains_properly(each.box))
        long = 0.6 * shape.box.length
        return width < 1 / 60 and any(e.length > long and not e.is_boxy for e in inside)

    if frames := list(filter(is_frame, largest)):
        report.notes.append(
            f"The import left out {counted(len(frames), 'frame')} round the drawing."
        )
        _mark_left_out(frames, report)
    return [each for each in drawing if each not in frames]


def _main_stroke(drawing: Sequence[Drawn]) -> Drawn | None:
    """Return the likeliest centre line: a long stroke, favouring bold ones as tracks often are."""
    stroked = [each for each in drawing if each.stroke]
    longest = max((each.length for each in stroked), default=0)
    long = (each for each in stroked if each.length >= longest / 2)
    return max(long, key=lambda each: each.length * each.stroke_width**0.5, default=None)


def _fatness(area: BaseGeometry) -> float:
    """A band's mean width, as a share of its size."""
    return 2 * area.area / area.length / span_of(area)


def _outlines(filled: Sequence[Drawn], large: float) -> list[Outline]:
    """Return the candidate outlines that span at least `large`.

    Wider seams between fills are closed only if that is what it takes to make a ring.
    """
    found: list[list[Outline]] = []
    for seam in (1 / 200, 1 / 40, 1 / 12):
        joined = _joined(filled, large * seam, large)
        found.append([each for each in joined if span_of(each[0]) >= large])
        if any(has_infield(area) for area, _ in found[-1]):
            return found[-1]
    return found[0]


def _joined(filled: Sequence[Drawn], seam: float, large: float) -> Iterator[Outline]:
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


def _layered(outlines: Sequence[Outline], shapes: Sequence[Drawn]) -> Outline:
    """Return the likeliest outline where shapes are stacked and none has a hole.

    An infield may be a shape laid over the track, and the track one laid over a lawn.
    """
    solids = outlines or [(each.area, [each]) for each in shapes[:20]]
    rings = []
    for area, parts in solids:
        holes = [each for each in shapes if each.size >= span_of(area) / 4 and each not in parts]
        holes = [each for each in holes if area.contains_properly(each.area)]
        if holes:
            rings.append((less_infields([area, *(each.area for each in holes)]), [*parts, *holes]))
    if not rings:
        return max(solids, key=lambda each: each[0].area)
    return min(rings, key=lambda each: abs(math.log(_fatness(each[0]) / _USUAL_FATNESS)))


def _over(
    outline: Outline, drawing: Sequence[Drawn], options: ShapeOptions, report: Account
) -> Imported:
    area, parts = outline
    left_out = [each for each in drawing if each not in parts]
    if len(drawing) > 1 or drawing[0].stroke:
        rest = f", and left out {counted(len(left_out), 'other')}" if left_out else ""
        report.notes.append(
            f"The import took {counted(len(parts), 'shape')} as the track's outline{rest}."
        )
    if any(each.stroke for each in drawing):
        report.notes[-1] += " “Take its” can choose a stroke instead."
    _mark_left_out(left_out, report)
    return track_over(area, options, report)


def _through(drawing: Sequence[Drawn], options: ShapeOptions, report: Account) -> Imported:
    """Import along the main stroke and those like it, and other strokes where they carry it on."""
    main = _main_stroke(drawing) or max(drawing, key=lambda each: each.length)

    def weight(shape: Drawn) -> float:
        if shape.stroke_width != main.stroke_width:
            return UNLIKELY
        return LIKELY if shape.stroke == main.stroke else POSSIBLE

    considered = [each for each in drawing if each.stroke or not main.stroke]
    if sum(len(each.lines) for each in considered) > MOST_WAYS:
        considered = [each for each in considered if weight(each) == LIKELY]
    ways = [Way(line, weight=weight(each)) for each in considered for line in each.lines]
    taken = set(considered)
    if left_out := [each for each in drawing if each not in taken]:
        rest = counted(len(left_out), "other shape")
        report.notes.append(f"The import took a stroke as the centre line, and left out {rest}.")
        _mark_left_out(left_out, report)
    return track_through(ways, options, report)


def _mark_left_out(shapes: Sequence[Drawn], report: Account) -> None:
    for line in (line for each in shapes for line in each.lines):
        report.mark(line, used=False)
