"""The objects of an orthogonal Tiled map become a park's features."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import shapely
from msgspec import Meta, Struct
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.core.text import list_first_few, quoted
from model.files.disk import read_bytes
from model.files.importing import ImportResult
from model.files.tiled.files import convert, read_map_content, read_template, referenced_path
from model.files.tiled.objects import MAX_TEMPLATES, ObjectConverter, listed_properties, outline_of
from model.files.tiled.schema import (
    PREFIX,
    Layer,
    Map,
    MapObject,
    Offset,
    Properties,
    flatten_layers,
    properties_by_name,
)
from model.games.park.formats.features import (
    FEATURE_ROLES,
    MAX_FEATURES,
    MAX_POINTS,
    OBSTACLE_SURFACES,
    Feature,
)
from model.games.park.formats.importing import may_be_park, park_from, stored_park
from model.games.park.formats.tiled_export import PIXEL_STEP
from model.games.park.formats.tolerance import Tolerance
from model.games.park.level import SCENERY_KINDS, ParkLevel

_ROLES_BY_WORD = {role + ending: role for role in FEATURE_ROLES for ending in ("", "s")}
_XML_TYPES: dict[str, type] = {"int": int, "object": int, "float": float, "bool": bool}
_Origin = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Placing(Struct, rename=lambda name: f"{PREFIX}.{name}"):
    """The map's properties that turn its pixels into metres."""

    pixels_per_unit: Annotated[float, Meta(ge=1, le=1e6)]
    origin_x: _Origin = 0
    origin_y: _Origin = 0


def is_park(path: Path) -> bool:
    """Return whether a file is a Tiled map that was a park's export, or has walkable ground."""
    try:
        content = read_map_content(path) if may_be_park(read_bytes(path)) else {}
        if content.get("orientation") != "orthogonal":
            return False
        tiled = convert(content, Map)
    except Refused:
        return False
    return f"{PREFIX}.pixels_per_unit" in properties_by_name(tiled.properties) or any(
        "walkable" in (role, *map(_stated_role, layer.objects))
        for layer, role in _layers_with_roles(tiled.layers)
        if layer.objects
    )


def read_park(path: Path) -> ImportResult:
    tiled, notes = convert(read_map_content(path), Map), list[str]()
    settings = properties_by_name(tiled.properties)
    if (scale := f"{PREFIX}.pixels_per_unit") not in settings:
        settings[scale] = tiled.tilewidth
        notes.append(f"The map has no property `{scale}`, so one tile was taken as one metre.")
    placing = convert(settings, _Placing)
    reader = _FeatureReader(path.parent, placing, notes)
    features = reader.read(tiled)
    stored = stored_park(settings.get(f"{PREFIX}.level"), notes)
    options = {
        name: settings[f"{PREFIX}.{name}"]
        for name in ParkLevel.__struct_fields__
        if f"{PREFIX}.{name}" in settings
    }
    tolerance = Tolerance(rounding=PIXEL_STEP / placing.pixels_per_unit)
    imported = park_from(path, features, stored, tolerance, notes, options)
    return replace(imported, other_inputs=list(reader.templates))


