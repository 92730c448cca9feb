"""The page that lists the seats of a network match, before it and during it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from model.errors import Refused, one_line
from model.games import game_of, title_of
from model.net.messages import Dress, Lobby, Place, Ready
from model.net.room import Room
from play.art import badge
from play.net.caller import Caller
from play.net.host import Host
from play.net.hosting import LOOPBACK
from play.net.profile import Profile
from play.numbers import WholeBox
from play.table import seat_name
from play.widgets import ask, complain, label, resized

_SECRET = (
    "The host's computer knows the whole map. Each player is sent only what they see, and watchers "
    "nothing until it is over."
)


def standing(status: Place, playing: bool) -> str:
    """Return the few words beside a seat's name, such as "Away" or "Not ready"."""
    if status.guest is None or status.guest.bot:
        return "" if status.guest else "Waiting for a guest"
    if status.removed:
        return "Removed; a bot plays"
    if not status.present:
        return "Away; a bot plays" if status.stand_in else "Away"
    return "Here" if playing else "✓ Ready" if status.ready else "Not ready"


class _Row(QWidget):
    """One seat in the lobby, with the host's controls for it."""

    def __init__(self) -> None:
        super().__init__()
        self.picture, self.name, self.state = (
            label(),
            label(size=1.15, bold=True),
            label(faint=True),
        )
        self.kind, self.stand_in, self.remove = QComboBox(), QPushButton(), QPushButton("Remove")
        self.picture.setFixedSize(32, 32)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.picture, self.name, self.state, self.kind, self.stand_in, self.remove):
            row.addWidget(widget, stretch=1 if widget is self.state else 0)


