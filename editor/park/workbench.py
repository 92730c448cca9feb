"""The park editor: its tools, options, commands and overlay."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox

from editor.document import Manners, Selection
from editor.park import edits, placing
from editor.park.capacity import Capacity
from editor.park.parts import Part, areas_of, corners_of, existing, nodes_of, numbers, spots_in
from editor.park.selecting import EditCorners, Select, paint_parts
from editor.shapes.drawing import EllipseTool, PolygonTool, RectangleTool
from editor.workbench import Workbench
from model.figures import Spot
from model.level import Value
from model.park.level import KINDS, SIGHT_SIZE, SURFACES, Park, X, Y
from play.look import look
from play.park.compare import Comparison
from play.park.land import SWATCHES
from play.park.words import ROLE_NAMES
from play.strokes import pen
from play.widgets import command, labelled, open_dialog

# Each command's name, the axis and share for `align_parts`, and its key.
_ALIGNMENTS = (
    *(("Left", 0, 0, "Alt+Left"), ("Centres", 0, 0.5, "Alt+C"), ("Right", 0, 1, "Alt+Right")),
    *(("Tops", 1, 0, "Alt+Up"), ("Middles", 1, 0.5, "Alt+M"), ("Bottoms", 1, 1, "Alt+Down")),
)


class _Place(Value, frozen=True):
    """What the properties panel shows for a free node, a gate or a corner."""

    x: X
    y: Y


class ParkWorkbench(Workbench[Park]):
    """The level editor for parks."""

    panel_title = "Capacity"
    manners = Manners(
        existing=existing,
    )

    def __init__(self, level: Park, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        self.trowel = options = placing.Trowel(self.document, self.said.emit)
        compare = command(self, "Compare the Modes…", self._compare, "Ctrl+M", "compare")
        self.panel = self.capacity = Capacity(self.analyst, compare)
        self.capacity.flows.chosen.connect(self._go_to_target)
        self.canvas.overlay = self._paint_overlay
        self._corners, self._tour = EditCorners(self.document), placing.TourOrder(options)
        select = Select(self.document, lambda: self.use(self._corners))
        self._polygon, target = PolygonTool(options), placing.PlaceTarget(options)
        others = (placing.PlaceFree, placing.Scatter, placing.PlaceEntrance, placing.PlaceExit)
        self.add_tools(
            [
                *(
                    select,
                    self._corners,
                    self._polygon,
                    RectangleTool(options),
                    EllipseTool(options),
                ),
                *(target, *(tool(options) for tool in others), self._tour, placing.Eraser(options)),
            ]
        )
        self.use(select if level.targets else target)
        self.tool_options = self._options()
        self.commands = [compare, *self._commands()]
        # Load the charts' library once the park is on screen, so that F5 does not wait for it.
        QTimer.singleShot(300, self, partial(import_module, "play.park.charts"))

    def everything(self) -> Selection:
        level = self.document.level
        if self.canvas.tool is self._corners:
            return frozenset(corners_of(level))
        return frozenset([*nodes_of(level), *areas_of(level)])

    def without_selection(self) -> Park:
        return edits.without(self.document.level, self.document.selection)

    def moved(self, dx: int, dy: int) -> Park:
        return edits.shifted(self.document.level, self.document.selection, dx, dy)

    def fragment(self) -> Park | None:
        return edits.fragment_of(self.document.level, self.document.selection)

    def pasted(self, fragment: Park, at: Spot | None) -> tuple[Park, Selection]:
        return edits.pasted(self.document.level, fragment, at)

    def inspected(self) -> tuple[str, Value] | None:
        level, parts = self.document.level, self.document.selection
        if len(parts) != 1:
            return None
        (part,) = parts
        if part.kind == "target":
            return f"Target {part.number + 1} of the tour", level.targets[part.number]
        if part.kind == "area":
            return "Area", level.areas[part.number]
        return ROLE_NAMES.get(part.kind, "Corner"), _Place(*spots_in(level, part)[0])

    def with_inspected(self, name: str, value: Any) -> Park:
        level, parts = self.document.level, self.document.selection
        if name in ("x", "y"):
            return edits.mapped(
                level, parts, lambda part, at: (value, at[1]) if name == "x" else (at[0], value)
            )
        for number in numbers(parts, "area"):
            return edits.with_area(level, number, replace(level.areas[number], surface=value))
        return edits.with_targets(level, parts, **{name: value})

    def _options(self) -> list[QAction]:
        self.surface, self.kind = QComboBox(), QComboBox()
        for number, surface in enumerate(SURFACES):
            swatch = QPixmap(14, 14)
            swatch.fill(QColor(SWATCHES[surface]))
            self.surface.addItem(QIcon(swatch), surface.title(), surface)
            command(self, surface.title(), partial(self._choose_surface, number), str(number + 1))
        self.surface.setCurrentIndex(SURFACES.index(self.trowel.surface))
        self.kind.addItem("Each in turn", None)
        for kind in KINDS:
            self.kind.addItem(kind.title(), kind)
        self.spacing = QDoubleSpinBox(minimum=0.5, maximum=50, decimals=1, suffix=" m")
        self.spacing.setValue(self.trowel.spacing)
        self.surface.currentIndexChanged.connect(self._take_options)
        self.kind.currentIndexChanged.connect(self._take_options)
        self.spacing.valueChanged.connect(self._take_options)
        options: list[QAction] = []
        for text, widget, tip in (
            ("Draw", self.surface, "The surface of new areas (1 to 6)"),
            ("Targets", self.kind, "The kind of new targets"),
            ("Scatter at", self.spacing, "The spacing of scattered free nodes ([ and ])"),
        ):
            widget.setAccessibleName(tip)
            widget.setToolTip(tip)
            typed = widget is self.spacing
            widget.setFocusPolicy(Qt.FocusPolicy.ClickFocus if typed else Qt.FocusPolicy.NoFocus)
            options.append(labelled(self, text, widget))
        return options

    def _commands(self) -> list[QAction]:
        def on_selection(text: str, keys: str, change: Any, *arguments: object) -> QAction:
            def run() -> None:
                document = self.document
                self.edit(text, lambda: change(document.level, document.selection, *arguments))

            return command(self, text, run, keys)

        return [
            *(
                on_selection(f"Align {name}", key, edits.aligned, *axis_and_share)
                for name, *axis_and_share, key in _ALIGNMENTS
            ),
            on_selection("Distribute Across", "Alt+X", edits.distributed, 0),
            on_selection("Distribute Down", "Alt+Y", edits.distributed, 1),
            on_selection("Flip Left to Right", "X", _turned, -1, 0, 0, 1),
            on_selection("Flip Top to Bottom", "Y", _turned, 1, 0, 0, -1),
            on_selection("Rotate Right", "Z", _turned, 0, -1, 1, 0),
            on_selection("Rotate Left", "Shift+Z", _turned, 0, 1, -1, 0),
            on_selection("Raise Area to Top", "Home", partial(edits.restacked, to_top=True)),
            on_selection("Lower Area to Bottom", "End", partial(edits.restacked, to_top=False)),
            command(self, "Scatter Closer", self.spacing.stepDown, "["),
            command(self, "Scatter Wider", self.spacing.stepUp, "]"),
        ]

    def _take_options(self) -> None:
        trowel = self.trowel
        trowel.surface, trowel.kind = self.surface.currentData(), self.kind.currentData()
        trowel.spacing = self.spacing.value()

    def _choose_surface(self, number: int) -> None:
        self.surface.setCurrentIndex(number)
        if not isinstance(self.canvas.tool, PolygonTool):
            self.use(self._polygon)

    def _compare(self) -> None:
        self.canvas.cancel()
        open_dialog(Comparison(self, self.document.level, seed=0))

    def _go_to_target(self, index: int) -> None:
        if index < len(targets := self.document.level.targets):
            self.document.select(frozenset([Part("target", index)]))
            self.canvas.go_to(targets[index].at)

    def _paint_overlay(self, painter: QPainter, zoom: float) -> None:
        level, estimate = self.document.shown, self.analyst.analysis.findings
        if level.mode == "tour" or self.canvas.tool is self._tour:
            placing.paint_tour(painter, zoom, level)
        if estimate and estimate.bottleneck is not None and not self.analyst.stale:
            painter.setPen(pen(look().theme.warning, 2.5 / zoom, Qt.PenStyle.DashLine))
            centre = QPointF(*level.targets[estimate.bottleneck].sight)
            painter.drawEllipse(centre, SIGHT_SIZE * 0.5, SIGHT_SIZE * 0.5)
        if self.canvas.tool is not self._corners:
            paint_parts(painter, level, self.document.shown_selection)
        if not level.areas and not self.canvas.gesture:
            self.canvas.paint_notice(painter, "Press 1 and click the corners of a lawn")


def _turned(level: Park, parts: edits.Parts, xx: int, xy: int, yx: int, yy: int) -> Park:
    """Flip or rotate the parts about their centre, by the matrix ((xx, xy), (yx, yy))."""
    cx, cy = edits.middle_of(level, parts)

    def transform(part: Part, position: Spot) -> Spot:
        x, y = position[0] - cx, position[1] - cy
        return cx + xx * x + xy * y, cy + yx * x + yy * y

    return edits.mapped(level, parts, transform)
