"""The window of a network match, for the host and the guests alike."""

from typing import Any

from PySide6.QtCore import QDeadlineTimer, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QSizePolicy,
    QStackedWidget,
    QToolBar,
    QVBoxLayout,
    QWidget,
)

from model.core.errors import Refused, as_sentence, one_line
from model.core.seats import default_seat
from model.files.matches import decode_match
from model.net.messages import Ready, Turn
from play.app.application import APP_NAME
from play.audio.playback import play_sound
from play.match.board import Board, create_board
from play.match.bot_bar import BotBar
from play.match.results import ResultsOverlay, play_end_sound
from play.match.results_card import ResultsCard
from play.match.window import MatchWindow
from play.net.chat import ChatPanel
from play.net.client import Client
from play.net.controller import GuestController, RemoteMatch
from play.net.host import Host
from play.net.lobby import LobbyPage
from play.ui.help import show_help
from play.ui.widgets import add_action, add_mute_action, confirm, label, show_error


class RoomWindow(MatchWindow):
    """Shows the lobby or the board, beside the chat. It owns the client, and the host if any.

    All that is on its home page. A `MatchPage` is used only to replay a finished match.
    """

    def __init__(self, client: Client, host: Host | None = None) -> None:
        super().__init__(home := QWidget(), "Table", "lineup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(False)
        self.setWindowTitle(
            f"{'Hosting' if host else 'Guest'} at {client.invitation.endpoint} – {APP_NAME}"
        )
        self.client, self.host, self._home = client, host, home
        self.controller: GuestController | None = None
        self.board: Board | None = None
        self.lobby, self.chat = LobbyPage(client, host), ChatPanel(client, self._focus_page)
        self.status = label(bold=True)
        self._deadline: QDeadlineTimer | None = None
        self._end_reason, self._stack = "", QStackedWidget()
        self._stack.addWidget(self.lobby)
        self.results_overlay = ResultsOverlay(self._stack, self._make_results_card)
        self.seats_action = add_action(
            home, "Seats", self._show_board_or_lobby, "Ctrl+L", "seats", checked=False
        )
        self.rematch_action = add_action(home, "Rematch", self._ask_for_rematch, (), "restart")
        self.replay_action = add_action(home, "Replay", self._show_replay, (), "replay")
        self.leave_action = add_action(home, "Leave", self.close, "Ctrl+W", "back")
        chat_action = add_action(home, "Chat", self._toggle_chat, "Ctrl+T", "chat")
        self._bar = self._make_tool_bar(
            [self.seats_action, self.replay_action, chat_action, add_mute_action(home)]
        )
        layout, row = QVBoxLayout(home), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._bar)
        layout.addLayout(row, 1)
        row.addWidget(self._stack, 1)
        row.addWidget(self.chat)
        self._countdown_timer = QTimer(self, interval=250)
        self._countdown_timer.timeout.connect(self._show_status)
        for each in filter(None, (client, host)):
            each.setParent(self)
        client.changed.connect(self._show_status)
        client.turn_received.connect(self._on_turn)
        client.ended.connect(self._on_ended)
        if host:
            host.error_occurred.connect(lambda why: show_error(self, why))
            self.bot_bar = BotBar(home, self._stack, host.bot_runner)
        self._show_status()

    def _make_tool_bar(self, actions: list[QAction]) -> QToolBar:
        bar = QToolBar()
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(QSize(20, 20))
        self.status.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.status.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.status.setMinimumWidth(1)
        bar.addAction(self.leave_action)
        bar.addSeparator()
        self._status_action = bar.addWidget(self.status)
        bar.addActions(
            [*actions, add_action(self._home, "How to Play", self._show_help, "F1", "help")]
        )
        return bar

    def _show_help(self) -> None:
        if self.client.level:
            show_help(self, self.client.level.game)

    def _on_turn(self, turn: Turn, view: Any) -> None:
        last = self.controller.match.turn if self.controller else None
        if self.controller and last and last.match == turn.match and last.step <= turn.step:
            self.controller.receive(turn, view)
        else:
            self._set_board(turn, view)
        self._deadline = None if turn.seconds is None else QDeadlineTimer(1000 * turn.seconds)
        if self._deadline:
            self._countdown_timer.start()
        else:
            self._countdown_timer.stop()
        self._show_status()

    def _clear_board(self) -> None:
        self.leave_match()
        self.results_overlay.hide()
        if self.board and self.controller:
            self.board.shut_down()
            self.board.deleteLater()
            self.controller.deleteLater()
        self.board = self.controller = None
        self._stack.setCurrentWidget(self.lobby)

    def _set_board(self, turn: Turn, view: Any) -> None:
        level, lobby = self.client.level, self.client.lobby
        assert level and lobby
        self._clear_board()
        seats = [status.guest or default_seat(n) for n, status in enumerate(lobby.places)]
        match = RemoteMatch(level, seats, lobby.yours)
        match.add_turn(turn, view)
        self.controller = GuestController(match, self.client, self)
        self.board = create_board(self.controller)
        self._stack.addWidget(self.board)
        self._bar.insertActions(self._status_action, self.board.toolbar_actions)
        self.controller.changed.connect(self._show_view)
        self.controller.hold_released.connect(self._schedule_results)
        self.seats_action.setChecked(False)
        self._show_board_or_lobby()
        self._show_view(animate=False)

    def _show_view(self, animate: bool) -> None:
        assert self.board and self.controller
        self.board.show_view(self.controller.view(), animate, live=True)
        if animate and self.controller.match.outcome:
            play_end_sound(self.controller.match)
        elif self.controller.can_act and not self.isActiveWindow():
            play_sound("call")
            QApplication.alert(self)
        self._schedule_results()

    def _schedule_results(self) -> None:
        if self.board:
            self.results_overlay.schedule(self.board)

    def _make_results_card(self) -> ResultsCard | None:
        board = self.board
        if not (board and board.controller.match.outcome) or self.seats_action.isChecked():
            return None
        actions = (self.rematch_action, self.replay_action, self.leave_action)
        return ResultsCard(self._stack, board, [each for each in actions if each.isEnabled()])

    def _show_board_or_lobby(self) -> None:
        at_the_board = self.board is not None and not self.seats_action.isChecked()
        self._stack.setCurrentWidget(self.board if self.board and at_the_board else self.lobby)
        if self.board:
            self.board.setEnabled(at_the_board)  # so that a hidden board's keys are off
        self.results_overlay.show()
        self._focus_page()

    def _focus_page(self) -> None:
        (self._stack.currentWidget() or self).setFocus()

    def _toggle_chat(self) -> None:
        """Focus the chat. If it has the focus already, hide it, to make room on a small screen."""
        self.chat.setHidden(self.chat.field.hasFocus())
        if self.chat.isHidden():
            self._focus_page()
        else:
            self.chat.field.setFocus()

    def _ask_for_rematch(self) -> None:
        self.client.send(Ready(True))
        self.seats_action.setChecked(True)
        self._show_board_or_lobby()

    def _show_replay(self) -> None:
        try:
            match = self.host.room.match if self.host else decode_match(self.client.record or b"")
        except Refused as error:
            show_error(self, f"The host's record cannot be played: {error}.")
            return
        if match and match.outcome:
            self.play(match)
            assert self.page
            self.page.show_replay_only()

    def _on_ended(self, why: str) -> None:
        self._end_reason = as_sentence(why)
        if self.client.lobby is None:
            self.lobby.heading.setText("You could not join")
            self.lobby.description.setText(self._end_reason)

    def _show_status(self) -> None:
        client, lobby, parts = self.client, self.client.lobby, []
        over = bool(lobby and lobby.match and not lobby.playing)
        if lobby and self.controller and self.controller.match.turn.match != lobby.match:
            self._clear_board()  # a secret game's watcher gets no new board until the end
        if self._end_reason or not client.is_connected:
            parts = [
                self._end_reason or ("The host is away. Calling again…" if lobby else "Calling…")
            ]
        elif lobby and lobby.playing:
            away = [
                p.guest.name for p in lobby.places if p.guest and not (p.guest.bot or p.present)
            ]
            parts = [f"Away: {', '.join(away)}"] if away else []
            if self._deadline:
                parts.append(f"{-(-self._deadline.remainingTime() // 1000)} s left")
        elif (
            lobby
            and over
            and (ready := [p.guest.name for p in lobby.places if p.guest and p.ready])
        ):
            parts = [f"Ready for a rematch: {', '.join(ready)}"]
        self.status.setText(
            " · ".join(parts) or (one_line(client.level.title) if client.level else "")
        )
        self.seats_action.setEnabled(self.board is not None)
        self.replay_action.setEnabled(over and bool(self.host or client.record))
        self.rematch_action.setEnabled(
            over and client.is_connected and bool(lobby and lobby.yours is not None)
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        lobby = self.client.lobby
        if (
            lobby
            and lobby.playing
            and not self.client.has_ended
            and (self.host or lobby.yours is not None)
        ):
            for_host = "The match is kept: open it from the library to host it again."
            why = for_host if self.host else "Your seat waits for you, with the same invitation."
            if not confirm(self, f"Leave in mid-match? {why}", "Leave"):
                event.ignore()
                return
        self.leave_match()
        if self.board:
            self.board.shut_down()
        self.client.leave()
        if self.host:
            self.host.close()
