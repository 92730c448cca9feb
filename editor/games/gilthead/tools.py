"""The tools that select blueprints and put targets on them.

A selection is a set of indices of blueprints.
"""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.document.document import Document
from editor.tools.shapes.gestures import select_on_click
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.errors import Refused
from model.games.gilthead.level import LEGS, MAX_BLUEPRINTS, MAX_TARGETS, Blueprint, GiltheadLevel
from play.games.gilthead.blocks import silhouette
from play.games.gilthead.drawing import BLUEPRINT_RECT, slot_at, slot_centre
from play.games.gilthead.scene import blueprint_origin
from play.graphics.drawing import pen


def with_blueprints(level: GiltheadLevel, blueprints: Sequence[Blueprint]) -> GiltheadLevel:
    """Return the level with these blueprints. Raises `Refused` if they are too few or too many."""
    if not 1 <= len(blueprints) <= MAX_BLUEPRINTS:
        raise Refused(f"A game has 1 to {MAX_BLUEPRINTS} blueprints.")
    return replace(level, blueprints=tuple(blueprints))


def with_blueprint(level: GiltheadLevel, number: int, blueprint: Blueprint) -> GiltheadLevel:
    return with_blueprints(
        level, [*level.blueprints[:number], blueprint, *level.blueprints[number + 1 :]]
    )


def with_height(blueprint: Blueprint, height: int) -> Blueprint:
    """Return the blueprint with legs of another height.

    Targets keep their height above the floor, and those that are then above the legs are removed.
    """
    shifted = ((row + height - blueprint.height, leg, size) for row, leg, size in blueprint.targets)
    return Blueprint(height, blueprint.top, tuple(each for each in shifted if each[0] >= 0))


def blueprint_at(level: GiltheadLevel, pointer: Pointer) -> int | None:
    """Return the index of the blueprint under the pointer, if there is one."""
    numbers = range(len(level.blueprints))
    return next(
        (
            n
            for n in numbers
            if BLUEPRINT_RECT.translated(blueprint_origin(n)).contains(*pointer.position)
        ),
        None,
    )


class SelectTool(Tool):
    """Selects the blueprint that is clicked."""

    name, key, icon = "Select", "S", "select"
    tip = "Click a blueprint for its legs and top in Properties. Left and Right change its place."

    def __init__(self, document: Document[GiltheadLevel]) -> None:
        self._document = document

    def press(self, pointer: Pointer) -> Gesture | None:
        if (number := blueprint_at(self._document.level, pointer)) is None:
            self._document.select(frozenset())
        else:
            select_on_click(self._document, number, pointer)
        return None


class TargetTool(Tool):
    """Places a target of the chosen size. The right button, or the same size again, removes it."""

    name, key, icon = "Target", "T", "outline"
    tip = (
        "Click a place for a target outline; 1 to 9 choose its shape. The right button removes it."
    )

    def __init__(self, document: Document[GiltheadLevel]) -> None:
        self._document, self.size = document, 5

    def _slot_under(self, pointer: Pointer) -> tuple[int, int, int] | None:
        """Return the blueprint, the leg and the height of the slot under the pointer, if any."""
        level = self._document.level
        if (number := blueprint_at(level, pointer)) is None:
            return None
        leg, up = slot_at(QPointF(*pointer.position) - blueprint_origin(number))
        return (
            (number, leg, up)
            if 0 <= leg < LEGS and 0 <= up < level.blueprints[number].height
            else None
        )

    def press(self, pointer: Pointer) -> Gesture | None:
        if place := self._slot_under(pointer):
            (number, leg, up), level = place, self._document.level
            blueprint = level.blueprints[number]
            new = (blueprint.height - 1 - up, leg, self.size)
            targets = [each for each in blueprint.targets if each[:2] != new[:2]]
            targets += [] if pointer.right_button or new in blueprint.targets else [new]
            if len(targets) > MAX_TARGETS:
                raise Refused(f"A blueprint has {MAX_TARGETS} targets at most. Remove one first.")
            level = with_blueprint(
                level, number, replace(blueprint, targets=tuple(sorted(targets)))
            )
            self._document.commit(level, "Change target", frozenset([number]))
        return None

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer and (place := self._slot_under(pointer)):
            at = blueprint_origin(place[0]) + slot_centre(*place[1:])
            painter.strokePath(silhouette(self.size).translated(at), pen("white", 0.04))
