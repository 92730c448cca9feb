"""Starting levels, series and lessons from the library."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QCloseEvent

from model.championship.standings import distinct_levels
from model.core.bots import CASUAL
from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.match import Match
from model.core.registry import game_of, medals_for
from model.core.seats import Seat
from model.files import matches
from model.files.bests import level_key
from model.files.open import level_in_match
from play.app.application import settings
from play.championship.series import SeriesPlayer
from play.championship.store import ChampionshipStore
from play.library.autosave import MatchAutosave
from play.library.browser import LibraryBrowser
from play.library.catalogue import Collection, LibraryEntry
from play.library.lessons import LessonHost
from play.match.handicaps import with_usual_handicaps, without_handicaps
from play.match.page import MatchPage, made_in_background, new_match
from play.match.seat_dialog import default_seats
from play.match.window import MatchWindow
from play.scores.progress import unfinished_match_path
from play.scores.records import Award, Rival
from play.ui.widgets import add_action, confirm, escape_mnemonics, showing_errors

LAST_COLLECTION_KEY = "player/last-collection"


class LauncherWindow(MatchWindow):
    """Shows the library, a lesson, or the match that is being played."""

    def __init__(self, only: Path | None) -> None:
        """`only` is the path of a pack to show instead of the whole library."""
        browser = LibraryBrowser(only)
        super().__init__(browser, "Library", "lineup")
        self.browser, self.level_grid = browser, browser.collection_page.level_grid
        self.lessons = LessonHost(self, browser.reload)
        self.autosave: MatchAutosave | None = None  # of the match on screen
        self.level_grid.entry_chosen.connect(self._play_entry)
        browser.collection_page.championship.series_requested.connect(
            lambda is_new: self.play_series(browser.collection_page.collection, is_new)
        )

    def play_level(
        self, level: Level, seats: Sequence[Seat] | None = None, rival: Rival | None = None
    ) -> None:
        """Go on with the level's unfinished match, or begin one with these or the usual seats."""
        with showing_errors(self):
            try:
                self.start_level(level, seats, rival)
            except Refused as error:
                raise Refused(f"{level.title} cannot be played: {error}.") from None

    def level_as_played(self, level: Level) -> Level:
        """Return the level with the usual handicaps, unless a match without them is unfinished."""
        if unfinished_match_path(level).exists():
            return level
        count = len(default_seats(level, self.seats_key, CASUAL))
        return with_usual_handicaps(level, self.seats_key, count)

    def play_series(self, collection: Collection, is_new: bool) -> None:
        def show_standings() -> None:
            self.leave_match()
            self.browser.show_collection(collection)
            self.browser.collection_page.show_championship()

        assert collection.championship_name
        self.leave_match()
        store = ChampionshipStore(collection.championship_name, collection.levels())
        series = SeriesPlayer(
            self,
            store,
            collection.title,
            show_standings,
            self.lessons.offer_once,
            self._keep_match_in,
        )
        if is_new:
            series.begin()
        else:
            series.play_next_heat()

    def play_instead(self, match: Match) -> None:
        """A restart or a change of seats takes over the earlier match's place in the library."""
        earlier = self.autosave
        super().play_instead(match)
        if earlier and self.autosave:
            self.autosave.asks_first = earlier.asks_first
            self.autosave.owns_file = earlier.owns_file and earlier.path == self.autosave.path

    def prepare_page(self, page: MatchPage) -> None:
        level, self.autosave = page.match.level, MatchAutosave(self, page.match)
        following = self._level_after(level)
        next_level = add_action(
            page, "Next Level", partial(self.play_level, following or level), "match.next", "next"
        )
        next_level.setEnabled(following is not None and not page.controller.is_in_series)
        library = add_action(page, "Library", self.leave_match, "", "back")

        def result_actions(award: Award | None) -> list[QAction]:
            if not page.scores.was_played_here:
                return [self._action_to_take_on(page, award)]
            return [next_level if following else library]

        page.result_actions.from_window = result_actions

    def leave_match(self) -> None:
        self.lessons.close()
        super().leave_match()
        if autosave := self.autosave:
            self.autosave = None
            autosave.finish()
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

    def start_level(
        self, level: Level, seats: Sequence[Seat] | None = None, rival: Rival | None = None
    ) -> None:
        """Do as `play_level` does, but raise `Refused` if the level cannot be played at all."""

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
                    self._keep_match_in(None)
                    if collection := self._collection_with(level):
                        settings().setValue(LAST_COLLECTION_KEY, collection.championship_name)

        level = level if seats or rival else self.level_as_played(level)
        game, saved = game_of(level), unfinished_match_path(level)
        if not game.has_slow_steps(level):
            game.start(level, game.seat_counts[0], 0)  # refuses before the present match is left
        question = f"Discard your unfinished match of {level.title}?"
        if not (rival and saved.exists()) or confirm(self, question, "Discard"):
            self.lessons.offer_once(level.game, start)

    def open_match(self, path: Path) -> None:
        level = level_in_match(path)
        is_own = path == unfinished_match_path(level)
        load = partial(matches.load_match if is_own else matches.load_to_go_on, path)
        if match := made_in_background(self, level, load):
            self.play(match)
            if is_own:
                self._keep_match_in(None)

    def _keep_match_in(self, path: Path | None) -> None:
        """Save the match on screen to this file, or with None as its level's unfinished match."""
        assert self.autosave
        self.autosave.owns_file = True
        if path:
            self.autosave.keep_in(path)

    def _collection_with(self, level: Level) -> Collection | None:
        """Return a game or pack that has the level, and if possible the one on show."""
        key, browser = _plain_key(level), self.browser
        for each in filter(None, (browser.collection, *browser.collections)):
            if each.game in (None, level.game) and key in map(_plain_key, each.levels()):
                return each
        return None

    def _level_after(self, level: Level) -> Level | None:
        collection = self._collection_with(level)
        in_order = distinct_levels(
            collection.levels() if collection and collection.championship_name else ()
        )
        following = [(a, b) for a, b in pairwise(in_order) if _plain_key(a) == _plain_key(level)]
        # A pack may have one level twice, with different handicaps of its designer's.
        following.sort(key=lambda pair: level_key(pair[0]) != level_key(level))
        return following[0][1] if following else None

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


def _plain_key(level: Level) -> str:
    """Return a key by which a level is found again, whatever handicaps its players have taken."""
    return level_key(without_handicaps(level))
