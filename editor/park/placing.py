"""The tools that add areas and nodes, erase nodes, and put the tour in order."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from editor.document import Document
from editor.park import edits
from editor.park.parts import Part, area_under, node_at, nodes_of, uncovered
from editor.park.selecting import grab
from editor.shapes import marks
from editor.shapes.corners import Corners
from editor.shapes.gestures import Drag, snapped
from editor.tool import Gesture, Pointer, Tool
from model.errors import Refused
from model.figures import Spot
from model.park.ground import outline
from model.park.level import Area, Kind, Park, Role, Surface
from play.look import faded, look
from play.park.hands import new_target
from play.strokes import draw_arrow, pen

_THINNEST = 0.05  # metres: half the thickness below which an area is a sliver


@dataclass
class Trowel:
    """The document and the settings that the park's tools share.

    It also receives the shapes that the shared polygon tools draw, and makes areas of them.
    """

    document: Document[Park]
    say: Callable[[str], None]
    surface: Surface = "pond"
    kind: Kind | None = None  # of new targets; None takes each in turn
    spacing: float = 3.0

    def preview(self, corners: Corners | None, oval: bool) -> None:
        self.document.preview(self._with(corners, oval) if corners else None)

    def add(self, corners: Corners, oval: bool, noun: str) -> None:
        level = self._with(corners, oval)
        if outline(level.areas[-1]).buffer(-_THINNEST).is_empty:
            raise Refused(f"That {noun} is a sliver, so it was left out.")
        self.document.commit(level, f"Draw {self.surface}", frozenset())
        if not oval and not shapely.LinearRing(corners).is_simple:
            self.say("The outline crossed itself. It was repaired by filling all that it encloses.")

    def _with(self, corners: Corners, oval: bool) -> Park:
        level = self.document.level
        return edits.changed(level, areas=(*level.areas, Area(self.surface, corners, oval)))


class _TrowelTool(Tool):
    def __init__(self, options: Trowel) -> None:
        self.trowel, self.document = options, options.document


class _Place(_TrowelTool):
    """Places nodes of one role. It also drags a node, and removes one on a right click."""

    role: Role
    tip = "Click to place one. Drag a node to move it; the right button removes it."

    def press(self, pointer: Pointer) -> Gesture | None:
        document, level = self.document, self.document.level
        if node := node_at(level, pointer):
            if not pointer.right:
                return grab(document, node, pointer)
            document.commit(edits.without(level, {node}), "Remove node", frozenset())
        if pointer.right:
            return None

        def change(current: Pointer) -> edits.Result:
            position = snapped(current)
            new = (
                new_target(level.targets, position, self.trowel.kind)
                if self.role == "target"
                else position
            )
            return edits.with_nodes(level, self.role, [new])

        return Drag(document, pointer, f"Place {self.name.lower()}", change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            marks.draw_brush(painter, snapped(pointer), 1.6)


class PlaceTarget(_Place):
    role, name, key, icon = "target", "Target", "T", "target"
    tip = "Click where a visitor stands to look at it, and name it in Properties."


class PlaceFree(_Place):
    role, name, key, icon = "free", "Free Node", "N", "node"


class PlaceEntrance(_Place):
    role, name, key, icon = "entrance", "Entrance", "I", "entrance"


class PlaceExit(_Place):
    role, name, key, icon = "exit", "Exit", "U", "exit"


class Scatter(_TrowelTool):
    """Fills a dragged box, or a clicked area, with free nodes."""

    name, key, icon = "Scatter Free Nodes", "F", "scatter"
    tip = "Drag a box, or click an area, to fill it with free nodes at the spacing ([ and ])."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right else _Scattering(self.trowel, pointer)


class _Scattering(Gesture):
    def __init__(self, options: Trowel, pointer: Pointer) -> None:
        self._trowel, self._from, level = options, pointer.at, options.document.level
        area = area_under(level, pointer)
        self._over: BaseGeometry = uncovered(level, area.number) if area else shapely.Polygon()
        self._spots: list[Spot] | None = None  # None until the click becomes a drag

    def move(self, pointer: Pointer) -> None:
        if self._spots is not None or not pointer.is_near(self._from, 4):
            self._over = shapely.box(*self._from, *pointer.at)
            self._spots = self._scattered()

    def _scattered(self) -> list[Spot]:
        return edits.scattered(self._trowel.document.level, self._over, self._trowel.spacing)

    def finish(self) -> None:
        if not (positions := self._scattered()):
            raise Refused("There is no room there for a free node at that spacing.")
        level, added = edits.with_nodes(self._trowel.document.level, "free", positions)
        self._trowel.document.commit(level, "Scatter free nodes", added)

    def paint(self, painter: QPainter, zoom: float) -> None:
        marks.draw_area(painter, self._over)
        marks.draw_handles(painter, self._spots or ())


class Eraser(_TrowelTool):
    """Removes the nodes that the pointer is dragged over."""

    name, key, icon = "Eraser", "E", "eraser"
    tip = "Drag over nodes to remove them. To remove an area, select it and press Del."

    def press(self, pointer: Pointer) -> Gesture | None:
        level, erased, last = self.document.level, set[Part](), [pointer.at]
        nodes = nodes_of(level)
        points = list(map(shapely.Point, nodes.values()))

        def change(current: Pointer) -> edits.Result:
            stroke, last[0] = shapely.LineString([last[0], current.at]), current.at
            hits = shapely.dwithin(points, stroke.convex_hull, self._reach(current))
            erased.update(part for part, hit in zip(nodes, hits, strict=True) if hit)
            return edits.without(level, erased), frozenset()

        return (
            None if pointer.right else Drag(self.document, pointer, "Erase", change, at_once=True)
        )

    def _reach(self, pointer: Pointer) -> float:
        return max(1.0, 12 / pointer.zoom)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            marks.draw_brush(painter, pointer.at, 2 * self._reach(pointer))


class TourOrder(_TrowelTool):
    """Reorders the tour as the targets are clicked."""

    name, key, icon = "Tour Order", "L", "tour"
    tip = "Click the targets in the order of the tour. Enter leaves the rest as they were."

    def press(self, pointer: Pointer) -> Gesture | None:
        gesture = _Ordering(self.document)
        return gesture if not gesture.press(pointer) and gesture.clicked else None


class _Ordering(Gesture):
    """Collects clicked targets until all are clicked, or the gesture is finished early."""

    def __init__(self, document: Document[Park]) -> None:
        self._document, self.clicked = document, list[int]()

    def press(self, pointer: Pointer) -> bool:
        level = self._document.level
        part = node_at(level, pointer)
        if part and part.kind == "target" and part.number not in self.clicked:
            self.clicked.append(part.number)
            self._show()
        return pointer.right or len(self.clicked) == len(level.targets)

    def release(self, pointer: Pointer) -> bool:
        return False

    def step_back(self) -> bool:
        self.clicked.pop()
        self._show()
        return bool(self.clicked)

    def _show(self) -> None:
        done = frozenset(Part("target", n) for n in range(len(self.clicked)))
        self._document.preview(edits.in_tour_order(self._document.level, self.clicked), done)

    def finish(self) -> None:
        level = edits.in_tour_order(self._document.level, self.clicked)
        self._document.commit(level, "Order the tour", frozenset())


def paint_tour(painter: QPainter, zoom: float, level: Park) -> None:
    """Draw an arrow from each target to the next in the tour."""
    painter.setPen(pen(faded(look().theme.text, 0.6), 1.6 / zoom))
    for a, b in pairwise(QPointF(*target.at) for target in level.targets):
        if (length := ((b - a).x() ** 2 + (b - a).y() ** 2) ** 0.5) > 2.6:
            gap = (b - a) * (1.2 / length)
            draw_arrow(painter, a + gap, b - gap, 9 / zoom)
