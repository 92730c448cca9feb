"""The animation of a turn: the swap, and then each wave's clears, rows and columns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from model.games.corydoras.clears import COLUMNS, ROWS, apply_swap
from model.games.corydoras.level import BOARD_SIZE
from model.games.corydoras.state import PublicState, Turn
from model.games.corydoras.waves import Slide, Wave
from play.games.corydoras import text
from play.games.corydoras.pieces import cell_centre, paint_piece, square_at
from play.games.corydoras.scene import quarter_rect
from play.graphics.drawing import Layer, draw_text, pen
from play.graphics.scene import LevelScene
from play.ui.theme import with_alpha

_SWAP_MS, _CLEAR_MS, _SLIDE_MS, _DEAL_MS = 170, 620, 330, 450
# Each wave lasts this share of the one before it, down to the smallest share of the first.
_PACE_PER_WAVE, _MIN_PACE = 0.85, 0.16
_GLOW, _LABEL_COLOUR = "#ffe98a", "#1a1406"


@dataclass(frozen=True)
class _Phase:
    """One step of the animation."""

    duration: float  # milliseconds
    waves_scored: int  # how many waves have scored by this step
    paint: Callable[[QPainter, float], None]  # is given the step's progress, from 0 to 1


def _smoothstep(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


class ChainLayer(Layer):
    """Draws the pieces at any moment of the last turn's animation. Times are in milliseconds."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.public_state: PublicState | None = None
        self.time = self.duration = 0.0
        self._phases: list[_Phase] = []
        self._clip_path = QPainterPath()

    def load_turn(self, public: PublicState, animate: bool) -> None:
        """Show the start of the last turn's animation, or without `animate` the board after it."""
        self.public_state = public
        self._phases = _build_phases(public, public.last) if animate and public.last else []
        self.duration = sum(phase.duration for phase in self._phases)
        self._clip_path = QPainterPath()
        for seat in range(len(public.points)):
            self._clip_path.addRect(quarter_rect(seat))
        self.seek(0)

    def seek(self, time: float) -> None:
        self.time = time
        self.update()

    @property
    def waves_shown(self) -> int | None:
        """How many waves have been shown so far, or None once the animation is over."""
        return found[0].waves_scored if (found := self._current_phase()) else None

    def _current_phase(self) -> tuple[_Phase, float] | None:
        """Return the step that is being shown and its progress from 0 to 1, or None at the end."""
        remaining = self.time
        for phase in self._phases if remaining < self.duration else ():
            if remaining < phase.duration:
                return phase, remaining / phase.duration
            remaining -= phase.duration
        return None

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.save()
        painter.setClipPath(self._clip_path)  # new pieces slide in from under the frame
        if found := self._current_phase():
            found[0].paint(painter, found[1])
        elif self.public_state:
            _paint_board(painter, self.public_state.board)
        painter.restore()


def _build_phases(public: PublicState, turn: Turn) -> list[_Phase]:
    phases, board = [_Phase(_SWAP_MS, 0, partial(_paint_swap, turn.board, turn.swap))], turn.board
    if not turn.waves:
        phases.append(
            _Phase(_SWAP_MS, 0, partial(_paint_swap, apply_swap(board, turn.swap), turn.swap))
        )
    for count, wave in enumerate(turn.waves, 1):
        pace, board = max(_PACE_PER_WAVE ** (count - 1), _MIN_PACE), wave.columns.board
        phases.append(_Phase(_CLEAR_MS * pace, count, partial(_paint_clears, wave)))
        phases += [
            _Phase(_SLIDE_MS * pace, count, partial(_paint_slide, slide, horizontal))
            for slide, horizontal in ((wave.rows, True), (wave.columns, False))
            if slide.travels
        ]
    if board != public.board:
        phases.append(
            _Phase(_DEAL_MS, len(turn.waves), partial(_paint_redeal, board, public.board))
        )
    return phases


def _paint_board(painter: QPainter, board: str, skip: frozenset[int] = frozenset()) -> None:
    for cell, piece in enumerate(board):
        if cell not in skip and piece not in ". ":
            paint_piece(painter, piece, cell_centre(cell))


def _paint_swap(board: str, swap: tuple[int, int], painter: QPainter, progress: float) -> None:
    _paint_board(painter, board, frozenset(swap))
    for a, b in (swap, swap[::-1]):
        paint_piece(
            painter,
            board[a],
            cell_centre(a) + (cell_centre(b) - cell_centre(a)) * _smoothstep(progress),
        )


def _paint_clears(wave: Wave, painter: QPainter, progress: float) -> None:
    """Paint a wave's clears as they glow, show their points, and shrink away."""
    cells = frozenset(cell for clear in wave.clears for cell in clear.cells)
    vanished = _smoothstep(max(0.0, progress - 0.7) / 0.3)
    _paint_board(painter, wave.board, cells)
    boxes = [
        square_at(cell_centre(c.cells[0])) | square_at(cell_centre(c.cells[-1]))
        for c in wave.clears
    ]
    painter.setPen(pen(with_alpha(_GLOW, 1 - vanished), 0.06))
    painter.setBrush(with_alpha(_GLOW, 0.55 * min(1, 5 * progress) * (1 - vanished)))
    for box in boxes:
        painter.drawRoundedRect(box.adjusted(0.04, 0.04, -0.04, -0.04), 0.3, 0.3)
    for cell in cells:
        paint_piece(painter, wave.board[cell], cell_centre(cell), 1 - vanished)
    for clear, box in zip(wave.clears, boxes, strict=True):
        caption = f"+{text.format_short(clear.points * wave.combo * wave.chain)}"
        badge = QRectF(0, 0, 0.35 + 0.29 * len(caption), 0.6)
        x = min(
            max(box.center().x(), badge.width() / 2 - 0.4), BOARD_SIZE - 0.6 - badge.width() / 2
        )
        badge.moveCenter(QPointF(x, box.center().y() - 0.15 * progress))
        painter.setPen(pen(_LABEL_COLOUR, 0.03))
        painter.setBrush(QColor("#fffbe6"))
        painter.drawRoundedRect(badge, 0.3, 0.3)
        draw_text(painter, badge.center(), caption, 0.42, QColor(_LABEL_COLOUR))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _paint_slide(slide: Slide, horizontal: bool, painter: QPainter, progress: float) -> None:
    for line in {
        ROWS[c // BOARD_SIZE] if horizontal else COLUMNS[c % BOARD_SIZE] for c, _ in slide.travels
    }:
        lane = square_at(cell_centre(line[0])) | square_at(cell_centre(line[-1]))
        painter.fillRect(lane, with_alpha(_GLOW, 0.16 * (1 - progress**3)))
    _paint_board(painter, slide.board, frozenset(cell for cell, _ in slide.travels))
    step = QPointF(horizontal, not horizontal) * (1 - _smoothstep(progress))
    for cell, offset in slide.travels:
        paint_piece(
            painter, slide.board[cell], cell_centre(cell) + step * offset, 1 if offset else progress
        )


def _paint_redeal(old: str, new: str, painter: QPainter, progress: float) -> None:
    """Paint a redeal: the pieces that change shrink away, and the new ones grow."""
    changed = frozenset(cell for cell in range(len(old)) if old[cell] != new[cell])
    _paint_board(painter, new, changed)
    for cell in changed:
        paint_piece(
            painter,
            (new if progress > 0.5 else old)[cell],
            cell_centre(cell),
            abs(2 * progress - 1),
        )
