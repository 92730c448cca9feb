"""The Corydoras scene: the board with its quarters, and a level's pieces on it."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.corydoras.dealing import deal
from model.corydoras.level import DEALT, DEALT_LOCKED, HALF, NO_BOARD, QUARTERS, SIDE, Yard
from model.seats import Seat, plain_seat
from play.art import paint_symbol
from play.corydoras.pieces import middle_of, paint_piece, square_at
from play.look import DARK, Theme, faded
from play.scene import LevelScene
from play.strokes import Layer, draw_text, pen

BOARD = QRectF(-0.5, -0.5, SIDE, SIDE)
_FRAME = 0.62


def quarter_of(seat: int) -> QRectF:
    return QRectF(-0.5 + HALF * (seat in (1, 2)), -0.5 + HALF * (seat >= 2), HALF, HALF)


class _Deck(Layer):
    """Draws the wooden frame, the cells, and each seat's tinted quarter and name."""

    def __init__(self, scene: "YardScene") -> None:
        super().__init__(scene, 0)
        self._yard = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        seats, mover = self._yard.seats, self._yard.mover
        painter.setPen(pen("#2e1c0d", 0.06))
        painter.setBrush(QColor("#6b4423"))
        painter.drawRoundedRect(BOARD.adjusted(-_FRAME, -_FRAME, _FRAME, _FRAME), 0.35, 0.35)
        painter.fillRect(BOARD, QColor("#3a2714"))
        painter.setPen(pen("#2e1c0d", 0.03))
        for plank in range(1, 2 * SIDE):  # the planks show where a quarter has no player
            painter.drawLine(QPointF(-0.5, plank / 2 - 0.5), QPointF(SIDE - 0.5, plank / 2 - 0.5))
        for cell, owner in enumerate(QUARTERS):
            if owner < len(seats):
                square = square_at(middle_of(cell))
                painter.fillRect(
                    square, QColor("#20242e" if sum(divmod(cell, SIDE)) % 2 else "#282d39")
                )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for number, seat in enumerate(seats):
            colour, quarter, is_mover = DARK.seat(seat.colour), quarter_of(number), number == mover
            painter.fillRect(quarter, faded(colour, 0.26 if is_mover else 0.11))
            painter.setPen(pen(faded(colour, 1 if is_mover else 0.6), 0.09 if is_mover else 0.04))
            painter.drawRect(quarter.adjusted(0.035, 0.035, -0.035, -0.035))
            name_at = QPointF(quarter.center().x(), -0.81 if number < 2 else SIDE - 0.19)
            name = seat.name[:14]
            paint_symbol(
                painter, seat.symbol, name_at - QPointF(0.3 + 0.115 * len(name), 0), 0.15, colour
            )
            draw_text(painter, name_at, name, 0.34, QColor("#fff3dd"))


class _Plan(Layer):
    """Draws the level's fixed pieces among one deal of the rest, which is faint in the editor."""

    def __init__(self, scene: "YardScene") -> None:
        super().__init__(scene, 1)
        self._yard = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        scene = self._yard
        for cell, (planned, piece) in enumerate(zip(scene.plan, scene.sample, strict=False)):
            dealt, centre = planned in (DEALT, DEALT_LOCKED), middle_of(cell)
            if scene.edited and dealt:
                painter.setOpacity(0.3)
                paint_piece(painter, piece if planned == DEALT else piece.lower(), centre, 0.8)
                painter.setOpacity(1)
                paint_piece(painter, planned, centre)
            elif piece != NO_BOARD or scene.edited:
                paint_piece(painter, planned if piece == NO_BOARD else piece, centre)


class YardScene(LevelScene):
    """A Corydoras board. `show_level` fills it with the deal that `deal_seed` gives."""

    full_size = 56

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.seats: Sequence[Seat] = ()
        self.mover: int | None = None
        self.plan = self.sample = ""
        self.seed, self.edited = 0, False
        self._deck, self._plan = _Deck(self), _Plan(self)

    def show_level(self, level: Yard, draft: bool = False) -> None:
        self.plan, layout = level.plan(), level.plan(level.seats)
        self.sample = deal(level, layout, self.seed, level.locks) or layout
        names = (f"Seat {number + 1}" for number in range(level.seats))
        self.show_seats([replace(plain_seat(n), name=name) for n, name in enumerate(names)], None)
        self._plan.update()

    def show_seats(self, seats: Sequence[Seat], mover: int | None) -> None:
        """Tint and name the seats' quarters, and highlight the mover's."""
        if (seats, mover) != (self.seats, self.mover):
            self.seats, self.mover = seats, mover
            self._deck.update()

    def extent(self) -> QRectF:
        return BOARD.adjusted(-0.7, -0.7, 0.7, 0.7)

    def show_grid(self, shown: bool) -> None:
        """Do nothing: the cells are part of the board, and always show."""

    def go_on_screen(self) -> None:
        self.edited = True
        self._deck.keep_picture()
