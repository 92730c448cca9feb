"""The editor for Corydoras levels."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup, QIcon, QPainter

from editor.games.corydoras import tools
from editor.games.corydoras.panel import CorydorasAnalysisPanel, paint_opening_swaps
from editor.games.corydoras.tool_options import ToolOptions
from editor.tools.level_editor import LevelEditor
from model.games.corydoras.level import CorydorasLevel
from play.games.corydoras.pieces import PIECE_NAMES, piece_sprite
from play.games.corydoras.scene import CorydorasScene
from play.ui.widgets import add_action


class CorydorasEditor(LevelEditor[CorydorasLevel]):
    """Puts together the Corydoras tools, commands and analysis panel."""

    panel_title = "Openings"
    can_snap = False
    scene: CorydorasScene
    panel: CorydorasAnalysisPanel

    def __init__(self, level: CorydorasLevel, path: Path | None, is_saved: bool) -> None:
        super().__init__(level, path, is_saved)
        self.options = options = ToolOptions(self.document)
        self.panel = CorydorasAnalysisPanel(self.analysis_runner)
        self.canvas.overlay = self._paint_overlay
        self.tool_after_paste = select = tools.SelectTool(self.document)
        self._brush_tool = tools.BrushTool(options)
        self.add_tools(
            [select, self._brush_tool, tools.LockTool(options), tools.EraserTool(options)]
        )
        self.use_tool(self._brush_tool)

        piece_actions = QActionGroup(self)
        for number, (piece, name) in enumerate(PIECE_NAMES.items(), 1):
            action = add_action(
                self,
                name.title(),
                partial(self._choose_piece, piece),
                f"editor.choice-{number}",
                checked=number == 1,
            )
            action.setIcon(QIcon(piece_sprite(piece, 48)))
            action.setPriority(action.Priority.LowPriority)  # show only the icon
            piece_actions.addAction(action)
        self._symmetry_action = add_action(
            self,
            "In All Quarters",
            self._set_symmetry,
            "corydoras-editor.quarters",
            "quarters",
            checked=False,
        )
        self._show_swaps_action = add_action(
            self, "Show Opening Swaps", self.canvas.redraw, "corydoras-editor.swaps", checked=True
        )
        self.tool_bar_actions = [
            *piece_actions.actions(),
            self._symmetry_action,
            add_action(self, "Next Deal", self._show_next_deal, "corydoras-editor.deal", "dice"),
        ]
        self.commands = [*self.transform_commands(), self._show_swaps_action]

    def _choose_piece(self, piece: str) -> None:
        self.options.piece = piece
        self.use_tool(self._brush_tool)

    def _set_symmetry(self) -> None:
        self.options.in_all_quarters = self._symmetry_action.isChecked()

    def _show_next_deal(self) -> None:
        self.scene.deal_seed += 1
        self.scene.show_level(self.document.shown)

    def _paint_overlay(self, painter: QPainter, zoom: float) -> None:
        tools.highlight_cells(painter, self.document.shown_selection, 0.2)
        if self._show_swaps_action.isChecked():
            paint_opening_swaps(painter, self.scene.sample_deal, self.document.shown.seats)
