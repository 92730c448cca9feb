"""The player's main window, which needs nothing of the editor."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from model.errors import Refused, about, one_line
from model.files import levels, matches, packs
from model.files.carriers import level_in
from model.games import game_of, title_of
from model.level import Level
from model.net.invitation import is_invitation
from play import friends
from play.app import NAME
from play.browser import Browser
from play.library import Entry, install, unfinished
from play.lineup import choose_lineup, usual_lineup
from play.page import new_match
from play.paper.dialog import PrintDialog
from play.sharing import copy_line, pasted_level
from play.stage import Stage
from play.widgets import as_caption, ask, command, complain, files_to_open, open_dialog


class Player(Stage):
    """Shows the library, or the match that is being played."""

    def __init__(
        self, edit: Callable[[Level], None] | None = None, only: Path | None = None
    ) -> None:
        """`edit` opens a copy of a level in the editor. `only` is a standalone game's one pack."""
        browser = Browser(only)
        super().__init__(browser, "Library", "lineup")
        self.browser, self.shelf = browser, browser.shelf
        self.setWindowTitle(one_line(browser.collection.title) if only else NAME)
        self.setAcceptDrops(not only)
        self.shelf.chosen.connect(self._open_entry)
        browser.remove.clicked.connect(self._remove_pack)
        keys = QKeySequence.StandardKey
        host = self._on_level(lambda level: friends.host(self, level))
        self._host_this = command(self.shelf, "Host It for Friends…", host, "Ctrl+H", "network")
        self._host_any = command(browser, "Host…", self._choose_to_host, (), "network")
        browser.add_buttons(
            [
                self._host_any,
                command(browser, "Join…", lambda: friends.join(self), "Ctrl+Shift+J", "network"),
            ]
        )
        if not only:
            browser.add_buttons(
                [
                    command(browser, "Open…", self._ask_for_file, keys.Open, "open"),
                    command(browser, "Paste a Level", self._paste, keys.Paste, "import"),
                ]
            )
        if edit:
            command(self.shelf, "Edit a Copy", self._on_level(edit), "Ctrl+D")
        share = self._on_level(lambda level: browser.words.setText(copy_line(level)))
        command(self.shelf, "Copy as Text", share, "Ctrl+Shift+C")
        show_pages = self._on_level(lambda level: open_dialog(PrintDialog(self, level)))
        command(self.shelf, "Print…", show_pages, keys.Print)
        command(self, "Quit", self.close, "Ctrl+Q")
        self.shelf.restocked.connect(self._offer_hosting)
        self.shelf.currentRowChanged.connect(self._offer_hosting)
        self._offer_hosting()
        self.shelf.setFocus()

    def open_path(self, path: Path) -> None:
        with self._explained(), about(path):
            if packs.is_pack(path):
                installed = install(path)
                self.leave_match()
                self.browser.restock(installed)
            elif matches.is_match(path):
                if not friends.hosted_again(self, path):
                    self.play(matches.load_match(path))
            else:
                self._begin(level_in(path))

    def leave_match(self) -> None:
        """Also save an unfinished match for resuming, or delete the save if it is out of date."""
        match = self.page and self.page.match
        super().leave_match()
        if match:
            with self._explained(), about(path := unfinished(match.level)):
                if match.outcome is None and any(seat in match.people for seat, _ in match.log):
                    matches.save_match(match, path)
                elif path.exists() and matches.load_match(path).seed == match.seed:
                    path.unlink()
            self.browser.restock()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_match()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Show a `Refused` that the block raises in a message box."""
        try:
            yield
        except Refused as error:
            complain(self, error)

    def _on_level(self, run: Callable[[Level], object]) -> Callable[[], None]:
        """Return a function that calls `run` with the selected level."""

        def on_the_current_one() -> None:
            with self._explained():
                for entry in self._current_entries():
                    run(entry.level())

        return on_the_current_one

    def _current_entries(self) -> list[Entry]:
        """Return a list of the entry that commands act on, which is empty if the grid is."""
        return self.shelf.entries[max(0, self.shelf.currentRow()) :][:1]

    def _offer_hosting(self) -> None:
        self._host_this.setVisible(any(_hostable(self._current_entries())))
        self._host_any.setEnabled(any(_hostable(self.shelf.entries)))

    def _open_entry(self, entry: Entry) -> None:
        if entry.number is None:
            self.open_path(entry.path)
            return
        with self._explained(), about(entry.path):
            self._begin(entry.level())

    def _begin(self, level: Level) -> None:
        """Offer to resume an unfinished match of the level; or else ask for seats and start one."""
        game = game_of(level)
        game.start(level, game.seat_counts[0], 0)  # refuse now, not after the seats are chosen
        self.leave_match()
        if unfinished(level).exists():
            question = f"You left a match of {level.title} unfinished."
            answer = ask(self, question, "Resume", "Start Anew")
            if answer == "Resume":
                self.play(matches.load_match(unfinished(level)))
            if answer != "Start Anew":
                return
        usual = usual_lineup(level, self.purpose, "casual")
        if seats := choose_lineup(self, level, self.purpose, usual) if game.seated else usual:
            self.play(new_match(level, seats))

    def _paste(self) -> None:
        if is_invitation(QGuiApplication.clipboard().text()):
            friends.join(self)
            return
        with self._explained():
            self._begin(pasted_level())

    def _choose_to_host(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for level in _hostable(self.shelf.entries):
            name = as_caption(f"{title_of(level.game)}: {one_line(level.title)[:50]}")
            menu.addAction(name, partial(friends.host, self, level))
        sender = self.focusWidget() or self
        menu.popup(sender.mapToGlobal(sender.rect().topRight()))

    def _remove_pack(self) -> None:
        shown = self.browser.collection
        question = f"Remove {shown.title} from the library? Your bests are kept."
        if shown.pack and ask(self, question, "Remove") == "Remove":
            with self._explained(), about(shown.pack):
                shown.pack.unlink()
            self.browser.restock()

    def _ask_for_file(self) -> None:
        suffixes = [levels.SUFFIX, packs.SUFFIX, matches.SUFFIX, ".png"]
        kinds: dict[str, Sequence[str]] = {"Levels, packs and matches": suffixes}
        for path in files_to_open(self, "Open", kinds)[:1]:
            self.open_path(path)


def _hostable(entries: Sequence[Entry]) -> Iterator[Level]:
    for entry in entries:
        with suppress(Refused):  # its card says that it cannot be read
            if friends.can_host(level := entry.level()):
                yield level
