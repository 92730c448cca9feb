"""How the user appears to the others in a network match."""

import secrets
from pathlib import Path

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QWidget

from model.core.seats import PICTURES, Guest, as_guest, default_seat
from model.files.import_registry import PICTURE_SUFFIXES
from play.app.application import settings
from play.graphics.image_export import read_image
from play.match.seat_dialog import SeatRow
from play.match.sharing import own_name
from play.net.photos import encode_photo
from play.ui.widgets import ask_open_paths, showing_errors


def saved_guest() -> Guest:
    """Return the profile that was last used. At first it is a random animal's, which is kept."""
    try:
        return msgspec.json.decode(str(settings().value("net/guest", "")), type=Guest)
    except msgspec.DecodeError:
        guest = as_guest(default_seat(secrets.randbelow(PICTURES.index("robot"))))
        guest = replace(guest, name=own_name() or guest.name)
        _save_guest(guest)
        return guest


def _save_guest(guest: Guest) -> None:
    settings().setValue("net/guest", msgspec.json.encode(guest).decode())


class ProfileEditor(QWidget):
    """A row of fields for the user's name, picture, colour, symbol and photo."""

    changed = Signal(object)  # the new `Guest`

    def __init__(self) -> None:
        super().__init__()
        guest = saved_guest()
        self._photo, self.row, self.photo_button = guest.photo, SeatRow([], 0, guest), QPushButton()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for title, field in self.row.fields.items():
            if field is not self.row.played_by:
                field.setAccessibleName(f"Your {title.lower()}")
                layout.addWidget(field)
            if isinstance(field, QComboBox):
                field.activated.connect(self._emit_changed)
        layout.addWidget(self.photo_button)
        self.photo_button.setAutoDefault(False)
        self.photo_button.clicked.connect(self._toggle_photo)
        self.row.name.editingFinished.connect(self._emit_changed)
        self._update_button_text()

    def guest(self) -> Guest:
        """Return the profile in the fields, and save it for the next time."""
        seat = self.row.seat()
        guest = Guest(seat.name, None, seat.colour, seat.symbol, seat.picture, self._photo)
        _save_guest(guest)
        return guest

    def use_photo(self, path: Path) -> None:
        with showing_errors(self):
            self._photo = encode_photo(read_image(path))

    def _toggle_photo(self) -> None:
        """Remove the photo if there is one, or else ask for one."""
        had, self._photo = self._photo, b""
        for path in (
            () if had else ask_open_paths(self, "Your picture", {"Pictures": PICTURE_SUFFIXES})[:1]
        ):
            self.use_photo(path)
        self._emit_changed()

    def _update_button_text(self) -> None:
        self.photo_button.setText("No Photo" if self._photo else "Photo…")

    def _emit_changed(self) -> None:
        self._update_button_text()
        self.changed.emit(self.guest())
