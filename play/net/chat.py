"""What is said at the table, and who is there."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from model.errors import one_line
from model.net.messages import LONGEST_LINE, Said, Say
from play.net.caller import Caller
from play.widgets import label


class Chat(QWidget):
    def __init__(self, caller: Caller, after: Callable[[], object]) -> None:
        """`after` a line has been sent, the keys go back to the game."""
        super().__init__()
        self._caller, self._after = caller, after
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
        caller.changed.connect(self._refresh)

    def _refresh(self) -> None:
        caller = self._caller
        if caller.chat != self._shown:
            self._shown = caller.chat
            self.lines.setPlainText("\n".join(one_line(f"{s.name}: {s.text}") for s in caller.chat))
            self.lines.verticalScrollBar().setValue(self.lines.verticalScrollBar().maximum())
        names = one_line(", ".join(caller.lobby.watchers)) if caller.lobby else ""
        self._watchers.setText(f"Watching: {names}")
        self._watchers.setVisible(bool(names))

    def _say(self) -> None:
        if self._caller.connected:  # else it waits in the field
            self._caller.send(Say(self.field.text()))
            self.field.clear()
            self._after()
