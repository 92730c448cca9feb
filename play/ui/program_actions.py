"""Keys, About and Quit. Every window has them, and macOS shows them in the program's own menu."""

import sys
from functools import cache

from PySide6.QtCore import qVersion
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMenuBar, QWidget

from model.core.file_format import NEWEST_FORMAT
from model.core.version import VERSION
from play.app.application import APP_NAME, data_folder
from play.ui.widgets import add_action, open_dialog, show_message


class ProgramActions:
    """The three actions, added to a window so that their keys work on all of its pages."""

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.keys = add_action(window, "&Keys…", self._show_keys, "program.keys")
        self.about = add_action(window, f"&About {APP_NAME}", self._show_about)
        self.quit = add_action(window, "&Quit", QApplication.closeAllWindows, "program.quit")
        self.keys.setMenuRole(QAction.MenuRole.PreferencesRole)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.all = [self.keys, self.about, self.quit]

    @property
    def _front_window(self) -> QWidget:
        return QApplication.activeWindow() or self._window

    def _show_keys(self) -> None:
        show_keys_dialog(self._front_window)

    def _show_about(self) -> None:
        show_message(
            self._front_window,
            f"{APP_NAME} {VERSION}\n\n"
            f"It opens levels and matches up to format {NEWEST_FORMAT}, "
            f"and keeps your data in {data_folder()}.\n\n"
            f"It is under the MIT licence, and runs on Python {sys.version.split()[0]} "
            f"and on Qt {qVersion()}, which is under the LGPL.",
        )


def show_keys_dialog(parent: QWidget, section: str = "") -> QDialog:
    from play.ui.keys_dialog import KeysDialog  # imported late, for a quick launch

    open_dialog(dialog := KeysDialog(parent, section))
    return dialog


@cache
def default_menu_bar() -> tuple[QMenuBar, ProgramActions]:
    """Make the menu bar that macOS shows for windows that have none.

    Without it, the editor's menus and their keys would stay live behind the player's window.
    """
    bar = QMenuBar()
    actions = ProgramActions(bar)
    for action in actions.all:
        bar.removeAction(action)
    bar.addMenu(APP_NAME).addActions(actions.all)
    # File dialogs get this bar too, and their fields need these entries. Disabled, they leave the
    # keys to our own windows.
    edit = bar.addMenu("Edit")
    for text in ("Cut", "Copy", "Paste", "Select All"):
        entry = edit.addAction(text)
        entry.setShortcut(QKeySequence.StandardKey[text.replace(" ", "")])
        entry.setEnabled(False)
    return bar, actions
