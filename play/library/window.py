"""The player's main window, which needs nothing of the editor."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from model.core.bots import CASUAL
from model.core.errors import Refused, one_line, with_path
from model.core.level import Level
from model.core.match import Match
from model.core.progress import Progress
from model.core.registry import game_of, title_of
from model.files import levels, matches, packs
from model.files.open import open_level
from model.net.invitation import is_invitation
from play.app.application import APP_NAME
from play.library.browser import LibraryBrowser
from play.library.catalogue import LibraryEntry, install_pack
from play.library.clipboard import copy_level, pasted_level
from play.match.page import made_in_background, new_match
from play.match.progress import unfinished_match_path
from play.match.seat_dialog import choose_seats, default_seats
from play.match.window import MatchWindow
from play.net import actions
from play.printing.dialog import PrintDialog
from play.ui.widgets import (
    Answer,
    add_action,
    ask_open_paths,
    ask_question,
    confirm,
    escape_mnemonics,
    open_dialog,
    show_error,
)


class PlayerWindow(MatchWindow):
    """Shows the library, or the match that is being played."""

    def __init__(
        self, edit: Callable[[Level], None] | None = None, only: Path | None = None
    ) -> None:
        """`edit` opens a copy of a level in the editor. `only` is a standalone game's one pack."""
        browser = LibraryBrowser(only)
        super().__init__(browser, "Library", "lineup")
        self.browser, self.level_grid = browser, browser.level_grid
        self.setWindowTitle(one_line(browser.collection.title) if only else APP_NAME)
        self.setAcceptDrops(not only)
        self.level_grid.entry_chosen.connect(self._open_entry)
        browser.remove_button.clicked.connect(self._remove_pack)
        keys = QKeySequence.StandardKey
        host = self._for_current_level(lambda level: actions.show_host_dialog(self, level))
        self._host_current_action = add_action(
            self.level_grid, "Host It for Friends…", host, "Ctrl+H", "network"
        )
        self._host_menu_action = add_action(browser, "Host…", self._show_host_menu, (), "network")
        browser.add_buttons(
            [
                self._host_menu_action,
                add_action(
                    browser,
                    "Join…",
                    lambda: actions.show_join_dialog(self),
                    "Ctrl+Shift+J",
                    "network",
                ),
            ]
        )
        if not only:
            browser.add_buttons(
                [
                    add_action(browser, "Open…", self._ask_for_file, keys.Open, "open"),
                    add_action(browser, "Paste a Level", self._paste, keys.Paste, "import"),
                ]
            )
        if edit:
            add_action(self.level_grid, "Edit a Copy", self._for_current_level(edit), "Ctrl+D")
        share = self._for_current_level(
            lambda level: browser.description.setText(copy_level(level))
        )
        add_action(self.level_grid, "Copy as Text", share, "Ctrl+Shift+C")
        show_pages = self._for_current_level(lambda level: open_dialog(PrintDialog(self, level)))
        add_action(self.level_grid, "Print…", show_pages, keys.Print)
        add_action(self, "Quit", self.close, "Ctrl+Q")
        self.level_grid.entries_changed.connect(self._update_host_actions)
        self.level_grid.currentRowChanged.connect(self._update_host_actions)
        self._update_host_actions()
        self.level_grid.setFocus()

    def open_path(self, path: Path) -> None:
        with self._showing_errors(), with_path(path):
            if packs.is_pack(path):
                installed = install_pack(path)
                self.leave_match()
                self.browser.reload(installed)
            elif matches.is_match(path):
                if not actions.offer_to_host_again(self, path):
                    self.play(matches.load_match(path))
            else:
                self._start_level(open_level(path))

    def leave_match(self) -> None:
        """Also save an unfinished match for resuming, or delete the save if it is out of date."""
        match = self.page and self.page.match
        super().leave_match()
        if match:
            with self._showing_errors(), with_path(path := unfinished_match_path(match.level)):
                if match.outcome is None and any(
                    seat in match.human_seats for seat, _ in match.log
                ):
                    matches.save_match(match, path)
                elif path.exists() and matches.load_match(path).seed == match.seed:
                    path.unlink()
            self.browser.reload()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_match()

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Show a `Refused` that the block raises in a message box."""
        try:
            yield
        except Refused as error:
            show_error(self, error)

    def _for_current_level(self, run: Callable[[Level], object]) -> Callable[[], None]:
        """Return a function that calls `run` with the selected level."""

        def on_the_current_one() -> None:
            with self._showing_errors():
                for entry in self._current_entries():
                    run(entry.load_level())

        return on_the_current_one

    def _current_entries(self) -> list[LibraryEntry]:
        """Return a list of the entry that commands act on, which is empty if the grid is."""
        return self.level_grid.entries[max(0, self.level_grid.currentRow()) :][:1]

    def _update_host_actions(self) -> None:
        self._host_current_action.setVisible(any(_hostable_levels(self._current_entries())))
        self._host_menu_action.setEnabled(any(_hostable_levels(self.level_grid.entries)))

    def _open_entry(self, entry: LibraryEntry) -> None:
        if entry.pack_index is None:
            self.open_path(entry.path)
            return
        with self._showing_errors(), with_path(entry.path):
            self._start_level(entry.load_level())

    def _start_level(self, level: Level) -> None:
        """Offer to resume an unfinished match of the level; or else ask for seats and start one."""
        game = game_of(level)
        if not game.has_slow_steps(level):
            # Refuse now, before the present match is left and the seats are chosen.
            game.start(level, game.seat_counts[0], 0)
        self.leave_match()
        if unfinished_match_path(level).exists():
            question = f"You left a match of {level.title} unfinished."
            answer = ask_question(self, question, yes="Resume", no="Start Anew")
            if answer == Answer.Yes:
                self._play_made(level, partial(matches.load_match, unfinished_match_path(level)))
            if answer != Answer.No:
                return
        usual = default_seats(level, self.seats_key, CASUAL)
        if (
            seats := choose_seats(self, level, self.seats_key, usual)
            if game.has_seat_choice
            else usual
        ):
            self._play_made(level, lambda _: new_match(level, seats))

    def _play_made(self, level: Level, make: Callable[[Progress], Match]) -> None:
        if match := made_in_background(self, level, make):
            self.play(match)

    def _paste(self) -> None:
        if is_invitation(QGuiApplication.clipboard().text()):
            actions.show_join_dialog(self)
            return
        with self._showing_errors():
            self._start_level(pasted_level())

    def _show_host_menu(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for level in _hostable_levels(self.level_grid.entries):
            name = escape_mnemonics(f"{title_of(level.game)}: {one_line(level.title)[:50]}")
            menu.addAction(name, partial(actions.show_host_dialog, self, level))
        sender = self.focusWidget() or self
        menu.popup(sender.mapToGlobal(sender.rect().topRight()))

    def _remove_pack(self) -> None:
        shown = self.browser.collection
        question = f"Remove {shown.title} from the library? Your bests are kept."
        if shown.pack and confirm(self, question, "Remove"):
            with self._showing_errors(), with_path(shown.pack):
                shown.pack.unlink()
            self.browser.reload()

    def _ask_for_file(self) -> None:
        suffixes = [levels.SUFFIX, packs.SUFFIX, matches.SUFFIX, ".png"]
        kinds: dict[str, Sequence[str]] = {"Levels, packs and matches": suffixes}
        for path in ask_open_paths(self, "Open", kinds)[:1]:
            self.open_path(path)


def _hostable_levels(entries: Sequence[LibraryEntry]) -> Iterator[Level]:
    for entry in entries:
        with suppress(Refused):  # its card says that it cannot be read
            if actions.can_host(level := entry.load_level()):
                yield level
