"""The track editor: its tools, commands, properties and analysis panel."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QPainter
from PySide6.QtWidgets import QDoubleSpinBox, QWidgetAction

from editor.document.document import EditHooks, Selection
from editor.games.racetrack import draw_tools, edits, gate_tools, select_tools
from editor.games.racetrack.panel import RacetrackAnalysisPanel
from editor.games.racetrack.parts import (
    existing_parts,
    handles_of,
    point_parts,
    selected_shapes,
    whole_parts,
)
from editor.games.racetrack.tool_options import ToolOptions
from editor.tools.level_editor import LevelEditor, PlaytestStart
from editor.tools.shapes.draw_tools import EllipseTool, PolygonTool, RectangleTool
from model.core.errors import Refused
from model.core.level import Value
from model.core.options import with_option
from model.games.racetrack import gates
from model.games.racetrack.course import NINE_OFFSETS, course_of
from model.games.racetrack.geometry.chords import nearest_grid_point
from model.games.racetrack.level import MAX_WIDTH, MIN_WIDTH, Cut, RacetrackLevel, Road, Width
from model.games.racetrack.state import Drop
from model.geometry.polygons import Position
from play.ui.widgets import add_action, labelled_widget_action


class _NodeProperties(Value, frozen=True):
    """The property form's fields for several selected control points."""

    width: Width


class _RoadProperties(_NodeProperties, frozen=True):
    """The property form's fields for a selected road."""

    closed: Annotated[bool, Meta(title="Closed loop")]
    cut: Cut


