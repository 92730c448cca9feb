"""The dialog that shows a game's how-to-play page."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

import resources
from model.core.registry import title_of
from play.ui.widgets import dialog_buttons, open_dialog


def show_help(parent: QWidget, game: str) -> None:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(f"How to play {title_of(game)}")
    page = QTextBrowser()
    page.document().setDocumentMargin(18)
    page.setSource(QUrl.fromLocalFile(resources.FOLDER / "help" / f"{game}.md"))
    layout = QVBoxLayout(dialog)
    layout.addWidget(page)
    layout.addWidget(dialog_buttons(dialog, "Close", reject=""))
    dialog.resize(660, 640)
    open_dialog(dialog)
