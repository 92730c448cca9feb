"""Obstacles whose kind is a tree, a bench or the like become scenery again."""

import math
from collections import Counter
from collections.abc import Sequence

import msgspec
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.core.options import options_of
from model.core.text import list_first_few, pluralise
from model.games.park.formats.features import Feature
from model.games.park.formats.shapes import ground_of, places_of
from model.games.park.formats.tolerance import Tolerance, same_value
from model.games.park.level import MAX_SCENERY, SCENERY_KINDS, ParkLevel, Scenery
from model.games.park.outlines import scenery_shape
from model.geometry.polygons import Position


def read_scenery(
    features: Sequence[Feature], stored: ParkLevel | None, tolerance: Tolerance, notes: list[str]
) -> tuple[tuple[Scenery, ...], list[Feature]]:
    """Return the scenery among the features, and all the other features in their order."""
    old = stored.scenery if stored else ()
    found = [
        Feature(each.role, part, each.properties, each.label)
        for each in filter(_is_scenery, features)
        for part in shapely.get_parts(each.geometry)
        if not part.is_empty
    ]
    if len(found) > MAX_SCENERY:
        raise Refused(f"it has more than the limit of {MAX_SCENERY:,} pieces of scenery")
    places = tolerance.snapped([places_of(each)[0] for each in found], [each.at for each in old])
    old_by_place = {each.at: each for each in old}
    pieces, reshaped = [], []
    for feature, at in zip(found, places, strict=True):
        if piece := _piece_of(feature, at, old_by_place.get(at), tolerance):
            pieces.append(piece)
        else:
            reshaped.append(Feature("obstacle", feature.geometry, {"kind": "trees"}, feature.label))
    if reshaped:
        names = list_first_few([each.label for each in reshaped])
        notes.append(f"Scenery cannot have the shape of {names}, so trees stand there instead.")
    others = [*(each for each in features if not _is_scenery(each)), *reshaped]
    if Counter(pieces) == Counter(old):
        return old, others
    if stored:
        notes.append(f"The scenery was edited, and now has {pluralise(len(pieces), 'piece')}.")
    return tuple(pieces), others


def _is_scenery(feature: Feature) -> bool:
    return feature.role == "obstacle" and feature.properties.get("kind") in SCENERY_KINDS


def _piece_of(
    feature: Feature, at: Position, old: Scenery | None, tolerance: Tolerance
) -> Scenery | None:
    """Return the piece that a feature shows, or None if no piece has its shape."""
    details = {}
    for option in options_of(Scenery):
        given = feature.properties.get(option.name)
        if option.name in ("angle", "size") and given is not None:
            try:
                details[option.name] = option.parse(given)
            except Refused as error:
                raise Refused(f"in {feature.label}, {error}") from None
    if old and same_value(details.get("angle"), old.angle):
        details["angle"] = old.angle
    piece = Scenery(feature.properties["kind"], *at, **details)
    if isinstance(feature.geometry, shapely.Point):
        return piece
    shape = ground_of(feature)
    # If the outline is as it was, then any edit was made to the properties.
    if any(each and tolerance.same_shape(shape, scenery_shape(each)) for each in (piece, old)):
        return piece
    return _fitted(piece, shape, tolerance)


def _fitted(piece: Scenery, shape: BaseGeometry, tolerance: Tolerance) -> Scenery | None:
    """Return the piece turned and sized to cover the shape, if it can be."""
    if shape.is_empty:
        return None
    size = round(100 * math.sqrt(shape.area / scenery_shape(replace(piece, size=100)).area))
    corners = shapely.get_coordinates(shapely.oriented_envelope(shape))
    angles = [math.degrees(math.atan2(y, x)) for x, y in (corners[1:] - corners[:-1]).tolist()]
    roomy = Tolerance(tolerance.metres + 0.005)  # a size is a whole percentage
    for angle in sorted(angles, key=lambda each: abs((each - piece.angle + 180) % 360 - 180)):
        fields = msgspec.to_builtins(piece) | {"angle": round(angle, 1) + 0.0, "size": size}
        try:
            fitted = msgspec.convert(fields, Scenery)
        except msgspec.ValidationError:  # it is too large or too small
            return None
        if roomy.same_shape(shape, scenery_shape(fitted)):
            return fitted
    return None
