"""Copying a finished match as a line of text, under the player's own name."""

import copy

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QInputDialog, QWidget

from model.core.errors import one_line
from model.core.match import Match
from model.core.seats import MAX_NAME_LENGTH
from model.files.result_line import to_message
from play.app.application import settings

_NAME_KEY = "player/name"


def own_name() -> str:
    """Return the name that the player last gave for a result, or "" if they never did."""
    return str(settings().value(_NAME_KEY, ""))[:MAX_NAME_LENGTH]


def copy_result(parent: QWidget, match: Match, may_rename: bool = True) -> bool:
    """Put the match's line on the clipboard. Return False if the user cancels.

    Standings go by name, so a lone player who still has their picture's name is asked for another.
    """
    people = [match.seats[seat] for seat in match.human_seats]
    has_no_name = len(people) == 1 and people[0].picture.title() == people[0].name != own_name()
    if may_rename and has_no_name:
        question = "This copies the match as a message for a friend. What is your name in it?"
        name, accepted = QInputDialog.getText(
            parent, "Your name", question, text=own_name() or people[0].name
        )
        if not accepted:
            return False
        name = one_line(name).strip()[:MAX_NAME_LENGTH] or people[0].name
        settings().setValue(_NAME_KEY, name)
        match = copy.copy(match)
        match.seats = tuple(each if each.bot else replace(each, name=name) for each in match.seats)
    QGuiApplication.clipboard().setText(to_message(match))
    return True
