"""A Tiled map becomes a level: each cell with a tile is a field, and objects mark some of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from model.core.errors import Refused
from model.core.level import Value
from model.core.options import options_of, with_option
from model.core.text import list_first_few, pluralise, quoted
from model.files.importing import ImportResult
from model.files.levels import validated_level
from model.files.tile_mapping import SourceTile, TileId, TileMeaning, chosen_meanings
from model.files.tiled.schema import PREFIX, Map, flatten_layers, properties_by_name
from model.games.duel.formats import meanings
from model.games.duel.formats.builder import MapBuilder, Marker, marker_for
from model.games.duel.formats.tiled.cells import TileBlock, tile_blocks
from model.games.duel.formats.tiled.files import read_map
from model.games.duel.formats.tiled.objects import ObjectReader
from model.games.duel.formats.tiled.pixels import pixel_grid
from model.games.duel.formats.tiled.placing import place_objects
from model.games.duel.formats.tiled.tilesets import PROPERTY_VALUES, Tilesets
from model.games.duel.grid import GROUND, MAX_SIDE, OBSTACLE, OUTSIDE, STARTS, TOO_LARGE
from model.games.duel.hexes import as_field
from model.games.duel.level import MAX_COORDINATE, DuelLevel

_EMPTY = 0  # no layer has a tile here yet


def _tile_option(meaning: TileMeaning) -> Meta:
    return meanings.tile_list_option(meaning, r"\d{1,10}", "tile numbers, such as 3,7")


class ImportOptions(Value, frozen=True):
    """The tile numbers that the user has given each meaning."""

    obstacles: Annotated[str, _tile_option(meanings.OBSTACLE)] = ""
    ground: Annotated[str, _tile_option(meanings.GROUND)] = ""
    lights: Annotated[str, _tile_option(meanings.LIGHT)] = ""
    start1: Annotated[str, _tile_option(meanings.START_1)] = ""
    start2: Annotated[str, _tile_option(meanings.START_2)] = ""
    off_map: Annotated[str, _tile_option(meanings.OFF_MAP)] = ""
    ignore: Annotated[str, _tile_option(meanings.IGNORED)] = ""


def source_tiles(path: Path) -> list[SourceTile]:
    """Return the tile picker's entries: the tiles that the map uses, in layers or as objects."""
    tiled = read_map(path)
    tilesets, cells = Tilesets(path, tiled), _count_tiles(_require_blocks(tiled))
    of_objects = defaultdict[int, list[TileMeaning | None]](list)
    for entity in ObjectReader(path, tiled, tilesets).entities:
        if entity.tile and entity.tile.gid is not None:
            of_objects[entity.tile.gid].append(entity.shown_meaning or meanings.IGNORED)
    found = []
    for gid in sorted({*cells, *of_objects}):
        info, object_meanings = tilesets.tile(gid), of_objects[gid]
        default = (
            info.meaning
            if cells[gid]
            else object_meanings[0]
            if len(set(object_meanings)) == 1
            else None
        )
        name = info.tile.type or info.tile.class_ or Path(info.tile.image).stem
        name = f"Tile {gid}, {name[:40]}" if name else f"Tile {gid}"
        found.append(
            SourceTile(gid, name, cells[gid], default, len(object_meanings), *info.picture())
        )
    return found


def read_level(path: Path, choices: ImportOptions) -> ImportResult:
    """Import a Tiled map as a level, with notes on the choices that were made."""
    tiled = read_map(path)
    blocks, tilesets = _require_blocks(tiled), Tilesets(path, tiled)
    objects, gids = ObjectReader(path, tiled, tilesets), _count_tiles(blocks)
    shown = {each.tile.gid for each in objects.entities if each.tile and each.tile.gid}
    chosen = chosen_meanings(choices, meanings.MEANINGS, {*gids, *shown})
    meant = {gid: chosen.get(gid) or _declared_meaning(tilesets, gid) for gid in gids}
    builder, starts = _merge_layers(tiled, blocks, meant, chosen)
    builder.notes += [*tilesets.notes, *objects.notes]
    if grid := pixel_grid(tiled):
        place_objects(builder, objects.entities, grid, blocks[0].offset, chosen, starts)
    else:
        builder.place_markers(starts)
        if objects.entities:
            builder.notes.append(
                f"The import passed over {pluralise(len(objects.entities), 'object')}, "
                "because the map does not give the size of its tiles."
            )
    builder.notes += _layer_notes(tiled, blocks)

    own_properties = {
        name.removeprefix(f"{PREFIX}."): value
        for name, value in properties_by_name(tiled.properties).items()
        if name.startswith(f"{PREFIX}.")
    }
    imported = builder.build(path, _origin(own_properties))
    level = imported.level
    for option in options_of(DuelLevel):
        if option.name in own_properties and option.name != "top":
            level = with_option(level, option.name, own_properties[option.name])
    others = [*tilesets.files, *objects.template_files]
    return replace(imported, level=validated_level(level), other_inputs=others)


