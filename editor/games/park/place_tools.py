"""The tools that add and erase nodes, and put the tour in order."""

from abc import abstractmethod
from itertools import pairwise

import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from editor.games.park.hit_testing import area_at, node_at
from editor.games.park.select_tools import start_drag
from editor.games.park.tool_options import ParkTool, ToolOptions
from editor.tools.gestures import EditDrag
from editor.tools.shapes import overlays
from editor.tools.shapes.gestures import snapped
from editor.tools.tool import Gesture, Pointer
from model.core.errors import Refused
from model.games.park.level import NodeRole, ParkLevel
from model.games.park.scatter import scatter_positions, visible_shape
from model.geometry.polygons import Position
from model.geometry.shape_edits import Part, Parts
from play.graphics.drawing import draw_arrow, pen
from play.ui.theme import appearance, with_alpha


class PlaceTool(ParkTool):
    """Places something at a press. It also drags what is there, or removes it on a right click."""

    passes_over: tuple[str, ...] = ()  # the kinds of part on which it places, and does not drag

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self.document, self.document.level
        node = node_at(self.edits, level, pointer)
        if node and node.kind not in self.passes_over:
            if not pointer.right_button:
                return start_drag(self.options, node, pointer)
            document.commit(self.edits.delete(level, frozenset([node])), "Remove", frozenset())
        return None if pointer.right_button else self.place(pointer)

    @abstractmethod
    def place(self, pointer: Pointer) -> Gesture:
        """Start the gesture that places a new thing."""


class _PlaceNodeTool(PlaceTool):
    """Places nodes of one role."""

    role: NodeRole
    tip = "Click to place one. Drag a node to move it; the right button removes it."

    def place(self, pointer: Pointer) -> Gesture:
        level = self.document.level

        def change(current: Pointer) -> tuple[ParkLevel, Parts]:
            return self.edits.add(level, self.role, [snapped(current)])

        return EditDrag(self.document, pointer, f"Place {self.name.lower()}", change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_brush(painter, snapped(pointer), 1.6)


class FreeNodeTool(_PlaceNodeTool):
    role, name, binding, icon = "free", "Free Node", "park-editor.free", "node"


class EntranceTool(_PlaceNodeTool):
    role, name, binding, icon = "entrance", "Entrance", "park-editor.entrance", "entrance"


class ExitTool(_PlaceNodeTool):
    role, name, binding, icon = "exit", "Exit", "park-editor.exit", "exit"


class ScatterTool(ParkTool):
    """Fills a dragged box, or a clicked area, with free nodes."""

    name, binding, icon = "Scatter Free Nodes", "park-editor.scatter", "scatter"
    tip = (
        "Drag a box, or click an area, to fill it with free nodes at the spacing "
        "({editor.smaller} and {editor.larger})."
    )

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right_button else _ScatterGesture(self.options, pointer)


class _ScatterGesture(Gesture):
    def __init__(self, options: ToolOptions, pointer: Pointer) -> None:
        self._options, self._origin, level = options, pointer.position, options.document.level
        area = area_at({n: a for n, a in enumerate(level.areas) if not a.hidden}, pointer)
        self._region: BaseGeometry = (
            visible_shape(level, area.number) if area else shapely.Polygon()
        )
        self._positions: list[Position] | None = None  # None until the click becomes a drag

    def move(self, pointer: Pointer) -> None:
        if self._positions is not None or not pointer.is_near(self._origin, 4):
            self._region = shapely.box(*self._origin, *pointer.position)
            self._positions = self._find_positions()

    def _find_positions(self) -> list[Position]:
        return scatter_positions(self._options.document.level, self._region, self._options.spacing)

    def finish(self) -> None:
        if not (positions := self._find_positions()):
            raise Refused("There is no room there for a free node at that spacing.")
        level, added = self._options.edits.add(self._options.document.level, "free", positions)
        self._options.document.commit(level, "Scatter free nodes", added)

    def paint(self, painter: QPainter, zoom: float) -> None:
        overlays.draw_area(painter, self._region)
        overlays.draw_handles(painter, self._positions or ())


class EraserTool(ParkTool):
    """Removes the nodes that the pointer is dragged over."""

    name, binding, icon = "Eraser", "editor.eraser", "eraser"
    tip = (
        "Drag over nodes and scenery to remove them. "
        "To remove an area, select it and press {editor.delete}."
    )

    def press(self, pointer: Pointer) -> Gesture | None:
        level, erased, last = self.document.level, set[Part](), [pointer.position]
        nodes = self.edits.marker_parts(level) | self.edits.point_markers(level)
        points = list(map(shapely.Point, nodes.values()))

        def change(current: Pointer) -> tuple[ParkLevel, Parts]:
            stroke, last[0] = shapely.LineString([last[0], current.position]), current.position
            hits = shapely.dwithin(points, stroke.convex_hull, self._radius(current))
            erased.update(part for part, hit in zip(nodes, hits, strict=True) if hit)
            return self.edits.delete(level, frozenset(erased)), frozenset()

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


class TourOrderTool(ParkTool):
    """Reorders the tour as the targets are clicked."""

    name, binding, icon = "Tour Order", "park-editor.tour", "tour"
    tip = "Click the targets in the order of the tour. {Enter} leaves the rest as they were."

    def press(self, pointer: Pointer) -> Gesture | None:
        gesture = _TourOrderGesture(self.options)
        return gesture if not gesture.press(pointer) and gesture.clicked else None


class _TourOrderGesture(Gesture):
    """Collects clicked targets until all are clicked, or the gesture is finished early."""

    def __init__(self, options: ToolOptions) -> None:
        self._document, self._edits = options.document, options.edits
        self.clicked: list[int] = []

    def press(self, pointer: Pointer) -> bool:
        level = self._document.level
        part = node_at(self._edits, level, pointer)
        if part and part.kind in ("target", "spot") and part.number not in self.clicked:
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
        self._document.preview(self._edits.reorder_tour(self._document.level, self.clicked), done)

    def finish(self) -> None:
        level = self._edits.reorder_tour(self._document.level, self.clicked)
        self._document.commit(level, "Order the tour", frozenset())


def paint_tour(painter: QPainter, zoom: float, level: ParkLevel) -> None:
    """Draw an arrow from each target to the next in the tour."""
    painter.setPen(pen(with_alpha(appearance().theme.text, 0.6), 1.6 / zoom))
    for a, b in pairwise(QPointF(*target.at) for target in level.targets):
        if (length := ((b - a).x() ** 2 + (b - a).y() ** 2) ** 0.5) > 2.6:
            gap = (b - a) * (1.2 / length)
            draw_arrow(painter, a + gap, b - gap, 9 / zoom)
