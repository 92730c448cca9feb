"""The chat of a network match."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from model.errors import one_line
from model.net.messages import LONGEST_LINE, Said, Say
from play.net.caller import Caller
from play.widgets import label


class Chat(QWidget):
    """Shows the chat, a field to type in, and who is watching."""

    def __init__(self, client: Caller, after_send: Callable[[], object]) -> None:
        """`after_send` is called when a line has been sent, to give the keys back to the game."""
        super().__init__()
        self._caller, self._after = client, after_send
        self._shown: list[Said] = []
        self.lines, self.field = QPlainTextEdit(readOnly=True), QLineEdit(maxLength=LONGEST_LINE)
        self.lines.setAccessibleName("The chat")
        self.lines.setPlaceholderText("Nobody has said anything yet.")
        self.field.setAccessibleName("Say something")
        self.field.setPlaceholderText("Say something (Ctrl+T)")
        self.field.returnPressed.connect(self._say)
        self._watchers = label(faint=True, wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 8, 8, 8)
        for widget in (label("Chat", bold=True), self.lines, self.field, self._watchers):
            layout.addWidget(widget)
        self.setFixedWidth(15 * self.fontMetrics().height())
        client.changed.connect(self._refresh)

    def _refresh(self) -> None:
        client = self._caller
        if client.chat != self._shown:
            self._shown = client.chat
            self.lines.setPlainText("\n".join(one_line(f"{s.name}: {s.text}") for s in client.chat))
            self.lines.verticalScrollBar().setValue(self.lines.verticalScrollBar().maximum())
        names = one_line(", ".join(client.lobby.watchers)) if client.lobby else ""
        self._watchers.setText(f"Watching: {names}")
        self._watchers.setVisible(bool(names))

    def _say(self) -> None:
        if self._caller.connected:  # otherwise the text stays in the field
            self._caller.send(Say(self.field.text()))
            self.field.clear()
            self._after()
