"""The track editor: its tools, commands and analysis panel."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QWidgetAction

from editor.games.racetrack import draw_tools, gate_tools, select_tools
from editor.games.racetrack.label_tool import LabelTool
from editor.games.racetrack.page_outlines import PageOutlines
from editor.games.racetrack.panel import RacetrackAnalysisPanel
from editor.games.racetrack.sheet_commands import SheetCommands
from editor.games.racetrack.tool_options import ToolOptions
from editor.tools.level_editor import PlaytestStart
from editor.tools.shapes.draw_tools import EllipseTool, PolygonTool, RectangleTool
from editor.tools.shapes.editor import ShapeEditor
from editor.tools.shapes.overlays import colour_swatch
from model.core.errors import Refused
from model.games.racetrack import gates
from model.games.racetrack.edits import RacetrackEdits, adjusted_width
from model.games.racetrack.gate_edits import with_direction_reversed
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import MAX_WIDTH, MIN_WIDTH, RacetrackLevel, Road, Shape, Surface
from model.games.racetrack.state import Drop
from model.geometry.polygons import Position
from model.geometry.reshaping import Box
from model.geometry.shape_edits import selected_shapes
from play.games.racetrack.layer import track_colours
from play.games.racetrack.patches import PATCH_COLOURS
from play.keys.shortcuts import set_hint, set_tip
from play.ui.theme import LIGHT
from play.ui.widgets import add_action, labelled_widget_action

_SURFACE_TIPS = {
    "track": "New shapes are track.",
    "oil": "New shapes are oil. A moving car that stands on it cannot steer or brake.",
    "sand": "New shapes are sand. A car that stands on it must slow down by one each turn.",
}


class RacetrackEditor(ShapeEditor[RacetrackLevel]):
    """Edits one track."""

    panel_title = "Best lap"
    edits: RacetrackEdits
    panel: RacetrackAnalysisPanel

    def __init__(self, level: RacetrackLevel, path: Path | None, is_saved: bool) -> None:
        super().__init__(level, path, is_saved)
        self.options = options = ToolOptions(
            self.document, self.edits, self.frame, self.message_posted.emit
        )
        self.panel = RacetrackAnalysisPanel(self.analysis_runner, self.canvas)
        self.canvas.overlay = self._paint_overlay
        self.points_tool, road = select_tools.EditPointsTool(options), draw_tools.RoadTool(options)
        self.select_tool = select_tools.SelectTool(options, lambda: self.use_tool(self.points_tool))
        self.add_tools(
            [
                self.select_tool,
                self.points_tool,
                road,
                *(
                    tool(draw_tools.TrackShapeBuilder(options))
                    for tool in (PolygonTool, RectangleTool, EllipseTool)
                ),
                draw_tools.EraserTool(options),
                gate_tools.StartTool(options),
                gate_tools.CheckpointTool(options),
                gate_tools.FinishLineTool(options),
                gate_tools.FinishPointsTool(options),
                LabelTool(options, self),
            ]
        )
        self.use_tool(self.points_tool if level.shapes else road)

        self.cut_out_action = add_action(
            self, "Cut Out", self._set_cut, "racetrack-editor.cut-out", "cut-out", checked=False
        )
        reverse = add_action(self, "Reverse", self._reverse, "racetrack-editor.reverse", "reverse")
        self.scale_widths_action = add_action(
            self,
            "Scale Widths",
            self._set_scales_widths,
            "racetrack-editor.scale-widths",
            "scale-widths",
            checked=True,
        )
        set_tip(self.scale_widths_action, "Roads grow and shrink in width when scaled")
        self.tool_bar_actions = [
            self._make_surface_option(),
            self._make_width_option(),
            self.cut_out_action,
            reverse,
            self.scale_widths_action,
        ]
        self._show_lap_action = add_action(
            self, "Show Best Lap", self._toggle_lap, "racetrack-editor.best-lap", checked=True
        )
        self.commands = [
            *self.reshape_commands(),
            add_action(self, "Narrower", partial(self._change_width, -1), "editor.smaller"),
            add_action(self, "Wider", partial(self._change_width, 1), "editor.larger"),
            self._show_lap_action,
        ]
        self._sheet_commands, self.page_outlines = (
            SheetCommands(self),
            PageOutlines(self, self.scene),
        )
        self.submenus["Sheet"] = [
            *self._sheet_commands.actions,
            *self.page_outlines.actions.values(),
        ]
        self.page_outlines.follow(level)
        self.document.level_changed.connect(lambda: self.page_outlines.follow(self.document.level))

    def swatch(self, shape: Shape) -> QIcon:
        return colour_swatch(_colour_of(shape.surface), hollow=shape.cut)

    def set_level_option(self, name: str, value: Any, undo_text: str) -> None:
        if name in ("width", "height"):
            level = self.document.level
            size = (value, level.height) if name == "width" else (level.width, value)
            self._sheet_commands.resize(Box(0, 0, *size), undo_text, merge_key=name)
        else:
            super().set_level_option(name, value, undo_text)

    def playtest_start_at(self, position: Position) -> PlaytestStart:
        """Begin on the point of the track that is nearest to the cursor."""
        level = self.document.level
        if (at := gates.nearest_track_point(surface_of(level), position)) is None:
            raise Refused("there is no track to start on")
        return PlaytestStart(
            level,
            [Drop(at, gates.count_checkpoints_before(level, at) if level.kind == "circuit" else 0)],
        )

    def _paint_overlay(self, painter: QPainter, zoom: float) -> None:
        level, parts = self.document.shown, self.document.shown_selection
        select_tools.paint_whole_parts(painter, zoom, self.edits, level, parts)
        if self.canvas.tool is not self.points_tool:
            select_tools.paint_selected_points(painter, self.edits, level, parts)
        self.panel.paint_badge(painter, zoom)
        if not level.shapes and not self.canvas.gesture:
            self.canvas.paint_notice(painter, "Click points in a ring, or drag to draw a loop")

    def _make_surface_option(self) -> QWidgetAction:
        box = self.surface_box = QComboBox()
        for number, surface in enumerate(get_args(Surface)):
            box.addItem(colour_swatch(_colour_of(surface)), surface.title(), surface)
            add_action(
                self,
                surface.title(),
                partial(box.setCurrentIndex, number),
                f"editor.choice-{number + 1}",
            )
        box.setAccessibleName("Surface of new shapes")
        set_hint(
            box,
            "toolTip",
            "What the drawing tools and the eraser work on "
            "({editor.choice-1}, {editor.choice-2} and {editor.choice-3})",
        )
        box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        box.currentIndexChanged.connect(self._set_surface)
        return labelled_widget_action(self, "Surface", box)

    def _set_surface(self) -> None:
        self.options.surface = self.surface_box.currentData()
        self.message_posted.emit(_SURFACE_TIPS[self.options.surface])

    def _make_width_option(self) -> QWidgetAction:
        self.width_box = QDoubleSpinBox(
            minimum=MIN_WIDTH, maximum=MAX_WIDTH, decimals=1, suffix=" squares"
        )
        self.width_box.setAccessibleName("Width of new roads")
        set_hint(
            self.width_box,
            "toolTip",
            "The width of new roads and of the eraser ({editor.smaller} and {editor.larger})",
        )
        self.width_box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.width_box.setValue(self.options.width)
        self.width_box.valueChanged.connect(self._set_width)
        return labelled_widget_action(self, "Width", self.width_box)

    def _set_width(self, width: float) -> None:
        self.options.width = width
        self.canvas.redraw()

    def _set_cut(self) -> None:
        self.options.cut = self.cut_out_action.isChecked()

    def _set_scales_widths(self) -> None:
        self.frame.scales_widths = self.scale_widths_action.isChecked()

    def _toggle_lap(self) -> None:
        self.panel.lap_layer.setVisible(self._show_lap_action.isChecked())

    def _change_width(self, by: int) -> None:
        """Change the width of the selected roads and control points; with none, of new roads."""
        level, parts = self.document.level, self.document.selection
        width = partial(adjusted_width, gain=by)

        def change() -> RacetrackLevel:
            self.edits.refuse_locked(level, parts)
            return self.edits.change_widths(level, parts, width)

        shapes = (level.shapes[number] for number in selected_shapes(parts))
        if self.canvas.gesture or not any(isinstance(shape, Road) for shape in shapes):
            self.width_box.setValue(width(self.options.width))
        else:
            self.edit("Change width", change, merge_key=("width", parts))

    def _reverse(self) -> None:
        self.edit_selection("Reverse", with_direction_reversed)


def _colour_of(surface: Surface) -> str:
    return track_colours(LIGHT).road if surface == "track" else PATCH_COLOURS[False][surface][0]
