"""The page on which a match is played, in the player and in the editor's playtest."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QVBoxLayout, QWidget

from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.match import Match
from model.core.progress import Progress, no_progress
from model.core.registry import game_of
from model.core.seats import Seat
from model.core.timeline import Timeline
from model.files import matches
from play.keys.shortcuts import set_hint, set_tip
from play.match.base_controller import PACE_MS
from play.match.board import create_board
from play.match.bot_bar import BotBar
from play.match.controller import MatchController
from play.match.curtain import Curtain
from play.match.medal_button import MedalButton
from play.match.replay import ReplayBar
from play.match.result_actions import ResultActions
from play.match.results import ResultsOverlay, play_end_sound
from play.match.results_card import ResultsCard
from play.match.scorekeeper import Scorekeeper
from play.match.seat_dialog import choose_seats, remember_seats
from play.match.step_queue import StepQueue
from play.match.viewpoint import ViewpointSelector
from play.scores.records import Rival, best_run
from play.ui.help import show_help
from play.ui.theme import appearance
from play.ui.toolbar import AdaptiveToolBar
from play.ui.waiting import wait_for
from play.ui.widgets import (
    add_action,
    add_mute_action,
    ask_save_path,
    confirm,
    label,
    show_error,
)


def new_match(level: Level, seats: Sequence[Seat], opening: Sequence[Any] = ()) -> Match:
    """Start a match with a random or fixed seed. The first seat takes the `opening` actions."""
    game = game_of(level)
    match = Match(game, level, seats, game.fixed_seed(level) or secrets.randbits(32))
    for action in opening:
        match.act(0, action)
    return match


def made_in_background(
    parent: QWidget, level: Level, make: Callable[[Progress], Match]
) -> Match | None:
    """Return what `make` does, on a thread if the level is slow; or None if that is cancelled."""
    if game_of(level).has_slow_steps(level):
        return wait_for(parent, "Getting the level ready…", make)
    return make(no_progress)


class MatchPage(QWidget):
    """A game's board, with the tool bar, curtain, replay bar and results card round it."""

    leave_requested = Signal()
    match_replaced = Signal(object)  # the new match to play instead of this one
    match_ended = Signal()  # its last action has just been played
    resignation_requested = Signal()  # only with `one_attempt`

    def __init__(
        self,
        match: Match,
        back_label: str,
        seats_key: str,
        opening: int = 0,
        designing: bool = False,
        rival: Rival | None = None,
        one_attempt: bool = False,
    ) -> None:
        """Build the page and begin to play.

        `back_label` names where Esc leads, and `seats_key` is where chosen seats are remembered.
        The first `opening` actions of the log cannot be taken back. With `designing`, any view of a
        secret game may be shown at any time. The board shows the `rival`'s ghost, or else that of
        the player's best run. With `one_attempt` there is no help, ghost or restart, and people
        may resign.
        """
        super().__init__()
        self.match = match
        self._seats_key = seats_key
        self.controller = MatchController(match, self, opening)
        self.controller.designing, self.controller.allows_aids = designing, not one_attempt
        self.controller.is_in_series = one_attempt
        self.board, self.rival = create_board(self.controller), rival
        shows_best_run = not (opening or match.outcome or one_attempt)
        if ghost := rival or (best_run(match.level) if shows_best_run else None):
            self.board.show_rival(ghost)
        self.scores = Scorekeeper(match, self.board)
        self.results_overlay = ResultsOverlay(self, self._make_results_card)
        self.replay_bar = ReplayBar(
            self.board.step_label, lambda: 0 if self.controller.is_held else self.controller.speed
        )
        self._timeline: Timeline | None = None
        self._replay_steps = StepQueue(self, match.game.has_slow_steps(match.level))
        self.curtain = Curtain()
        self.viewpoint = ViewpointSelector(self, self.controller, self.board.reveal_text)
        self._stack = QStackedLayout()
        self._just_ended = False

        self.leave_action = add_action(self, back_label, self.leave_requested.emit, "", "back")
        set_hint(self.leave_action, "toolTip", back_label + " ({match.back})")
        add_action(self, "Back", self._go_back, "match.back")
        self.take_back_action = add_action(
            self, "Take Back", self._take_back, "match.take-back", "undo"
        )
        self.restart_action = add_action(self, "Restart", self._restart, "match.restart", "restart")
        self.resign_action = add_action(self, "Resign", self._resign, "", "resign")
        self.seats_action = add_action(self, "Seats…", self._change_seats, "match.seats", "seats")
        self.replay_action = add_action(
            self, "Replay", self._toggle_replay, "match.replay", "replay", checked=False
        )
        self.save_action = add_action(self, "Save…", self.save_as, "program.save", "save")
        self.help_action = add_action(
            self, "How to Play", lambda: show_help(self, match.level.game), "program.help", "help"
        )
        self.seats_action.setEnabled(not opening)
        self.take_back_action.setVisible(match.game.allows_take_back and not one_attempt)
        cost = "" if match.game.has_free_retries(match.level) else ". The match is then practice"
        set_tip(self.take_back_action, f"Take a move back{cost}")
        self.restart_action.setVisible(not one_attempt)
        self.resign_action.setVisible(one_attempt)
        self.seats_action.setVisible(match.game.has_seat_choice and not one_attempt)
        self.medal_button = MedalButton(self, match, self.scores, self._show_results_again)
        self.result_actions = ResultActions(
            self, match, self.scores, self.restart_action, self.replay_action, self.play_with
        )
        self._tool_bar = self._make_tool_bar()

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._tool_bar)
        layout.addLayout(self._stack, 1)
        self._stack.addWidget(self.board)
        self._stack.addWidget(self.curtain)
        layout.addWidget(self.replay_bar)
        self.replay_bar.hide()
        self.bot_bar = BotBar(self, self.board, self.controller.bot_runner)
        self.curtain.lifted.connect(self.controller.lift_curtain)
        self.viewpoint.changed.connect(self._show_new_viewpoint)
        self.replay_bar.step_changed.connect(self._show_replay_step)
        self.controller.changed.connect(self._show_live)
        self.board.level_chosen.connect(self._refuse_level if one_attempt else self._restart_with)
        self.controller.hold_released.connect(self._show_held_results)
        self.board.verdict_changed.connect(self.results_overlay.refresh)
        self.controller.aid_used.connect(self._refresh_medal_button)
        self.scores.benchmark_found.connect(self._refresh_medal_button)
        self.scores.benchmark_found.connect(self.results_overlay.refresh)
        self._show_live(animate=False)

    def shut_down(self) -> None:
        """Stop the bots, the clock and the replay, and record any scores that count."""
        self.controller.set_paused(paused=True)
        self.replay_bar.set_playing(playing=False)
        self._replay_steps.clear()
        self.board.shut_down()
        self.scores.shut_down()

    def show_replay_only(self) -> None:
        """Start the replay, and hide the commands that would change a match played elsewhere."""
        for action in (self.take_back_action, self.restart_action, self.seats_action):
            action.setVisible(False)
        self.replay_action.trigger()

    def replay_range(self, first: int, last: int | None, caption: str) -> None:
        """Replay from step `first`, and pause at step `last` if it is given."""
        self.replay_action.trigger()
        self.replay_bar.slider.setValue(first)
        self.replay_bar.stop_at = last
        self.replay_bar.caption.setText(caption)

    def play_with(self, seats: Sequence[Seat], handicapped: Level | None = None) -> None:
        """Begin the level anew with these seats, and remember them."""
        level = handicapped or self.match.level
        remember_seats(level, self._seats_key, seats)
        self._replace_match(level, lambda: new_match(level, seats))

    def save_as(self) -> Path | None:
        """Ask for a path and save the match. Return the path, or None if nothing was saved."""
        kinds: dict[str, Sequence[str]] = {"Matches": [matches.SUFFIX]}
        if path := ask_save_path(self, "Save the match", kinds, self.match.level.title):
            try:
                matches.save_match(self.match, path)
            except Refused as error:
                show_error(self, error)
                return None
        return path

    def _make_tool_bar(self) -> AdaptiveToolBar:
        bar = AdaptiveToolBar()
        bar.setIconSize(QSize(20, 20))
        title = label(size=1.1, bold=True)
        name = one_line(self.match.level.title)
        title.setText(title.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 220))
        title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        title.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addAction(self.leave_action)
        bar.addSeparator()
        bar.addActions([self.take_back_action, self.restart_action, self.resign_action])
        bar.addActions(self.board.toolbar_actions)
        bar.addWidget(title)
        bar.addWidget(self.viewpoint).setVisible(self.match.game.hidden_information)
        bar.addActions(
            [
                self.medal_button.action,
                self.replay_action,
                self.seats_action,
                self.save_action,
                add_mute_action(self),
                self.help_action,
            ]
        )
        return bar

    def _show_live(self, animate: bool) -> None:
        """Show the match as it stands now: the board or the curtain, and at the end the results."""
        controller = self.controller
        self.viewpoint.refresh()
        if controller.curtain_down:
            assert controller.viewer is not None
            self.curtain.wait_for(self.match.seats[controller.viewer], controller.viewer)
        else:
            self.board.show_view(self.match.view(self.viewpoint.seat), animate, live=True)
        self._bring_forward(self.curtain if controller.curtain_down else self.board)
        self.take_back_action.setEnabled(controller.can_take_back)
        self.resign_action.setEnabled(bool(controller.seats_that_may_resign))
        self.replay_action.setEnabled(
            self.match.step > controller.opening and not controller.curtain_down
        )
        self.results_overlay.hide()
        if self.scores.follow_match():
            self._just_ended = True
            self.match_ended.emit()
        self.result_actions.follow_match()
        self._refresh_medal_button()
        self.results_overlay.schedule(self.board, wait=animate and not appearance().reduce_motion)

    def _refresh_medal_button(self) -> None:
        if self.medal_button.refresh():
            self._tool_bar.fit_captions()

    def _show_results_again(self) -> None:
        self._end_replay()
        self.results_overlay.schedule(self.board, wait=False)

    def _show_held_results(self) -> None:
        """Schedule the results that were waiting for the board to finish showing the last move."""
        if not (self.replay_action.isChecked() or self.results_overlay.card):
            self.results_overlay.schedule(self.board)

    def _bring_forward(self, widget: QWidget) -> None:
        if self.focusProxy() is not widget:
            self._stack.setCurrentWidget(widget)
            self.setFocusProxy(widget)
            self.board.setEnabled(widget is self.board)  # so that a hidden board's keys are off
            self.setFocus()

    def _show_replay_step(self, steps: int, animate: bool) -> None:
        def show(state: Any) -> None:
            view = self.match.game.view(state, self.viewpoint.seat)
            self.board.show_view(view, animate, live=False)

        assert self._timeline
        self._replay_steps.drop_waiting()
        self._replay_steps.add(partial(self._timeline.state_at, steps), show)

    def _show_new_viewpoint(self) -> None:
        if self.replay_action.isChecked():
            self.replay_bar.show_again()
        else:
            self._show_live(animate=False)

    def _toggle_replay(self) -> None:
        replaying, clock = self.replay_action.isChecked(), self.match.game.clock
        self.controller.set_paused(replaying)
        self.replay_bar.setVisible(replaying)
        if replaying:
            self.results_overlay.hide()
            step_ms = (
                round(clock.seconds * 1000) if clock else 2 * PACE_MS // (len(self.match.seats) + 1)
            )
            self._timeline = Timeline(self.match)
            self.replay_bar.begin(
                self.controller.opening, self._timeline.length, self.board.step_ms or step_ms
            )
        else:
            self.replay_bar.set_playing(playing=False)
            self._replay_steps.clear()
            self._show_live(animate=False)
            self.setFocus()

    def _go_back(self) -> None:
        """Leave; but from the replay of a match that has just been played, go to its results."""
        if self.replay_action.isChecked() and self.match.outcome and self.scores.was_played_here:
            self._end_replay()
        else:
            self.leave_requested.emit()

    def _end_replay(self) -> None:
        if self.replay_action.isChecked():
            self.replay_action.trigger()

    def _take_back(self) -> None:
        self._end_replay()
        self.bot_bar.clear_failure()  # the bots begin anew
        self.controller.take_back()

    def _resign(self) -> None:
        self._end_replay()
        self.resignation_requested.emit()

    def _restart(self) -> None:
        """Restart once any edit that is still being worked out is made, so that it is kept."""
        self.controller.steps.add(lambda: None, lambda _: self._restart_now())

    @property
    def _reseeds(self) -> bool:
        """Whether a restart brings a new seed. In a playtest that allows take back, it does not."""
        game = self.match.game
        is_trial = self.controller.designing and game.allows_take_back
        return game.reseeds_on_restart and not (is_trial or game.has_free_retries(self.match.level))

    def _restart_now(self) -> None:
        match, shared = self.match, self.controller.shared_screen
        begun = match.outcome is None and match.has_person_acted
        if begun and (shared or self._reseeds or not match.game.allows_take_back):
            why = "It is the other player's match too." if shared else "That cannot be taken back."
            if not confirm(self, f"Begin this match again? {why}", "Restart"):
                return
        self._end_replay()
        if self._reseeds:
            self._restart_with(match.level)
            return
        if level := self.board.level_to_restart():
            self._restart_with(level)
            return
        self.scores.keep_early_scores()
        if match.outcome:
            self.board.put_aids_away()
        if not self.rival and not self.controller.opening and (ghost := best_run(match.level)):
            self.board.show_rival(ghost)
        self.bot_bar.clear_failure()
        self.controller.restart(self.board.actions_kept_on_restart())
        self.setFocus()

    def _change_seats(self) -> None:
        under_way = self.match.outcome is None and self.match.step > 0
        accept = "End This Match and Play" if under_way else "Play"
        match = self.match
        if chosen := choose_seats(self, match.level, self._seats_key, match.seats, accept):
            self.play_with(*chosen)

    def _refuse_level(self) -> None:
        self.board.show_refusal("in a series, the level cannot be changed")

    def _restart_with(self, level: Level) -> None:
        match = self.match
        seed = secrets.randbits(32) if self._reseeds else match.seed
        self._replace_match(level, lambda: Match(game_of(level), level, match.seats, seed))

    def _replace_match(self, level: Level, make: Callable[[], Match]) -> None:
        try:
            if match := made_in_background(self, level, lambda _: make()):
                self.match_replaced.emit(match)
        except Refused as error:
            show_error(self, f"{level.title} cannot be played: {error}.")

    def _make_results_card(self) -> ResultsCard:
        if self._just_ended:
            self._just_ended = False
            play_end_sound(self.match)
        award, actions = self.scores.award(), self.result_actions
        best_text = self.scores.best_text() if self.scores.was_played_here else ""
        buttons = [*actions.for_card(award), *self.viewpoint.reveal_actions]
        return ResultsCard(self, self.board, buttons, award, best_text, actions.make_extra())
