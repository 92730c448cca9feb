"""The part of the lobby that only the host has: the invitation, and the terms of the match."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from model.core.errors import Refused
from model.core.registry import title_of
from model.net.room import Room
from play.net.host import Host
from play.net.hosting import LOOPBACK
from play.net.level_picker import LevelPicker
from play.ui.icons import icon
from play.ui.spin_boxes import IntSpinBox
from play.ui.widgets import confirm, label, show_error


class HostControls(QWidget):
    """Shows the invitation, the seat count, the turn clock and the switches.

    The lobby puts its buttons elsewhere, each beside what it acts on.
    """

    def __init__(self, host: Host, own_ticket: str) -> None:
        super().__init__()
        self._host, self._own_ticket = host, own_ticket
        self.invitation = QLineEdit(str(host.config.invitation), readOnly=True)
        self.seat_count = IntSpinBox()
        self.turn_seconds = IntSpinBox(maximum=3600, singleStep=10)
        self.hints, self.handicaps = QCheckBox("Hints"), QCheckBox("Handicaps")
        self.choose_button = QPushButton(icon("next"), "Choose Level…")
        self.skip_button, self.clear_button = QPushButton("Skip"), QPushButton("Clear")
        self.remove_watchers_button = QPushButton("Remove Watchers")
        self.invitation.setCursorPosition(0)
        for box in (self.seat_count, self.turn_seconds):
            box.setKeyboardTracking(False)
        self.turn_seconds.setSpecialValueText("None")
        self.turn_seconds.setSuffix(" s")
        self.turn_seconds.setToolTip("Seconds for a turn. When they are up, a bot makes that move")
        self.hints.setToolTip("Let players ask for hints, and see the best lap's ghost")
        self.choose_button.setToolTip("Choose the next level, of any game, or a whole pack")
        self.skip_button.setToolTip("Go on to the pack's next level")
        self.clear_button.setToolTip("Begin the series score anew")
        self._lay_out()
        self._connect_fields()

    def _lay_out(self) -> None:
        config, copy_button = self._host.config, QPushButton("Copy")
        copy_button.clicked.connect(self._copy_invitation)
        layout, first, second = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        for row, text, field in (
            (first, "Invitation", self.invitation),
            (second, "Seats", self.seat_count),
            (second, "Turn clock", self.turn_seconds),
        ):
            field.setAccessibleName(text)
            row.addWidget(label(text))
            row.addWidget(field)
        first.addWidget(copy_button)
        second.addWidget(self.hints)
        second.addWidget(self.handicaps)
        second.addStretch()
        reach = ": only this computer can join" if config.bind == LOOPBACK else ""
        listening = f"Listening on {config.bind}, port {config.port}{reach}"
        layout.addLayout(first)
        layout.addWidget(label(listening, 0.9, faint=True, wrap=True))
        layout.addLayout(second)

    def _connect_fields(self) -> None:
        change = self.change_room
        self.seat_count.valueChanged.connect(lambda n: change(lambda room: room.set_seats(n)))
        self.turn_seconds.valueChanged.connect(
            lambda seconds: change(lambda room: setattr(room.state, "clock", seconds))
        )
        self.hints.clicked.connect(lambda on: change(lambda room: room.set_hints(on)))
        self.handicaps.clicked.connect(lambda on: change(lambda room: room.set_uses_handicaps(on)))
        self.choose_button.clicked.connect(self.choose_level)
        self.skip_button.clicked.connect(lambda: change(Room.go_on_in_pack))
        self.clear_button.clicked.connect(self._clear_scores)
        self.remove_watchers_button.clicked.connect(
            lambda: change(lambda room: room.remove_watchers(self._own_ticket))
        )

    def change_room(self, change: Callable[[Room], object]) -> bool:
        """Make a change as the host, or show why it cannot be made and return False."""
        try:
            self._host.change_room(change)
        except Refused as error:
            show_error(self, f"That cannot be done: {error}.")
            self.refresh()
            return False
        return True

    def ticket_in(self, seat: int) -> str:
        """Return the ticket of the guest in a seat, or "" if there is none."""
        return "".join(slot.ticket for slot in self._host.room.slots[seat : seat + 1])

    def choose_level(self) -> None:
        LevelPicker(self.window(), self._host)

    def refresh(self) -> None:
        room = self._host.room
        evening, counts, is_between = room.evening, room.game.seat_counts, not room.is_playing
        with QSignalBlocker(self.seat_count), QSignalBlocker(self.turn_seconds):
            self.seat_count.setRange(counts[0], counts[-1])
            for box, value in (
                (self.seat_count, len(room.slots)),
                (self.turn_seconds, room.state.clock),
            ):
                if box.value() != value:  # or a chat line would wipe out what is being typed
                    box.setValue(value)
        self.seat_count.setEnabled(is_between and len(counts) > 1)
        self.hints.setChecked(evening.state.hints)
        self.hints.setEnabled(is_between)
        handicap, game = room.network.handicap, title_of(room.level.game)
        self.handicaps.setText("Handicaps" if handicap else f"{game} has no handicaps")
        self.handicaps.setToolTip(handicap.description if handicap else "")
        self.handicaps.setChecked(bool(handicap) and evening.state.uses_handicaps)
        self.handicaps.setEnabled(is_between and bool(handicap))
        self.choose_button.setEnabled(is_between)
        self.skip_button.setVisible(is_between and evening.pack_path is not None)
        self.clear_button.setVisible(is_between and bool(evening.state.scores))
        self.remove_watchers_button.setVisible(bool({*room.seating.watchers} - {self._own_ticket}))

    def _copy_invitation(self) -> None:
        QGuiApplication.clipboard().setText(self.invitation.text())

    def _clear_scores(self) -> None:
        if confirm(self, "Set everyone's series score back to nothing?", "Clear"):
            self.change_room(Room.clear_scores)
