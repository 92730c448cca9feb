"""Copying and pasting a level as one line of text."""

from PySide6.QtGui import QGuiApplication

from model.core.errors import Refused
from model.core.level import Level
from model.files.level_line import from_line, to_message


def copy_level(level: Level) -> str:
    """Put a level on the clipboard, and return a message for the user."""
    QGuiApplication.clipboard().setText(line := to_message(level))
    warning = (
        " Many chats take 2,000 at most; a picture carries it too." if len(line) > 2000 else ""
    )
    return f"Copied as a line of {len(line):,} characters.{warning}"


def pasted_level() -> Level:
    """Return the level on the clipboard, or raise `Refused`."""
    try:
        return from_line(QGuiApplication.clipboard().text())
    except Refused as error:
        raise Refused(f"The clipboard's text cannot be opened: {error}.") from None
