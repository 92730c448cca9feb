"""The layer that shows a game in the workshop, and keeps its cached parts up to date."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.games.gilthead.blocks import Block
from model.games.gilthead.goal import matches_given_up
from model.games.gilthead.outlook import outlook_of
from model.games.gilthead.river import Raft
from model.games.gilthead.scoring import Verdict
from model.games.gilthead.state import BONUS_TICKS, LANDING_TICKS, ShopState
from play.games.gilthead import text
from play.games.gilthead.blocks import block_rect, paint_block, paint_figures
from play.games.gilthead.drawing import (
    BLUEPRINT_RECT,
    CREAM,
    paint_key,
    paint_raft,
    paint_ripples,
    paint_table_top,
    slot_centre,
    table_top_rect,
)
from play.games.gilthead.notices import (
    ORDER_RECT,
    SLATE_RECT,
    paint_matches,
    paint_order,
    paint_slate,
)
from play.games.gilthead.rat import RatPose, flight_from, paint_rat, rat_pose
from play.games.gilthead.scale import (
    SCALE_RECT,
    paint_balance,
    paint_cabinet,
    resting_tilt,
    swinging_tilt,
)
from play.games.gilthead.scrolls import SCROLLS_RECT, paint_scrolls
from play.games.gilthead.workshop import (
    BENCH_RECT,
    RIVER_RECT,
    bench_slot_centre,
    paint_culvert_shadows,
    raft_centre,
)
from play.graphics.caching import CachedPart
from play.graphics.drawing import Layer, draw_plate, draw_text, pen, rect_around, text_width
from play.graphics.scene import LevelScene
from play.keys.shortcuts import key_name
from play.ui.theme import appearance, with_alpha

_GOLD = "#ffd95e"


class ShopLayer(Layer):
    """Draws all that moves: the blocks, the river, the balance, the piRat and the announcements."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 2)
        self.shop: ShopState | None = None
        self.river_cover_text = ""  # shown in place of the rafts, as in a pause
        self.is_waiting = self.shows_keys = False  # the first is true until the first touch
        self.lifted: tuple[str, int] | None = None  # what is held: its source and its number
        self.raft_edges: dict[int, float] = {}  # each raft's left edge as drawn, by its number
        self.raft_keys: dict[int, int] = {}  # which key, from 1 to 9, picks up each raft
        self.tilt = 0.0  # of the scale's beam, in degrees
        self.rat: RatPose | None = None
        self._previous_edges: dict[int, int] = {}
        self._tick = 0.0
        self._swing: tuple[float, float] | None = None  # the tilt that it began from, and when
        # Where a move startled the piRat, and when.
        self._flight: tuple[QPointF, float] | None = None
        self._notices_key: object = None
        self.cabinet = CachedPart(scene, SCALE_RECT, paint_cabinet)
        self.slate = CachedPart(scene, SLATE_RECT, paint_slate)
        self.order = CachedPart(scene, ORDER_RECT, paint_order)
        self._scrolls = CachedPart(scene, SCROLLS_RECT, paint_scrolls)
        self.matches = CachedPart(scene, BLUEPRINT_RECT, paint_matches)
        self._bench = CachedPart(scene, BENCH_RECT, _paint_bench)

    def show_shop(self, shop: ShopState, tick_fraction: float) -> None:
        """Show the workshop when `tick_fraction` of the next tick has passed.

        Rafts are drawn a tick behind, so that they can glide between two known positions.
        """
        old, edges = self.shop, {raft.number: edge for edge, raft in shop.river}
        self.shop, self._tick = shop, shop.tick + tick_fraction
        if old is None or not 0 <= shop.tick - old.tick <= 10:
            self._previous_edges, self._swing, self._flight = edges, None, None
        else:
            self._note_changes(old, shop)
        self.raft_edges = {
            n: edge + (self._previous_edges.get(n, edge) - edge) * (1 - tick_fraction)
            for n, edge in edges.items()
        }
        self.raft_keys = {number: key for number, key in self.raft_keys.items() if number in edges}
        for number in sorted(edges.keys() - self.raft_keys.keys()):
            self.raft_keys[number] = min(set(range(1, 10)) - set(self.raft_keys.values()))
        is_calm = appearance().reduce_motion
        self.tilt = resting_tilt(shop.blueprint, shop.strength)
        self.rat = rat_pose(shop, self._tick, is_calm)
        if self._swing and not is_calm:
            self.tilt = swinging_tilt(self._swing[0], self.tilt, self._tick - self._swing[1])
        if self._flight and not (self.rat or is_calm):
            self.rat = flight_from(self._flight[0], self._tick - self._flight[1])
        self._update_notices(shop)
        self.lift(self.lifted)

    def lift(self, lifted: tuple[str, int] | None) -> None:
        """Show a raft or a block of the workbench faintly, as being held."""
        self.lifted = lifted
        if self.shop:
            place = lifted[1] if lifted and lifted[0] == "bench" else None
            self._bench.show_these(self.shop.bench, place)
        self.update()

    def _note_changes(self, old: ShopState, shop: ShopState) -> None:
        if shop.tick > old.tick:
            self._previous_edges = {raft.number: edge for edge, raft in old.river}
        if shop.legs != old.legs:
            self._swing = self.tilt, self._tick
        if self.rat and old.rat_warnings > shop.rat_warnings and shop.gnaws == old.gnaws:
            self._flight = self.rat.centre, self._tick

    def _update_notices(self, shop: ShopState) -> None:
        """A table's result stays off the wall until it has been announced."""
        is_pending = shop.verdicts and self.bonuses_announced < len(shop.verdicts[-1].bonuses)
        done = shop.verdicts[:-1] if is_pending else shop.verdicts
        if (
            key := (shop.legs, shop.blueprint_index, len(shop.verdicts), len(done))
        ) == self._notices_key:
            return
        self._notices_key, blueprint = key, shop.blueprint
        outlook = outlook_of(blueprint, shop.legs, shop.rules)
        heading = text.heading_for(shop, outlook)
        if len(done) > shop.blueprint_index:
            heading = "This table is", done[-1].rating, ""
        self.cabinet.show_these(blueprint, shop.strength, outlook.verdict.strength)
        self.slate.show_these(sum(each.score for each in done), heading)
        self.order.show_these(text.order_of(shop))
        self._scrolls.show_these(len(shop.level.blueprints), done)
        self.matches.show_these(outlook, matches_given_up(shop))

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
        paint_balance(painter, shop.blueprint, shop.strength, self.tilt)
        self._draw_table(painter, shop, verdict)
        self._draw_river(painter, shop)
        paint_rat(painter, self.rat, 0 if appearance().reduce_motion else self._tick)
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
        flowed = 0 if appearance().reduce_motion else self._tick * 0.1 / shop.level.seconds
        paint_ripples(painter, RIVER_RECT, flowed)
        if self.river_cover_text:
            draw_text(painter, RIVER_RECT.center(), self.river_cover_text, 0.45, QColor("white"))
            return
        painter.save()
        painter.setClipRect(RIVER_RECT)
        for _, raft in shop.river:
            at = raft_centre(self.raft_edges[raft.number])
            at += QPointF(0, 0.03 * math.sin(2 * flowed + 2 * raft.number))
            painter.setOpacity(0.3 if self.lifted == ("river", raft.number) else 1)
            paint_raft(painter, raft, at)
            if self.shows_keys:
                name = key_name(f"gilthead.raft-{self.raft_keys[raft.number]}")
                paint_key(painter, name, at + QPointF(-0.86, -0.46))
        painter.restore()
        paint_culvert_shadows(painter)
        if self.is_waiting:
            at = QPointF(0, RIVER_RECT.top() - 0.17)
            plate = rect_around(at, text_width(text.RIVER_WAITS, 0.3) + 0.6, 0.46)
            draw_plate(painter, plate, 0.23, "#14100a", pen(_GOLD, 0.03))
            draw_text(painter, at, text.RIVER_WAITS, 0.3, QColor(_GOLD))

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


def _paint_bench(painter: QPainter, bench: tuple[Block | None, ...], lifted: int | None) -> None:
    for place, block in enumerate(bench):
        if block:
            painter.setOpacity(0.3 if place == lifted else 1)
            paint_block(painter, block, bench_slot_centre(place))
            paint_figures(painter, block, bench_slot_centre(place) + QPointF(0, 0.61))
    painter.setOpacity(1)


def lifted_raft(shop: ShopState, lifted: tuple[str, int] | None) -> Raft | None:
    """Return what is held as a raft that can be drawn, even if it came from the workbench."""
    if lifted is None or lifted[0] == "river":
        return shop.find_raft(lifted[1]) if lifted else None
    return Raft(-1, (block,)) if (block := shop.bench[lifted[1]]) else None
