"""The dialog that gives a track's sheet another size."""

import shapely
from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QHBoxLayout, QVBoxLayout, QWidget
from shapely.geometry.base import BaseGeometry

from editor.games.racetrack.page_outlines import PAPER_NAMES, page_presets
from model.games.racetrack.geometry.surface import borders_of_area, surface_of
from model.games.racetrack.level import MAX_SHEET_SIZE, MIN_SHEET_SIZE, RacetrackLevel
from model.games.racetrack.sheet import describe_loss, new_sheet_box, track_outside
from model.geometry.reshaping import CENTRE, Box
from play.graphics.array_paths import path_through
from play.graphics.drawing import pen
from play.ui.anchor_picker import AnchorPicker
from play.ui.spin_boxes import IntSpinBox
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import dialog_buttons, label


class SheetDialog(QDialog):
    """Asks for a size or a preset and an anchor, and shows what that would cut off the track."""

    def __init__(self, parent: QWidget, level: RacetrackLevel) -> None:
        super().__init__(parent)
        self.setWindowTitle("Resize the sheet")
        self._level = level
        self.preset = QComboBox()
        self.preset.addItem("Custom")
        self._preset_sizes: list[tuple[int, int]] = []  # of the entries after that
        is_upright = level.height > level.width
        for upright in (is_upright, not is_upright):
            for name, size in (
                each for paper in PAPER_NAMES for each in page_presets(paper, upright)
            ):
                self.preset.addItem(f"{name}, {'portrait' if upright else 'landscape'}")
                self._preset_sizes.append(size)
        self.preset.setMaxVisibleItems(self.preset.count())
        self.sides = [
            IntSpinBox(
                minimum=MIN_SHEET_SIZE, maximum=MAX_SHEET_SIZE, suffix=" squares", value=side
            )
            for side in (level.width, level.height)
        ]
        self.anchor_picker, self._preview = AnchorPicker(), _Preview(level)
        self.loss_label = label(bold=True)

        form = QFormLayout()
        form.addRow("&Page", self.preset)
        form.addRow("&Width", self.sides[0])
        form.addRow("&Height", self.sides[1])
        form.addRow("Anchor", self.anchor_picker)
        row = QHBoxLayout()
        row.addLayout(form)
        row.addWidget(self._preview, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(row)
        layout.addWidget(self.loss_label)
        layout.addWidget(dialog_buttons(self, "Resize"))
        self.preset.activated.connect(self._use_preset)
        for signal in (*(side.valueChanged for side in self.sides), self.anchor_picker.changed):
            signal.connect(self._update)
        self._update()

    def sheet(self) -> Box:
        """Return where the new sheet lies on the present one."""
        return new_sheet_box(self._level, self._size(), self.anchor_picker.anchor)

    def _size(self) -> tuple[int, int]:
        return self.sides[0].value(), self.sides[1].value()

    def _use_preset(self, index: int) -> None:
        if index:
            for side, length in zip(self.sides, self._preset_sizes[index - 1], strict=True):
                with QSignalBlocker(side):
                    side.setValue(length)
            self._update()

    def _update(self) -> None:
        sizes = self._preset_sizes
        self.preset.setCurrentIndex(sizes.index(self._size()) + 1 if self._size() in sizes else 0)
        loss = describe_loss(self._level, self.sheet())
        self.loss_label.setText(
            loss and f"This cuts off {loss} of the track, unless it is shrunk or moved."
        )
        self._preview.show_sheet(self.sheet())


class _Preview(QWidget):
    """Draws the track on the new sheet, with the old sheet dashed and what is cut off in red."""

    def __init__(self, level: RacetrackLevel) -> None:
        super().__init__()
        self.setMinimumSize(QSize(300, 210))
        self._level, self._old = level, Box(0, 0, level.width, level.height)
        self._new = self._old
        self._lost: BaseGeometry = shapely.Polygon()

    def show_sheet(self, sheet: Box) -> None:
        self._new, self._lost = sheet, track_outside(self._level, sheet)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, sheets = appearance().theme, (self._old, self._new)
        old, new = (QRectF(box.left, box.top, *box.size) for box in sheets)
        both = Box.around(corner for box in sheets for corner in (box[:2], box[2:]))
        zoom = min((self.width() - 16) / both.size[0], (self.height() - 16) / both.size[1])
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.backdrop))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(zoom, zoom)
            painter.translate(*(-each for each in both.at(CENTRE)))
            painter.fillRect(new, QColor(theme.base))
            for area, colour in (
                (surface_of(self._level).area, theme.faint),
                (self._lost, theme.error),
            ):
                painter.fillPath(path_through(borders_of_area(area)), QColor(colour))
            painter.setPen(pen(with_alpha(theme.text, 0.6), 1 / zoom, Qt.PenStyle.DashLine))
            painter.drawRect(old)
            painter.setPen(pen(theme.accent, 2 / zoom))
            painter.drawRect(new)
