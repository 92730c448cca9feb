"""The dialog that shows what a file will become before it is imported."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from editor.exchange.import_preview import ImportPreview
from editor.exchange.import_summary import paper_for, par_and_pages
from editor.exchange.tile_picker import TilePicker
from model.core.errors import Refused
from model.core.level import Level
from model.core.registry import describe_level, game_of
from model.files.import_registry import import_file, require_importer
from model.files.importing import ImportResult, with_import_option
from play.app.background import BackgroundWorker
from play.ui.form import OptionsForm
from play.ui.widgets import dialog_buttons, label, max_window_size

_WORKING = "Finding par…"


class ImportDialog(QDialog):
    """An importer's options beside a preview. Each change reads the file again in the background.

    Once the dialog is accepted, `level` is the imported level.
    """

    def __init__(self, parent: QWidget, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {path.name}")
        self.level: Level | None = None
        self._path = path
        importer = require_importer(path)
        self._options = importer.options(**importer.suggested)
        self._accept_when_read = False
        self._reader = BackgroundWorker(self)
        self._reader.finished.connect(self._show_result)
        self._reader.failed.connect(self._show_failure)
        # A large track's par takes a while, and neither the preview nor Import waits for it.
        self._summariser = BackgroundWorker(self)
        self._summariser.finished.connect(self._show_summary)
        self._summariser.failed.connect(lambda options, _: self._show_summary(options, ""))
        self.summary = label(size=1.15, bold=True)
        self.summary.setContentsMargins(0, 8, 0, 0)
        self.summary.hide()
        self.form = OptionsForm()
        self.form.show_value(self._options)
        self.form.edited.connect(self._set_option)
        self.preview = ImportPreview()
        self.note = label(wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        notes = QScrollArea(widgetResizable=True)
        notes.setFrameShape(QFrame.Shape.NoFrame)
        notes.setWidget(self.note)
        notes.setAccessibleName("How the file was read")
        self.picker = importer.tile_mapping and TilePicker(importer.tile_mapping, path)
        layout, columns, side = QVBoxLayout(self), QHBoxLayout(), QVBoxLayout()
        layout.addLayout(columns, 1)
        columns.addLayout(main := QVBoxLayout(), 1)
        columns.addLayout(side)
        main.addWidget(self.preview, 1)
        side.addWidget(self.form)
        side.addWidget(self.summary)
        if self.picker:
            self.picker.option_changed.connect(self._set_option)
            side.addWidget(self.picker)
            notes.setFixedHeight(6 * self.fontMetrics().lineSpacing())
            main.addWidget(notes)
        else:
            notes.setFixedWidth(42 * self.fontMetrics().averageCharWidth())
            side.addWidget(notes, 1)
        layout.addWidget(dialog_buttons(self, "Import"))
        self.resize(self.sizeHint().boundedTo(max_window_size(self)))
        self._start_reading()

    def accept(self) -> None:
        """Close with the level, or if the file is still being read, as soon as that succeeds."""
        self.form.commit_typing()
        self._accept_when_read = self._reader.is_busy
        if self.level:
            super().accept()

    def done(self, result: int) -> None:
        self._reader.cancel()
        self._summariser.cancel()
        super().done(result)

    def _set_option(self, name: str, value: Any) -> None:
        try:
            self._options = with_import_option(self._options, name, value)
        except Refused as error:
            self._reader.cancel()
            self._show_failure(self._options, f"The {error}.")
        else:
            self.form.show_value(self._options)
            if self.picker:
                self.picker.show_options(self._options)
            self._start_reading()

    def _start_reading(self) -> None:
        path, options, self.level = self._path, self._options, None
        self.note.setText("Reading…")
        self._summariser.cancel()
        self.summary.setText(_WORKING)
        self._reader.run(options, lambda progress: import_file(path, options, progress))

    def _show_result(self, options: object, imported: ImportResult) -> None:
        """Show what was imported, unless the options have changed since the reading began."""
        if options != self._options:
            return
        level = self.level = imported.level
        self.preview.show_import(imported)
        gap = "\n" if self.picker else "\n\n"
        self.note.setText(gap.join([describe_level(level), *imported.notes]))
        if self._accept_when_read:
            super().accept()
        elif game_of(level).solver:
            self.summary.setText(_WORKING)
            self.summary.show()
            paper = paper_for(self._options)
            self._summariser.run(options, partial(par_and_pages, level, paper))

    def _show_summary(self, options: object, summary: str) -> None:
        if options == self._options and self.level:
            self.summary.setText(summary)

    def _show_failure(self, options: object, reason: str) -> None:
        if options == self._options:
            self.level, self._accept_when_read = None, False
            self.preview.show_import(None)
            self.summary.clear()
            self.note.setText(reason.replace(str(self._path), self._path.name))
