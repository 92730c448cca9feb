"""The two layers that draw the workshop during a game, and where things are in it."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.games.gilthead.level import LEGS, Blueprint
from model.games.gilthead.river import RAFT_WIDTH, VISIBLE_RAFTS, Raft
from model.games.gilthead.scoring import Verdict
from model.games.gilthead.state import BENCH_SLOTS, BONUS_TICKS, LANDING_TICKS, ShopState
from play.games.gilthead import text
from play.games.gilthead.blocks import block_rect, paint_block
from play.games.gilthead.drawing import (
    CHALK,
    paint_blueprint,
    paint_raft,
    paint_table_top,
    paint_water,
    slot_centre,
    table_top_rect,
)
from play.games.gilthead.indicators import CREAM, SCALE_RECT, paint_rat, paint_scale, paint_scrolls
from play.graphics.drawing import Layer, draw_text, pen
from play.graphics.scene import LevelScene
from play.keys.shortcuts import key_name
from play.ui.theme import appearance, with_alpha

SHOP_RECT = QRectF(-7.9, -6.75, 15.8, 10.85)
BENCH_RECT, RIVER_RECT = QRectF(-5.3, 0.6, 10.6, 1.35), QRectF(-6, 2.2, 12, 1.7)
WALL_COLOUR, _GOLD = "#33241a", "#ffd95e"


def bench_slot_centre(place: int) -> QPointF:
    return QPointF((place - (BENCH_SLOTS - 1) / 2) * 1.7, BENCH_RECT.center().y() - 0.08)


def raft_centre(edge: float) -> QPointF:
    """Return the scene position of a raft whose left edge is at `edge` in the model's river."""
    return QPointF(
        RIVER_RECT.left() + (edge / RAFT_WIDTH + 0.5) * RIVER_RECT.width() / VISIBLE_RAFTS,
        RIVER_RECT.center().y(),
    )


