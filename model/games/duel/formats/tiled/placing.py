"""Objects become the starts, lights and obstacles of a map that is being imported."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import shapely

from model.core.text import list_first_few, pluralise
from model.files.tile_mapping import TileId, TileMeaning
from model.files.tiled.schema import PREFIX, Offset
from model.games.duel.formats import meanings
from model.games.duel.formats.builder import MapBuilder, Marker, marker_for
from model.games.duel.formats.tiled.objects import ResolvedObject
from model.games.duel.formats.tiled.pixels import PixelGrid
from model.games.duel.formats.tiled.shapes import area_of, middle_of
from model.games.duel.grid import OUTSIDE
from model.games.duel.hexes import Fields, field_block

MAX_COVERED = 1_000_000  # cells in the boxes round all areas together
_AREAS = {meanings.GROUND: "ground", meanings.OBSTACLE: "obstacles", meanings.OFF_MAP: "holes"}
_ADVICE = f"To use one, name it “start 1”, “start 2” or “light”, or set its `{PREFIX}` property."


def place_objects(
    builder: MapBuilder,
    entities: Sequence[ResolvedObject],
    grid: PixelGrid,
    tiles_offset: Offset,
    chosen: Mapping[TileId, TileMeaning],
    tile_starts: Sequence[Marker],
) -> None:
    """Put the objects, and the starts from tile layers, on the map that is being built.

    An object goes on the cell that Tiled shows under it, so the tiles' own offset counts.
    """
    left, top = tiles_offset
    entities = [replace(e, offset=(e.offset[0] - left, e.offset[1] - top)) for e in entities]
    # A spawn that is named "Goblin" yields to one that is named "Player".
    entities.sort(key=lambda each: each.has_unknown_words and each.meaning == meanings.START_1)
    markers = [_marker(entity, grid, chosen) for entity in entities]
    _fill_areas(builder, list(zip(entities, markers, strict=True)), grid)
    builder.place_markers([*tile_starts, *(each for each in markers if each.meaning not in _AREAS)])
    unknown = [each for each in markers if each.meaning is None]
    builder.skip(unknown, "object", "without a meaning", _ADVICE)
    ignored = [each for each in markers if each.meaning == meanings.IGNORED]
    builder.skip(ignored, "object", "set to be ignored")


def _marker(
    entity: ResolvedObject, grid: PixelGrid, chosen: Mapping[TileId, TileMeaning]
) -> Marker:
    x, y = middle_of(entity, grid.cell_size)
    cell, position = grid.cell_at(x, y), grid.axial_at(x, y)
    if entity.tile and entity.tile.gid and (meaning := chosen.get(entity.tile.gid)):
        return marker_for(entity.name, cell, meaning, chosen=True, place=position)
    return Marker(entity.name, cell, entity.meaning, entity.number, position=position)


def _fill_areas(
    builder: MapBuilder, objects: Sequence[tuple[ResolvedObject, Marker]], grid: PixelGrid
) -> None:
    """Paint each area object on the cell of its middle and on every cell whose centre it covers."""
    cells_left, missed, too_large = MAX_COVERED, list[Marker](), list[Marker]()
    first = np.array(builder.corner)
    last = first + builder.codes.shape - 1
    for meaning, noun in _AREAS.items():
        used: list[Marker] = []
        for entity, marker in (each for each in objects if each[1].meaning == meaning):
            cells = np.array([marker.cell])
            if area := area_of(entity):
                left, top, right, bottom = area.bounds
                box = np.add([grid.cell_at(left, top), grid.cell_at(right, bottom)], [[-1], [1]])
                columns, rows = (range(a, b + 1) for a, b in box.clip(first, last).T.tolist())
                if len(columns) * len(rows) > cells_left:
                    too_large.append(marker)
                    continue
                cells_left -= len(columns) * len(rows)
                cells = _covered_cells(area, field_block(columns, rows).reshape(-1, 2), cells, grid)
            cells = cells[((cells >= first) & (cells <= last)).all(axis=1)] - first
            cells = cells[builder.codes[tuple(cells.T)] != OUTSIDE]
            builder.codes[tuple(cells.T)] = meanings.CODES[meaning]
            (used if len(cells) else missed).append(marker)
        if used:
            builder.notes.append(
                f"The map got {noun} from {pluralise(len(used), 'object')}: {list_first_few(used)}."
            )
    builder.skip(missed, "object", "off the map")
    builder.skip(too_large, "object", f"beyond the limit of {MAX_COVERED:,} covered cells")


def _covered_cells(
    area: shapely.Polygon | shapely.LineString, near: Fields, middle: Fields, grid: PixelGrid
) -> Fields:
    shapely.prepare(area)
    if isinstance(area, shapely.Polygon):
        return np.concatenate([middle, near[shapely.intersects_xy(area, grid.centres(near))]])
    # A line takes the cells that it runs through. Its middle may lie off it.
    points = shapely.points(grid.centres(near))
    return np.asarray(near[shapely.dwithin(area, points, max(grid.cell_size) / 2)])
