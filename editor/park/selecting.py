"""The tools that select and move things: nodes and whole areas, or corners."""

from collections.abc import Callable, Iterator

import shapely
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.document import Document
from editor.park import edits
from editor.park.parts import (
    Part,
    area_under,
    areas_of,
    boxed,
    corners_of,
    handles_of,
    nearest,
    node_at,
    nodes_of,
    spots_in,
)
from editor.shapes import marks
from editor.shapes.corners import nearest_edge
from editor.shapes.gestures import Drag, RubberBand, pick, snapped
from editor.tool import Gesture, Pointer, Tool
from model.park.ground import outline
from model.park.level import Park
from play.look import faded, look
from play.strokes import pen


def grab(document: Document[Park], part: Part, pointer: Pointer) -> Gesture | None:
    """Select a part and start dragging the selection. The part's first point snaps to the grid."""
    if not pick(document, part, pointer):
        return None
    level, parts, (x, y) = document.level, document.selection, spots_in(document.level, part)[0]

    def change(current: Pointer) -> edits.Result:
        to = snapped(
            current, (x + current.at[0] - pointer.at[0], y + current.at[1] - pointer.at[1])
        )
        return edits.shifted(level, parts, to[0] - x, to[1] - y), parts

    return Drag(document, pointer, "Move", change)


def paint_parts(
    painter: QPainter, level: Park, parts: frozenset[Part], strength: float = 1
) -> None:
    """Highlight the parts: as selected at a `strength` of 1, and more faintly below that."""
    for part in parts:
        if part.kind == "area":
            marks.draw_area(painter, outline(level.areas[part.number]), strength)
        elif part.kind == "target":  # a ring, which leaves its number to be read
            painter.setPen(pen(faded(look().theme.accent, strength), 0.3))
            painter.drawEllipse(QPointF(*level.targets[part.number].at), 1.05, 1.05)
    positions = (spots_in(level, part)[0] for part in parts if part.kind not in ("area", "target"))
    marks.draw_handles(painter, positions, chosen=strength == 1, radius=4)


class _AreaBand(RubberBand):
    """Selects an area on a click, and what a box encloses on a drag.

    Nearly everything lies on an area, so a press on one must still be able to start a box.
    """

    def __init__(self, document: Document[Park], pointer: Pointer, area: Part | None) -> None:
        level = document.level
        nodes = nodes_of(level)

        def within(box: shapely.Polygon) -> Iterator[Part]:
            yield from boxed(nodes, box)
            yield from (a for a in areas_of(level) if box.covers(outline(level.areas[a.number])))

        super().__init__(document, pointer, within)
        self._click = (area, pointer)

    def release(self, pointer: Pointer) -> bool:
        area, pressed = self._click
        if area and pointer.is_near(pressed.at, 3):
            pick(self._document, area, pressed)
        return True


class Select(Tool):
    """Selects and moves nodes and whole areas. A double click calls `edit_corners`."""

    name, key, icon = "Select", "S", "select"
    tip = (
        "Drag a node, or a box round several. Click an area, then drag it. "
        "Shift adds; a double click edits corners."
    )

    def __init__(self, document: Document[Park], edit_corners: Callable[[], None]) -> None:
        self._document, self._edit_corners = document, edit_corners

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self._document, self._document.level
        if pointer.right:
            return None
        if node := node_at(level, pointer):
            return grab(document, node, pointer)
        area = area_under(level, pointer)
        if area and pointer.double and not pointer.shift:
            document.select(frozenset())
            self._edit_corners()
            return None
        if area in document.selection and not pointer.shift:
            assert area
            return grab(document, area, pointer)
        return _AreaBand(document, pointer, area)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        level = self._document.shown
        if pointer and (part := node_at(level, pointer)):
            paint_parts(painter, level, frozenset([part]), 0.5)


class EditCorners(Tool):
    """Moves, adds and removes the corners of areas."""

    name, key, icon = "Edit Points", "O", "points"
    tip = "Drag an area's corners. Double-click an edge to add a corner, or a corner to remove it."

    def __init__(self, document: Document[Park]) -> None:
        self._document = document

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self._document, self._document.level
        corners = corners_of(level)
        if pointer.right:
            return None
        if corner := nearest(corners, pointer):
            if not pointer.double or pointer.shift:
                return grab(document, corner, pointer)
            document.commit(edits.without(level, {corner}), "Remove corner", frozenset())
            return None
        edges = [
            (*nearest_edge(area.corners, pointer.at), number)
            for number, area in enumerate(level.areas)
            if pointer.double and not area.oval
        ]
        if edges and min(edges)[0] <= 8 / pointer.zoom:
            _, index, number = min(edges)
            area = level.areas[number]
            area = replace(
                area, corners=(*area.corners[:index], snapped(pointer), *area.corners[index:])
            )
            added = frozenset([Part("corner", number, index)])
            document.commit(edits.with_area(level, number, area), "Add corner", added)
            return None
        return RubberBand(document, pointer, lambda box: boxed(corners, box))

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        for positions in map(handles_of, self._document.shown.areas):
            marks.draw_line(painter, [*positions, positions[0]], 0.45)
            marks.draw_handles(painter, positions, round_=False)
        paint_parts(painter, self._document.shown, self._document.shown_selection)
