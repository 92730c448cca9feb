"""The player's main window, which needs nothing of the editor."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from model.championship.entries import Entry
from model.core.errors import Refused, one_line, with_path
from model.files import levels, matches, packs, result_line
from model.files.level_line import has_line
from model.files.open import open_level
from model.files.result_line import Result
from model.files.shipped import is_shipped
from model.net.invitation import is_invitation
from play.app.application import APP_NAME
from play.app.recent_files import add_recent_file
from play.keys.shortcuts import set_tip
from play.library import incoming
from play.library.catalogue import Collection, install_pack, keep_pasted_level
from play.library.clipboard import pasted_level
from play.library.commands import Edit, LibraryCommands
from play.library.daily import daily_card
from play.library.launcher import LauncherWindow
from play.library.resumables import find_lessons, find_resumables
from play.net import actions
from play.ui.waiting import wait_for
from play.ui.widgets import add_action, ask_open_paths, showing_errors


class PlayerWindow(LauncherWindow):
    """Adds the library's commands, and takes the files and text that are opened or pasted."""

    def __init__(self, edit: Edit | None = None, only: Path | None = None) -> None:
        """`only` is a standalone game's one pack. Such a game never leads to the editor."""
        super().__init__(only)
        browser = self.browser
        self._is_standalone = only is not None
        self._commands = LibraryCommands(self, edit, self._is_standalone)
        paste = add_action(browser, "Paste", self._paste, "program.paste", "import")
        set_tip(paste, "Paste a level, results or an invitation")
        if not only:
            browser.add_buttons(
                [add_action(browser, "Open…", self._ask_for_file, "program.open", "open")]
            )
        browser.add_buttons([paste])
        browser.settings_menu.addSeparator()
        browser.settings_menu.addActions([self.program_actions.keys, self.program_actions.about])
        browser.collection_page.championship.entry_chosen.connect(self._show_entry)
        browser.find_resumables = lambda: find_resumables(self)
        browser.find_lessons = lambda: find_lessons(self)
        self.daily_card = browser.home.feature(daily_card(self))
        browser.reload()
        browser.focus_page()
        self.setWindowTitle(one_line(browser.collections[0].title) if only else APP_NAME)

    def open_path(self, path: Path) -> None:
        with showing_errors(self), with_path(path):
            if text := incoming.text_with_results(path):
                self._take_results(incoming.level_keys_in_text(text), text, [path])
            elif matches.is_match(path):
                if not actions.offer_to_host_again(self, path):
                    self.open_match(path)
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
                self.start_level(level)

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
        if is_invitation(text) and not incoming.has_results(text):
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
        suffixes = [levels.SUFFIX, *packs.SUFFIXES, matches.SUFFIX, ".png", ".txt"]
        kinds: dict[str, Sequence[str]] = {"Levels, packs and matches": suffixes}
        for path in ask_open_paths(self, "Open", kinds)[:1]:
            self.open_path(path)
