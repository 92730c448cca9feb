"""The print preview, from which a level is printed or saved as PDF."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QLocale, QPoint, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPicture
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QSpinBox, QVBoxLayout, QWidget

from model.core.analysis import Analysis
from model.core.errors import Refused
from model.core.level import Level
from model.core.options import with_option
from model.core.registry import game_of
from model.files.disk import write_atomically
from play.app.application import settings
from play.app.background import BackgroundWorker
from play.printing.pages import (
    DPI,
    PrintOptions,
    PrintPage,
    lay_out_pages,
    page_footer,
    paint_page,
    print_pages,
    to_pdf,
)
from play.ui.form import OptionsForm
from play.ui.theme import appearance
from play.ui.widgets import ask_save_path, label, progress_dialog, show_error

_DOTS_PER_MM = DPI / 25.4


def default_print_options() -> PrintOptions:
    """Return the options last used. At first, the paper size follows the locale."""
    american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    paper = settings().value("paper/paper", "letter" if american else "a4")
    saves_ink = settings().value("paper/ink") == "sparing"
    return PrintOptions(
        "letter" if paper == "letter" else "a4", "sparing" if saves_ink else "colour"
    )


class _Preview(QWidget):
    """Shows one page, scaled to fit."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[PrintPage] = ()
        self.page_index = 0
        self.setMinimumSize(640, 460)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(appearance().theme.backdrop))
            for page in self.pages[self.page_index : self.page_index + 1]:
                available = QSizeF(self.size()) - QSizeF(24, 24)
                page_rect = QRectF(
                    QPointF(), page.size.scaled(available, Qt.AspectRatioMode.KeepAspectRatio)
                )
                page_rect.moveCenter(QRectF(self.rect()).center())
                painter.fillRect(page_rect, QColor("white"))
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(page_rect.topLeft())
                painter.scale(zoom := page_rect.width() / page.size.width() / _DOTS_PER_MM, zoom)
                painter.drawPicture(0, 0, self._record_page(page))

    def _record_page(self, page: PrintPage) -> QPicture:
        """Record a page at the printer's size, since scenes leave out details when small."""
        picture = QPicture()
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setWindow(whole := QRect(QPoint(), (page.size * _DOTS_PER_MM).toSize()))
            painter.setViewport(whole)
            painter.scale(_DOTS_PER_MM, _DOTS_PER_MM)
            paint_page(painter, page, page_footer(self.page_index, len(self.pages)))
        return picture


class PrintDialog(QDialog):
    """Analyses a level in the background, then previews its pages beside the options."""

    def __init__(self, parent: QWidget, level: Level) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Print")
        self._level, self._options = level, default_print_options()
        self._analysis: Analysis | None = None
        self.preview, self.form, self.note = _Preview(), OptionsForm(), label("Working…", wrap=True)
        self.page_number = QSpinBox(minimum=1, maximum=1, prefix="Page ")
        self.page_number.setAccessibleName("The page on show")
        self.buttons = [QPushButton("Print…"), QPushButton("Save as PDF…"), QPushButton("Close")]
        side, row = QVBoxLayout(), QHBoxLayout(self)
        for widget in (self.form, self.page_number, self.note):
            side.addWidget(widget)
        side.addStretch()
        for button, run in zip(
            self.buttons, (self._print, self._save_pdf, self.reject), strict=True
        ):
            button.clicked.connect(run)
            button.setEnabled(run == self.reject)
            side.addWidget(button)
        self.buttons[1].setDefault(True)
        row.addWidget(self.preview, 1)
        row.addLayout(side)
        self.form.show_value(self._options)
        self.form.edited.connect(self._set_option)
        self.page_number.valueChanged.connect(self._show_page)
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(self._lay_out)
        self._worker.failed.connect(lambda _, why: self.note.setText(why))
        self._worker.run(None, lambda progress: game_of(level).analyse(level, progress))
        self.finished.connect(self._worker.cancel)
        self.resize(980, 640)

    def _set_option(self, name: str, value: Any) -> None:
        self._options = with_option(self._options, name, value)
        settings().setValue(f"paper/{name}", value)
        if self._analysis:
            self._lay_out(None, self._analysis)

    def _lay_out(self, tag: None, analysis: Analysis) -> None:
        self._analysis = analysis
        try:
            pages = self.preview.pages = lay_out_pages(self._level, analysis, self._options)
            tiled = " Cut at the marks to join them." if any(page.tile for page in pages) else ""
            noun = "pages" if len(pages) > 1 else "page"
            self.note.setText(f"{len(pages)} {noun}. Print at 100%, not to fit.{tiled}")
        except Refused as error:
            pages = self.preview.pages = []
            self.note.setText(f"It cannot be printed: {error}.")
        for button in self.buttons[:2]:
            button.setEnabled(bool(pages))
        self.page_number.setMaximum(max(1, len(pages)))
        self._show_page()

    def _show_page(self) -> None:
        self.preview.page_index = self.page_number.value() - 1
        self.preview.update()

    def _save_pdf(self) -> None:
        if path := ask_save_path(self, "Save as PDF", {"PDF": [".pdf"]}, self._level.title):
            try:
                with progress_dialog(self, "Writing pages…", len(self.preview.pages)) as progress:
                    write_atomically(path, to_pdf(self.preview.pages, self._level.title, progress))
                    self.accept()
            except Refused as error:
                show_error(self, error)

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # slow: it looks for printers

        pages, printer = self.preview.pages, QPrinter()
        printer.setFullPage(True)
        printer.setResolution(DPI)
        printer.setPageLayout(pages[0].layout)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(pages))
        if not dialog.exec():
            return
        wanted = printer.pageRanges()
        numbers = [n for n in range(len(pages)) if wanted.isEmpty() or wanted.contains(n + 1)]
        try:
            with progress_dialog(self, "Printing…", len(numbers)) as progress:
                print_pages(printer, pages, numbers or [0], progress)
                self.accept()
        except Refused as error:
            show_error(self, f"Nothing was printed: {error}.")
