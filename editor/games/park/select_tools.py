"""The tools that select and move things: nodes and whole areas, or corners."""

from collections.abc import Callable, Iterator

import shapely
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.document.document import Document
from editor.games.park import edits
from editor.games.park.parts import (
    Part,
    area_at,
    area_handles,
    area_parts,
    corner_parts,
    nearest_part,
    node_at,
    node_parts,
    part_positions,
    parts_in_box,
)
from editor.tools.shapes import overlays
from editor.tools.shapes.corners import nearest_edge
from editor.tools.shapes.gestures import EditDrag, RubberBandDrag, select_on_click, snapped
from editor.tools.tool import Gesture, Pointer, Tool
from model.games.park.ground import area_shape
from model.games.park.level import ParkLevel
from play.graphics.drawing import pen
from play.ui.theme import appearance, with_alpha


def start_drag(document: Document[ParkLevel], part: Part, pointer: Pointer) -> Gesture | None:
    """Select a part and start dragging the selection. The part's first point snaps to the grid."""
    if not select_on_click(document, part, pointer):
        return None
    level, parts, (x, y) = (
        document.level,
        document.selection,
        part_positions(document.level, part)[0],
    )

    def change(current: Pointer) -> edits.EditResult:
        to = snapped(
            current,
            (
                x + current.position[0] - pointer.position[0],
                y + current.position[1] - pointer.position[1],
            ),
        )
        return edits.move_parts(level, parts, to[0] - x, to[1] - y), parts

    return EditDrag(document, pointer, "Move", change)


def paint_parts(
    painter: QPainter, level: ParkLevel, parts: frozenset[Part], strength: float = 1
) -> None:
    """Highlight the parts: as selected at a `strength` of 1, and more faintly below that."""
    for part in parts:
        if part.kind == "area":
            overlays.draw_area(painter, area_shape(level.areas[part.number]), strength)
        elif part.kind == "target":  # a ring, which leaves its number to be read
            painter.setPen(pen(with_alpha(appearance().theme.accent, strength), 0.3))
            painter.drawEllipse(QPointF(*level.targets[part.number].at), 1.05, 1.05)
    positions = (
        part_positions(level, part)[0] for part in parts if part.kind not in ("area", "target")
    )
    overlays.draw_handles(painter, positions, chosen=strength == 1, radius=4)


class _AreaSelectGesture(RubberBandDrag):
    """Selects an area on a click, and what a box encloses on a drag.

    Nearly everything lies on an area, so a press on one must still be able to start a box.
    """

    def __init__(self, document: Document[ParkLevel], pointer: Pointer, area: Part | None) -> None:
        level = document.level
        nodes = node_parts(level)

        def within(box: shapely.Polygon) -> Iterator[Part]:
            yield from parts_in_box(nodes, box)
            yield from (
                a for a in area_parts(level) if box.covers(area_shape(level.areas[a.number]))
            )

        super().__init__(document, pointer, within)
        self._click = (area, pointer)

    def release(self, pointer: Pointer) -> bool:
        area, pressed = self._click
        if area and pointer.is_near(pressed.position, 3):
            select_on_click(self._document, area, pressed)
        return True


class SelectTool(Tool):
    """Selects and moves nodes and whole areas. A double click calls `edit_corners`."""

    name, key, icon = "Select", "S", "select"
    tip = (
        "Drag a node, or a box round several. Click an area, then drag it. "
        "Shift adds; a double click edits corners."
    )

    def __init__(self, document: Document[ParkLevel], edit_corners: Callable[[], None]) -> None:
        self._document, self._edit_corners = document, edit_corners

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self._document, self._document.level
        if pointer.right_button:
            return None
        if node := node_at(level, pointer):
            return start_drag(document, node, pointer)
        area = area_at(level, pointer)
        if area and pointer.double_click and not pointer.shift:
            document.select(frozenset())
            self._edit_corners()
            return None
        if area in document.selection and not pointer.shift:
            assert area
            return start_drag(document, area, pointer)
        return _AreaSelectGesture(document, pointer, area)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        level = self._document.shown
        if pointer and (part := node_at(level, pointer)):
            paint_parts(painter, level, frozenset([part]), 0.5)


class EditPointsTool(Tool):
    """Moves, adds and removes the corners of areas."""

    name, key, icon = "Edit Points", "O", "points"
    tip = "Drag an area's corners. Double-click an edge to add a corner, or a corner to remove it."

    def __init__(self, document: Document[ParkLevel]) -> None:
        self._document = document

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self._document, self._document.level
        corners = corner_parts(level)
        if pointer.right_button:
            return None
        if corner := nearest_part(corners, pointer):
            if not pointer.double_click or pointer.shift:
                return start_drag(document, corner, pointer)
            document.commit(edits.delete_parts(level, {corner}), "Remove corner", frozenset())
            return None
        edges = [
            (*nearest_edge(area.corners, pointer.position), number)
            for number, area in enumerate(level.areas)
            if pointer.double_click and not area.oval
        ]
        if edges and min(edges)[0] <= 8 / pointer.zoom:
            _, index, number = min(edges)
            area = level.areas[number]
            area = replace(
                area, corners=(*area.corners[:index], snapped(pointer), *area.corners[index:])
            )
            added = frozenset([Part("corner", number, index)])
            document.commit(edits.replace_area(level, number, area), "Add corner", added)
            return None
        return RubberBandDrag(document, pointer, lambda box: parts_in_box(corners, box))

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        for positions in map(area_handles, self._document.shown.areas):
            overlays.draw_line(painter, [*positions, positions[0]], 0.45)
            overlays.draw_handles(painter, positions, round_=False)
        paint_parts(painter, self._document.shown, self._document.shown_selection)
