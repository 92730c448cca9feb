"""The animation of a turn: the swap, and then each wave's clears, rows and columns."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from model.games.corydoras.clears import COLUMNS, ROWS, Swap, apply_swap
from model.games.corydoras.level import BOARD_SIZE, QUARTER_SIZE
from model.games.corydoras.preview import Preview
from model.games.corydoras.state import PublicState, Turn
from model.games.corydoras.tracking import after_clears, after_slide, after_swap
from model.games.corydoras.waves import Slide, Wave
from play.games.corydoras import text
from play.games.corydoras.frame import quarter_rect
from play.games.corydoras.pieces import cell_centre, paint_piece, paint_pieces
from play.games.corydoras.preview import GLOW, cells_rect, paint_preview
from play.graphics.caching import paint_sprite
from play.graphics.drawing import Layer, draw_outlined_text, draw_plate, pen, text_width
from play.graphics.scene import LevelScene
from play.ui.theme import with_alpha

_SWAP_MS, _CLEAR_MS, _SLIDE_MS, _DEAL_MS, _RISE_MS = 170, 480, 380, 450, 1000
# Each wave lasts this share of the one before it, down to the smallest share of the first.
_PACE_PER_WAVE, _MIN_PACE = 0.85, 0.16
_BRISK_PACE, _BRISK_LIMIT_MS = 0.6, 1800  # of a bot's turn
_Marks = Collection[int]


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

    def __init__(self, scene: LevelScene, quarters: Sequence[int]) -> None:
        super().__init__(scene, 1)
        self.public_state: PublicState | None = None
        self.preview: Preview | None = None  # of the swap that is being held
        self.time = self.duration = 0.0
        self._pace = 1.0  # the real time that a millisecond of the phases takes
        self._phases: list[_Phase] = []
        self._clip_path = QPainterPath()  # new pieces slide in from under the frame
        for quarter in quarters:
            self._clip_path.addRect(quarter_rect(quarter))
        box = self._clip_path.boundingRect()
        self._is_rectangle = box.width() * box.height() == len(quarters) * QUARTER_SIZE**2

    def load_turn(
        self, public: PublicState, animate: bool, is_brisk: bool = False, was_held: bool = False
    ) -> None:
        """Show the start of the last turn's animation, or without `animate` the board after it.

        If the swap `was_held`, its two pieces have been seen to change places already.
        """
        self.public_state, self.preview = public, None
        phases = _phases_of(public, public.last) if animate and public.last else ()
        self._phases = list(phases)[was_held:]
        whole = sum(phase.duration for phase in self._phases)
        self._pace = min(_BRISK_PACE, _BRISK_LIMIT_MS / whole) if is_brisk and whole else 1
        self.duration = whole * self._pace
        self.seek(0)

    def seek(self, time: float) -> None:
        self.time = time
        self.update()

    def show_preview(self, preview: Preview | None) -> None:
        self.preview = preview
        self.update()

    @property
    def waves_shown(self) -> int | None:
        """How many waves have been shown so far, or None once the animation is over."""
        return found[0].waves_scored if (found := self._current_phase()) else None

    def rising_points(self) -> Iterator[tuple[QPointF, str, float]]:
        """Yield the points that are in the air: their origin, their text and their progress."""
        turn, start, scored = self.public_state and self.public_state.last, 0.0, 0
        for phase in self._phases if turn and self.time < self.duration else ():
            if turn and phase.waves_scored > scored and start <= self.time:
                wave, scored = turn.waves[scored], phase.waves_scored
                rise_ms = min(_RISE_MS * _wave_pace(scored) * self._pace, self.duration - start)
                if (progress := (self.time - start) / rise_ms) < 1:
                    for clear in wave.clears:
                        points = text.format_short(clear.points * wave.combo * wave.chain)
                        yield cells_rect(clear.cells).center(), f"+{points}", progress
            start += phase.duration * self._pace

    def _current_phase(self) -> tuple[_Phase, float] | None:
        """Return the step that is being shown and its progress from 0 to 1, or None at the end."""
        remaining = self.time / self._pace
        for phase in self._phases if self.time < self.duration else ():
            if remaining < phase.duration:
                return phase, remaining / phase.duration
            remaining -= phase.duration
        return None

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if found := self._current_phase():
            painter.save()
            if self._is_rectangle:  # Qt copies pictures faster into a rectangle than into a path
                painter.setClipRect(self._clip_path.boundingRect())
            else:
                painter.setClipPath(self._clip_path)
            found[0].paint(painter, found[1])
            painter.restore()
            for rising in self.rising_points():
                _paint_points(painter, *rising, self._clip_path.boundingRect())
        elif self.preview:
            paint_preview(painter, self.preview)
        elif self.public_state:
            paint_pieces(painter, self.public_state.board, self.public_state.marks)


def _wave_pace(number: int) -> float:
    return max(_PACE_PER_WAVE ** (number - 1), _MIN_PACE)


def _phases_of(public: PublicState, turn: Turn) -> Iterator[_Phase]:
    board, marks = turn.board, after_swap(dict.fromkeys(turn.marks), turn.swap)
    yield _Phase(_SWAP_MS, 0, partial(_paint_swap, board, turn.marks, turn.swap))
    if not turn.waves:
        swapped = apply_swap(board, turn.swap)
        yield _Phase(_SWAP_MS, 0, partial(_paint_swap, swapped, marks, turn.swap))
    for count, wave in enumerate(turn.waves, 1):
        pace, board = _wave_pace(count), wave.columns.board
        yield _Phase(_CLEAR_MS * pace, count, partial(_paint_clears, wave, marks))
        marks = after_clears(marks, wave)
        for slide, horizontal in ((wave.rows, True), (wave.columns, False)):
            if slide.travels:
                marks = after_slide(marks, slide, horizontal)
                yield _Phase(
                    _SLIDE_MS * pace, count, partial(_paint_slide, slide, marks, horizontal)
                )
    if board != public.board:
        yield _Phase(_DEAL_MS, len(turn.waves), partial(_paint_redeal, board, public))


def _paint_points(
    painter: QPainter, start: QPointF, caption: str, progress: float, within: QRectF
) -> None:
    size = min(0.44 + 0.05 * len(caption), 0.7) * min(1, 0.5 + 4 * progress)
    half = text_width(caption, size) / 2
    x = min(max(start.x(), within.left() + half), within.right() - half)
    painter.setOpacity(min(1, 4 * (1 - progress)))
    at = QPointF(x, start.y() - 0.85 * (1 - (1 - progress) ** 2))
    paint_sprite(painter, _render_points, caption, (text_width(caption, 1) + 0.4, 1.4), at, size)
    painter.setOpacity(1)


def _render_points(painter: QPainter, caption: str) -> None:
    draw_outlined_text(painter, QPointF(), caption, 1, "#fff6c8", "#2a1604")


def _paint_swap(board: str, marks: _Marks, swap: Swap, painter: QPainter, progress: float) -> None:
    paint_pieces(painter, board, marks, swap)
    for a, b in (swap, swap[::-1]):
        at = cell_centre(a) + (cell_centre(b) - cell_centre(a)) * _smoothstep(progress)
        paint_piece(painter, board[a], at, marked=a in marks)


def _paint_clears(wave: Wave, marks: _Marks, painter: QPainter, progress: float) -> None:
    """Paint a wave's clears as they glow and shrink away."""
    cells = frozenset(cell for clear in wave.clears for cell in clear.cells)
    left = 1 - _smoothstep(max(0.0, progress - 0.55) / 0.45)
    paint_pieces(painter, wave.board, marks, cells)
    fill, edge = with_alpha(GLOW, 0.55 * left), pen(with_alpha(GLOW, left), 0.06)
    for clear in wave.clears:
        box = cells_rect(clear.cells).adjusted(0.04, 0.04, -0.04, -0.04)
        draw_plate(painter, box, 0.3, fill, edge)
    for cell in cells:
        paint_piece(painter, wave.board[cell], cell_centre(cell), left, cell in marks)


