"""The dialogs that lead to a table: hosting one, and joining one."""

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


def _opened(caller: Caller, host: Host | None = None) -> TableWindow:
    _windows.append(window := TableWindow(caller, host))
    window.destroyed.connect(lambda: _windows.remove(window))
    window.show()
    window.activateWindow()
    return window


def _hosted(room: Room, papers: Papers, record: Path, guest: Guest, watching: bool) -> TableWindow:
    """Whoever hosts is a guest at his own table, and is told no more than the others."""
    host, known = Host(room, papers, record, PACE_MS), papers.invitation
    own = {"0.0.0.0": hosting.LOOPBACK, "::": "::1"}.get(papers.bind, papers.bind)
    return _opened(
        Caller(Invitation(own, known.port, known.secret, known.fingerprint), guest, watching), host
    )


def host_again(record: Path) -> TableWindow:
    with about(record):
        return _hosted(
            *hosting.for_match(record, hosting.Door(), record), record, usual_guest(), False
        )


class _Door(Abstract, QDialog):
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
        self.form.addRow("You", self.profile)
        self.form.addRow("", self.watching)
        self.form.addRow(dialog_buttons(self, accept))
        self.open()

    @abstractmethod
    def enter(self) -> TableWindow:
        """Open the window of the match, or raise `Refused`."""

    def accept(self) -> None:
        try:
            window = self.enter()
        except Refused as error:
            complain(self, as_sentence(str(error)))
            return
        super().accept()
        window.activateWindow()


class HostDialog(_Door):
    def __init__(self, parent: QWidget, level: Level) -> None:
        """Raises `Refused` for a game that is for one."""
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
        door = hosting.Door(self.bind.currentData(), self.port.value(), self.address.text().strip())
        record = hosting.new_record(self._level)
        room, papers = hosting.for_level(self._level, door, record)
        return _hosted(room, papers, record, self.profile.guest(), self.watching.isChecked())


class JoinDialog(_Door):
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
