"""A pack's championship: its standings, and the ways in which results get there."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from model.championship.entries import RESIGNED, Rejection, Verified, verify_file, verify_text
from model.championship.exports import standings_to_csv
from model.championship.points import POINTS
from model.championship.standings import Standings
from model.core.errors import Refused, one_line
from model.core.progress import Progress
from model.core.text import list_in_words, pluralise
from model.files import matches
from model.files.disk import write_atomically
from play.app.background import BackgroundWorker
from play.championship.printing import print_standings, standings_to_pdf
from play.championship.store import ChampionshipStore
from play.championship.tables import StandingsTable
from play.ui.clickables import ActionButton, activate_on_enter
from play.ui.icons import icon
from play.ui.waiting import wait_for
from play.ui.widgets import (
    add_action,
    ask_open_paths,
    ask_save_path,
    confirm,
    label,
    showing_errors,
)

_WAYS_IN = (  # each with its icon and heading
    ("seats", "At this screen", "Play a series: the same seats play every level in turn."),
    ("network", "Over the network", "Host a pack, and friends join from their own computers."),
    (
        "chat",
        "By message",
        "Friends press Copy Result after a level, and you paste what they send. "
        "You can also drop saved matches here. Each is replayed before it counts.",
    ),
)


class ChampionshipPage(QWidget):
    """Shows the standings, takes results in, and prints or saves the table."""

    series_requested = Signal(bool)  # true for a new series, false to go on with the present one
    hosting_requested = Signal()
    entry_chosen = Signal(object)  # an `Entry` whose match is to be shown

    def __init__(self) -> None:
        super().__init__()
        self._store, self._title = ChampionshipStore(""), ""
        self._news: list[str] = []  # what came of the results that were last handed in
        self.table, self._introduction = StandingsTable(), _introduction()
        self.report = QPlainTextEdit(readOnly=True)
        self.report.setAccessibleName("What came of the results")
        self.report.setFrameShape(QFrame.Shape.NoFrame)
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(lambda _, found: self._show_standings(*found))
        self._worker.failed.connect(lambda _, why: self._show_report([why]))

        self.continue_action = add_action(self, "", lambda: self.series_requested.emit(False))
        self.series_action = add_action(self, "", lambda: self.series_requested.emit(True))
        self.host_action = add_action(self, "Host…", self.hosting_requested.emit, "", "network")
        inputs = [
            self.host_action,
            add_action(self, "Paste Results", self._paste, "", "import"),
            add_action(self, "Add Files…", self._ask_for_files, "", "open"),
        ]
        self._outputs = [
            add_action(self, "Print…", self._print, "", "print"),
            add_action(self, "Save as CSV or PDF…", self._save, "", "save"),
        ]
        self._clear_action = add_action(self, "Clear", self._clear, "", "trash")
        add_action(self.table, "Open This Match", self._open_entry)
        remove = add_action(
            self.table, "Remove This Result", self._remove_entry, "library.remove-result"
        )
        remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.activated.connect(self._open_entry)
        activate_on_enter(self.table)

        layout, top, bottom = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        layout.setContentsMargins(0, 4, 14, 16)
        layout.setSpacing(10)
        layout.addLayout(top)
        layout.addWidget(self.table, 1)
        layout.addWidget(self._introduction, 1)
        layout.addWidget(self.report)
        layout.addLayout(bottom)
        top.addWidget(ActionButton(self.continue_action, primary=True))
        for action in (self.series_action, *inputs):
            top.addWidget(ActionButton(action))
        top.addStretch()
        for action in self._outputs:
            bottom.addWidget(ActionButton(action))
        bottom.addStretch()
        bottom.addWidget(ActionButton(self._clear_action))

    def show_championship(self, store: ChampionshipStore, title: str) -> None:
        if (store.path, store.levels) != (self._store.path, self._store.levels):
            self._news = []
            self._show_standings(Standings((), ()), [])
            if store.path.exists():  # until its results are replayed, it must not look empty
                self._introduction.hide()
                self.table.show()
                self._show_report(["Replaying the results…"])
        self._store, self._title = store, title
        self.refresh()

    def refresh(self) -> None:
        """Read the championship again, and work out its standings on a thread."""
        store = self._store
        try:
            heat, has_series = store.next_heat(), bool(store.load().seats)
        except Refused:  # the worker reports it
            heat, has_series = None, False
        self.continue_action.setVisible(heat is not None)
        if heat:
            self.continue_action.setText(
                f"Continue: Level {heat.number + 1} of {len(store.levels)}"
            )
        self.series_action.setText("New Series…" if has_series else "Play as a Series…")
        self._clear_action.setEnabled(store.path.exists())
        self._worker.run(None, store.standings)

    def add_text(self, text: str) -> None:
        levels = self._store.levels
        self._add(lambda progress: verify_text(text, levels, "The pasted text", progress))

    def add_files(self, paths: Sequence[Path]) -> None:
        def verify(progress: Progress) -> Verified:
            verified = Verified([], [])
            for path in paths:
                verified.extend(verify_file(path, levels, progress, path.name))
            return verified

        levels = self._store.levels
        self._add(verify)

    def _add(self, verify: Callable[[Progress], Verified]) -> None:
        with showing_errors(self):
            if (verified := wait_for(self, "Replaying the results…", verify)) is None:
                return
            new = self._store.add_entries(verified.entries) if verified.entries else 0
            old = len({entry.result.check for entry in verified.entries}) - new
            counts = [
                f"{pluralise(new, 'result')} replayed and added.",
                f"{old:,} had been added before." if old else "",
                f"{len(verified.rejections):,} refused." if verified.rejections else "",
            ]
            self._news = [" ".join(filter(None, counts)), *(f"{r}." for r in verified.rejections)]
            self._show_report(self._news)
            self.refresh()

    def _show_standings(self, standings: Standings, rejections: list[Rejection]) -> None:
        self.table.show_standings(standings)
        self.table.setVisible(bool(standings.rows))
        self._introduction.setVisible(not standings.rows)
        for action in self._outputs:
            action.setEnabled(bool(standings.rows))
        self._show_report([*self._news, *(f"{each}." for each in rejections)])

    def _show_report(self, lines: Sequence[str]) -> None:
        self.report.setPlainText("\n".join(lines))
        self.report.setFixedHeight(min(len(lines), 5) * self.fontMetrics().lineSpacing() + 16)
        self.report.setVisible(bool(lines))

    def _paste(self) -> None:
        self.add_text(QGuiApplication.clipboard().text())

    def _ask_for_files(self) -> None:
        kinds = {"Matches, and text with results": [matches.SUFFIX, ".txt"], "All files": [""]}
        if paths := ask_open_paths(self, "Add results", dict(kinds)):
            self.add_files(paths)

    def _open_entry(self) -> None:
        if not (entry := self.table.current_entry()):
            return
        if entry.text == RESIGNED and len(entry.result.seats) == 1:
            name = one_line(entry.player.name)
            self._show_report([f"{name} resigned, so there is no match to show."])
        else:
            self.entry_chosen.emit(entry)

    def _remove_entry(self) -> None:
        if not (entry := self.table.current_entry()):
            return
        placings = (each for row in self.table.standings.rows for each in row.placings if each)
        names = [each.entry.player.name for each in placings if each.entry.result == entry.result]
        question = (
            f"Remove this match on {entry.result.title}? That takes the "
            f"{'result' if len(names) == 1 else 'results'} of {list_in_words(names)} "
            "off the table. If it was part of the series, it is to be played again."
        )
        if confirm(self, question, "Remove"):
            self._change_store(lambda: self._store.remove_entry(entry))

    def _clear(self) -> None:
        if confirm(self, f"Remove every result of {self._title}, and end its series?", "Clear"):
            self._change_store(self._store.clear)

    def _change_store(self, change: Callable[[], None]) -> None:
        self._news = []
        with showing_errors(self):
            change()
        self.refresh()

    def _save(self) -> None:
        kinds: dict[str, Sequence[str]] = {"CSV": [".csv"], "PDF": [".pdf"]}
        if path := ask_save_path(self, "Save the standings", kinds, f"{self._title} standings"):
            standings, is_pdf = self.table.standings, path.suffix.lower() == ".pdf"
            with showing_errors(self):
                data = (
                    standings_to_pdf(self._title, standings)
                    if is_pdf
                    else standings_to_csv(standings)
                )
                write_atomically(path, data)
                self._show_report([f"Saved {path}"])

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # slow: it looks for printers

        printer = QPrinter()
        if QPrintDialog(printer, self).exec():
            print_standings(printer, self._title, self.table.standings)


def _introduction() -> QWidget:
    """Return what is shown in place of an empty table."""
    grid = QGridLayout(widget := QWidget())
    grid.setContentsMargins(0, 10, 0, 0)
    grid.setHorizontalSpacing(14)
    grid.addWidget(
        label("Results can come in three ways, and all go into one table.", 1.1), 0, 0, 1, 2
    )
    for number, (icon_name, heading, text) in enumerate(_WAYS_IN):
        row, picture = 3 * number + 2, label()
        picture.setPixmap(icon(icon_name, "accent").pixmap(QSize(32, 32), 2.0))
        grid.setRowMinimumHeight(row - 1, 6)
        grid.addWidget(picture, row, 0, 2, 1)
        grid.addWidget(label(heading, bold=True), row, 1)
        grid.addWidget(label(text, wrap=True), row + 1, 1)
    points = f"The places on each level earn {list_in_words(list(map(str, POINTS)))} points."
    grid.setRowMinimumHeight(grid.rowCount(), 6)
    grid.addWidget(label(points, faint=True), grid.rowCount(), 0, 1, 2)
    grid.setRowStretch(grid.rowCount(), 1)
    grid.setColumnStretch(1, 1)
    return widget
