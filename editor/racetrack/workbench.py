"""The track editor: its tools, commands, properties and analysis panel."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QPainter
from PySide6.QtWidgets import QDoubleSpinBox, QWidgetAction

from editor.document import Manners, Selection
from editor.racetrack import drawing, edits, marking, selecting
from editor.racetrack.nib import Nib
from editor.racetrack.par import ParPanel
from editor.racetrack.parts import existing, handles_of, points_of, shapes_among, wholes_of
from editor.shapes.drawing import EllipseTool, PolygonTool, RectangleTool
from editor.workbench import Trial, Workbench
from model.errors import Refused
from model.figures import Spot
from model.level import Value
from model.options import with_option
from model.racetrack import gates
from model.racetrack.chords import nearest_point
from model.racetrack.course import NINE, course_of
from model.racetrack.level import MAX_WIDTH, MIN_WIDTH, Cut, Road, Track, Width
from model.racetrack.race import Drop
from play.widgets import command, labelled


class _Nodes(Value, frozen=True):
    """The property form's fields for several selected control points."""

    width: Width


class _WholeRoad(_Nodes, frozen=True):
    """The property form's fields for a selected road."""

    closed: Annotated[bool, Meta(title="Closed loop")]
    cut: Cut


class TrackWorkbench(Workbench[Track]):
    """Edits one track."""

    panel_title = "Best lap"
    manners = Manners(gates.settle, gates.sketch, existing)

    def __init__(self, level: Track, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        self.nib = options = Nib(self.document, self.said.emit)
        self.panel = self.par = ParPanel(self.analyst, self.canvas)
        self.canvas.overlay = self._paint_selection
        self._points, road = selecting.EditPoints(options), drawing.RoadTool(options)
        self.add_tools(
            [
                selecting.Select(options, lambda: self.use(self._points)),
                self._points,
                road,
                *(
                    tool(drawing.TrackPen(options))
                    for tool in (PolygonTool, RectangleTool, EllipseTool)
                ),
                drawing.Eraser(options),
                marking.StartTool(options),
                marking.CheckpointTool(options),
                marking.FinishTool(options),
            ]
        )
        self.tools[road].setShortcuts([QKeySequence(road.key), QKeySequence("T")])
        self.use(self._points if level.shapes else road)

        self.cut_out = command(self, "Cut Out", self._set_cut, "Shift+E", "cut-out", checked=False)
        reverse = command(self, "Reverse", self._reverse, "V", "reverse")
        self.tool_options = [self._width_option(), self.cut_out, reverse]
        self._show_lap = command(self, "Show Best Lap", self._toggle_lap, "Ctrl+B", checked=True)
        self.commands = [
            command(self, "Flip Left to Right", partial(self._turn, "Flip", -1, 0, 0, 1), "X"),
            command(self, "Flip Top to Bottom", partial(self._turn, "Flip", 1, 0, 0, -1), "Y"),
            command(self, "Rotate Right", partial(self._turn, "Rotate", 0, -1, 1, 0), "Z"),
            command(self, "Rotate Left", partial(self._turn, "Rotate", 0, 1, -1, 0), "Shift+Z"),
            command(self, "Narrower", partial(self._widen, -1), "["),
            command(self, "Wider", partial(self._widen, 1), "]"),
            self._show_lap,
        ]

    def everything(self) -> Selection:
        level = self.document.level
        return frozenset(
            dict(points_of(level)) if self.canvas.tool is self._points else wholes_of(level)
        )

    def without_selection(self) -> Track:
        return edits.without(self.document.level, self.document.selection)

    def moved(self, dx: int, dy: int) -> Track:
        return edits.shifted(self.document.level, self.document.selection, dx, dy)

    def fragment(self) -> Track | None:
        return edits.fragment_of(self.document.level, self.document.selection)

    def pasted(self, fragment: Track, at: Spot | None) -> tuple[Track, Selection]:
        return edits.pasted(self.document.level, fragment, at)

    def inspected(self) -> tuple[str, Value] | None:
        shapes, parts = self.document.level.shapes, self.document.selection
        nodes = [
            road.nodes[point]
            for kind, number, point in sorted(parts)
            if kind == "point" and isinstance(road := shapes[number], Road)
        ]
        if len(parts) == len(nodes) == 1:
            return "Control point", nodes[0]
        if nodes:
            return f"{len(nodes)} control points", _Nodes(_mean([node.width for node in nodes]))
        if len(chosen := shapes_among(parts)) != 1:
            return None
        shape = shapes[chosen.pop()]
        if isinstance(shape, Road):
            width = _mean([node.width for node in shape.nodes])
            return "Road", _WholeRoad(width, shape.closed, shape.cut)
        return type(shape).__name__, shape

    def with_inspected(self, name: str, value: Any) -> Track:
        level, parts = self.document.level, self.document.selection
        if name == "width":
            return edits.with_widths(level, parts, lambda old: value)
        if name in ("x", "y"):
            return edits.mapped(
                level, parts, lambda at: (value, at[1]) if name == "x" else (at[0], value)
            )
        number = min(shapes_among(parts))
        if name == "closed" and value and len(handles_of(level.shapes[number])) < 3:
            raise Refused("A loop needs at least three control points.")
        return edits.with_shape(level, number, with_option(level.shapes[number], name, value))

    def trial_at(self, spot: Spot) -> Trial:
        level, (x, y) = self.document.level, nearest_point(spot)
        near = sorted(NINE, key=lambda step: abs(step[0]) + abs(step[1]))
        course = course_of(level)
        at = next(filter(course.on_track, ((x + dx, y + dy) for dx, dy in near)), None)
        if at is None:
            raise Refused("the cursor is not on the track")
        return Trial(level, [Drop(at, gates.gates_before(level, at) if course.gates else 0)])

    def _paint_selection(self, painter: QPainter, zoom: float) -> None:
        level, parts = self.document.shown, self.document.shown_selection
        selecting.paint_wholes(painter, zoom, level, parts)
        if self.canvas.tool is not self._points:
            selecting.paint_points(painter, level, parts)
        self.par.paint_badge(painter, zoom)
        if not level.shapes and not self.canvas.gesture:
            self.canvas.paint_notice(painter, "Click points in a ring, or drag to draw a loop")

    def _width_option(self) -> QWidgetAction:
        self.road_width = QDoubleSpinBox(minimum=MIN_WIDTH, maximum=MAX_WIDTH, decimals=1)
        self.road_width.setAccessibleName("Width of new roads")
        self.road_width.setToolTip("The width of new roads and of the eraser, in squares ([ and ])")
        self.road_width.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.road_width.setValue(self.nib.width)
        self.road_width.valueChanged.connect(self._set_width)
        return labelled(self, "Road width", self.road_width)

    def _set_width(self, width: float) -> None:
        self.nib.width = width
        self.canvas.redraw()

    def _set_cut(self) -> None:
        self.nib.cut = self.cut_out.isChecked()

    def _toggle_lap(self) -> None:
        self.par.lap.setVisible(self._show_lap.isChecked())

    def _widen(self, by: int) -> None:
        """Change the width of the selected roads and control points; with none, of new roads."""
        level, parts = self.document.level, self.document.selection
        width = partial(edits.wider, gain=by)
        if self.canvas.gesture or not hasattr((self.inspected() or ("", None))[1], "width"):
            self.road_width.setValue(width(self.nib.width))
        else:
            self.edit(
                "Change width", lambda: edits.with_widths(level, parts, width), ("width", parts)
            )

    def _reverse(self) -> None:
        self.edit("Reverse", lambda: edits.reversed_(self.document.level, self.document.selection))

    def _turn(self, undo_text: str, xx: int, xy: int, yx: int, yy: int) -> None:
        """Flip or rotate the selection about its centre, by the matrix ((xx, xy), (yx, yy))."""

        def change() -> Track:
            level, parts = self.document.level, self.document.selection
            cx, cy = edits.centre_of(level, parts)

            def transform(spot: Spot) -> Spot:
                x, y = spot[0] - cx, spot[1] - cy
                return cx + xx * x + xy * y, cy + yx * x + yy * y

            return edits.mapped(level, parts, transform, mirrors=xx * yy - xy * yx < 0)

        self.edit(undo_text, change)


def _mean(widths: Sequence[float]) -> float:
    return round(sum(widths) / len(widths), 2)
