"""A file's footprints and spots become targets."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import shapely
from msgspec.structs import replace
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.core.options import options_of
from model.core.text import list_first_few, quoted
from model.files.levels import validated_level
from model.games.park.formats.features import TARGET_FIELDS, Feature, as_one_ring
from model.games.park.formats.pieces import ring_of
from model.games.park.formats.shapes import ground_of, places_of
from model.games.park.formats.tolerance import Tolerance, plain_text, rounded, same_value
from model.games.park.level import (
    MAX_FOOTPRINT_CORNERS,
    MAX_PROPERTIES,
    MAX_SPOTS,
    MAX_TARGETS,
    RESERVED_PROPERTIES,
    ParkLevel,
    Property,
    Target,
)
from model.games.park.outlines import footprint_shape
from model.games.park.spots import SpotFinder
from model.games.park.targets import footprint_in, new_target, usual_box, with_spots
from model.geometry.polygons import Position

_PLAIN = Target("", 0, 0)  # it has the value of each property that a feature leaves out


@dataclass
class _Draft:
    """A target's feature, with what has been found to belong to it."""

    feature: Feature
    number: float | None  # the `target` that its spots refer to
    old: Target | None  # what the export had under that number
    spots: list[Position] = field(default_factory=list)


def read_targets(
    footprints: Sequence[Feature],
    spots: Sequence[Feature],
    stored: ParkLevel | None,
    tolerance: Tolerance,
    notes: list[str],
) -> tuple[tuple[Target, ...], list[int]]:
    """Return the targets in tour order, and the indices of those that the file gives no spot."""
    if len(footprints) > MAX_TARGETS:
        raise Refused(f"it has more than the limit of {MAX_TARGETS:,} targets")
    old: dict[float | None, Target] = dict(enumerate(stored.targets if stored else (), 1))
    drafts = []
    for feature in sorted(footprints, key=_tour_order):
        number = _as_number(feature.properties.get("target"))
        drafts.append(_Draft(feature, number, old.get(number)))
    _hand_out_spots(spots, drafts, notes)
    targets: list[Target] = []
    remarks = defaultdict[str, list[str]](list)  # the targets that each sentence is about
    for draft in drafts:
        try:
            target, sentences = _target_of(draft, tuple(targets), tolerance)
        except Refused as error:
            raise Refused(f"in the target that is {draft.feature.label}, {error}") from None
        targets.append(target)
        if stored and not draft.old:
            sentences.append("The file adds {}.")
        for sentence in sentences:
            remarks[sentence].append(quoted(target.name))
    numbers = [draft.number for draft in drafts if draft.old]
    if gone := [quoted(target.name) for number, target in old.items() if number not in numbers]:
        remarks["The file no longer has {}."] = gone
    notes += (sentence.format(list_first_few(names)) for sentence, names in remarks.items())
    if len(set(numbers)) < len(numbers):
        notes.append("A target was copied. Each of its spots went to the nearest of the copies.")
    elif numbers != [number for number in old if number in numbers]:
        notes.append("The tour order was changed in the file.")
    return tuple(targets), [index for index, draft in enumerate(drafts) if not draft.spots]


def with_missing_spots(level: ParkLevel, indices: Sequence[int], notes: list[str]) -> ParkLevel:
    """Return the level with a spot by the path for each of these targets."""
    if not indices:
        return level
    finder, targets = SpotFinder(level), list(level.targets)
    for index in indices:
        spots = finder.places(index, 1) or [targets[index].at]
        targets[index] = replace(with_spots(targets[index], spots), auto_spots=True)
    names = list_first_few([quoted(targets[index].name) for index in indices])
    notes.append(f"The file has no spot for {names}, so the import placed one.")
    return validated_level(replace(level, targets=tuple(targets)))


def _tour_order(feature: Feature) -> float:
    if (given := feature.properties.get("order")) in (None, ""):
        return math.inf
    if (order := _as_number(given)) is None:
        raise Refused(f"the order of {feature.label} must be a number, not {given!r:.40}")
    return order


def _as_number(value: Any) -> float | None:
    try:
        return number if math.isfinite(number := float(value)) else None
    except (TypeError, ValueError, OverflowError):
        return None


def _hand_out_spots(spots: Sequence[Feature], drafts: Sequence[_Draft], notes: list[str]) -> None:
    """Give each spot to the target that it names, or else to the nearest."""
    by_key = defaultdict[float | str | None, list[_Draft]](list)
    for draft in drafts:
        by_key[str(draft.feature.properties.get("name"))].append(draft)
        if draft.number is not None:
            by_key[draft.number].append(draft)
    orphans, unnamed = [], []
    trees: dict[int, shapely.STRtree] = {}  # of each list of possible owners
    for spot in spots:
        key = spot.properties.get("target")
        names_one = key not in (None, "")
        owners = (by_key.get(_as_number(key)) or by_key.get(str(key))) if names_one else drafts
        if not owners:
            orphans.append(spot.label)
            continue
        if not names_one:
            unnamed.append(spot.label)
        for place in places_of(spot):
            if id(owners) not in trees:
                trees[id(owners)] = shapely.STRtree([each.feature.geometry for each in owners])
            owner = owners[int(trees[id(owners)].query_nearest(shapely.Point(place)).min())]
            owner.spots.append(place)
            if len(owner.spots) > MAX_SPOTS:
                label = owner.feature.label
                raise Refused(f"{label} has more than the limit of {MAX_SPOTS} spots for a target")
    if orphans:
        notes.append(f"A spot without its target was left out: {list_first_few(orphans)}.")
    if unnamed:
        notes.append(f"A spot that names no target went to the nearest: {list_first_few(unnamed)}.")


