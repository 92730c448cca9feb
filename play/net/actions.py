"""What the Host and Join commands do. The network code is imported only when one is used."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from model.core.errors import Refused
from model.core.level import Level
from model.files.matches import host_config_path
from play.net.rejoin import Rejoin, forget_room, rejoinable_rooms
from play.net.tickets import is_held
from play.ui.widgets import Answer, ask_question, show_error, show_message

__all__ = [
    "Rejoin",
    "forget",
    "offer_to_host_again",
    "rejoin",
    "rejoinable",
    "show_host_dialog",
    "show_host_pack_dialog",
    "show_join_dialog",
]


def show_host_dialog(parent: QWidget, level: Level) -> None:
    from play.net.dialogs import HostDialog

    try:
        HostDialog(parent, level)
    except Refused as error:
        show_error(parent, f"{error}.")


def show_host_pack_dialog(parent: QWidget, pack_path: Path) -> None:
    """Begin an evening on which a pack is played level by level."""
    from model.net.evening import open_pack
    from play.net.dialogs import HostDialog

    try:
        HostDialog(parent, *open_pack(pack_path))
    except Refused as error:
        show_error(parent, f"{error}.")


def show_join_dialog(parent: QWidget) -> None:
    from play.net.dialogs import JoinDialog

    JoinDialog(parent)


def rejoinable() -> list[Rejoin]:
    """Return the rooms that this computer lately dropped out of, the latest first."""
    return rejoinable_rooms()


def rejoin(parent: QWidget, entry: Rejoin) -> None:
    """Connect to a room again, in a window of its own, and get the same seat back."""
    from play.net.dialogs import join_again

    if is_held(entry.ticket_path):
        show_message(parent, "You are in that room already, in another window.")
    else:
        join_again(entry)


def forget(entry: Rejoin) -> None:
    """Delete a room's stored invitation, so that it is no longer offered."""
    forget_room(entry.ticket_path)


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