class _FeatureReader:
    """Reads a map's objects as features in metres."""

    def __init__(self, folder: Path, placing: _Placing, notes: list[str]) -> None:
        self.templates: dict[Path, dict[str, Any]] = {}
        self._folder, self._placing, self._notes = folder, placing, notes
        self._converter = ObjectConverter(MAX_POINTS, MAX_POINTS)

    def read(self, tiled: Map) -> list[Feature]:
        layers = list(flatten_layers(tiled.layers))
        if sum(len(layer.objects or ()) for layer, _ in layers) > MAX_FEATURES:
            raise Refused(f"it has more than the limit of {MAX_FEATURES:,} objects")
        features = []
        for (layer, offset), (_, role) in zip(
            layers, _layers_with_roles(tiled.layers), strict=True
        ):
            for number, content in enumerate(layer.objects or (), 1):
                try:
                    features.append(self._feature(content, role, offset, number))
                except Refused as error:
                    where = f"object number {number} of the layer {quoted(layer.name)}"
                    raise Refused(f"{where} cannot be read: {error}") from None
        if tiles := [quoted(layer.name) for layer, _ in layers if layer.type == "tilelayer"]:
            self._notes.append(f"A park has no tiles, so {list_first_few(tiles)} was left out.")
        if hidden := [quoted(each.name) for each, _ in layers if not each.visible and each.objects]:
            names = list_first_few(hidden)
            self._notes.append(f"Objects count even where their layer is hidden, as in {names}.")
        return features

    def _feature(self, content: Any, layer_role: str, offset: Offset, number: int) -> Feature:
        own = self._converter.convert(content)
        is_picture = bool(own.gid)
        if own.template:
            template = self._template(own.template)
            own = self._converter.with_template(content, own, template)
            is_picture |= "gid" in template
        properties = _typed_values(own.properties)
        class_ = (own.type or own.class_).strip().lower()
        role = _role_named(properties.get("role") or class_)
        if not role and class_ in (*OBSTACLE_SURFACES, *SCENERY_KINDS):
            role, properties = "obstacle", {"kind": class_} | properties
        elif not class_ and not properties.get("role"):
            role = layer_role
        if role == "target" and own.name:
            properties["name"] = own.name
        label = f"object {number if own.id is None else own.id}"
        if is_picture or own.text is not None:  # its box is that of a picture, not of any ground
            role, label = "", f"{'tile' if is_picture else 'text'} {label}"
        return Feature(role, self._geometry(own, offset), properties, label)

    def _template(self, name: str) -> dict[str, Any]:
        if (path := referenced_path(self._folder, name)) not in self.templates:
            if len(self.templates) == MAX_TEMPLATES:
                raise Refused(f"the map has more than the limit of {MAX_TEMPLATES} templates")
            try:
                self.templates[path] = read_template(path).object
            except ValueError:  # no path can have such a name
                raise Refused(f"its template {quoted(name)} does not exist") from None
            self._converter.convert(self.templates[path])
        return self.templates[path]

    def _geometry(self, own: MapObject, offset: Offset) -> BaseGeometry:
        placing = self._placing
        points = np.array(outline_of(own, offset)) / placing.pixels_per_unit
        # Rounded, so that the corners which two objects share are equal again.
        points = (points + np.array([placing.origin_x, placing.origin_y])).round(7)
        if own.point or len(points) < 2 or (not own.polygon and (points == points[0]).all()):
            return shapely.Point(points[0])
        if own.polyline or len(points) == 2:
            return shapely.LineString(points)
        return shapely.Polygon(points)


def _layers_with_roles(layers: Sequence[Layer], inherited: str = "") -> Iterator[tuple[Layer, str]]:
    """Yield every layer, in the order of `flatten_layers`, with the role that it gives objects."""
    for layer in layers:
        words = properties_by_name(layer.properties).get("role"), layer.class_, layer.name
        role = next(filter(None, map(_role_named, words)), inherited)
        yield layer, role
        yield from _layers_with_roles(layer.layers, role)


def _stated_role(content: Any) -> str:
    """Return the role that an object states itself. The object has not been checked yet."""
    if not isinstance(content, dict):
        return ""
    given = content.get("properties")
    listed = [each for each in given if isinstance(each, dict)] if isinstance(given, list) else []
    role = properties_by_name(listed).get("role")
    return _role_named(role or content.get("type") or content.get("class"))


def _role_named(word: object) -> str:
    return _ROLES_BY_WORD.get(str(word).strip().lower(), "")


def _typed_values(properties: Properties | None) -> dict[str, Any]:
    """Return properties by name, each with its type. In XML every value is text."""
    values: dict[str, Any] = {}
    for each in listed_properties(properties):
        name, kind, value = str(each.get("name")), str(each.get("type")), each.get("value")
        try:
            values[name] = convert(value, _XML_TYPES[kind]) if kind in _XML_TYPES else value
        except Refused:
            raise Refused(f"its {kind} property {quoted(name)} is {value!r:.40}") from None
        if kind == "class":
            values[name] = {}
    return values
