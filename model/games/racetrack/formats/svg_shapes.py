"""The shapes of an SVG that a viewer would draw, as lines of points."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element, tostring

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.files.xml_io import elements_named, local_name, read_xml
from model.games.racetrack.formats.sheet_fitting import check_numbers
from model.geometry.splines import FloatArray, distances_along

_MAX_ELEMENTS, _MAX_NUMBERS, _MAX_CROSSINGS = 20_000, 60_000, 20_000
_NUMBER = re.compile(r"[\d.]{1,24}|[zZ]")  # or a path's close, which has none
_NOT_DRAWN_IN_PLACE = ("mask", "marker", "symbol", "clipPath", "pattern", "font", "foreignObject")
_LENGTH_ATTRIBUTES = (
    "x",
    "y",
    "width",
    "height",
    "r",
    "rx",
    "ry",
    "cx",
    "cy",
    "x1",
    "y1",
    "x2",
    "y2",
)
_FONT_UNITS = {"em": 16, "rem": 16, "ex": 8, "ch": 8}  # pixels, in a viewer's usual font


@dataclass(frozen=True, eq=False)
class SvgShape:
    """One visible shape of an SVG, with its subpaths sampled as lines of points."""

    lines: list[FloatArray]
    stroke: str | None  # its colour
    stroke_width: float
    fill: str | None
    even_odd: bool

    @cached_property
    def length(self) -> float:
        return sum(distances_along(line)[-1] for line in self.lines)

    @cached_property
    def size(self) -> float:
        """The longer side of the shape's bounding box."""
        return float(np.ptp(np.vstack(self.lines), axis=0).max())

    @cached_property
    def box(self) -> BaseGeometry:
        return shapely.MultiPoint(np.vstack(self.lines)).envelope

    @cached_property
    def is_rectangular(self) -> bool:
        """Whether all its lines are rectangles, perhaps with round corners."""
        return all(_fills_its_box(line, 0.97) for line in self.lines)

    @cached_property
    def area(self) -> BaseGeometry:
        """What its fill covers. Without a fill, a ring within a ring is a hole."""
        rings = [np.vstack([line, line[0]]) for line in self.lines[:500] if len(line) > 2]
        if not rings:
            return shapely.Polygon()
        edges = np.vstack([np.hstack([ring[:-1], ring[1:]]) for ring in rings])
        _check_crossings(edges)
        borders = shapely.union_all([shapely.LineString(ring) for ring in rings])
        faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(borders)))
        points = shapely.get_coordinates(shapely.point_on_surface(faces))
        turns = np.array([_winding_number(edges, x, y) for x, y in points], int)
        inside = turns % 2 if self.even_odd or not self.fill else turns
        return shapely.union_all([shapely.Polygon(), *faces[inside != 0]])


def _winding_number(edges: FloatArray, x: float, y: float) -> int:
    x1, y1, x2, y2 = edges[(edges[:, 1] <= y) != (edges[:, 3] <= y)].T
    return int(np.sign(y2 - y1)[x1 + (y - y1) / (y2 - y1) * (x2 - x1) > x].sum())


def _check_crossings(edges: FloatArray) -> None:
    """A scribble can cross itself millions of times."""
    lines = np.asarray(shapely.linestrings(edges.reshape(-1, 2, 2)))
    tree, count = shapely.STRtree(lines), 0
    for first in range(0, len(lines), 100):
        count += tree.query(lines[first : first + 100], predicate="crosses").shape[1]
        if count > 2 * _MAX_CROSSINGS:
            raise Refused(f"a shape crosses itself more than the limit of {_MAX_CROSSINGS:,} times")


