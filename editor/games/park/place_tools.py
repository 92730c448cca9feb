"""The tools that add areas and nodes, erase nodes, and put the tour in order."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from editor.document.document import Document
from editor.games.park import edits
from editor.games.park.parts import Part, area_at, node_at, node_parts, visible_shape
from editor.games.park.select_tools import start_drag
from editor.tools.shapes import overlays
from editor.tools.shapes.corners import Corners
from editor.tools.shapes.gestures import EditDrag, snapped
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.errors import Refused
from model.games.park.ground import area_shape
from model.games.park.level import Area, NodeRole, ParkLevel, Surface, TargetKind
from model.geometry.polygons import Position
from play.games.park.input import new_target
from play.graphics.drawing import draw_arrow, pen
from play.ui.theme import appearance, with_alpha

_MIN_HALF_THICKNESS = 0.05  # metres: half the thickness below which an area is a sliver


@dataclass
class ToolOptions:
    """The document and the settings that the park's tools share.

    It also receives the shapes that the shared polygon tools draw, and makes areas of them.
    """

    document: Document[ParkLevel]
    show_message: Callable[[str], None]
    surface: Surface = "pond"
    target_kind: TargetKind | None = None  # of new targets; None takes each in turn
    spacing: float = 3.0

    def preview(self, corners: Corners | None, oval: bool) -> None:
        self.document.preview(self._level_with_area(corners, oval) if corners else None)

    def add(self, corners: Corners, oval: bool, noun: str) -> None:
        level = self._level_with_area(corners, oval)
        if area_shape(level.areas[-1]).buffer(-_MIN_HALF_THICKNESS).is_empty:
            raise Refused(f"That {noun} is a sliver, so it was left out.")
        self.document.commit(level, f"Draw {self.surface}", frozenset())
        if not oval and not shapely.LinearRing(corners).is_simple:
            self.show_message(
                "The outline crossed itself. It was repaired by filling all that it encloses."
            )

    def _level_with_area(self, corners: Corners, oval: bool) -> ParkLevel:
        level = self.document.level
        return edits.with_fields(level, areas=(*level.areas, Area(self.surface, corners, oval)))


class _ParkTool(Tool):
    def __init__(self, options: ToolOptions) -> None:
        self.options, self.document = options, options.document


class _PlaceNodeTool(_ParkTool):
    """Places nodes of one role. It also drags a node, and removes one on a right click."""

    role: NodeRole
    tip = "Click to place one. Drag a node to move it; the right button removes it."

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self.document, self.document.level
        if node := node_at(level, pointer):
            if not pointer.right_button:
                return start_drag(document, node, pointer)
            document.commit(edits.delete_parts(level, {node}), "Remove node", frozenset())
        if pointer.right_button:
            return None

        def change(current: Pointer) -> edits.EditResult:
            position = snapped(current)
            new = (
                new_target(level.targets, position, self.options.target_kind)
                if self.role == "target"
                else position
            )
            return edits.add_nodes(level, self.role, [new])

        return EditDrag(document, pointer, f"Place {self.name.lower()}", change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_brush(painter, snapped(pointer), 1.6)


class TargetTool(_PlaceNodeTool):
    role, name, key, icon = "target", "Target", "T", "target"
    tip = "Click where a visitor stands to look at it, and name it in Properties."


class FreeNodeTool(_PlaceNodeTool):
    role, name, key, icon = "free", "Free Node", "N", "node"


class EntranceTool(_PlaceNodeTool):
    role, name, key, icon = "entrance", "Entrance", "I", "entrance"


class ExitTool(_PlaceNodeTool):
    role, name, key, icon = "exit", "Exit", "U", "exit"


class ScatterTool(_ParkTool):
    """Fills a dragged box, or a clicked area, with free nodes."""

    name, key, icon = "Scatter Free Nodes", "F", "scatter"
    tip = "Drag a box, or click an area, to fill it with free nodes at the spacing ([ and ])."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right_button else _ScatterGesture(self.options, pointer)


class _ScatterGesture(Gesture):
    def __init__(self, options: ToolOptions, pointer: Pointer) -> None:
        self._options, self._origin, level = options, pointer.position, options.document.level
        area = area_at(level, pointer)
        self._region: BaseGeometry = (
            visible_shape(level, area.number) if area else shapely.Polygon()
        )
        self._positions: list[Position] | None = None  # None until the click becomes a drag

    def move(self, pointer: Pointer) -> None:
        if self._positions is not None or not pointer.is_near(self._origin, 4):
            self._region = shapely.box(*self._origin, *pointer.position)
            self._positions = self._find_positions()

    def _find_positions(self) -> list[Position]:
        return edits.scatter_positions(
            self._options.document.level, self._region, self._options.spacing
        )

    def finish(self) -> None:
        if not (positions := self._find_positions()):
            raise Refused("There is no room there for a free node at that spacing.")
        level, added = edits.add_nodes(self._options.document.level, "free", positions)
        self._options.document.commit(level, "Scatter free nodes", added)

    def paint(self, painter: QPainter, zoom: float) -> None:
        overlays.draw_area(painter, self._region)
        overlays.draw_handles(painter, self._positions or ())


class EraserTool(_ParkTool):
    """Removes the nodes that the pointer is dragged over."""

    name, key, icon = "Eraser", "E", "eraser"
    tip = "Drag over nodes to remove them. To remove an area, select it and press Del."

    def press(self, pointer: Pointer) -> Gesture | None:
        level, erased, last = self.document.level, set[Part](), [pointer.position]
        nodes = node_parts(level)
        points = list(map(shapely.Point, nodes.values()))

        def change(current: Pointer) -> edits.EditResult:
            stroke, last[0] = shapely.LineString([last[0], current.position]), current.position
            hits = shapely.dwithin(points, stroke.convex_hull, self._radius(current))
            erased.update(part for part, hit in zip(nodes, hits, strict=True) if hit)
            return edits.delete_parts(level, erased), frozenset()

        return (
            None
            if pointer.right_button
            else EditDrag(self.document, pointer, "Erase", change, at_once=True)
        )

    def _radius(self, pointer: Pointer) -> float:
        return max(1.0, 12 / pointer.zoom)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_brush(painter, pointer.position, 2 * self._radius(pointer))


class TourOrderTool(_ParkTool):
    """Reorders the tour as the targets are clicked."""

    name, key, icon = "Tour Order", "L", "tour"
    tip = "Click the targets in the order of the tour. Enter leaves the rest as they were."

    def press(self, pointer: Pointer) -> Gesture | None:
        gesture = _TourOrderGesture(self.document)
        return gesture if not gesture.press(pointer) and gesture.clicked else None


class _TourOrderGesture(Gesture):
    """Collects clicked targets until all are clicked, or the gesture is finished early."""

    def __init__(self, document: Document[ParkLevel]) -> None:
        self._document, self.clicked = document, list[int]()

    def press(self, pointer: Pointer) -> bool:
        level = self._document.level
        part = node_at(level, pointer)
        if part and part.kind == "target" and part.number not in self.clicked:
            self.clicked.append(part.number)
            self._preview()
        return pointer.right_button or len(self.clicked) == len(level.targets)

    def release(self, pointer: Pointer) -> bool:
        return False

    def undo_click(self) -> bool:
        self.clicked.pop()
        self._preview()
        return bool(self.clicked)

    def _preview(self) -> None:
        done = frozenset(Part("target", n) for n in range(len(self.clicked)))
        self._document.preview(edits.reorder_tour(self._document.level, self.clicked), done)

    def finish(self) -> None:
        level = edits.reorder_tour(self._document.level, self.clicked)
        self._document.commit(level, "Order the tour", frozenset())


def paint_tour(painter: QPainter, zoom: float, level: ParkLevel) -> None:
    """Draw an arrow from each target to the next in the tour."""
    painter.setPen(pen(with_alpha(appearance().theme.text, 0.6), 1.6 / zoom))
    for a, b in pairwise(QPointF(*target.at) for target in level.targets):
        if (length := ((b - a).x() ** 2 + (b - a).y() ** 2) ** 0.5) > 2.6:
            gap = (b - a) * (1.2 / length)
            draw_arrow(painter, a + gap, b - gap, 9 / zoom)
