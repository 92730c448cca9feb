"""The formats that a park can be imported from and exported to."""

from model.core.level import Value
from model.files.formats import Formats
from model.files.importing import Importer
from model.games.park.formats import geojson, tiled_export, tiled_import


class NoOptions(Value, frozen=True):
    """A park's file says all that the import needs to know."""


FORMATS = Formats(
    importers=(
        Importer(
            "GeoJSON park",
            (".geojson", ".json"),
            NoOptions,
            lambda path, _: geojson.read_park(path),
            recognises=geojson.is_park,
            is_special_case=True,
        ),
        Importer(
            "Tiled park",
            (".tmx", ".tmj", ".json"),
            NoOptions,
            lambda path, _: tiled_import.read_park(path),
            recognises=tiled_import.is_park,
            is_special_case=True,
        ),
    ),
    exporters={".geojson": geojson.to_geojson},
    exporters_over_picture={".tmx": tiled_export.to_tmx, ".tmj": tiled_export.to_tmj},
)
