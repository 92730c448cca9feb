"""Animates the round that led to a view: steps, bounces, lights, shots and hits."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.core.seats import Seat
from model.games.duel.hexes import Field
from model.games.duel.state import GLOWS, ROCK, VISIBLE_LIGHT, DuelView, PlayerView, RoundReport
from play.games.duel.colours import GOLD, HURT, NIGHT, PALE
from play.games.duel.light_pool import LightPool
from play.games.duel.pieces import paint_beam, paint_crosshair, paint_halo, paint_player
from play.games.duel.shapes import field_centre
from play.graphics.drawing import Layer, draw_text, pen
from play.graphics.scene import LevelScene
from play.ui.theme import DARK, with_alpha

STEP_MS, SHOT_MS, HIT_MS = 300, 380, 700
LONGEST_ROUND_MS = 2 * STEP_MS + SHOT_MS + HIT_MS


def _eased(fraction: float) -> float:
    fraction = min(max(fraction, 0.0), 1.0)
    return fraction * fraction * (3 - 2 * fraction)


class PlaybackLayer(Layer):
    """Draws the players, their light and their shots at one moment of a round.

    It draws from views alone, so it cannot show what the viewer may not know. Times are in
    milliseconds from the start of the round.
    """

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.seats: Sequence[Seat] = ()
        self.previous_view: DuelView | None = None
        self.view: DuelView | None = None
        self.time = self.walk_duration = self.duration = 0.0
        self._pools: dict[int, LightPool] = {}
        self._old_pools: dict[int, LightPool] = {}

    def load_round(self, view: DuelView, before: DuelView | None) -> None:
        """Load the round that led to `view`: at its start if `before` is given, else at its end."""
        self._old_pools = self._pools if before is self.view else self._pools_of(before)
        self.previous_view, self.view, self._pools = before, view, self._pools_of(view)
        reports = [player.report for player in view.figures if player and player.report]
        steps = max((len(each.path) - 1 + bool(each.bounce) for each in reports), default=0)
        self.walk_duration = STEP_MS * max(steps, 1)
        self.duration = self.walk_duration + (SHOT_MS if any(each.shot for each in reports) else 0)
        self.duration += HIT_MS if any(each.hit or each.was_hit for each in reports) else STEP_MS
        self.seek(0 if before else self.duration)

    def seek(self, time: float) -> None:
        self.time = time
        self.update()

    def collected_lights(self) -> list[Field]:
        """Return the lights that have been picked up by the current time."""
        assert self.view
        return [
            field
            for player in self.view.figures
            if player and player.report
            for field in player.report.collected
            if self.time >= STEP_MS * player.report.path.index(field, 1)
        ]

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (view := self.view) is None:
            return
        arrived = _eased(self.time / self.walk_duration)
        positions = [self._player_position(0), self._player_position(1)]
        fades = [(self.previous_view, self._old_pools, 1 - arrived), (view, self._pools, arrived)]
        fades = [fade for fade in fades if fade[2] > 0]
        for shown, pools, opacity in fades:
            painter.setOpacity(opacity)
            for seat, pool in pools.items():
                player, position = shown and shown.figures[seat], positions[seat]
                moved = (
                    position - self._centre_of(player.at)
                    if player and position is not None
                    else QPointF()
                )
                pool.paint_light(painter, moved)
        for _, pools, opacity in fades:
            painter.setOpacity(opacity)
            for seat in sorted(pools, key=lambda seat: seat == view.seat):
                pools[seat].paint_details(painter)
        for seat, player in enumerate(view.figures):
            if player and player.report:
                self._draw_traces(painter, seat, player.report)
        for seat, position in enumerate(positions):
            if position is not None:
                was = self.previous_view and self.previous_view.figures[seat]
                now = view.figures[seat]
                painter.setOpacity(1 if was and now else arrived if now else 1 - arrived)
                radius = max(0.3, 5 / zoom)
                paint_player(painter, position, self._colour(seat), self.seats[seat].symbol, radius)
        for seat, player in enumerate(view.figures):
            if player and player.report and self.time < self.duration:
                self._draw_events(painter, seat, player, player.report)
        painter.setOpacity(1)

    def _colour(self, seat: int) -> QColor:
        return DARK.seat_colour(self.seats[seat].colour)

    def _centre_of(self, field: Field) -> QPointF:
        assert self.view
        return field_centre(field, self.view.options.top)

    def _pools_of(self, view: DuelView | None) -> dict[int, LightPool]:
        if view is None:
            return {}
        things = view.flag_mask(ROCK), view.flag_mask(VISIBLE_LIGHT)
        return {
            seat: LightPool(
                view.box,
                view.options.top,
                lit,
                *things,
                self._colour(seat),
                player.at if player else None,
            )
            for seat, player in enumerate(view.figures)
            if np.any(lit := view.flag_mask(GLOWS[seat]))
        }

    def _player_position(self, seat: int) -> QPointF | None:
        """Return where a seat's player is drawn at the current time, or None if out of sight."""
        assert self.view
        was, now = self.previous_view and self.previous_view.figures[seat], self.view.figures[seat]
        if now is None:
            return self._centre_of(was.at) if was else None
        end = self._centre_of(now.at)
        if now.report is None:  # only the opponent's old and new fields are known, not their path
            start = self._centre_of(was.at) if was else end
            return start + (end - start) * _eased(self.time / self.walk_duration)
        step, fraction = divmod(self.time / STEP_MS, 1)
        path, number = now.report.path, int(step)
        if number < len(path) - 1:
            start = self._centre_of(path[number])
            return start + (self._centre_of(path[number + 1]) - start) * _eased(fraction)
        if number == len(path) - 1 and now.report.bounce and self.time < self.walk_duration:
            return end + (self._centre_of(now.report.bounce) - end) * 0.4 * math.sin(
                math.pi * fraction
            )
        return end

    def _draw_traces(self, painter: QPainter, seat: int, report: RoundReport) -> None:
        """Draw a player's path and shot. They stay, faintly, until the next round."""
        colour, start = self._colour(seat), self._centre_of(report.path[-1])
        painter.setOpacity(0.4 * _eased(self.time / self.walk_duration))
        painter.setPen(pen(colour, 0.05))
        painter.drawPolyline([self._centre_of(field) for field in report.path])
        painter.drawEllipse(self._centre_of(report.path[0]), 0.07, 0.07)
        if report.shot and (flown := (self.time - self.walk_duration) / SHOT_MS) > 0:
            line = (self._centre_of(report.shot) - start) * report.flew
            remaining = (self.duration - self.time) / (self.duration - self.walk_duration - SHOT_MS)
            painter.setOpacity(0.16 + 0.84 * _eased(remaining))
            paint_beam(painter, start, start + line * min(1, flown), colour)
            paint_crosshair(painter, self._centre_of(report.shot), colour)
            if flown < 1:
                paint_halo(painter, start + line * flown, 0.6, QColor(PALE))
        painter.setOpacity(1)

    def _draw_events(
        self, painter: QPainter, seat: int, player: PlayerView, report: RoundReport
    ) -> None:
        """Draw the bursts for a player's collected lights, bounce and hits."""
        assert self.view
        for field in report.collected:
            since = self.time - STEP_MS * report.path.index(field, 1)
            _paint_burst(painter, self._centre_of(field), since / STEP_MS, GOLD, "+1")
        if report.bounce:
            since = self.time - STEP_MS * (len(report.path) - 0.5)
            wall = self._centre_of(report.bounce)
            _paint_burst(
                painter, (self._centre_of(player.at) + wall) / 2, since / STEP_MS, PALE, ""
            )
        struck, other = (self.time - self.duration + HIT_MS) / HIT_MS, self.view.figures[1 - seat]
        if report.was_hit:
            _paint_burst(painter, self._centre_of(player.at), struck, HURT, "Hit!")
        if report.hit and not (other and other.report):
            where = other.at if other else report.shot or player.at
            _paint_burst(painter, self._centre_of(where), struck, GOLD, "You hit!")


def _paint_burst(
    painter: QPainter, centre: QPointF, fraction: float, colour: str, text: str
) -> None:
    """Paint a burst of sparks with a caption, `fraction` of the way through its animation."""
    if not 0 < fraction < 1:
        return
    painter.setOpacity(1 - fraction**3)
    radius = 0.3 + 0.7 * math.sqrt(fraction)
    paint_halo(painter, centre, 1.4 * radius, with_alpha(colour, 0.7))
    painter.setPen(pen(colour, 0.05))
    for spark in range(10):
        direction = QPointF(math.cos(spark * math.tau / 10), math.sin(spark * math.tau / 10))
        painter.drawLine(
            centre + direction * radius * (0.5 + 0.4 * fraction), centre + direction * radius
        )
    above = centre - QPointF(0, 0.6 + 0.4 * fraction)
    draw_text(painter, above + QPointF(0.02, 0.02), text, 0.42, QColor(NIGHT))
    draw_text(painter, above, text, 0.42, QColor(PALE))
