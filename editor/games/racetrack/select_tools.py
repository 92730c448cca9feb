"""The two tools that select and move things: whole shapes, or their control points."""

from collections.abc import Callable, Iterator

import numpy as np
import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from editor.games.racetrack import drags
from editor.games.racetrack.hit_testing import hit_geometry, whole_part_at, whole_parts
from editor.games.racetrack.tool_options import ToolOptions, TrackTool
from editor.tools.gestures import select_on_click
from editor.tools.shapes import overlays
from editor.tools.shapes.gestures import RubberBandDrag, drag_selection, nearest_part, snapped
from editor.tools.tool import Gesture, Pointer
from model.games.racetrack.edits import RacetrackEdits
from model.games.racetrack.gate_edits import gates_of
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.level import RacetrackLevel, Road
from model.geometry.polygons import Position
from model.geometry.shape_edits import Part, Parts, part_numbers

_MAX_WIDTH_HANDLES = 12


class _PickingTool(TrackTool):
    """The base of the two selecting tools."""

    def cursor(self, pointer: Pointer) -> Qt.CursorShape | None:
        return self.options.frame.cursor(pointer)

    def _drag_whole_part(self, part: Part, pointer: Pointer) -> Gesture | None:
        """Select a shape, gate or sprint point, and start dragging it if it is then selected."""
        if not select_on_click(self.document, part, pointer):
            return None
        if part.kind == "gate" and len(self.document.selection) == 1:
            return drags.slide_gate(self.options, pointer, part.number)
        return drag_selection(self.document, self.edits, pointer, None)


class SelectTool(_PickingTool):
    """Selects and moves shapes, gates and sprint points. A double click calls `edit_points`."""

    name, binding, icon = "Select", "editor.select", "select"
    tip = (
        "Click a shape or a gate and drag it, or drag a box round several. "
        "Shift adds; a double click edits points."
    )

    def __init__(self, options: ToolOptions, edit_points: Callable[[], None]) -> None:
        super().__init__(options)
        self._edit_points = edit_points

    def press(self, pointer: Pointer) -> Gesture | None:
        if pointer.right_button:
            return None
        if handle_drag := self.options.frame.press(pointer):
            return handle_drag
        part = whole_part_at(self.edits, self.document.level, pointer)
        if part and pointer.double_click and not pointer.shift:
            self.document.select(frozenset())
            self._edit_points()
            return None
        if part:
            return self._drag_whole_part(part, pointer)
        wholes = whole_parts(self.edits, self.document.level)

        def within(box: shapely.Polygon) -> Iterator[Part]:
            return (part for part, body in wholes.items() if box.intersects(body))

        return RubberBandDrag(self.document, pointer, within)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        level = self.document.shown
        if pointer and (part := whole_part_at(self.edits, level, pointer)):
            paint_whole_parts(painter, zoom, self.edits, level, frozenset([part]), 0.45)
        self.options.frame.paint(painter, zoom, pointer)


