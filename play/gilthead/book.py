"""The dialog that shows the pattern book."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QDialog, QListView, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from model.gilthead.book import BOOK
from model.gilthead.patterns import MARKS, Rows
from play.art import blank_pixmap
from play.gilthead.blocks import HIGH, WIDE, paint_block
from play.gilthead.progress import patterns_made
from play.widgets import dialog_buttons, label

_PICTURE = QSize(132, 130)


def _picture(rows: Rows) -> QIcon:
    pixmap = blank_pixmap(_PICTURE)
    pixmap.fill(QColor("#1b4687"))
    with QPainter(pixmap) as painter:
        painter.translate(3, 3)
        painter.scale(24, 24)
        for row, blocks in enumerate(rows):
            for leg, block in enumerate(blocks):
                paint_block(painter, block, QPointF((leg + 0.5) * WIDE, (row + 0.5) * HIGH))
    return QIcon(pixmap)


class PatternBook(QDialog):
    """Lists every pattern with a picture, and marks those that the player has made."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("The pattern book")
        made, line_height = patterns_made(), self.fontMetrics().height()
        self.pages = QListWidget()
        self.pages.setAccessibleName("Patterns")
        self.pages.setViewMode(QListView.ViewMode.IconMode)
        self.pages.setMovement(QListView.Movement.Static)
        self.pages.setResizeMode(QListView.ResizeMode.Adjust)
        self.pages.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.pages.setWordWrap(True)
        self.pages.setIconSize(_PICTURE)
        for name, (meaning, rows) in BOOK.items():
            text = f"{name}{'!' * MARKS[name]}{'  ✓ made' if name in made else ''}\n{meaning}"
            item = QListWidgetItem(_picture(rows), text, self.pages)
            item.setSizeHint(QSize(13 * line_height, _PICTURE.height() + 4 * line_height))
        note = "Each ! after the first doubles the score. Cedar is wild; a fish spoils a match."
        layout = QVBoxLayout(self)
        layout.addWidget(label(f"You have made {len(made)} of {len(BOOK)}", 1.3, bold=True))
        layout.addWidget(label(note, faint=True))
        layout.addWidget(self.pages)
        layout.addWidget(dialog_buttons(self, "Close", reject=""))
        self.resize(65 * line_height + 60, 640)
