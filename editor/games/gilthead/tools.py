"""The tools that select blueprints and put targets on them."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.document.document import Document
from editor.games.gilthead.tool_options import ToolOptions
from editor.tools.gestures import select_on_click
from editor.tools.tool import Gesture, Pointer, Tool
from model.games.gilthead.edits import toggle_target
from model.games.gilthead.level import LEGS, GiltheadLevel
from play.games.gilthead.blocks import silhouette
from play.games.gilthead.drawing import BLUEPRINT_RECT, slot_at, slot_centre
from play.games.gilthead.scene import blueprint_origin
from play.graphics.drawing import pen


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

    name, binding, icon = "Select", "editor.select", "select"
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

    name, binding, icon = "Target", "gilthead-editor.target", "outline"
    tip = (
        "Click a place for a target outline; 1 to 9 choose its shape. The right button removes it."
    )

    def __init__(self, options: ToolOptions) -> None:
        self._options, self._document = options, options.document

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
            row = level.blueprints[number].height - 1 - up
            size = None if pointer.right_button else self._options.target_size
            level = toggle_target(level, number, row, leg, size)
            self._document.commit(level, "Change target", frozenset([number]))
        return None

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer and (place := self._slot_under(pointer)):
            at = blueprint_origin(place[0]) + slot_centre(*place[1:])
            outline = silhouette(self._options.target_size).translated(at)
            painter.strokePath(outline, pen("white", 0.04))
