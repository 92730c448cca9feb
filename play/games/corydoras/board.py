"""The widget on which a game of Corydoras is played."""

from msgspec.structs import replace
from PySide6.QtCore import QVariantAnimation

from model.games.corydoras.clears import Swap
from model.games.corydoras.state import Action, CorydorasView, action_to_swap, swap_to_action
from play.audio.playback import play_sound
from play.games.corydoras import text
from play.games.corydoras.animation import ChainLayer
from play.games.corydoras.input import CorydorasCanvas
from play.games.corydoras.panel import CorydorasPanel
from play.games.corydoras.scene import CorydorasScene
from play.keys.shortcuts import with_keys
from play.match.base_controller import BaseController
from play.match.board import Board
from play.match.hint import Hint
from play.ui.theme import appearance
from play.ui.widgets import add_action


class CorydorasBoard(Board):
    """Shows a game on a canvas with a side panel. The match waits while a turn is animated."""

    scene: CorydorasScene
    panel: CorydorasPanel
    step_ms = 500  # between turns; a replay also waits for each chain to end

    def __init__(self, controller: BaseController) -> None:
        super().__init__(controller)
        self._view: CorydorasView = controller.view()
        self._seats, self._is_live, self._waves_reported = controller.match.seats, True, -1
        self._turn_reports: dict[int, str] = {}  # by turn number
        self.chain_layer, self.canvas = ChainLayer(self.scene), CorydorasCanvas(self.scene)
        self.panel = CorydorasPanel(controller.match, self._view.public.level)
        self.lay_out(self.canvas, self.panel)
        self.animation = QVariantAnimation(self, startValue=0.0)
        self.animation.valueChanged.connect(self._show_frame)
        self.animation.finished.connect(self._finish_animation)
        self.hint = Hint(self, self._show_hint)
        self.skip_action = add_action(self, "Skip", self._skip_animation, "corydoras.skip", "step")
        add_action(self, "Fit", self.canvas.fit, "match.fit")
        self.toolbar_actions = [self.hint.action, self.skip_action]
        self.canvas.swap_chosen.connect(self._submit_swap)
        self.canvas.skip_requested.connect(self._skip_animation)
        self.canvas.wrong_quarter_clicked.connect(
            lambda: self.show_refusal("only your own quarter can be moved")
        )

    def show_view(self, view: CorydorasView, animate: bool, live: bool) -> None:
        self._view, self._is_live, self._waves_reported = view, live, -1
        self.animation.stop()
        self.chain_layer.load_turn(view.public, animate and not appearance().reduce_motion)
        if not self.chain_layer.duration:
            if animate and view.public.last:
                play_sound("chime" if view.public.last.waves else "tap")
            self._finish_animation()
            return
        assert view.public.last
        self._update_controls(view.public.last.seat, animating=True)
        self.animation.setDuration(round(self.chain_layer.duration))
        self.animation.setEndValue(float(self.chain_layer.duration))
        self.animation.start()
        self._show_frame(0)

    def verdict(self, view: CorydorasView, seat: int) -> str:
        return text.verdict(view.public, seat)

    def result_figures(self, view: CorydorasView, seat: int) -> list[tuple[str, str]]:
        views = self.controller.match.views(range(1, view.public.taken + 1), seat)
        return text.result_figures([v.public.last for v in views if v.public.last], seat)

    def _show_frame(self, time: float) -> None:
        """Show the animation at `time` milliseconds, with the score of the waves so far."""
        if self.animation.state() == QVariantAnimation.State.Stopped:
            return
        self.chain_layer.seek(time)
        public, waves = self._view.public, self.chain_layer.waves_shown
        if waves is not None and waves != self._waves_reported and public.last:
            play_sound("chime" if waves else "tap", min(2 * waves, 20))
            self._waves_reported = waves
            to_come = sum(wave.points for wave in public.last.waves[waves:])
            points = tuple(
                n - to_come if seat == public.last.seat else n
                for seat, n in enumerate(public.points)
            )
            self._show_scores(replace(public, points=points).scores)
            self._show_report(text.turn_report(public, self._seats, waves))

    def _show_scores(self, scores: tuple[int, ...]) -> None:
        self.panel.show_scores(scores, self.controller.match.resigned if self._is_live else ())

    def _show_report(self, report: str) -> None:
        """Put a turn's report above the other seats' latest, so that yours can still be read."""
        public = self._view.public
        turns = range(public.taken - 1, public.taken - len(public.points), -1)
        self._turn_reports = {public.taken: report} | {
            n: self._turn_reports[n] for n in turns if n in self._turn_reports
        }
        reports = dict.fromkeys(self._turn_reports.values())  # a resignation repeats the last one
        self.panel.turn_log.setPlainText("\n\n".join(filter(None, reports)))

    def _skip_animation(self) -> None:
        self.animation.stop()
        self._finish_animation()

    def _finish_animation(self) -> None:
        public = self._view.public
        self.chain_layer.seek(self.chain_layer.duration)
        self._show_scores(public.scores)
        self._show_report(text.turn_report(public, self._seats))
        self._update_controls(public.mover, animating=False)

    def _update_controls(self, mover: int | None, animating: bool) -> None:
        """Update the canvas, the commands and the panel for whose turn it is."""
        public, panel, controller = self._view.public, self.panel, self.controller
        can_swap = self._is_live and controller.can_act and not animating
        self.scene.show_seats(self._seats, mover)
        self.canvas.is_animating = animating
        self.canvas.set_active_seat(mover if can_swap else None)
        self.hint.offer_for(self._view if can_swap else None)
        self.skip_action.setEnabled(animating)
        if animating and mover is not None:
            panel.turn_label.setText(f"{self._seats[mover].name}'s turn")
        else:
            panel.show_turn(mover, can_swap)
        taken = public.taken - 1 if animating else public.taken
        panel.round_label.setText(text.round_caption(public, taken))
        if can_swap:
            panel.advice_label.setText(with_keys(text.INSTRUCTIONS))
        else:
            panel.advice_label.setText(
                "A click skips to the end of the chain." if animating else ""
            )
        controller.set_held(animating)

    def _submit_swap(self, swap: Swap) -> None:
        self.act(swap_to_action(swap))

    def _show_hint(self, action: Action) -> None:
        self.canvas.hinted_swap, self.canvas.selected_cell = action_to_swap(action), None
        self.canvas.viewport().update()
        self.panel.advice_label.setText(
            with_keys("The strong bot would swap the marked two. {Enter} does so.")
        )
