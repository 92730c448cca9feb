"""What the Host and Join commands do. The network code is imported only when one is used."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from model.core.errors import Refused
from model.core.level import Level
from model.core.registry import game_of
from model.files.matches import host_config_path
from play.ui.widgets import Answer, ask_question, show_error


def can_host(level: Level) -> bool:
    """Return False if the level's game is played alone."""
    return game_of(level).network is not None


def show_host_dialog(parent: QWidget, level: Level) -> None:
    from play.net.dialogs import HostDialog

    try:
        HostDialog(parent, level)
    except Refused as error:
        show_error(parent, f"{error}.")


def show_join_dialog(parent: QWidget) -> None:
    from play.net.dialogs import JoinDialog

    JoinDialog(parent)


def offer_to_host_again(parent: QWidget, match_path: Path) -> bool:
    """If a saved match was being hosted, ask whether to host it again, and do so.

    Return False if the caller should open the match as an ordinary one.
    """
    if not host_config_path(match_path).exists():
        return False
    from play.net.dialogs import host_again

    question = "This match was being hosted. Its guests' invitation still holds."
    answer = ask_question(parent, question, yes="Host It Again", no="Open It Here")
    if answer == Answer.Yes:
        host_again(match_path)
    return answer != Answer.No
