"""What the Host and Join commands do. The network code is imported only when one is used."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from model.errors import Refused
from model.files.matches import papers_path
from model.games import game_of
from model.level import Level
from play.widgets import ask, complain


def can_host(level: Level) -> bool:
    """Return False if the level's game is played alone."""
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


def hosted_again(parent: QWidget, match_path: Path) -> bool:
    """If a saved match was being hosted, ask whether to host it again, and do so.

    Return False if the caller should open the match as an ordinary one.
    """
    if not papers_path(match_path).exists():
        return False
    from play.net.doors import host_again

    question = "This match was being hosted. Its guests' invitation still holds."
    if (answer := ask(parent, question, "Host It Again", "Open It Here")) == "Host It Again":
        host_again(match_path)
    return answer != "Open It Here"