class BackdropLayer(Layer):
    """Draws what changes only with the blueprint: wall, river banks, blueprint and workbench."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.blueprint = Blueprint()
        self.enable_cache()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.setPen(pen("#271b13", 0.04))
        for plank in range(13):
            x = SHOP_RECT.left() + plank * SHOP_RECT.width() / 12
            painter.drawLine(QPointF(x, SHOP_RECT.top()), QPointF(x, SHOP_RECT.bottom()))
        # The river comes out of one culvert and goes into another.
        painter.setPen(pen("#1d130a", 0.04))
        painter.setBrush(QColor("#5d6472"))
        painter.drawRoundedRect(RIVER_RECT.adjusted(-0.5, -0.1, 0.5, 0.1), 0.25, 0.25)
        for left in (RIVER_RECT.left() - 0.5, RIVER_RECT.right()):
            for stone in range(1, 4):
                y = RIVER_RECT.top() + stone * RIVER_RECT.height() / 4
                painter.drawLine(QPointF(left, y), QPointF(left + 0.5, y))
        paint_blueprint(painter, self.blueprint)
        painter.setPen(pen("#1d130a", 0.04))
        painter.setBrush(QColor("#9a6a38"))
        painter.drawRoundedRect(BENCH_RECT, 0.12, 0.12)
        painter.setBrush(QColor("#6f4a25"))
        for place in range(BENCH_SLOTS):
            key = key_name(f"gilthead.bench-{place + 1}")
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawRoundedRect(block_rect(bench_slot_centre(place), 1.1), 0.1, 0.1)
            draw_text(
                painter,
                bench_slot_centre(place) + QPointF(0, 0.6),
                key,
                0.2,
                with_alpha(CREAM, 0.8),
            )
        for leg in range(LEGS):
            key = key_name(f"gilthead.leg-{leg + 1}")
            draw_text(
                painter, QPointF(slot_centre(leg, 0).x(), 0.19), key, 0.2, with_alpha(CHALK, 0.8)
            )


class ShopLayer(Layer):
    """Draws all that moves: the blocks, the river, the scale, the piRat and the announcements."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 2)
        self.shop: ShopState | None = None
        self.river_cover_text = ""  # shown in place of the rafts, as in a pause
        self.lifted: tuple[str, int] | None = None  # what is held: its source and its number
        self.raft_edges: dict[int, float] = {}  # each raft's left edge as drawn, by its number
        self.raft_keys: dict[int, int] = {}  # which key, from 1 to 9, picks up each raft
        self._previous_edges: dict[int, int] = {}
        self._tick = self._shown_strength = 0.0

    def show_shop(self, shop: ShopState, tick_fraction: float) -> None:
        """Show the workshop when `tick_fraction` of the next tick has passed.

        Rafts are drawn a tick behind, so that they can glide between two known positions.
        """
        old, edges = self.shop, {raft.number: edge for edge, raft in shop.river}
        if old is None or not 0 <= shop.tick - old.tick <= 4:
            self._previous_edges, self._shown_strength = edges, shop.strength
        elif shop.tick > old.tick:
            self._previous_edges = {raft.number: edge for edge, raft in old.river}
        self.raft_edges = {
            n: edge + (self._previous_edges.get(n, edge) - edge) * (1 - tick_fraction)
            for n, edge in edges.items()
        }
        self.raft_keys = {number: key for number, key in self.raft_keys.items() if number in edges}
        for number in edges.keys() - self.raft_keys.keys():
            self.raft_keys[number] = min(set(range(1, 10)) - set(self.raft_keys.values()))
        self._shown_strength += (shop.strength - self._shown_strength) * (
            1 if appearance().reduce_motion else 0.15
        )
        self.shop, self._tick = shop, shop.tick + tick_fraction
        self.update()

    @property
    def bonuses_announced(self) -> float:
        """How many of a finished table's bonuses have been announced, with a fraction.

        It is negative while the top comes down, and infinite when no table is being shown.
        """
        assert self.shop
        since = self.shop.shown_since
        return math.inf if since is None else (self._tick - since - LANDING_TICKS) / BONUS_TICKS

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (shop := self.shop) is None:
            return
        verdict = shop.verdicts[-1] if shop.shown_since is not None or shop.is_over else None
        tables_announced = len(shop.verdicts) - bool(
            verdict and self.bonuses_announced < len(verdict.bonuses)
        )
        paint_scale(painter, shop, self._shown_strength)
        paint_scrolls(painter, shop, tables_announced)
        score = sum(each.score for each in shop.verdicts[:tables_announced])
        draw_text(
            painter, QPointF(SCALE_RECT.center().x(), -1.5), "Score", 0.3, with_alpha(CREAM, 0.7)
        )
        draw_text(
            painter, QPointF(SCALE_RECT.center().x(), -0.85), f"{score:,}", 0.7, QColor(CREAM)
        )
        self._draw_table(painter, shop, verdict)
        for place, block in enumerate(shop.bench):
            painter.setOpacity(0.3 if self.lifted == ("bench", place) else 1)
            if block:
                paint_block(painter, block, bench_slot_centre(place))
        painter.setOpacity(1)
        self._draw_river(painter, shop)
        paint_rat(painter, shop, self._tick, appearance().reduce_motion)
        if verdict:
            self._draw_announcement(painter, shop, verdict)

    def _draw_table(self, painter: QPainter, shop: ShopState, verdict: Verdict | None) -> None:
        moment = self.bonuses_announced
        fallen = min(1, max(0, moment)) ** 2 if verdict and verdict.rating == "Booched" else 0
        for leg, blocks in enumerate(shop.legs):
            for up, block in enumerate(blocks):
                at, wobble = slot_centre(leg, up), math.sin(7 * leg + 3 * up + 1)
                if not fallen:
                    paint_block(painter, block, at)
                    continue
                painter.save()
                painter.translate(
                    at + (slot_centre(leg, up / 5) + QPointF(0.55 * wobble, 0) - at) * fallen
                )
                painter.rotate(80 * wobble * fallen)
                paint_block(painter, block, QPointF())
                painter.restore()
        if verdict:
            top = table_top_rect(shop.blueprint)
            above = min(1, max(0, -moment * BONUS_TICKS / LANDING_TICKS))
            painter.save()
            painter.setOpacity(1 - above)
            painter.translate(
                top.center() + QPointF(0, (-2 - top.center().y()) * fallen - 0.6 * above)
            )
            painter.rotate(6 * fallen)
            paint_table_top(painter, top.translated(-top.center()))
            painter.restore()

    def _draw_river(self, painter: QPainter, shop: ShopState) -> None:
        paint_water(
            painter,
            RIVER_RECT,
            0 if appearance().reduce_motion else self._tick * 0.08 / shop.level.seconds,
        )
        if self.river_cover_text:
            draw_text(painter, RIVER_RECT.center(), self.river_cover_text, 0.45, QColor("white"))
            return
        painter.save()
        painter.setClipRect(RIVER_RECT)
        for _, raft in shop.river:
            at = raft_centre(self.raft_edges[raft.number])
            painter.setOpacity(0.3 if self.lifted == ("river", raft.number) else 1)
            paint_raft(painter, raft, at)
            draw_text(
                painter,
                at - QPointF(0, 0.63),
                key_name(f"gilthead.raft-{self.raft_keys[raft.number]}"),
                0.26,
                QColor("white"),
            )
        painter.restore()

    def _draw_announcement(self, painter: QPainter, shop: ShopState, verdict: Verdict) -> None:
        moment, height = self.bonuses_announced, shop.blueprint.height
        if moment < (1 if verdict.rating == "Booched" else 0):  # a weak table first collapses
            return
        if moment >= len(verdict.bonuses):
            lines = text.table_announcement(verdict, shop.blueprint)
            at = QPointF(0, -3.6)
        else:
            bonus = verdict.bonuses[int(moment)]
            rects = [block_rect(slot_centre(leg, height - 1 - row)) for row, leg in bonus.places]
            painter.setPen(pen(_GOLD, 0.06))
            painter.setBrush(with_alpha(_GOLD, 0.3 * (1 - moment % 1)))
            painter.drawRects(rects)
            lines = text.bonus_announcement(bonus)
            around = rects[0] | rects[-1] if rects else QRectF(-3, -6, 6, 6)
            at = around.center()  # beside a leg and above a row, so as not to hide them
            if around.height() < 1:
                at -= QPointF(0, 1.1)
            elif around.width() < 2:
                at -= QPointF(math.copysign(2.2, at.x()), 0)
        banner = QRectF(
            0, 0, 0.7 + max(0.36 * len(lines[0]), 0.17 * len(lines[1])), 1.2 if lines[1] else 0.85
        )
        banner.moveCenter(at)
        painter.setPen(pen(_GOLD, 0.04))
        painter.setBrush(with_alpha("#14100a", 0.88))
        painter.drawRoundedRect(banner, 0.2, 0.2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        draw_text(painter, QPointF(at.x(), banner.top() + 0.42), lines[0], 0.52, QColor(_GOLD))
        draw_text(painter, QPointF(at.x(), banner.top() + 0.92), lines[1], 0.27, QColor(CREAM))


def lifted_raft(shop: ShopState, lifted: tuple[str, int] | None) -> Raft | None:
    """Return what is held as a raft that can be drawn, even if it came from the workbench."""
    if lifted is None or lifted[0] == "river":
        return shop.find_raft(lifted[1]) if lifted else None
    return Raft(-1, (block,)) if (block := shop.bench[lifted[1]]) else None
