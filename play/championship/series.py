"""Playing a series: one heat after another, with the table after each."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from model.championship.series import Heat, check_series_seats
from model.core.bots import CASUAL
from model.core.errors import Refused, as_sentence, one_line
from model.core.match import Match
from model.core.progress import Progress
from model.core.seats import Seat
from model.core.text import list_in_words
from model.files import matches
from model.files.bests import level_key
from play.championship.store import ChampionshipStore
from play.championship.tables import SeriesTable
from play.match.page import MatchPage, made_in_background, new_match
from play.match.seat_dialog import SeatDialog, default_seats
from play.match.window import MatchWindow
from play.ui.widgets import add_action, ask_choice, confirm, escape_mnemonics, showing_errors

_NOTES = (
    "These seats play every level in turn, with one attempt each and no hints. "
    "Where a level has fewer seats, the people take turns at it."
)


class SeriesPlayer:
    """Runs a championship's series in a window."""

    def __init__(
        self,
        window: MatchWindow,
        store: ChampionshipStore,
        title: str,
        show_standings: Callable[[], None],
        after_lesson: Callable[[str, Callable[[], None]], None],
        keep_match_in: Callable[[Path], None],
    ) -> None:
        """`after_lesson` calls a function once the lesson of a game has been offered.

        `keep_match_in` has the window save the match on screen to a file, while it is unfinished.
        """
        self._window, self._store, self._title = window, store, title
        self._show_standings, self._after_lesson = show_standings, after_lesson
        self._keep_match_in = keep_match_in

    def begin(self) -> None:
        """Ask who plays, and begin a new series."""
        window, store = self._window, self._store
        with showing_errors(window):
            stored = store.load()
            question = "Begin a new series? The results of the last one leave the table."
            if any(each.heat for each in stored.results) and not confirm(window, question, "Begin"):
                return
            usual = list(stored.seats) or default_seats(store.levels[0], window.seats_key, CASUAL)
            if seats := self._ask_for_seats(usual):
                store.begin_series(seats)
                self.play_next_heat()

    def play_next_heat(self) -> None:
        with showing_errors(self._window):
            if heat := self._store.next_heat():
                self._after_lesson(heat.level.game, lambda: self._play(heat))
            else:
                self._show_standings()

    def _ask_for_seats(self, seats: list[Seat]) -> list[Seat] | None:
        level = self._store.levels[0]
        dialog = SeatDialog(self._window, level, seats, "Begin", (self._title, _NOTES), range(1, 9))
        try:
            while dialog.exec():
                try:
                    check_series_seats(dialog.seats())
                    return dialog.seats()
                except Refused as error:
                    dialog.notes.setText(as_sentence(str(error)))
            return None
        finally:
            dialog.deleteLater()

    def _play(self, heat: Heat) -> None:
        def make(progress: Progress) -> Match:
            with suppress(Refused):  # there is none, or the pack has changed since
                paused = matches.load_match(self._store.paused_match_path, progress)
                is_same = (level_key(paused.level), paused.seats) == (
                    level_key(heat.level),
                    heat.seats,
                )
                if is_same and paused.outcome is None:
                    return paused
            return new_match(heat.level, heat.seats)

        window, everyone = self._window, self._store.load().seats
        people = [seat.name for seat in heat.seats if not seat.bot]
        take_turns = len(people) < sum(not seat.bot for seat in everyone)
        question = f"Over to {list_in_words(people)}, on {heat.level.title}."
        if take_turns and not confirm(window, question, "Start"):
            return
        try:
            if not (match := made_in_background(window, heat.level, make)):
                return
        except Refused as error:
            if confirm(window, f"{heat.level.title} cannot be played: {error}.", "Skip It"):
                with showing_errors(window):
                    self._store.skip_heat(heat)
                    self.play_next_heat()
            return
        window.play(match, one_attempt=True)
        assert window.page
        page = window.page
        self._keep_match_in(self._store.paused_match_path)
        page.match_ended.connect(lambda: self._record(page, heat))
        page.resignation_requested.connect(lambda: self._resign(page, heat))

    def _resign(self, page: MatchPage, heat: Heat) -> None:
        """Ask who resigns. The others play on, and a lone player returns to the table."""
        match, controller = page.match, page.controller
        seats = controller.seats_that_may_resign
        names = [one_line(match.seats[seat].name) for seat in seats]
        question = f"Who resigns from {heat.level.title}? They get no points for it."
        if len(seats) == 1:
            question = f"Resign from {heat.level.title}? {names[0]} gets no points for it."
        controller.set_paused(paused=True)
        answers = names if len(seats) > 1 else ["Resign"]
        choice = ask_choice(self._window, question, answers, is_irreversible=True)
        controller.set_paused(paused=False)
        if choice is None:
            return
        with showing_errors(self._window):
            if len(match.seats) > 1:
                controller.resign(seats[choice])
                return
            self._store.add_lone_resignation(match, heat.key)
            self._show_standings()
            self._store.forget_paused_match()  # which leaving the match has just saved

    def _record(self, page: MatchPage, heat: Heat) -> None:
        store = self._store
        with showing_errors(self._window):
            store.add_match(page.match, heat.key)
            store.forget_paused_match()
            following = store.next_heat()
            standings = add_action(page, "Standings", self._show_standings, "", "table")
            actions, heading = [standings], ""
            if following:
                is_new_level = following.number != heat.number
                people = " and ".join(seat.name for seat in following.seats if not seat.bot)
                text = "Next Level" if is_new_level else escape_mnemonics(f"Next: {people}"[:36])
                actions.insert(0, add_action(page, text, self.play_next_heat, "match.next", "next"))
                where = f"{heat.number + 1} of {len(store.levels)}"
                heading = f"After level {where}" if is_new_level else f"Level {where}, so far"
            page.result_actions.from_window = lambda award: actions
            page.result_actions.make_extra = lambda: SeriesTable(store, heat.number, heading)
