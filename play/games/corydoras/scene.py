"""The Corydoras scene: the board with its quarters, and a level's pieces on it."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.core.seats import Seat, default_seat
from model.games.corydoras.dealing import deal
from model.games.corydoras.level import (
    BOARD_SIZE,
    DEALT,
    DEALT_LOCKED,
    MAX_ENTERING,
    OFF_BOARD,
    CorydorasLevel,
)
from play.games.corydoras import text
from play.games.corydoras.frame import (
    BRASS,
    TIMBER_EDGE,
    frame_rect,
    paint_frame,
    paint_harbour,
    paint_seats,
    quarter_rect,
)
from play.games.corydoras.pieces import cell_centre, paint_piece
from play.games.corydoras.tray import Tray, paint_tray
from play.graphics.drawing import (
    Layer,
    draw_plate,
    draw_text,
    gradient,
    pen,
    rect_around,
    text_width,
)
from play.graphics.scene import LevelScene
from play.ui.theme import Theme, with_alpha

ALL_QUARTERS = (0, 1, 2, 3)


def add_quarter_button(quarter: int) -> QRectF:
    """Return where a click in the editor adds an unused quarter to the board."""
    return rect_around(quarter_rect(quarter).center() + QPointF(0, 0.1), 3.4, 0.8)


class _BackgroundLayer(Layer):
    """Draws the frame, the cells and the seats. In the editor it outlines unused quarters."""

    def __init__(self, scene: "CorydorasScene") -> None:
        super().__init__(scene, 0)
        self._corydoras_scene = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        scene = self._corydoras_scene
        if scene.is_playing:
            paint_harbour(painter, exposed, self.theme.dark)
        for quarter in set(ALL_QUARTERS) - set(scene.quarters) if scene.is_editing else ():
            edge = pen(with_alpha(self.theme.faint, 0.7), 0.04, Qt.PenStyle.DashLine)
            draw_plate(painter, quarter_rect(quarter), 0.2, with_alpha(self.theme.faint, 0.1), edge)
            button = add_quarter_button(quarter)
            draw_plate(painter, button, 0.16, self.theme.window, pen(self.theme.faint, 0.025))
            caption = "+ Add this quarter" if scene.level.seats == 1 else "+ Add a seat"
            draw_text(painter, button.center(), caption, 0.3, QColor(self.theme.text))
        paint_frame(painter, scene.quarters)
        paint_seats(painter, scene.seats, scene.mover)
        if len(scene.seats) > 1 and not scene.is_playing:
            _paint_plaque(painter, text.chain_limit(scene.level))


def _paint_plaque(painter: QPainter, caption: str) -> None:
    box = rect_around(QPointF(4.5, -0.8), text_width(caption, 0.32) + 0.4, 0.46)
    brass = gradient(box.topLeft(), box.bottomLeft(), *BRASS[:2])
    draw_plate(painter, box, 0.1, brass, pen(TIMBER_EDGE, 0.025))
    draw_text(painter, box.center(), caption, 0.32, QColor(TIMBER_EDGE))


class _PiecesLayer(Layer):
    """Draws the level's fixed pieces among one deal of the rest, which is faint in the editor."""

    def __init__(self, scene: "CorydorasScene") -> None:
        super().__init__(scene, 1)
        self._corydoras_scene = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (scene := self._corydoras_scene).is_playing:
            return
        level, marks = scene.level, {row * BOARD_SIZE + column for row, column in scene.level.marks}
        for cell, (planned, piece) in enumerate(
            zip(level.layout(), scene.sample_deal, strict=False)
        ):
            centre, marked = cell_centre(cell), cell in marks
            if scene.is_editing and planned in (DEALT, DEALT_LOCKED):
                paint_piece(painter, planned, centre, marked=marked)
                painter.setOpacity(0.3)
                paint_piece(painter, piece if planned == DEALT else piece.lower(), centre, 0.8)
                painter.setOpacity(1)
            elif piece != OFF_BOARD or scene.is_editing:
                paint_piece(painter, planned if piece == OFF_BOARD else piece, centre, 1, marked)
        if tray := scene.tray:
            caption = "New pieces, in order" if level.entering else "New pieces come by chance"
            paint_tray(painter, tray, level.entering, caption)


class CorydorasScene(LevelScene):
    """A Corydoras board. `show_level` fills it with the deal that `deal_seed` gives."""

    pixels_per_unit = 56

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.level = CorydorasLevel()
        self.quarters: tuple[int, ...] = ALL_QUARTERS
        self.seats: Sequence[Seat] = ()
        self.mover: int | None = None
        self.sample_deal, self.deal_seed = "", 0
        self._is_on_screen = False
        self._area_in_play: QRectF | None = None
        self._background_layer, self._pieces_layer = _BackgroundLayer(self), _PiecesLayer(self)

    @property
    def is_playing(self) -> bool:
        return self._area_in_play is not None

    @property
    def is_editing(self) -> bool:
        return self._is_on_screen and not self.is_playing

    @property
    def tray(self) -> Tray | None:
        """The tray of the level's whole list. The editor's has a slot for one more piece."""
        count = len(self.level.entering)
        if self.is_editing:
            frame = frame_rect(ALL_QUARTERS)
            return Tray(frame.right() + 0.3, frame.top(), 3.5, min(count + 1, MAX_ENTERING))
        frame = frame_rect(self.quarters)
        if frame.height() > 1.5 * frame.width() and count:
            return Tray(frame.right() + 0.2, frame.top(), 3.5, count)
        return Tray(frame.left(), frame.bottom() + 0.2, frame.width(), count) if count else None

    def show_level(self, level: CorydorasLevel, draft: bool = False) -> None:
        old, self.level, layout = self.level, level, level.layout(level.seats)
        self.sample_deal = deal(level, layout, self.deal_seed, level.locks) or layout
        names = [f"Seat {n + 1}" for n in range(level.seats)] if level.seats > 1 else ["Player"]
        self.show_seats([replace(default_seat(n), name=name) for n, name in enumerate(names)], None)
        if (self.quarters, old.chain_cap) != (level.quarters(level.seats), level.chain_cap):
            self.quarters = level.quarters(level.seats)
            self._background_layer.update()
        self._pieces_layer.update()

    def prepare_for_match(self, quarters: tuple[int, ...], area: QRectF) -> None:
        """Show only the empty board, to which a match adds its own layers within `area`."""
        self.quarters, self._area_in_play = quarters, area

    def show_seats(self, seats: Sequence[Seat], mover: int | None) -> None:
        """Tint and name the seats' quarters, and highlight the mover's."""
        if (seats, mover) != (self.seats, self.mover):
            self.seats, self.mover = seats, mover
            self._background_layer.update()

    def extent(self) -> QRectF:
        if self._area_in_play:
            return self._area_in_play
        area = frame_rect(ALL_QUARTERS if self.is_editing else self.quarters)
        return (area | tray.rect if (tray := self.tray) else area).adjusted(-0.1, -0.1, 0.1, 0.14)

    def show_grid(self, shown: bool) -> None:
        """Do nothing: the cells are part of the board, and always show."""

    def prepare_for_screen(self) -> None:
        self._is_on_screen = True
        self._background_layer.enable_cache()
