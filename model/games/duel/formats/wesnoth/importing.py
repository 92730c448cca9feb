"""A Wesnoth map becomes a flat-top level, with the starts of its first two sides."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta

from model.core.level import Value
from model.core.text import list_first_few, pluralise, quoted
from model.files.importing import ImportResult
from model.files.tile_mapping import SourceTile, TileId, TileMeaning, chosen_meanings
from model.games.duel.formats import meanings
from model.games.duel.formats.builder import (
    Cell,
    MapBuilder,
    Marker,
    marker_for,
)
from model.games.duel.formats.wesnoth import terrain
from model.games.duel.formats.wesnoth.files import WesnothMap, read_map
from model.games.duel.grid import GROUND, OUTSIDE, STARTS

_ENTRY = r"([A-Z_*][A-Za-z0-9_/|\\^*]{0,11}|side[\d*]{1,9}|at:[^\s,]+)"
_SIDE_COLOURS = ("#8f8578", "#ffffff")
_SIDE_MEANINGS = {1: meanings.START_1, 2: meanings.START_2}


def _terrain_option(meaning: TileMeaning) -> Meta:
    return meanings.tile_list_option(
        meaning, _ENTRY, "Wesnoth's terrain codes, such as Wo,Gg^Fp,Q*"
    )


class ImportOptions(Value, frozen=True):
    """The terrain codes, sides and locations that the user has given each meaning."""

    obstacles: Annotated[str, _terrain_option(meanings.OBSTACLE)] = ""
    ground: Annotated[str, _terrain_option(meanings.GROUND)] = ""
    lights: Annotated[str, _terrain_option(meanings.LIGHT)] = ""
    start1: Annotated[str, _terrain_option(meanings.START_1)] = ""
    start2: Annotated[str, _terrain_option(meanings.START_2)] = ""
    off_map: Annotated[str, _terrain_option(meanings.OFF_MAP)] = ""
    ignore: Annotated[str, _terrain_option(meanings.IGNORED)] = ""


def source_tiles(path: Path) -> list[SourceTile]:
    """Return the tile picker's entries: starts and named locations, then terrains by name."""
    source = read_map(path)
    found = []
    for name, count in sorted(Counter(name for name, _ in source.locations).items()):
        side = _side_number(name)
        title = f"Location {quoted(name)}" if side is None else f"Start of side {side}"
        default = _SIDE_MEANINGS.get(side or 0, meanings.IGNORED)
        found.append(SourceTile(_location_id(name), title, count, default, colours=_SIDE_COLOURS))
    terrains = [
        SourceTile(
            code,
            f"{terrain.name_of(code)}, {code}",
            count,
            terrain.default_meaning(code),
            colours=terrain.colours_of(code),
        )
        for code, count in Counter(chain(*source.rows)).items()
    ]
    return found + sorted(terrains, key=lambda each: each.name)


def read_level(path: Path, choices: ImportOptions) -> ImportResult:
    """Import a Wesnoth map as a level, with notes on the choices that were made."""
    source = read_map(path)
    counts = Counter(chain(*source.rows))
    location_ids = [_location_id(name) for name, _ in source.locations]
    chosen = chosen_meanings(choices, meanings.MEANINGS, [*counts, *location_ids])
    meant = {code: chosen.get(code) or terrain.default_meaning(code) for code in counts}
    code_of = {code: meanings.CODES.get(meaning, OUTSIDE) for code, meaning in meant.items()}
    codes = np.array([[code_of[code] for code in row] for row in source.rows], np.uint8).T

    is_start = np.isin(codes, STARTS)
    codes[is_start] = GROUND
    cells = [(source.rows[y][x], (x + 1, y + 1)) for x, y in np.argwhere(is_start).tolist()]
    markers = [marker_for(code, cell, meant[code], chosen=True) for code, cell in cells]
    markers += [_location_marker(name, cell, chosen) for name, cell in source.locations]

    # In Wesnoth the even columns lie half a hex lower than the odd ones.
    draft = MapBuilder(codes, (1, 1), "flat", even=True)
    draft.notes += _terrain_notes(source, counts, chosen)
    draft.place_markers(markers)
    unused = [each for each in markers if each.meaning in (None, meanings.IGNORED)]
    draft.skip(unused, "location", "without a meaning")
    if meanings.LIGHT not in chosen.values():
        villages = sum(count for code, count in counts.items() if "^V" in code)
        advice = f"To put them on its {pluralise(villages, 'village')}, make *^V* a light."
        draft.notes.append(f"A Wesnoth map has no lights. {advice if villages else ''}".strip())
    return draft.build(path)


def _side_number(name: str) -> int | None:
    return int(name) if name.isdecimal() and len(name) < 10 else None


def _location_id(name: str) -> str:
    return f"at:{name}" if (side := _side_number(name)) is None else f"side{side}"


def _location_marker(name: str, cell: Cell, chosen: Mapping[TileId, TileMeaning]) -> Marker:
    side = _side_number(name)
    title = quoted(name) if side is None else f"side {side}"
    if meaning := chosen.get(_location_id(name)):
        return marker_for(title, cell, meaning, chosen=True)
    return Marker(title, cell, meanings.START_1 if side else None, side)


def _terrain_notes(
    source: WesnothMap, counts: Counter[str], chosen: Mapping[TileId, TileMeaning]
) -> Iterator[str]:
    if source.border:
        yield "The outermost ring of hexes was left out, since in Wesnoth it is only a border."
    unchosen = [code for code, _ in counts.most_common() if code not in chosen]
    defaults = {code: terrain.default_meaning(code) for code in unchosen}
    if walls := [code for code in unchosen if defaults[code] == meanings.OBSTACLE]:
        yield f"Wesnoth's impassable terrain became obstacles: {list_first_few(walls)}."
    elif meanings.OBSTACLE not in chosen.values():
        yield "The map has no impassable terrain, so choose which terrain blocks."
    if gone := [code for code in unchosen if defaults[code] == meanings.OFF_MAP]:
        yield f"Terrain that is no part of the map in Wesnoth was left out: {list_first_few(gone)}."
    if gaps := [c for c in unchosen if defaults[c] == meanings.GROUND and terrain.stops_walkers(c)]:
        codes = list_first_few(gaps)
        yield f"Terrain that stops only walkers, such as chasms, became ground: {codes}."
