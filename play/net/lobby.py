"""The page that lists the seats of a network match, before it and during it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from model.core.errors import Refused, one_line
from model.core.registry import game_of, title_of
from model.net.messages import Lobby, Ready, SeatStatus, SetProfile
from model.net.room import Room
from play.match.base_controller import seat_name
from play.net.client import Client
from play.net.host import Host
from play.net.hosting import LOOPBACK
from play.net.profile import ProfileEditor
from play.ui.icons import badge_pixmap
from play.ui.spin_boxes import IntSpinBox
from play.ui.widgets import confirm, label, scaled_font, show_error

_SECRECY_NOTE = (
    "The host's computer knows the whole map. Each player is sent only what they see, and watchers "
    "nothing until it is over."
)


def seat_status_text(status: SeatStatus, playing: bool) -> str:
    """Return the few words beside a seat's name, such as "Away" or "Not ready"."""
    if status.guest is None or status.guest.bot:
        return "" if status.guest else "Waiting for a guest"
    if status.removed:
        return "Removed; a bot plays"
    if not status.present:
        return "Away; a bot plays" if status.stand_in else "Away"
    return "Here" if playing else "✓ Ready" if status.ready else "Not ready"


class _LobbyRow(QWidget):
    """One seat in the lobby, with the host's controls for it."""

    def __init__(self) -> None:
        super().__init__()
        self.badge, self.name, self.status = (
            label(),
            label(size=1.15, bold=True),
            label(faint=True),
        )
        self.played_by, self.stand_in_button, self.remove_button = (
            QComboBox(),
            QPushButton(),
            QPushButton("Remove"),
        )
        self.badge.setFixedSize(32, 32)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (
            self.badge,
            self.name,
            self.status,
            self.played_by,
            self.stand_in_button,
            self.remove_button,
        ):
            row.addWidget(widget, stretch=1 if widget is self.status else 0)


