"""Mouse and keyboard input for a running park: selecting, placing, moving and removing."""

import math
from typing import Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from model.games.park.bots import spot_choices
from model.games.park.level import TARGET_KINDS, NodeRole, ParkLevel, Target
from model.games.park.outlines import footprint_shape, nearest_attraction
from model.games.park.pathfinding import distance
from model.games.park.spots import SpotFinder
from model.games.park.state import (
    AddNode,
    AddSpot,
    AddTarget,
    BuyTarget,
    LiveEdit,
    MoveNode,
    MoveSpot,
    ParkState,
    RemoveNode,
    RemoveSpot,
    SellNode,
)
from model.games.park.targets import (
    best_tour_index,
    footprint_in,
    kind_in_turn,
    moved_target,
    new_target,
    target_at,
    usual_box,
    with_target,
)
from model.geometry.polygons import Position, round_and_clamp
from play.games.park.crowd_layer import CrowdLayer
from play.games.park.fills import shape_path
from play.games.park.scene import ParkScene
from play.games.park.signs import LINE_COLOUR
from play.graphics.canvas import ARROW_DIRECTIONS, Canvas
from play.graphics.drawing import pen
from play.ui.theme import with_alpha

PlacedRole = NodeRole | Literal["spot"]


class _Hit(NamedTuple):
    """A node under the pointer."""

    gap: float  # in metres; infinite if it is a target that was hit on its attraction
    number: int


