"""A turn played out: the swap, and then each wave's clears, rows and columns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from model.corydoras.clears import COLUMNS, ROWS, swapped
from model.corydoras.level import SIDE
from model.corydoras.rules import Round, Turn
from model.corydoras.waves import Slide, Wave
from play.corydoras import words
from play.corydoras.pieces import middle_of, paint_piece, square_at
from play.corydoras.scene import quarter_of
from play.look import faded
from play.scene import LevelScene
from play.strokes import Layer, draw_text, pen

_SWAP, _LIGHT, _SLIDE, _DEAL = 170, 620, 330, 450  # milliseconds
_QUICKER, _QUICKEST = 0.85, 0.16  # each wave against the last, and at the least
_GLOW, _INK = "#ffe98a", "#1a1406"


@dataclass(frozen=True)
class _Phase:
    length: float
    waves: int  # that have been scored by then
    paint: Callable[[QPainter, float], None]


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


class Chain(Layer):
    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.now: Round | None = None
        self.time = self.length = 0.0
        self._phases: list[_Phase] = []
        self._quarters = QPainterPath()

    def begin(self, now: Round, animate: bool) -> None:
        self.now, self._phases = now, _phases(now, now.last) if animate and now.last else []
        self.length, self._quarters = sum(phase.length for phase in self._phases), QPainterPath()
        for seat in range(len(now.points)):
            self._quarters.addRect(quarter_of(seat))
        self.go_to(0)

    def go_to(self, time: float) -> None:
        self.time = time
        self.update()

    @property
    def waves(self) -> int | None:
        """How many have been shown; None once it is all over."""
        return found[0].waves if (found := self._phase()) else None

    def _phase(self) -> tuple[_Phase, float] | None:
        left = self.time
        for phase in self._phases if left < self.length else ():
            if left < phase.length:
                return phase, left / phase.length
            left -= phase.length
        return None

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.save()
        painter.setClipPath(self._quarters)  # new pieces slide in from under the frame
        if found := self._phase():
            found[0].paint(painter, found[1])
        elif self.now:
            _still(painter, self.now.board)
        painter.restore()


def _phases(now: Round, turn: Turn) -> list[_Phase]:
    phases, board = [_Phase(_SWAP, 0, partial(_swap, turn.board, turn.swap))], turn.board
    if not turn.waves:
        phases.append(_Phase(_SWAP, 0, partial(_swap, swapped(board, turn.swap), turn.swap)))
    for count, wave in enumerate(turn.waves, 1):
        pace, board = max(_QUICKER ** (count - 1), _QUICKEST), wave.columns.board
        phases.append(_Phase(_LIGHT * pace, count, partial(_light, wave)))
        phases += [
            _Phase(_SLIDE * pace, count, partial(_slide, slide, across))
            for slide, across in ((wave.rows, True), (wave.columns, False))
            if slide.travels
        ]
    if board != now.board:
        phases.append(_Phase(_DEAL, len(turn.waves), partial(_deal, board, now.board)))
    return phases


def _still(painter: QPainter, board: str, but: frozenset[int] = frozenset()) -> None:
    for cell, piece in enumerate(board):
        if cell not in but and piece not in ". ":
            paint_piece(painter, piece, middle_of(cell))


def _swap(board: str, swap: tuple[int, int], painter: QPainter, share: float) -> None:
    _still(painter, board, frozenset(swap))
    for a, b in (swap, swap[::-1]):
        paint_piece(painter, board[a], middle_of(a) + (middle_of(b) - middle_of(a)) * _eased(share))


def _light(wave: Wave, painter: QPainter, share: float) -> None:
    cells = frozenset(cell for clear in wave.clears for cell in clear.cells)
    going = _eased(max(0.0, share - 0.7) / 0.3)
    _still(painter, wave.board, cells)
    boxes = [
        square_at(middle_of(c.cells[0])) | square_at(middle_of(c.cells[-1])) for c in wave.clears
    ]
    painter.setPen(pen(faded(_GLOW, 1 - going), 0.06))
    painter.setBrush(faded(_GLOW, 0.55 * min(1, 5 * share) * (1 - going)))
    for box in boxes:
        painter.drawRoundedRect(box.adjusted(0.04, 0.04, -0.04, -0.04), 0.3, 0.3)
    for cell in cells:
        paint_piece(painter, wave.board[cell], middle_of(cell), 1 - going)
    for clear, box in zip(wave.clears, boxes, strict=True):
        text = f"+{words.brief(clear.points * wave.combo * wave.chain)}"
        sign = QRectF(0, 0, 0.35 + 0.29 * len(text), 0.6)
        x = min(max(box.center().x(), sign.width() / 2 - 0.4), SIDE - 0.6 - sign.width() / 2)
        sign.moveCenter(QPointF(x, box.center().y() - 0.15 * share))
        painter.setPen(pen(_INK, 0.03))
        painter.setBrush(QColor("#fffbe6"))
        painter.drawRoundedRect(sign, 0.3, 0.3)
        draw_text(painter, sign.center(), text, 0.42, QColor(_INK))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _slide(slide: Slide, across: bool, painter: QPainter, share: float) -> None:
    for line in {ROWS[c // SIDE] if across else COLUMNS[c % SIDE] for c, _ in slide.travels}:
        lane = square_at(middle_of(line[0])) | square_at(middle_of(line[-1]))
        painter.fillRect(lane, faded(_GLOW, 0.16 * (1 - share**3)))
    _still(painter, slide.board, frozenset(cell for cell, _ in slide.travels))
    way = QPointF(across, not across) * (1 - _eased(share))
    for cell, far in slide.travels:
        paint_piece(painter, slide.board[cell], middle_of(cell) + way * far, 1 if far else share)


def _deal(old: str, new: str, painter: QPainter, share: float) -> None:
    changed = frozenset(cell for cell in range(len(old)) if old[cell] != new[cell])
    _still(painter, new, changed)
    for cell in changed:
        paint_piece(
            painter, (new if share > 0.5 else old)[cell], middle_of(cell), abs(2 * share - 1)
        )
