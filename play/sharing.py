"""Levels to and from the clipboard, as a line of text."""

from PySide6.QtGui import QGuiApplication

from model.errors import Refused
from model.files.lines import from_line, to_line
from model.level import Level


def copy_line(level: Level) -> str:
    """What to tell the user."""
    QGuiApplication.clipboard().setText(line := to_line(level))
    long = " Many chats take 2,000 at most; a picture carries it too." * (len(line) > 2000)
    return f"Copied as a line of {len(line):,} characters.{long}"


def pasted_level() -> Level:
    try:
        return from_line(QGuiApplication.clipboard().text())
    except Refused as error:
        raise Refused(f"The clipboard's text cannot be opened: {error}.") from None