class RacetrackEditor(LevelEditor[RacetrackLevel]):
    """Edits one track."""

    panel_title = "Best lap"
    hooks = EditHooks(gates.update_gates, gates.preview_gates, existing_parts)

    def __init__(self, level: RacetrackLevel, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        self.options = options = ToolOptions(self.document, self.message_posted.emit)
        self.panel = self.par_panel = RacetrackAnalysisPanel(self.analysis_runner, self.canvas)
        self.canvas.overlay = self._paint_overlay
        self._points_tool, road = select_tools.EditPointsTool(options), draw_tools.RoadTool(options)
        self.add_tools(
            [
                select_tools.SelectTool(options, lambda: self.use_tool(self._points_tool)),
                self._points_tool,
                road,
                *(
                    tool(draw_tools.TrackShapeBuilder(options))
                    for tool in (PolygonTool, RectangleTool, EllipseTool)
                ),
                draw_tools.EraserTool(options),
                gate_tools.StartTool(options),
                gate_tools.CheckpointTool(options),
                gate_tools.FinishTool(options),
            ]
        )
        self.tools[road].setShortcuts([QKeySequence(road.key), QKeySequence("T")])
        self.use_tool(self._points_tool if level.shapes else road)

        self.cut_out_action = add_action(
            self, "Cut Out", self._set_cut, "Shift+E", "cut-out", checked=False
        )
        reverse = add_action(self, "Reverse", self._reverse, "V", "reverse")
        self.tool_options = [self._make_width_option(), self.cut_out_action, reverse]
        self._show_lap_action = add_action(
            self, "Show Best Lap", self._toggle_lap, "Ctrl+B", checked=True
        )
        self.commands = [
            add_action(
                self,
                "Flip Left to Right",
                partial(self._transform_selection, "Flip", -1, 0, 0, 1),
                "X",
            ),
            add_action(
                self,
                "Flip Top to Bottom",
                partial(self._transform_selection, "Flip", 1, 0, 0, -1),
                "Y",
            ),
            add_action(
                self, "Rotate Right", partial(self._transform_selection, "Rotate", 0, -1, 1, 0), "Z"
            ),
            add_action(
                self,
                "Rotate Left",
                partial(self._transform_selection, "Rotate", 0, 1, -1, 0),
                "Shift+Z",
            ),
            add_action(self, "Narrower", partial(self._change_width, -1), "["),
            add_action(self, "Wider", partial(self._change_width, 1), "]"),
            self._show_lap_action,
        ]

    def everything(self) -> Selection:
        level = self.document.level
        return frozenset(
            dict(point_parts(level))
            if self.canvas.tool is self._points_tool
            else whole_parts(level)
        )

    def without_selection(self) -> RacetrackLevel:
        return edits.without_parts(self.document.level, self.document.selection)

    def moved(self, dx: int, dy: int) -> RacetrackLevel:
        return edits.shifted(self.document.level, self.document.selection, dx, dy)

    def fragment(self) -> RacetrackLevel | None:
        return edits.fragment_of(self.document.level, self.document.selection)

    def pasted(
        self, fragment: RacetrackLevel, at: Position | None
    ) -> tuple[RacetrackLevel, Selection]:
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
            return f"{len(nodes)} control points", _NodeProperties(
                _mean_width([node.width for node in nodes])
            )
        if len(chosen := selected_shapes(parts)) != 1:
            return None
        shape = shapes[chosen.pop()]
        if isinstance(shape, Road):
            width = _mean_width([node.width for node in shape.nodes])
            return "Road", _RoadProperties(width, shape.closed, shape.cut)
        return type(shape).__name__, shape

    def with_inspected(self, name: str, value: Any) -> RacetrackLevel:
        level, parts = self.document.level, self.document.selection
        if name == "width":
            return edits.with_widths(level, parts, lambda old: value)
        if name in ("x", "y"):
            return edits.transformed(
                level, parts, lambda at: (value, at[1]) if name == "x" else (at[0], value)
            )
        number = min(selected_shapes(parts))
        if name == "closed" and value and len(handles_of(level.shapes[number])) < 3:
            raise Refused("A loop needs at least three control points.")
        return edits.with_shape(level, number, with_option(level.shapes[number], name, value))

    def playtest_start_at(self, spot: Position) -> PlaytestStart:
        level, (x, y) = self.document.level, nearest_grid_point(spot)
        near = sorted(NINE_OFFSETS, key=lambda step: abs(step[0]) + abs(step[1]))
        course = course_of(level)
        at = next(filter(course.is_on_track, ((x + dx, y + dy) for dx, dy in near)), None)
        if at is None:
            raise Refused("the cursor is not on the track")
        return PlaytestStart(
            level, [Drop(at, gates.count_checkpoints_before(level, at) if course.gates else 0)]
        )

    def _paint_overlay(self, painter: QPainter, zoom: float) -> None:
        level, parts = self.document.shown, self.document.shown_selection
        select_tools.paint_whole_parts(painter, zoom, level, parts)
        if self.canvas.tool is not self._points_tool:
            select_tools.paint_selected_points(painter, level, parts)
        self.par_panel.paint_badge(painter, zoom)
        if not level.shapes and not self.canvas.gesture:
            self.canvas.paint_notice(painter, "Click points in a ring, or drag to draw a loop")

    def _make_width_option(self) -> QWidgetAction:
        self.width_box = QDoubleSpinBox(minimum=MIN_WIDTH, maximum=MAX_WIDTH, decimals=1)
        self.width_box.setAccessibleName("Width of new roads")
        self.width_box.setToolTip("The width of new roads and of the eraser, in squares ([ and ])")
        self.width_box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.width_box.setValue(self.options.width)
        self.width_box.valueChanged.connect(self._set_width)
        return labelled_widget_action(self, "Road width", self.width_box)

    def _set_width(self, width: float) -> None:
        self.options.width = width
        self.canvas.redraw()

    def _set_cut(self) -> None:
        self.options.cut = self.cut_out_action.isChecked()

    def _toggle_lap(self) -> None:
        self.par_panel.lap_layer.setVisible(self._show_lap_action.isChecked())

    def _change_width(self, by: int) -> None:
        """Change the width of the selected roads and control points; with none, of new roads."""
        level, parts = self.document.level, self.document.selection
        width = partial(edits.adjusted_width, gain=by)
        if self.canvas.gesture or not hasattr((self.inspected() or ("", None))[1], "width"):
            self.width_box.setValue(width(self.options.width))
        else:
            self.edit(
                "Change width", lambda: edits.with_widths(level, parts, width), ("width", parts)
            )

    def _reverse(self) -> None:
        self.edit(
            "Reverse",
            lambda: edits.with_direction_reversed(self.document.level, self.document.selection),
        )

    def _transform_selection(self, undo_text: str, xx: int, xy: int, yx: int, yy: int) -> None:
        """Flip or rotate the selection about its centre, by the matrix ((xx, xy), (yx, yy))."""

        def change() -> RacetrackLevel:
            level, parts = self.document.level, self.document.selection
            cx, cy = edits.centre_of(level, parts)

            def transform(spot: Position) -> Position:
                x, y = spot[0] - cx, spot[1] - cy
                return cx + xx * x + xy * y, cy + yx * x + yy * y

            return edits.transformed(level, parts, transform, mirrors=xx * yy - xy * yx < 0)

        self.edit(undo_text, change)


def _mean_width(widths: Sequence[float]) -> float:
    return round(sum(widths) / len(widths), 2)
