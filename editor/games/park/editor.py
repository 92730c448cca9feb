"""The park editor: its tools, options, commands and overlay."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QAction, QIcon, QPainter
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox

from editor.games.park import place_tools
from editor.games.park.panel import ParkAnalysisPanel
from editor.games.park.select_tools import EditPointsTool, SelectTool, paint_parts
from editor.games.park.tool_options import ToolOptions
from editor.tools.shapes.draw_tools import EllipseTool, PolygonTool, RectangleTool
from editor.tools.shapes.editor import ShapeEditor
from editor.tools.shapes.overlays import colour_swatch
from model.games.park.check import ParkAnalysis
from model.games.park.edits import ParkEdits
from model.games.park.level import (
    ATTRACTION_SIZE,
    SURFACES,
    TARGET_KINDS,
    Area,
    ParkLevel,
)
from model.geometry.shape_edits import Part
from play.games.park.compare_dialog import CompareDialog
from play.games.park.terrain import SURFACE_COLOURS
from play.graphics.drawing import pen
from play.ui.theme import appearance
from play.ui.widgets import add_action, labelled_widget_action, open_dialog

# Each command's name, the axis and share for `ParkEdits.align`, and its key.
_ALIGNMENTS = (
    *(("Left", 0, 0, "Alt+Left"), ("Centres", 0, 0.5, "Alt+C"), ("Right", 0, 1, "Alt+Right")),
    *(("Tops", 1, 0, "Alt+Up"), ("Middles", 1, 0.5, "Alt+M"), ("Bottoms", 1, 1, "Alt+Down")),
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
        compare = add_action(self, "Compare the Modes…", self._compare_modes, "Ctrl+M", "compare")
        self.panel = ParkAnalysisPanel(self.analysis_runner, compare)
        self.panel.flow_chart.target_clicked.connect(self._go_to_target)
        self.canvas.overlay = self._paint_overlay
        self.points_tool = EditPointsTool(options)
        self._tour_tool = place_tools.TourOrderTool(options)
        self.select_tool = select = SelectTool(options, lambda: self.use_tool(self.points_tool))
        builder = place_tools.AreaBuilder(options)
        self._polygon_tool, target = PolygonTool(builder), place_tools.TargetTool(options)
        self.add_tools(
            [
                select,
                self.points_tool,
                self._polygon_tool,
                RectangleTool(builder),
                EllipseTool(builder),
                target,
                place_tools.FreeNodeTool(options),
                place_tools.ScatterTool(options),
                place_tools.EntranceTool(options),
                place_tools.ExitTool(options),
                self._tour_tool,
                place_tools.EraserTool(options),
            ]
        )
        self.use_tool(select if level.targets else target)
        self.tool_bar_actions = self._create_option_widgets()
        self.commands = [compare, *self._create_commands()]
        # Load the charts' library once the park is on screen, so that F5 does not wait for it.
        QTimer.singleShot(300, self, partial(import_module, "play.games.park.charts"))

    def swatch(self, shape: Area) -> QIcon:
        return colour_swatch(SURFACE_COLOURS[shape.surface])

    def _create_option_widgets(self) -> list[QAction]:
        self.surface_box, self.kind_box = QComboBox(), QComboBox()
        for number, surface in enumerate(SURFACES):
            self.surface_box.addItem(
                colour_swatch(SURFACE_COLOURS[surface]), surface.title(), surface
            )
            add_action(
                self, surface.title(), partial(self._choose_surface, number), str(number + 1)
            )
        self.surface_box.setCurrentIndex(SURFACES.index(self.options.surface))
        self.kind_box.addItem("Each in turn", None)
        for kind in TARGET_KINDS:
            self.kind_box.addItem(kind.title(), kind)
        self.spacing_box = QDoubleSpinBox(minimum=0.5, maximum=50, decimals=1, suffix=" m")
        self.spacing_box.setValue(self.options.spacing)
        self.surface_box.currentIndexChanged.connect(self._read_options)
        self.kind_box.currentIndexChanged.connect(self._read_options)
        self.spacing_box.valueChanged.connect(self._read_options)
        options: list[QAction] = []
        for text, widget, tip in (
            ("Draw", self.surface_box, "The surface of new areas (1 to 6)"),
            ("Targets", self.kind_box, "The kind of new targets"),
            ("Scatter at", self.spacing_box, "The spacing of scattered free nodes ([ and ])"),
        ):
            widget.setAccessibleName(tip)
            widget.setToolTip(tip)
            typed = widget is self.spacing_box
            widget.setFocusPolicy(Qt.FocusPolicy.ClickFocus if typed else Qt.FocusPolicy.NoFocus)
            options.append(labelled_widget_action(self, text, widget))
        return options

    def _create_commands(self) -> list[QAction]:
        def command(text: str, keys: str, operation: Any, **arguments: object) -> QAction:
            run = partial(self.edit_selection, text, partial(operation, **arguments))
            return add_action(self, text, run, keys)

        return [
            *(
                command(f"Align {name}", key, self.edits.align, axis=axis, share=share)
                for name, axis, share, key in _ALIGNMENTS
            ),
            command("Distribute Across", "Alt+X", self.edits.distribute, axis=0),
            command("Distribute Down", "Alt+Y", self.edits.distribute, axis=1),
            *self.reshape_commands(full_undo_text=True),
            add_action(self, "Scatter Closer", self.spacing_box.stepDown, "["),
            add_action(self, "Scatter Wider", self.spacing_box.stepUp, "]"),
        ]

    def _read_options(self) -> None:
        options = self.options
        options.surface, options.target_kind = (
            self.surface_box.currentData(),
            self.kind_box.currentData(),
        )
        options.spacing = self.spacing_box.value()

    def _choose_surface(self, number: int) -> None:
        self.surface_box.setCurrentIndex(number)
        if not isinstance(self.canvas.tool, PolygonTool):
            self.use_tool(self._polygon_tool)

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
            centre = QPointF(*level.targets[estimate.bottleneck].attraction_centre)
            painter.drawEllipse(centre, ATTRACTION_SIZE * 0.5, ATTRACTION_SIZE * 0.5)
        if self.canvas.tool is not self.points_tool:
            paint_parts(painter, self.edits, level, self.document.shown_selection)
        if not level.areas and not self.canvas.gesture:
            self.canvas.paint_notice(painter, "Press 1 and click the corners of a lawn")
