"""The player's main window, which needs nothing of the editor."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QCloseEvent, QGuiApplication, QKeySequence

from model.championship.entries import Entry
from model.championship.standings import distinct_levels
from model.core.bots import CASUAL
from model.core.errors import Refused, one_line, with_path
from model.core.level import Level
from model.core.registry import game_of, medals_for
from model.core.seats import Seat
from model.files import levels, matches, packs, result_line
from model.files.bests import level_key
from model.files.level_line import has_line
from model.files.open import level_in_match, open_level
from model.files.result_line import Result
from model.files.shipped import is_shipped
from model.net.invitation import is_invitation
from play.app.application import APP_NAME, settings
from play.app.recent_files import add_recent_file
from play.championship.series import SeriesPlayer
from play.championship.store import ChampionshipStore
from play.library import incoming
from play.library.browser import LibraryBrowser
from play.library.catalogue import Collection, LibraryEntry, install_pack, keep_pasted_level
from play.library.clipboard import pasted_level
from play.library.commands import Edit, LibraryCommands
from play.library.lessons import LessonHost
from play.library.resumables import LAST_COLLECTION_KEY, find_resumables
from play.match.page import MatchPage, made_in_background, new_match
from play.match.progress import unfinished_match_path
from play.match.seat_dialog import default_seats
from play.match.window import MatchWindow
from play.net import actions
from play.scores.records import Award, Rival
from play.ui.waiting import wait_for
from play.ui.widgets import add_action, ask_open_paths, confirm, escape_mnemonics, showing_errors


class PlayerWindow(MatchWindow):
    """Shows the library, a lesson, or the match that is being played."""

    def __init__(self, edit: Edit | None = None, only: Path | None = None) -> None:
        """`only` is a standalone game's one pack. Such a game never leads to the editor."""
        browser = LibraryBrowser(only)
        super().__init__(browser, "Library", "lineup")
        self.browser, self.level_grid = browser, browser.collection_page.level_grid
        self.lessons, self._is_standalone = LessonHost(self), only is not None
        self._series: SeriesPlayer | None = None
        self._saved_key = ""  # of the level whose unfinished match the one on screen replaces
        self._commands = LibraryCommands(self, edit, self._is_standalone)
        keys = QKeySequence.StandardKey
        paste = add_action(browser, "Paste", self._paste, keys.Paste, "import")
        paste.setToolTip("Paste a level, results or an invitation (Ctrl+V)")
        if not only:
            browser.add_buttons(
                [add_action(browser, "Open…", self._ask_for_file, keys.Open, "open")]
            )
        browser.add_buttons([paste])
        add_action(self, "Quit", self.close, "Ctrl+Q")
        self.level_grid.entry_chosen.connect(self._play_entry)
        championship = browser.collection_page.championship
        championship.entry_chosen.connect(self._show_entry)
        championship.series_requested.connect(
            lambda is_new: self.play_series(browser.collection_page.collection, is_new)
        )
        browser.find_resumables = lambda: find_resumables(self, browser.collections)
        browser.reload()
        browser.focus_page()
        self.setWindowTitle(one_line(browser.collections[0].title) if only else APP_NAME)

    def open_path(self, path: Path) -> None:
        with showing_errors(self), with_path(path):
            if text := incoming.text_with_results(path):
                self._take_results(incoming.level_keys_in_text(text), text, [path])
            elif matches.is_match(path):
                if not actions.offer_to_host_again(self, path):
                    self._open_match(path)
            elif self._is_standalone:
                raise Refused("this game opens only results and saved matches")
            elif packs.is_pack(path):
                installed = install_pack(path)
                self.leave_match()
                self.browser.reload(installed)
                self.browser.focus_page()
            else:
                level = open_level(path)
                if path.suffix.lower() != levels.SUFFIX:
                    keep_pasted_level(level)
                elif not is_shipped(path):
                    add_recent_file(path)
                self._start_level(level)

    def open_dropped(self, paths: Sequence[Path]) -> None:
        """Matches that are dropped on a pack are handed in to its championship."""
        keys = [incoming.level_keys_in_file(path) for path in paths]
        handed_in = [path for path, found in zip(paths, keys, strict=True) if found]
        all_keys = [key for found in keys for key in found]
        if handed_in and (self._championship_on_show(all_keys) or len(all_keys) > 1):
            with showing_errors(self):
                self._take_results(all_keys, "", handed_in)
            paths = [path for path in paths if path not in handed_in]
        super().open_dropped(paths)

    def play_level(
        self, level: Level, seats: Sequence[Seat] | None = None, rival: Rival | None = None
    ) -> None:
        """Go on with the level's unfinished match, or begin one with these or the usual seats."""
        with showing_errors(self):
            try:
                self._start_level(level, seats, rival)
            except Refused as error:
                raise Refused(f"{level.title} cannot be played: {error}.") from None

    def play_series(self, collection: Collection, is_new: bool) -> None:
        def show_standings() -> None:
            self.leave_match()
            self.browser.show_collection(collection)
            self.browser.collection_page.show_championship()

        assert collection.championship_name
        self.leave_match()
        store = ChampionshipStore(collection.championship_name, collection.levels())
        self._series = SeriesPlayer(
            self, store, collection.title, show_standings, self.lessons.offer_once
        )
        if is_new:
            self._series.begin()
        else:
            self._series.play_next_heat()

    def prepare_page(self, page: MatchPage) -> None:
        level = page.match.level
        following = self._level_after(level)
        next_level = add_action(
            page, "Next Level", partial(self.play_level, following or level), "Ctrl+N", "next"
        )
        next_level.setEnabled(following is not None and page.controller.allows_aids)
        library = add_action(page, "Library", self.leave_match, (), "back")

        def result_actions(award: Award | None) -> list[QAction]:
            if not page.scores.was_played_here:
                return [self._action_to_take_on(page, award)]
            return [next_level if following else library]

        page.result_actions.from_window = result_actions
        # A restart or a change of seats replaces the unfinished match too.
        page.match_replaced.connect(
            lambda match: setattr(self, "_saved_key", level_key(match.level))
        )

    def leave_match(self) -> None:
        """Also save an unfinished match for resuming, or delete the save if it is out of date."""
        self.lessons.close()
        match = self.page and self.page.match
        super().leave_match()
        if not match:
            return
        with showing_errors(self), with_path(path := unfinished_match_path(match.level)):
            if self._series and self._series.match is match:
                self._series.save_paused_match()
            elif match.outcome is None and any(seat in match.human_seats for seat, _ in match.log):
                matches.save_match(match, path)
            elif path.exists() and self._saved_key == level_key(match.level):
                path.unlink()
        self._saved_key = ""
        self.browser.reload()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_match()

    def changeEvent(self, event: QEvent) -> None:
        """Another window may have saved a level or finished a hosted match meanwhile."""
        is_back = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if is_back and self.currentWidget() is self.browser:
            self.browser.reload_if_changed()
        super().changeEvent(event)

    def _play_entry(self, entry: LibraryEntry) -> None:
        with showing_errors(self):
            self.play_level(entry.load_level())

    def _start_level(
        self, level: Level, seats: Sequence[Seat] | None = None, rival: Rival | None = None
    ) -> None:
        def start() -> None:
            self.leave_match()
            with showing_errors(self):
                if saved.exists() and not (seats or rival):
                    match = made_in_background(self, level, partial(matches.load_match, saved))
                else:
                    chosen = seats or default_seats(level, self.seats_key, CASUAL)
                    match = made_in_background(self, level, lambda _: new_match(level, chosen))
                if match:
                    self.play(match, rival=rival)
                    self._saved_key = level_key(level)
                    if collection := self._collection_with(level):
                        settings().setValue(LAST_COLLECTION_KEY, collection.championship_name)

        game, saved = game_of(level), unfinished_match_path(level)
        if not game.has_slow_steps(level):
            game.start(level, game.seat_counts[0], 0)  # refuses before the present match is left
        question = f"Discard your unfinished match of {level.title}?"
        if not (rival and saved.exists()) or confirm(self, question, "Discard"):
            self.lessons.offer_once(level.game, start)

    def _open_match(self, path: Path) -> None:
        level = level_in_match(path)
        if match := made_in_background(self, level, partial(matches.load_match, path)):
            self.play(match)
            self._saved_key = level_key(level) if path == unfinished_match_path(level) else ""

    def _collection_with(self, level: Level) -> Collection | None:
        """Return a game or pack that has the level, and if possible the one on show."""
        key, browser = level_key(level), self.browser
        for each in filter(None, (browser.collection, *browser.collections)):
            if each.game in (None, level.game) and key in map(level_key, each.levels()):
                return each
        return None

    def _level_after(self, level: Level) -> Level | None:
        collection = self._collection_with(level)
        in_order = distinct_levels(
            collection.levels() if collection and collection.championship_name else ()
        )
        return next((b for a, b in pairwise(in_order) if level_key(a) == level_key(level)), None)

    def _action_to_take_on(self, page: MatchPage, award: Award | None) -> QAction:
        """Return the command that plays a finished match's level, against its ghost if any."""
        match, rival = page.match, None
        assert match.outcome
        seat = award.seat if award else match.outcome.places.index(min(match.outcome.places))
        if (rules := medals_for(match.level)).has_ghosts and not rules.is_altered(match):
            rival = Rival(match, seat, match.seats[seat].name)
        text = f"Race {one_line(rival.name)[:16]}'s Ghost" if rival else "Play This Level"
        return add_action(
            page, escape_mnemonics(text), lambda: self.play_level(match.level, rival=rival)
        )

    def _championship_on_show(self, keys: Sequence[str]) -> Collection | None:
        """Return the collection on show, if results of these levels are meant for its table."""
        shown = self.browser.collection if self.currentWidget() is self.browser else None
        if shown and not self.browser.collection_page.shows_championship:
            return incoming.collection_with_most(keys, [shown]) if shown.pack else None
        return shown

    def _take_results(self, keys: Sequence[str], text: str, paths: Sequence[Path] = ()) -> None:
        """Show a single result; or add results to the championship that they are meant for."""
        collections, target = self.browser.collections, self._championship_on_show(keys)
        if not target and len(keys) == 1:
            self._show_result(result_line.from_line(text))
            return
        if not (target := target or incoming.collection_with_most(keys, collections)):
            raise Refused(
                "none of these results is of a level in your library. Open their pack first"
            )
        self.leave_match()
        self.browser.show_collection(target)
        page = self.browser.collection_page
        page.show_championship()
        if paths:
            page.championship.add_files(paths)
        else:
            page.championship.add_text(text)

    def _show_result(self, result: Result) -> None:
        level = incoming.level_of_result(result, self.browser.collections)
        if match := wait_for(self, "Replaying the result…", partial(result.replay, level)):
            self.play(match)

    def _show_entry(self, entry: Entry) -> None:
        with showing_errors(self):
            self._show_result(entry.result)

    def _paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        if is_invitation(text):
            actions.show_join_dialog(self)
            return
        with showing_errors(self):
            if (
                incoming.has_results(text)
                or self._is_standalone
                or (self._championship_on_show([]) and not has_line(text))
            ):
                try:
                    self._take_results(incoming.level_keys_in_text(text) or [""], text)
                except Refused as error:
                    raise Refused(f"The pasted text cannot be used: {error}.") from None
            else:
                keep_pasted_level(level := pasted_level())
                self.play_level(level)

    def _ask_for_file(self) -> None:
        suffixes = [levels.SUFFIX, packs.SUFFIX, matches.SUFFIX, ".png", ".txt"]
        kinds: dict[str, Sequence[str]] = {"Levels, packs and matches": suffixes}
        for path in ask_open_paths(self, "Open", kinds)[:1]:
            self.open_path(path)
