"""The Corydoras scene: the board with its quarters, and a level's pieces on it."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.core.seats import Seat, default_seat
from model.games.corydoras.dealing import deal
from model.games.corydoras.level import (
    BOARD_SIZE,
    CELL_OWNERS,
    DEALT,
    DEALT_LOCKED,
    OFF_BOARD,
    QUARTER_SIZE,
    CorydorasLevel,
)
from play.games.corydoras.pieces import cell_centre, paint_piece, square_at
from play.graphics.drawing import Layer, draw_text, pen
from play.graphics.scene import LevelScene
from play.ui.icons import paint_symbol
from play.ui.theme import DARK, Theme, with_alpha

BOARD_RECT = QRectF(-0.5, -0.5, BOARD_SIZE, BOARD_SIZE)
_FRAME_WIDTH = 0.62


def quarter_rect(seat: int) -> QRectF:
    return QRectF(
        -0.5 + QUARTER_SIZE * (seat in (1, 2)),
        -0.5 + QUARTER_SIZE * (seat >= 2),
        QUARTER_SIZE,
        QUARTER_SIZE,
    )


class _BackgroundLayer(Layer):
    """Draws the wooden frame, the cells, and each seat's tinted quarter and name."""

    def __init__(self, scene: "CorydorasScene") -> None:
        super().__init__(scene, 0)
        self._corydoras_scene = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        seats, mover = self._corydoras_scene.seats, self._corydoras_scene.mover
        painter.setPen(pen("#2e1c0d", 0.06))
        painter.setBrush(QColor("#6b4423"))
        painter.drawRoundedRect(
            BOARD_RECT.adjusted(-_FRAME_WIDTH, -_FRAME_WIDTH, _FRAME_WIDTH, _FRAME_WIDTH),
            0.35,
            0.35,
        )
        painter.fillRect(BOARD_RECT, QColor("#3a2714"))
        painter.setPen(pen("#2e1c0d", 0.03))
        for plank in range(1, 2 * BOARD_SIZE):  # the planks show where a quarter has no player
            painter.drawLine(
                QPointF(-0.5, plank / 2 - 0.5), QPointF(BOARD_SIZE - 0.5, plank / 2 - 0.5)
            )
        for cell, owner in enumerate(CELL_OWNERS):
            if owner < len(seats):
                square = square_at(cell_centre(cell))
                painter.fillRect(
                    square, QColor("#20242e" if sum(divmod(cell, BOARD_SIZE)) % 2 else "#282d39")
                )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for number, seat in enumerate(seats):
            colour = DARK.seat_colour(seat.colour)
            quarter = quarter_rect(number)
            is_mover = number == mover
            painter.fillRect(quarter, with_alpha(colour, 0.26 if is_mover else 0.11))
            painter.setPen(
                pen(with_alpha(colour, 1 if is_mover else 0.6), 0.09 if is_mover else 0.04)
            )
            painter.drawRect(quarter.adjusted(0.035, 0.035, -0.035, -0.035))
            name_at = QPointF(quarter.center().x(), -0.81 if number < 2 else BOARD_SIZE - 0.19)
            name = seat.name[:14]
            paint_symbol(
                painter, seat.symbol, name_at - QPointF(0.3 + 0.115 * len(name), 0), 0.15, colour
            )
            draw_text(painter, name_at, name, 0.34, QColor("#fff3dd"))


class _PiecesLayer(Layer):
    """Draws the level's fixed pieces among one deal of the rest, which is faint in the editor."""

    def __init__(self, scene: "CorydorasScene") -> None:
        super().__init__(scene, 1)
        self._corydoras_scene = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        scene = self._corydoras_scene
        for cell, (planned, piece) in enumerate(
            zip(scene.level_layout, scene.sample_deal, strict=False)
        ):
            dealt, centre = planned in (DEALT, DEALT_LOCKED), cell_centre(cell)
            if scene.is_editing and dealt:
                painter.setOpacity(0.3)
                paint_piece(painter, piece if planned == DEALT else piece.lower(), centre, 0.8)
                painter.setOpacity(1)
                paint_piece(painter, planned, centre)
            elif piece != OFF_BOARD or scene.is_editing:
                paint_piece(painter, planned if piece == OFF_BOARD else piece, centre)


class CorydorasScene(LevelScene):
    """A Corydoras board. `show_level` fills it with the deal that `deal_seed` gives."""

    pixels_per_unit = 56

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.seats: Sequence[Seat] = ()
        self.mover: int | None = None
        self.level_layout = self.sample_deal = ""
        self.deal_seed, self.is_editing = 0, False
        self._background_layer, self._pieces_layer = _BackgroundLayer(self), _PiecesLayer(self)

    def show_level(self, level: CorydorasLevel, draft: bool = False) -> None:
        self.level_layout, layout = level.layout(), level.layout(level.seats)
        self.sample_deal = deal(level, layout, self.deal_seed, level.locks) or layout
        names = (f"Seat {number + 1}" for number in range(level.seats))
        self.show_seats([replace(default_seat(n), name=name) for n, name in enumerate(names)], None)
        self._pieces_layer.update()

    def show_seats(self, seats: Sequence[Seat], mover: int | None) -> None:
        """Tint and name the seats' quarters, and highlight the mover's."""
        if (seats, mover) != (self.seats, self.mover):
            self.seats, self.mover = seats, mover
            self._background_layer.update()

    def extent(self) -> QRectF:
        return BOARD_RECT.adjusted(-0.7, -0.7, 0.7, 0.7)

    def show_grid(self, shown: bool) -> None:
        """Do nothing: the cells are part of the board, and always show."""

    def prepare_for_screen(self) -> None:
        self.is_editing = True
        self._background_layer.enable_cache()
