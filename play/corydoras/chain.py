"""The animation of a turn: the swap, and then each wave's clears, rows and columns."""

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

_SWAP, _LIGHT, _SLIDE, _DEAL = 170, 620, 330, 450
# Each wave lasts this share of the one before it, down to the smallest share of the first.
_QUICKER, _QUICKEST = 0.85, 0.16
_GLOW, _INK = "#ffe98a", "#1a1406"


@dataclass(frozen=True)
class _Phase:
    """One step of the animation."""

    length: float  # milliseconds
    waves: int  # by the time that this step is shown
    paint: Callable[[QPainter, float], None]  # is given the step's progress, from 0 to 1


def _eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


class Chain(Layer):
    """Draws the pieces at any moment of the last turn's animation. Times are in milliseconds."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.now: Round | None = None
        self.time = self.length = 0.0
        self._phases: list[_Phase] = []
        self._quarters = QPainterPath()

    def begin(self, public: Round, animate: bool) -> None:
        """Show the start of the last turn's animation, or without `animate` the board after it."""
        self.now, self._phases = (
            public,
            _phases(public, public.last) if animate and public.last else [],
        )
        self.length, self._quarters = sum(phase.length for phase in self._phases), QPainterPath()
        for seat in range(len(public.points)):
            self._quarters.addRect(quarter_of(seat))
        self.go_to(0)

    def go_to(self, time: float) -> None:
        self.time = time
        self.update()

    @property
    def waves(self) -> int | None:
        """How many waves have been shown so far, or None once the animation is over."""
        return found[0].waves if (found := self._phase()) else None

    def _phase(self) -> tuple[_Phase, float] | None:
        """Return the step that is being shown and its progress from 0 to 1, or None at the end."""
        remaining = self.time
        for phase in self._phases if remaining < self.length else ():
            if remaining < phase.length:
                return phase, remaining / phase.length
            remaining -= phase.length
        return None

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.save()
        painter.setClipPath(self._quarters)  # new pieces slide in from under the frame
        if found := self._phase():
            found[0].paint(painter, found[1])
        elif self.now:
            _still(painter, self.now.board)
        painter.restore()


def _phases(public: Round, turn: Turn) -> list[_Phase]:
    phases, board = [_Phase(_SWAP, 0, partial(_swap, turn.board, turn.swap))], turn.board
    if not turn.waves:
        phases.append(_Phase(_SWAP, 0, partial(_swap, swapped(board, turn.swap), turn.swap)))
    for count, wave in enumerate(turn.waves, 1):
        pace, board = max(_QUICKER ** (count - 1), _QUICKEST), wave.columns.board
        phases.append(_Phase(_LIGHT * pace, count, partial(_light, wave)))
        phases += [
            _Phase(_SLIDE * pace, count, partial(_slide, slide, horizontal))
            for slide, horizontal in ((wave.rows, True), (wave.columns, False))
            if slide.travels
        ]
    if board != public.board:
        phases.append(_Phase(_DEAL, len(turn.waves), partial(_deal, board, public.board)))
    return phases


def _still(painter: QPainter, board: str, skip: frozenset[int] = frozenset()) -> None:
    for cell, piece in enumerate(board):
        if cell not in skip and piece not in ". ":
            paint_piece(painter, piece, middle_of(cell))


def _swap(board: str, swap: tuple[int, int], painter: QPainter, progress: float) -> None:
    _still(painter, board, frozenset(swap))
    for a, b in (swap, swap[::-1]):
        paint_piece(
            painter, board[a], middle_of(a) + (middle_of(b) - middle_of(a)) * _eased(progress)
        )


def _light(wave: Wave, painter: QPainter, progress: float) -> None:
    """Paint a wave's clears as they glow, show their points, and shrink away."""
    cells = frozenset(cell for clear in wave.clears for cell in clear.cells)
    vanished = _eased(max(0.0, progress - 0.7) / 0.3)
    _still(painter, wave.board, cells)
    boxes = [
        square_at(middle_of(c.cells[0])) | square_at(middle_of(c.cells[-1])) for c in wave.clears
    ]
    painter.setPen(pen(faded(_GLOW, 1 - vanished), 0.06))
    painter.setBrush(faded(_GLOW, 0.55 * min(1, 5 * progress) * (1 - vanished)))
    for box in boxes:
        painter.drawRoundedRect(box.adjusted(0.04, 0.04, -0.04, -0.04), 0.3, 0.3)
    for cell in cells:
        paint_piece(painter, wave.board[cell], middle_of(cell), 1 - vanished)
    for clear, box in zip(wave.clears, boxes, strict=True):
        caption = f"+{words.brief(clear.points * wave.combo * wave.chain)}"
        badge = QRectF(0, 0, 0.35 + 0.29 * len(caption), 0.6)
        x = min(max(box.center().x(), badge.width() / 2 - 0.4), SIDE - 0.6 - badge.width() / 2)
        badge.moveCenter(QPointF(x, box.center().y() - 0.15 * progress))
        painter.setPen(pen(_INK, 0.03))
        painter.setBrush(QColor("#fffbe6"))
        painter.drawRoundedRect(badge, 0.3, 0.3)
        draw_text(painter, badge.center(), caption, 0.42, QColor(_INK))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _slide(slide: Slide, horizontal: bool, painter: QPainter, progress: float) -> None:
    for line in {ROWS[c // SIDE] if horizontal else COLUMNS[c % SIDE] for c, _ in slide.travels}:
        lane = square_at(middle_of(line[0])) | square_at(middle_of(line[-1]))
        painter.fillRect(lane, faded(_GLOW, 0.16 * (1 - progress**3)))
    _still(painter, slide.board, frozenset(cell for cell, _ in slide.travels))
    step = QPointF(horizontal, not horizontal) * (1 - _eased(progress))
    for cell, offset in slide.travels:
        paint_piece(
            painter, slide.board[cell], middle_of(cell) + step * offset, 1 if offset else progress
        )


def _deal(old: str, new: str, painter: QPainter, progress: float) -> None:
    """Paint a redeal: the pieces that change shrink away, and the new ones grow."""
    changed = frozenset(cell for cell in range(len(old)) if old[cell] != new[cell])
    _still(painter, new, changed)
    for cell in changed:
        paint_piece(
            painter, (new if progress > 0.5 else old)[cell], middle_of(cell), abs(2 * progress - 1)
        )
