"""Importing a track from the XML formats of maps and receivers: GPX, KML, KMZ and OpenStreetMap."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from model.core.errors import Refused
from model.files.disk import MAX_BYTES, read_bytes
from model.files.importing import ImportResult
from model.files.xml_io import elements_named, local_name, read_xml
from model.games.racetrack.formats.features import (
    MAX_FEATURES,
    MAX_MAP_POINTS,
    Feature,
    track_from_features,
)
from model.games.racetrack.formats.options import ShapeOptions
from model.games.racetrack.formats.report import ImportReport
from model.geometry.splines import FloatArray

_MAX_ELEMENTS = 1_000_000
_TOO_LARGE = f"it is beyond the limit of {MAX_FEATURES:,} features with {MAX_MAP_POINTS:,} points"
PositionText = Sequence[str | None]


def read_geoxml(path: Path, options: ShapeOptions) -> ImportResult:
    data = read_bytes(path)
    data = _kml_from_kmz(data) if data.startswith(b"PK") else data
    if data.count(b"<trkpt") > MAX_MAP_POINTS:  # before the slow parsing
        raise Refused(_TOO_LARGE)
    root = read_xml(data, _MAX_ELEMENTS)
    if not (
        reader := {"gpx": _gpx_features, "kml": _kml_features, "osm": _osm_features}.get(
            local_name(root)
        )
    ):
        raise Refused(f"it is not GPX, KML or OpenStreetMap's XML, but <{local_name(root):.40}>")
    features, points = [], 0
    for feature in reader(root):
        features.append(feature)
        points += int(shapely.get_num_coordinates(feature.shape))
        if points > MAX_MAP_POINTS or len(features) > MAX_FEATURES:
            raise Refused(_TOO_LARGE)
    if not features:
        raise Refused("it has no track, route or line; single places make no track")
    return track_from_features(features, options, ImportReport.for_file(path))


def _gpx_features(root: Element) -> Iterator[Feature]:
    """Yield each track or route as one line: a receiver starts a new segment after each pause."""
    for line in elements_named(root, "trk", "rte"):
        fixes = [(p.get("lon"), p.get("lat")) for p in elements_named(line, "trkpt", "rtept")]
        if len(fixes) > 1:
            yield Feature(shapely.LineString(_parse_positions(fixes)), {"name": _name(line)})


def _kml_features(root: Element) -> Iterator[Feature]:
    for place in elements_named(root, "Placemark"):
        tags = {"name": _name(place)}
        in_polygons: set[Element] = set()
        for shape in elements_named(place, "Polygon", "LineString", "LinearRing", "Track"):
            if local_name(shape) == "Polygon":
                borders = [*elements_named(shape, "outerBoundaryIs")]
                borders += elements_named(shape, "innerBoundaryIs")
                rings = [ring for each in borders for ring in elements_named(each, "LinearRing")]
                in_polygons.update(rings)
                if lines := [line for line in map(_kml_line, rings) if len(line) > 3]:
                    yield Feature(shapely.Polygon(lines[0], lines[1:]), tags)
            elif shape not in in_polygons and len(line := _kml_line(shape)) > 1:
                yield Feature(shapely.LineString(line), tags)


def _kml_line(shape: Element) -> FloatArray:
    positions: list[PositionText] = [(e.text or "").split() for e in elements_named(shape, "coord")]
    for each in elements_named(shape, "coordinates"):
        text = " ".join((each.text or "").split(None, 3 * MAX_MAP_POINTS)[: 3 * MAX_MAP_POINTS])
        positions += [word.split(",") for word in re.sub(" ?, ?", ",", text).split()]
    return _parse_positions(positions)


def _osm_features(root: Element) -> Iterator[Feature]:
    nodes = {node.get("id"): node for node in root.findall("node")}
    circuit_tags: dict[str | None, dict[str, str]] = {}
    for relation in root.findall("relation"):
        if (tags := _osm_tags(relation)).get("type") == "circuit":
            for member in relation.findall("member[@type='way']"):
                role, name = member.get("role", ""), tags.get("name", "")
                circuit_tags[member.get("ref")] = {"role": role, "circuit": name}
    for way in root.findall("way"):
        # Overpass puts positions on the way itself. An export may lack nodes beyond its edge.
        found = (nodes.get(each.get("ref"), each) for each in way.findall("nd"))
        positions = [(node.get("lon"), node.get("lat")) for node in found if "lat" in node.attrib]
        if len(positions) > 1:
            tags = circuit_tags.get(way.get("id"), {}) | _osm_tags(way)
            yield Feature(shapely.LineString(_parse_positions(positions)), tags)


def _osm_tags(element: Element) -> dict[str, str]:
    return {tag.get("k", ""): tag.get("v", "") for tag in element.findall("tag")}


def _name(element: Element) -> str:
    return " ".join(element.findtext("{*}name", "").split())


def _parse_positions(positions: Sequence[PositionText]) -> FloatArray:
    """Parse positions into rows of longitude and latitude, refusing any that is malformed."""
    if len(positions) > MAX_MAP_POINTS:
        raise Refused(_TOO_LARGE)
    points = np.empty((len(positions), 2))
    for number, position in enumerate(positions):
        try:
            points[number] = float(position[0] or ""), float(position[1] or "")
        except (ValueError, IndexError):
            points[number] = np.nan
        if len(position) > 3 or not np.isfinite(points[number]).all():
            written = ",".join(part or "" for part in position)
            raise Refused(f"point {number + 1} of a line, {written!r:.60}, is no position")
    return points


def _kml_from_kmz(data: bytes) -> bytes:
    """The KML inside a KMZ."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            found = [e for e in archive.infolist() if e.filename.lower().endswith(".kml")]
            if not found or found[0].compress_type > zipfile.ZIP_DEFLATED:
                raise Refused("it is a zip with no KML file that can be read")
            if found[0].file_size > MAX_BYTES:
                raise Refused(f"it unpacks to more than the limit of {MAX_BYTES // 2**20} MB")
            with archive.open(found[0]) as file:
                return file.read(MAX_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError) as e:
        raise Refused(f"it is a damaged KMZ ({e!s:.100})") from None