def _target_of(
    draft: _Draft, earlier: tuple[Target, ...], tolerance: Tolerance
) -> tuple[Target, list[str]]:
    """Return a draft's target, and notes on it that have a place for its name."""
    old, given, notes = draft.old, draft.feature.properties, list[str]()
    fields = _standard_fields(given, old or _PLAIN)
    fields["properties"] = _custom_properties(given, old or _PLAIN, notes)
    if old and any(repr(value) != repr(getattr(old, name)) for name, value in fields.items()):
        notes.append("The properties of {} were changed in the file.")
    if isinstance(draft.feature.geometry, shapely.Point):
        box = usual_box(places_of(draft.feature)[0], fields["kind"])
        outline = footprint_in(box, fields["kind"])
    else:
        outline = _outline(ground_of(draft.feature), old, tolerance, notes)
    fresh = new_target(earlier, *outline, fields["kind"]) if outline[0] else None
    if not old:
        assert fresh
        target = replace(fresh, **fields | {"name": fields["name"] or fresh.name}, auto_spots=False)
    elif fresh:
        target = replace(old, **fields, footprint=outline[0], smooth=outline[1], auto_spots=False)
        notes.append("The footprint of {} was changed in the file.")
    else:
        target = replace(old, **fields)
    spots = tolerance.restored(draft.spots, target.spots) or (target.at,)
    if spots != target.spots:
        if spots[0] != target.at and not target.footprint:  # or it would follow the spot
            target = replace(target, footprint=target.corners, smooth=False)
        (x, y), *more = spots
        target = replace(target, x=x, y=y, more_spots=tuple(more), auto_spots=False)
        if old and draft.spots:
            notes.append("The spots of {} were changed in the file.")
    return target, notes


def _standard_fields(given: Mapping[str, Any], old: Target) -> dict[str, Any]:
    fields = {}
    for option in options_of(Target):
        if option.name in TARGET_FIELDS:
            value, stored = given.get(option.name), getattr(old, option.name)
            value = getattr(_PLAIN, option.name) if value in (None, "") else option.parse(value)
            fields[option.name] = stored if same_value(value, stored) else value
    return fields


def _custom_properties(
    given: Mapping[str, Any], old: Target, notes: list[str]
) -> tuple[Property, ...]:
    """Return the designer's own properties. Those that the export had keep their order."""
    # A GIS tool gives every feature every column, with null where it has no value.
    found = {k: v for k, v in given.items() if k not in RESERVED_PROPERTIES and v is not None}
    if any(isinstance(value, list | dict) for value in found.values()):
        notes.append(
            "A property of {} was left out, since it is not text, a number, true or false."
        )
        found = {key: value for key, value in found.items() if not isinstance(value, list | dict)}
    if len(found) > MAX_PROPERTIES:
        raise Refused(f"there are more than the limit of {MAX_PROPERTIES} properties")
    kept, keys = [], {plain_text(key): key for key in found}
    for name, stored in old.properties:
        if (key := name if name in found else keys.get(plain_text(name), "")) in found:
            value = found.pop(key)
            kept.append((name, stored if same_value(value, stored) else value))
    for name, value in found.items():
        if isinstance(value, float) and not math.isfinite(value):
            raise Refused(f"the property {quoted(name)} is not a finite number")
    return (*kept, *found.items())


def _outline(
    shape: BaseGeometry, old: Target | None, tolerance: Tolerance, notes: list[str]
) -> tuple[tuple[Position, ...], bool]:
    """Return a footprint's corners and whether it is smooth, or no corners if it is the old one."""
    if old:
        was = footprint_shape(old)
        if any(tolerance.same_shape(shape, each) for each in (was, as_one_ring(was))):
            return (), False
        if not shape.is_empty and not was.is_empty:
            dx, dy = shape.bounds[0] - was.bounds[0], shape.bounds[1] - was.bounds[1]
            if tolerance.same_shape(
                shape, affinity.translate(was, dx, dy)
            ):  # so curves stay curves
                corners = tuple(rounded((x + dx, y + dy)) for x, y in old.corners)
                return corners, old.smooth and bool(old.footprint)
    if shape.is_empty:
        raise Refused("the footprint has no area")
    parts = shapely.get_parts(shape)
    whole = ring = as_one_ring(parts[0] if len(parts) == 1 else shape)
    error = tolerance.metres
    while shapely.get_num_coordinates(ring) > MAX_FOOTPRINT_CORNERS + 1:
        ring, error = whole.simplify(error), 1.5 * error
    if not tolerance.same_shape(ring, shape):
        notes.append(
            f"The footprint of {{}} was simplified to one outline of at most "
            f"{MAX_FOOTPRINT_CORNERS} corners."
        )
    return tuple(map(rounded, ring_of(ring))), False
