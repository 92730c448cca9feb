"""The editor for Gilthead levels."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QIcon, QPainter

from editor.games.gilthead import tools
from editor.games.gilthead.panel import GiltheadAnalysisPanel
from editor.games.gilthead.tool_options import ToolOptions
from editor.tools.level_editor import LevelEditor
from model.games.gilthead.blocks import SIZES, shape_name
from model.games.gilthead.edits import insert_blueprints
from model.games.gilthead.level import Blueprint, GiltheadLevel
from play.games.gilthead.blocks import block_sprite
from play.games.gilthead.drawing import BLUEPRINT_RECT
from play.games.gilthead.pattern_book import PatternBookDialog
from play.games.gilthead.scene import blueprint_origin
from play.graphics.drawing import pen
from play.ui.theme import appearance
from play.ui.widgets import add_action, open_dialog


class GiltheadEditor(LevelEditor[GiltheadLevel]):
    """Puts together the Gilthead tools, commands and analysis panel."""

    panel_title = "The river's mix"
    can_snap = can_trace = False
    panel: GiltheadAnalysisPanel

    def __init__(self, level: GiltheadLevel, path: Path | None, is_saved: bool) -> None:
        super().__init__(level, path, is_saved)
        self.options = ToolOptions(self.document)
        self.panel = GiltheadAnalysisPanel(self.document, self.analysis_runner)
        self.panel.mix_chart.mix_changed.connect(self._set_mix)
        self.canvas.overlay = self._paint_selection
        select, self._target_tool = tools.SelectTool(self.document), tools.TargetTool(self.options)
        self.add_tools([select, self._target_tool])
        self.use_tool(select)
        shapes = QActionGroup(self)
        for size in SIZES:
            name, choose = shape_name(size).capitalize(), partial(self._choose_target_size, size)
            action = shapes.addAction(
                add_action(self, name, choose, f"editor.choice-{size}", checked=size == 5)
            )
            action.setIcon(QIcon(block_sprite(f"{size}o", 48)))
            action.setPriority(action.Priority.LowPriority)  # show only the icon
        self.tool_bar_actions = [
            add_action(
                self, "Add a Blueprint", self._add_blueprint, "gilthead-editor.blueprint", "new"
            ),
            *shapes.actions(),
        ]
        self.commands = [
            add_action(
                self,
                "The Pattern Book…",
                lambda: open_dialog(PatternBookDialog(self)),
                "gilthead-editor.patterns",
            )
        ]

    def _add_blueprint(self) -> None:
        self.edit_selection("Add a blueprint", insert_blueprints, [Blueprint()])

    def _choose_target_size(self, size: int) -> None:
        self.options.target_size = size
        self.use_tool(self._target_tool)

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
