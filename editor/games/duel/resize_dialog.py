"""The dialog that gives a map another number of columns and rows."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QSpinBox, QWidget

from model.core.text import pluralise
from model.games.duel.edits import resize_map
from model.games.duel.grid import LIGHT, MAX_SIDE, OBSTACLE, STARTS
from model.games.duel.level import DuelLevel
from play.graphics.image_export import thumbnail
from play.ui.theme import appearance
from play.ui.widgets import dialog_buttons, label

_PREVIEW_SIZE = QSize(380, 260)
_ANCHORS = (
    *("Top left", "Top", "Top right"),
    *("Left", "Middle", "Right"),
    *("Bottom left", "Bottom", "Bottom right"),
)


def _count(level: DuelLevel, codes: Sequence[int]) -> int:
    return sum(map(level.grid.codes.tobytes().count, codes))


class ResizeDialog(QDialog):
    """Asks for a size and an anchor, previews the result, and says what would be cut off."""

    def __init__(self, parent: QWidget, level: DuelLevel) -> None:
        super().__init__(parent)
        self.setWindowTitle("Resize the map")
        self._level, frame = level, level.offset_rect
        self.columns, self.rows = (QSpinBox(minimum=1, maximum=MAX_SIDE) for _ in range(2))
        self.columns.setValue(frame.columns or 15)
        self.rows.setValue(frame.rows or 15)
        self.anchor = QComboBox()
        self.anchor.addItems(_ANCHORS)
        self.anchor.setCurrentText("Middle")
        self.fill = QCheckBox("Fill the whole rectangle with ground")
        self.fill.setChecked(True)
        self._picture, self.loss_label = label(), label(bold=True)
        self._picture.setMinimumSize(_PREVIEW_SIZE)
        self._picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        form = QFormLayout(self)
        form.addRow(self._picture)
        form.addRow(self.loss_label)
        form.addRow("&Columns", self.columns)
        form.addRow("&Rows", self.rows)
        form.addRow("&Keep the map at the", self.anchor)
        form.addRow(self.fill)
        form.addRow(dialog_buttons(self, "Resize"))
        self._preview_timer = QTimer(self, singleShot=True, interval=80)
        self._preview_timer.timeout.connect(self._update_preview)
        changes = self.columns.valueChanged, self.rows.valueChanged
        for changed in (*changes, self.anchor.currentIndexChanged, self.fill.toggled):
            changed.connect(lambda: self._preview_timer.start())
        self.columns.selectAll()
        self._update_preview()

    def resized_level(self) -> DuelLevel:
        """Return the level as the dialog's current settings would resize it."""
        down, across = divmod(self.anchor.currentIndex(), 3)
        size = self.columns.value(), self.rows.value()
        return resize_map(self._level, *size, (across, down), self.fill.isChecked())

    def _update_preview(self) -> None:
        ratio, level = self.devicePixelRatioF(), self.resized_level()
        lost = [
            pluralise(count, noun)
            for noun, codes in (("start", STARTS), ("light", [LIGHT]), ("obstacle", [OBSTACLE]))
            if (count := _count(self._level, codes) - _count(level, codes))
        ]
        self.loss_label.setText(f"This cuts off {', '.join(lost)}." if lost else "")
        picture = QPixmap.fromImage(thumbnail(level, _PREVIEW_SIZE * ratio, appearance().theme))
        picture.setDevicePixelRatio(ratio)
        self._picture.setPixmap(picture)