class EditPointsTool(_PickingTool):
    """Moves, adds and removes control points, and drags width handles and the ends of gates."""

    name, binding, icon = "Edit Points", "shapes.points", "points"
    tip = (
        "Drag a point, its width handles or a gate. "
        "Double-click the track to add a point, or a point to remove it."
    )

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self.document, self.document.level
        if pointer.right_button:
            return None
        points = self.edits.point_parts(level)
        grips = [*points.items(), *self._width_handles(level), *_gate_ends(level)]
        # Here a "shape" part stands for a width handle, and a "gate" part for a gate's end.
        match nearest_part(grips, pointer):
            case Part("point") as part if pointer.double_click and not pointer.shift:
                draft = self.edits.delete(level, frozenset([part]))
                document.commit(draft, "Remove point", frozenset())
                return None
            case Part("point") as part:
                if not select_on_click(document, part, pointer):
                    return None
                return drag_selection(document, self.edits, pointer, points[part], "Move points")
            case Part("shape", number, point):
                road = level.shapes[number]
                assert isinstance(road, Road)
                return drags.drag_width(self.options, pointer, road.nodes[point])
            case Part("gate", number, end):
                return drags.stretch_gate(self.options, pointer, number, end)
        if handle_drag := self.options.frame.press(pointer):
            return handle_drag
        if pointer.double_click and (
            added := self.edits.add_point(level, snapped(pointer), 8 / pointer.zoom + 0.7)
        ):
            document.commit(added[0], "Add point", frozenset([added[1]]))
            return None
        if (whole := whole_part_at(self.edits, level, pointer)) and whole.kind != "shape":
            return self._drag_whole_part(whole, pointer)
        positions = np.array([*points.values()]).reshape(-1, 2)

        def within(box: shapely.Polygon) -> Iterator[Part]:
            inside = shapely.intersects_xy(box, positions[:, 0], positions[:, 1])
            return (part for part, hit in zip(points, inside, strict=True) if hit)

        return RubberBandDrag(document, pointer, within)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        level, radius = self.document.shown, 2 if zoom < 5 else 3
        for shape in self.edits.pickable_shapes(level).values():
            positions = self.edits.handles_of(shape)
            if not isinstance(shape, Road):
                overlays.draw_line(painter, [*positions, positions[0]], 0.45)
            overlays.draw_handles(painter, positions, isinstance(shape, Road), radius=radius)
        overlays.draw_handles(
            painter, (position for _, position in _gate_ends(level)), round_=False, radius=1.5
        )
        handles = [position for _, position in self._width_handles(level)]
        for pair in zip(handles[::2], handles[1::2], strict=True):
            overlays.draw_line(painter, pair)
        overlays.draw_handles(painter, handles, round_=False)
        points = self.edits.point_parts(level) if pointer else {}
        if pointer and (part := nearest_part(points.items(), pointer)):
            overlays.draw_handles(painter, [points[part]], radius=5)
        paint_selected_points(painter, self.edits, level, self.document.shown_selection)
        self.options.frame.paint(painter, zoom, pointer)

    def _width_handles(self, level: RacetrackLevel) -> Iterator[tuple[Part, Position]]:
        """Yield the two width handles of each selected node, unless too many are selected."""
        chosen = [part for part in self.document.shown_selection if part.kind == "point"]
        for _, number, point in chosen if len(chosen) <= _MAX_WIDTH_HANDLES else ():
            if isinstance(road := level.shapes[number], Road):
                node, line = road.nodes[point], centre_line(road)
                dx, dy = line.headings[np.searchsorted(line.params, point)] * node.width / 2
                yield Part("shape", number, point), (node.x + dy, node.y - dx)
                yield Part("shape", number, point), (node.x - dy, node.y + dx)


def _gate_ends(level: RacetrackLevel) -> Iterator[tuple[Part, Position]]:
    for number, gate in gates_of(level).items():
        yield Part("gate", number, 0), gate.left
        yield Part("gate", number, 1), gate.right


def paint_whole_parts(
    painter: QPainter,
    zoom: float,
    edits: RacetrackEdits,
    level: RacetrackLevel,
    parts: Parts,
    strength: float = 1.0,
) -> None:
    """Highlight the shapes, gates and sprint points among the parts. `strength` is an opacity."""
    if all(part.kind == "point" for part in parts):
        return
    gates = gates_of(level)
    # The list of shapes can select one that the mouse cannot pick.
    shapes = {Part("shape", n): hit_geometry(level.shapes[n]) for n in part_numbers(parts, "shape")}
    for part, body in (shapes | whole_parts(edits, level)).items():
        if part in parts and part.kind == "gate":
            gate = gates[part.number]
            overlays.draw_gate(painter, gate.left, gate.right, zoom, strength)
        elif part in parts:
            overlays.draw_area(painter, body, strength)


def paint_selected_points(
    painter: QPainter, edits: RacetrackEdits, level: RacetrackLevel, parts: Parts
) -> None:
    """Draw the control points among the parts as selected handles."""
    for kind, number, point in parts:
        if kind == "point":
            shape = level.shapes[number]
            overlays.draw_handles(
                painter, [edits.handles_of(shape)[point]], isinstance(shape, Road), chosen=True
            )
