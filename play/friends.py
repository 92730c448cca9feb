"""The ways to network play, which is loaded only when one of them is taken."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from model.errors import Refused
from model.files.matches import papers_path
from model.games import game_of
from model.level import Level
from play.widgets import ask, complain


def can_host(level: Level) -> bool:
    """False for a game that is played alone."""
    return game_of(level).view_type is not None


def host(parent: QWidget, level: Level) -> None:
    from play.net.doors import HostDialog

    try:
        HostDialog(parent, level)
    except Refused as error:
        complain(parent, f"{error}.")


def join(parent: QWidget) -> None:
    from play.net.doors import JoinDialog

    JoinDialog(parent)


def hosted_again(parent: QWidget, record: Path) -> bool:
    """False if this match is to be opened as any other is."""
    if not papers_path(record).exists():
        return False
    from play.net.doors import host_again

    question = "This match was being hosted. Its guests' invitation still holds."
    if (answer := ask(parent, question, "Host It Again", "Open It Here")) == "Host It Again":
        host_again(record)
    return answer != "Open It Here"
