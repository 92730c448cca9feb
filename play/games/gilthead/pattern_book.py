"""The dialog that shows the pattern book."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QDialog, QListView, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from model.games.gilthead.pattern_book import PATTERN_BOOK
from model.games.gilthead.patterns import PATTERN_MARKS, Rows
from play.games.gilthead.blocks import paint_small_table
from play.games.gilthead.progress import patterns_made
from play.ui.icons import blank_pixmap
from play.ui.widgets import dialog_buttons, label

_ICON_SIZE = QSize(132, 130)


def _table_icon(rows: Rows) -> QIcon:
    pixmap = blank_pixmap(_ICON_SIZE)
    pixmap.fill(QColor("#1b4687"))
    with QPainter(pixmap) as painter:
        paint_small_table(
            painter, rows, QRectF(QPointF(), QSizeF(_ICON_SIZE)).adjusted(3, 3, -3, -3)
        )
    return QIcon(pixmap)


class PatternBookDialog(QDialog):
    """Lists every pattern with a picture, and marks those that the player has made."""

    def __init__(self, parent: QWidget, goal: Collection[str] | None = None) -> None:
        """With a level's `goal` patterns, the dialog lets its designer choose others."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("The pattern book")
        made, line_height = patterns_made() if goal is None else set(), self.fontMetrics().height()
        self.pattern_list = QListWidget()
        self.pattern_list.setAccessibleName("Patterns")
        self.pattern_list.setViewMode(QListView.ViewMode.IconMode)
        self.pattern_list.setMovement(QListView.Movement.Static)
        self.pattern_list.setResizeMode(QListView.ResizeMode.Adjust)
        self.pattern_list.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.pattern_list.setWordWrap(True)
        self.pattern_list.setIconSize(_ICON_SIZE)
        for name, (meaning, rows) in PATTERN_BOOK.items():
            text = (
                f"{name}{'!' * PATTERN_MARKS[name]}{'  ✓ made' if name in made else ''}\n{meaning}"
            )
            item = QListWidgetItem(_table_icon(rows), text, self.pattern_list)
            item.setSizeHint(QSize(13 * line_height, _ICON_SIZE.height() + 4 * line_height))
        note = "Each ! after the first doubles the score. Cedar is wild; a fish spoils a match."
        heading = f"You have made {len(made)} of {len(PATTERN_BOOK)}"
        buttons = (
            dialog_buttons(self, "Close", reject="") if goal is None else dialog_buttons(self, "OK")
        )
        if goal is not None:
            heading = "Click the patterns that the goal asks for"
            self.pattern_list.setSelectionMode(QListView.SelectionMode.MultiSelection)
            for row, name in enumerate(PATTERN_BOOK):
                self.pattern_list.item(row).setSelected(name in goal)
        layout = QVBoxLayout(self)
        layout.addWidget(label(heading, 1.3, bold=True))
        layout.addWidget(label(note, faint=True))
        layout.addWidget(self.pattern_list)
        layout.addWidget(buttons)
        self.resize(65 * line_height + 60, 640)

    def chosen(self) -> tuple[str, ...]:
        rows = enumerate(PATTERN_BOOK)
        return tuple(name for row, name in rows if self.pattern_list.item(row).isSelected())
