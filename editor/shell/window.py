"""The editor's main window."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QTimer
from PySide6.QtGui import QAction, QCloseEvent

from editor.shell.file_actions import FileActions
from editor.shell.menus import Menus
from editor.shell.switcher import open_player, raise_or_create
from editor.shell.tabs import DocumentTabs
from model.core.bots import STRONG
from model.core.errors import Refused
from model.core.level import Level
from model.core.match import Match
from model.files import matches, packs
from model.files.bests import level_key
from model.files.proof import with_proof
from play.app.application import APP_NAME, settings
from play.keys.shortcuts import with_keys
from play.library.catalogue import install_pack
from play.match.page import MatchPage, made_in_background, new_match
from play.match.seat_dialog import default_seats
from play.match.window import MatchWindow
from play.net import actions
from play.scores.records import Award
from play.ui.theme import appearance
from play.ui.widgets import (
    Answer,
    add_action,
    ask_question,
    open_dialog,
    showing_errors,
)

if TYPE_CHECKING:
    from editor.exchange.pack_editor import PackEditor
    from editor.tools.level_editor import LevelEditor


class EditorWindow(MatchWindow):
    """Shows the `DocumentTabs`, or in their place a playtest or another match."""

    def __init__(self) -> None:
        appearance()  # sets the palette before any widget takes its colours
        tabs = DocumentTabs()
        super().__init__(tabs, "Editor", "playtest", designing=True)
        self.tabs = tabs
        # The level editor that the playtest came from, and the level that it began with.
        self._playtest_origin: tuple[LevelEditor[Any], Level] | None = None
        self.file_actions = FileActions(tabs)
        self.menus = Menus(
            tabs,
            self.file_actions,
            self.program_actions,
            self.open_path,
            self.playtest,
            lambda: open_dialog(self.pack_editor),
            lambda: open_player(open_in_editor),
            self.watch,
        )
        self.currentChanged.connect(self._lock_menus)
        tabs.close_requested.connect(lambda level_editor: self.file_actions.close([level_editor]))
        tabs.state_changed.connect(self._update_title)
        tabs.dock_area.example_found.connect(self._show_example)
        tabs.add_welcome_page(self.menus.welcome_actions).file_chosen.connect(self.open_path)
        if isinstance(geometry := settings().value("editor/geometry"), QByteArray):
            self.restoreGeometry(geometry)

    @cached_property
    def pack_editor(self) -> PackEditor:
        from editor.exchange.pack_editor import PackEditor  # imported late, for a quick launch

        return PackEditor(
            self.tabs, self.tabs, lambda path: open_player(open_in_editor).open_path(path)
        )

    def start_up(self, paths: Sequence[Path]) -> None:
        """Once the event loop runs, offer to recover work after a crash, then open these files."""

        def run() -> None:
            self.file_actions.offer_recovery()
            for path in paths:
                self.open_path(path)

        QTimer.singleShot(0, self, run)

    def open_path(self, path: Path) -> None:
        """Open a match, a pack, a level or a file to import, or show why it cannot be opened."""
        with showing_errors(self):
            if matches.is_match(path):
                match = matches.load_to_go_on(path)
                if not actions.offer_to_host_again(self, path) and self.request_leave():
                    self.play(match)
            elif packs.is_pack(path):
                install_pack(path)
                if self.request_leave():
                    self.pack_editor.open_pack(path)
                    open_dialog(self.pack_editor)
            else:
                self.file_actions.open(path)
                self.request_leave()

    def playtest(self, from_cursor: bool) -> None:
        """Play the current level from its start, or from the place under the mouse cursor.

        If it cannot be played, the banner says why.
        """
        level_editor = self.tabs.current_editor
        assert level_editor
        self.tabs.commit_pending_input()
        level_editor.canvas.cancel_gesture()
        level, pointer = level_editor.document.level, level_editor.canvas.pointer
        seats = default_seats(level, self.seats_key, STRONG)
        opening: Sequence[Any] = ()
        try:
            if from_cursor:
                if pointer is None:
                    raise Refused(
                        with_keys("point at the place to start from, then press {editor.play-here}")
                    )
                start = level_editor.playtest_start_at(pointer.position)
                level, opening = start.level, start.opening
                seats = [replace(seats[0], bot=None), *(() if opening else seats[1:])]
            if match := made_in_background(self, level, lambda _: new_match(level, seats, opening)):
                self.play(match, len(opening))
                self._playtest_origin = level_editor, level
        except Refused as error:
            level_editor.banner.show_message(
                f"It cannot be played yet: {error}.{_first_error(level_editor)}",
                until_next_edit=True,
            )

    def prepare_page(self, page: MatchPage) -> None:
        """The results of a playtest that won a medal offer to keep it as the level's proof."""
        attach = add_action(page, "Attach as Proof", lambda: self._attach_proof(page), "", "medal")
        attach.setToolTip("Keep this run in the level, to show players that it can be won")

        def result_actions(award: Award | None) -> list[QAction]:
            level_editor = self._playtest_origin and self._playtest_origin[0]
            is_same = level_editor and level_key(level_editor.document.level) == level_key(
                page.match.level
            )
            return [page.leave_action, *([attach] if is_same and award and award.medal else [])]

        page.result_actions.from_window = result_actions

    def _attach_proof(self, page: MatchPage) -> None:
        assert self._playtest_origin
        level_editor, match = self._playtest_origin[0], page.match
        if self.request_leave() and level_editor.edit(
            "Attach the proof", lambda: with_proof(level_editor.document.level, match)
        ):
            self.tabs.show_status("The run is attached. See Level › Medals and Proof.")

    def request_leave(self) -> bool:
        """Leave the match, first offering to keep any edits that were made in a playtest.

        Return False if the user chooses to stay.
        """
        page, (level_editor, starting_level) = self.page, self._playtest_origin or (None, None)
        edited = page and level_editor and page.match.game.edited_level(page.match.state)
        if (
            page
            and level_editor
            and edited
            and edited not in (starting_level, level_editor.document.level)
        ):
            was_paused = page.controller.paused
            page.controller.set_paused(True)
            question = (
                "Keep the playtest's edits in the level? That is one step, and can be undone."
            )
            answer = ask_question(self, question, yes="Keep", no="Discard", cancel="Stay")
            page.controller.set_paused(was_paused)
            if answer == Answer.Cancel:
                return False
            if answer == Answer.Yes:
                level_editor.edit("Keep the playtest's edits", lambda: (edited, frozenset()))
        self._playtest_origin = None
        return super().request_leave()

    def closeEvent(self, event: QCloseEvent) -> None:
        if (
            self.request_leave()
            and self.pack_editor.confirm_discard()
            and self.file_actions.close(self.tabs.editors)
        ):
            settings().setValue("editor/geometry", self.saveGeometry())
        else:
            event.ignore()

    def _show_example(self, match: Match, steps: tuple[int, int | None], caption: str) -> None:
        """Replay a game that the lab found."""
        if self.currentWidget() is self.tabs:  # unless a playtest was started meanwhile
            self.play(match)
            assert self.page
            self.page.replay_range(*steps, caption)

    def _lock_menus(self) -> None:
        self.menus.lock.set_locked(self.currentWidget() is not self.tabs)

    def _update_title(self) -> None:
        document = self.tabs.current_editor and self.tabs.current_editor.document
        # In a title, Qt replaces [*] by its mark for unsaved changes. Doubling escapes it.
        name = f"{document.name.replace('[*]', '[*][*]')}[*] – " if document else "[*]"
        self.setWindowTitle(name + APP_NAME)
        self.setWindowModified(bool(document and document.is_modified))


def open_in_editor(level: Level | Path) -> None:
    """Bring the editor's window to the front, with a copy of a level or with a level's file."""
    editor = raise_or_create(EditorWindow, EditorWindow)
    if isinstance(level, Path):
        editor.open_path(level)
    else:
        editor.tabs.add(level)
        editor.request_leave()


def _first_error(level_editor: LevelEditor[Any]) -> str:
    """Return the analysis's first error with a leading space, or "" if it has none or is stale.

    That error usually names the cause, where the rules' refusal only names the effect.
    """
    problems = (
        ()
        if level_editor.analysis_runner.is_stale
        else level_editor.analysis_runner.analysis.problems
    )
    return next((f" {each.message}" for each in problems if each.severity == "error"), "")