class LobbyPage(QWidget):
    """Shows the seats, the guest's profile and the Ready button. A host also gets controls."""

    def __init__(self, client: Client, host: Host | None) -> None:
        super().__init__()
        self._client, self._host = client, host
        self.heading, self.description = (
            label("Calling the host…", 1.9, bold=True, wrap=True),
            label(wrap=True),
        )
        self.rows, self.profile = [_LobbyRow() for _ in range(8)], ProfileEditor()
        self.ready_button = QPushButton("I Am Ready")
        self.ready_button.setCheckable(True)
        self.ready_button.setFont(scaled_font(self.font(), 1.15))
        self.ready_button.setMinimumHeight(38)
        self.ready_button.clicked.connect(lambda on: client.send(Ready(on)))
        self.profile.changed.connect(self._send_profile)
        self.seat_count, self.turn_seconds = (
            IntSpinBox(),
            IntSpinBox(minimum=0, maximum=3600, singleStep=10),
        )
        self.remove_watchers_button = QPushButton("Remove Watchers")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(36, 20, 24, 16)
        layout.addWidget(self.heading)
        layout.addWidget(self.description)
        if host:
            self._add_host_controls(layout, host)
        for widget in (*self.rows, self.profile, self.ready_button):
            layout.addWidget(widget)
            widget.hide()
        layout.insertStretch(layout.count() - 2)
        self.setFocusProxy(self.ready_button)
        client.changed.connect(self._refresh)

    def _add_host_controls(self, layout: QVBoxLayout, host: Host) -> None:
        config, game = host.config, host.room.game
        self.invitation, copy = (
            QLineEdit(str(config.invitation), readOnly=True),
            QPushButton("Copy"),
        )
        self.invitation.setCursorPosition(0)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(self.invitation.text()))
        reach = ": only this computer can join" if config.bind == LOOPBACK else ""
        self.seat_count.setRange(game.seat_counts[0], game.seat_counts[-1])
        self.turn_seconds.setSpecialValueText("None")
        self.turn_seconds.setToolTip("Seconds for a turn. When they are up, a bot makes that move")
        self.seat_count.valueChanged.connect(
            lambda n: self._change_room(lambda room: room.set_seats(n))
        )
        self.turn_seconds.valueChanged.connect(
            lambda seconds: self._change_room(lambda room: setattr(room.state, "clock", seconds))
        )
        first, second = QHBoxLayout(), QHBoxLayout()
        for row, text, field in (
            (first, "Invitation", self.invitation),
            (second, "Seats", self.seat_count),
            (second, "Turn clock", self.turn_seconds),
        ):
            field.setAccessibleName(text)
            row.addWidget(label(text))
            row.addWidget(field)
        for box in (self.seat_count, self.turn_seconds):
            box.setKeyboardTracking(False)
        first.addWidget(copy)
        second.addWidget(self.remove_watchers_button)
        second.addStretch()
        own_ticket = self._client.ticket
        self.remove_watchers_button.clicked.connect(
            lambda: self._change_room(lambda r: r.remove_watchers(own_ticket))
        )
        second.addWidget(
            label(f"Listening on {config.bind}, port {config.port}{reach}", faint=True)
        )
        layout.addLayout(first)
        layout.addLayout(second)
        for seat, each in enumerate(self.rows):
            each.played_by.setAccessibleName(f"Who takes seat {seat + 1}")
            each.played_by.addItem("Open for a guest", None)
            for bot in game.bots:
                each.played_by.addItem(f"{bot.title()} bot", bot)
            each.played_by.activated.connect(partial(self._set_bot, seat))
            each.stand_in_button.clicked.connect(partial(self._toggle_stand_in, seat))
            each.remove_button.clicked.connect(partial(self._remove_guest, seat))

    def _change_room(self, change: Callable[[Room], object]) -> None:
        assert self._host
        try:
            self._host.change_room(change)
        except Refused as error:
            show_error(self, f"That cannot be done: {error}.")
            self._refresh()

    def _set_bot(self, seat: int, index: int) -> None:
        self._change_room(
            lambda room: room.set_bot(seat, self.rows[seat].played_by.itemData(index))
        )

    def _toggle_stand_in(self, seat: int, checked: bool = False) -> None:
        self._change_room(lambda room: setattr(c := room.slots[seat], "stand_in", not c.stand_in))

    def _remove_guest(self, seat: int, checked: bool = False) -> None:
        question = f"Remove {self.rows[seat].name.text()}? They cannot come back."
        if confirm(self, question, "Remove"):
            self._change_room(lambda room: room.remove_guest(seat))

    def _send_profile(self) -> None:
        self._client.guest = self.profile.guest()
        self._client.send(SetProfile(self._client.guest))

    def _refresh(self) -> None:
        level, lobby = self._client.level, self._client.lobby
        if not (level and lobby):
            return
        self.heading.setText(one_line(level.title)[:80])
        sentences = [f"{title_of(level.game)}."]
        if game_of(level).hidden_information:
            sentences.append(_SECRECY_NOTE)
        if lobby.clock:
            sentences.append(f"A turn may take {lobby.clock} s.")
        if lobby.yours is None:
            sentences.append("You are watching.")
        if not lobby.playing:
            sentences.append("It begins when everyone is ready.")
        self.description.setText(" ".join(sentences))
        for seat, row in enumerate(self.rows):
            row.setVisible(seat < len(lobby.places))
            if seat < len(lobby.places):
                self._show_row(row, seat, lobby)
        self.profile.setVisible(not lobby.playing)
        self.ready_button.setVisible(lobby.yours is not None and not lobby.playing)
        self.ready_button.setChecked(lobby.yours is not None and lobby.places[lobby.yours].ready)
        self.ready_button.setText("Ready for a Rematch" if lobby.match else "I Am Ready")
        other_watchers = len(lobby.watchers) - (1 if lobby.yours is None else 0)
        self.remove_watchers_button.setEnabled(other_watchers > 0)
        self.seat_count.setEnabled(not lobby.playing)
        for box, value in ((self.seat_count, len(lobby.places)), (self.turn_seconds, lobby.clock)):
            with QSignalBlocker(box):
                box.setValue(value)

    def _show_row(self, row: _LobbyRow, seat: int, lobby: Lobby) -> None:
        status, hosting = lobby.places[seat], self._host is not None
        person = bool(status.guest and not status.guest.bot)
        if status.guest:
            row.badge.setPixmap(badge_pixmap(status.guest, 32))
        else:
            row.badge.clear()
        name = seat_name(status.guest) if status.guest else f"Seat {seat + 1}"
        row.name.setText(f"{name} (you)" if seat == lobby.yours else name)
        row.status.setText(seat_status_text(status, lobby.playing))
        row.played_by.setVisible(hosting and not person and not lobby.playing)
        row.played_by.setCurrentIndex(
            max(0, row.played_by.findData(status.guest and status.guest.bot))
        )
        away = not (status.present or status.removed) and not (status.guest and status.guest.bot)
        row.stand_in_button.setVisible(hosting and away and lobby.playing)
        row.stand_in_button.setText("Wait for Them" if status.stand_in else "Let a Bot Play")
        row.remove_button.setVisible(
            hosting and person and seat != lobby.yours and not status.removed
        )
