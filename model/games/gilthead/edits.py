"""The edits of a Gilthead level. A selection is a set of indices of blueprints."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from model.core.edits import Edits, Selection
from model.core.errors import Refused
from model.core.level import Value
from model.core.medals import without_medals
from model.core.options import with_option
from model.games.gilthead.blocks import Block
from model.games.gilthead.level import (
    MAX_BLUEPRINTS,
    MAX_RIVER_LIST,
    MAX_TARGETS,
    Blueprint,
    GiltheadLevel,
)


class GiltheadEdits(Edits[GiltheadLevel]):
    """Edits the list of blueprints."""

    def select_all(self, level: GiltheadLevel) -> Selection:
        return frozenset(range(len(level.blueprints)))

    def existing(self, level: GiltheadLevel, selection: Selection) -> Selection:
        return selection & self.select_all(level)

    def properties(self, level: GiltheadLevel, selection: Selection) -> tuple[str, Value] | None:
        if len(selection) != 1:
            return None
        (number,) = selection
        return f"Blueprint {number + 1}", level.blueprints[number]

    def unused_options(self, level: GiltheadLevel) -> frozenset[str]:
        unused = {"river", "knots", "cedar", "fish", "boxes"} if level.river_list else set()
        if level.river_list or not level.boxes:
            unused.add("box_kind")
        if level.rat_then == level.rat_last == "random":  # a further rule shows once it has a use
            unused |= {"rat_last", "rat_then"} if level.rat == "random" else {"rat_last"}
        return frozenset(unused)

    def set_property(
        self, level: GiltheadLevel, selection: Selection, name: str, value: Any
    ) -> GiltheadLevel:
        (number,) = selection
        old = level.blueprints[number]
        new = _with_height(old, value) if name == "height" else with_option(old, name, value)
        return _with_blueprint(level, number, new)

    def move(
        self, level: GiltheadLevel, selection: Selection, dx: int, dy: int
    ) -> tuple[GiltheadLevel, Selection]:
        """Move the blueprints later in the list for right or down, and earlier for left or up."""
        direction = (dx + dy > 0) - (dx + dy < 0)
        step = (len(selection) + 0.5) * direction
        order = sorted(range(len(level.blueprints)), key=lambda n: n + step * (n in selection))
        moved = frozenset(place for place, number in enumerate(order) if number in selection)
        return _with_blueprints(level, [level.blueprints[number] for number in order]), moved

    def delete(self, level: GiltheadLevel, selection: Selection) -> GiltheadLevel:
        kept = [each for number, each in enumerate(level.blueprints) if number not in selection]
        return _with_blueprints(level, kept)

    def copy(self, level: GiltheadLevel, selection: Selection) -> GiltheadLevel | None:
        chosen = tuple(level.blueprints[number] for number in sorted(selection))
        return GiltheadLevel(blueprints=chosen) if chosen else None

    def paste(
        self,
        level: GiltheadLevel,
        selection: Selection,
        fragment: GiltheadLevel,
        at: tuple[float, float] | None,
    ) -> tuple[GiltheadLevel, Selection]:
        return insert_blueprints(level, selection, fragment.blueprints)


def insert_blueprints(
    level: GiltheadLevel, selection: Selection, new: Sequence[Blueprint]
) -> tuple[GiltheadLevel, Selection]:
    """Insert blueprints after the selection, or else at the end, and select them."""
    old = level.blueprints
    index = max(selection, default=len(old) - 1) + 1
    inserted = frozenset(range(index, index + len(new)))
    return _with_blueprints(level, [*old[:index], *new, *old[index:]]), inserted


def toggle_target(
    level: GiltheadLevel, number: int, row: int, leg: int, size: int | None
) -> GiltheadLevel:
    """Put a target on a blueprint, in place of any that is there. Rows count from the top.

    A size of None, or the size that is already there, removes the target.
    """
    blueprint = level.blueprints[number]
    targets = [each for each in blueprint.targets if each[:2] != (row, leg)]
    if size is not None and (row, leg, size) not in blueprint.targets:
        targets.append((row, leg, size))
    if len(targets) > MAX_TARGETS:
        raise Refused(f"A blueprint has {MAX_TARGETS} targets at most. Remove one first.")
    return _with_blueprint(level, number, replace(blueprint, targets=tuple(sorted(targets))))


def with_placed_block(
    level: GiltheadLevel, number: int, leg: int, up: int, block: Block | None
) -> GiltheadLevel:
    """Put a block on a blueprint beforehand: in place of the one at that height, or else on top.

    None removes the one at that height, and those above it come down.
    """
    blueprint = level.blueprints[number]
    legs = list(blueprint.legs)
    legs[leg] = _with_item(legs[leg], up, block)
    if sum(map(len, legs)) == blueprint.block_count:
        raise Refused("Leave at least one place for the player to fill.")
    return _with_blueprint(
        level, number, replace(blueprint, blocks=tuple(legs) if any(legs) else ())
    )


def with_bench_block(level: GiltheadLevel, index: int, block: Block | None) -> GiltheadLevel:
    return replace(level, bench=_with_item(level.bench, index, block))


def with_river_block(
    level: GiltheadLevel, index: int, block: Block | None, insert: bool = False
) -> GiltheadLevel:
    """Put a block in the river's list, or with None remove the one at `index`."""
    listed = level.river_list
    if insert and block:
        listed = (*listed[:index], block, *listed[index:])
    else:
        listed = _with_item(listed, index, block)
    if len(listed) > MAX_RIVER_LIST:
        raise Refused(f"The river's list holds {MAX_RIVER_LIST} blocks at most.")
    return replace(level, river_list=listed)


