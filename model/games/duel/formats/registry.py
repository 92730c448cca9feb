"""The formats that a hex map can be imported from and exported to."""

from model.files.formats import Formats
from model.files.importing import Importer
from model.games.duel.formats.meanings import tile_mapping
from model.games.duel.formats.tiled import exporting, files
from model.games.duel.formats.tiled import importing as tiled
from model.games.duel.formats.wesnoth import importing as wesnoth

FORMATS = Formats(
    importers=(
        Importer(
            "Tiled hex map",
            (".tmx", ".tmj", ".json"),
            tiled.ImportOptions,
            tiled.read_level,
            tile_mapping("What does each tile become?", tiled.source_tiles),
            recognises=files.is_map,
        ),
        Importer(
            "Battle for Wesnoth map",
            (".map",),
            wesnoth.ImportOptions,
            wesnoth.read_level,
            tile_mapping("What does each terrain become?", wesnoth.source_tiles),
        ),
    ),
    exporters={".tmx": exporting.to_tmx, ".tmj": exporting.to_tmj},
    sidecar_files=exporting.tileset_image,
)
