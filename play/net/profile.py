"""How the user appears to the others in a network match."""

from pathlib import Path

import msgspec
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QWidget

from model.errors import Refused
from model.files.foreign import PICTURE_SUFFIXES
from model.seats import Guest, as_guest, plain_seat
from play.app import settings
from play.lineup import SeatRow
from play.net.photos import photo_of
from play.pictures import read_picture
from play.widgets import complain, files_to_open


def usual_guest() -> Guest:
    """Return the profile that was last used, or a default one."""
    try:
        return msgspec.json.decode(str(settings().value("net/guest", "")), type=Guest)
    except msgspec.DecodeError:
        return as_guest(plain_seat(0))


class Profile(QWidget):
    """A row of fields for the user's name, picture, colour, symbol and photo."""

    changed = Signal(object)  # the new `Guest`

    def __init__(self) -> None:
        super().__init__()
        guest = usual_guest()
        self._photo, self.row, self.button = guest.photo, SeatRow([], 0, guest), QPushButton()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for title, field in self.row.fields.items():
            if field is not self.row.player:
                field.setAccessibleName(f"Your {title.lower()}")
                layout.addWidget(field)
            if isinstance(field, QComboBox):
                field.activated.connect(self._report)
        layout.addWidget(self.button)
        self.button.setAutoDefault(False)
        self.button.clicked.connect(self._change_photo)
        self.row.name.editingFinished.connect(self._report)
        self._name_button()

    def guest(self) -> Guest:
        """Return the profile in the fields, and save it for the next time."""
        seat = self.row.seat()
        guest = Guest(seat.name, None, seat.colour, seat.symbol, seat.picture, self._photo)
        settings().setValue("net/guest", msgspec.json.encode(guest).decode())
        return guest

    def use_photo(self, path: Path) -> None:
        try:
            self._photo = photo_of(read_picture(path))
        except Refused as error:
            complain(self, error)

    def _change_photo(self) -> None:
        """Remove the photo if there is one, or else ask for one."""
        had, self._photo = self._photo, b""
        for path in (
            () if had else files_to_open(self, "Your picture", {"Pictures": PICTURE_SUFFIXES})[:1]
        ):
            self.use_photo(path)
        self._report()

    def _name_button(self) -> None:
        self.button.setText("No Photo" if self._photo else "Photo…")

    def _report(self) -> None:
        self._name_button()
        self.changed.emit(self.guest())
