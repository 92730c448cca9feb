"""The duel's board: it animates each round, and takes the player's orders."""

from PySide6.QtCore import QVariantAnimation

from model.core.errors import Refused
from model.core.game import GAME_MASTER
from model.games.duel.hexes import Field
from model.games.duel.memory import Memories
from model.games.duel.orders import LegalOrders
from model.games.duel.state import DuelView, Order
from model.games.duel.walking import reason_to_stop
from play.audio.playback import play_sound
from play.games.duel import text
from play.games.duel.input import DuelCanvas
from play.games.duel.log import RoundLog
from play.games.duel.order_editing import Plan, plan_walk
from play.games.duel.panel import DuelPanel
from play.games.duel.playback import LONGEST_ROUND_MS
from play.games.duel.scene import DuelScene
from play.keys.shortcuts import with_keys
from play.match.base_controller import BaseController
from play.match.board import Board
from play.match.hint import Hint
from play.ui.theme import appearance
from play.ui.widgets import add_action, escape_mnemonics


class DuelBoard(Board):
    """Joins the canvas, the side panel and the round's animation to a match."""

    scene: DuelScene
    panel: DuelPanel
    step_ms = LONGEST_ROUND_MS - 200  # few rounds have two steps, a shot and a hit
    reveal_text = "Whole Map"

    def __init__(self, controller: BaseController) -> None:
        super().__init__(controller)
        self._seats = controller.match.seats
        self._view: DuelView | None = None
        self._order_view: DuelView | None = None
        self._is_live = True
        self._log = RoundLog(controller.match)
        self._memories = Memories(controller.match)
        # For each seat that is on a walk: the view of its last order, and its destination.
        self._walks: dict[int | None, tuple[DuelView, Field]] = {}
        self._walk_news = ""  # why a walk stopped in this round
        if not controller.match.human_seats:
            controller.pace_ms = self.step_ms // 2

        self.scene.playback.seats = self._seats
        self.canvas, self.panel = DuelCanvas(self.scene), DuelPanel(controller.match)
        self.order_layer = self.canvas.order_layer
        self.lay_out(self.canvas, self.panel)

        self.animation = QVariantAnimation(self, startValue=0.0)
        self.animation.valueChanged.connect(self._show_frame)
        self.animation.finished.connect(self._finish_round)
        self.hint = Hint(self, self._show_hint)
        fit = add_action(self, "Fit", lambda: self.canvas.fit(glide=True), "match.fit", "fit")
        clear = add_action(self, "Clear", lambda: self.canvas.set_plan(Plan()), "duel.clear")
        add_action(self, "Wait", self._wait_a_round, "duel.wait")
        self.toolbar_actions = [self.hint.action, fit]

        self.canvas.interacted.connect(self._skip_animation)
        self.canvas.order_edited.connect(self._show_order)
        self.canvas.edit_refused.connect(self.show_refusal)
        self.canvas.confirmed.connect(self._confirm_unless_empty)
        self.panel.confirm_button.clicked.connect(self._confirm)
        self.panel.clear_button.clicked.connect(clear.trigger)
        self.panel.move_button.clicked.connect(lambda: self.canvas.set_aiming(False))
        self.panel.shoot_button.clicked.connect(lambda: self.canvas.set_aiming(True))

    def show_view(self, view: DuelView, animate: bool, live: bool) -> None:
        last = self._view
        same_viewer = last is not None and last.seat == view.seat
        if (view, live) == (last, self._is_live):  # as when the opponent's secret order has come
            if not self.is_animating:
                self._finish_round()
            return
        self._view, self._is_live, before = view, live, self._log.go_to(view, animate)
        # Behind the curtain one player has missed a round, so it is animated for them too.
        is_new_round = animate and not (last and same_viewer and last.round == view.round)
        self.animation.stop()
        # At a shared screen a sound would inform the opponent, who is only looking away.
        if is_new_round and view.round and not self.controller.shared_screen:
            _play_round_sound(view)
        opponent = self._seats[0 if view.seat == 1 else 1]
        self.scene.memory.show_memory(self._memories.at(view), view, opponent)
        self.scene.show_view(
            view, before if is_new_round and not appearance().reduce_motion else None
        )
        # A new viewer gets their own framing: where the last one looked is a secret too.
        if self.canvas.is_fitted or not same_viewer:
            self.canvas.fit(glide=same_viewer and is_new_round)
        if not same_viewer:
            self.canvas.clear_cursor()
        if self.scene.playback.previous_view:
            assert before
            self._update_panel(before)
            self.animation.setDuration(round(self.scene.playback.duration))
            self.animation.setEndValue(float(self.scene.playback.duration))
            self.animation.start()
            self._allow_ordering(None)
        else:
            self._finish_round()

    def verdict(self, view: DuelView, seat: int) -> str:
        return text.verdict(view, seat)

    def result_figures(self, view: DuelView, seat: int) -> list[tuple[str, str]]:
        views = self.controller.match.views(range(2, 2 * view.round + 1, 2), seat)
        reports = [each.me.report for each in views if each.me.report]
        hits, shots = sum(r.hit for r in reports), sum(r.shot is not None for r in reports)
        return [
            (str(view.round), "rounds"),
            (str(sum(len(report.collected) for report in reports)), "lights taken"),
            (f"{hits} of {shots}", "shots hit"),
        ]

    def headline(self, view: DuelView) -> str:
        return text.knockout_headline(view, self._seats) or super().headline(view)

    @property
    def is_animating(self) -> bool:
        return self.animation.state() == QVariantAnimation.State.Running

    def _show_frame(self, time: float) -> None:
        if self.is_animating:
            self.scene.seek(time)

    def _skip_animation(self) -> None:
        if self.is_animating:
            self.animation.stop()
            self._finish_round()

    def _finish_round(self) -> None:
        """Show the end of the round, update the panel, and let the player give the next order."""
        view, controller = self._view, self.controller
        assert view
        self.scene.seek(self.scene.playback.duration)
        self._update_panel(view)
        can_order = (
            self._is_live and controller.can_act and view.seat in (controller.viewer, GAME_MASTER)
        )
        self._allow_ordering(controller.view() if can_order else None)

    def _update_panel(self, view: DuelView) -> None:
        self.panel.log.setPlainText(self._log.text(view.round))
        self.panel.show_view(view)
        is_animating = view is not self._view  # the animation shows the round after this view
        number = view.round + (is_animating or (self._is_live and not view.outcome))
        limit = view.options.round_limit
        self.panel.round_label.setText(
            f"Round {number} of {limit}" if number else "Before the first round"
        )

    def _allow_ordering(self, view: DuelView | None) -> None:
        """Let the player put an order together on this view, or stop them if it is None.

        An unfinished order survives a switch to another view and back.
        """
        orders = LegalOrders(view) if view else None
        self.canvas.set_orders(orders)
        if orders is not None and view != self._order_view:
            self._order_view, self._walk_news = view, ""
            self.canvas.set_plan(self._next_leg(orders))
        self.hint.offer_for(view)
        self._show_heading()
        self._show_order()

    def _next_leg(self, orders: LegalOrders) -> Plan:
        """Return the plan that goes on with the viewer's walk, unless they should think again."""
        view = orders.view
        before, destination = self._walks.get(view.seat, (view, orders.position))
        if before.round + 1 != view.round or destination == orders.position:
            return Plan()
        if not (reason := reason_to_stop(before, view)):
            try:
                return plan_walk(orders, destination)
            except Refused as error:
                reason = str(error)
        self._walk_news = f"Your walk stops here: {reason}."
        return Plan()

    def _show_heading(self) -> None:
        view, panel, playback = self._view, self.panel, self.scene.playback
        assert view
        if self.order_layer.orders or not self._is_live:
            panel.show_turn(self.controller.viewer, can_act=True, live=self._is_live)
        elif view.outcome and playback.time >= playback.duration:
            panel.show_turn(None, can_act=False)
        elif view.order:
            panel.show_turn(1 - (view.seat or 0), can_act=False)
        elif view.seat == self.controller.viewer:
            panel.turn_label.setText("The round plays out")
        elif view.seat == GAME_MASTER:
            panel.turn_label.setText("From above")
        else:
            panel.turn_label.setText(f"As {self._seats[view.seat or 0].name}")

    def _show_order(self) -> None:
        """Update the buttons and the advice for the order that is being put together."""
        panel, match, layer = self.panel, self.controller.match, self.order_layer
        is_playing = self._is_live and bool(match.human_seats) and not match.outcome
        for button in panel.order_buttons:
            button.setEnabled(layer.orders is not None)
            button.setVisible(is_playing)
        (panel.shoot_button if layer.is_aiming else panel.move_button).setChecked(True)
        key = with_keys("{duel.wait}" if layer.order == Order() else "{Enter}")
        panel.confirm_button.setText(
            f"{text.describe_order(layer.order)} ({escape_mnemonics(key)})"
        )
        panel.advice_label.setText(advice := with_keys(self._advice()))
        panel.advice_label.setVisible(is_playing or bool(advice))

    def _advice(self) -> str:
        layer, view = self.order_layer, self._view
        if view is None or self.is_animating:
            return ""
        if layer.orders is not None and layer.is_aiming:
            return text.AIMING_INSTRUCTIONS
        if layer.orders is not None and layer.plan.way:
            return text.describe_walk(layer.plan)
        if text.was_hit_unseen(view):
            return text.HIT_FROM_THE_DARK
        if layer.orders is None:
            return ""
        return (self._walk_news if layer.order == Order() else "") or text.INSTRUCTIONS

    def _confirm_unless_empty(self) -> None:
        """Handle Enter. It also skips the animation, so an extra press must not waste a round."""
        if self.order_layer.orders and self.order_layer.order == Order():
            why = self._walk_news or "nothing is planned yet."
            self.show_refusal(why + with_keys(" To wait a round, press {duel.wait}"))
        else:
            self._confirm()

    def _wait_a_round(self) -> None:
        self._skip_animation()
        self.canvas.set_plan(Plan())
        self._confirm()

    def _confirm(self) -> None:
        if self.is_animating:
            self._skip_animation()
        elif (orders := self.order_layer.orders) is not None:
            plan, view = self.order_layer.plan, orders.view
            self._walks.pop(view.seat, None)
            if plan.destination:
                self._walks[view.seat] = view, plan.destination
            self.canvas.set_plan(Plan())
            self._allow_ordering(None)
            self.act(plan.order)

    def _show_hint(self, order: Order) -> None:
        self.canvas.set_plan(Plan(order))
        self.panel.advice_label.setText(
            with_keys("This is what the strong bot would order. {Enter} gives it.")
        )


def _play_round_sound(view: DuelView) -> None:
    """Play the sound of the last round, from what this viewer knows and no more."""
    reports = [each.report for each in view.figures if each and each.report]
    if any(each.hit or each.was_hit for each in reports):
        play_sound("hit")
    elif any(each.collected for each in reports):
        play_sound("chime")
    else:
        play_sound("shot" if any(each.shot for each in reports) else "tap")
