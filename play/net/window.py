"""The window of an evening over the network, for the host and the guests alike."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QDeadlineTimer, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from model.core.errors import Refused, one_line
from model.core.match import Match
from model.core.seats import default_seat
from model.files.matches import decode_match
from model.net.messages import Turn
from play.app.application import APP_NAME
from play.audio.playback import play_sound
from play.championship.store import add_hosted_match
from play.match.board import Board, create_board
from play.match.bot_bar import BotBar
from play.match.results import play_end_sound
from play.match.window import MatchWindow
from play.net import text
from play.net.banner import ConnectionBanner
from play.net.chat import ChatPanel
from play.net.client import Client
from play.net.controller import GuestController, RemoteMatch, resigned_seats
from play.net.host import Host
from play.net.lobby import LobbyPage
from play.net.rejoin_keeper import RejoinKeeper
from play.net.room_results import RoomResults
from play.net.tool_bar import RoomToolBar
from play.ui.help import show_help
from play.ui.widgets import add_action, add_mute_action, confirm, show_error, showing_errors


class RoomWindow(MatchWindow):
    """Shows the lobby or the board, beside the chat. It owns the client, and the host if any.

    All that is on its home page. A `MatchPage` is used only to replay a finished match.
    """

    def __init__(self, client: Client, host: Host | None = None) -> None:
        super().__init__(home := QWidget(), "Back", "lineup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(False)
        self.setWindowTitle(
            f"{'Hosting' if host else 'Guest'} at {client.invitation.endpoint} – {APP_NAME}"
        )
        self.client, self.host = client, host
        self.controller: GuestController | None = None
        self.board: Board | None = None
        self.lobby, self.chat = LobbyPage(client, host), ChatPanel(client, self._focus_page)
        self.banner = ConnectionBanner()
        self._rejoin_keeper = None if host else RejoinKeeper(client)
        self._has_played_end_sound = False
        self._deadline: QDeadlineTimer | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self.lobby)
        self.seats_action = add_action(
            home, "Lobby", self._show_board_or_lobby, "match.seats", "seats", checked=False
        )
        self.resign_action = add_action(home, "Resign", self._resign, "", "resign")
        self.replay_action = add_action(home, "Replay", self._show_replay, "", "replay")
        self.leave_action = add_action(home, "Leave", self.close, "program.close", "back")
        chat_action = add_action(home, "Chat", self._toggle_chat, "match.chat", "chat")
        self._bar = RoomToolBar(
            self.leave_action,
            [
                self.resign_action,
                self.seats_action,
                self.replay_action,
                chat_action,
                add_mute_action(home),
                add_action(home, "How to Play", self._show_help, "program.help", "help"),
            ],
        )
        self.status = self._bar.status
        self.results = RoomResults(
            home, client, bool(host), [self.replay_action, self.leave_action]
        )
        self.results.lobby_requested.connect(self._show_lobby)
        if self.lobby.controls:
            self.results.level_requested.connect(self.lobby.controls.choose_level)
        layout, row = QVBoxLayout(home), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._bar)
        layout.addWidget(self.banner)
        layout.addLayout(row, 1)
        row.addWidget(self._stack, 1)
        row.addWidget(self.chat)
        self._countdown_timer = QTimer(self, interval=250)
        self._countdown_timer.timeout.connect(self._show_status)
        for each in filter(None, (client, host)):
            each.setParent(self)
        client.changed.connect(self._on_room_changed)
        client.turn_received.connect(self._on_turn)
        if host:
            host.error_occurred.connect(lambda why: show_error(self, why))
            host.match_finished.connect(self._add_to_championship)
            self.bot_bar = BotBar(home, self._stack, host.bot_runner)
        self._refresh()

    def _add_to_championship(self, match: Match, pack_path: Path | None) -> None:
        with showing_errors(self):
            add_hosted_match(match, pack_path)

    def _show_help(self) -> None:
        if self.client.level:
            show_help(self, self.client.level.game)

    def _on_turn(self, turn: Turn, view: Any) -> None:
        if self.controller and self._continues_board(turn):
            self.controller.receive(turn, view)
        else:
            self._set_board(turn, view)
        self._deadline = None if turn.seconds is None else QDeadlineTimer(1000 * turn.seconds)
        if self._deadline:
            self._countdown_timer.start()
        else:
            self._countdown_timer.stop()
        self._refresh()

    def _continues_board(self, turn: Turn) -> bool:
        """Return whether a turn follows on from those of the board, and fits its seats."""
        assert self.controller and self.client.lobby
        match, lobby = self.controller.match, self.client.lobby
        same_seats = (match.own_seat, len(match.seats)) == (lobby.yours, len(lobby.places))
        return same_seats and match.turn.match == turn.match and match.turn.step <= turn.step

    def _clear_board(self) -> None:
        self.leave_match()
        self.results.set_board(None)
        self._bar.show_board_actions(())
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
        match.resigned = resigned_seats(self.client)
        self._has_played_end_sound = turn.outcome is not None
        self.controller = GuestController(match, self.client, self)
        self.board = create_board(self.controller)
        self._stack.addWidget(self.board)
        self.results.set_board(self.board)
        self.controller.changed.connect(self._show_view)
        self.controller.hold_released.connect(self.results.schedule)
        self.seats_action.setChecked(False)
        self._show_board_or_lobby()
        self._show_view(animate=False)

    def _show_view(self, animate: bool) -> None:
        assert self.board and self.controller
        self.board.show_view(self.controller.view(), animate, live=True)
        if self.controller.match.outcome and not self._has_played_end_sound:
            self._has_played_end_sound = True
            play_end_sound(self.controller.match)
        elif self.controller.can_act and not self.isActiveWindow():
            play_sound("call")
            QApplication.alert(self)
        self.results.schedule()

    def _show_board_or_lobby(self) -> None:
        at_the_board = self.board is not None and not self.seats_action.isChecked()
        self._stack.setCurrentWidget(self.board if self.board and at_the_board else self.lobby)
        if self.board:
            self.board.setEnabled(at_the_board)  # so that a hidden board's keys are off
            self._bar.show_board_actions(self.board.toolbar_actions if at_the_board else ())
        self._refresh()
        self.results.overlay.show()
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

    def _show_lobby(self) -> None:
        self.seats_action.setChecked(True)
        self._show_board_or_lobby()

    def _resign(self) -> None:
        number = self.client.lobby and self.client.lobby.match
        question = "Resign this match? You are placed last and get no points, but stay in the room."
        # The match may end, and another begin, while the question is open.
        is_sure = confirm(self, question, "Resign")
        if is_sure and self.client.lobby and self.client.lobby.match == number:
            self.client.resign()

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

    def _on_room_changed(self) -> None:
        client, lobby = self.client, self.client.lobby
        if lobby and self.controller and client.turn:
            has_missed_end = not (lobby.playing or client.turn.outcome)
            # A secret game's watcher gets no new board until the end.
            if has_missed_end or self.controller.match.turn.match != lobby.match:
                self._clear_board()
        self._refresh()

    def _refresh(self) -> None:
        self._show_status()
        self.banner.show_text(text.connection_text(self.client))
        self._enable_actions()
        self._bar.fit_captions()
        self.results.refresh()

    def _show_status(self) -> None:
        seconds = -(-self._deadline.remainingTime() // 1000) if self._deadline else None
        at_the_board = self.controller and not self.seats_action.isChecked()
        level = self.controller.match.level if self.controller and at_the_board else None
        self.status.setText(
            text.status_text(self.client, seconds) or (one_line(level.title) if level else "")
        )

    def _enable_actions(self) -> None:
        client, lobby = self.client, self.client.lobby
        is_playing = bool(lobby and lobby.playing)
        has_record = bool(self.host.room.match if self.host else client.record)
        self.seats_action.setEnabled(self.board is not None)
        self.resign_action.setVisible(client.can_resign)
        self.replay_action.setVisible(not is_playing)
        self.replay_action.setEnabled(has_record and not is_playing)

    def _leaving_question(self) -> str:
        """Return what to ask before the window closes, or "" if nothing would be lost."""
        client, lobby = self.client, self.client.lobby
        if lobby is None or client.has_ended:
            return ""
        if self.host and lobby.playing:
            return (
                "Leave in mid-match? The match is kept: open it from the library to host it again."
            )
        if self.host:
            room = self.host.room
            if room.seating.present.keys() - {client.ticket}:
                return "Leave? That ends the evening for your guests too."
            is_in_pack = room.match and room.evening.pack_path
            return "Leave? That ends the evening, with the pack unfinished." if is_in_pack else ""
        if lobby.playing and lobby.yours not in (None, *resigned_seats(client)):
            return "Leave in mid-match? Your seat waits for you, with the same invitation."
        return ""

    def closeEvent(self, event: QCloseEvent) -> None:
        if (question := self._leaving_question()) and not confirm(self, question, "Leave"):
            event.ignore()
            return
        self.leave_match()
        if self.board:
            self.board.shut_down()
        if self._rejoin_keeper and not self.client.has_ended:
            self._rejoin_keeper.forget()
        self.client.leave()
        if self.host:
            self.host.close()
