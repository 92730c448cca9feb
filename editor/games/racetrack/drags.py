"""The drags that change a gate or a road's width."""

import math

from editor.games.racetrack.tool_options import ToolOptions
from editor.tools.gestures import EditDrag
from editor.tools.shapes.gestures import snapped
from editor.tools.tool import Gesture, Pointer
from model.games.racetrack.edits import adjusted_width
from model.games.racetrack.gate_edits import (
    gates_of,
    with_checkpoint,
    with_finish_line,
    with_gate_end,
    with_start_line,
)
from model.games.racetrack.gates import gate_at
from model.games.racetrack.level import Node, RacetrackLevel
from model.geometry.shape_edits import Part, Parts

DragResult = tuple[RacetrackLevel, Parts]  # the draft and its selection


def slide_gate(options: ToolOptions, pointer: Pointer, number: int) -> Gesture:
    """Start a drag that slides a gate along the track, refitting it as it goes.

    Over the grass the gate stays where it last was. Gate 0 is the start line.
    """
    level, part = options.document.level, Part("gate", number)
    old, last = gates_of(level)[number], (level, frozenset([part]))

    def change(current: Pointer) -> DragResult:
        nonlocal last
        if gate := gate_at(level, current.position, along_grid=number == 0, like=old):
            if number == 0:
                last = with_start_line(level, gate), frozenset([part])
            elif level.kind == "sprint":
                last = with_finish_line(level, gate)[0], frozenset([part])
            else:
                without_gate = options.edits.delete(level, frozenset([part]))
                moved, placed = with_checkpoint(without_gate, gate)
                last = moved, frozenset([placed])
        return last

    name = "finish line" if level.kind == "sprint" else "checkpoint" if number else "start line"
    return EditDrag(options.document, pointer, f"Move {name}", change)


def stretch_gate(options: ToolOptions, pointer: Pointer, number: int, end: int) -> Gesture:
    """Start a drag that moves one end of a gate: 0 is its left end, and 1 its right."""
    level = options.document.level

    def change(current: Pointer) -> DragResult:
        to = snapped(current) if number else current.position  # the start line has its own steps
        return with_gate_end(level, number, end, to), frozenset([Part("gate", number)])

    return EditDrag(options.document, pointer, "Move end of gate", change)


def drag_width(options: ToolOptions, pointer: Pointer, node: Node) -> Gesture:
    """Start a drag of a node's width handle. Every selected node gains as much as that one."""
    level, parts = options.document.level, options.document.selection
    start_width = 2 * math.dist(pointer.position, (node.x, node.y))

    def change(current: Pointer) -> DragResult:
        wanted = node.width + 2 * math.dist(current.position, (node.x, node.y)) - start_width
        gain = (round(wanted) if current.snapping else wanted) - node.width
        draft = options.edits.change_widths(level, parts, lambda old: adjusted_width(old, gain))
        return draft, parts

    return EditDrag(options.document, pointer, "Change width", change)