def _require_blocks(tiled: Map) -> list[TileBlock]:
    if blocks := tile_blocks(tiled.layers):
        return blocks
    raise Refused("it has no tiles")


def _count_tiles(blocks: list[TileBlock]) -> Counter[int]:
    gids, counts = np.unique(np.concatenate([each.tiles for each in blocks]), return_counts=True)
    return Counter(dict(zip(gids.tolist(), counts.tolist(), strict=True)))


def _declared_meaning(tilesets: Tilesets, gid: int) -> TileMeaning:
    info = tilesets.tile(gid)
    if meaning := info.meaning:
        return meaning
    known = ", ".join(PROPERTY_VALUES)
    raise Refused(f"tile {gid} has `{PREFIX}` set to {info.declared!r:.40}; choose from {known}")


def _merge_layers(
    tiled: Map,
    blocks: list[TileBlock],
    meant: Mapping[int, TileMeaning],
    chosen: Mapping[TileId, TileMeaning],
) -> tuple[MapBuilder, list[Marker]]:
    """Merge the tile layers. Return the builder, with ground under the starts, and the starts."""
    ends = np.array([[cells.min(0), cells.max(0)] for cells in (each.cells for each in blocks)])
    low, high = ends[:, 0].min(0), ends[:, 1].max(0)
    if (high - low >= MAX_SIDE).any():
        raise Refused(TOO_LARGE)

    gids = np.array(sorted(meant))
    code_of = np.array([meanings.CODES.get(meant[g], _EMPTY) for g in gids.tolist()], np.uint8)
    codes = np.full((high - low + 1).tolist(), _EMPTY, np.uint8)  # by column and row
    deciding = np.zeros(codes.shape, np.uint32)  # the tile that gave each cell its code
    for tile_block in blocks:
        at = tuple((tile_block.cells - low).T)
        old, new = codes[at], code_of[np.searchsorted(gids, tile_block.tiles)]
        # In any layer, off the map beats an obstacle, which beats the rest. Ground hides nothing.
        keep_old = (old == OUTSIDE) | ((old == OBSTACLE) & (new != OUTSIDE))
        keep_old |= (new == _EMPTY) | ((new == GROUND) & (old != _EMPTY))
        codes[at] = np.where(keep_old, old, new)
        deciding[at] = np.where(keep_old, deciding[at], tile_block.tiles)
    codes[codes == _EMPTY] = OUTSIDE

    is_start = np.isin(codes, STARTS)
    codes[is_start] = GROUND
    start_cells = zip(
        (np.argwhere(is_start) + low).tolist(), deciding[is_start].tolist(), strict=True
    )
    starts = [marker_for(f"tile {g}", (x, y), meant[g], g in chosen) for (x, y), g in start_cells]
    builder = MapBuilder(
        codes,
        as_field(low),
        "pointy" if tiled.staggeraxis == "y" else "flat",
        tiled.staggerindex == "even",
    )
    return builder, starts


def _layer_notes(tiled: Map, blocks: list[TileBlock]) -> Iterator[str]:
    images = [
        quoted(each.name) for each, _ in flatten_layers(tiled.layers) if each.type == "imagelayer"
    ]
    if images:
        names = list_first_few(images)
        yield f"The import passed over {pluralise(len(images), 'image layer')}: {names}."
    layers = {id(each.layer): each for each in blocks}.values()
    if hidden := [quoted(each.layer.name) for each in layers if not each.layer.visible]:
        yield f"Tiles count even where their layer is hidden, as in {list_first_few(hidden)}."
    if moved := [quoted(each.layer.name) for each in layers if each.offset != blocks[0].offset]:
        names = list_first_few(moved)
        yield f"Tiles stay in their cells, whatever the offset in pixels of {names}."


def _origin(ours: dict[str, Any]) -> tuple[int, int] | None:
    """Return the field of the first cell, if the map is one that Gridwright exported."""
    found = re.fullmatch(r"(-?\d{1,4}), *(-?\d{1,4})", str(ours.get("origin")))
    if found and max(abs(int(found[1])), abs(int(found[2]))) <= MAX_COORDINATE:
        return int(found[1]), int(found[2])
    return None