def with_river_block_moved(level: GiltheadLevel, index: int, to: int) -> GiltheadLevel:
    return with_river_block(with_river_block(level, index, None), to, level.river_list[index], True)


def without_commission(level: GiltheadLevel) -> GiltheadLevel:
    """Return the level with no goal, medals, listed river or blocks placed beforehand."""
    return replace(
        without_medals(level),
        blueprints=tuple(replace(each, blocks=()) for each in level.blueprints),
        river_list=(),
        bench=(),
        goal_rating="none",
        goal_score=0,
        goal_patterns=(),
    )


def _with_item(blocks: tuple[Block, ...], index: int, block: Block | None) -> tuple[Block, ...]:
    """Return the blocks with one replaced, or removed. An index past the end adds one."""
    return (*blocks[:index], *filter(None, [block]), *blocks[index + 1 :])


def _with_blueprints(level: GiltheadLevel, blueprints: Sequence[Blueprint]) -> GiltheadLevel:
    """Return the level with these blueprints. Raises `Refused` if they are too few or too many."""
    if not 1 <= len(blueprints) <= MAX_BLUEPRINTS:
        raise Refused(f"A game has 1 to {MAX_BLUEPRINTS} blueprints.")
    return replace(level, blueprints=tuple(blueprints))


def _with_blueprint(level: GiltheadLevel, number: int, blueprint: Blueprint) -> GiltheadLevel:
    return _with_blueprints(
        level, [*level.blueprints[:number], blueprint, *level.blueprints[number + 1 :]]
    )


def _with_height(blueprint: Blueprint, height: int) -> Blueprint:
    """Return the blueprint with legs of another height.

    Targets and blocks keep their height above the floor, and those that are then above the legs
    are removed. So is the top row of blocks, if no place would be left free. A pass and a par of
    its own keep their strength for each block.
    """
    shifted = ((row + height - blueprint.height, leg, size) for row, leg, size in blueprint.targets)
    rows = height - all(len(leg) >= height for leg in blueprint.legs)
    return Blueprint(
        height,
        blueprint.top,
        tuple(each for each in shifted if each[0] >= 0),
        *blueprint.pass_and_par_for(height),
        tuple(leg[:rows] for leg in blueprint.blocks),
    )
