"""The library's commands for the level or the collection that is on show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QCursor
from PySide6.QtWidgets import QAbstractButton, QMenu

from model.core.bots import CASUAL
from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.registry import GAMES, game_named, game_of, has_lesson, seat_counts_of, title_of
from model.files import levels
from model.files.proof import replay_proof
from model.files.shipped import is_shipped
from model.net.hostable import can_host
from play.app.recent_files import forget_recent_file
from play.championship.store import ChampionshipStore
from play.library.catalogue import Collection, LibraryEntry
from play.library.clipboard import copy_level
from play.library.launcher import LauncherWindow
from play.library.resumables import discard_files
from play.match.handicaps import with_usual_handicaps, without_handicaps
from play.match.page import made_in_background
from play.match.seat_dialog import choose_seats, default_seats
from play.net import actions
from play.printing.dialog import PrintDialog
from play.scores.progress import unfinished_match_path
from play.ui.widgets import add_action, confirm, escape_mnemonics, open_dialog, showing_errors

Edit = Callable[[Level | Path], None]
"""Opens a copy of a level, or a level's own file, in the editor."""


class LibraryCommands:
    """Makes the cards' menu and the library's buttons, and offers each only where it applies."""

    def __init__(self, window: LauncherWindow, edit: Edit | None, is_standalone: bool) -> None:
        """A standalone game has no editor, and its one pack cannot be removed."""
        self._window, self._browser, self._is_standalone = window, window.browser, is_standalone
        self._page, self._edit = window.browser.collection_page, None if is_standalone else edit
        self._grid = self._page.level_grid
        self._conditions: list[tuple[QAction, Callable[[Level], object]]] = []
        self._add_level_actions()
        page, browser = self._page, self._browser
        self._lesson = add_action(page, "Lesson", self._take_lesson, "", "lesson")
        self._lesson.setToolTip("Learn the game in two minutes")
        self._seats = add_action(page, "Who Plays…", self._choose_usual_seats, "", "seats")
        self._remove_pack = add_action(page, "Remove Pack", self._confirm_removal, "", "trash")
        page.add_buttons(self._lesson, self._seats, self._remove_pack)
        self._host = add_action(browser, "Host…", self._show_host_menu, "", "network")
        join = partial(actions.show_join_dialog, window)
        browser.add_buttons(
            [self._host, add_action(browser, "Join…", join, "program.join", "network")]
        )
        if self._edit:
            new = add_action(browser, "New Level…", self._new_level, "program.new", "new")
            browser.add_buttons([new])
        page.championship.hosting_requested.connect(lambda: self._host_pack(page.collection))
        browser.page_changed.connect(self._update)
        self._grid.currentRowChanged.connect(self._update)

    def _add_level_actions(self) -> None:
        window, add = self._window, self._add_level_action
        add(
            "Play With…",
            self._play_with,
            "library.play-with",
            "seats",
            lambda v: game_of(v).has_seat_choice,
        )
        add("Discard the Unfinished Match", self._discard, "", "trash", self._is_unfinished)
        add("Take the Lesson", self._take_lesson, "", "lesson", lambda v: has_lesson(v.game))
        add("Watch the Designer's Run", self._watch_proof, "", "replay", lambda level: level.proof)
        host = partial(actions.show_host_dialog, window)
        add("Host It for Friends…", host, "program.host", "network", can_host)
        if self._edit:
            self._edit_action = add("Edit", self._open_in_editor, "library.edit", "edit")
        add(
            "Copy as Text",
            lambda v: self._page.facts.setText(copy_level(v)),
            "program.copy-text",
            "copy",
        )
        add(
            "Print…",
            lambda v: open_dialog(PrintDialog(window, v)),
            "program.print",
            "print",
        )
        self._forget = add_action(
            self._grid, "Remove from My Levels", self._forget_level, "", "close"
        )

    def _add_level_action(
        self,
        text: str,
        run: Callable[[Level], object],
        binding: str,
        icon_name: str,
        applies: Callable[[Level], object] = bool,
    ) -> QAction:
        def on_the_current_level() -> None:
            with showing_errors(self._window):
                if entry := self._current_entry:
                    run(entry.load_level())

        action = add_action(self._grid, text, on_the_current_level, binding, icon_name)
        self._conditions.append((action, applies))
        return action

    @property
    def _current_entry(self) -> LibraryEntry | None:
        entries = self._grid.entries if self._browser.collection else []
        return next(iter(entries[max(0, self._grid.currentRow()) :]), None)

    @property
    def _own_file(self) -> Path | None:
        """The current level's file, if it is one of the player's own."""
        entry = self._current_entry
        is_own = entry and entry.pack_index is None and not is_shipped(entry.path)
        return entry.path if entry and is_own else None

    def _shown_levels(self) -> list[Level]:
        return self._browser.collection.levels() if self._browser.collection else []

    def _update(self) -> None:
        level = self._current_entry and self._current_entry.level_or_none()
        for action, applies in self._conditions:
            action.setVisible(bool(level and applies(level)))
        self._forget.setVisible(self._own_file is not None)
        if self._edit:
            self._edit_action.setText("Edit" if self._own_file else "Edit a Copy")
        shown, shown_levels = self._browser.collection, self._shown_levels()
        game = games.pop() if len(games := {each.game for each in shown_levels}) == 1 else None
        self._lesson.setVisible(bool(game and has_lesson(game)))
        self._seats.setVisible(bool(game) and any(seat_counts_of(v)[-1] > 1 for v in shown_levels))
        self._remove_pack.setVisible(bool(shown and shown.pack) and not self._is_standalone)
        has_hostable = any(map(can_host, shown_levels))
        self._host.setEnabled(not shown or has_hostable)
        self._page.championship.host_action.setVisible(bool(shown and shown.pack and has_hostable))

    def _play_with(self, level: Level) -> None:
        window = self._window
        accept = "Discard the Unfinished Match and Play" if self._is_unfinished(level) else "Play"
        usual, shown = default_seats(level, window.seats_key, CASUAL), window.level_as_played(level)
        if chosen := choose_seats(window, shown, window.seats_key, usual, accept):
            seats, handicapped = chosen
            is_other_match = handicapped != shown and unfinished_match_path(handicapped).exists()
            question = "Discard the unfinished match that has these handicaps?"
            if not is_other_match or confirm(window, question, "Discard"):
                discard_files(unfinished_match_path(shown))
                discard_files(unfinished_match_path(handicapped))
                window.play_level(handicapped, seats)

    def _is_unfinished(self, level: Level) -> bool:
        return unfinished_match_path(self._window.level_as_played(level)).exists()

    def _choose_usual_seats(self) -> None:
        window, key = self._window, self._window.seats_key
        level = without_handicaps(max(self._shown_levels(), key=lambda v: len(seat_counts_of(v))))
        heading = (
            title_of(level.game),
            "These seats are remembered. Bots come or go if a level is meant for more or fewer.",
        )
        usual = default_seats(level, key, CASUAL)
        choose_seats(
            window, with_usual_handicaps(level, key, len(usual)), key, usual, "OK", heading
        )

    def _discard(self, level: Level) -> None:
        if confirm(self._window, f"Discard the unfinished match of {level.title}?", "Discard"):
            discard_files(unfinished_match_path(self._window.level_as_played(level)))
            self._browser.reload()

    def _take_lesson(self, level: Level | None = None) -> None:
        level = level or self._shown_levels()[0]
        self._window.lessons.take(level.game, partial(self._window.play_level, level))

    def _watch_proof(self, level: Level) -> None:
        try:
            match = made_in_background(self._window, level, partial(replay_proof, level))
        except Refused as error:
            raise Refused(f"The designer's run does not fit {level.title}: {error}.") from None
        if match:
            self._window.watch(match)

    def _open_in_editor(self, level: Level) -> None:
        assert self._edit
        own = self._own_file
        self._edit(own if own and own.suffix.lower() == levels.SUFFIX else level)

    def _forget_level(self) -> None:
        if own := self._own_file:
            forget_recent_file(own)
            self._browser.reload()

    def _confirm_removal(self) -> None:
        shown = self._browser.collection
        assert shown and shown.pack
        question = f"Remove {shown.title} and its championship? Your bests and medals are kept."
        if confirm(self._window, question, "Remove"):
            with showing_errors(self._window):
                discard_files(shown.pack)
                ChampionshipStore(shown.pack.stem).clear()
            self._browser.reload()

    def _new_level(self) -> None:
        def edit_new(game: str) -> None:
            assert self._edit
            self._edit(game_named(game).new_level())

        if (shown := self._browser.collection) and shown.game:
            edit_new(shown.game)
            return
        menu = QMenu(self._window)
        for game in GAMES:
            menu.addAction(title_of(game), partial(edit_new, game))
        self._pop_up(menu)

    def _show_host_menu(self) -> None:
        """List the levels on show; from the first page, those of every game and pack."""
        window, menu, shown = self._window, QMenu(self._window), self._browser.collection
        for collection in [shown] if shown else self._browser.collections:
            if not (hostable := list(filter(can_host, collection.levels()))):
                continue
            part = menu if shown else menu.addMenu(_menu_text(collection.title))
            if collection.pack:
                part.addAction("The Whole Pack", partial(self._host_pack, collection))
                part.addSeparator()
            for level in hostable:
                part.addAction(
                    _menu_text(level.title), partial(actions.show_host_dialog, window, level)
                )
        self._pop_up(menu)

    def _host_pack(self, collection: Collection) -> None:
        if collection.pack:
            actions.show_host_pack_dialog(self._window, collection.pack)

    def _pop_up(self, menu: QMenu) -> None:
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sender = self._window.focusWidget() or self._window
        is_button = isinstance(sender, QAbstractButton)
        menu.popup(sender.mapToGlobal(sender.rect().topRight()) if is_button else QCursor.pos())


def _menu_text(title: str) -> str:
    return escape_mnemonics(one_line(title)[:50])
