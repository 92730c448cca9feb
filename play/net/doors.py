"""The dialogs for hosting and joining a network match."""

from abc import abstractmethod
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from model.errors import Refused, about, as_sentence
from model.level import Level
from model.net.invitation import Invitation, is_invitation, read_invitation
from model.net.papers import Papers
from model.net.room import Room, check_hostable
from model.seats import Guest
from play.abstract import Abstract
from play.net import hosting
from play.net.caller import Caller
from play.net.host import Host
from play.net.profile import Profile, usual_guest
from play.net.window import TableWindow
from play.numbers import WholeBox
from play.table import PACE_MS
from play.widgets import complain, dialog_buttons, label

_windows: list[TableWindow] = []  # a window lives only while something refers to it


def _opened(client: Caller, host: Host | None = None) -> TableWindow:
    _windows.append(window := TableWindow(client, host))
    window.destroyed.connect(lambda: _windows.remove(window))
    window.show()
    window.activateWindow()
    return window


def _hosted(
    room: Room, config: Papers, match_path: Path, guest: Guest, watching: bool
) -> TableWindow:
    """Start a host and open its window.

    Whoever hosts joins their own room as a guest, and is told no more than the others.
    """
    host, invitation = Host(room, config, match_path, PACE_MS), config.invitation
    local_address = {"0.0.0.0": hosting.LOOPBACK, "::": "::1"}.get(config.bind, config.bind)
    return _opened(
        Caller(
            Invitation(local_address, invitation.port, invitation.secret, invitation.fingerprint),
            guest,
            watching,
        ),
        host,
    )


def host_again(match_path: Path) -> TableWindow:
    """Host a saved match again, with the same invitation, and return its window."""
    with about(match_path):
        return _hosted(
            *hosting.for_match(match_path, hosting.Door(), match_path),
            match_path,
            usual_guest(),
            False,
        )


class _Door(Abstract, QDialog):
    """What both dialogs share: the user's profile, and the choice to only watch."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.profile, self.watching, self.form = (
            Profile(),
            QCheckBox("Only watch"),
            QFormLayout(self),
        )
        self.form.setVerticalSpacing(10)

    def finish(self, accept: str) -> None:
        """Add the shared rows and open the dialog. Subclasses call it after adding their own."""
        self.form.addRow("You", self.profile)
        self.form.addRow("", self.watching)
        self.form.addRow(dialog_buttons(self, accept))
        self.open()

    @abstractmethod
    def enter(self) -> TableWindow:
        """Open and return the match's window, or raise `Refused` to keep the dialog open."""

    def accept(self) -> None:
        try:
            window = self.enter()
        except Refused as error:
            complain(self, as_sentence(str(error)))
            return
        super().accept()
        window.activateWindow()


class HostDialog(_Door):
    """Asks where to listen, and hosts a level. It opens itself."""

    def __init__(self, parent: QWidget, level: Level) -> None:
        """Raise `Refused` if the level's game is played alone."""
        check_hostable(level)
        super().__init__(parent, "Host a match")
        self._level = level
        self.bind, self.port, self.address = (
            QComboBox(),
            WholeBox(minimum=0, maximum=65535),
            QLineEdit(),
        )
        for address in hosting.own_addresses():
            self.bind.addItem(f"{address}: for its network", address)
        self.bind.addItem(f"{hosting.LOOPBACK}: for this computer only", hosting.LOOPBACK)
        self.port.setSpecialValueText("Any that is free")
        self.address.setPlaceholderText("The same; or your router's, if it forwards the port")
        self.form.addRow(label(level.title, 1.4, bold=True, wrap=True))
        self.form.addRow("Listen on", self.bind)
        self.form.addRow("Port", self.port)
        self.form.addRow("Invite to", self.address)
        self.finish("Host")

    def enter(self) -> TableWindow:
        self.port.interpretText()
        listen = hosting.Door(
            self.bind.currentData(), self.port.value(), self.address.text().strip()
        )
        match_path = hosting.new_record(self._level)
        room, config = hosting.for_level(self._level, listen, match_path)
        return _hosted(room, config, match_path, self.profile.guest(), self.watching.isChecked())


class JoinDialog(_Door):
    """Asks for an invitation, offering the one on the clipboard, and joins. It opens itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Join a match")
        pasted = QGuiApplication.clipboard().text()
        self.invitation = QLineEdit(" ".join(pasted.split()) if is_invitation(pasted) else "")
        self.invitation.setPlaceholderText("Paste the line that the host sent you")
        self.invitation.setCursorPosition(0)
        self.form.addRow("Invitation", self.invitation)
        self.finish("Join")

    def enter(self) -> TableWindow:
        invitation = read_invitation(self.invitation.text())
        return _opened(Caller(invitation, self.profile.guest(), self.watching.isChecked()))
