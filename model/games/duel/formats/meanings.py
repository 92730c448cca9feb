"""What a tile of another program's hex map can become, and the import options that choose it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Meta

from model.files.tile_mapping import SourceTile, TileMapping, TileMeaning
from model.games.duel import grid

GROUND = TileMeaning("ground", "Ground", "are free ground")
OBSTACLE = TileMeaning("obstacles", "Obstacle", "are obstacles")
LIGHT = TileMeaning("lights", "Light", "hold a light")
START_1 = TileMeaning("start1", "Start 1", "mark the first start")
START_2 = TileMeaning("start2", "Start 2", "mark the second start")
# Its flag is not --outside, which would make --out, as short for --output, ambiguous.
OFF_MAP = TileMeaning("off_map", "Off map", "take their cells off the map")
IGNORED = TileMeaning("ignore", "Ignored", "count as if they were not there")

MEANINGS = (GROUND, OBSTACLE, LIGHT, START_1, START_2, OFF_MAP, IGNORED)
CODES = {
    GROUND: grid.GROUND,
    OBSTACLE: grid.OBSTACLE,
    LIGHT: grid.LIGHT,
    START_1: grid.START_1,
    START_2: grid.START_2,
    OFF_MAP: grid.OUTSIDE,
}
START_NUMBERS = {START_1: 1, START_2: 2}


def tile_list_option(meaning: TileMeaning, entry: str, expects: str) -> Meta:
    """Return the option that lists the tiles of one meaning. `entry` is the pattern of one tile."""
    return Meta(
        title=meaning.title,
        description=f"The tiles or terrains of a hex map that {meaning.description}",
        pattern=rf"^[, ]*({entry}([, ]+{entry})*[, ]*)?\Z",
        max_length=30_000,
        extra={"metavar": "ID,…", "expects": expects, "in_form": False},
    )


def tile_mapping(
    question: str, source_tiles: Callable[[Path], Sequence[SourceTile]]
) -> TileMapping:
    """Return what the tile picker needs to ask the user for the meanings of a map's tiles."""
    return TileMapping(question, MEANINGS, source_tiles, (OBSTACLE, GROUND))
