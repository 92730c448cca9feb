"""Animates the round that led to a view: steps, bounces, lights, shots and hits."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.duel.hexes import Field
from model.duel.state import GLOWS, LIGHT_SHOWS, ROCK, Figure, Report, View
from model.seats import Seat
from play.duel.colours import GOLD, HURT, NIGHT, PALE
from play.duel.pieces import paint_beam, paint_halo, paint_player, paint_sights
from play.duel.pools import Pool
from play.duel.shapes import point
from play.look import DARK, faded
from play.scene import LevelScene
from play.strokes import Layer, draw_text, pen

STEP, SHOT, HIT = 300, 380, 700  # milliseconds
LONGEST = 2 * STEP + SHOT + HIT


def _eased(fraction: float) -> float:
    fraction = min(max(fraction, 0.0), 1.0)
    return fraction * fraction * (3 - 2 * fraction)


class Playback(Layer):
    """Draws the players, their light and their shots at one moment of a round.

    It draws from views alone, so it cannot show what the viewer may not know. Times are in
    milliseconds from the start of the round.
    """

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.seats: Sequence[Seat] = ()
        self.before: View | None = None
        self.view: View | None = None
        self.time = self.walking = self.length = 0.0
        self._pools: dict[int, Pool] = {}
        self._old_pools: dict[int, Pool] = {}

    def begin(self, view: View, before: View | None) -> None:
        """Load the round that led to `view`: at its start if `before` is given, else at its end."""
        self._old_pools = self._pools if before is self.view else self._pools_of(before)
        self.before, self.view, self._pools = before, view, self._pools_of(view)
        reports = [figure.report for figure in view.figures if figure and figure.report]
        steps = max((len(each.path) - 1 + bool(each.bounce) for each in reports), default=0)
        self.walking = STEP * max(steps, 1)
        self.length = self.walking + (SHOT if any(each.shot for each in reports) else 0)
        self.length += HIT if any(each.hit or each.was_hit for each in reports) else STEP
        self.go_to(0 if before else self.length)

    def go_to(self, time: float) -> None:
        self.time = time
        self.update()

    def collected(self) -> list[Field]:
        """Return the lights that have been picked up by the current time."""
        assert self.view
        return [
            field
            for figure in self.view.figures
            if figure and figure.report
            for field in figure.report.collected
            if self.time >= STEP * figure.report.path.index(field, 1)
        ]

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (view := self.view) is None:
            return
        arrived, positions = _eased(self.time / self.walking), [self._place(0), self._place(1)]
        fades = [(self.before, self._old_pools, 1 - arrived), (view, self._pools, arrived)]
        fades = [fade for fade in fades if fade[2] > 0]
        for shown, pools, opacity in fades:
            painter.setOpacity(opacity)
            for seat, pool in pools.items():
                figure, position = shown and shown.figures[seat], positions[seat]
                moved = (
                    position - self._at(figure.at) if figure and position is not None else QPointF()
                )
                pool.paint_light(painter, moved)
        for _, pools, opacity in fades:
            painter.setOpacity(opacity)
            for seat in sorted(pools, key=lambda seat: seat == view.seat):
                pools[seat].paint_things(painter)
        for seat, figure in enumerate(view.figures):
            if figure and figure.report:
                self._draw_traces(painter, seat, figure.report)
        for seat, position in enumerate(positions):
            if position is not None:
                was, now = self.before and self.before.figures[seat], view.figures[seat]
                painter.setOpacity(1 if was and now else arrived if now else 1 - arrived)
                radius = max(0.3, 5 / zoom)
                paint_player(painter, position, self._colour(seat), self.seats[seat].symbol, radius)
        for seat, figure in enumerate(view.figures):
            if figure and figure.report and self.time < self.length:
                self._draw_events(painter, seat, figure, figure.report)
        painter.setOpacity(1)

    def _colour(self, seat: int) -> QColor:
        return DARK.seat(self.seats[seat].colour)

    def _at(self, field: Field) -> QPointF:
        assert self.view
        return point(field, self.view.options.top)

    def _pools_of(self, view: View | None) -> dict[int, Pool]:
        if view is None:
            return {}
        things = view.marked(ROCK), view.marked(LIGHT_SHOWS)
        return {
            seat: Pool(
                view.box,
                view.options.top,
                lit,
                *things,
                self._colour(seat),
                figure.at if figure else None,
            )
            for seat, figure in enumerate(view.figures)
            if np.any(lit := view.marked(GLOWS[seat]))
        }

    def _place(self, seat: int) -> QPointF | None:
        """Return where a seat's player is drawn at the current time, or None if out of sight."""
        assert self.view
        was, now = self.before and self.before.figures[seat], self.view.figures[seat]
        if now is None:
            return self._at(was.at) if was else None
        end = self._at(now.at)
        if now.report is None:  # only the opponent's old and new fields are known, not their path
            start = self._at(was.at) if was else end
            return start + (end - start) * _eased(self.time / self.walking)
        step, fraction = divmod(self.time / STEP, 1)
        path, number = now.report.path, int(step)
        if number < len(path) - 1:
            start = self._at(path[number])
            return start + (self._at(path[number + 1]) - start) * _eased(fraction)
        if number == len(path) - 1 and now.report.bounce and self.time < self.walking:
            return end + (self._at(now.report.bounce) - end) * 0.4 * math.sin(math.pi * fraction)
        return end

    def _draw_traces(self, painter: QPainter, seat: int, report: Report) -> None:
        """Draw a player's path and shot. They stay, faintly, until the next round."""
        colour, start = self._colour(seat), self._at(report.path[-1])
        painter.setOpacity(0.4 * _eased(self.time / self.walking))
        painter.setPen(pen(colour, 0.05))
        painter.drawPolyline([self._at(field) for field in report.path])
        painter.drawEllipse(self._at(report.path[0]), 0.07, 0.07)
        if report.shot and (flown := (self.time - self.walking) / SHOT) > 0:
            line = (self._at(report.shot) - start) * report.flew
            remaining = (self.length - self.time) / (self.length - self.walking - SHOT)
            painter.setOpacity(0.16 + 0.84 * _eased(remaining))
            paint_beam(painter, start, start + line * min(1, flown), colour)
            paint_sights(painter, self._at(report.shot), colour)
            if flown < 1:
                paint_halo(painter, start + line * flown, 0.6, QColor(PALE))
        painter.setOpacity(1)

    def _draw_events(self, painter: QPainter, seat: int, figure: Figure, report: Report) -> None:
        """Draw the bursts for a player's collected lights, bounce and hits."""
        assert self.view
        for field in report.collected:
            since = self.time - STEP * report.path.index(field, 1)
            _burst(painter, self._at(field), since / STEP, GOLD, "+1")
        if report.bounce:
            since, wall = self.time - STEP * (len(report.path) - 0.5), self._at(report.bounce)
            _burst(painter, (self._at(figure.at) + wall) / 2, since / STEP, PALE, "")
        struck, other = (self.time - self.length + HIT) / HIT, self.view.figures[1 - seat]
        if report.was_hit:
            _burst(painter, self._at(figure.at), struck, HURT, "Hit!")
        if report.hit and not (other and other.report):
            where = other.at if other else report.shot or figure.at
            _burst(painter, self._at(where), struck, GOLD, "You hit!")


def _burst(painter: QPainter, centre: QPointF, fraction: float, colour: str, text: str) -> None:
    """Paint a burst of sparks with a caption, `fraction` of the way through its animation."""
    if not 0 < fraction < 1:
        return
    painter.setOpacity(1 - fraction**3)
    radius = 0.3 + 0.7 * math.sqrt(fraction)
    paint_halo(painter, centre, 1.4 * radius, faded(colour, 0.7))
    painter.setPen(pen(colour, 0.05))
    for spark in range(10):
        direction = QPointF(math.cos(spark * math.tau / 10), math.sin(spark * math.tau / 10))
        painter.drawLine(
            centre + direction * radius * (0.5 + 0.4 * fraction), centre + direction * radius
        )
    above = centre - QPointF(0, 0.6 + 0.4 * fraction)
    draw_text(painter, above + QPointF(0.02, 0.02), text, 0.42, QColor(NIGHT))
    draw_text(painter, above, text, 0.42, QColor(PALE))
