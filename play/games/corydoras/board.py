"""The widget on which a game of Corydoras is played."""

from msgspec.structs import replace
from PySide6.QtCore import QVariantAnimation

from model.core.errors import as_sentence
from model.games.corydoras.bots import StrongBot
from model.games.corydoras.clears import Swap
from model.games.corydoras.state import Action, CorydorasView, action_to_swap, swap_to_action
from play.app.background import BackgroundWorker
from play.audio.playback import play_sound
from play.games.corydoras import text
from play.games.corydoras.animation import ChainLayer
from play.games.corydoras.input import CorydorasCanvas
from play.games.corydoras.panel import CorydorasPanel
from play.games.corydoras.scene import CorydorasScene
from play.match.base_controller import BaseController
from play.match.board import Board
from play.ui.theme import appearance
from play.ui.widgets import add_action

_INSTRUCTIONS = (
    "Drag a piece onto its neighbour, or click both. Or: arrow keys, Enter, and an arrow."
)


class CorydorasBoard(Board):
    """The canvas and the side panel. It animates each turn, and holds the match up meanwhile."""

    step_ms = 500  # between turns; a replay also waits for each chain to end

    def __init__(self, controller: BaseController) -> None:
        super().__init__(controller)
        self._view: CorydorasView = controller.view()
        self._seats, self._is_live, self._waves_reported = controller.match.seats, True, -1
        self._turn_reports: dict[int, str] = {}  # by turn number
        self.scene = CorydorasScene(appearance().theme)
        self.chain_layer, self.canvas = ChainLayer(self.scene), CorydorasCanvas(self.scene)
        self.panel = CorydorasPanel(self._view.round.level, self._seats)
        self.lay_out(self.canvas, self.panel)
        self.animation = QVariantAnimation(self, startValue=0.0)
        self.animation.valueChanged.connect(self._show_frame)
        self.animation.finished.connect(self._finish_animation)
        self.hint_action = add_action(self, "Hint", self._request_hint, "H", "hint")
        self.skip_action = add_action(self, "Skip", self._skip_animation, "S", "step")
        add_action(self, "Fit", self.canvas.fit, ("Ctrl+/", "Z"))
        self.toolbar_actions = [self.hint_action, self.skip_action]
        self._hint_worker = BackgroundWorker(self)
        self._hint_worker.finished.connect(self._show_hint)
        self.canvas.swap_chosen.connect(self._submit_swap)
        self.canvas.skip_requested.connect(self._skip_animation)
        self.canvas.wrong_quarter_clicked.connect(
            lambda: self._show_refusal("only your own quarter can be moved")
        )
        controller.refused.connect(self._show_refusal)

    def show_view(self, view: CorydorasView, animate: bool, live: bool) -> None:
        self._view, self._is_live, self._waves_reported = view, live, -1
        self._hint_worker.cancel()
        self.animation.stop()
        self.chain_layer.load_turn(view.round, animate and not appearance().reduce_motion)
        if not self.chain_layer.duration:
            if animate and view.round.last:
                play_sound("chime" if view.round.last.waves else "tap")
            self._finish_animation()
            return
        assert view.round.last
        self._update_controls(view.round.last.seat, animating=True)
        self.animation.setDuration(round(self.chain_layer.duration))
        self.animation.setEndValue(float(self.chain_layer.duration))
        self.animation.start()
        self._show_frame(0)

    def verdict(self, view: CorydorasView, seat: int) -> str:
        return f"{view.round.scores[seat]:,} points"

    def shut_down(self) -> None:
        self.animation.stop()
        self._hint_worker.cancel()

    def _show_frame(self, time: float) -> None:
        """Show the animation at `time` milliseconds, with the score of the waves so far."""
        if self.animation.state() == QVariantAnimation.State.Stopped:
            return
        self.chain_layer.seek(time)
        public, waves = self._view.round, self.chain_layer.waves_shown
        if waves is not None and waves != self._waves_reported and public.last:
            play_sound("chime" if waves else "tap", min(2 * waves, 20))
            self._waves_reported, to_come = (
                waves,
                sum(wave.points for wave in public.last.waves[waves:]),
            )
            points = tuple(
                n - to_come if seat == public.last.seat else n
                for seat, n in enumerate(public.points)
            )
            self.panel.show_scores(replace(public, points=points).scores)
            self._show_report(text.turn_report(public, self._seats, waves))

    def _show_report(self, report: str) -> None:
        """Put a turn's report above the other seats' latest, so that yours can still be read."""
        public = self._view.round
        turns = range(public.taken - 1, public.taken - len(public.points), -1)
        self._turn_reports = {public.taken: report} | {
            n: self._turn_reports[n] for n in turns if n in self._turn_reports
        }
        self.panel.turn_log.setPlainText("\n\n".join(filter(None, self._turn_reports.values())))

    def _skip_animation(self) -> None:
        self.animation.stop()
        self._finish_animation()

    def _finish_animation(self) -> None:
        public = self._view.round
        self.chain_layer.seek(self.chain_layer.duration)
        self.panel.show_scores(public.scores)
        self._show_report(text.turn_report(public, self._seats))
        self._update_controls(public.mover, animating=False)

    def _update_controls(self, mover: int | None, animating: bool) -> None:
        """Update the canvas, the commands and the panel for whose turn it is."""
        public, panel, controller = self._view.round, self.panel, self.controller
        can_swap = self._is_live and controller.can_act and not animating
        self.scene.show_seats(self._seats, mover)
        self.canvas.is_animating = animating
        self.canvas.set_active_seat(mover if can_swap else None)
        self.hint_action.setEnabled(can_swap)
        self.skip_action.setEnabled(animating)
        if mover is None:
            panel.turn_label.setText("The game is over")
        elif can_swap:
            name = self._seats[mover].name
            panel.turn_label.setText(
                "Your turn" if len(controller.match.human_seats) == 1 else f"Your turn, {name}"
            )
        else:
            name = self._seats[mover].name
            panel.turn_label.setText(f"{name}'s turn" if animating else f"Waiting for {name}")
        taken = public.taken - 1 if animating else public.taken
        turn = min(taken // len(public.points) + 1, public.level.turns)
        cap = (
            f" · chains up to × {2**public.level.chain_cap:,}"
            if 0 <= public.level.chain_cap < 20
            else ""
        )
        panel.round_label.setText(f"Turn {turn} of {public.level.turns}{cap}")
        if can_swap:
            panel.advice_label.setText(_INSTRUCTIONS)
        else:
            panel.advice_label.setText(
                "A click skips to the end of the chain." if animating else ""
            )
        controller.set_held(animating)

    def _submit_swap(self, swap: Swap) -> None:
        self.controller.act(swap_to_action(swap))

    def _show_refusal(self, reason: str) -> None:
        self.panel.advice_label.setText(as_sentence(reason))

    def _request_hint(self) -> None:
        view = self._view
        self._hint_worker.run(None, lambda progress: StrongBot(0).choose(view, progress))

    def _show_hint(self, tag: None, action: Action) -> None:
        self.canvas.hinted_swap, self.canvas.selected_cell = action_to_swap(action), None
        self.canvas.viewport().update()
        self.panel.advice_label.setText("The strong bot would swap the marked two. Enter does so.")
