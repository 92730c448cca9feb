"""Marks where the viewer last saw the lights and the opponent that are now out of sight."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from model.core.seats import Seat
from model.games.duel.hexes import Field, centres
from model.games.duel.memory import Memory, Sighting
from model.games.duel.state import VISIBLE_LIGHT, DuelView
from play.games.duel import text
from play.games.duel.colours import PALE, blend
from play.games.duel.pieces import paint_remembered_lights
from play.games.duel.shapes import field_centre
from play.graphics.drawing import Layer, draw_text, pen
from play.graphics.scene import LevelScene
from play.ui.icons import paint_symbol
from play.ui.theme import DARK, with_alpha


class MemoryLayer(Layer):
    """Draws a hollow spark for each remembered light, and a dashed ring for the opponent."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1.5)
        self.lights: list[Field] = []
        self.sighting: Sighting | None = None
        self._view: DuelView | None = None
        self._opponent: Seat | None = None

    @property
    def marked_fields(self) -> list[Field]:
        return [*self.lights, *([self.sighting.at] if self.sighting else [])]

    def show_memory(self, memory: Memory, view: DuelView, opponent: Seat) -> None:
        """Mark what is in the memory and not in the view."""
        self._view, self._opponent = view, opponent
        self.lights = sorted(
            light
            for light in memory.lights
            if not view.chart[view.box.index(light)] & VISIBLE_LIGHT
        )
        is_past = memory.opponent and memory.opponent.round < view.round
        self.sighting = memory.opponent if is_past else None
        self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if self._view is None or self._opponent is None:
            return
        top = self._view.options.top
        if self.lights:
            paint_remembered_lights(painter, centres(self.lights, top))
        if self.sighting:
            centre = field_centre(self.sighting.at, top)
            # It is paler than the opponent's colour, since it often lies in their glow.
            colour = blend(DARK.seat_colour(self._opponent.colour), PALE, 0.6)
            painter.setPen(pen(with_alpha(colour, 0.8), 0.04, Qt.PenStyle.DashLine))
            painter.drawEllipse(centre, 0.3, 0.3)
            paint_symbol(painter, self._opponent.symbol, centre, 0.13, with_alpha(colour, 0.7))
            age, size = (
                text.rounds_ago(self._view.round - self.sighting.round),
                max(0.22, 11 / zoom),
            )
            draw_text(painter, centre + QPointF(0, 0.36 + size / 2), age, size, colour)
