"""Choosing the track among the features of a map, by their shapes and OpenStreetMap's tags."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.core.text import pluralise
from model.files.importing import ImportResult
from model.games.racetrack.formats.laps import track_from_ways
from model.games.racetrack.formats.line_graph import LIKELY, UNLIKELY, Way
from model.games.racetrack.formats.options import ShapeOptions
from model.games.racetrack.formats.projection import projection_for, span_in_degrees
from model.games.racetrack.formats.report import ImportReport
from model.games.racetrack.formats.sheet_fitting import (
    check_numbers,
    has_infield,
    span_of,
    subtract_infields,
    track_from_outline,
)

MAX_MAP_POINTS, MAX_FEATURES = 200_000, 10_000
_MAX_SPAN_DEGREES = 2.0  # degrees; numbers that span more are taken for lengths
_NON_ROAD_TAGS = (
    "building",
    "barrier",
    "waterway",
    "landuse",
    "natural",
    "railway",
    "power",
    "amenity",
)
_FOOTPATH_KINDS = ("footway", "path", "steps", "pedestrian", "cycleway", "bridleway")
_SCENERY_NAME = re.compile(r"\b(boundary|perimeter|fence|grounds|site|parking)\b", re.I)
# A "Pit Straight" is part of the lap.
_PIT_LANE_NAME = re.compile(
    r"^pits?$|\bpits?[ _-]?(lane|road|entry|entrance|exit|in\b|out\b)|boxen(gasse|einf|ausf)"
    r"|(voie|entrée|sortie) des stands|corsia (dei )?box|(calle|entrada|salida) (de|a) boxes"
    r"|pits?straat|ピット(レーン|ロード)",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Feature:
    """A line or a polygon, and what its file says about it."""

    shape: BaseGeometry
    tags: dict[str, Any]

    def tag(self, *keys: str) -> str:
        """Return the first non-empty text among these tags, or ""."""
        values = (self.tags.get(key) for key in keys)
        return next((value for value in values if isinstance(value, str) and value), "")

    @property
    def name(self) -> str:
        return self.tag("name", "Name", "title")

    @property
    def is_raceway(self) -> bool:
        """Whether it is tagged as a raceway, or is a member of a relation of type `circuit`."""
        return self.tag("highway") == "raceway" or "circuit" in self.tags

    @property
    def may_be_road(self) -> bool:
        highway = self.tag("highway")
        other = any(self.tag(key) not in ("", "no") for key in _NON_ROAD_TAGS)
        return self.is_raceway or (highway not in _FOOTPATH_KINDS if highway else not other)

    @property
    def is_pit_lane(self) -> bool:
        keys = ("role", "raceway", "service", "name", "Name", "name:en", "title", "description")
        return any(_PIT_LANE_NAME.search(self.tag(key)[:200]) for key in keys)


def track_from_features(
    features: Sequence[Feature],
    options: ShapeOptions,
    report: ImportReport,
    in_degrees: bool = True,
) -> ImportResult:
    """Import the track from a map's features, as an outline or as a centre line.

    Positions are longitude and latitude if `in_degrees`, or else lengths with y pointing up.
    """
    features = _project_features(features, in_degrees, report)
    roads = [each for each in features if each.may_be_road] or features
    if others := _without(features, roads):
        report.notes.append(
            f"The import left out {pluralise(len(others), 'feature')} tagged as no road."
        )
        _mark_left_out(others, report)
    lines = [each for each in roads if each.shape.geom_type == "LineString"]
    areas = [each for each in roads if each.shape.geom_type == "Polygon"]

    if options.take != "line" and (
        outline := _find_outline(lines, areas, options.take == "outline")
    ):
        area, parts = outline
        left_out = _without(roads, parts)
        _mark_left_out(left_out, report)
        if left_out:
            rest = pluralise(len(left_out), "other feature")
            report.notes.append(
                f"The import took an area as the track's outline, and left out {rest}."
            )
            report.notes[-1] += " “Take its” can choose a line instead." if lines else ""
        report.title = parts[0].name[:200] or report.title
        return track_from_outline(area, options, report)

    # A closed line often comes as a polygon. Beside lines, most polygons are scenery.
    reach, tagged = _span(*lines), any(each.is_raceway and not each.is_pit_lane for each in lines)
    rings = [each for each in areas if each.is_raceway and each.tag("area") != "yes"]
    if not (rings or tagged):
        rings = [each for each in areas if _span(each) > 2 * reach]
    if scenery := _without(areas, rings):
        report.notes.append(f"The import left out {pluralise(len(scenery), 'area')}.")
        _mark_left_out(scenery, report)
    if rings:
        report.notes.append("The border of an area was read as a centre line.")
    lines += rings
    # On a street circuit the pit lane may be the only raceway.
    likely = [each for each in lines if each.is_raceway and not each.is_pit_lane]
    likely = (
        likely or [each for each in lines if not _SCENERY_NAME.search(each.name[:200])] or lines
    )
    weights = dict.fromkeys(lines, UNLIKELY) | dict.fromkeys(likely, LIKELY)
    return track_from_ways([_to_way(*each) for each in weights.items()], options, report)


def _project_features(
    features: Sequence[Feature], in_degrees: bool, report: ImportReport
) -> list[Feature]:
    """Return the features that have a length, on a plane with y pointing down."""
    check_numbers(points := shapely.get_coordinates([each.shape for each in features]))
    if not (features := [each for each in features if each.shape.length]):
        raise Refused("it has no line and no polygon")
    shapes = [each.shape for each in features]
    if in_degrees:
        report.in_metres = bool(np.ptp(np.percentile(points[:, 1], [1, 99])) <= _MAX_SPAN_DEGREES)
        flat = shapely.transform(shapes, projection_for(points))
    else:
        flat = shapely.transform(shapes, lambda xy: xy * (1, -1))
    return [Feature(shape, each.tags) for shape, each in zip(flat, features, strict=True)]


def look_like_degrees(features: Sequence[Feature]) -> bool:
    """Return whether positions are longitude and latitude. Some GeoJSON uses other units."""
    shapes = [each.shape for each in features if each.shape.length]
    points = shapely.get_coordinates(shapes)
    if not len(points) or (np.abs(points) > (180, 90)).any():
        return False
    # The circuits of a collection are specks that lie far apart.
    span = span_in_degrees(points)
    return span <= _MAX_SPAN_DEGREES or (
        shapely.length(shapes).sum() < span / 2 and shapely.length(shapes).max() < _MAX_SPAN_DEGREES
    )


def _find_outline(
    lines: list[Feature], areas: list[Feature], requested: bool
) -> tuple[BaseGeometry, list[Feature]] | None:
    """Return the area that is the track's surface and the features that make it up, or None.

    `requested` means that the user asked for an outline.
    """
    if requested and not areas:
        closed = [each for each in lines if shapely.is_ring(each.shape)]
        areas = [Feature(shapely.Polygon(each.shape.coords), each.tags) for each in closed]
        if not areas:
            raise Refused("it has no polygon and no closed line to take as an outline")
    if not requested and any(each.is_raceway for each in lines):
        return None
    rings = [each for each in areas if shapely.get_num_interior_rings(each.shape)]
    if rings and (requested or _span(*rings) >= _span(*lines) / 2):
        return valid_union([each.shape for each in rings]), rings
    if not areas or (not requested and _span(*areas) <= 2 * _span(*lines)):
        return None
    area = subtract_infields([valid_union([each.shape]) for each in areas[:500]])
    # A band is much longer than it is wide. Anything fatter is the inside of a lap.
    is_band = area.area > 0 and 2 * area.area / area.length < 0.1 * _span(*areas)
    return (area, areas) if requested or is_band or has_infield(area) else None


def valid_union(areas: Any) -> BaseGeometry:
    """Return the union of the areas, after repairing any that are invalid."""
    return shapely.union_all(shapely.make_valid(areas, method="structure", keep_collapsed=False))


def _span(*features: Feature) -> float:
    return span_of(*(each.shape for each in features))


def _to_way(feature: Feature, weight: float) -> Way:
    shape, oneway = feature.shape, feature.tag("oneway")
    points = shapely.get_coordinates(
        shape.exterior if isinstance(shape, shapely.Polygon) else shape
    )
    return Way(
        points[::-1] if oneway == "-1" else points,
        feature.tag("circuit") or feature.name,
        feature.is_pit_lane,
        oneway in ("yes", "true", "1", "-1"),
        weight,
    )


def _without(features: Sequence[Feature], taken: Sequence[Feature]) -> list[Feature]:
    gone = set(taken)
    return [each for each in features if each not in gone]


def _mark_left_out(features: Sequence[Feature], report: ImportReport) -> None:
    for shape in (each.shape for each in features):
        for line in shapely.get_rings(shape) if shape.geom_type == "Polygon" else [shape]:
            report.mark(shapely.get_coordinates(line), used=False)
