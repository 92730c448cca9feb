"""The editor for Corydoras levels."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup, QIcon, QPainter

from editor.corydoras import tools
from editor.corydoras.openings import Openings, paint_swaps
from editor.corydoras.tools import CELLS, Cell, carried, on_board, painted, piece_at
from editor.document import Manners, Selection
from editor.tool import Spot
from editor.workbench import Workbench
from model.corydoras.level import DEALT, Yard
from model.errors import Refused
from play.corydoras.pieces import NAMES, sprite
from play.corydoras.scene import YardScene
from play.widgets import command


class YardWorkbench(Workbench[Yard]):
    """Puts together the Corydoras tools, commands, clipboard edits and analysis panel."""

    panel_title = "Openings"
    snaps = False
    manners = Manners()

    def __init__(self, level: Yard, path: Path | None, safe: bool) -> None:
        super().__init__(level, path, safe)
        assert isinstance(self.scene, YardScene)
        self._yard, self._palette = self.scene, tools.Palette(self.document)
        self.panel = self.openings = Openings(self.analyst)
        self.canvas.overlay = self._paint_overlay
        self._select, self._brush = tools.Select(self.document), tools.Brush(self._palette)
        self.add_tools(
            [self._select, self._brush, tools.Lock(self._palette), tools.Eraser(self._palette)]
        )
        self.use(self._brush)

        piece_actions = QActionGroup(self)
        for key, (piece, name) in enumerate(NAMES.items(), 1):
            action = command(
                self, name.title(), partial(self._dip, piece), str(key), checked=key == 1
            )
            action.setIcon(QIcon(sprite(piece, 48)))
            action.setPriority(action.Priority.LowPriority)  # show only the icon
            piece_actions.addAction(action)
        self._all = command(
            self, "In All Quarters", self._set_symmetry, "M", "quarters", checked=False
        )
        self._swaps = command(self, "Show Opening Swaps", self.canvas.redraw, "O", checked=True)
        self.tool_options = [
            *piece_actions.actions(),
            self._all,
            command(self, "Next Deal", self._deal, "N", "dice"),
        ]
        self.commands = [
            command(self, "Flip Left to Right", partial(self._turn, "Flip", -1, 0, 0, 1), "X"),
            command(self, "Flip Top to Bottom", partial(self._turn, "Flip", 1, 0, 0, -1), "Y"),
            command(self, "Rotate Right", partial(self._turn, "Rotate", 0, -1, 1, 0), "Z"),
            command(self, "Rotate Left", partial(self._turn, "Rotate", 0, 1, -1, 0), "Shift+Z"),
            self._swaps,
        ]

    def everything(self) -> Selection:
        return CELLS

    def without_selection(self) -> Yard:
        return painted(self.document.level, dict.fromkeys(self.document.selection, DEALT))

    def moved(self, dx: int, dy: int) -> tuple[Yard, Selection]:
        cells = self.document.selection
        dx, dy = on_board(cells, dx, dy)
        return carried(self.document.level, cells, lambda cell: (cell[0] + dx, cell[1] + dy))

    def fragment(self) -> Yard | None:
        level = self.document.level
        part = painted(Yard(), {cell: piece_at(level, cell) for cell in self.document.selection})
        return None if part == Yard() else part

    def pasted(self, fragment: Yard, at: Spot | None) -> tuple[Yard, Selection]:
        """Return the level with the fragment's top left corner at `at`, and the cells pasted."""
        if not (cells := [cell for cell in CELLS if piece_at(fragment, cell) != DEALT]):
            raise Refused("The clipboard holds no fixed piece or lock.")
        left, top = (min(each) for each in zip(*cells, strict=True))
        dx, dy = on_board(cells, *((round(at[0]) - left, round(at[1]) - top) if at else (1, 1)))
        pieces = {(x + dx, y + dy): piece_at(fragment, (x, y)) for x, y in cells}
        self.use(self._select)
        return painted(self.document.level, pieces), frozenset(pieces)

    def _dip(self, piece: str) -> None:
        self._palette.piece = piece
        self.use(self._brush)

    def _set_symmetry(self) -> None:
        self._palette.in_all_quarters = self._all.isChecked()

    def _deal(self) -> None:
        self._yard.seed += 1
        self._yard.show_level(self.document.shown)

    def _turn(self, text: str, xx: int, xy: int, yx: int, yy: int) -> None:
        """Flip or rotate the selection, which keeps its top left corner, or else the whole board.

        A cell (x, y) goes to (xx * x + xy * y, yx * x + yy * y). `text` names the undo step.
        """
        selected = self.document.selection
        cells = selected or CELLS
        turned = {(x, y): (xx * x + xy * y, yx * x + yy * y) for x, y in cells}
        dx, dy = (min(c[n] for c in cells) - min(c[n] for c in turned.values()) for n in (0, 1))

        def destination(cell: Cell) -> Cell:
            return turned[cell][0] + dx, turned[cell][1] + dy

        def change() -> tuple[Yard, Selection]:
            level, moved = carried(self.document.level, cells, destination)
            return level, selected and moved

        self.edit(text, change)

    def _paint_overlay(self, painter: QPainter, zoom: float) -> None:
        tools.mark(painter, self.document.shown_selection, 0.2)
        if self._swaps.isChecked():
            paint_swaps(painter, self._yard.sample, self.document.shown.seats)
