"""Choosing a swap: by dragging, by two clicks, or with the keys. It is held before it is made."""

from collections.abc import Container

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from model.games.corydoras.clears import Swap
from model.games.corydoras.level import BOARD_SIZE, CELL_OWNERS
from play.games.corydoras.pieces import cell_centre, square_at
from play.games.corydoras.preview import paint_swap_arrow
from play.games.corydoras.scene import CorydorasScene
from play.graphics.canvas import ARROW_DIRECTIONS, Canvas
from play.graphics.drawing import pen
from play.ui.theme import with_alpha

_QUARTER_CENTRES = (22, 27, 77, 72)
_FURTHEST_DRAG = 3  # cells; a piece that is dragged further is let go


def _cell_index(column: int, row: int) -> int | None:
    """Return the index of the cell at a column and row, or None if that is off the board."""
    return row * BOARD_SIZE + column if 0 <= row < BOARD_SIZE and 0 <= column < BOARD_SIZE else None


def _neighbour(cell: int, dx: int, dy: int) -> int | None:
    return _cell_index(cell % BOARD_SIZE + dx, cell // BOARD_SIZE + dy)


class CorydorasCanvas(Canvas):
    """Turns the mouse and keys into swaps, and marks the cursor, the selection and the hint.

    With the mouse, a swap that is among the `idle_swaps` takes one more click.
    """

    swap_chosen = Signal(object)  # the Swap
    hold_changed = Signal()  # `held_swap` or `awaits_click` changed
    wrong_quarter_clicked = Signal()
    skip_requested = Signal()

    def __init__(self, scene: CorydorasScene) -> None:
        super().__init__(scene)
        self.seat: int | None = None  # the seat that may swap now
        self.idle_swaps: Container[Swap] = ()  # its legal swaps that make no clear
        self.is_animating = False  # whether a chain is being shown
        self.cursor_cell: int | None = None
        self.selected_cell: int | None = None
        self.held_swap: Swap | None = None  # of the selected cell and the neighbour aimed at
        self.awaits_click = False  # the held swap is idle, and stays held until the next click
        self.hinted_swap: Swap | None = None
        self._is_dragging = False
        self.setAccessibleName("The board")

    def set_active_seat(self, seat: int | None, idle_swaps: Container[Swap]) -> None:
        """Let `seat` swap, or nobody with None. This drops the selection and the hint."""
        self.seat, self.idle_swaps, self.hinted_swap = seat, idle_swaps, None
        self.let_go()

    def let_go(self) -> None:
        self.selected_cell, self._is_dragging = None, False
        self._aim_at(None)

    def mouse_pressed(self, event: QMouseEvent) -> None:
        self.mouse_moved(event)
        if self.is_animating:
            self.skip_requested.emit()
        elif event.button() != Qt.MouseButton.LeftButton:
            self.let_go()
        elif self.held_swap and self.cursor_cell in self.held_swap:
            self._make_held_swap(is_sure=self.awaits_click)
        elif self.awaits_click:
            self.let_go()
        else:
            self._select(self.cursor_cell)
            self._is_dragging = self.selected_cell is not None

    def mouse_moved(self, event: QMouseEvent) -> None:
        at = self.to_scene(event.position())
        if (cell := _cell_index(round(at.x()), round(at.y()))) != self.cursor_cell:
            self.cursor_cell = cell
            self.viewport().update()
        if self.selected_cell is None or self.awaits_click:
            return
        offset = at - cell_centre(self.selected_cell)
        dx, dy = (offset.x(), 0) if abs(offset.x()) > abs(offset.y()) else (0, offset.y())
        aimed = _neighbour(self.selected_cell, (dx > 0) - (dx < 0), (dy > 0) - (dy < 0))
        is_dragged_there = self._is_dragging and 0.5 < abs(dx + dy) < _FURTHEST_DRAG
        self._aim_at(aimed if is_dragged_there or aimed == cell != self.selected_cell else None)

    def mouse_released(self, event: QMouseEvent) -> None:
        was_dragging, self._is_dragging = self._is_dragging, False
        if was_dragging and self.held_swap:
            self._make_held_swap(is_sure=False)
        elif was_dragging and self.cursor_cell != self.selected_cell:
            self.let_go()

    def event(self, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        is_holding = is_escape and self.selected_cell is not None
        if is_holding and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # Esc then lets go of the piece, and does not leave the game
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape and self.selected_cell is not None:
            self.let_go()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._press_enter()
        elif key in ARROW_DIRECTIONS:
            self._press_arrow(*ARROW_DIRECTIONS[key])
        else:
            super().keyPressEvent(event)
        self.viewport().update()

    def _press_enter(self) -> None:
        if self.is_animating:
            self.skip_requested.emit()
        elif self.held_swap:
            self._make_held_swap(is_sure=True)
        elif self.selected_cell is not None:
            self.let_go()
        elif self.hinted_swap:
            self.swap_chosen.emit(self.hinted_swap)
        elif self._bring_cursor_home():
            self._select(self.cursor_cell)

    def _press_arrow(self, dx: int, dy: int) -> None:
        if self.selected_cell is not None:
            self._aim_at(_neighbour(self.selected_cell, dx, dy))
        elif self._bring_cursor_home() and self.cursor_cell is not None:
            to = _neighbour(self.cursor_cell, dx, dy)
            if to is not None and CELL_OWNERS[to] == self.seat:
                self.cursor_cell, self.hinted_swap = to, None

    def _bring_cursor_home(self) -> bool:
        """Put the cursor in the mover's quarter, and return whether it was there already."""
        if self.seat is None or self._is_cursor_home:
            return self.seat is not None
        self.cursor_cell = _QUARTER_CENTRES[self.seat]
        return False

    @property
    def _is_cursor_home(self) -> bool:
        return self.cursor_cell is not None and CELL_OWNERS[self.cursor_cell] == self.seat

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.seat is None or self.held_swap:
            return
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for cell, width, alpha in (
            (self.cursor_cell if self._is_cursor_home else None, 0.04, 0.7),
            (self.selected_cell, 0.09, 1),
        ):
            if cell is not None:
                painter.setPen(pen(with_alpha("white", alpha), width))
                painter.drawRoundedRect(square_at(cell_centre(cell), 0.94), 0.16, 0.16)
        if self.hinted_swap:
            paint_swap_arrow(painter, self.hinted_swap)

    def _select(self, cell: int | None) -> None:
        """Select a cell of the mover's, or let go of it if it is selected."""
        if self.seat is None or cell is None:
            return
        if CELL_OWNERS[cell] == self.seat:
            self.selected_cell = None if cell == self.selected_cell else cell
        else:
            self.wrong_quarter_clicked.emit()
        self.viewport().update()

    def _aim_at(self, cell: int | None) -> None:
        own = self.selected_cell
        swap = None if own is None or cell is None else (min(own, cell), max(own, cell))
        if swap != self.held_swap:
            self.held_swap, self.awaits_click = swap, False
            self.hold_changed.emit()
        self.viewport().update()

    def _make_held_swap(self, is_sure: bool) -> None:
        swap = self.held_swap
        if swap in self.idle_swaps and not is_sure:
            self.awaits_click = True
            self.hold_changed.emit()
            return
        self.selected_cell, self.held_swap, self.awaits_click = None, None, False
        self.swap_chosen.emit(swap)
        self.viewport().update()
