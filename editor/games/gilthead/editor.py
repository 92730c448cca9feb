"""The editor for Gilthead levels."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QIcon, QPainter

from editor.document.document import EditHooks, Selection
from editor.games.gilthead import tools
from editor.games.gilthead.panel import GiltheadAnalysisPanel
from editor.games.gilthead.tools import with_blueprint, with_blueprints, with_height
from editor.tools.level_editor import LevelEditor
from editor.tools.tool import Position
from model.core.level import Value
from model.core.options import with_option
from model.games.gilthead.blocks import SIZES, shape_name
from model.games.gilthead.level import Blueprint, GiltheadLevel
from play.games.gilthead.blocks import block_sprite
from play.games.gilthead.drawing import BLUEPRINT_RECT
from play.games.gilthead.pattern_book import PatternBookDialog
from play.games.gilthead.scene import blueprint_origin
from play.graphics.drawing import pen
from play.ui.theme import appearance
from play.ui.widgets import add_action, open_dialog


class GiltheadEditor(LevelEditor[GiltheadLevel]):
    """Puts together the Gilthead tools, commands, clipboard edits and analysis panel."""

    panel_title = "The river's mix"
    can_snap = can_trace = False
    hooks = EditHooks(
        existing=lambda level, chosen: chosen & frozenset(range(len(level.blueprints)))
    )

    def __init__(self, level: GiltheadLevel, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        self.panel = self.analysis_panel = GiltheadAnalysisPanel(
            self.document, self.analysis_runner
        )
        self.analysis_panel.mix_chart.mix_changed.connect(self._set_mix)
        self.canvas.overlay = self._paint_selection
        select, self._target_tool = tools.SelectTool(self.document), tools.TargetTool(self.document)
        self.add_tools([select, self._target_tool])
        self.use_tool(select)
        shapes = QActionGroup(self)
        for size in SIZES:
            name, choose = shape_name(size).capitalize(), partial(self._choose_target_size, size)
            action = shapes.addAction(add_action(self, name, choose, str(size), checked=size == 5))
            action.setIcon(QIcon(block_sprite(f"{size}o", 48)))
            action.setPriority(action.Priority.LowPriority)  # show only the icon
        self.tool_options = [
            add_action(self, "Add a Blueprint", self._add_blueprint, "N", "new"),
            *shapes.actions(),
        ]
        self.commands = [
            add_action(self, "The Pattern Book…", lambda: open_dialog(PatternBookDialog(self)), "K")
        ]

    def everything(self) -> Selection:
        return frozenset(range(len(self.document.level.blueprints)))

    def without_selection(self) -> GiltheadLevel:
        level, chosen = self.document.level, self.document.selection
        return with_blueprints(
            level, [b for n, b in enumerate(level.blueprints) if n not in chosen]
        )

    def moved(self, dx: int, dy: int) -> tuple[GiltheadLevel, Selection]:
        """Return the level with the selected blueprints earlier or later, and their new indices."""
        level, chosen = self.document.level, self.document.selection
        direction = (dx + dy > 0) - (dx + dy < 0)
        order = sorted(
            self.everything(), key=lambda n: n + (len(chosen) + 0.5) * direction * (n in chosen)
        )
        moved = frozenset(place for place, number in enumerate(order) if number in chosen)
        return with_blueprints(level, [level.blueprints[number] for number in order]), moved

    def fragment(self) -> GiltheadLevel | None:
        chosen = tuple(self.document.level.blueprints[n] for n in sorted(self.document.selection))
        return GiltheadLevel(blueprints=chosen) if chosen else None

    def pasted(
        self, fragment: GiltheadLevel, at: Position | None
    ) -> tuple[GiltheadLevel, Selection]:
        """Return the level with the blueprints added after the selection, or else at the end."""
        old, new = self.document.level.blueprints, fragment.blueprints
        index = max(self.document.selection, default=len(old) - 1) + 1
        level = with_blueprints(self.document.level, [*old[:index], *new, *old[index:]])
        return level, frozenset(range(index, index + len(new)))

    def inspected(self) -> tuple[str, Value] | None:
        if len(self.document.selection) != 1:
            return None
        (number,) = self.document.selection
        return f"Blueprint {number + 1}", self.document.level.blueprints[number]

    def with_inspected(self, name: str, value: Any) -> GiltheadLevel:
        level, (number,) = self.document.level, self.document.selection
        old = level.blueprints[number]
        new = with_height(old, value) if name == "height" else with_option(old, name, value)
        return with_blueprint(level, number, new)

    def _add_blueprint(self) -> None:
        self.edit(
            "Add a blueprint", lambda: self.pasted(GiltheadLevel(blueprints=(Blueprint(),)), None)
        )

    def _choose_target_size(self, size: int) -> None:
        self._target_tool.size = size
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