class ParkCanvas(Canvas):
    """The view of a running park, which turns clicks, drags and keys into edit requests."""

    edit_requested = Signal(object)  # a `LiveEdit`
    selection_changed = Signal()

    def __init__(self, scene: ParkScene) -> None:
        super().__init__(scene)
        self.crowd, self._park_scene = CrowdLayer(scene), scene
        self.role_to_place: PlacedRole | None = None
        self.is_editable = True
        self.selected_node: int | None = None
        self._holds_attraction = False  # the selected target was picked by that, not by its spot
        self.cursor_at: Position | None = None
        # Where the mouse went down, and where the selected node was then.
        self._drag_start: tuple[Position, Position] | None = None
        self._dragged_to: Position | None = None
        self.setAccessibleName("The park")

    @property
    def _run(self) -> ParkState:
        assert self.crowd.run
        return self.crowd.run

    def select(self, node: int | None = None, visitor: int | None = None) -> None:
        """Select a node or follow a visitor, by number. With neither, clear the selection."""
        self.selected_node, self.crowd.followed_visitor = node, visitor
        self._drag_start = self._dragged_to = None
        self.viewport().update()
        self.selection_changed.emit()

    def remove_selected(self) -> None:
        if self.selected_node is not None:
            self._remove(self.selected_node, self._holds_attraction)

    def mouse_pressed(self, event: QMouseEvent) -> None:
        self.mouse_moved(event)
        assert self.cursor_at
        if event.button() == Qt.MouseButton.RightButton:
            if found := self._node_near(self.cursor_at):
                self._remove(found.number, found.gap == math.inf)
        else:
            self._click(self.cursor_at)
            if self.selected_node is not None and self.is_editable:
                self._drag_start = self.cursor_at, self._run.nodes[self.selected_node].at

    def mouse_moved(self, event: QMouseEvent) -> None:
        at = self.to_scene(event.position())
        self.cursor_at = x, y = round_and_clamp((at.x(), at.y()))
        if self._drag_start and (
            self._dragged_to or distance(self._drag_start[0], (x, y)) * self.zoom > 4
        ):
            (from_x, from_y), (node_x, node_y) = self._drag_start
            self._dragged_to = round_and_clamp((node_x + x - from_x, node_y + y - from_y))
        self.viewport().update()

    def mouse_released(self, event: QMouseEvent) -> None:
        to, self._drag_start, self._dragged_to = self._dragged_to, None, None
        if to and self.selected_node is not None:
            self._move(self.selected_node, to)
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self.cursor_at = None
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        middle = self.visible_rect().center()
        x, y = self.cursor_at or (round(middle.x()), round(middle.y()))
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._click((x, y))
        elif event.key() not in ARROW_DIRECTIONS:
            super().keyPressEvent(event)
        elif (
            event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self.selected_node is not None
        ):
            (x, y), (dx, dy) = self._run.nodes[self.selected_node].at, ARROW_DIRECTIONS[event.key()]
            self._move(self.selected_node, round_and_clamp((x + dx, y + dy)))
        else:
            dx, dy = ARROW_DIRECTIONS[event.key()]
            self.cursor_at = round_and_clamp((x + dx, y + dy))
            self.ensureVisible(QRectF(*self.cursor_at, 0, 0), 10, 10)
            self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if (run := self.crowd.run) is None:
            return
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if run.level.goal:  # ring the nodes that the player added, and so may move
            for node in run.nodes.values():
                if node.origin == "added":
                    for colour, width in ((QColor("white"), 0.3), (QColor("#1f66c4"), 0.16)):
                        painter.setPen(pen(colour, width))
                        painter.drawEllipse(QPointF(*node.at), 0.7, 0.7)
        if self._dragged_to and self._holds_attraction and self.selected_node in run.nodes:
            moved = moved_target(run.target(self.selected_node), self._dragged_to)
            painter.strokePath(shape_path(footprint_shape(moved)), pen("white", 2 / self.zoom))
        picked = run.nodes[self.selected_node].at if self.selected_node in run.nodes else None
        cursor = None if self._drag_start else self.cursor_at
        for position, radius in (
            (picked, 1.3),
            (self._dragged_to, 1.3),
            (cursor, 0.7 if self.role_to_place else 0.15),
        ):
            for colour, width in (
                ((with_alpha(LINE_COLOUR, 0.8), 3.5), (with_alpha("white", 1), 1.5))
                if position
                else ()
            ):
                assert position
                painter.setPen(pen(colour, width / self.zoom))
                painter.drawEllipse(QPointF(*position), radius, radius)

    def _request_edit(self, edit: LiveEdit) -> None:
        if self.is_editable:
            self.edit_requested.emit(edit)

    def _remove(self, number: int, by_attraction: bool) -> None:
        """Remove a node. A target goes only if it was picked by its attraction or its last spot."""
        run = self._run
        if run.level.goal:
            self._request_edit(SellNode(number))
        elif len(run.spots_of(number)) > 1 and not by_attraction:
            self._request_edit(RemoveSpot(number))
        else:
            self._request_edit(RemoveNode(number))

    def _move(self, number: int, to: Position) -> None:
        """Move a node. A spot goes alone, unless its attraction is only a picture beside it."""
        run, layout = self._run, self._park_scene.level
        target = layout.targets[run.tour.index(number)] if run.nodes[number].target else None
        if target and (target.footprint or target.more_spots) and not self._holds_attraction:
            self._request_edit(MoveSpot(number, to))
        elif target and target.auto_spots:
            moved = with_target(layout, index := run.tour.index(number), moved_target(target, to))
            self._request_edit(
                MoveNode(number, to, SpotFinder(moved).with_spots_placed(index).spots)
            )
        else:
            self._request_edit(MoveNode(number, to))

    def _click(self, position: Position) -> None:
        run, reach, role = self._run, max(1.0, 9 / self.zoom), self.role_to_place
        node, visitor = self._node_near(position), self.crowd.visitor_near(position, reach)
        is_buying = role and node and run.on_offer >> node.number & 1
        if node and node.gap == math.inf and role != "spot" and run.level.solid:
            role = None  # nothing can stand there, so the click asks about the attraction
        if node and is_buying and self.is_editable:
            self.select()
            self._request_edit(BuyTarget(node.number))
        elif role and self.is_editable and not (node and node.gap <= reach):
            self.select()
            if edit := self._addition(role, position):
                self._request_edit(edit)
        elif visitor and not role and (not node or visitor[1] != self.crowd.followed_visitor):
            self.select(visitor=visitor[1])  # a second click reaches the node underneath
        else:
            self._holds_attraction = node is not None and node.gap == math.inf
            self.select(node=node.number if node else None)

    def _addition(self, role: PlacedRole, position: Position) -> LiveEdit | None:
        run, targets = self._run, self._park_scene.level.targets
        if role == "target":
            return AddTarget(
                _new_target(self._park_scene.level, position), best_tour_index(targets, position)
            )
        if role != "spot":
            return AddNode(role, position)
        if (nearest := self._nearest_attraction(position)) is None:
            return None
        gap, number = nearest
        # A click on the attraction itself takes the open place that is nearest to its first spot.
        choices = [] if gap else spot_choices(run, number)
        first = run.nodes[number].at
        return min(
            choices, key=lambda each: distance(each.at, first), default=AddSpot(number, position)
        )

    def _nearest_attraction(self, position: Position) -> tuple[float, int] | None:
        """Return the distance to the nearest footprint, and its target's number."""
        run = self._run
        found = nearest_attraction(list(map(run.target, run.tour)), position)
        return found and (found[0], run.tour[found[1]])

    def _node_near(self, position: Position) -> _Hit | None:
        """Return the nearest node within reach that the player can see and edit, if any.

        A target can be hit on its attraction too.
        """
        run, reach = self._run, max(1.2, 9 / self.zoom)
        hits = [
            _Hit(gap, number)
            for number, node in run.nodes.items()
            if (gap := math.dist(node.at, position)) <= reach and node.origin != "made"
            if self._park_scene.shows_nodes
            or node.role in ("entrance", "exit")
            or (run.level.goal and node.origin == "added")
            if node.looks_at is None or not run.on_offer >> node.looks_at & 1
        ]
        if not hits and (nearest := self._nearest_attraction(position)) and not nearest[0]:
            return _Hit(math.inf, nearest[1])
        return min(hits, default=None)


def _new_target(layout: ParkLevel, position: Position) -> Target:
    """Return the next kind of target. Where there are paths, the click places its attraction."""
    if layout.walking != "paths":
        return target_at(layout.targets, position)
    kind = kind_in_turn(layout.targets, TARGET_KINDS)
    target = new_target(layout.targets, *footprint_in(usual_box(position, kind), kind), kind)
    try:
        finder = SpotFinder(replace(layout, targets=(*layout.targets, target)))
        return finder.with_spots_placed(len(layout.targets))
    except ValueError:  # the park is at a limit, which the rules will name
        return target
