"""The dialog that shows a game's how-to-play page."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

import resources
from model.core.registry import title_of
from play.keys.shortcuts import with_keys_in_markdown
from play.ui.program_actions import show_keys_dialog
from play.ui.widgets import dialog_buttons, open_dialog

_FOLDER = resources.FOLDER / "help"


class HelpDialog(QDialog):
    """The page names the keys as the user has set them."""

    def __init__(self, parent: QWidget, game: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"How to play {title_of(game)}")
        self._game, self._page = game, QTextBrowser(searchPaths=[str(_FOLDER)])
        self._page.document().setDocumentMargin(18)
        self._fill_page()
        buttons = dialog_buttons(self, "Close", reject="")
        keys_button = buttons.addButton("Change Keys…", QDialogButtonBox.ButtonRole.ResetRole)
        keys_button.clicked.connect(self._change_keys)
        layout = QVBoxLayout(self)
        layout.addWidget(self._page)
        layout.addWidget(buttons)
        self.resize(660, 640)

    def _fill_page(self) -> None:
        path, scroll_bar = _FOLDER / f"{self._game}.md", self._page.verticalScrollBar()
        text, position = path.read_text("utf-8") if path.exists() else "", scroll_bar.value()
        self._page.setMarkdown(with_keys_in_markdown(text))
        scroll_bar.setValue(position)

    def _change_keys(self) -> None:
        show_keys_dialog(self, self._game).finished.connect(self._fill_page)


def show_help(parent: QWidget, game: str) -> None:
    open_dialog(HelpDialog(parent, game))
