"""The editor's welcome page."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from model.core.registry import describe_level
from model.files.shipped import shipped_levels
from play.app.application import APP_NAME
from play.app.recent_files import recent_files
from play.library.catalogue import LibraryEntry
from play.library.level_grid import LevelGrid
from play.ui.clickables import activate_on_enter
from play.ui.widgets import escape_tooltip, label


class WelcomePage(QWidget):
    """A button for each of the given actions, the recent files, and the shipped levels."""

    file_chosen = Signal(Path)

    def __init__(self, actions: Sequence[QAction]) -> None:
        super().__init__()
        logo = label()
        logo.setPixmap(QApplication.windowIcon().pixmap(QSize(44, 44), self.devicePixelRatioF()))
        heading = QHBoxLayout()
        heading.addWidget(logo)
        heading.addWidget(label(APP_NAME, 2.1, bold=True), 1)
        column = QWidget()
        column.setFixedWidth(max(260, 18 * self.fontMetrics().height()))
        left = QVBoxLayout(column)
        left.setContentsMargins(0, 0, 0, 20)
        left.addLayout(heading)
        left.addWidget(
            label("Draw a level, see if it is any good, play it.", faint=True, wrap=True)
        )
        left.addSpacing(14)
        self.buttons = [QPushButton(action.icon(), f" {action.iconText()}") for action in actions]
        for button, action in zip(self.buttons, actions, strict=True):
            # Buttons may shrink, since this page must not set the window's minimum height.
            button.setMaximumHeight(36)
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
            button.clicked.connect(action.trigger)
            left.addWidget(button, 1)
        left.addSpacing(14)
        left.addWidget(label("Recent", 1.2, bold=True))
        self._no_recent_label = label(
            "Levels that you open or save appear here.", faint=True, wrap=True
        )
        left.addWidget(self._no_recent_label)
        self.recent = QListWidget()
        self.recent.setSpacing(2)
        self.recent.setMinimumHeight(2 * self.fontMetrics().height())
        self.recent.setAccessibleName("Recent files")
        self.recent.setFrameShape(QFrame.Shape.NoFrame)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        activate_on_enter(self.recent)
        left.addWidget(self.recent, 1)

        self.shipped_list = LevelGrid("Shipped levels", describe_level)
        self.shipped_list.show_entries(list(map(LibraryEntry, shipped_levels())))
        self.shipped_list.entry_chosen.connect(lambda entry: self.file_chosen.emit(entry.path))
        right = QVBoxLayout()
        right.setSpacing(12)
        right.addWidget(label("Start from a copy of one of ours", 1.2, bold=True))
        right.addWidget(self.shipped_list)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(32, 28, 8, 0)
        layout.setSpacing(36)
        layout.addWidget(column)
        layout.addLayout(right, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self.recent.clear()
        for path in recent_files():
            item = QListWidgetItem(path.name, self.recent)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
            item.setToolTip(escape_tooltip(str(path)))
        self._no_recent_label.setVisible(not self.recent.count())

    def _open_recent(self, item: QListWidgetItem) -> None:
        self.file_chosen.emit(Path(item.data(Qt.ItemDataRole.UserRole)))
