"""The editor for Gilthead levels."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QIcon, QPainter
from PySide6.QtWidgets import QComboBox

from editor.games.gilthead import tools
from editor.games.gilthead.panel import GiltheadAnalysisPanel
from editor.games.gilthead.tool_options import ToolOptions
from editor.tools.level_editor import LevelEditor
from model.games.gilthead.blocks import CEDAR, COLOUR_NAMES, COLOURS, FISH, SIZES, shape_name
from model.games.gilthead.edits import insert_blueprints
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.games.gilthead.samples import with_river_for_goal
from play.games.gilthead.blocks import block_sprite
from play.games.gilthead.drawing import BLUEPRINT_RECT
from play.games.gilthead.pattern_book import PatternBookDialog
from play.games.gilthead.scene import GiltheadScene, blueprint_origin
from play.graphics.drawing import pen
from play.keys.shortcuts import set_tip
from play.ui.theme import appearance
from play.ui.widgets import add_action, labelled_widget_action, open_dialog


class GiltheadEditor(LevelEditor[GiltheadLevel]):
    """Puts together the Gilthead tools, commands and analysis panel."""

    panel_title = "The river and the goal"
    can_snap = can_trace = False
    scene: GiltheadScene
    panel: GiltheadAnalysisPanel

    def __init__(self, level: GiltheadLevel, path: Path | None, is_saved: bool) -> None:
        super().__init__(level, path, is_saved)
        self.options = options = ToolOptions(self.document, self.scene)
        goal = add_action(self, "Goal Patterns…", self._choose_goal, "gilthead-editor.goal", "book")
        set_tip(goal, "Choose the patterns that win the level")
        self._write_action = add_action(
            self, "Write a River", self._write_river, "gilthead-editor.river", "wand"
        )
        set_tip(
            self._write_action, "List blocks that meet the goal, among others. Again gives another"
        )
        self._unlist_action = add_action(self, "Use the Mix", self._remove_list, "", "dice")
        self._unlist_action.setToolTip("Remove the river's list, so that blocks come by chance")
        commission = [goal, self._write_action, self._unlist_action]
        self.panel = GiltheadAnalysisPanel(self.document, self.analysis_runner, commission)
        self.panel.mix_chart.mix_changed.connect(self._set_mix)
        self.canvas.overlay = self._paint_selection
        self._rivers_written = 0
        select, self._block_tool = tools.SelectTool(options), tools.BlockTool(options)
        self._target_tool = tools.TargetTool(options)
        self.add_tools([select, self._block_tool, self._target_tool, tools.EraserTool(options)])
        self.use_tool(select)
        self.tool_bar_actions = [
            *self._add_block_choices(),
            add_action(
                self, "Add a Blueprint", self._add_blueprint, "gilthead-editor.blueprint", "new"
            ),
        ]
        self.commands = [
            *commission,
            add_action(
                self,
                "The Pattern Book…",
                lambda: open_dialog(PatternBookDialog(self)),
                "gilthead-editor.patterns",
            ),
        ]
        self.document.level_changed.connect(self._follow_level)
        self._follow_level()

    def _add_block_choices(self) -> list[QAction]:
        """Return the tool bar's choices of a block's shape, colour and knothole."""
        self._shape_actions = QActionGroup(self)
        for size in SIZES:
            name, choose = shape_name(size).capitalize(), partial(self._choose_size, size)
            action = add_action(self, name, choose, f"editor.choice-{size}", checked=size == 5)
            action.setPriority(action.Priority.LowPriority)  # show only the icon
            self._shape_actions.addAction(action)
        self.material_box = QComboBox()
        self.material_box.setAccessibleName("The block's colour")
        names = [*map(str.title, COLOUR_NAMES), "Cedar", "Iron fish"]
        for name, material in zip(names, [*COLOURS, CEDAR, FISH], strict=True):
            picture = block_sprite(f"8{material}" if material in COLOURS else material, 48)
            self.material_box.addItem(QIcon(picture), name, material)
        self.material_box.activated.connect(lambda: self._choose_material())
        self._knothole_action = add_action(
            self, "Knothole", self._choose_material, "", checked=False
        )
        add_action(self, "Next Colour", self._choose_next_material, "gilthead-editor.colour")
        self._update_shape_icons()
        colour = labelled_widget_action(self, "", self.material_box)
        return [*self._shape_actions.actions(), colour, self._knothole_action]

    def _update_shape_icons(self) -> None:
        colour = self.options.material if self.options.material in COLOURS else "o"
        for size, action in zip(SIZES, self._shape_actions.actions(), strict=True):
            action.setIcon(QIcon(block_sprite(f"{size}{colour}", 48)))

    def _choose_size(self, size: int) -> None:
        self.options.size = size
        self.use_tool(
            self._target_tool if self.canvas.tool is self._target_tool else self._block_tool
        )

    def _choose_next_material(self) -> None:
        box = self.material_box
        box.setCurrentIndex((box.currentIndex() + 1) % box.count())
        self._choose_material()

    def _choose_material(self) -> None:
        self.options.material = self.material_box.currentData()
        self.options.has_knothole = self._knothole_action.isChecked()
        self._update_shape_icons()
        self.use_tool(self._block_tool)

    def _follow_level(self) -> None:
        self._unlist_action.setVisible(bool(self.document.level.river_list))

    def _add_blueprint(self) -> None:
        self.edit_selection("Add a blueprint", insert_blueprints, [Blueprint()])

    def _choose_goal(self) -> None:
        dialog = PatternBookDialog(self, self.document.level.goal_patterns)
        dialog.accepted.connect(
            lambda: self.edit(
                "Change the goal",
                lambda: replace(self.document.level, goal_patterns=dialog.chosen()),
            )
        )
        open_dialog(dialog)

    def _write_river(self) -> None:
        self._rivers_written += 1
        self.edit(
            "Write a river", lambda: with_river_for_goal(self.document.level, self._rivers_written)
        )

    def _remove_list(self) -> None:
        self.edit("Use the mix", lambda: replace(self.document.level, river_list=()))

    def _set_mix(self, level: GiltheadLevel, final: bool) -> None:
        if final:
            self.edit("Change the mix", lambda: level)
        else:
            self.document.preview(level, self.document.selection)

    def _paint_selection(self, painter: QPainter, zoom: float) -> None:
        painter.setPen(pen(appearance().theme.warning, 4 / zoom))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for number in self.document.shown_selection:
            painter.drawRoundedRect(BLUEPRINT_RECT.translated(blueprint_origin(number)), 0.12, 0.12)
