"""The chat of a network match."""

from collections.abc import Callable

from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLineEdit, QScrollBar, QTextEdit, QVBoxLayout, QWidget

from model.core.errors import one_line
from model.net.messages import MAX_CHAT_LENGTH, NOTICE_MARKS, ChatLine, SendChat
from play.keys.shortcuts import set_hint
from play.net.client import Client
from play.ui.theme import appearance
from play.ui.widgets import label


class ChatPanel(QWidget):
    """Shows the chat, a field to type in, and who is watching."""

    def __init__(self, client: Client, after_send: Callable[[], object]) -> None:
        """`after_send` is called when a line has been sent, to give the keys back to the game."""
        super().__init__()
        self._client, self._after_send = client, after_send
        self._shown: list[ChatLine] = []
        self.history, self.field = (
            QTextEdit(readOnly=True),
            QLineEdit(maxLength=MAX_CHAT_LENGTH),
        )
        self.history.setUndoRedoEnabled(False)
        # Lines wrap anew when the scroll bar appears, which would push the last out of sight.
        self.history.verticalScrollBar().rangeChanged.connect(self._scroll_to_end)
        self.history.setAccessibleName("The chat")
        self.history.setPlaceholderText("Nobody has said anything yet.")
        self.field.setAccessibleName("Say something")
        set_hint(self.field, "placeholderText", "Say something ({match.chat})")
        self.field.returnPressed.connect(self._send)
        self._watchers = label(faint=True, wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 8, 8, 8)
        for widget in (label("Chat", bold=True), self.history, self.field, self._watchers):
            layout.addWidget(widget)
        self.setFixedWidth(15 * self.fontMetrics().height())
        client.changed.connect(self._refresh)
        appearance().changed.connect(self._write_history)

    def _refresh(self) -> None:
        client = self._client
        if client.chat != self._shown:
            self._shown = client.chat
            self._write_history()
        names = one_line(", ".join(client.lobby.watchers)) if client.lobby else ""
        self._watchers.setText(f"Watching: {names}")
        self._watchers.setVisible(bool(names))

    def _write_history(self) -> None:
        """Write the chat anew, with people's names in bold and the room's own lines faint."""
        plain, bold, faint = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        faint.setFontItalic(True)
        faint.setForeground(QColor(appearance().theme.faint))
        self.history.clear()
        cursor = QTextCursor(self.history.document())
        cursor.beginEditBlock()
        for number, line in enumerate(self._shown):
            if number:
                cursor.insertBlock()
            if line.name in NOTICE_MARKS:
                cursor.insertText(one_line(f"{line.name} {line.text}"), faint)
            else:
                cursor.insertText(one_line(f"{line.name}: "), bold)
                cursor.insertText(one_line(line.text), plain)
        cursor.endEditBlock()
        self._scroll_to_end()

    def _scroll_to_end(self) -> None:
        self.history.verticalScrollBar().triggerAction(QScrollBar.SliderAction.SliderToMaximum)

    def _send(self) -> None:
        if self._client.is_connected:  # otherwise the text stays in the field
            self._client.send(SendChat(self.field.text()))
            self.field.clear()
            self._after_send()
