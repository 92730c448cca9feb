"""The editor for Corydoras levels."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QActionGroup, QIcon, QPainter

from editor.games.corydoras import tools
from editor.games.corydoras.openings import paint_opening_swaps
from editor.games.corydoras.panel import CorydorasAnalysisPanel
from editor.games.corydoras.puzzle_overlay import MarkGuide, paint_solution, paint_step
from editor.games.corydoras.tool_options import ToolOptions
from editor.tools.level_editor import LevelEditor
from editor.tools.tool import Pointer
from model.games.corydoras.edits import as_puzzle, with_quarter
from model.games.corydoras.level import QUARTER_OPTIONS, CorydorasLevel
from play.games.corydoras.pieces import PIECE_NAMES, piece_sprite
from play.games.corydoras.scene import CorydorasScene, add_quarter_button
from play.keys.shortcuts import set_tip
from play.ui.widgets import add_action


class CorydorasEditor(LevelEditor[CorydorasLevel]):
    """Puts together the Corydoras tools, commands and analysis panel."""

    panel_title = "Par and openings"
    can_snap = False
    scene: CorydorasScene
    panel: CorydorasAnalysisPanel

    def __init__(self, level: CorydorasLevel, path: Path | None, is_saved: bool) -> None:
        super().__init__(level, path, is_saved)
        self.options = options = ToolOptions(self.document, self.scene)
        self._puzzle_action = add_action(
            self, "Make It a Puzzle", self._make_puzzle, "corydoras-editor.puzzle", "puzzle"
        )
        set_tip(self._puzzle_action, "Fix a deal for one player, and list the new pieces")
        self.panel = CorydorasAnalysisPanel(
            self.document, self.analysis_runner, self._puzzle_action
        )
        self.mark_guide = MarkGuide(self)
        self.canvas.overlay = self._paint_overlay
        self.canvas.press_interceptors.append(self._take_press)
        self.tool_after_paste = select = tools.SelectTool(self.document)
        self._brush_tool, self._mark_tool = tools.BrushTool(options), tools.MarkTool(options)
        lock, eraser = tools.LockTool(options), tools.EraserTool(options)
        self.add_tools([select, self._brush_tool, lock, self._mark_tool, eraser])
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
        self._deal_action = add_action(
            self, "Next Deal", self._show_next_deal, "corydoras-editor.deal", "dice"
        )
        self.tool_bar_actions = [
            *piece_actions.actions(),
            self._puzzle_action,
            self._deal_action,
            self._symmetry_action,
        ]
        self.commands = [*self.transform_commands(), self._show_swaps_action]
        self.panel.par.solution_changed.connect(self.canvas.redraw)
        self.mark_guide.changed.connect(self.canvas.redraw)
        self.document.level_changed.connect(self._follow_level)
        self.tool_changed.connect(self._follow_level)
        self._follow_level()

    def set_level_option(self, name: str, value: Any, undo_text: str) -> None:
        if quarters := [n for n, option in QUARTER_OPTIONS.items() if option == name]:
            self._use_quarter(quarters[0], value)
        else:
            super().set_level_option(name, value, undo_text)

    def shut_down(self) -> None:
        self.mark_guide.follow(None)
        super().shut_down()

    def _follow_level(self) -> None:
        level = self.document.level
        for action in (self._puzzle_action, self._deal_action):
            action.setEnabled(not level.is_puzzle)
        self.mark_guide.follow(level if self.canvas.tool is self._mark_tool else None)

    def _make_puzzle(self) -> None:
        if self.edit(
            "Make it a puzzle", lambda: as_puzzle(self.document.level, self.scene.deal_seed)
        ):
            self.use_tool(self._mark_tool if not self.document.level.has_goal else self._brush_tool)

    def _use_quarter(self, quarter: int, used: bool) -> None:
        level, seed = self.document.level, self.scene.deal_seed
        undo_text = "Add a quarter" if used else "Remove a quarter"
        self.edit(undo_text, lambda: with_quarter(level, quarter, used, seed))

    def _take_press(self, pointer: Pointer) -> bool:
        """Take a click that adds a quarter, or one while a solution's step hides the level."""
        level = self.document.level
        if self.panel.par.step:
            self.panel.par.show_painted_board()
            return True
        for quarter in set(QUARTER_OPTIONS) - set(level.quarters(level.seats)):
            if add_quarter_button(quarter).contains(*pointer.position):
                if level.seats == 1:
                    self._use_quarter(quarter, True)
                else:
                    self.set_level_option("seats", quarter + 1, "Add a seat")
                return True
        return False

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
        par, level = self.panel.par, self.document.shown
        if par.step:
            paint_step(painter, level, par.turns[par.step - 1])
            return
        paint_solution(painter, par.turns)
        if self.canvas.tool is self._mark_tool:
            self.mark_guide.paint(painter)
        elif self._show_swaps_action.isChecked() and not par.turns:
            paint_opening_swaps(painter, self.scene.sample_deal, level.seats)
