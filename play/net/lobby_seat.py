"""One seat in the lobby, with the host's controls for it."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from model.core.registry import game_of
from model.core.text import pluralise
from model.net.hostable import network_play_of
from model.net.room import Room
from play.match.base_controller import seat_name
from play.net.client import Client
from play.net.host_controls import HostControls
from play.net.text import seat_details
from play.ui.icons import badge_pixmap
from play.ui.spin_boxes import IntSpinBox
from play.ui.widgets import confirm, label

_BADGE_SIDE = 34


class LobbySeat(QWidget):
    """Shows who has a seat, how they stand, and their handicap."""

    def __init__(self, seat: int, client: Client, controls: HostControls | None) -> None:
        """Only the host has `controls`."""
        super().__init__()
        self._seat, self._client, self._controls = seat, client, controls
        self.badge, self.name = label(), label(size=1.1, bold=True)
        self.status, self.handicap_label = label(size=0.9, faint=True), label()
        self.handicap, self.played_by = IntSpinBox(), QComboBox()
        self.stand_in_button, self.remove_button = QPushButton(), QPushButton("Remove")
        self.badge.setFixedSize(_BADGE_SIDE, _BADGE_SIDE)
        self.handicap.setKeyboardTracking(False)
        self.handicap.setAccessibleName(f"The handicap of seat {seat + 1}'s player")
        self.played_by.setAccessibleName(f"Who takes seat {seat + 1}")
        self.played_by.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        row, words = QHBoxLayout(self), QVBoxLayout()
        row.setContentsMargins(0, 0, 0, 0)
        words.setSpacing(0)
        for each in (self.name, self.status):  # a long name gives way to the controls
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            words.addWidget(each)
        row.addWidget(self.badge)
        row.addLayout(words, 1)
        for widget in (
            self.stand_in_button,
            self.played_by,
            self.remove_button,
            self.handicap_label,
            self.handicap,
        ):
            row.addWidget(widget)
        self.played_by.activated.connect(self._set_bot)
        self.handicap.valueChanged.connect(self._set_handicap)
        self.stand_in_button.clicked.connect(self._toggle_stand_in)
        self.remove_button.clicked.connect(self._remove_guest)

    def refresh(self) -> None:
        """Show the seat as the client last heard of it. The lobby must have this seat."""
        lobby, seat = self._client.lobby, self._seat
        assert lobby
        status, hosting = lobby.places[seat], self._controls is not None
        if status.guest:
            self.badge.setPixmap(badge_pixmap(status.guest, _BADGE_SIDE))
        else:
            self.badge.clear()
        name = seat_name(status.guest) if status.guest else f"Seat {seat + 1}"
        self.name.setText(f"{name} (you)" if seat == lobby.yours else name)
        self.status.setText(seat_details(self._client, seat))
        self.status.setVisible(bool(self.status.text()))
        is_bot = bool(status.guest and status.guest.bot)
        is_person = status.guest is not None and not is_bot
        self.played_by.setVisible(hosting and not (status.present or lobby.playing))
        self._list_bots(is_person, status.guest.bot if status.guest else None)
        is_away = not (status.present or status.removed or is_bot)
        has_resigned = bool(self._client.evening and seat in self._client.evening.resigned)
        self.stand_in_button.setVisible(hosting and is_away and lobby.playing and not has_resigned)
        self.stand_in_button.setText("Wait for Them" if status.stand_in else "Let a Bot Play")
        can_remove = is_person and seat != lobby.yours and not status.removed
        self.remove_button.setVisible(hosting and can_remove and (status.present or lobby.playing))
        self._show_handicap(is_editable=hosting and not lobby.playing)

    def _list_bots(self, is_kept: bool, bot: str | None) -> None:
        """Fill the list of who may take the seat. `is_kept` if it waits for an absent guest."""
        assert self._client.level
        items: list[tuple[str, str | None]] = [("Keep their seat", "")] if is_kept else []
        items.append(("Open for a guest", None))
        items += [(f"{name.title()} bot", name) for name in game_of(self._client.level).bots]
        box = self.played_by
        if items != [(box.itemText(n), box.itemData(n)) for n in range(box.count())]:
            box.clear()
            for text, data in items:
                box.addItem(text, data)
        box.setCurrentIndex(max(0, box.findData(bot)) if bot else 0)

    def _show_handicap(self, is_editable: bool) -> None:
        level, lobby, evening = self._client.level, self._client.lobby, self._client.evening
        assert level and lobby
        handicap, values = network_play_of(level).handicap, evening.handicaps if evening else ()
        has_one = bool(handicap and lobby.places[self._seat].guest) and self._seat < len(values)
        self.handicap.setVisible(has_one and is_editable)
        self.handicap_label.setVisible(has_one)
        if not (handicap and has_one):
            return
        value, unit, box = values[self._seat], handicap.unit, self.handicap
        amount = pluralise(value, unit[1:-1]) if unit.endswith("s") else f"{value}{unit}"
        shown = "" if value == handicap.neutral else f"Handicap: {amount}"
        self.handicap_label.setText("Handicap" if is_editable else shown)
        with QSignalBlocker(box):
            box.setRange(handicap.values[0], handicap.values[-1])
            box.setSingleStep(handicap.values.step)
            box.setToolTip(handicap.description)
            if (box.value(), box.suffix()) != (value, suffix := amount.removeprefix(str(value))):
                box.setValue(value)
                box.setSuffix(suffix)

    def _change_room(self, change: Callable[[Room], object]) -> None:
        if self._controls and not self._controls.change_room(change):
            self.refresh()

    def _set_bot(self, index: int) -> None:
        if (bot := self.played_by.itemData(index)) != "":
            self._change_room(lambda room: room.set_bot(self._seat, bot))

    def _set_handicap(self, value: int) -> None:
        self._change_room(lambda room: room.set_handicap(self._seat, value))

    def _toggle_stand_in(self) -> None:
        self._change_room(lambda room: room.toggle_stand_in(self._seat))

    def _remove_guest(self) -> None:
        assert self._controls
        # The seats may move while the question is open, so the guest is named by their ticket.
        ticket = self._controls.ticket_in(self._seat)
        if confirm(self, f"Remove {self.name.text()}? They cannot come back.", "Remove"):
            self._change_room(lambda room: room.remove_guest(ticket))
