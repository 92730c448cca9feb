"""Importing a track from SVG: a stroked centre line, or a filled outline."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal
from xml.etree.ElementTree import Element, tostring

import numpy as np
import shapely
from msgspec import Meta
from shapely.geometry.base import BaseGeometry

from model.errors import Refused
from model.figures import enclosed
from model.files.disk import read_bytes
from model.files.xmltext import read_xml
from model.racetrack.formats.placing import (
    Fitting,
    check_numbers,
    title_of,
    track_over,
    track_through,
)
from model.racetrack.level import Track
from model.racetrack.spline import Floats, distances_along

_MOST_ELEMENTS, _MOST_NUMBERS = 20_000, 60_000
_NUMBER = re.compile(r"[\d.]{1,24}|[zZ]")  # or a path's close, which has none


class Reading(Fitting, frozen=True):
    take: Annotated[
        Literal["either", "line", "outline"],
        Meta(
            title="Take its",
            description="A stroked centre line, a filled outline, or either that it has",
            extra={"metavar": "line|outline"},
        ),
    ] = "either"


@dataclass(frozen=True)
class _Drawn:
    lines: list[Floats]
    stroke: tuple[str, float] | None
    fill: str | None

    @property
    def length(self) -> float:
        return sum(distances_along(line)[-1] for line in self.lines)

    @property
    def size(self) -> float:
        return float(np.ptp(np.vstack(self.lines), axis=0).max())

    @property
    def area(self) -> BaseGeometry:
        rings = [enclosed(line.tolist()) for line in self.lines[:500] if len(line) > 2]
        return reduce(lambda a, b: a.symmetric_difference(b), rings or [shapely.Polygon()])


def read_svg(path: Path, reading: Reading) -> Track:
    drawn = list(_shapes(read_bytes(path)))
    if not drawn:
        raise Refused("it has no line or shape; a picture inside it can only be traced")
    large = [each for each in drawn if each.size >= max(d.size for d in drawn) / 2][:20]
    stroked = [each for each in drawn if each.stroke and reading.take != "outline"]
    filled = [each for each in large if each.fill or reading.take == "outline"]
    rings = (area for each in filled if _has_infield(area := each.area))
    if reading.take != "line" and (ring := max(rings, key=lambda a: a.length, default=None)):
        return track_over(ring, reading, title_of(path))
    longest = max(stroked or drawn, key=lambda each: each.length)
    if reading.take == "line" or (stroked and longest.size >= large[0].size / 2):
        lines = [line for each in drawn if each.stroke == longest.stroke for line in each.lines]
        return track_through(lines, reading, title_of(path))
    # An infield may be another shape, laid over the track.
    areas = sorted((each.area for each in filled or large), key=lambda area: -area.area)
    infields = shapely.union_all([area for area in areas[1:] if areas[0].contains_properly(area)])
    return track_over(areas[0] - infields, reading, title_of(path))


def _has_infield(area: BaseGeometry) -> bool:
    return bool(shapely.get_num_interior_rings(shapely.get_parts(area)).sum())


def _shapes(data: bytes) -> Iterator[_Drawn]:
    """Those that show, without a backdrop that fills the page."""
    import svgelements  # slow to load

    root = read_xml(data, _MOST_ELEMENTS)
    if root.tag.rpartition("}")[2] != "svg":
        raise Refused("it is not an SVG drawing")
    _check_size(root)
    try:
        page = svgelements.SVG.parse(io.BytesIO(tostring(root)), on_error="raise")
        shapes = [each for each in page.elements() if isinstance(each, svgelements.Shape)]
        paths = [abs(svgelements.Path(each)) for each in shapes]
        along = np.linspace(0, 1, np.clip(20_000 // (1 + sum(map(len, paths))), 6, 120))[1:]
        sampled = [_lines(each, along) for each in paths]
    except Exception as error:  # the library has no error of its own
        raise Refused(f"a shape of it cannot be read ({str(error) or 'bad data':.80})") from None
    for shape, lines in zip(shapes, sampled, strict=True):
        fill, stroke = (
            c.hex if c and c.value and c.alpha else None for c in (shape.fill, shape.stroke)
        )
        if not lines or not (fill or stroke) or shape.values.get("visibility") == "hidden":
            continue
        check_numbers(corners := np.vstack(lines))
        spans = np.ptp(corners, axis=0) >= 0.95 * np.array([page.width, page.height], float)
        if not (isinstance(shape, svgelements.Rect) and spans.all() and len(shapes) > 1):
            yield _Drawn(lines, (stroke, round(shape.stroke_width, 2)) if stroke else None, fill)


def _lines(path: Any, along: Floats) -> list[Floats]:
    lines: list[list[Any]] = []
    for segment in path:
        kind = type(segment).__name__
        if kind == "Move":
            lines.append([tuple(segment.end)])
        else:
            lines[-1] += (
                [tuple(segment.end)] if kind in ("Line", "Close") else [*segment.npoint(along)]
            )
    return [np.array(line, float) for line in lines if len(line) > 1]


def _check_size(root: Element) -> None:
    """With each `use` spelt out, since a few of those can stand for millions."""
    named = {each.get("id"): each for each in root.iter()}

    @cache
    def weight(element: Element) -> tuple[int, int]:
        links = [value[1:] for key, value in element.items() if key.endswith("href")]
        used = [named[link] for link in links if link in named]
        numbers = _NUMBER.finditer(element.get("d", "") + element.get("points", ""))
        parts = [(1, len([*islice(numbers, _MOST_NUMBERS + 1)]))]
        parts += map(weight, [*element, *used])
        return sum(count for count, _ in parts), sum(more for _, more in parts)

    try:
        count, numbers = weight(root)
    except RecursionError:
        raise Refused("its elements refer to each other in a circle, or too deeply") from None
    if count > _MOST_ELEMENTS or numbers > _MOST_NUMBERS:
        limit = f"{_MOST_ELEMENTS:,} elements and {_MOST_NUMBERS:,} numbers in paths"
        raise Refused(f"it is beyond the limit of {limit}")
