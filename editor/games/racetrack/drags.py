"""The drags that change existing parts of a track: moving, stretching and widening them."""

import math

from editor.document.document import Document
from editor.games.racetrack import edits
from editor.games.racetrack.parts import Part, gates_of
from editor.tools.shapes.gestures import EditDrag, snapped
from editor.tools.tool import Gesture, Pointer
from model.games.racetrack.gates import gate_at
from model.games.racetrack.level import Gate, Node, RacetrackLevel
from model.geometry.polygons import Position

DragResult = tuple[RacetrackLevel, frozenset[Part]]  # the draft and its selection


def move_selection(
    document: Document[RacetrackLevel], pointer: Pointer, anchor: Position | None
) -> Gesture:
    """Start a drag that moves the selection.

    With an anchor, that position is what snaps to the grid; otherwise the distance moved does.
    """
    level, parts, (x, y) = document.level, document.selection, anchor or (0, 0)

    def change(current: Pointer) -> DragResult:
        to = snapped(
            current,
            (
                x + current.position[0] - pointer.position[0],
                y + current.position[1] - pointer.position[1],
            ),
        )
        return edits.shifted(level, parts, to[0] - x, to[1] - y), parts

    return EditDrag(document, pointer, "Move points" if anchor else "Move", change)


def slide_gate(document: Document[RacetrackLevel], pointer: Pointer, number: int) -> Gesture:
    """Start a drag that slides a gate along the track, refitting it as it goes.

    Over the grass the gate stays where it last was. Gate 0 is the start line.
    """
    level, part = document.level, Part("gate", number)
    old, last = gates_of(level)[number], (level, frozenset([part]))

    def change(current: Pointer) -> DragResult:
        nonlocal last
        if gate := gate_at(level, current.position, along_grid=number == 0, like=old):
            if number == 0:
                last = edits.with_start_line(level, gate), frozenset([part])
            else:
                moved, placed = edits.with_checkpoint(edits.without_parts(level, {part}), gate)
                last = moved, frozenset([placed])
        return last

    return EditDrag(document, pointer, "Move checkpoint" if number else "Move start line", change)


def stretch_gate(
    document: Document[RacetrackLevel], pointer: Pointer, number: int, end: int
) -> Gesture:
    """Start a drag that moves one end of a gate: 0 is its left end, and 1 its right."""
    level = document.level
    old = gates_of(level)[number]

    def change(current: Pointer) -> DragResult:
        ends, to = [old.left, old.right], snapped(current)
        if number == 0:  # the start line stays on its row, column or diagonal
            (x, y), fixed = ends[end], ends[1 - end]
            dx, dy = ((a > b) - (a < b) for a, b in zip(ends[end], fixed, strict=True))
            along = ((current.position[0] - x) * dx + (current.position[1] - y) * dy) / (
                dx * dx + dy * dy or 1
            )
            along = round(4 * max(along, 0.5 - max(abs(x - fixed[0]), abs(y - fixed[1])))) / 4
            to = (x + dx * along, y + dy * along)
        ends[end] = to
        return edits.with_gate(level, number, Gate(*ends)), frozenset([Part("gate", number)])

    return EditDrag(document, pointer, "Move end of gate", change)


def drag_width(document: Document[RacetrackLevel], pointer: Pointer, node: Node) -> Gesture:
    """Start a drag of a node's width handle. Every selected node gains as much as that one."""
    level, parts = document.level, document.selection
    start_width = 2 * math.dist(pointer.position, (node.x, node.y))

    def change(current: Pointer) -> DragResult:
        wanted = node.width + 2 * math.dist(current.position, (node.x, node.y)) - start_width
        gain = (round(wanted) if current.snapping else wanted) - node.width
        return edits.with_widths(level, parts, lambda old: edits.adjusted_width(old, gain)), parts

    return EditDrag(document, pointer, "Change width", change)
