"""What the editor draws over a puzzle: its solution, and the par that each mark would give."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QColor, QPainter

from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.lines_of_play import swaps_to_clear
from model.games.corydoras.preview import preview_of
from model.games.corydoras.state import Turn
from play.app.background import BackgroundWorker
from play.games.corydoras.frame import paint_frame
from play.games.corydoras.pieces import cell_centre
from play.games.corydoras.preview import cells_rect, paint_number, paint_preview, paint_swap_arrow
from play.graphics.drawing import draw_plate, draw_text, pen, rect_around, text_width

_GREEN, _INK = "#8dffb0", "#15171d"


def paint_solution(painter: QPainter, turns: Sequence[Turn]) -> None:
    """Frame and number each swap, in the cells where it is made."""
    for turn in turns:
        paint_swap_arrow(painter, turn.swap)
    for number, turn in enumerate(turns):
        repeats = sum(earlier.swap[0] == turn.swap[0] for earlier in turns[:number])
        corner = cells_rect(turn.swap).topLeft() + QPointF(0.14 + 0.36 * repeats, 0.14)
        paint_number(painter, corner, number + 1, _GREEN)


def paint_step(painter: QPainter, level: CorydorasLevel, turn: Turn) -> None:
    """Cover the painted board with that of one turn, as its swap is being held."""
    paint_frame(painter, level.quarters(1))
    paint_preview(painter, preview_of(turn))
    paint_swap_arrow(painter, turn.swap)


class MarkGuide(QObject):
    """Finds on a thread what marking each further piece would make of par."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pars: dict[int, tuple[int, int]] = {}  # as from `swaps_to_clear`
        self._level: CorydorasLevel | None = None
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(self._take)

    def follow(self, level: CorydorasLevel | None) -> None:
        """Work on this level, or with None stop."""
        if level != self._level:
            self._level, self.pars = level, {}
            self._worker.cancel()
            if level and level.is_puzzle:
                self._worker.run(level, lambda progress: swaps_to_clear(level, progress))

    def paint(self, painter: QPainter) -> None:
        marks = self._level.marked_cells if self._level else ()
        for cell, (par, count) in self.pars.items():
            if cell not in marks:
                caption = str(par) if count == 1 else f"{par}×{count if count < 10 else '9+'}"
                at = cell_centre(cell) + QPointF(0, 0.32)
                plate = rect_around(at, text_width(caption, 0.24) + 0.18, 0.3)
                draw_plate(
                    painter, plate, 0.12, _GREEN if count == 1 else "#dfe3ea", pen(_INK, 0.02)
                )
                draw_text(painter, at, caption, 0.24, QColor(_INK))

    def _take(self, level: CorydorasLevel, pars: dict[int, tuple[int, int]]) -> None:
        if level == self._level:
            self.pars = pars
            self.changed.emit()
