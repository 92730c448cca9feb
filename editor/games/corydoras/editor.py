"""The editor for Corydoras levels."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup, QIcon, QPainter

from editor.document.document import EditHooks, Selection
from editor.games.corydoras import tools
from editor.games.corydoras.panel import CorydorasAnalysisPanel, paint_opening_swaps
from editor.games.corydoras.tools import (
    ALL_CELLS,
    Cell,
    clamp_offset,
    move_cells,
    piece_at,
    with_pieces,
)
from editor.tools.level_editor import LevelEditor
from editor.tools.tool import Position
from model.core.errors import Refused
from model.games.corydoras.level import DEALT, CorydorasLevel
from play.games.corydoras.pieces import PIECE_NAMES, piece_sprite
from play.games.corydoras.scene import CorydorasScene
from play.ui.widgets import add_action


class CorydorasEditor(LevelEditor[CorydorasLevel]):
    """Puts together the Corydoras tools, commands, clipboard edits and analysis panel."""

    panel_title = "Openings"
    can_snap = False
    hooks = EditHooks()

    def __init__(self, level: CorydorasLevel, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        assert isinstance(self.scene, CorydorasScene)
        self._corydoras_scene, self._options = self.scene, tools.ToolOptions(self.document)
        self.panel = self.analysis_panel = CorydorasAnalysisPanel(self.analysis_runner)
        self.canvas.overlay = self._paint_overlay
        self._select_tool, self._brush_tool = (
            tools.SelectTool(self.document),
            tools.BrushTool(self._options),
        )
        self.add_tools(
            [
                self._select_tool,
                self._brush_tool,
                tools.LockTool(self._options),
                tools.EraserTool(self._options),
            ]
        )
        self.use_tool(self._brush_tool)

        piece_actions = QActionGroup(self)
        for key, (piece, name) in enumerate(PIECE_NAMES.items(), 1):
            action = add_action(
                self, name.title(), partial(self._choose_piece, piece), str(key), checked=key == 1
            )
            action.setIcon(QIcon(piece_sprite(piece, 48)))
            action.setPriority(action.Priority.LowPriority)  # show only the icon
            piece_actions.addAction(action)
        self._symmetry_action = add_action(
            self, "In All Quarters", self._set_symmetry, "M", "quarters", checked=False
        )
        self._show_swaps_action = add_action(
            self, "Show Opening Swaps", self.canvas.redraw, "O", checked=True
        )
        self.tool_options = [
            *piece_actions.actions(),
            self._symmetry_action,
            add_action(self, "Next Deal", self._show_next_deal, "N", "dice"),
        ]
        self.commands = [
            add_action(
                self, "Flip Left to Right", partial(self._transform, "Flip", -1, 0, 0, 1), "X"
            ),
            add_action(
                self, "Flip Top to Bottom", partial(self._transform, "Flip", 1, 0, 0, -1), "Y"
            ),
            add_action(self, "Rotate Right", partial(self._transform, "Rotate", 0, -1, 1, 0), "Z"),
            add_action(
                self, "Rotate Left", partial(self._transform, "Rotate", 0, 1, -1, 0), "Shift+Z"
            ),
            self._show_swaps_action,
        ]

    def everything(self) -> Selection:
        return ALL_CELLS

    def without_selection(self) -> CorydorasLevel:
        return with_pieces(self.document.level, dict.fromkeys(self.document.selection, DEALT))

    def moved(self, dx: int, dy: int) -> tuple[CorydorasLevel, Selection]:
        cells = self.document.selection
        dx, dy = clamp_offset(cells, dx, dy)
        return move_cells(self.document.level, cells, lambda cell: (cell[0] + dx, cell[1] + dy))

    def fragment(self) -> CorydorasLevel | None:
        level = self.document.level
        part = with_pieces(
            CorydorasLevel(), {cell: piece_at(level, cell) for cell in self.document.selection}
        )
        return None if part == CorydorasLevel() else part

    def pasted(
        self, fragment: CorydorasLevel, at: Position | None
    ) -> tuple[CorydorasLevel, Selection]:
        """Return the level with the fragment's top left corner at `at`, and the cells pasted."""
        if not (cells := [cell for cell in ALL_CELLS if piece_at(fragment, cell) != DEALT]):
            raise Refused("The clipboard holds no fixed piece or lock.")
        left, top = (min(each) for each in zip(*cells, strict=True))
        dx, dy = clamp_offset(cells, *((round(at[0]) - left, round(at[1]) - top) if at else (1, 1)))
        pieces = {(x + dx, y + dy): piece_at(fragment, (x, y)) for x, y in cells}
        self.use_tool(self._select_tool)
        return with_pieces(self.document.level, pieces), frozenset(pieces)

    def _choose_piece(self, piece: str) -> None:
        self._options.piece = piece
        self.use_tool(self._brush_tool)

    def _set_symmetry(self) -> None:
        self._options.in_all_quarters = self._symmetry_action.isChecked()

    def _show_next_deal(self) -> None:
        self._corydoras_scene.deal_seed += 1
        self._corydoras_scene.show_level(self.document.shown)

    def _transform(self, text: str, xx: int, xy: int, yx: int, yy: int) -> None:
        """Flip or rotate the selection, which keeps its top left corner, or else the whole board.

        A cell (x, y) goes to (xx * x + xy * y, yx * x + yy * y). `text` names the undo step.
        """
        selected = self.document.selection
        cells = selected or ALL_CELLS
        turned = {(x, y): (xx * x + xy * y, yx * x + yy * y) for x, y in cells}
        dx, dy = (min(c[n] for c in cells) - min(c[n] for c in turned.values()) for n in (0, 1))

        def destination(cell: Cell) -> Cell:
            return turned[cell][0] + dx, turned[cell][1] + dy

        def change() -> tuple[CorydorasLevel, Selection]:
            level, moved = move_cells(self.document.level, cells, destination)
            return level, selected and moved

        self.edit(text, change)

    def _paint_overlay(self, painter: QPainter, zoom: float) -> None:
        tools.highlight_cells(painter, self.document.shown_selection, 0.2)
        if self._show_swaps_action.isChecked():
            paint_opening_swaps(
                painter, self._corydoras_scene.sample_deal, self.document.shown.seats
            )