def _paint_slide(
    slide: Slide, marks: _Marks, horizontal: bool, painter: QPainter, progress: float
) -> None:
    for line in {
        ROWS[c // BOARD_SIZE] if horizontal else COLUMNS[c % BOARD_SIZE] for c, _ in slide.travels
    }:
        painter.fillRect(cells_rect(line), with_alpha(GLOW, 0.16 * (1 - progress**3)))
    paint_pieces(painter, slide.board, marks, frozenset(cell for cell, _ in slide.travels))
    step = QPointF(horizontal, not horizontal) * (1 - _smoothstep(progress))
    for cell, offset in slide.travels:
        at = cell_centre(cell) + step * offset
        paint_piece(painter, slide.board[cell], at, 1 if offset else progress, cell in marks)


def _paint_redeal(old: str, public: PublicState, painter: QPainter, progress: float) -> None:
    """Paint a redeal: the pieces that change shrink away, and the new ones grow."""
    new, size = public.board, abs(2 * progress - 1)
    changed = frozenset(cell for cell in range(len(old)) if old[cell] != new[cell])
    paint_pieces(painter, new, public.marks, changed)
    for cell in changed:
        piece = (new if progress > 0.5 else old)[cell]
        paint_piece(painter, piece, cell_centre(cell), size, cell in public.marks)
