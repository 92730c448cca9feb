"""The park editor: its tools, options, commands and overlay."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QIcon, QPainter

from editor.games.park import place_tools
from editor.games.park.area_tools import AreaBuilder, FenceTool, PathTool
from editor.games.park.attraction_tools import FootprintTool, SceneryTool, SpotTool, TargetTool
from editor.games.park.option_bar import AREA_SURFACES, OptionBar
from editor.games.park.panel import ParkAnalysisPanel
from editor.games.park.select_tools import EditPointsTool, SelectTool, paint_parts
from editor.games.park.target_commands import TargetCommands
from editor.games.park.tool_options import ToolOptions
from editor.tools.shapes.draw_tools import EllipseTool, PolygonTool, RectangleTool
from editor.tools.shapes.editor import ShapeEditor
from editor.tools.shapes.overlays import colour_swatch
from model.games.park.check import ParkAnalysis
from model.games.park.edits import ParkEdits
from model.games.park.level import (
    Area,
    ParkLevel,
)
from model.games.park.outlines import footprint_shape
from model.geometry.shape_edits import Part, selected_shapes
from play.games.park.attractions import paint_name
from play.games.park.compare_dialog import CompareDialog
from play.games.park.fills import shape_path
from play.games.park.terrain import SURFACE_COLOURS
from play.graphics.drawing import pen
from play.keys.shortcuts import with_keys
from play.ui.theme import appearance
from play.ui.widgets import add_action, open_dialog

# Each command's name, and the axis and share for `ParkEdits.align`.
_ALIGNMENTS = (
    *(("Left", 0, 0), ("Centres", 0, 0.5), ("Right", 0, 1)),
    *(("Tops", 1, 0), ("Middles", 1, 0.5), ("Bottoms", 1, 1)),
)


class ParkEditor(ShapeEditor[ParkLevel]):
    """The level editor for parks."""

    panel_title = "Capacity"
    edits: ParkEdits
    panel: ParkAnalysisPanel

    def __init__(self, level: ParkLevel, path: Path | None, is_saved: bool) -> None:
        super().__init__(level, path, is_saved)
        self.options = options = ToolOptions(
            self.document, self.edits, self.frame, self.message_posted.emit
        )
        compare = add_action(
            self, "Compare the Modes…", self._compare_modes, "park-editor.compare", "compare"
        )
        self.advice_action = add_action(
            self, "Mend the Bottleneck", self._take_advice, "park-editor.mend"
        )
        self.panel = ParkAnalysisPanel(self.analysis_runner, compare, self.advice_action)
        self.panel.flow_chart.target_clicked.connect(self._go_to_target)
        self.canvas.overlay = self._paint_overlay
        self.points_tool = EditPointsTool(options)
        self._tour_tool = place_tools.TourOrderTool(options)
        self.select_tool = select = SelectTool(options, lambda: self.use_tool(self.points_tool))
        self._polygon_tool = PolygonTool(AreaBuilder(options, may_smooth=True))
        path_tool = PathTool(options)
        self.add_tools(
            [
                select,
                self.points_tool,
                path_tool,
                self._polygon_tool,
                RectangleTool(AreaBuilder(options)),
                EllipseTool(AreaBuilder(options)),
                FenceTool(options),
                SceneryTool(options),
                TargetTool(options),
                FootprintTool(options),
                SpotTool(options),
                place_tools.FreeNodeTool(options),
                place_tools.ScatterTool(options),
                place_tools.EntranceTool(options),
                place_tools.ExitTool(options),
                self._tour_tool,
                place_tools.EraserTool(options),
            ]
        )
        self.option_bar = OptionBar(self, options)
        self.option_bar.changed.connect(self.canvas.redraw)
        self.tool_changed.connect(self._show_tool_options)
        self.use_tool(select if level.targets else path_tool)
        for number, surface in enumerate(AREA_SURFACES):
            add_action(
                self,
                surface.title(),
                partial(self._choose_surface, number),
                f"editor.choice-{number + 1}",
            )
        self.tool_bar_actions = self.option_bar.actions
        self.selection_commands = TargetCommands(self, self.edits).actions
        self.commands = [self.advice_action, compare, *self._create_commands()]
        self.submenus["Target"] = self.selection_commands
        # Load the charts' library once the park is on screen, so that F5 does not wait for it.
        QTimer.singleShot(300, self, partial(import_module, "play.games.park.charts"))

    def swatch(self, shape: Area) -> QIcon:
        return colour_swatch(SURFACE_COLOURS[shape.surface])

    def _create_commands(self) -> list[QAction]:
        def command(text: str, operation: Any, **arguments: object) -> QAction:
            run = partial(self.edit_selection, text, partial(operation, **arguments))
            return add_action(self, text, run, f"park-editor.{text.lower().replace(' ', '-')}")

        return [
            *(
                command(f"Align {name}", self.edits.align, axis=axis, share=share)
                for name, axis, share in _ALIGNMENTS
            ),
            command("Distribute Across", self.edits.distribute, axis=0),
            command("Distribute Down", self.edits.distribute, axis=1),
            *self.reshape_commands(full_undo_text=True),
            add_action(
                self, "Narrower, or the Previous Kind", partial(self._step, -1), "editor.smaller"
            ),
            add_action(self, "Wider, or the Next Kind", partial(self._step, 1), "editor.larger"),
        ]

    def _show_tool_options(self) -> None:
        self.option_bar.show_for(self.canvas.tool)

    def _step(self, by: int) -> None:
        """Change the width of the selected paths and points; with none, the tool's own option."""
        level, parts = self.document.level, self.document.selection

        def change() -> ParkLevel:
            self.edits.refuse_locked(level, parts)
            return self.edits.change_widths(level, parts, lambda width: width + by / 2)

        if self.canvas.gesture or not any(level.areas[n].widths for n in selected_shapes(parts)):
            self.option_bar.step_choice(by)
        else:
            self.edit("Change width", change, merge_key=("width", parts))

    def _choose_surface(self, number: int) -> None:
        self.option_bar.surface_box.setCurrentIndex(number)
        if type(self.canvas.tool) not in (PolygonTool, RectangleTool, EllipseTool):
            self.use_tool(self._polygon_tool)

    def _take_advice(self) -> None:
        runner = self.analysis_runner
        if (
            advice := ParkAnalysis.of(runner.analysis).advice
        ) and runner.level == self.document.level:
            self.edit(f"Add {advice.change}", lambda: advice.level)
            self.message_posted.emit(f"Added {advice.change}.")

    def _compare_modes(self) -> None:
        self.canvas.cancel_gesture()
        open_dialog(CompareDialog(self, self.document.level, seed=0))

    def _go_to_target(self, index: int) -> None:
        if index < len(targets := self.document.level.targets):
            self.document.select(frozenset([Part("target", index)]))
            self.canvas.reveal_place(targets[index].at)

    def _paint_overlay(self, painter: QPainter, zoom: float) -> None:
        level, estimate = (
            self.document.shown,
            ParkAnalysis.of(self.analysis_runner.analysis).estimate,
        )
        if level.mode == "tour" or self.canvas.tool is self._tour_tool:
            place_tools.paint_tour(painter, zoom, level)
        if estimate and estimate.bottleneck is not None and not self.analysis_runner.is_stale:
            painter.setPen(pen(appearance().theme.warning, 2.5 / zoom, Qt.PenStyle.DashLine))
            slowest = level.targets[estimate.bottleneck]
            painter.drawPath(shape_path(footprint_shape(slowest).buffer(0.45, quad_segs=3)))
            paint_name(painter, level, slowest, zoom)  # again, so that the ring does not cross it
        if self.canvas.tool is not self.points_tool:
            paint_parts(painter, self.edits, level, self.document.shown_selection)
        if not level.areas and not self.canvas.gesture:
            self.canvas.paint_notice(
                painter, with_keys("Press {editor.choice-1} and click the corners of a lawn")
            )
