"""The dialog that shows what a file will become before it is imported."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from editor.picker import TilePicker
from model.errors import Refused
from model.files.foreign import import_file, require_importer
from model.level import Level
from model.options import with_option
from play.background import Background
from play.form import Form
from play.games import presentation_of
from play.look import look
from play.pictures import thumbnail
from play.widgets import dialog_buttons, label

_PREVIEW = QSize(520, 340)


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {path.name}")
        self.level: Level | None = None
        self._path = path
        importer = require_importer(path)
        self._options = importer.options()
        self._accept_when_read = False
        self._reader = Background(self)
        self._reader.done.connect(self._show)
        self._reader.failed.connect(self._explain)
        self.form = Form()
        self.form.show_value(self._options)
        self.form.edited.connect(self._set)
        self._picture = label()
        self._picture.setMinimumSize(_PREVIEW)
        self._picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note = label(wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.picker = importer.picking and TilePicker(importer.picking, path)
        layout, top = QVBoxLayout(self), QHBoxLayout()
        layout.addLayout(top, 1)
        top.addWidget(self._picture, 1)
        if self.picker:
            self.picker.picked.connect(self._set)
            top.addWidget(self.picker)
        for widget in (self.note, self.form, dialog_buttons(self, "Import")):
            layout.addWidget(widget)
        self._read()

    def accept(self) -> None:
        self.form.flush()
        self._accept_when_read = self._reader.busy
        if self.level:
            super().accept()

    def _set(self, name: str, value: Any) -> None:
        try:
            self._options = with_option(self._options, name, value)
        except Refused as error:
            self._reader.cancel()
            self._explain(self._options, f"The {error}.")
        else:
            self.form.show_value(self._options)
            if self.picker:
                self.picker.show_options(self._options)
            self._read()

    def _read(self) -> None:
        path, options, self.level = self._path, self._options, None
        self.note.setText("Reading…")
        self._reader.run(options, lambda progress: import_file(path, options).level)

    def _show(self, options: object, level: Level) -> None:
        if options != self._options:
            return
        ratio, self.level = self.devicePixelRatioF(), level
        picture = QPixmap.fromImage(thumbnail(level, _PREVIEW * ratio, look().theme))
        picture.setDevicePixelRatio(ratio)
        self._picture.setPixmap(picture)
        self.note.setText(presentation_of(level).describe(level))
        if self._accept_when_read:
            super().accept()

    def _explain(self, options: object, why: str) -> None:
        if options == self._options:
            self.level, self._accept_when_read = None, False
            self._picture.clear()
            self.note.setText(why)
