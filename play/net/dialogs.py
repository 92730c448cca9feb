"""The dialogs for hosting and joining a network match."""

from abc import abstractmethod
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from model.core.errors import Refused, as_sentence, one_line, with_path
from model.core.level import Level
from model.core.seats import Guest
from model.net.host_config import HostConfig
from model.net.hostable import check_hostable
from model.net.invitation import Invitation, is_invitation, parse_invitation
from model.net.room import Room
from model.net.room_state import PackProgress
from play.app.abstract import Abstract
from play.match.base_controller import PACE_MS
from play.net import hosting
from play.net.client import Client
from play.net.host import Host
from play.net.profile import ProfileEditor, saved_guest
from play.net.rejoin import Rejoin
from play.net.tickets import has_ticket
from play.net.window import RoomWindow
from play.ui.spin_boxes import IntSpinBox
from play.ui.widgets import dialog_buttons, label, show_error

_windows: list[RoomWindow] = []  # a window lives only while something refers to it


def _open_window(client: Client, host: Host | None = None) -> RoomWindow:
    _windows.append(window := RoomWindow(client, host))
    window.destroyed.connect(lambda: _windows.remove(window))
    window.show()
    window.activateWindow()
    return window


def _open_host_window(
    room: Room, config: HostConfig, match_path: Path, guest: Guest, watching: bool
) -> RoomWindow:
    """Start a host and open its window.

    Whoever hosts joins their own room as a guest, and is told no more than the others.
    """
    host, invitation = Host(room, config, match_path, PACE_MS), config.invitation
    local_address = {"0.0.0.0": hosting.LOOPBACK, "::": "::1"}.get(config.bind, config.bind)
    return _open_window(
        Client(
            Invitation(local_address, invitation.port, invitation.secret, invitation.fingerprint),
            guest,
            watching,
        ),
        host,
    )


def host_again(match_path: Path) -> RoomWindow:
    """Host a saved match again, with the same invitation, and return its window."""
    with with_path(match_path):
        room, config = hosting.room_for_match(match_path, hosting.ListenOptions(), match_path)
        only_watched = has_ticket(config.invitation, True) and not has_ticket(
            config.invitation, False
        )
        return _open_host_window(room, config, match_path, saved_guest(), only_watched)


def join_again(entry: Rejoin) -> RoomWindow:
    """Go back to a room with the ticket that was used there, and return its window."""
    return _open_window(
        Client(entry.invitation, saved_guest(), entry.watching, ticket_path=entry.ticket_path)
    )


class _RoomDialog(Abstract, QDialog):
    """What both dialogs share: the user's profile, and the choice to only watch."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.profile, self.watching, self.form = (
            ProfileEditor(),
            QCheckBox("Only watch"),
            QFormLayout(self),
        )
        self.form.setVerticalSpacing(10)

    def finish_and_open(self, accept: str) -> None:
        """Add the shared rows and open the dialog. Subclasses call it after adding their own."""
        self.form.addRow("You", self.profile)
        self.form.addRow("", self.watching)
        self.form.addRow(dialog_buttons(self, accept))
        self.open()

    @abstractmethod
    def open_room(self) -> RoomWindow:
        """Open and return the match's window, or raise `Refused` to keep the dialog open."""

    def accept(self) -> None:
        try:
            window = self.open_room()
        except Refused as error:
            show_error(self, as_sentence(str(error)))
            return
        super().accept()
        window.activateWindow()


class HostDialog(_RoomDialog):
    """Asks where to listen, and hosts a level or a pack. It opens itself."""

    def __init__(self, parent: QWidget, level: Level, pack: PackProgress | None = None) -> None:
        """With a `pack`, `level` is its first. Raises `Refused` if that is played alone."""
        check_hostable(level)
        super().__init__(parent, "Host a pack" if pack else "Host a match")
        self._level, self._pack = level, pack
        self.bind, self.port, self.address = (
            QComboBox(),
            IntSpinBox(minimum=0, maximum=65535),
            QLineEdit(),
        )
        for address in hosting.own_addresses():
            self.bind.addItem(f"{address}: for its network", address)
        self.bind.addItem(f"{hosting.LOOPBACK}: for this computer only", hosting.LOOPBACK)
        self.port.setSpecialValueText("Any that is free")
        self.address.setPlaceholderText("The same; or your router's, if it forwards the port")
        self.form.addRow(label(one_line((pack or level).title), 1.4, bold=True, wrap=True))
        self.form.addRow(label("One invitation lasts for all the evening's matches.", faint=True))
        self.form.addRow("Listen on", self.bind)
        self.form.addRow("Port", self.port)
        self.form.addRow("Invite to", self.address)
        self.finish_and_open("Host")

    def open_room(self) -> RoomWindow:
        self.port.interpretText()
        listen = hosting.ListenOptions(
            self.bind.currentData(), self.port.value(), self.address.text().strip()
        )
        match_path = hosting.new_match_path(self._level)
        room, config = hosting.room_for_level(self._level, listen, match_path)
        room.evening.state.pack = self._pack
        room.evening.state.hints = not self._pack  # a hint would void a championship's result
        return _open_host_window(
            room, config, match_path, self.profile.guest(), self.watching.isChecked()
        )


class JoinDialog(_RoomDialog):
    """Asks for an invitation, offering the one on the clipboard, and joins. It opens itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Join a match")
        pasted = QGuiApplication.clipboard().text()
        self.invitation = QLineEdit(" ".join(pasted.split()) if is_invitation(pasted) else "")
        self.invitation.setPlaceholderText("Paste the line that the host sent you")
        self.invitation.setCursorPosition(0)
        self.form.addRow("Invitation", self.invitation)
        self.finish_and_open("Join")

    def open_room(self) -> RoomWindow:
        invitation = parse_invitation(self.invitation.text())
        return _open_window(Client(invitation, self.profile.guest(), self.watching.isChecked()))
