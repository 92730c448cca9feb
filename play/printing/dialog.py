"""The print dialog, from which levels are printed or saved as PDF."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QDialog,
    QHBoxLayout,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from model.core.analysis import Analysis
from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.options import options_of, with_option
from model.core.registry import game_of
from model.core.text import pluralise
from model.files.disk import write_atomically
from play.app.application import settings
from play.app.background import BackgroundWorker
from play.printing.job import lay_out_job, print_warnings
from play.printing.options import MIN_SQUARE, PrintOptions
from play.printing.pages import DPI, PrintPage, print_pages, to_pdf
from play.printing.preview import PagePreview
from play.printing.sheets import AnalysedLevel
from play.ui.form import OptionsForm
from play.ui.widgets import ask_save_path, label, progress_dialog, show_error

_SIDE_CHARACTERS = 36


def default_print_options() -> PrintOptions:
    """Return the options last used. At first the size is automatic, and the paper the locale's."""
    american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    options = PrintOptions("letter" if american else "a4", sizing="automatic")
    for option in options_of(PrintOptions):
        if (stored := settings().value(f"paper/{option.name}")) is not None:
            with suppress(Refused):  # the settings are a file that anyone may edit
                options = with_option(options, option.name, stored)
    return options


class PrintDialog(QDialog):
    """Analyses levels in the background, then previews their pages beside the options."""

    def __init__(self, parent: QWidget, *levels: Level, title: str = "") -> None:
        """`title` names the PDF, in place of the first level's title."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Print")
        self._levels, self._title = levels, title or levels[0].title
        self._options = default_print_options()
        self._analysed: list[AnalysedLevel] = []
        self.preview, self.form, self.note = PagePreview(), OptionsForm(), label(wrap=True)
        self.page_number = QSpinBox(minimum=1, maximum=1, prefix="Page ")
        self.page_number.setAccessibleName("The page on show")
        self.buttons = [QPushButton("Print…"), QPushButton("Save as PDF…"), QPushButton("Close")]
        panel = QWidget()
        panel.setFixedWidth(_SIDE_CHARACTERS * self.fontMetrics().averageCharWidth())
        side, row = QVBoxLayout(panel), QHBoxLayout(self)
        side.setContentsMargins(0, 0, 0, 0)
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
        row.addWidget(panel)
        self.form.show_value(self._options)
        self.form.fields["square"].setProperty("singleStep", 0.5)
        self.form.edited.connect(self._set_option)
        self.page_number.valueChanged.connect(self._show_page)
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(self._take_analysis)
        self._worker.failed.connect(lambda _, why: self.note.setText(why))
        self.finished.connect(self._worker.cancel)
        self._analyse_next()
        self.resize(1040, 660)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter in a number apply it, without also saving the PDF."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and isinstance(self.focusWidget(), QAbstractSpinBox)):
            super().keyPressEvent(event)

    def _analyse_next(self) -> None:
        level, count = self._levels[done := len(self._analysed)], len(self._levels)
        self.note.setText(f"Checking level {done + 1} of {count}…" if count > 1 else "Working…")
        self._worker.run(level, lambda progress: game_of(level).analyse(level, progress))

    def _take_analysis(self, level: Level, analysis: Analysis) -> None:
        self._analysed.append((level, analysis))
        if len(self._analysed) < len(self._levels):
            self._analyse_next()
        else:
            self._lay_out()

    def _set_option(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name == "square":  # to give a size is to ask for it
            changes["sizing"] = "fixed squares"
        for changed, to in changes.items():
            self._options = with_option(self._options, changed, to)
            settings().setValue(f"paper/{changed}", to)
        self.form.show_value(self._options)
        if len(self._analysed) == len(self._levels):
            self._lay_out()

    def _lay_out(self) -> None:
        pages, note = list[PrintPage](), "Cancelled. Change an option to lay the pages out again."
        try:
            with progress_dialog(self, "Laying out pages…", len(self._levels)) as progress:
                pages = lay_out_job(self._analysed, self._options, progress)
                note = _describe(pages)
                self._fit_form_to(pages)
        except Refused as error:
            note = f"It cannot be printed: {error}."
        self.preview.pages = pages
        self.note.setText(note)
        for button in self.buttons[:2]:
            button.setEnabled(bool(pages))
        self.page_number.setMaximum(max(1, len(pages)))
        self.page_number.setSuffix(f" of {len(pages)}" if pages else "")
        self._show_page()

    def _fit_form_to(self, pages: Sequence[PrintPage]) -> None:
        """Show the size that the squares came out at. Without squares, disable their options."""
        squares = [page.square for page in pages if page.square]
        if squares:
            self.form.show_value(replace(self._options, square=max(min(squares), MIN_SQUARE)))
        for name in ("square", "answers"):
            self.form.fields[name].setEnabled(bool(squares))

    def _show_page(self) -> None:
        self.preview.page_index = self.page_number.value() - 1
        self.preview.update()

    def _save_pdf(self) -> None:
        if path := ask_save_path(self, "Save as PDF", {"PDF": [".pdf"]}, self._title):
            try:
                with progress_dialog(self, "Writing pages…", len(self.preview.pages)) as progress:
                    write_atomically(path, to_pdf(self.preview.pages, self._title, progress))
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


def _describe(pages: Sequence[PrintPage]) -> str:
    """Return what the user should know before printing these pages."""
    summary = pluralise(len(pages), "page")
    if squares := sorted({page.square for page in pages if page.square}):
        sizes = f"{squares[0]:g} to {squares[-1]:g}" if len(squares) > 1 else f"{squares[0]:g}"
        summary += f", with squares of {sizes} mm"
    lines = [f"{summary}. Print at 100%, not to fit.", *print_warnings(pages)]
    if split := list(dict.fromkeys(page.heading for page in pages if page.tile)):
        which = f"“{one_line(split[0])[:40]}” is" if len(split) == 1 else f"{len(split)} levels are"
        lines.append(
            f"{which} split over pages. Cut at the marks; each edge names the page that joins it."
        )
    if any(page.square and (page.tile or page.square < MIN_SQUARE) for page in pages):
        lines.append("To fit a track on one page, use Level › Sheet in the editor.")
    return "\n\n".join(lines)
