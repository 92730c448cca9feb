"""The print preview, from which a level is printed or saved as PDF."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QLocale, QPoint, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPicture
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QSpinBox, QVBoxLayout, QWidget

from model.errors import Refused
from model.files.disk import write_atomically
from model.game import Analysis
from model.games import game_of
from model.level import Level
from model.options import with_option
from play.app import settings
from play.background import Background
from play.form import Form
from play.look import look
from play.paper.pages import (
    DOTS,
    Page,
    Printing,
    footer_of,
    pages_of,
    paint_page,
    print_pages,
    to_pdf,
)
from play.widgets import complain, file_to_write, label, waiting

_PER_MM = DOTS / 25.4


def usual_printing() -> Printing:
    """Return the options last used. At first, the paper size follows the locale."""
    american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    paper = settings().value("paper/paper", "letter" if american else "a4")
    sparing = settings().value("paper/ink") == "sparing"
    return Printing("letter" if paper == "letter" else "a4", "sparing" if sparing else "colour")


class _Preview(QWidget):
    """Shows one page, scaled to fit."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()
        self.number = 0
        self.setMinimumSize(640, 460)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look().theme.desk))
            for page in self.pages[self.number : self.number + 1]:
                available = QSizeF(self.size()) - QSizeF(24, 24)
                page_rect = QRectF(
                    QPointF(), page.size.scaled(available, Qt.AspectRatioMode.KeepAspectRatio)
                )
                page_rect.moveCenter(QRectF(self.rect()).center())
                painter.fillRect(page_rect, QColor("white"))
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(page_rect.topLeft())
                painter.scale(zoom := page_rect.width() / page.size.width() / _PER_MM, zoom)
                painter.drawPicture(0, 0, self._recorded(page))

    def _recorded(self, page: Page) -> QPicture:
        """Record a page at the printer's size, since scenes leave out details when small."""
        picture = QPicture()
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setWindow(whole := QRect(QPoint(), (page.size * _PER_MM).toSize()))
            painter.setViewport(whole)
            painter.scale(_PER_MM, _PER_MM)
            paint_page(painter, page, footer_of(self.number, len(self.pages)))
        return picture


class PrintDialog(QDialog):
    """Analyses a level in the background, then previews its pages beside the options."""

    def __init__(self, parent: QWidget, level: Level) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Print")
        self._level, self._printing = level, usual_printing()
        self._analysis: Analysis | None = None
        self.preview, self.form, self.note = _Preview(), Form(), label("Working…", wrap=True)
        self.number = QSpinBox(minimum=1, maximum=1, prefix="Page ")
        self.number.setAccessibleName("The page on show")
        self.buttons = [QPushButton("Print…"), QPushButton("Save as PDF…"), QPushButton("Close")]
        side, row = QVBoxLayout(), QHBoxLayout(self)
        for widget in (self.form, self.number, self.note):
            side.addWidget(widget)
        side.addStretch()
        for button, run in zip(self.buttons, (self._print, self._save, self.reject), strict=True):
            button.clicked.connect(run)
            button.setEnabled(run == self.reject)
            side.addWidget(button)
        self.buttons[1].setDefault(True)
        row.addWidget(self.preview, 1)
        row.addLayout(side)
        self.form.show_value(self._printing)
        self.form.edited.connect(self._set)
        self.number.valueChanged.connect(self._turn)
        self._analyst = Background(self)
        self._analyst.done.connect(self._lay_out)
        self._analyst.failed.connect(lambda _, why: self.note.setText(why))
        self._analyst.run(None, lambda progress: game_of(level).analyse(level, progress))
        self.finished.connect(self._analyst.cancel)
        self.resize(980, 640)

    def _set(self, name: str, value: Any) -> None:
        self._printing = with_option(self._printing, name, value)
        settings().setValue(f"paper/{name}", value)
        if self._analysis:
            self._lay_out(None, self._analysis)

    def _lay_out(self, tag: None, analysis: Analysis) -> None:
        self._analysis = analysis
        try:
            pages = self.preview.pages = pages_of(self._level, analysis, self._printing)
            tiled = " Cut at the marks to join them." if any(page.tile for page in pages) else ""
            noun = "pages" if len(pages) > 1 else "page"
            self.note.setText(f"{len(pages)} {noun}. Print at 100%, not to fit.{tiled}")
        except Refused as error:
            pages = self.preview.pages = []
            self.note.setText(f"It cannot be printed: {error}.")
        for button in self.buttons[:2]:
            button.setEnabled(bool(pages))
        self.number.setMaximum(max(1, len(pages)))
        self._turn()

    def _turn(self) -> None:
        self.preview.number = self.number.value() - 1
        self.preview.update()

    def _save(self) -> None:
        if path := file_to_write(self, "Save as PDF", {"PDF": [".pdf"]}, self._level.title):
            try:
                with waiting(self, "Writing pages…", len(self.preview.pages)) as progress:
                    write_atomically(path, to_pdf(self.preview.pages, self._level.title, progress))
                    self.accept()
            except Refused as error:
                complain(self, error)

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # slow: it looks for printers

        pages, printer = self.preview.pages, QPrinter()
        printer.setFullPage(True)
        printer.setResolution(DOTS)
        printer.setPageLayout(pages[0].layout)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(pages))
        if not dialog.exec():
            return
        wanted = printer.pageRanges()
        numbers = [n for n in range(len(pages)) if wanted.isEmpty() or wanted.contains(n + 1)]
        try:
            with waiting(self, "Printing…", len(numbers)) as progress:
                print_pages(printer, pages, numbers or [0], progress)
                self.accept()
        except Refused as error:
            complain(self, f"Nothing was printed: {error}.")
