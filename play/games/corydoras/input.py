"""Choosing a swap: by dragging, by two clicks, or with the keys."""

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from model.games.corydoras.clears import Swap
from model.games.corydoras.level import BOARD_SIZE, CELL_OWNERS
from play.games.corydoras.pieces import cell_centre, square_at
from play.games.corydoras.scene import CorydorasScene
from play.graphics.canvas import ARROW_DIRECTIONS, Canvas
from play.graphics.drawing import pen
from play.ui.theme import with_alpha

_QUARTER_CENTRES = (22, 27, 77, 72)


def _cell_index(column: int, row: int) -> int | None:
    """Return the index of the cell at a column and row, or None if that is off the board."""
    return row * BOARD_SIZE + column if 0 <= row < BOARD_SIZE and 0 <= column < BOARD_SIZE else None


def _neighbour(cell: int, dx: int, dy: int) -> int | None:
    return _cell_index(cell % BOARD_SIZE + dx, cell // BOARD_SIZE + dy)


class CorydorasCanvas(Canvas):
    """Turns the mouse and keys into swaps, and marks the cursor, the selection and the hint."""

    swap_chosen = Signal(object)  # the Swap
    wrong_quarter_clicked = Signal()
    skip_requested = Signal()

    def __init__(self, scene: CorydorasScene) -> None:
        super().__init__(scene)
        self.seat: int | None = None  # the seat that may swap now
        self.is_animating = False  # whether a chain is being shown
        self.cursor_cell: int | None = None
        self.selected_cell: int | None = None
        self.hinted_swap: Swap | None = None
        self._is_dragging = False
        self.setAccessibleName("The board")

    def set_active_seat(self, seat: int | None) -> None:
        """Let `seat` swap, or nobody with None. This drops the selection and the hint."""
        self.seat, self.selected_cell, self.hinted_swap, self._is_dragging = seat, None, None, False
        self.viewport().update()

    def mouse_pressed(self, event: QMouseEvent) -> None:
        self.mouse_moved(event)
        if self.is_animating:
            self.skip_requested.emit()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._choose_cell(self.cursor_cell)
            self._is_dragging = self.selected_cell is not None

    def mouse_moved(self, event: QMouseEvent) -> None:
        at = self.to_scene(event.position())
        if (cell := _cell_index(round(at.x()), round(at.y()))) != self.cursor_cell:
            self.cursor_cell = cell
            self.viewport().update()
        if self._is_dragging and self.selected_cell is not None and cell != self.selected_cell:
            offset = at - cell_centre(self.selected_cell)
            dx, dy = (offset.x(), 0) if abs(offset.x()) > abs(offset.y()) else (0, offset.y())
            self._swap_with(
                _neighbour(self.selected_cell, (dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
            )

    def mouse_released(self, event: QMouseEvent) -> None:
        self._is_dragging = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, seat = event.key(), self.seat
        entered = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
        if not (entered or key in ARROW_DIRECTIONS):
            super().keyPressEvent(event)
        elif self.is_animating and entered:
            self.skip_requested.emit()
        elif seat is not None and self.hinted_swap and entered and self.selected_cell is None:
            self.swap_chosen.emit(self.hinted_swap)
        elif seat is not None and (
            self.cursor_cell is None or CELL_OWNERS[self.cursor_cell] != seat
        ):
            self.cursor_cell = (
                _QUARTER_CENTRES[seat] if self.selected_cell is None else self.selected_cell
            )
        elif seat is not None and self.cursor_cell is not None:
            if entered:
                self._choose_cell(self.cursor_cell)
            elif self.selected_cell is not None:
                self._swap_with(_neighbour(self.selected_cell, *ARROW_DIRECTIONS[key]))
            elif (
                to := _neighbour(self.cursor_cell, *ARROW_DIRECTIONS[key])
            ) is not None and CELL_OWNERS[to] == seat:
                self.cursor_cell, self.hinted_swap = to, None
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.seat is None:
            return
        painter.setBrush(Qt.BrushStyle.NoBrush)
        in_own_quarter = self.cursor_cell is not None and CELL_OWNERS[self.cursor_cell] == self.seat
        for cell, width, alpha in (
            (self.cursor_cell if in_own_quarter else None, 0.04, 0.7),
            (self.selected_cell, 0.09, 1),
        ):
            if cell is not None:
                painter.setPen(pen(with_alpha("white", alpha), width))
                painter.drawRoundedRect(square_at(cell_centre(cell), 0.94), 0.16, 0.16)
        if self.hinted_swap:
            pair = square_at(cell_centre(self.hinted_swap[0])) | square_at(
                cell_centre(self.hinted_swap[1])
            )
            painter.setPen(pen("#8dffb0", 0.08, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(pair, 0.25, 0.25)

    def _choose_cell(self, cell: int | None) -> None:
        """Select or deselect a cell, or swap it with the selected cell if they are neighbours."""
        if self.seat is None or cell is None:
            return
        if self.selected_cell is not None and cell in (
            _neighbour(self.selected_cell, *step) for step in ARROW_DIRECTIONS.values()
        ):
            self._swap_with(cell)
        elif CELL_OWNERS[cell] == self.seat:
            self.selected_cell = None if cell == self.selected_cell else cell
        else:
            self.wrong_quarter_clicked.emit()
        self.viewport().update()

    def _swap_with(self, cell: int | None) -> None:
        selected, self.selected_cell, self._is_dragging = self.selected_cell, None, False
        if selected is not None and cell is not None:
            self.swap_chosen.emit((min(selected, cell), max(selected, cell)))
        self.viewport().update()
