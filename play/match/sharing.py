"""Copying a finished match as a line of text, under the player's own name."""

import copy
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QLineEdit, QVBoxLayout, QWidget

from model.core.errors import one_line
from model.core.match import Match
from model.core.seats import MAX_NAME_LENGTH, Seat
from model.files.result_line import to_message
from play.app.application import settings
from play.ui.widgets import dialog_buttons, label

_NAME_KEY = "player/name"


def own_name() -> str:
    """Return the name that the player last gave for a result, or "" if they never did."""
    return str(settings().value(_NAME_KEY, ""))[:MAX_NAME_LENGTH]


def with_own_name(seats: Sequence[Seat]) -> list[Seat]:
    """Return the seats, with the player's name given to a lone person who has none of their own."""
    person, name = _nameless_person(seats), own_name()
    return [replace(seat, name=name) if name and seat is person else seat for seat in seats]


def copy_result(parent: QWidget, match: Match, may_rename: bool = True) -> bool:
    """Put the match's line on the clipboard. Return False if the user cancels.

    Standings go by name, so a lone player who still has their picture's name is asked for another.
    """
    person = _nameless_person(match.seats) if may_rename else None
    if person and person.name != own_name():
        if (name := _ask_for_name(parent, own_name() or person.name)) is None:
            return False
        settings().setValue(_NAME_KEY, name)
        match = copy.copy(match)
        match.seats = tuple(with_own_name(match.seats))
    QGuiApplication.clipboard().setText(to_message(match))
    return True


def _nameless_person(seats: Sequence[Seat]) -> Seat | None:
    people = [seat for seat in seats if not seat.bot]
    return people[0] if len(people) == 1 and people[0].name == people[0].picture.title() else None


def _ask_for_name(parent: QWidget, usual: str) -> str | None:
    dialog, field = QDialog(parent), QLineEdit(usual, maxLength=MAX_NAME_LENGTH)
    dialog.setWindowTitle("Copy the result")
    field.setAccessibleName("Your name")
    field.selectAll()
    layout = QVBoxLayout(dialog)
    layout.addWidget(label("This copies the match as a message for a friend. What is your name?"))
    layout.addWidget(field)
    layout.addWidget(dialog_buttons(dialog, "Copy"))
    accepted = dialog.exec()
    dialog.deleteLater()
    return (one_line(field.text()).strip() or usual) if accepted else None
