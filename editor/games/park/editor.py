"""The park editor: its tools, options, commands and overlay."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox

from editor.document.document import EditHooks, Selection
from editor.games.park import edits, place_tools
from editor.games.park.panel import ParkAnalysisPanel
from editor.games.park.parts import (
    Part,
    area_parts,
    corner_parts,
    existing_parts,
    node_parts,
    part_numbers,
    part_positions,
)
from editor.games.park.select_tools import EditPointsTool, SelectTool, paint_parts
from editor.tools.level_editor import LevelEditor
from editor.tools.shapes.draw_tools import EllipseTool, PolygonTool, RectangleTool
from model.core.level import Value
from model.games.park.check import ParkAnalysis
from model.games.park.level import (
    ATTRACTION_SIZE,
    SURFACES,
    TARGET_KINDS,
    ParkLevel,
    XCoordinate,
    YCoordinate,
)
from model.geometry.polygons import Position
from play.games.park.compare_dialog import CompareDialog
from play.games.park.terrain import SURFACE_COLOURS
from play.games.park.text import ROLE_NAMES
from play.graphics.drawing import pen
from play.ui.theme import appearance
from play.ui.widgets import add_action, labelled_widget_action, open_dialog

# Each command's name, the axis and share for `align_parts`, and its key.
_ALIGNMENTS = (
    *(("Left", 0, 0, "Alt+Left"), ("Centres", 0, 0.5, "Alt+C"), ("Right", 0, 1, "Alt+Right")),
    *(("Tops", 1, 0, "Alt+Up"), ("Middles", 1, 0.5, "Alt+M"), ("Bottoms", 1, 1, "Alt+Down")),
)


class _PositionProperties(Value, frozen=True):
    """What the properties panel shows for a free node, a gate or a corner."""

    x: XCoordinate
    y: YCoordinate


class ParkEditor(LevelEditor[ParkLevel]):
    """The level editor for parks."""

    panel_title = "Capacity"
    hooks = EditHooks(
        existing=existing_parts,
    )

    def __init__(self, level: ParkLevel, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        self.options = options = place_tools.ToolOptions(self.document, self.message_posted.emit)
        compare = add_action(self, "Compare the Modes…", self._compare_modes, "Ctrl+M", "compare")
        self.panel = self.capacity_panel = ParkAnalysisPanel(self.analysis_runner, compare)
        self.capacity_panel.flow_chart.target_clicked.connect(self._go_to_target)
        self.canvas.overlay = self._paint_overlay
        self._points_tool, self._tour_tool = (
            EditPointsTool(self.document),
            place_tools.TourOrderTool(options),
        )
        select = SelectTool(self.document, lambda: self.use_tool(self._points_tool))
        self._polygon_tool, target = PolygonTool(options), place_tools.TargetTool(options)
        others = (
            place_tools.FreeNodeTool,
            place_tools.ScatterTool,
            place_tools.EntranceTool,
            place_tools.ExitTool,
        )
        self.add_tools(
            [
                *(
                    select,
                    self._points_tool,
                    self._polygon_tool,
                    RectangleTool(options),
                    EllipseTool(options),
                ),
                *(
                    target,
                    *(tool(options) for tool in others),
                    self._tour_tool,
                    place_tools.EraserTool(options),
                ),
            ]
        )
        self.use_tool(select if level.targets else target)
        self.tool_options = self._create_option_widgets()
        self.commands = [compare, *self._create_commands()]
        # Load the charts' library once the park is on screen, so that F5 does not wait for it.
        QTimer.singleShot(300, self, partial(import_module, "play.games.park.charts"))

    def everything(self) -> Selection:
        level = self.document.level
        if self.canvas.tool is self._points_tool:
            return frozenset(corner_parts(level))
        return frozenset([*node_parts(level), *area_parts(level)])

    def without_selection(self) -> ParkLevel:
        return edits.delete_parts(self.document.level, self.document.selection)

    def moved(self, dx: int, dy: int) -> ParkLevel:
        return edits.move_parts(self.document.level, self.document.selection, dx, dy)

    def fragment(self) -> ParkLevel | None:
        return edits.copy_parts(self.document.level, self.document.selection)

    def pasted(self, fragment: ParkLevel, at: Position | None) -> tuple[ParkLevel, Selection]:
        return edits.paste(self.document.level, fragment, at)

    def inspected(self) -> tuple[str, Value] | None:
        level, parts = self.document.level, self.document.selection
        if len(parts) != 1:
            return None
        (part,) = parts
        if part.kind == "target":
            return f"Target {part.number + 1} of the tour", level.targets[part.number]
        if part.kind == "area":
            return "Area", level.areas[part.number]
        return ROLE_NAMES.get(part.kind, "Corner"), _PositionProperties(
            *part_positions(level, part)[0]
        )

    def with_inspected(self, name: str, value: Any) -> ParkLevel:
        level, parts = self.document.level, self.document.selection
        if name in ("x", "y"):
            return edits.transform_parts(
                level, parts, lambda part, at: (value, at[1]) if name == "x" else (at[0], value)
            )
        for number in part_numbers(parts, "area"):
            return edits.replace_area(level, number, replace(level.areas[number], surface=value))
        return edits.set_target_fields(level, parts, **{name: value})

    def _create_option_widgets(self) -> list[QAction]:
        self.surface_box, self.kind_box = QComboBox(), QComboBox()
        for number, surface in enumerate(SURFACES):
            swatch = QPixmap(14, 14)
            swatch.fill(QColor(SURFACE_COLOURS[surface]))
            self.surface_box.addItem(QIcon(swatch), surface.title(), surface)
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
        def on_selection(text: str, keys: str, change: Any, *arguments: object) -> QAction:
            def run() -> None:
                document = self.document
                self.edit(text, lambda: change(document.level, document.selection, *arguments))

            return add_action(self, text, run, keys)

        return [
            *(
                on_selection(f"Align {name}", key, edits.align_parts, *axis_and_share)
                for name, *axis_and_share, key in _ALIGNMENTS
            ),
            on_selection("Distribute Across", "Alt+X", edits.distribute_parts, 0),
            on_selection("Distribute Down", "Alt+Y", edits.distribute_parts, 1),
            on_selection("Flip Left to Right", "X", _transform_about_centre, -1, 0, 0, 1),
            on_selection("Flip Top to Bottom", "Y", _transform_about_centre, 1, 0, 0, -1),
            on_selection("Rotate Right", "Z", _transform_about_centre, 0, -1, 1, 0),
            on_selection("Rotate Left", "Shift+Z", _transform_about_centre, 0, 1, -1, 0),
            on_selection("Raise Area to Top", "Home", partial(edits.restack_areas, to_top=True)),
            on_selection("Lower Area to Bottom", "End", partial(edits.restack_areas, to_top=False)),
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
        if self.canvas.tool is not self._points_tool:
            paint_parts(painter, level, self.document.shown_selection)
        if not level.areas and not self.canvas.gesture:
            self.canvas.paint_notice(painter, "Press 1 and click the corners of a lawn")


def _transform_about_centre(
    level: ParkLevel, parts: edits.Parts, xx: int, xy: int, yx: int, yy: int
) -> ParkLevel:
    """Flip or rotate the parts about their centre, by the matrix ((xx, xy), (yx, yy))."""
    cx, cy = edits.centre_of(level, parts)

    def transform(part: Part, position: Position) -> Position:
        x, y = position[0] - cx, position[1] - cy
        return cx + xx * x + xy * y, cy + yx * x + yy * y

    return edits.transform_parts(level, parts, transform)
