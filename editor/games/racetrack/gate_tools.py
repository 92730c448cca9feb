"""The tools that place the start, the checkpoints and a sprint's finish."""

from msgspec.structs import replace
from PySide6.QtGui import QPainter

from editor.games.racetrack.drags import DragResult
from editor.games.racetrack.tool_options import ToolOptions, TrackTool
from editor.tools.gestures import EditDrag
from editor.tools.shapes import overlays
from editor.tools.tool import Gesture, Pointer
from model.core.errors import Refused
from model.games.racetrack.course import course_of, move_length
from model.games.racetrack.gate_edits import with_checkpoint, with_finish_line, with_start_line
from model.games.racetrack.gates import gate_at
from model.games.racetrack.geometry.chords import nearest_grid_point
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import Gate, GridPoint, RacetrackLevel
from model.geometry.shape_edits import Part


class _GateTool(TrackTool):
    """A tool that puts a gate across the track where you click, and slides it while you drag."""

    along_grid: bool  # the gate must follow a row, column or diagonal
    undo_text: str  # the edit's name in the undo history

    def _with_gate(self, level: RacetrackLevel, gate: Gate) -> DragResult:
        """Return the level with the gate in it, and the selection. Called for each move."""
        raise NotImplementedError

    def _level(self) -> RacetrackLevel:
        """Return the level that the gate is fitted to and added to."""
        return self.document.level

    def press(self, pointer: Pointer) -> Gesture | None:
        level = self._level()
        if pointer.right_button or pointer.double_click:
            return None
        if not (first := gate_at(level, pointer.position, self.along_grid)):
            raise Refused("Click on the track itself.")
        last = first

        def change(current: Pointer) -> DragResult:
            nonlocal last
            last = gate_at(level, current.position, self.along_grid) or last
            return self._with_gate(level, last)

        return EditDrag(self.document, pointer, self.undo_text, change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer and (gate := gate_at(self._level(), pointer.position, self.along_grid)):
            overlays.draw_gate(painter, gate.left, gate.right, zoom, 0.6)


class StartTool(_GateTool):
    """Places a circuit's start line, or paints a sprint's start points."""

    name, binding, icon = "Start", "racetrack-editor.start", "start"
    tip = (
        "Click the track to put the start line there. "
        "In a sprint, drag over start points; the right button removes them."
    )
    along_grid, undo_text = True, "Place start line"

    def press(self, pointer: Pointer) -> Gesture | None:
        if self.document.level.kind == "sprint":
            return _drag_sprint_points(self.options, pointer, "starts")
        return super().press(pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer and self.document.level.kind == "sprint":
            overlays.draw_handles(painter, [nearest_grid_point(pointer.position)], round_=False)
        else:
            super().paint(painter, zoom, pointer)

    def _with_gate(self, level: RacetrackLevel, gate: Gate) -> DragResult:
        return with_start_line(level, gate), frozenset([Part("gate", 0)])


class CheckpointTool(_GateTool):
    """Adds a checkpoint to a circuit."""

    name, binding, icon = "Checkpoint", "racetrack-editor.checkpoint", "gate"
    tip = "Click the track to add a checkpoint. It takes its place in the order of the lap."
    along_grid, undo_text = False, "Add checkpoint"

    def press(self, pointer: Pointer) -> Gesture | None:
        if self.document.level.kind == "sprint":
            raise Refused("A sprint has no checkpoints. Set Race to Circuit in the properties.")
        return super().press(pointer)

    def _with_gate(self, level: RacetrackLevel, gate: Gate) -> DragResult:
        level, part = with_checkpoint(level, gate)
        return level, frozenset([part])


class FinishLineTool(_GateTool):
    """Places a finish line, which turns the race into a sprint."""

    name, binding, icon = "Finish Line", "racetrack-editor.finish-line", "finish-line"
    tip = "Click the track to put a finish line there, which makes the race a sprint."
    along_grid, undo_text = False, "Place finish line"

    def _level(self) -> RacetrackLevel:
        level = self.document.level  # a lap knows best which way the line must face
        return level if _has_a_lap(level) else _as_sprint(self.options)

    def _with_gate(self, level: RacetrackLevel, gate: Gate) -> DragResult:
        sprint = _as_sprint(self.options) if level.kind == "circuit" else level
        level, part = with_finish_line(sprint, gate)
        return level, frozenset([part])


class FinishPointsTool(TrackTool):
    """Paints finish points, which turns the race into a sprint."""

    name, binding, icon = "Finish Points", "racetrack-editor.finish-points", "finish"
    tip = (
        "Drag over points that a sprint must land on, in place of a line. The right button removes."
    )

    def press(self, pointer: Pointer) -> Gesture | None:
        return _drag_sprint_points(self.options, pointer, "finishes")

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_handles(painter, [nearest_grid_point(pointer.position)], round_=False)


def _has_a_lap(level: RacetrackLevel) -> bool:
    return level.kind == "circuit" and bool(course_of(level).starts)


def _as_sprint(options: ToolOptions) -> RacetrackLevel:
    """Return the document's level as a sprint: from its start line, or with an automatic start."""
    level = options.document.level
    if _has_a_lap(level):
        return replace(level, kind="sprint", starts=course_of(level).starts, auto_gates=False)
    return options.edits.normalise(level, replace(level, kind="sprint"))


def _drag_sprint_points(options: ToolOptions, pointer: Pointer, field: str) -> Gesture:
    """Start a drag that adds grid points to `field`, which is "starts" or "finishes".

    With the right button, the drag removes points.
    """
    before, surface = options.document.level, surface_of(options.document.level)
    level = _as_sprint(options)
    if field == "finishes" and not pointer.right_button:
        level = replace(level, finish_line=None)
    points: dict[GridPoint, None] = dict.fromkeys(getattr(level, field))
    last = nearest_grid_point(pointer.position)

    def change(current: Pointer) -> DragResult:
        nonlocal last
        (x, y), last = last, nearest_grid_point(current.position)
        steps = max(move_length((x, y), last), 1)
        for n in range(steps + 1):  # a quick mouse skips points
            point = nearest_grid_point(
                (x + (last[0] - x) * n / steps, y + (last[1] - y) * n / steps)
            )
            if pointer.right_button:
                points.pop(point, None)
            elif surface.contains(point):
                points[point] = None
        if tuple(points) == getattr(level, field):
            return before, frozenset()
        return replace(level, auto_gates=False, **{field: tuple(points)}), frozenset()

    verb, noun = (
        "Remove" if pointer.right_button else "Add",
        "start" if field == "starts" else "finish",
    )
    return EditDrag(options.document, pointer, f"{verb} {noun} points", change, at_once=True)
