"""Choosing a swap: by dragging, by two clicks, or with the keys."""

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from model.corydoras.clears import Swap
from model.corydoras.level import QUARTERS, SIDE
from play.canvas import ARROWS, Canvas
from play.corydoras.pieces import middle_of, square_at
from play.corydoras.scene import YardScene
from play.look import faded
from play.strokes import pen

_FIRST_CELLS = (22, 27, 77, 72)


def _cell(column: int, row: int) -> int | None:
    """Return the index of the cell at a column and row, or None if that is off the board."""
    return row * SIDE + column if 0 <= row < SIDE and 0 <= column < SIDE else None


def _beside(cell: int, dx: int, dy: int) -> int | None:
    return _cell(cell % SIDE + dx, cell // SIDE + dy)


class YardCanvas(Canvas):
    """Turns the mouse and keys into swaps, and marks the cursor, the selection and the hint."""

    swapped = Signal(object)  # the Swap
    strayed = Signal()
    skipped = Signal()

    def __init__(self, scene: YardScene) -> None:
        super().__init__(scene)
        self.seat: int | None = None  # the seat that may swap now
        self.playing = False  # whether a chain is being shown
        self.cursor_at: int | None = None
        self.held: int | None = None
        self.hinted: Swap | None = None
        self._dragging = False
        self.setAccessibleName("The board")

    def offer(self, seat: int | None) -> None:
        """Let `seat` swap, or nobody with None. This drops the selection and the hint."""
        self.seat, self.held, self.hinted, self._dragging = seat, None, None, False
        self.viewport().update()

    def press(self, event: QMouseEvent) -> None:
        self.point(event)
        if self.playing:
            self.skipped.emit()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._take(self.cursor_at)
            self._dragging = self.held is not None

    def point(self, event: QMouseEvent) -> None:
        at = self.at(event.position())
        if (cell := _cell(round(at.x()), round(at.y()))) != self.cursor_at:
            self.cursor_at = cell
            self.viewport().update()
        if self._dragging and self.held is not None and cell != self.held:
            offset = at - middle_of(self.held)
            dx, dy = (offset.x(), 0) if abs(offset.x()) > abs(offset.y()) else (0, offset.y())
            self._swap_with(_beside(self.held, (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)))

    def release(self, event: QMouseEvent) -> None:
        self._dragging = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, seat = event.key(), self.seat
        entered = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
        if not (entered or key in ARROWS):
            super().keyPressEvent(event)
        elif self.playing and entered:
            self.skipped.emit()
        elif seat is not None and self.hinted and entered and self.held is None:
            self.swapped.emit(self.hinted)
        elif seat is not None and (self.cursor_at is None or QUARTERS[self.cursor_at] != seat):
            self.cursor_at = _FIRST_CELLS[seat] if self.held is None else self.held
        elif seat is not None and self.cursor_at is not None:
            if entered:
                self._take(self.cursor_at)
            elif self.held is not None:
                self._swap_with(_beside(self.held, *ARROWS[key]))
            elif (to := _beside(self.cursor_at, *ARROWS[key])) is not None and QUARTERS[to] == seat:
                self.cursor_at, self.hinted = to, None
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.seat is None:
            return
        painter.setBrush(Qt.BrushStyle.NoBrush)
        in_own_quarter = self.cursor_at is not None and QUARTERS[self.cursor_at] == self.seat
        for cell, width, alpha in (
            (self.cursor_at if in_own_quarter else None, 0.04, 0.7),
            (self.held, 0.09, 1),
        ):
            if cell is not None:
                painter.setPen(pen(faded("white", alpha), width))
                painter.drawRoundedRect(square_at(middle_of(cell), 0.94), 0.16, 0.16)
        if self.hinted:
            pair = square_at(middle_of(self.hinted[0])) | square_at(middle_of(self.hinted[1]))
            painter.setPen(pen("#8dffb0", 0.08, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(pair, 0.25, 0.25)

    def _take(self, cell: int | None) -> None:
        """Select or deselect a cell, or swap it with the selected cell if they are neighbours."""
        if self.seat is None or cell is None:
            return
        if self.held is not None and cell in (
            _beside(self.held, *step) for step in ARROWS.values()
        ):
            self._swap_with(cell)
        elif QUARTERS[cell] == self.seat:
            self.held = None if cell == self.held else cell
        else:
            self.strayed.emit()
        self.viewport().update()

    def _swap_with(self, cell: int | None) -> None:
        selected, self.held, self._dragging = self.held, None, False
        if selected is not None and cell is not None:
            self.swapped.emit((min(selected, cell), max(selected, cell)))
        self.viewport().update()
