"""Export for the Web: the dialogs round writing a pack as a page."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from model.core.errors import Refused, as_sentence, with_path
from model.files import web_page
from model.files.disk import write_atomically
from model.files.packs import Pack
from play.ui.waiting import wait_for
from play.ui.widgets import ask_save_path, progress_dialog, show_error, showing_errors
from play.web.page import check_for_page, encode_page, refuse_unless_playable


def export_for_web(parent: QWidget, pack: Pack, name: str) -> Path | None:
    """Ask for a path, write the page, and open it in the browser. Return the path if written."""
    try:
        refuse_unless_playable(pack.levels)  # before a name is chosen in vain
    except Refused as error:
        show_error(parent, as_sentence(str(error)))
        return None
    path = ask_save_path(
        parent, "Export for the web", {"Web page": [web_page.SUFFIX]}, name, web_page.KIND
    )
    if not (path and write_page(parent, pack, path)):
        return None
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.absolute()))
    return path


def write_page(parent: QWidget, pack: Pack, path: Path) -> bool:
    """Write the page, or show why that cannot be done. Return whether it was written."""
    with showing_errors(parent), with_path(path):
        checked = wait_for(
            parent,
            "Checking each level…",
            lambda progress: check_for_page(pack.info, pack.levels, progress),
        )
        if checked:
            with progress_dialog(parent, "Drawing each level…", len(pack.levels)) as progress:
                write_atomically(path, encode_page(checked, progress))
                return True
    return False
