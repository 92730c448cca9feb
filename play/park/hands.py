"""Mouse and keyboard input for a running park: selecting, placing, moving and removing."""

import math
from collections.abc import Iterable
from itertools import chain, count

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from model.figures import Spot, tidy
from model.park.level import KINDS, SIGHT_SIZE, Role, Target
from model.park.state import AddNode, AddTarget, Edit, Move, Remove, Run
from model.park.ways import distance
from play.canvas import ARROWS, Canvas
from play.look import faded
from play.park.crowd import Crowd
from play.park.scene import ParkScene
from play.park.sights import INK
from play.strokes import pen


def new_target(targets: tuple[Target, ...], at: Spot, kind: str | None = None) -> Target:
    """Return a target with a unique name, of the given kind or else of the next kind in turn."""
    chosen = next((each for each in KINDS if each == kind), KINDS[len(targets) % len(KINDS)])
    return Target(free_name(targets, chosen.title()), *at, chosen)


def free_name(targets: Iterable[Target], name: str) -> str:
    """Return `name`, or a numbered variant if one of the targets already has it."""
    taken, stem = {target.name for target in targets}, name.rstrip("0123456789 ")[:54]
    return next(
        each for each in chain([name], (f"{stem} {n}" for n in count(2))) if each not in taken
    )


def cheapest_place(targets: tuple[Target, ...], position: Spot) -> int:
    """Return the tour index at which a new target makes the smallest detour."""
    stops = [target.at for target in targets]

    def detour(index: int) -> float:
        neighbours = stops[max(0, index - 1) : index + 1]
        return sum(distance(each, position) for each in neighbours) - (
            distance(*neighbours) if len(neighbours) > 1 else 0
        )

    return min(range(len(stops), -1, -1), key=detour)


class ParkCanvas(Canvas):
    """The view of a running park, which turns clicks, drags and keys into edit requests."""

    edited = Signal(object)  # a `LiveEdit`
    picked = Signal()

    def __init__(self, scene: ParkScene) -> None:
        super().__init__(scene)
        self.crowd, self._park = Crowd(scene), scene
        self.placing: Role | None = None
        self.editable = True
        self.node: int | None = None
        self.cursor_at: Spot | None = None
        # Where the mouse went down, and where the selected node was then.
        self._held: tuple[Spot, Spot] | None = None
        self._dragged_to: Spot | None = None
        self.setAccessibleName("The park")

    @property
    def _run(self) -> Run:
        assert self.crowd.run
        return self.crowd.run

    def pick(self, node: int | None = None, visitor: int | None = None) -> None:
        """Select a node or follow a visitor, by number. With neither, clear the selection."""
        self.node, self.crowd.followed, self._held, self._dragged_to = node, visitor, None, None
        self.viewport().update()
        self.picked.emit()

    def remove(self) -> None:
        if self.node is not None:
            self._edit(Remove(self.node))

    def press(self, event: QMouseEvent) -> None:
        self.point(event)
        assert self.cursor_at
        if event.button() == Qt.MouseButton.RightButton:
            if found := self._node_near(self.cursor_at):
                self._edit(Remove(found[1]))
        else:
            self._click(self.cursor_at)
            if self.node is not None and self.editable:
                self._held = self.cursor_at, self._run.nodes[self.node].at

    def point(self, event: QMouseEvent) -> None:
        at = self.at(event.position())
        self.cursor_at = x, y = tidy((at.x(), at.y()))
        if self._held and (self._dragged_to or distance(self._held[0], (x, y)) * self.zoom > 4):
            (from_x, from_y), (node_x, node_y) = self._held
            self._dragged_to = tidy((node_x + x - from_x, node_y + y - from_y))
        self.viewport().update()

    def release(self, event: QMouseEvent) -> None:
        to, self._held, self._dragged_to = self._dragged_to, None, None
        if to and self.node is not None:
            self._edit(Move(self.node, to))
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self.cursor_at = None
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        middle = self.visible().center()
        x, y = self.cursor_at or (round(middle.x()), round(middle.y()))
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._click((x, y))
        elif event.key() not in ARROWS:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self.node is not None:
            (x, y), (dx, dy) = self._run.nodes[self.node].at, ARROWS[event.key()]
            self._edit(Move(self.node, tidy((x + dx, y + dy))))
        else:
            dx, dy = ARROWS[event.key()]
            self.cursor_at = tidy((x + dx, y + dy))
            self.ensureVisible(QRectF(*self.cursor_at, 0, 0), 10, 10)
            self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if (run := self.crowd.run) is None:
            return
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if run.level.goal:  # ring the nodes that the player added, and so may move
            for node in run.nodes.values():
                if node.origin == "added":
                    painter.setPen(pen("#1f66c4", 0.16))
                    painter.drawEllipse(QPointF(*node.at), 0.62, 0.62)
        picked = run.nodes[self.node].at if self.node in run.nodes else None
        cursor = None if self._held else self.cursor_at
        for position, radius in (
            (picked, 1.3),
            (self._dragged_to, 1.3),
            (cursor, 0.7 if self.placing else 0.15),
        ):
            for colour, width in (
                ((faded(INK, 0.8), 3.5), (faded("white", 1), 1.5)) if position else ()
            ):
                assert position
                painter.setPen(pen(colour, width / self.zoom))
                painter.drawEllipse(QPointF(*position), radius, radius)

    def _edit(self, edit: Edit) -> None:
        if self.editable:
            self.edited.emit(edit)

    def _click(self, position: Spot) -> None:
        reach, targets = max(1.0, 9 / self.zoom), self._park.level.targets
        node, visitor = self._node_near(position), self.crowd.visitor_near(position, reach)
        if self.placing and self.editable and not (node and node[0] <= reach):
            self.pick()
            if self.placing == "target":
                self._edit(
                    AddTarget(new_target(targets, position), cheapest_place(targets, position))
                )
            else:
                self._edit(AddNode(self.placing, position))
        elif visitor and not self.placing and (not node or visitor[1] != self.crowd.followed):
            self.pick(visitor=visitor[1])  # a second click reaches the node underneath
        else:
            self.pick(node=node[1] if node else None)

    def _node_near(self, position: Spot) -> tuple[float, int] | None:
        """Return the distance and number of the nearest editable node within reach, if any.

        A target can be hit on its attraction too.
        """
        reach, hits = max(1.2, 9 / self.zoom), []
        for number, node in self._run.nodes.items():
            if node.origin != "made":
                gap = math.dist(node.at, position)
                if gap <= reach:
                    hits.append((gap, number))
                elif node.target and math.dist(node.target.sight, position) <= SIGHT_SIZE / 2:
                    hits.append((SIGHT_SIZE, number))
        return min(hits, default=None)
