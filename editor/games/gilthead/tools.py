"""The tools that select blueprints and place targets and blocks."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.games.gilthead.tool_options import ToolOptions
from editor.tools.gestures import EditDrag, select_on_click
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.edits import Selection
from model.games.gilthead.blocks import Block
from model.games.gilthead.edits import (
    toggle_target,
    with_bench_block,
    with_placed_block,
    with_river_block,
    with_river_block_moved,
)
from model.games.gilthead.level import LEGS, GiltheadLevel
from play.games.gilthead.blocks import block_rect, paint_block, silhouette
from play.games.gilthead.drawing import BLUEPRINT_RECT, slot_at, slot_centre
from play.games.gilthead.scene import LISTED_SCALE, blueprint_origin
from play.graphics.drawing import draw_plate, pen
from play.ui.theme import with_alpha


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


def slot_under(level: GiltheadLevel, pointer: Pointer) -> tuple[int, int, int] | None:
    """Return the blueprint, the leg and the height of the slot under the pointer, if any."""
    if (number := blueprint_at(level, pointer)) is None:
        return None
    leg, up = slot_at(QPointF(*pointer.position) - blueprint_origin(number))
    is_inside = 0 <= leg < LEGS and 0 <= up < level.blueprints[number].height
    return (number, leg, up) if is_inside else None


class SelectTool(Tool):
    """Selects the blueprint that is clicked, and drags a block along the river's list."""

    name, binding, icon = "Select", "editor.select", "select"
    tip = (
        "Click a blueprint for its legs and top in Properties; Left and Right change its place. "
        "Drag a block of the river's list to reorder it."
    )

    def __init__(self, options: ToolOptions) -> None:
        self._document, self._scene = options.document, options.scene

    def press(self, pointer: Pointer) -> Gesture | None:
        level, layout = self._document.level, self._scene.layout
        index = layout.list_index_at(QPointF(*pointer.position))
        if index is not None and index < len(level.river_list):

            def change(current: Pointer) -> tuple[GiltheadLevel, Selection]:
                to = layout.list_index_at(QPointF(*current.position))
                return with_river_block_moved(
                    level, index, index if to is None else to
                ), frozenset()

            return EditDrag(self._document, pointer, "Reorder the river", change)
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

    def press(self, pointer: Pointer) -> Gesture | None:
        if place := slot_under(self._document.level, pointer):
            (number, leg, up), level = place, self._document.level
            row = level.blueprints[number].height - 1 - up
            size = None if pointer.right_button else self._options.size
            level = toggle_target(level, number, row, leg, size)
            self._document.commit(level, "Change target", frozenset([number]))
        return None

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer and (place := slot_under(self._document.level, pointer)):
            at = blueprint_origin(place[0]) + slot_centre(*place[1:])
            outline = silhouette(self._options.size).translated(at)
            painter.strokePath(outline, pen("white", 0.04))


class BlockTool(Tool):
    """Puts the chosen block on a leg, on the workbench or in the river's list."""

    name, binding, icon = "Block", "gilthead-editor.block", "brush"
    tip = (
        "Click a leg, the workbench or the river to put the block there; Shift inserts it in the "
        "river. The right button removes one."
    )

    def __init__(self, options: ToolOptions) -> None:
        self._options, self._document = options, options.document

    def _block(self, pointer: Pointer) -> Block | None:
        return None if pointer.right_button else self._options.block

    def press(self, pointer: Pointer) -> Gesture | None:
        level, layout, block = (
            self._document.level,
            self._options.scene.layout,
            self._block(pointer),
        )
        at = QPointF(*pointer.position)
        if slot := slot_under(level, pointer):
            level = with_placed_block(level, *slot, block)
        elif (place := layout.bench_place_at(at)) is not None:
            level = with_bench_block(level, place, block)
        elif (index := layout.list_index_at(at)) is not None:
            level = with_river_block(level, index, block, pointer.shift)
        self._document.commit(level, "Place a block" if block else "Remove a block")
        return None

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer is None:
            return
        level, layout, at = (
            self._document.level,
            self._options.scene.layout,
            QPointF(*pointer.position),
        )
        if slot := slot_under(level, pointer):
            number, leg, up = slot
            landing = min(up, len(level.blueprints[number].legs[leg]))
            centre, scale = blueprint_origin(number) + slot_centre(leg, landing), 1.0
        elif (place := layout.bench_place_at(at)) is not None:
            centre, scale = layout.bench_centre(min(place, len(level.bench))), 1.0
        elif (index := layout.list_index_at(at)) is not None:
            centre, scale = layout.list_centre(index), LISTED_SCALE
        else:
            return
        draw_plate(
            painter, block_rect(centre, scale), 0.08, with_alpha("black", 0.4), pen("white", 0.04)
        )
        if block := self._block(pointer):
            paint_block(painter, block, centre, scale)


class EraserTool(BlockTool):
    """Removes a block from a leg, the workbench or the river's list."""

    name, binding, icon = "Eraser", "editor.eraser", "eraser"
    tip = "Click a block on a leg, on the workbench or in the river's list to remove it."

    def _block(self, pointer: Pointer) -> None:
        return None
