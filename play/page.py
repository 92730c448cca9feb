"""The page on which a match is played, in the player and in the editor's playtest."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QVBoxLayout, QWidget

from model.errors import Refused, one_line
from model.files import matches
from model.games import game_of
from model.level import Level
from model.match import Match
from model.seats import Seat
from model.timeline import Timeline
from play.botbar import BotBar
from play.curtain import Curtain
from play.eyes import Eyes
from play.games import presentation_of
from play.help import show_help
from play.lineup import choose_lineup
from play.look import look
from play.replay import ReplayBar
from play.results import Results, record_bests, sound_the_end
from play.table import PACE_MS, Table
from play.toolbar import ToolBar
from play.widgets import ask, command, complain, file_to_write, label, mute_command

_LAST_MOVE_MS = 700  # the results wait this long, so that the finish can be seen


def new_match(level: Level, seats: Sequence[Seat], opening: Sequence[Any] = ()) -> Match:
    """Start a match with a random seed. The first seat takes the `opening` actions at once."""
    match = Match(game_of(level), level, seats, secrets.randbits(32))
    for action in opening:
        match.act(0, action)
    return match


class MatchPage(QWidget):
    """A game's board, with the tool bar, curtain, replay bar and results card round it."""

    left = Signal()
    replaced = Signal(object)  # the new match to play instead of this one

    def __init__(
        self,
        match: Match,
        back_label: str,
        seats_key: str,
        opening: int = 0,
        designing: bool = False,
    ) -> None:
        """Build the page and begin to play.

        `back_label` names where Esc leads, and `seats_key` is where chosen seats are remembered.
        The first `opening` actions of the log cannot be taken back. With `designing`, any view of a
        secret game may be shown at any time.
        """
        super().__init__()
        self.match = match
        self._purpose = seats_key
        self.table = Table(match, self, opening)
        self.table.designing = designing
        self.board = presentation_of(match.level).board(self.table)
        self.results: Results | None = None
        self.replay = ReplayBar(
            self.board.time_of, lambda: 0 if self.table.held else self.table.speed
        )
        self._timeline: Timeline | None = None
        self.curtain = Curtain()
        self.eyes = Eyes(self, self.table)
        self._front = QStackedLayout()
        self._results_due = QTimer(self, singleShot=True)
        self._results_due.timeout.connect(self._show_results)
        self._just_ended = False
        # The results' line about the personal best. None until this match's scores are recorded.
        self._record: str | None = None if match.outcome is None else ""

        standard = QKeySequence.StandardKey
        self.leave = command(self, back_label, self.left.emit, "Esc", "back")
        self.take_back = command(
            self, "Take Back", self._take_back, (standard.Undo, "Backspace"), "undo"
        )
        self.restart = command(self, "Restart", self._restart, "Ctrl+R", "restart")
        self.lineup = command(self, "Seats…", self._change_seats, "Ctrl+L", "seats")
        self.watch = command(self, "Replay", self._toggle_replay, "R", "replay", checked=False)
        self.save = command(self, "Save…", self.save_as, standard.Save, "save")
        self.help = command(
            self, "How to Play", lambda: show_help(self, match.level.game), "F1", "help"
        )
        self.lineup.setEnabled(not opening)
        self.take_back.setVisible(match.game.takes_back)
        self.lineup.setVisible(match.game.seated)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._tool_bar())
        layout.addLayout(self._front, 1)
        self._front.addWidget(self.board)
        self._front.addWidget(self.curtain)
        layout.addWidget(self.replay)
        self.replay.hide()
        self.bot_bar = BotBar(self, self.board, self.table.thinker)
        self.curtain.lifted.connect(self.table.uncover)
        self.eyes.changed.connect(self._look_again)
        self.replay.moved.connect(self._show_past)
        self.table.changed.connect(self._show_present)
        self.board.relevelled.connect(self._begin_with)
        self.table.freed.connect(self._show_held_results)
        self.board.learnt.connect(self._renew_results)
        self._show_present(animate=False)

    def shut(self) -> None:
        """Stop the bots, the clock and the replay, and record any scores that count."""
        self.table.pause(paused=True)
        self.replay.run(playing=False)
        self.board.shut()
        if self._record is None:  # a score counts even if the others never finished
            record_bests(self.match)

    def only_watch(self) -> None:
        """Start the replay, and hide the commands that would change a match played elsewhere."""
        for action in (self.take_back, self.restart, self.lineup):
            action.setVisible(False)
        self.watch.trigger()

    def replay_to(self, first: int, last: int | None, caption: str) -> None:
        """Replay from step `first`, and pause at step `last` if it is given."""
        self.watch.trigger()
        self.replay.slider.setValue(first)
        self.replay.stop_at = last
        self.replay.caption.setText(caption)

    def save_as(self) -> Path | None:
        """Ask for a path and save the match. Return the path, or None if nothing was saved."""
        kinds: dict[str, Sequence[str]] = {"Matches": [matches.SUFFIX]}
        if path := file_to_write(self, "Save the match", kinds, self.match.level.title):
            try:
                matches.save_match(self.match, path)
            except Refused as error:
                complain(self, error)
                return None
        return path

    def _tool_bar(self) -> ToolBar:
        bar = ToolBar()
        bar.setIconSize(QSize(20, 20))
        title = label(size=1.1, bold=True)
        name = one_line(self.match.level.title)
        title.setText(title.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 220))
        title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        title.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addAction(self.leave)
        bar.addSeparator()
        bar.addActions([self.take_back, self.restart, *self.board.commands])
        bar.addWidget(title)
        bar.addWidget(self.eyes).setVisible(self.match.game.secret)
        bar.addActions([self.watch, self.lineup, self.save, mute_command(self), self.help])
        return bar

    def _show_present(self, animate: bool) -> None:
        """Show the match as it stands now: the board or the curtain, and at the end the results."""
        controller = self.table
        self.eyes.refresh()
        if controller.covered:
            assert controller.viewer is not None
            self.curtain.wait_for(self.match.seats[controller.viewer], controller.viewer)
        else:
            self.board.show_view(self.match.view(self.eyes.seat), animate, live=True)
        self._bring_forward(self.curtain if controller.covered else self.board)
        self.take_back.setEnabled(controller.can_take_back)
        self.watch.setEnabled(self._steps() > controller.opening and not controller.covered)
        self._hide_results()
        if self.match.outcome is None:
            self._record = None
            return
        if self._record is None:
            self._record, self._just_ended = record_bests(self.match), True
        wait = max(_LAST_MOVE_MS, self.board.step_ms)
        if not controller.held:
            self._results_due.start(wait if animate and not look().calm else 0)

    def _show_held_results(self) -> None:
        """Schedule the results that were waiting for the board to finish showing the last move."""
        if self.match.outcome and not (self.watch.isChecked() or self.results):
            self._results_due.start(_LAST_MOVE_MS)

    def _bring_forward(self, widget: QWidget) -> None:
        if self.focusProxy() is not widget:
            self._front.setCurrentWidget(widget)
            self.setFocusProxy(widget)
            self.board.setEnabled(widget is self.board)  # so that a hidden board's keys are off
            self.setFocus()

    def _steps(self) -> int:
        return len(self.match.log) // self.match.game.actions_at_once

    def _show_past(self, steps: int, animate: bool) -> None:
        assert self._timeline
        view = self.match.game.view(self._timeline.state_at(steps), self.eyes.seat)
        self.board.show_view(view, animate, live=False)

    def _look_again(self) -> None:
        if self.watch.isChecked():
            self.replay.show_again()
        else:
            self._show_present(animate=False)
            self._hide_results()  # the card would hide the view that was asked for

    def _toggle_replay(self) -> None:
        replaying, clock = self.watch.isChecked(), self.match.game.clock
        self.table.pause(replaying)
        self.replay.setVisible(replaying)
        if replaying:
            self._hide_results()
            step_ms = (
                round(clock.seconds * 1000) if clock else 2 * PACE_MS // (len(self.match.seats) + 1)
            )
            self._timeline = Timeline(self.match)
            self.replay.begin(
                self.table.opening, self._timeline.length, self.board.step_ms or step_ms
            )
        else:
            self.replay.run(playing=False)
            self._show_present(animate=False)
            self.setFocus()

    def _end_replay(self) -> None:
        if self.watch.isChecked():
            self.watch.trigger()

    def _take_back(self) -> None:
        self._end_replay()
        self.bot_bar.clear_news()  # the bots begin anew
        self.table.take_back()

    def _restart(self) -> None:
        match, shared = self.match, self.table.shared_screen
        begun = match.outcome is None and any(seat in match.people for seat, _ in match.log)
        if begun and (shared or not match.game.takes_back):
            why = "It is the other player's match too." if shared else "That cannot be taken back."
            if ask(self, f"Begin this match again? {why}", "Restart") != "Restart":
                return
        self._end_replay()
        if not match.game.takes_back:  # a new seed, so that it cannot be learnt by heart
            self._begin_with(match.level)
            return
        if level := self.board.level_to_restart():
            self._begin_with(level)
            return
        if self._record is None:
            record_bests(self.match)
        self.bot_bar.clear_news()
        self.table.restart()
        self.setFocus()

    def _change_seats(self) -> None:
        under_way = self.match.outcome is None and self._steps() > 0
        accept = "End This Match and Play" if under_way else "Play"
        if seats := choose_lineup(self, self.match.level, self._purpose, self.match.seats, accept):
            self._replace(self.match.level, lambda: new_match(self.match.level, seats))

    def _begin_with(self, level: Level) -> None:
        match = self.match
        seed = match.seed if match.game.takes_back else secrets.randbits(32)
        self._replace(level, lambda: Match(match.game, level, match.seats, seed))

    def _replace(self, level: Level, make: Callable[[], Match]) -> None:
        try:
            self.replaced.emit(make())
        except Refused as error:
            complain(self, f"{level.title} cannot be played: {error}.")

    def _show_results(self) -> None:
        view = self.table.view()
        self.results = Results(
            self,
            self.match,
            self.board.headline(view),
            lambda seat: self.board.verdict(view, seat),
            self._record or "",
            [self.restart, self.watch, *self.eyes.reveal, self.leave],
        )
        if self._just_ended:
            self._just_ended = False
            sound_the_end(self.match)
        self.results.show()
        self._place_results()

    def _renew_results(self) -> None:
        if self.results:
            self._hide_results()
            self._show_results()

    def _hide_results(self) -> None:
        self._results_due.stop()
        if self.results:
            self.results.hide()
            self.results.deleteLater()
            self.results = None

    def _place_results(self) -> None:
        if self.results:
            self.results.adjustSize()
            self.results.move(self.rect().center() - self.results.rect().center())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_results()
