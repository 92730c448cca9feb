"""A file's features become a park.

An export also stores the level as it was drawn. The features always decide: the stored level
supplies only what they cannot say, and only where it still agrees with them.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.options import options_of
from model.core.registry import game_named
from model.core.text import list_first_few, pluralise, quoted
from model.files import json_io
from model.files.importing import ImportResult
from model.files.levels import level_from_json, validated_level
from model.games.park.formats.features import FEATURE_ROLES, NODE_FIELDS, Feature
from model.games.park.formats.ground_import import read_areas
from model.games.park.formats.scenery_import import read_scenery
from model.games.park.formats.shapes import check_geometry, places_of
from model.games.park.formats.target_import import read_targets, with_missing_spots
from model.games.park.formats.tolerance import Tolerance, same_value
from model.games.park.level import MAX_NODES, ROLE_NAMES, ParkLevel

# The properties that are read of any feature but a target, which keeps all of its own.
_READ_PROPERTIES = {"role", "kind", "angle", "size", "width", "target"}


def may_be_park(data: bytes) -> bool:
    """Return false quickly for most other files, so that they are not parsed twice."""
    text = data.replace(b"\0", b"").lower()  # UTF-16 has a zero beside each letter
    return any(word in text for word in (b"walkable", b'"park"', b"pixels_per_unit"))


def stored_park(content: object, notes: list[str]) -> ParkLevel | None:
    """Return the level that an export stored, from its parsed JSON or its text, if it is whole."""
    if content is None:
        return None
    try:
        level = level_from_json(
            json_io.parse(content.encode()) if isinstance(content, str) else content
        )
        if not isinstance(level, ParkLevel):
            raise Refused("it is not a park")
    except Refused as error:
        notes.append(f"The drawing that the export stored cannot be used: {error}.")
        return None
    return level


def park_from(
    path: Path,
    features: Sequence[Feature],
    stored: ParkLevel | None,
    tolerance: Tolerance,
    notes: list[str],
    options: Mapping[str, object] | None = None,
) -> ImportResult:
    """Return the park that the features describe. `options` are those that the file states."""
    known = _with_known_roles(features, notes)
    check_geometry(known)
    by_role = defaultdict[str, list[Feature]](list)
    for feature in known:
        by_role[feature.role].append(feature)
    level = _with_options(stored or _blank_park(path, notes), options or {}, bool(stored), notes)
    try:
        level = _with_nodes(level, by_role, tolerance, notes if stored else [])
        targets, spotless = read_targets(
            by_role["target"], by_role["spot"], stored, tolerance, notes
        )
        scenery, others = read_scenery(known, stored, tolerance, notes)
        level = validated_level(replace(level, targets=targets, scenery=scenery))
        level = replace(level, areas=read_areas(others, level, stored, tolerance, notes))
        level = with_missing_spots(validated_level(level), spotless, notes)
    except ValueError as error:  # a level's own checks of its limits
        raise Refused(str(error)) from None
    if level == stored:
        notes.append("The park is as it was exported.")
    return ImportResult(level, notes)


def _with_known_roles(features: Sequence[Feature], notes: list[str]) -> list[Feature]:
    """Return the features that are part of a park, with notes on what is left out."""
    known = [each for each in features if each.role in FEATURE_ROLES and not each.geometry.is_empty]
    if unknown := [each.label for each in features if each.role not in FEATURE_ROLES]:
        notes.append(
            f"The import left out {list_first_few(unknown)}. It takes only shapes and points with "
            f"one of these roles: {', '.join(FEATURE_ROLES)}."
        )
    lost = {
        quoted(name): None
        for each in known
        if each.role != "target"
        for name, value in each.properties.items()
        if name not in _READ_PROPERTIES and value not in (None, "")
    }
    if lost:
        names = list_first_few(list(lost))
        notes.append(f"Only targets keep properties, so other features lost {names}.")
    return known


def _blank_park(path: Path, notes: list[str]) -> ParkLevel:
    notes.append(
        "The file does not hold the park as it was drawn, so it was built from the features: "
        "curves are polygons, and any option that the file does not give is that of a new park."
    )
    level: ParkLevel = game_named(ParkLevel.game).new_level()
    return replace(level, title=path.stem.encode(errors="replace").decode()[:200], areas=())


def _with_options(
    level: ParkLevel, given: Mapping[str, object], is_stored: bool, notes: list[str]
) -> ParkLevel:
    changed = {}
    for option in options_of(ParkLevel):
        if option.name in given:
            value = option.parse(given[option.name])
            if not same_value(value, getattr(level, option.name)):
                changed[option.name] = value
    if changed and is_stored:
        notes.append(f"These options were changed in the file: {', '.join(changed)}.")
    return replace(level, **changed)


def _with_nodes(
    level: ParkLevel, by_role: Mapping[str, list[Feature]], tolerance: Tolerance, notes: list[str]
) -> ParkLevel:
    if sum(len(by_role[role]) for role in (*NODE_FIELDS, "spot")) > MAX_NODES:
        raise Refused(f"it has more than the limit of {MAX_NODES:,} nodes")
    nodes = {}
    for role, name in NODE_FIELDS.items():
        old = getattr(level, name)
        found = [place for feature in by_role[role] for place in places_of(feature)]
        new = nodes[name] = tolerance.restored(found, old)
        if new != old:
            noun = ROLE_NAMES[role].lower()
            notes.append(
                f"The {noun}s were edited. The file has {pluralise(len(new), noun)}, with "
                f"{len(set(new) - set(old)):,} in a new place; the export had {len(old):,}."
            )
    return replace(level, **nodes)
