"""What a map's tilesets say of each tile. A tileset that cannot be read says nothing."""

import os
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

from model.core.errors import Refused, one_line
from model.core.text import quoted
from model.files.tile_mapping import TileMeaning
from model.files.tiled.files import read_tileset, referenced_path
from model.files.tiled.schema import PREFIX, Map, Tile, Tileset, properties_by_name
from model.games.duel.formats.meanings import (
    GROUND,
    IGNORED,
    LIGHT,
    OBSTACLE,
    OFF_MAP,
    START_1,
    START_2,
)

MAX_TILESETS = 256
PROPERTY_VALUES = {
    "ground": GROUND,
    "obstacle": OBSTACLE,
    "light": LIGHT,
    "start 1": START_1,
    "start 2": START_2,
    "off map": OFF_MAP,
    "ignored": IGNORED,
}
_Loaded = tuple[Path, Tileset, dict[int, Tile]]


@dataclass(frozen=True)
class TileInfo:
    """A tile, with the tileset that it comes from."""

    gid: int | None  # None for a template's tile from a tileset that the map does not list
    number: int  # within its tileset
    tile: Tile
    tileset: Tileset
    folder: Path  # where the tileset's images are looked for

    @property
    def declared(self) -> object:
        """The value of its `gridwright` property, if it has one."""
        return properties_by_name(self.tile.properties).get(PREFIX)

    @property
    def meaning(self) -> TileMeaning | None:
        """What the tile becomes in a tile layer, or None if its property has an unknown value."""
        if self.declared is None:
            return GROUND
        return PROPERTY_VALUES.get(" ".join(str(self.declared).lower().split()))

    def picture(self) -> tuple[Path | None, tuple[int, int, int, int] | None]:
        """Return the tile's image file, and its (x, y, width, height) in a shared image."""
        tileset = self.tileset
        if self.tile.image:
            return referenced_path(self.folder, self.tile.image), None
        width, height, margin = tileset.tilewidth, tileset.tileheight, tileset.margin
        across, down = width + tileset.spacing, height + tileset.spacing
        usable_width = tileset.imagewidth - 2 * margin + tileset.spacing
        columns = tileset.columns or (usable_width // across if width else 0)
        if not tileset.image or columns <= 0:
            return None, None
        row, column = divmod(self.number, columns)
        part = (margin + column * across, margin + row * down, width, height)
        return referenced_path(self.folder, tileset.image), part


class Tilesets:
    """A map's tilesets. Each is loaded when one of its tiles is first asked for."""

    def __init__(self, path: Path, tiled: Map) -> None:
        self.notes: list[str] = []
        self._folder = path.parent
        self._sets = sorted(tiled.tilesets or [], key=lambda each: each.firstgid)
        if len(self._sets) > MAX_TILESETS:
            raise Refused(f"it has more than the limit of {MAX_TILESETS} tilesets")
        self._first_gids = [each.firstgid for each in self._sets]
        self._first_gid_of_file = {
            _file_of(self._folder, each): each.firstgid for each in self._sets if each.source
        }
        self._loaded: dict[Path | int, _Loaded] = {}

    @property
    def files(self) -> list[Path]:
        """The external tilesets of the map, and those of the templates that were read."""
        return [
            each for each in (*self._first_gid_of_file, *self._loaded) if isinstance(each, Path)
        ]

    def tile(self, gid: int) -> TileInfo:
        """Return the tile that has this number in the map."""
        index = bisect_right(self._first_gids, gid) - 1
        entry = self._sets[index] if index >= 0 else Tileset()
        if index not in self._loaded:
            self._loaded[index] = self._load(self._folder, entry)
        return _info(gid, gid - entry.firstgid, self._loaded[index])

    def template_tile(self, folder: Path, entry: Tileset, gid: int) -> TileInfo:
        """Return a template's tile, which is numbered by the template's own tileset entry."""
        number, first = gid - entry.firstgid, self._first_gid_of_file.get(_file_of(folder, entry))
        return _info(None if first is None else first + number, number, self._load(folder, entry))

    def _load(self, folder: Path, entry: Tileset) -> _Loaded:
        if not entry.source:
            return _index_tiles(folder, entry)
        if (path := _file_of(folder, entry)) not in self._loaded:
            try:
                self._loaded[path] = _index_tiles(path.parent, read_tileset(path))
            except (Refused, ValueError) as error:
                self._loaded[path] = _index_tiles(folder, Tileset())
                self.notes.append(
                    f"The tileset {quoted(path.name)} could not be read ({cause_of(error, path)}), "
                    "so any meanings that it gives its tiles are missing."
                )
        return self._loaded[path]


def cause_of(error: Exception, path: Path) -> str:
    """Return why a file could not be read, without its path."""
    return one_line(str(error)).removeprefix(one_line(f"{path}: "))[:200]


def _file_of(folder: Path, entry: Tileset) -> Path:
    return Path(os.path.normpath(referenced_path(folder, entry.source)))


def _index_tiles(folder: Path, tileset: Tileset) -> _Loaded:
    tiles = tileset.tiles or {}
    return folder, tileset, tiles if isinstance(tiles, dict) else {t.id: t for t in tiles}


def _info(gid: int | None, number: int, loaded: _Loaded) -> TileInfo:
    folder, tileset, tiles = loaded
    return TileInfo(gid, number, tiles.get(number, Tile()), tileset, folder)
