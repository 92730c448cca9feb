"""The tiles of a file that is being imported, to be picked by their pictures."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QImage, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from model.errors import Refused
from model.files.disk import read_bytes
from model.game import Progress
from model.level import Value
from model.options import numbers_in
from model.picking import Picking, Swatch
from play.art import blank_pixmap
from play.background import Background
from play.widgets import label

_SIDE = 44
_MOST_SHOWN = 2000
_NUMBER = Qt.ItemDataRole.UserRole


def _pictures(swatches: Sequence[Swatch], progress: Progress) -> list[QImage]:
    """A null image wherever there is none to be had."""

    @cache
    def sheet(path: Path | None) -> QImage:
        try:
            return QImage.fromData(read_bytes(path)) if path else QImage()
        except (Refused, ValueError):
            return QImage()

    pictures = []
    for swatch in swatches:
        progress(swatch.number)
        image = sheet(swatch.image)
        if part := swatch.part:
            fits = part[0] + part[2] <= image.width() and part[1] + part[3] <= image.height()
            image = image.copy(QRect(*part)) if fits else QImage()
        if not image.isNull():
            image = image.scaled(2 * _SIDE, 2 * _SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        pictures.append(image)
    return pictures


def _icon(picture: QImage, number: int) -> QIcon:
    pixmap = blank_pixmap(QSize(_SIDE, _SIDE))
    with QPainter(pixmap) as painter:
        if picture.isNull():
            painter.fillRect(4, 4, _SIDE - 8, _SIDE - 8, QColor.fromHsv(number * 67 % 360, 70, 210))
            painter.setPen(Qt.GlobalColor.black)
            painter.drawText(0, 0, _SIDE, _SIDE, Qt.AlignmentFlag.AlignCenter, "?")
        else:
            place = QRect(0, 0, picture.width() // 2, picture.height() // 2)
            place.moveCenter(QRect(0, 0, _SIDE, _SIDE).center())
            painter.drawImage(place, picture)
    return QIcon(pixmap)


class _Tiles(QListWidget):
    """The whole of a tile is its check box."""

    toggled = Signal(QListWidgetItem)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if item := self.itemAt(event.position().toPoint()):
            self.setCurrentItem(item)
            self.toggled.emit(item)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentItem():
            self.toggled.emit(self.currentItem())
        else:
            super().keyPressEvent(event)


class TilePicker(QWidget):
    picked = Signal(str, str)  # the option, and its new list

    def __init__(self, picking: Picking, path: Path) -> None:
        super().__init__()
        self._option, self._numbers, self._fixed = picking.option, set[int](), set[int]()
        self.tiles, self.note = _Tiles(), label(faint=True, wrap=True)
        self.tiles.setAccessibleName(picking.question)
        self.tiles.setIconSize(QSize(_SIDE, _SIDE))
        self.tiles.setFlow(QListView.Flow.LeftToRight)
        self.tiles.setWrapping(True)
        self.tiles.setResizeMode(QListView.ResizeMode.Adjust)
        self.tiles.setSelectionMode(QListView.SelectionMode.NoSelection)
        cell = QSize(_SIDE + 40 + self.fontMetrics().horizontalAdvance("0000 cells"), _SIDE + 6)
        self.tiles.setGridSize(cell)
        self.tiles.setFixedWidth(2 * cell.width() + 28)
        self.tiles.toggled.connect(self._toggle)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (label(picking.question, bold=True), self.tiles, self.note):
            layout.addWidget(widget)

        def read(progress: Progress) -> tuple[Sequence[Swatch], list[QImage]]:
            swatches = picking.swatches(path)
            return swatches, _pictures(swatches[:_MOST_SHOWN], progress)

        self._reader = Background(self)
        self._reader.done.connect(self._fill)
        self._reader.failed.connect(self.hide)  # the dialog says why
        self._reader.run(None, read)

    def show_options(self, options: Value) -> None:
        self._numbers = numbers_in(getattr(options, self._option))
        self._tick()

    def _fill(self, tag: None, read: tuple[Sequence[Swatch], list[QImage]]) -> None:
        swatches, pictures = read
        self._fixed = {swatch.number for swatch in swatches if swatch.fixed}
        for swatch, picture in zip(swatches, pictures, strict=False):
            text = f"Tile {swatch.number}\n{swatch.count} cell{'s' * (swatch.count != 1)}"
            item = QListWidgetItem(_icon(picture, swatch.number), text, self.tiles)
            item.setData(_NUMBER, swatch.number)
            item.setSizeHint(self.tiles.gridSize())
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
            if swatch.fixed:
                item.setToolTip("Its tileset says so")
        notes = ["Every other tile is ground, and an empty cell is outside the map."]
        if any(picture.isNull() for picture in pictures):
            notes.append("A ? stands for a picture that was not found.")
        if len(swatches) > len(pictures):
            notes.append(f"Only the first {len(pictures):,} are shown; others can be typed in.")
        self.note.setText(" ".join(notes))
        self._tick()

    def _tick(self) -> None:
        for item in map(self.tiles.item, range(self.tiles.count())):
            on = item.data(_NUMBER) in self._numbers or item.data(_NUMBER) in self._fixed
            item.setCheckState(Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)

    def _toggle(self, item: QListWidgetItem) -> None:
        if (number := item.data(_NUMBER)) not in self._fixed:
            self.picked.emit(self._option, ",".join(map(str, sorted(self._numbers ^ {number}))))
