"""A Tiled map becomes a level: each cell with a tile is a field."""

import re
from bisect import bisect_right
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, to_builtins
from msgspec.structs import replace

from model.duel.grid import GROUND, MAX_SIDE, OBSTACLE, STARTS, TOO_LARGE, grid_from
from model.duel.hexes import Top, from_rows, rounded
from model.duel.level import FURTHEST, HexMap
from model.duel.tiled.cells import Piece, pieces_of
from model.duel.tiled.files import read_map, read_tileset
from model.duel.tiled.layout import PREFIX, ROLES, Map, Tile, Tileset, named
from model.errors import Refused, one_line
from model.files import jsontext
from model.importing import Imported
from model.level import Value
from model.options import numbers_in, options_of, with_option
from model.picking import Swatch

MAX_TILESETS = 256


class Choices(Value, frozen=True):
    obstacles: Annotated[
        str,
        Meta(
            title="Obstacles",
            description="The tiles that are obstacles, by the numbers in the map's layers",
            pattern=r"^[, ]*(\d{1,10}([, ]+\d{1,10})*[, ]*)?\Z",
            max_length=30_000,
            extra={"metavar": "ID,…", "expects": "tile numbers, such as 3,7", "empty": "None"},
        ),
    ] = ""


class _Tiles:
    """What the tilesets say of each tile. One that cannot be read says nothing."""

    def __init__(self, path: Path, tiled: Map) -> None:
        self._folder = path.parent
        self._sets = sorted(tiled.tilesets or [], key=lambda each: each.firstgid)
        if len(self._sets) > MAX_TILESETS:
            raise Refused(f"it has more than the limit of {MAX_TILESETS} tilesets")
        self._firsts = [each.firstgid for each in self._sets]
        self._loaded = cache(self._load)

    def _load(self, number: int) -> tuple[Path, Tileset, dict[int, Tile]]:
        folder, tileset = self._folder, self._sets[number] if number >= 0 else Tileset()
        if tileset.source:
            path = _beside(folder, tileset.source)
            with suppress(Refused, ValueError):
                folder, tileset = (
                    path.parent,
                    replace(read_tileset(path), firstgid=tileset.firstgid),
                )
        tiles = tileset.tiles or {}
        return folder, tileset, tiles if isinstance(tiles, dict) else {t.id: t for t in tiles}

    def role(self, gid: int) -> int | None:
        """The code of one of the tiles that we export."""
        _, tileset, tiles = self._loaded(bisect_right(self._firsts, gid) - 1)
        role = named(tiles.get(gid - tileset.firstgid, Tile()).properties).get(PREFIX)
        if role is None:
            return None
        if (name := " ".join(str(role).lower().split())) not in ROLES:
            known = ", ".join(ROLES)
            raise Refused(f"tile {gid} has `{PREFIX}` set to {role!r:.40}; choose from {known}")
        return ord(ROLES[name])

    def swatch(self, gid: int, count: int) -> Swatch:
        folder, tileset, tiles = self._loaded(bisect_right(self._firsts, gid) - 1)
        number, fixed = gid - tileset.firstgid, self.role(gid) == OBSTACLE
        if own := tiles.get(number, Tile()).image:
            return Swatch(gid, count, fixed, _beside(folder, own))
        width, height, margin = tileset.tilewidth, tileset.tileheight, tileset.margin
        across, down = width + tileset.spacing, height + tileset.spacing
        room = tileset.imagewidth - 2 * margin + tileset.spacing
        columns = tileset.columns or (room // across if width else 0)
        if not tileset.image or columns <= 0:
            return Swatch(gid, count, fixed)
        row, column = divmod(number, columns)
        part = (margin + column * across, margin + row * down, width, height)
        return Swatch(gid, count, fixed, _beside(folder, tileset.image), part)


def _beside(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")


def _pieces(tiled: Map) -> list[Piece]:
    if pieces := pieces_of(tiled.layers):
        return pieces
    raise Refused("it has no tiles")


def swatches(path: Path) -> list[Swatch]:
    """The tiles that the map uses."""
    tiled = read_map(path)
    tiles = _Tiles(path, tiled)
    gids, counts = np.unique(np.concatenate([p.tiles for p in _pieces(tiled)]), return_counts=True)
    return list(map(tiles.swatch, gids.tolist(), counts.tolist()))


def read_level(path: Path, choices: Choices) -> Imported:
    tiled = read_map(path)
    top: Top = "pointy" if tiled.staggeraxis == "y" else "flat"
    pieces, tiles = _pieces(tiled), _Tiles(path, tiled)
    obstacles = numbers_in(choices.obstacles)
    ends = np.array([[cells.min(0), cells.max(0)] for cells in (each.cells for each in pieces)])
    low, high = ends[:, 0].min(0), ends[:, 1].max(0)
    if (high - low >= MAX_SIDE).any():
        raise Refused(TOO_LARGE)

    codes = np.zeros((high - low + 1).tolist(), np.uint8)  # by column and row
    for piece in pieces:
        gids, which = np.unique(piece.tiles, return_inverse=True)
        meant = [OBSTACLE if g in obstacles else tiles.role(g) or GROUND for g in gids.tolist()]
        new, at = np.array(meant, np.uint8)[which], tuple((piece.cells - low).T)
        # An obstacle in any layer counts, and plain ground hides nothing under it.
        old = codes[at]
        codes[at] = np.where((old == OBSTACLE) | ((new == GROUND) & (old != 0)), old, new)
    for start in STARTS:  # one of each is kept
        codes.flat[np.flatnonzero(codes == start)[1:]] = GROUND

    fields = from_rows(np.argwhere(codes) + low, top, tiled.staggerindex == "even")
    ours = {
        name.removeprefix(f"{PREFIX}."): value
        for name, value in named(tiled.properties).items()
        if name.startswith(f"{PREFIX}.")
    }
    # A stranger's map is centred; ours goes back to where it was.
    fields += _origin(ours) or -rounded(fields.mean(axis=0))
    try:
        runs = tuple(grid_from(fields, codes[codes != 0]).runs())
        level = HexMap(title=one_line(path.stem)[:200], top=top, fields=runs)
    except ValueError as error:
        raise Refused(str(error)) from None
    for option in options_of(HexMap):
        if option.name in ours and option.name != "top":
            level = with_option(level, option.name, ours[option.name])
    return Imported(jsontext.typed(to_builtins(level), HexMap))  # so that it can be saved


def _origin(ours: dict[str, Any]) -> tuple[int, int] | None:
    found = re.fullmatch(r"(-?\d{1,4}), *(-?\d{1,4})", str(ours.get("origin")))
    if found and max(abs(int(found[1])), abs(int(found[2]))) <= FURTHEST:
        return int(found[1]), int(found[2])
    return None
