"""Importing a track from SVG: a stroked centre line, or a filled outline."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry

from model.errors import Refused
from model.files.disk import read_bytes
from model.importing import Imported
from model.racetrack.formats.account import Account, counted
from model.racetrack.formats.laps import track_through
from model.racetrack.formats.network import Way
from model.racetrack.formats.options import ShapeOptions
from model.racetrack.formats.placing import has_infield, less_infields, span_of, track_over
from model.racetrack.formats.svg_shapes import Drawn, drawn_shapes

_MOST_FILLS, _MOST_STROKES = 200, 2000  # the largest; beyond those, all is lettering and scenery
Outline = tuple[BaseGeometry, Sequence[Drawn]]


def read_svg(path: Path, options: ShapeOptions) -> Imported:
    drawn, account = drawn_shapes(read_bytes(path)), Account.of(path)
    if not drawn:
        raise Refused("it has no line or shape; a picture inside it can only be traced")
    by_size = sorted(drawn, key=lambda each: -each.size)
    large = by_size[0].size / 2
    if options.take != "line":
        filled = [each for each in by_size if each.fill or options.take == "outline"][:_MOST_FILLS]
        stroked = [each for each in drawn if each.stroke and options.take != "outline"]
        outlines = [each for each in _joined(filled, large / 200) if span_of(each[0]) >= large]
        if rings := [each for each in outlines if has_infield(each[0])]:
            return _over(max(rings, key=lambda each: each[0].length), drawn, options, account)
        if not stroked or max(stroked, key=lambda each: each.length).size < large:
            return _over(_largest(outlines, filled or by_size[:20]), drawn, options, account)
    return _through(drawn, options, account)


def _joined(filled: Sequence[Drawn], seam: float) -> Iterator[Outline]:
    """Each large shape, each colour's shapes that touch, and all thin shapes that touch."""
    yield from ((each.area, [each]) for each in filled[:20])
    colours = defaultdict(list)
    for each in filled:
        colours[each.fill].append(each)
    # A track in a colour for each sector, without the lawn that it lies on.
    thin = [each for each in filled if each.area.area < each.area.length * 25 * seam]
    for group in [*colours.values(), thin]:
        if len(group) > 1:
            grown = shapely.buffer([each.area for each in group], seam / 2, join_style="mitre")
            whole = max(shapely.get_parts(shapely.union_all(grown)), key=span_of, default=None)
            touching = shapely.intersects(grown, whole)
            parts = [each for each, touches in zip(group, touching, strict=True) if touches]
            # A shape that has an infield of its own needs no others.
            if whole and len(parts) > 1 and not any(has_infield(each.area) for each in parts):
                yield whole.buffer(-seam / 2, join_style="mitre"), parts


def _largest(outlines: Sequence[Outline], shapes: Sequence[Drawn]) -> Outline:
    """An infield may be another shape, laid over the track."""
    candidates = outlines or [(each.area, [each]) for each in shapes]
    area, parts = max(candidates, key=lambda each: each[0].area)
    holes = [each for each in shapes if each.size >= span_of(area) / 4 and each not in parts]
    holes = [each for each in holes if area.contains_properly(each.area)]
    return less_infields([area, *(each.area for each in holes)]), [*parts, *holes]


def _over(
    outline: Outline, drawn: Sequence[Drawn], options: ShapeOptions, account: Account
) -> Imported:
    area, parts = outline
    left_out = [each for each in drawn if each not in parts]
    if len(drawn) > 1 or drawn[0].stroke:
        rest = f", and left out {counted(len(left_out), 'other')}" if left_out else ""
        account.notes.append(f"Took {counted(len(parts), 'shape')} as the track's outline{rest}.")
    _mark_left_out(left_out, account)
    return track_over(area, options, account)


def _through(drawn: Sequence[Drawn], options: ShapeOptions, account: Account) -> Imported:
    """Along the longest stroke and its like, and other strokes where they carry it on."""
    stroked = [each for each in drawn if each.stroke] or drawn
    longest = max(stroked, key=lambda each: each.length)
    ways = {each: [Way(line) for line in each.lines] for each in stroked}
    as_wide = [each for each in stroked if each.stroke_width == longest.stroke_width]
    groups = [[each for each in as_wide if each.stroke == longest.stroke], as_wide, stroked]
    tiers = [[way for each in group for way in ways[each]] for group in groups]
    tiers = [tiers[0], *(tier for tier in tiers[1:] if len(tier) <= _MOST_STROKES)]
    considered = set(groups[len(tiers) - 1])
    if left_out := [each for each in drawn if each not in considered]:
        rest = counted(len(left_out), "other shape")
        account.notes.append(f"Took a stroke as the centre line, and left out {rest}.")
        _mark_left_out(left_out, account)
    return track_through(tiers, options, account)


def _mark_left_out(shapes: Sequence[Drawn], account: Account) -> None:
    for line in (line for each in shapes for line in each.lines):
        account.mark(line, used=False)
