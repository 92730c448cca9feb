"""The duel's board: it animates each round, and takes the player's orders."""

from PySide6.QtCore import QVariantAnimation

from model.duel.bots import StrongBot
from model.duel.orders import Orders
from model.duel.state import Order, View
from model.errors import as_sentence
from model.game import MASTER
from play.background import Background
from play.board import Board, Presentation
from play.duel import words
from play.duel.aiming import DuelCanvas
from play.duel.cover import cover
from play.duel.log import Log
from play.duel.panel import Panel
from play.duel.paper import plates_of
from play.duel.playback import LONGEST
from play.duel.scene import MapScene
from play.look import look
from play.sound import play_sound
from play.table import Table
from play.widgets import command

_HOW_TO_ORDER = (
    "Click an outlined field to go there, and any other to shoot at it. The right button always "
    "shoots. Or: arrow keys, M to move, F to fire."
)


class DuelBoard(Board):
    """Joins the canvas, the side panel and the round's animation to a match."""

    step_ms = LONGEST - 200  # few rounds have everything in them

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._seats = table.match.seats
        self._view: View | None = None
        self._drafted_on: View | None = None
        self._live = True
        self._log = Log(table.match)
        if not table.match.people:
            table.pace_ms = self.step_ms // 2

        self.scene = MapScene(look().theme)
        self.scene.playback.seats = self._seats
        self.canvas, self.panel = DuelCanvas(self.scene), Panel(self._seats)
        self.plan = self.canvas.plan
        self.arrange(self.canvas, self.panel)

        self.playing = QVariantAnimation(self, startValue=0.0)
        self.playing.valueChanged.connect(self._play)
        self.playing.finished.connect(self._rest)
        self.hint = command(self, "Hint", self._ask_for_hint, "H", "hint")
        fit = command(self, "Fit", lambda: self.canvas.fit(glide=True), ("Ctrl+/", "Z"), "fit")
        clear = command(self, "Clear", lambda: self.canvas.redraft(Order()), "Del")
        command(self, "Wait", self._wait, "W")
        self.commands = [self.hint, fit]

        self._adviser = Background(self)
        self._adviser.done.connect(self._show_hint)
        self.canvas.touched.connect(self._skip)
        self.canvas.redrafted.connect(self._show_order)
        self.canvas.confirmed.connect(self._enter)
        self.panel.confirm.clicked.connect(self._confirm)
        self.panel.clear.clicked.connect(clear.trigger)
        table.refused.connect(self._show_order)

    def show_view(self, view: View, animate: bool, live: bool) -> None:
        last = self._view
        same_viewer = last is not None and last.seat == view.seat
        if (view, live) == (last, self._live):  # as when the opponent's secret order has come
            if not self._is_playing:
                self._rest()
            return
        self._view, self._live, before = view, live, self._log.go_to(view, animate)
        # Behind the curtain one player has missed a round, so it is animated for them too.
        is_new_round = animate and not (last and same_viewer and last.round == view.round)
        self.playing.stop()
        # At a shared screen a sound would inform the opponent, who is only looking away.
        if is_new_round and view.round and not self.table.shared_screen:
            _sound_of(view)
        self.scene.show_view(view, before if is_new_round and not look().calm else None)
        # A new viewer gets their own framing: where the last one looked is a secret too.
        if self.canvas.fitted or not same_viewer:
            self.canvas.fit(glide=same_viewer and is_new_round)
        if not same_viewer:
            self.plan.cursor_at = None
        if self.scene.playback.before:
            assert before
            self._show_standing(before)
            self._offer(None)
            self.playing.setDuration(round(self.scene.playback.length))
            self.playing.setEndValue(float(self.scene.playback.length))
            self.playing.start()
        else:
            self._rest()

    def verdict(self, view: View, seat: int) -> str:
        return words.verdict(view, seat)

    def shut(self) -> None:
        self.playing.stop()
        self._adviser.cancel()

    @property
    def _is_playing(self) -> bool:
        return self.playing.state() == QVariantAnimation.State.Running

    def _play(self, time: float) -> None:
        if self._is_playing:
            self.scene.go_to(time)

    def _skip(self) -> None:
        if self._is_playing:
            self.playing.stop()
            self._rest()

    def _rest(self) -> None:
        """Show the end of the round, update the panel, and let the player give the next order."""
        view, table = self._view, self.table
        assert view
        self.scene.go_to(self.scene.playback.length)
        self._show_standing(view)
        can_order = self._live and table.person_to_act and view.seat in (table.viewer, MASTER)
        self._offer(table.view() if can_order else None)

    def _show_standing(self, view: View) -> None:
        self.panel.log.setPlainText(self._log.text(view.round))
        self.panel.show_view(view)
        is_animating = view is not self._view  # the animation shows the round after this view
        number = view.round + (is_animating or (self._live and not view.outcome))
        limit = view.options.round_limit
        self.panel.round.setText(
            f"Round {number} of {limit}" if number else "Before the first round"
        )

    def _offer(self, view: View | None) -> None:
        """Let the player put an order together on this view, or stop them if it is None.

        An unfinished order survives a switch to another view and back.
        """
        layer = self.plan
        if view and view != self._drafted_on:
            layer.order, self._drafted_on = Order(), view
        layer.orders = Orders(view) if view else None
        layer.update()
        self.hint.setEnabled(view is not None)
        self.panel.turn.setText(self._heading())
        self._show_order("")

    def _heading(self) -> str:
        view, match = self._view, self.table.match
        assert view
        if not self._live:
            return "Replay"
        if self.plan.orders:
            name = self._seats[self.table.viewer or 0].name
            return "Your order" if len(match.people) == 1 else f"Your order, {name}"
        if view.outcome and self.scene.playback.time >= self.scene.playback.length:
            return "The duel is over"
        if view.order:
            return f"Waiting for {self._seats[1 - (view.seat or 0)].name}"
        if view.seat == self.table.viewer:
            return "The round plays out"
        return "From above" if view.seat == MASTER else f"As {self._seats[view.seat or 0].name}"

    def _show_order(self, refusal: str) -> None:
        ordering, panel, match = self.plan.orders is not None, self.panel, self.table.match
        for button in (panel.confirm, panel.clear):
            button.setEnabled(ordering)
            button.setVisible(self._live and bool(match.people) and not match.outcome)
        key = "W" if self.plan.order == Order() else "Enter"
        panel.confirm.setText(f"{words.order_in_words(self.plan.order)} ({key})")
        refusal = refusal and as_sentence(refusal)
        panel.advice.setText(refusal or (_HOW_TO_ORDER if ordering else ""))
        panel.advice.setVisible(panel.confirm.isVisibleTo(panel))

    def _enter(self) -> None:
        """Handle Enter. It also skips the animation, so an extra press must not waste a round."""
        if self.plan.orders and self.plan.order == Order():
            self._show_order("nothing is planned yet. To wait a round, press W")
        else:
            self._confirm()

    def _wait(self) -> None:
        self._skip()
        self.canvas.redraft(Order())
        self._confirm()

    def _confirm(self) -> None:
        if self._is_playing:
            self._skip()
        elif self.plan.orders:
            order, self.plan.order = self.plan.order, Order()
            self._offer(None)
            self.table.act(order)

    def _ask_for_hint(self) -> None:
        view = self.table.view()
        self._adviser.run(view, lambda progress: StrongBot(0).choose(view, progress))

    def _show_hint(self, view: View, order: Order) -> None:
        if self.plan.orders and self.plan.orders.view == view:
            self.canvas.redraft(order)
            self.panel.advice.setText("This is what the strong bot would order. Enter gives it.")


def _sound_of(view: View) -> None:
    """Play the sound of the last round, from what this viewer knows and no more."""
    reports = [each.report for each in view.figures if each and each.report]
    if any(each.hit or each.was_hit for each in reports):
        play_sound("hit")
    elif any(each.collected for each in reports):
        play_sound("chime")
    else:
        play_sound("shot" if any(each.shot for each in reports) else "tap")


DUEL = Presentation(MapScene, DuelBoard, words.describe, plates_of, cover)
