"""The tool bar's widgets for a park's `ToolOptions`. Each shows only with the tools that use it."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QPixmap
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QWidget

from editor.games.park.area_tools import FenceTool, PathTool
from editor.games.park.attraction_tools import FootprintTool, SceneryTool, TargetTool
from editor.games.park.place_tools import ScatterTool
from editor.games.park.tool_options import ToolOptions
from editor.tools.shapes.draw_tools import EllipseTool, PolygonTool, RectangleTool
from editor.tools.shapes.overlays import colour_swatch
from editor.tools.tool import Tool
from model.games.park.level import (
    ANIMAL_KINDS,
    MAX_WIDTH,
    SCENERY_KINDS,
    SURFACES,
    TARGET_KINDS,
    TargetKind,
)
from play.games.park.art import picture_name, sprite
from play.games.park.terrain import SURFACE_COLOURS
from play.keys.shortcuts import set_hint, set_tip
from play.ui.widgets import add_action, labelled_widget_action

AREA_SURFACES = tuple(surface for surface in SURFACES if surface != "fence")
_RIDES = tuple(kind for kind in TARGET_KINDS if kind not in ANIMAL_KINDS)
_KIND_CHOICES: dict[str, Sequence[TargetKind]] = {
    "Animals in turn": ANIMAL_KINDS,
    "Rides and stalls in turn": _RIDES,
    **{
        "Sheep" if kind == "enclosure" else kind.capitalize(): [kind]
        for kind in (*ANIMAL_KINDS, *_RIDES)
    },
}


@cache
def _picture_icon(name: str) -> QIcon:
    return QIcon(QPixmap.fromImage(sprite(name, 48)))


class OptionBar(QObject):
    """Makes the widgets, and keeps the options equal to them."""

    changed = Signal()

    def __init__(self, editor: QWidget, options: ToolOptions) -> None:
        super().__init__(editor)
        self._options = options
        self._tool: Tool | None = None
        self.surface_box, self.kind_box, self.scenery_box = QComboBox(), QComboBox(), QComboBox()
        for surface in AREA_SURFACES:
            self.surface_box.addItem(colour_swatch(SURFACE_COLOURS[surface]), surface.title())
        self.surface_box.setCurrentIndex(AREA_SURFACES.index(options.surface))
        for name, kinds in _KIND_CHOICES.items():
            self.kind_box.addItem(_picture_icon(picture_name(kinds[0])), name)
        self.kind_box.setMaxVisibleItems(len(_KIND_CHOICES))
        for kind in SCENERY_KINDS:
            self.scenery_box.addItem(_picture_icon(f"scenery/{kind}"), kind.title())
        self.width_box = QDoubleSpinBox(minimum=1, maximum=MAX_WIDTH, decimals=1, suffix=" m")
        self.spacing_box = QDoubleSpinBox(minimum=0.5, maximum=50, decimals=1, suffix=" m")
        self.width_box.setValue(options.width)
        self.spacing_box.setValue(options.spacing)
        self.smooth_action = add_action(
            editor, "Smooth", self._read_smooth, "park-editor.smooth", checked=False
        )
        set_tip(self.smooth_action, "New outlines are curves through their corners")

        self._tools_by_action: dict[QAction, tuple[type[Tool], ...]] = {}
        for text, widget, tip, tools in (
            (
                "Draw",
                self.surface_box,
                "The surface of new areas ({editor.choice-1} to {editor.choice-6})",
                (PolygonTool, RectangleTool, EllipseTool),
            ),
            ("Kind", self.kind_box, "The kind of new targets", (TargetTool, FootprintTool)),
            ("Scenery", self.scenery_box, "The kind of new scenery", (SceneryTool,)),
            (
                "Width",
                self.width_box,
                "The width of new paths ({editor.smaller} and {editor.larger})",
                (PathTool,),
            ),
            (
                "Scatter at",
                self.spacing_box,
                "The spacing of scattered free nodes ({editor.smaller} and {editor.larger})",
                (ScatterTool,),
            ),
        ):
            set_hint(widget, "accessibleName", tip)
            set_hint(widget, "toolTip", tip)
            if isinstance(widget, QComboBox):
                widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                widget.currentIndexChanged.connect(self._read_options)
            else:
                widget.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
                widget.valueChanged.connect(self._read_options)
            self._tools_by_action[labelled_widget_action(editor, text, widget)] = tools
        self._tools_by_action[self.smooth_action] = PolygonTool, FootprintTool, FenceTool
        self.actions = list(self._tools_by_action)
        self._read_options()

    def show_for(self, tool: Tool | None) -> None:
        self._tool = tool
        for action, tools in self._tools_by_action.items():
            action.setVisible(type(tool) in tools)
        self.smooth_action.setChecked(self._options.smooth.get(self._smooth_key(), False))

    def step_choice(self, by: int) -> None:
        """Take the next or the previous value of the option that the tool in use has."""
        match self._tool:
            case TargetTool() | FootprintTool():
                self.kind_box.setCurrentIndex(
                    (self.kind_box.currentIndex() + by) % self.kind_box.count()
                )
            case SceneryTool():
                self.scenery_box.setCurrentIndex(
                    (self.scenery_box.currentIndex() + by) % len(SCENERY_KINDS)
                )
            case PathTool():
                self.width_box.stepBy(by)
            case _:
                self.spacing_box.stepBy(by)

    def _smooth_key(self) -> str:
        if isinstance(self._tool, FootprintTool | FenceTool):
            return "fence" if isinstance(self._tool, FenceTool) else "footprint"
        return self._options.surface

    def _read_smooth(self) -> None:
        self._options.smooth[self._smooth_key()] = self.smooth_action.isChecked()

    def _read_options(self) -> None:
        options = self._options
        options.surface = AREA_SURFACES[self.surface_box.currentIndex()]
        options.target_kinds = _KIND_CHOICES[self.kind_box.currentText()]
        options.scenery_kind = SCENERY_KINDS[self.scenery_box.currentIndex()]
        options.width, options.spacing = self.width_box.value(), self.spacing_box.value()
        self.show_for(self._tool)
        self.changed.emit()