class LobbyPage(QWidget):
    """Shows the seats, the guest's profile and the Ready button. A host also gets controls."""

    def __init__(self, client: Caller, host: Host | None) -> None:
        super().__init__()
        self._caller, self._host = client, host
        self.heading, self.words = (
            label("Calling the host…", 1.9, bold=True, wrap=True),
            label(wrap=True),
        )
        self.rows, self.profile = [_Row() for _ in range(8)], Profile()
        self.ready = QPushButton("I Am Ready")
        self.ready.setCheckable(True)
        self.ready.setFont(resized(self.font(), 1.15))
        self.ready.setMinimumHeight(38)
        self.ready.clicked.connect(lambda on: client.send(Ready(on)))
        self.profile.changed.connect(self._dress)
        self.seats, self.clock = WholeBox(), WholeBox(minimum=0, maximum=3600, singleStep=10)
        self.no_watchers = QPushButton("Remove Watchers")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(36, 20, 24, 16)
        layout.addWidget(self.heading)
        layout.addWidget(self.words)
        if host:
            self._add_controls(layout, host)
        for widget in (*self.rows, self.profile, self.ready):
            layout.addWidget(widget)
            widget.hide()
        layout.insertStretch(layout.count() - 2)
        self.setFocusProxy(self.ready)
        client.changed.connect(self._refresh)

    def _add_controls(self, layout: QVBoxLayout, host: Host) -> None:
        config, game = host.papers, host.room.game
        self.invitation, copy = (
            QLineEdit(str(config.invitation), readOnly=True),
            QPushButton("Copy"),
        )
        self.invitation.setCursorPosition(0)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(self.invitation.text()))
        reach = ": only this computer can join" if config.bind == LOOPBACK else ""
        self.seats.setRange(game.seat_counts[0], game.seat_counts[-1])
        self.clock.setSpecialValueText("None")
        self.clock.setToolTip("Seconds for a turn. When they are up, a bot makes that move")
        self.seats.valueChanged.connect(lambda n: self._change(lambda room: room.set_seats(n)))
        self.clock.valueChanged.connect(
            lambda seconds: self._change(lambda room: setattr(room.company, "clock", seconds))
        )
        first, second = QHBoxLayout(), QHBoxLayout()
        for row, text, field in (
            (first, "Invitation", self.invitation),
            (second, "Seats", self.seats),
            (second, "Turn clock", self.clock),
        ):
            field.setAccessibleName(text)
            row.addWidget(label(text))
            row.addWidget(field)
        for box in (self.seats, self.clock):
            box.setKeyboardTracking(False)
        first.addWidget(copy)
        second.addWidget(self.no_watchers)
        second.addStretch()
        own_ticket = self._caller.ticket
        self.no_watchers.clicked.connect(
            lambda: self._change(lambda r: r.remove_watchers(own_ticket))
        )
        second.addWidget(
            label(f"Listening on {config.bind}, port {config.port}{reach}", faint=True)
        )
        layout.addLayout(first)
        layout.addLayout(second)
        for seat, each in enumerate(self.rows):
            each.kind.setAccessibleName(f"Who takes seat {seat + 1}")
            each.kind.addItem("Open for a guest", None)
            for bot in game.bots:
                each.kind.addItem(f"{bot.title()} bot", bot)
            each.kind.activated.connect(partial(self._set_bot, seat))
            each.stand_in.clicked.connect(partial(self._toggle_stand_in, seat))
            each.remove.clicked.connect(partial(self._remove, seat))

    def _change(self, change: Callable[[Room], object]) -> None:
        assert self._host
        try:
            self._host.change(change)
        except Refused as error:
            complain(self, f"That cannot be done: {error}.")
            self._refresh()

    def _set_bot(self, seat: int, index: int) -> None:
        self._change(lambda room: room.set_bot(seat, self.rows[seat].kind.itemData(index)))

    def _toggle_stand_in(self, seat: int, checked: bool = False) -> None:
        self._change(lambda room: setattr(c := room.chairs[seat], "stand_in", not c.stand_in))

    def _remove(self, seat: int, checked: bool = False) -> None:
        question = f"Remove {self.rows[seat].name.text()}? They cannot come back."
        if ask(self, question, "Remove") == "Remove":
            self._change(lambda room: room.remove(seat))

    def _dress(self) -> None:
        self._caller.guest = self.profile.guest()
        self._caller.send(Dress(self._caller.guest))

    def _refresh(self) -> None:
        level, lobby = self._caller.level, self._caller.lobby
        if not (level and lobby):
            return
        self.heading.setText(one_line(level.title)[:80])
        sentences = [f"{title_of(level.game)}."]
        if game_of(level).secret:
            sentences.append(_SECRET)
        if lobby.clock:
            sentences.append(f"A turn may take {lobby.clock} s.")
        if lobby.yours is None:
            sentences.append("You are watching.")
        if not lobby.playing:
            sentences.append("It begins when everyone is ready.")
        self.words.setText(" ".join(sentences))
        for seat, row in enumerate(self.rows):
            row.setVisible(seat < len(lobby.places))
            if seat < len(lobby.places):
                self._show_row(row, seat, lobby)
        self.profile.setVisible(not lobby.playing)
        self.ready.setVisible(lobby.yours is not None and not lobby.playing)
        self.ready.setChecked(lobby.yours is not None and lobby.places[lobby.yours].ready)
        self.ready.setText("Ready for a Rematch" if lobby.match else "I Am Ready")
        other_watchers = len(lobby.watchers) - (1 if lobby.yours is None else 0)
        self.no_watchers.setEnabled(other_watchers > 0)
        self.seats.setEnabled(not lobby.playing)
        for box, value in ((self.seats, len(lobby.places)), (self.clock, lobby.clock)):
            with QSignalBlocker(box):
                box.setValue(value)

    def _show_row(self, row: _Row, seat: int, lobby: Lobby) -> None:
        status, hosting = lobby.places[seat], self._host is not None
        person = bool(status.guest and not status.guest.bot)
        if status.guest:
            row.picture.setPixmap(badge(status.guest, 32))
        else:
            row.picture.clear()
        name = seat_name(status.guest) if status.guest else f"Seat {seat + 1}"
        row.name.setText(f"{name} (you)" if seat == lobby.yours else name)
        row.state.setText(standing(status, lobby.playing))
        row.kind.setVisible(hosting and not person and not lobby.playing)
        row.kind.setCurrentIndex(max(0, row.kind.findData(status.guest and status.guest.bot)))
        away = not (status.present or status.removed) and not (status.guest and status.guest.bot)
        row.stand_in.setVisible(hosting and away and lobby.playing)
        row.stand_in.setText("Wait for Them" if status.stand_in else "Let a Bot Play")
        row.remove.setVisible(hosting and person and seat != lobby.yours and not status.removed)
