"""The window of a network match, for the host and the guests alike."""

from typing import Any

from PySide6.QtCore import QDeadlineTimer, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QSizePolicy,
    QStackedWidget,
    QToolBar,
    QVBoxLayout,
    QWidget,
)

from model.errors import Refused, as_sentence, one_line
from model.files.matches import decode_match
from model.net.messages import Ready, Turn
from model.seats import plain_seat
from play.app import NAME
from play.board import Board
from play.botbar import BotBar
from play.games import presentation_of
from play.help import show_help
from play.net.caller import Caller
from play.net.chat import Chat
from play.net.host import Host
from play.net.lobby import LobbyPage
from play.net.table import GuestTable, SeenMatch
from play.results import Results, sound_the_end
from play.sound import play_sound
from play.stage import Stage
from play.widgets import ask, command, complain, label, mute_command

_LAST_MOVE_MS = 700  # the results wait this long, so that the finish can be seen


class TableWindow(Stage):
    """Shows the lobby or the board, beside the chat. It owns the client, and the host if any.

    All that is on its home page. A `MatchPage` is used only to replay a finished match.
    """

    def __init__(self, client: Caller, host: Host | None = None) -> None:
        super().__init__(home := QWidget(), "Table", "lineup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(False)
        self.setWindowTitle(
            f"{'Hosting' if host else 'Guest'} at {client.invitation.where} – {NAME}"
        )
        self.caller, self.host, self._home = client, host, home
        self.table: GuestTable | None = None
        self.board: Board | None = None
        self.results: Results | None = None
        self.lobby, self.chat = LobbyPage(client, host), Chat(client, self._focus)
        self.status = label(bold=True)
        self._deadline: QDeadlineTimer | None = None
        self._end, self._front = "", QStackedWidget()
        self._front.addWidget(self.lobby)
        self.to_seats = command(home, "Seats", self._turn_page, "Ctrl+L", "seats", checked=False)
        self.rematch = command(home, "Rematch", self._ask_for_rematch, (), "restart")
        self.replay = command(home, "Replay", self._replay, (), "replay")
        self.leave = command(home, "Leave", self.close, "Ctrl+W", "back")
        chat_action = command(home, "Chat", self._talk, "Ctrl+T", "chat")
        self._bar = self._tool_bar([self.to_seats, self.replay, chat_action, mute_command(home)])
        layout, row = QVBoxLayout(home), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._bar)
        layout.addLayout(row, 1)
        row.addWidget(self._front, 1)
        row.addWidget(self.chat)
        self._ticker, self._results_due = QTimer(self, interval=250), QTimer(self, singleShot=True)
        self._ticker.timeout.connect(self._show_status)
        self._results_due.timeout.connect(self._show_results)
        for each in filter(None, (client, host)):
            each.setParent(self)
        client.changed.connect(self._show_status)
        client.turned.connect(self._take)
        client.ended.connect(self._ended)
        if host:
            host.troubled.connect(lambda why: complain(self, why))
            self.bot_bar = BotBar(home, self._front, host.thinker)
        self._show_status()

    def _tool_bar(self, actions: list[QAction]) -> QToolBar:
        bar = QToolBar()
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(QSize(20, 20))
        self.status.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.status.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.status.setMinimumWidth(1)
        bar.addAction(self.leave)
        bar.addSeparator()
        self._middle = bar.addWidget(self.status)
        bar.addActions([*actions, command(self._home, "How to Play", self._help, "F1", "help")])
        return bar

    def _help(self) -> None:
        if self.caller.level:
            show_help(self, self.caller.level.game)

    def _take(self, turn: Turn, view: Any) -> None:
        last = self.table.match.turn if self.table else None
        if self.table and last and last.match == turn.match and last.step <= turn.step:
            self.table.receive(turn, view)
        else:
            self._set_board(turn, view)
        self._deadline = None if turn.seconds is None else QDeadlineTimer(1000 * turn.seconds)
        if self._deadline:
            self._ticker.start()
        else:
            self._ticker.stop()
        self._show_status()

    def _clear_board(self) -> None:
        self.leave_match()
        self._hide_results()
        if self.board and self.table:
            self.board.shut()
            self.board.deleteLater()
            self.table.deleteLater()
        self.board = self.table = None
        self._front.setCurrentWidget(self.lobby)

    def _set_board(self, turn: Turn, view: Any) -> None:
        level, lobby = self.caller.level, self.caller.lobby
        assert level and lobby
        self._clear_board()
        seats = [status.guest or plain_seat(n) for n, status in enumerate(lobby.places)]
        match = SeenMatch(level, seats, lobby.yours)
        match.learn(turn, view)
        self.table = GuestTable(match, self.caller, self)
        self.board = presentation_of(level).board(self.table)
        self._front.addWidget(self.board)
        self._bar.insertActions(self._middle, self.board.commands)
        self.table.changed.connect(self._show_view)
        self.table.freed.connect(self._await_results)
        self.to_seats.setChecked(False)
        self._turn_page()
        self._show_view(animate=False)

    def _show_view(self, animate: bool) -> None:
        assert self.board and self.table
        self.board.show_view(self.table.view(), animate, live=True)
        if animate and self.table.match.outcome:
            sound_the_end(self.table.match)
        elif self.table.person_to_act and not self.isActiveWindow():
            play_sound("call")
            QApplication.alert(self)
        self._await_results()

    def _await_results(self) -> None:
        if self.board and self.table and self.table.match.outcome and not self.table.held:
            self._results_due.start(max(_LAST_MOVE_MS, self.board.step_ms))

    def _show_results(self) -> None:
        board, controller = self.board, self.table
        self._hide_results()
        if board and controller and controller.match.outcome and not self.to_seats.isChecked():
            view = controller.view()
            actions = [a for a in (self.rematch, self.replay, self.leave) if a.isEnabled()]
            self.results = Results(
                self._front,
                controller.match,
                "",
                lambda seat: board.verdict(view, seat),
                "",
                actions,
            )
            self.results.show()
            self._place_results()

    def _hide_results(self) -> None:
        self._results_due.stop()
        if results := self.results:
            self.results = None
            results.hide()
            results.deleteLater()

    def _place_results(self) -> None:
        if self.results:
            self.results.adjustSize()
            self.results.move(self._front.rect().center() - self.results.rect().center())

    def _turn_page(self) -> None:
        at_the_board = self.board is not None and not self.to_seats.isChecked()
        self._front.setCurrentWidget(self.board if self.board and at_the_board else self.lobby)
        if self.board:
            self.board.setEnabled(at_the_board)  # so that a hidden board's keys are off
        self._show_results()
        self._focus()

    def _focus(self) -> None:
        (self._front.currentWidget() or self).setFocus()

    def _talk(self) -> None:
        """Focus the chat. If it has the focus already, hide it, to make room on a small screen."""
        self.chat.setHidden(self.chat.field.hasFocus())
        if self.chat.isHidden():
            self._focus()
        else:
            self.chat.field.setFocus()

    def _ask_for_rematch(self) -> None:
        self.caller.send(Ready(True))
        self.to_seats.setChecked(True)
        self._turn_page()

    def _replay(self) -> None:
        try:
            match = self.host.room.match if self.host else decode_match(self.caller.record or b"")
        except Refused as error:
            complain(self, f"The host's record cannot be played: {error}.")
            return
        if match and match.outcome:
            self.play(match)
            assert self.page
            self.page.only_watch()

    def _ended(self, why: str) -> None:
        self._end = as_sentence(why)
        if self.caller.lobby is None:
            self.lobby.heading.setText("You could not join")
            self.lobby.words.setText(self._end)

    def _show_status(self) -> None:
        client, lobby, parts = self.caller, self.caller.lobby, []
        over = bool(lobby and lobby.match and not lobby.playing)
        if lobby and self.table and self.table.match.turn.match != lobby.match:
            self._clear_board()  # a secret game's watcher gets no new board until the end
        if self._end or not client.connected:
            parts = [self._end or ("The host is away. Calling again…" if lobby else "Calling…")]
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
        self.to_seats.setEnabled(self.board is not None)
        self.replay.setEnabled(over and bool(self.host or client.record))
        self.rematch.setEnabled(
            over and client.connected and bool(lobby and lobby.yours is not None)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_results()

    def closeEvent(self, event: QCloseEvent) -> None:
        lobby = self.caller.lobby
        if (
            lobby
            and lobby.playing
            and not self.caller.over
            and (self.host or lobby.yours is not None)
        ):
            for_host = "The match is kept: open it from the library to host it again."
            why = for_host if self.host else "Your seat waits for you, with the same invitation."
            if ask(self, f"Leave in mid-match? {why}", "Leave") != "Leave":
                event.ignore()
                return
        self.leave_match()
        if self.board:
            self.board.shut()
        self.caller.leave()
        if self.host:
            self.host.close()
