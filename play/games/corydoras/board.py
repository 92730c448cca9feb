"""The widget on which a game of Corydoras is played."""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import QVariantAnimation

from model.core.bots import STRONG
from model.core.errors import SearchAbandoned
from model.core.medals import Benchmark
from model.core.progress import Progress
from model.core.registry import game_of, medals_for
from model.games.corydoras.clears import Swap, clearing_swaps, legal_swaps
from model.games.corydoras.preview import preview_swap
from model.games.corydoras.rules import why_illegal
from model.games.corydoras.solver import solve_from
from model.games.corydoras.state import (
    Action,
    CorydorasView,
    PublicState,
    action_to_swap,
    swap_to_action,
)
from model.games.corydoras.tracking import marks_after
from model.games.corydoras.waves import pieces_entered
from play.app.background import BackgroundWorker
from play.audio.playback import play_sound
from play.games.corydoras import text
from play.games.corydoras.animation import ChainLayer
from play.games.corydoras.beside_board import MultiplierLayer, NextPiecesLayer
from play.games.corydoras.frame import frame_rect
from play.games.corydoras.input import CorydorasCanvas
from play.games.corydoras.panel import CorydorasPanel, SeatScore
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
        level = self._view.public.level
        self._seats, self._is_live, self._waves_reported = controller.match.seats, True, -1
        self._turn_reports: dict[int, str] = {}  # by turn number
        self._remarks: dict[int, str] = {}  # on each seat's latest turn, by seat
        self._par: int | None = None
        self._previewed_swap: Swap | None = None
        self.shows_ranking = not level.has_goal
        self._add_layers()
        self.canvas, self.panel = (
            CorydorasCanvas(self.scene),
            CorydorasPanel(controller.match, level),
        )
        self.lay_out(self.canvas, self.panel)
        self.animation = QVariantAnimation(self, startValue=0.0)
        self.animation.valueChanged.connect(self._show_frame)
        self.animation.finished.connect(self._finish_animation)
        self.hint = Hint(self, self._show_hint, _find_hint)
        self.skip_action = add_action(self, "Skip", self._skip_animation, "corydoras.skip", "step")
        add_action(self, "Fit", self.canvas.fit, "match.fit")
        self.toolbar_actions = [self.hint.action, self.skip_action]
        self.canvas.swap_chosen.connect(self._submit_swap)
        self.canvas.hold_changed.connect(self._show_held_swap)
        self.canvas.skip_requested.connect(self._skip_animation)
        self.canvas.wrong_quarter_clicked.connect(
            lambda: self.show_refusal("only your own quarter can be moved")
        )
        self.finds_benchmark = level.is_puzzle and level.has_goal
        if self.finds_benchmark:
            worker, rules = BackgroundWorker(self), medals_for(level)
            worker.finished.connect(lambda _, benchmark: self._take_par(benchmark))
            worker.run(None, lambda progress: rules.find_benchmark(level, progress))

    def _add_layers(self) -> None:
        level = self._view.public.level
        quarters = level.quarters(len(self._seats))
        self.chain_layer = ChainLayer(self.scene, quarters)
        self.multiplier_layer = MultiplierLayer(self.scene, level, quarters)
        self.next_layer = NextPiecesLayer(self.scene, level, quarters) if level.entering else None
        area = frame_rect(quarters) | self.multiplier_layer.box
        area |= self.next_layer.tray.rect if self.next_layer else area
        self.scene.prepare_for_match(quarters, area.adjusted(0, 0, 0.1, 0.05))

    def show_view(self, view: CorydorasView, animate: bool, live: bool) -> None:
        self._view, self._is_live, self._waves_reported = view, live, -1
        turn, held, self._previewed_swap = view.public.last, self._previewed_swap, None
        self._remarks = self._remarks if animate else {}
        self.animation.stop()
        self.chain_layer.load_turn(
            view.public,
            animate and not appearance().reduce_motion,
            is_brisk=bool(turn and self._seats[turn.seat].bot),
            was_held=bool(turn and turn.swap == held),
        )
        if not self.chain_layer.duration:
            if animate and turn:
                play_sound("chime" if turn.waves else "tap")
            self._finish_animation()
            return
        assert turn
        self._update_controls(turn.seat, animating=True)
        self.animation.setDuration(round(self.chain_layer.duration))
        self.animation.setEndValue(float(self.chain_layer.duration))
        self.animation.start()
        self._show_frame(0)

    def headline(self, view: CorydorasView) -> str:
        has_goal = view.public.level.has_goal
        return text.goal_headline(view.public) if has_goal else super().headline(view)

    def verdict(self, view: CorydorasView, seat: int) -> str:
        if view.public.level.has_goal:
            return text.goal_verdict(view.public, self._par)
        percent = view.public.level.handicaps[seat]
        return text.verdict(view.public, seat) + (f" at {percent}%" if percent != 100 else "")

    def result_figures(self, view: CorydorasView, seat: int) -> list[tuple[str, str]]:
        views = self.controller.match.views(range(1, view.public.taken + 1), seat)
        return text.result_figures([v.public.last for v in views if v.public.last], seat)

    def _take_par(self, benchmark: Benchmark) -> None:
        self._par = benchmark[0] if benchmark else None
        self._show_round()
        self.benchmark_found.emit(benchmark)

    def _show_frame(self, time: float) -> None:
        """Show the animation at `time` milliseconds, with the score of the waves so far."""
        if self.animation.state() == QVariantAnimation.State.Stopped:
            return
        self.chain_layer.seek(time)
        waves = self.chain_layer.waves_shown
        if waves is not None and waves != self._waves_reported:
            play_sound("chime" if waves else "tap", min(2 * waves, 20))
            self._waves_reported = waves
            self._show_turn_so_far(waves)

    def _show_turn_so_far(self, waves: int | None) -> None:
        """Show the scores and the tray after so many of the last turn's waves, or after all."""
        public, turn = self._view.public, self._view.public.last
        if turn:
            self._remarks[turn.seat] = text.last_turn_remark(turn, waves)
        shown = public if waves is None else _state_in_mid_turn(public, waves)
        self.multiplier_layer.show_waves(turn.waves[:waves] if turn and waves else ())
        if self.next_layer:
            self.next_layer.show_from(shown.entered)
        self.panel.show_scores(self._seat_scores(shown), self.scene.mover)
        self._show_report(text.turn_report(public, self._seats, waves))

    def _seat_scores(self, public: PublicState) -> list[SeatScore]:
        if public.level.has_goal:
            return [SeatScore(*text.goal_progress(public))]
        resigned, cards = self.controller.match.resigned if self._is_live else (), []
        for seat, (score, percent) in enumerate(
            zip(public.scores, public.level.handicaps, strict=False)
        ):
            remarks = (
                "Resigned" if seat in resigned else self._remarks.get(seat, ""),
                f"handicap {percent}%" if percent != 100 else "",
            )
            share = score / max(1, *public.scores)
            cards.append(
                SeatScore(text.verdict(public, seat), " · ".join(filter(None, remarks)), share)
            )
        return cards

    def _show_report(self, report: str) -> None:
        """Put a turn's report above the other seats' latest, so that yours can still be read."""
        public = self._view.public
        turns = range(public.taken - 1, public.taken - len(public.points), -1)
        self._turn_reports = {public.taken: report} | {
            n: self._turn_reports[n] for n in turns if n in self._turn_reports
        }
        reports = dict.fromkeys(self._turn_reports.values())  # a resignation repeats the last one
        parts = [*reports, text.exact_scores(public, self._seats)]
        self.panel.turn_log.setPlainText("\n\n".join(filter(None, parts)))

    def _skip_animation(self) -> None:
        self.animation.stop()
        self._finish_animation()

    def _finish_animation(self) -> None:
        self.chain_layer.seek(self.chain_layer.duration)
        self._update_controls(self._view.public.mover, animating=False)
        self._show_turn_so_far(None)

    def _update_controls(self, mover: int | None, animating: bool) -> None:
        """Update the canvas, the commands and the panel for whose turn it is."""
        public, panel, controller = self._view.public, self.panel, self.controller
        seat = mover if self._is_live and controller.can_act and not animating else None
        idle = (
            set()
            if seat is None
            else {*legal_swaps(public.board, seat)} - {*clearing_swaps(public.board, seat)}
        )
        self.scene.show_seats(self._seats, mover)
        self.canvas.is_animating = animating
        self.canvas.set_active_seat(seat, idle)
        self.hint.offer_for(None if seat is None else self._view)
        self.skip_action.setEnabled(animating)
        if public.level.has_goal and mover is not None:
            panel.turn_label.setText(text.describe_goal(public.level))
        elif animating and mover is not None:
            panel.turn_label.setText(f"{self._seats[mover].name}'s turn")
        else:
            panel.show_turn(mover, seat is not None)
        self._show_round()
        self._show_advice()
        controller.set_held(animating)

    def _show_round(self) -> None:
        public = self._view.public
        taken = public.taken - (self.canvas.is_animating or bool(public.ending and public.taken))
        self.panel.round_label.setText(text.round_caption(public, taken, self._par))

    def _show_advice(self) -> None:
        if self.canvas.is_animating:
            advice = "A click skips to the end of the chain."
        else:
            news = text.redeals_and_passes(self._view.public, self._seats)
            advice = " ".join(news) or ("" if self.canvas.seat is None else text.INSTRUCTIONS)
            advice = advice if news else with_keys(advice)
        self.panel.advice_label.setText(advice)

    def _show_held_swap(self) -> None:
        public, swap, seat = self._view.public, self.canvas.held_swap, self.canvas.seat
        preview = None
        if swap and seat is not None and swap in legal_swaps(public.board, seat):
            preview = preview_swap(public, seat, swap)
            self.panel.advice_label.setText(
                text.describe_preview(preview, self.canvas.awaits_click)
            )
        elif swap:
            self.show_refusal(why_illegal(seat or 0, swap))
        else:
            self._show_advice()
        self.chain_layer.show_preview(preview)
        self.multiplier_layer.show_waves(preview.waves if preview else (), is_preview=True)

    def _submit_swap(self, swap: Swap) -> None:
        self._previewed_swap = swap if self.chain_layer.preview else None
        self._show_held_swap()
        self.act(swap_to_action(swap))

    def _show_hint(self, action: Action | None) -> None:
        self.canvas.let_go()
        self.canvas.hinted_swap = None if action is None else action_to_swap(action)
        if action is None:
            advice = "The goal is out of reach from here. {match.take-back} takes a swap back."
        else:
            advice = "The strong bot would swap the two in the green frame. {Enter} does so."
        self.panel.advice_label.setText(with_keys(advice))


def _find_hint(view: CorydorasView, progress: Progress) -> Action | None:
    """Return the strong bot's swap, or None if a puzzle can no longer be solved."""
    if view.public.level.is_puzzle and view.public.level.has_goal:
        with suppress(SearchAbandoned):
            if not solve_from(view.public, progress).solutions:
                return None
    action: Action | None = game_of(view.public.level).bots[STRONG](0).choose(view, progress)
    return action


def _state_in_mid_turn(public: PublicState, waves: int) -> PublicState:
    """Return the points, marks and place in the list after some of the last turn's waves."""
    turn = public.last
    assert turn
    points, to_come = list(public.points), turn.waves[waves:]
    points[turn.seat] -= sum(wave.points for wave in to_come)
    return replace(
        public,
        points=tuple(points),
        marks=marks_after(turn.marks, turn.swap, turn.waves[:waves]),
        entered=public.entered - sum(map(pieces_entered, to_come)),
    )
