"""What stands beside the board in a match: the chain's multiplier, and the pieces to come."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.waves import Wave
from play.games.corydoras import text
from play.games.corydoras.frame import BRASS, CREAM, TIMBER, TIMBER_EDGE, frame_rect
from play.games.corydoras.pieces import square_at
from play.games.corydoras.tray import Tray, paint_tray
from play.graphics.drawing import (
    Layer,
    draw_fitted_text,
    draw_outlined_text,
    draw_plate,
    gradient,
    pen,
)
from play.graphics.scene import LevelScene
from play.ui.theme import with_alpha

_MAX_RUNGS, _RUNG_SPACING, _LADDER_WIDTH = 5, 0.86, 1.2


class MultiplierLayer(Layer):
    """A ladder with a rung for each wave's multiplier, and under it the turn's points so far."""

    def __init__(self, scene: LevelScene, level: CorydorasLevel, quarters: Sequence[int]) -> None:
        super().__init__(scene, 0.5)
        self._cap = level.chain_cap if level.chain_cap >= 0 else 100
        self._rungs = min(self._cap + 1, _MAX_RUNGS)
        self.waves: Sequence[Wave] = ()
        self._is_preview = False
        frame, height = frame_rect(quarters), self._rungs * _RUNG_SPACING + 1.5
        self.box = QRectF(
            frame.right() + 0.25, frame.center().y() - height / 2, _LADDER_WIDTH, height
        )
        self.setRect(self.box.adjusted(-0.2, -0.2, 0.2, 0.2))
        self.enable_cache()

    def show_waves(self, waves: Sequence[Wave], is_preview: bool = False) -> None:
        """Light the ladder up to the last of these waves: only in outline for a preview."""
        if (waves, is_preview) != (self.waves, self._is_preview):
            self.waves, self._is_preview = waves, is_preview
            self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        box, waves = self.box, self.waves
        wood = gradient(box.topLeft(), box.bottomRight(), *TIMBER)
        draw_plate(painter, box, 0.22, wood, pen(TIMBER_EDGE, 0.04))
        middle, reached = box.center().x(), min(len(waves) - 1, self._cap)
        draw_fitted_text(painter, QPointF(middle, box.top() + 0.27), "Chain", 0.24, CREAM, 1)
        lowest = max(0, reached + 1 - self._rungs)  # a long chain climbs past the top
        centres = [
            QPointF(middle, box.bottom() - 1.35 - rung * _RUNG_SPACING)
            for rung in range(self._rungs)
        ]
        painter.setPen(pen(TIMBER_EDGE, 0.1))
        painter.drawLine(centres[0], centres[-1])
        for number, centre in enumerate(centres, lowest):
            factor = waves[0].combo if waves and not number else 2**number
            growth = 0.2 + 0.05 * min(number, 6) if number == reached else 0
            self._paint_rung(painter, centre, factor, number <= reached, growth)
            if factor > 1 and not number:
                draw_outlined_text(
                    painter, centre + QPointF(0, 0.33), "combo", 0.22, CREAM, TIMBER_EDGE
                )
        plate = QRectF(box.left() + 0.1, box.bottom() - 0.72, box.width() - 0.2, 0.6)
        draw_plate(painter, plate, 0.14, "#1c1007")
        points = f"+{text.format_short(sum(wave.points for wave in waves))}"
        colour = with_alpha("#ffe98a", 0.25 if not waves else 0.75 if self._is_preview else 1)
        draw_fitted_text(painter, plate.center(), points, 0.36, colour, plate.width() - 0.12)

    def _paint_rung(
        self, painter: QPainter, centre: QPointF, factor: int, is_lit: bool, growth: float
    ) -> None:
        is_brass = is_lit and not self._is_preview
        disc = square_at(centre, 0.68 + (growth if is_brass else 0))
        fill = gradient(disc.topLeft(), disc.bottomRight(), *BRASS[:2]) if is_brass else "#2c1a0b"
        edge = pen("#ffe98a", 0.05) if is_lit and not is_brass else pen(TIMBER_EDGE, 0.035)
        draw_plate(painter, disc, disc.width() / 2, fill, edge)
        ink = QColor(TIMBER_EDGE) if is_brass else with_alpha(CREAM, 1 if is_lit else 0.55)
        caption, width = f"×{text.format_short(factor)}", disc.width()
        draw_fitted_text(painter, centre, caption, 0.4 * width, ink, 0.8 * width)


class NextPiecesLayer(Layer):
    """The tray in a match, which begins with the piece that will enter next."""

    def __init__(self, scene: LevelScene, level: CorydorasLevel, quarters: Sequence[int]) -> None:
        super().__init__(scene, 0.5)
        self._listed, self.pieces, frame = level.entering, "", frame_rect(quarters)
        if frame.height() > frame.width() - 1:  # the window has more room at the side than below
            self.tray = Tray(frame.left() - 2.45, frame.center().y() - 1.5, 2.2, 12)
        else:
            self.tray = Tray(frame.left(), frame.bottom() + 0.22, frame.width(), 17)
        self.setRect(self.tray.rect.adjusted(-0.1, -0.1, 0.1, 0.1))
        self.enable_cache()

    def show_from(self, entered: int) -> None:
        listed = self._listed
        pieces = "".join(listed[(entered + n) % len(listed)] for n in range(self.tray.count))
        if pieces != self.pieces:
            self.pieces = pieces
            self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        paint_tray(painter, self.tray, self.pieces, "Coming next")
