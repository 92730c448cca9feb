"""The tools that select and move things: nodes and whole areas, or corners."""

from collections.abc import Callable, Iterable, Iterator

import shapely
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from editor.games.park.hit_testing import area_at, node_at, parts_in_box
from editor.games.park.tool_options import ParkTool, ToolOptions
from editor.tools.gestures import select_on_click
from editor.tools.shapes import overlays
from editor.tools.shapes.gestures import RubberBandDrag, drag_selection, nearest_part, snapped
from editor.tools.tool import Gesture, Pointer
from model.games.park.edits import ParkEdits
from model.games.park.level import ParkLevel
from model.games.park.outlines import area_line, area_shape, drawn_footprint
from model.geometry.polygons import Position
from model.geometry.shape_edits import Part, Parts
from play.graphics.drawing import pen
from play.ui.theme import appearance, with_alpha


def start_drag(options: ToolOptions, part: Part, pointer: Pointer) -> Gesture | None:
    """Select a part and start dragging the selection. The part's first point snaps to the grid."""
    document, edits = options.document, options.edits
    if not select_on_click(document, part, pointer):
        return None
    return drag_selection(document, edits, pointer, edits.positions_of(document.level, {part})[0])


def paint_parts(
    painter: QPainter, edits: ParkEdits, level: ParkLevel, parts: Parts, strength: float = 1
) -> None:
    """Highlight the parts: as selected at a `strength` of 1, and more faintly below that."""
    for part in parts:
        if part.kind == "shape":
            overlays.draw_area(painter, area_shape(level.areas[part.number]), strength)
        elif part.kind == "target":
            target = level.targets[part.number]
            overlays.draw_area(painter, drawn_footprint(target), strength)
            _paint_rings(painter, target.spots, strength)
        elif part.kind in ("spot", "scenery"):
            _paint_rings(painter, edits.positions_of(level, {part}), strength)
    points = {part for part in parts if part.kind not in ("shape", "target", "spot", "scenery")}
    positions = edits.positions_of(level, points)
    overlays.draw_handles(painter, positions, chosen=strength == 1, radius=4)


def _paint_rings(painter: QPainter, positions: Iterable[Position], strength: float) -> None:
    """Mark things with rings, which leave a spot's number to be read."""
    painter.setPen(pen(with_alpha(appearance().theme.accent, strength), 0.3))
    for position in positions:
        painter.drawEllipse(QPointF(*position), 1.05, 1.05)


class _AreaSelectGesture(RubberBandDrag):
    """Selects an area on a click, and what a box encloses on a drag.

    Nearly everything lies on an area, so a press on one must still be able to start a box.
    """

    def __init__(self, options: ToolOptions, pointer: Pointer, area: Part | None) -> None:
        level = options.document.level
        nodes = options.edits.marker_parts(level)

        def within(box: shapely.Polygon) -> Iterator[Part]:
            yield from parts_in_box(nodes, box)
            for number, each in options.edits.pickable_shapes(level).items():
                if box.covers(area_shape(each)):
                    yield Part("shape", number)

        super().__init__(options.document, pointer, within)
        self._click = (area, pointer)

    def release(self, pointer: Pointer) -> bool:
        area, pressed = self._click
        if area and pointer.is_near(pressed.position, 3):
            select_on_click(self._document, area, pressed)
        return True


class SelectTool(ParkTool):
    """Selects and moves nodes and whole areas. A double click calls `edit_corners`."""

    name, binding, icon = "Select", "editor.select", "select"
    tip = (
        "Drag a node, or a box round several. Click an area, then drag it. "
        "Shift adds; a double click edits corners."
    )

    def __init__(self, options: ToolOptions, edit_corners: Callable[[], None]) -> None:
        super().__init__(options)
        self._edit_corners = edit_corners

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self.document, self.document.level
        if pointer.right_button:
            return None
        if handle_drag := self.options.frame.press(pointer):
            return handle_drag
        if node := node_at(self.edits, level, pointer):
            has_corners = node.kind == "target" and level.targets[node.number].footprint
            if has_corners and pointer.double_click and not pointer.shift:
                return self._switch_to_corners()
            return start_drag(self.options, node, pointer)
        area = area_at(self.edits.pickable_shapes(level), pointer)
        if area and pointer.double_click and not pointer.shift:
            return self._switch_to_corners()
        if area in document.selection and not pointer.shift:
            assert area
            return start_drag(self.options, area, pointer)
        return _AreaSelectGesture(self.options, pointer, area)

    def _switch_to_corners(self) -> Gesture | None:
        self.document.select(frozenset())
        self._edit_corners()
        return None

    def cursor(self, pointer: Pointer) -> Qt.CursorShape | None:
        return self.options.frame.cursor(pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        level = self.document.shown
        if pointer and (part := node_at(self.edits, level, pointer)):
            paint_parts(painter, self.edits, level, frozenset([part]), 0.5)
        self.options.frame.paint(painter, zoom, pointer)


class EditPointsTool(ParkTool):
    """Moves, adds and removes the corners of areas and footprints, and the points of paths."""

    name, binding, icon = "Edit Points", "shapes.points", "points"
    tip = "Drag corners. Double-click an edge or a path to add one, or a corner to remove it."

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self.document, self.document.level
        corners = self.edits.point_parts(level)
        if pointer.right_button:
            return None
        if corner := nearest_part(corners.items(), pointer):
            if not pointer.double_click or pointer.shift:
                return start_drag(self.options, corner, pointer)
            draft = self.edits.delete(level, frozenset([corner]))
            document.commit(draft, "Remove corner", frozenset())
            return None
        if handle_drag := self.options.frame.press(pointer):
            return handle_drag
        if pointer.double_click and (
            added := self.edits.add_corner(
                level, pointer.position, 8 / pointer.zoom, snapped(pointer)
            )
        ):
            document.commit(added[0], "Add corner", frozenset([added[1]]))
            return None
        return RubberBandDrag(document, pointer, lambda box: parts_in_box(corners, box))

    def cursor(self, pointer: Pointer) -> Qt.CursorShape | None:
        return self.options.frame.cursor(pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        for area in self.edits.pickable_shapes(self.document.shown).values():
            positions = self.edits.handles_of(area)
            line = [*positions, positions[0]] if area.oval else area_line(area).tolist()
            overlays.draw_line(painter, line, 0.45)
            overlays.draw_handles(painter, positions, round_=area.smooth)
        for target in self.document.shown.targets:
            overlays.draw_handles(painter, target.footprint, round_=target.smooth)
        paint_parts(painter, self.edits, self.document.shown, self.document.shown_selection)
        self.options.frame.paint(painter, zoom, pointer)
