"""The formats that a track can be imported from and exported to."""

from functools import partial

from model.files.formats import Formats
from model.files.importing import Importer
from model.games.racetrack.formats.ascii import AsciiOptions, is_ascii_track, read_ascii
from model.games.racetrack.formats.geojson import is_geojson, read_geojson, to_geojson
from model.games.racetrack.formats.geoxml import read_geoxml
from model.games.racetrack.formats.options import ShapeOptions, TableOptions
from model.games.racetrack.formats.redrawing import read_and_redraw
from model.games.racetrack.formats.svg import read_svg
from model.games.racetrack.formats.tables import read_table_of_points

_redrawable = partial(Importer, rework=read_and_redraw, suggested={"par": 70})
_GRID_IS_FIXED = "each of its characters is one square, so it has no line to redraw"
_IMPORTERS = (
    _redrawable("Table of points", (".csv", ".tsv", ".txt"), TableOptions, read_table_of_points),
    _redrawable(
        "GeoJSON", (".geojson", ".json"), ShapeOptions, read_geojson, recognises=is_geojson
    ),
    _redrawable("GPS track or map", (".gpx", ".kml", ".kmz", ".osm"), ShapeOptions, read_geoxml),
    _redrawable("SVG drawing", (".svg",), ShapeOptions, read_svg),
    Importer(
        "ASCII track",
        (".track", ".racetrack", ".txt"),
        AsciiOptions,
        read_ascii,
        recognises=is_ascii_track,
        why_not={"par": _GRID_IS_FIXED, "page": _GRID_IS_FIXED},
    ),
)
FORMATS = Formats(_IMPORTERS, exporters={".geojson": to_geojson})