def read_shapes(data: bytes) -> list[SvgShape]:
    """Return an SVG's shapes in painting order, without a backdrop that fills the page."""
    import svgelements  # slow to load

    root = read_xml(data, _MAX_ELEMENTS)
    if local_name(root) != "svg":
        raise Refused("it is not an SVG drawing")
    _check_size(root)
    _rewrite_for_svgelements(root)
    try:
        page = svgelements.SVG.parse(io.BytesIO(tostring(root)), on_error="raise")
        shapes = [each for each in _visible_elements(page) if isinstance(each, svgelements.Shape)]
        paths = [abs(svgelements.Path(each)) for each in shapes]
        along = np.linspace(0, 1, np.clip(20_000 // (1 + sum(map(len, paths))), 6, 120))[1:]
        sampled = [_sample_path(each, along) for each in paths]
        extent = np.array([page.width, page.height], float)
    except Exception as error:  # the library has no error of its own
        raise Refused(f"a shape of it cannot be read ({str(error) or 'bad data':.80})") from None
    on_the_page: list[SvgShape] = []
    beside_it: list[SvgShape] = []
    has_page = root.get("viewBox") or root.get("width", "%")[-1:] != "%"
    for shape, lines in zip(shapes, sampled, strict=True):
        fill, stroke = (
            c.hex if c and c.value and c.alpha else None for c in (shape.fill, shape.stroke)
        )
        stroke = None if _is_zero(shape.values.get("stroke-width")) else stroke
        if not lines or not (fill or stroke):
            continue
        check_numbers(corners := np.vstack(lines))
        spans = np.ptp(corners, axis=0) >= 0.95 * extent
        is_page = spans.all() and len(lines) == 1 and _fills_its_box(lines[0], 0.995)
        if len(shapes) == 1 or not is_page:
            width = shape.stroke_width
            width = round(width, 2) if isinstance(width, float) and width > 0 else 1.0
            outside = has_page and ((corners.max(0) < 0) | (corners.min(0) > extent)).any()
            drawn = SvgShape(lines, stroke, width, fill, shape.values.get("fill-rule") == "evenodd")
            (beside_it if outside else on_the_page).append(drawn)
    return on_the_page or beside_it


def _fills_its_box(line: FloatArray, share: float) -> bool:
    return len(line) > 3 and bool(shapely.Polygon(line).area > share * np.ptp(line, axis=0).prod())


def _rewrite_for_svgelements(root: Element) -> None:
    """Rewrite what svgelements would draw wrongly, or not at all."""
    namespace = root.tag.removesuffix("svg")
    symbols = {f"#{each.get('id')}": each for each in elements_named(root, "symbol")}
    for element in list(root.iter()):
        tag = local_name(element)
        for name in _LENGTH_ATTRIBUTES:
            found = re.fullmatch(r"\s*(-?\d{0,9}\.?\d{1,9})(r?em|ex|ch)\s*", element.get(name, ""))
            if found:
                element.set(name, str(float(found[1]) * _FONT_UNITS[found[2]]))
        if tag == "path":
            element.attrib.setdefault("d", "")
        elif tag == "switch":  # only its first child that needs no extension is drawn
            usable = (each for each in element if "requiredExtensions" not in each.attrib)
            element[:] = islice((e for e in usable if local_name(e) not in ("title", "desc")), 1)
        elif tag == "use":
            for link in _hrefs(element):
                if link in symbols:
                    _fit_symbol(element, symbols[link])
        if tag in ("a", "switch"):
            element.tag = f"{namespace}g"
    for element in list(elements_named(root, *_NOT_DRAWN_IN_PLACE)):
        # Inside `defs` it is drawn only where a `use` names it.
        attributes = {k: v for k, v in element.items() if k not in (*_LENGTH_ATTRIBUTES, "viewBox")}
        content = Element(f"{namespace}g", attributes)
        content.extend(element)
        element.clear()
        element.tag = f"{namespace}defs"
        element.append(content)
    for place, style in enumerate(list(elements_named(root, "style"))):  # wherever it stands
        root.insert(place, copy := Element(style.tag))
        copy.text, style.text = (style.text or "").replace("!important", ""), ""


def _fit_symbol(use: Element, symbol: Element) -> None:
    """Scale the symbol's view box into the place that the `use` gives it."""
    with suppress(ValueError, ZeroDivisionError):
        left, top, width, height = map(float, symbol.get("viewBox", "").replace(",", " ").split())
        across, down = (float(use.get(name, symbol.get(name, ""))) for name in ("width", "height"))
        scale = min(across / width, down / height)
        x = float(use.get("x", 0)) + (across - scale * width) / 2 - scale * left
        y = float(use.get("y", 0)) + (down - scale * height) / 2 - scale * top
        placing = f"{use.get('transform', '')} translate({x} {y}) scale({scale})"
        use.attrib.update(x="0", y="0", transform=placing)


def _visible_elements(element: Any) -> Iterator[Any]:
    """Yield the visible leaves. A child can undo its parent's `visibility`, but not `opacity`."""
    values = element.values or {}
    if _is_zero(values.get("opacity")):
        return
    if isinstance(element, list):
        for child in element:
            yield from _visible_elements(child)
    elif values.get("visibility") not in ("hidden", "collapse"):
        yield element


def _is_zero(value: object) -> bool:
    return bool(re.fullmatch(r"\s*(0+\.?0*|\.0+)[a-z%]*\s*", str(value)))


def _sample_path(path: Any, along: FloatArray) -> list[FloatArray]:
    lines: list[list[Any]] = []
    for segment in path:
        kind = type(segment).__name__
        if kind == "Move":
            lines.append([tuple(segment.end)])
        else:
            lines[-1] += (
                [tuple(segment.end)] if kind in ("Line", "Close") else [*segment.npoint(along)]
            )
    return [points for line in lines if np.ptp(points := np.array(line, float), axis=0).any()]


def _hrefs(element: Element) -> list[str]:
    return [value for key, value in element.items() if key.endswith("href")]


def _check_size(root: Element) -> None:
    """Refuse a drawing that is too large with each `use` expanded: a few can stand for millions."""
    named = {each.get("id"): each for each in root.iter()}

    @cache
    def weight(element: Element) -> tuple[int, int]:
        used = [named[link[1:]] for link in _hrefs(element) if link[1:] in named]
        numbers = _NUMBER.finditer(element.get("d", "") + element.get("points", ""))
        parts = [(1, len([*islice(numbers, _MAX_NUMBERS + 1)]))]
        parts += map(weight, [*element, *used])
        return sum(count for count, _ in parts), sum(more for _, more in parts)

    try:
        count, numbers = weight(root)
    except RecursionError:
        raise Refused("its elements refer to each other in a circle, or too deeply") from None
    if count > _MAX_ELEMENTS or numbers > _MAX_NUMBERS:
        limit = f"{_MAX_ELEMENTS:,} elements and {_MAX_NUMBERS:,} numbers in paths"
        raise Refused(f"it is beyond the limit of {limit}")
