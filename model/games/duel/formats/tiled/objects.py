"""The objects of a map's object layers, completed from their templates, and what they mean."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from model.core.errors import Refused
from model.core.text import pluralise, quoted
from model.files.tile_mapping import TileMeaning
from model.files.tiled.files import read_template, referenced_path
from model.files.tiled.objects import MAX_TEMPLATES, ObjectConverter
from model.files.tiled.schema import (
    PREFIX,
    TILE_BITS,
    Layer,
    Map,
    MapObject,
    Offset,
    Template,
    flatten_layers,
    properties_by_name,
)
from model.games.duel.formats.meanings import LIGHT, OBSTACLE, START_1, START_2
from model.games.duel.formats.tiled.names import ParsedName, parse_name
from model.games.duel.formats.tiled.tilesets import TileInfo, Tilesets, cause_of

MAX_OBJECTS = 10_000
MAX_CORNERS = 1000  # of one polygon or polyline
MAX_ALL_CORNERS = 200_000
_NUMBER_PROPERTIES = ("player", "team", "side", "seat")


@dataclass(frozen=True)
class ResolvedObject:
    """An object with all that it inherits from its template, its tile and its layer."""

    object: MapObject
    tile: TileInfo | None
    offset: Offset  # of its layer and that layer's groups
    meaning: TileMeaning | None  # by what the file says; START_1 stands for a start of any player
    number: int | None  # the player whose start it is, if the file says
    has_unknown_words: bool  # its name or class has words that are unknown

    @property
    def name(self) -> str:
        """What a note calls it."""
        own = self.object
        if text := own.name or own.type or own.class_:
            return quoted(text)
        return "an object" if own.id is None else f"object {own.id}"

    @property
    def shown_meaning(self) -> TileMeaning | None:
        """The meaning as the tile picker shows it, where the second start has its own."""
        return START_2 if (self.meaning, self.number) == (START_1, 2) else self.meaning


class ObjectReader:
    """Reads all of a map's objects into `entities`, with `notes` on those that it cannot read."""

    def __init__(self, path: Path, tiled: Map, tilesets: Tilesets) -> None:
        self.entities: list[ResolvedObject] = []
        self.notes: list[str] = []
        self.template_files: list[Path] = []
        self._folder, self._tilesets = path.parent, tilesets
        self._templates: dict[str, tuple[dict[str, Any], TileInfo | None]] = {}
        self._converter = ObjectConverter(MAX_CORNERS, MAX_ALL_CORNERS)
        layers = [
            (layer, offset) for layer, offset in flatten_layers(tiled.layers) if layer.objects
        ]
        count = sum(len(layer.objects or ()) for layer, _ in layers)
        if count > MAX_OBJECTS:
            self.notes.append(
                f"All {count:,} objects were passed over, since the limit is {MAX_OBJECTS:,}."
            )
            return
        errors = []
        for layer, offset in layers:
            for content in layer.objects or ():
                try:
                    own, tile = self._apply_template(content)
                except Refused as error:
                    errors.append(f"in the layer {quoted(layer.name)}: {error!s:.100}")
                else:
                    self.entities.append(_resolve_object(own, tile, layer, offset))
        if errors:
            unread = pluralise(len(errors), "object")
            self.notes.append(f"{unread} could not be read, starting with one {errors[0]}.")

    def _apply_template(self, content: Any) -> tuple[MapObject, TileInfo | None]:
        own, tile = self._converter.convert(content), None
        if own.template:
            base, tile = self._template(own.template)
            own = self._converter.with_template(content, own, base)
        return own, self._tilesets.tile(own.gid & TILE_BITS) if own.gid & TILE_BITS else tile

    def _template(self, name: str) -> tuple[dict[str, Any], TileInfo | None]:
        if name not in self._templates:
            self._templates[name] = {}, None
            path = Path(os.path.normpath(referenced_path(self._folder, name)))
            if len(self._templates) == MAX_TEMPLATES + 1:
                self.notes.append(f"Only the first {MAX_TEMPLATES} templates were read.")
            elif len(self._templates) <= MAX_TEMPLATES:
                self.template_files.append(path)
                try:
                    self._templates[name] = self._unpack_template(read_template(path), path.parent)
                except (Refused, ValueError) as error:
                    self.notes.append(
                        f"The template {quoted(path.name)} could not be read "
                        f"({cause_of(error, path)}), so its objects lack what it would give them."
                    )
        return self._templates[name]

    def _unpack_template(
        self, template: Template, folder: Path
    ) -> tuple[dict[str, Any], TileInfo | None]:
        gid = self._converter.convert(template.object).gid & TILE_BITS
        if not gid or not template.tileset:
            return template.object, None
        return template.object, self._tilesets.template_tile(folder, template.tileset, gid)


def _resolve_object(
    own: MapObject, tile: TileInfo | None, layer: Layer, offset: Offset
) -> ResolvedObject:
    """Work out what an object means.

    The first text that has a meaning decides. A start's number may come from another text.
    """
    properties = {name.lower(): value for name, value in properties_by_name(own.properties).items()}
    declared, name = _parse_property(properties.get(PREFIX)), _parse_label(own.name)
    if declared and not (declared[0] and declared[0].meaning):
        return ResolvedObject(own, tile, offset, None, None, has_unknown_words=True)
    kind, from_tile = _parse_label(own.type or own.class_), []
    if tile:
        from_tile = _parse_property(tile.declared)
        from_tile += [] if kind else _parse_label(tile.tile.type or tile.tile.class_)
    doubtful = None in kind + name + from_tile
    from_layer = _parse_property(properties_by_name(layer.properties).get(PREFIX))
    if not doubtful:  # a layer's name does not speak for an object that says it is something else
        from_layer += _parse_label(layer.class_) + _parse_label(layer.name)
    stated = [each for key in _NUMBER_PROPERTIES for each in _parse_property(properties.get(key))]

    by_rank = filter(None, declared + kind + name + from_tile + from_layer)
    meaning = next((each.meaning for each in by_rank if each.meaning), None)
    by_rank = filter(None, declared + name + stated + kind + from_tile + from_layer)
    numbers = (each.number for each in by_rank if each.meaning in (meaning, None))
    number = next((each for each in numbers if each is not None), None)
    return ResolvedObject(own, tile, offset, meaning, number, doubtful and not declared)


def _parse_property(value: object) -> list[ParsedName | None]:
    """Return a list of the property's parsed value, or an empty list if it is not set."""
    return [] if value in (None, "") else [parse_name(str(value))]


def _parse_label(text: str) -> list[ParsedName | None]:
    """Parse a name or class like a property, except that only starts, lights and obstacles count.

    A name such as "Ground" is no order to clear the map.
    """
    return [
        each if each and each.meaning in (None, START_1, LIGHT, OBSTACLE) else None
        for each in _parse_property(text)
    ]
