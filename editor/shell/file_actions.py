"""Opening, saving, importing, exporting and closing levels, with the dialogs that they need."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from editor.document.recovery import find_recovery_copies
from editor.exchange.exports import (
    IMAGE_SUFFIXES,
    PDF_SUFFIX,
    background_path,
    export_bare,
    export_formats,
    export_level,
    export_pdf,
)
from editor.shell.tabs import DocumentTabs
from model.core.errors import Refused, as_sentence
from model.core.registry import game_of
from model.files import import_registry, levels, packs
from model.files.import_registry import PICTURE_SUFFIXES
from model.files.open import embedded_level
from model.files.shipped import is_shipped
from play.app.recent_files import add_recent_file
from play.library.clipboard import pasted_level
from play.ui.widgets import (
    Answer,
    ask_choice,
    ask_open_paths,
    ask_question,
    ask_save_path,
    progress_dialog,
    show_error,
    show_message,
)

if TYPE_CHECKING:
    from editor.tools.level_editor import LevelEditor


class FileActions:
    """The commands of the File menu, which act on the levels in a `DocumentTabs`."""

    def __init__(self, tabs: DocumentTabs) -> None:
        self._tabs = tabs

    def open(self, path: Path) -> None:
        """Open a level, import a file of another format, or load a picture to trace.

        A shipped level opens as a copy, and for a file that is already open its tab is shown.
        Raises `Refused` before anything that is open has been touched.
        """
        tabs, path = self._tabs, path.absolute()
        if level := embedded_level(path):
            tabs.add(level)
        elif path.suffix.lower() in PICTURE_SUFFIXES and not import_registry.importer_for(path):
            if not (tabs.current_editor and tabs.current_editor.can_trace):
                raise Refused(f"{path}: it carries no level. To trace it, open a level first.")
            tabs.current_editor.tracing_bar.load_picture(path)
        elif import_registry.importer_for(path):
            # Imported late, for a quick launch.
            from editor.exchange.import_dialog import ImportDialog

            dialog = ImportDialog(tabs, path)
            if dialog.exec() and dialog.level:
                tabs.add(dialog.level, is_saved=False)
            dialog.deleteLater()
        elif level_editor := self._editor_for(path):
            tabs.switch_to(level_editor)
        elif is_shipped(path):
            tabs.add(levels.load_level(path))
        else:
            tabs.add(levels.load_level(path), path)
            add_recent_file(path)

    def save(self, level_editor: LevelEditor[Any]) -> bool:
        """Save a level, asking first if its file changed on disk. Return whether it was saved."""
        self._tabs.commit_pending_input()
        path = level_editor.document.path
        if path and level_editor.file_watcher.would_overwrite(path):
            question = f"{path.name} was changed on disk by something else. Replace that version?"
            answer = ask_question(self._tabs, question, yes="Save As…", no="Replace")
            if answer != Answer.No:
                return answer == Answer.Yes and self.save_as(level_editor)
        return self._write(level_editor, path) if path else self.save_as(level_editor)

    def save_as(self, level_editor: LevelEditor[Any]) -> bool:
        """Ask for a path and save the level there. Return whether it was saved."""
        self._tabs.commit_pending_input()
        file_types: dict[str, Sequence[str]] = {"Levels": [levels.SUFFIX]}
        path = ask_save_path(
            self._tabs, "Save the level", file_types, _suggested_stem(level_editor)
        )
        if path and self._editor_for(path) not in (None, level_editor):
            show_error(self._tabs, f"{path}: it is open in another tab. Close that one first.")
            return False
        return path is not None and self._write(level_editor, path)

    def export(self, level_editor: LevelEditor[Any]) -> None:
        """Ask for a path, and export the level in the format that its suffix names."""
        self._tabs.commit_pending_input()
        level = level_editor.document.level
        file_types = _file_types(export_formats(level))
        if not (
            path := ask_save_path(
                self._tabs, "Export the level", file_types, _suggested_stem(level_editor)
            )
        ):
            return
        game, seat = game_of(level), None
        if game.hidden_information and path.suffix.lower() in IMAGE_SUFFIXES:
            players = [f"Player {number + 1}" for number in range(game.default_seat_count(level))]
            question = "Who is the picture for? A player gets only what they see at the start."
            if (choice := ask_choice(self._tabs, question, ["Game Master", *players])) is None:
                return
            seat = choice - 1 if choice > 0 else None
        try:
            if path.suffix.lower() == PDF_SUFFIX:
                from play.printing.dialog import default_print_options

                with progress_dialog(self._tabs, "Writing pages…", 0) as progress:
                    export_pdf([level], path, default_print_options(), progress)
            else:
                export_level(level, path, seat, level_editor.tracing_bar.add_to_export)
        except Refused as error:
            show_error(self._tabs, error)
        else:
            background = background_path(level, path)
            beside = f", with {background.name} beside it" if background else ""
            self._tabs.show_status(f"Exported {path}{beside}")

    def export_for_web(self, level_editor: LevelEditor[Any]) -> None:
        from editor.exchange.web_export import export_for_web

        self._tabs.commit_pending_input()
        level = level_editor.document.level
        cover, stem = packs.PackInfo(level.title, level.author), _suggested_stem(level_editor)
        if path := export_for_web(self._tabs, packs.Pack(cover, (level,)), stem):
            self._tabs.show_status(f"Exported {path}")

    def export_bare_picture(self, level_editor: LevelEditor[Any]) -> None:
        """Ask for a path, export the level's ground alone, and tell its scale and origin."""
        from play.graphics.image_export import BarePicture

        self._tabs.commit_pending_input()
        level, stem = level_editor.document.level, f"{_suggested_stem(level_editor)}-ground"
        try:
            BarePicture(level)  # so that a game without one is refused before a name is chosen
        except Refused as error:
            show_error(self._tabs, as_sentence(str(error)))
            return
        file_types = _file_types(IMAGE_SUFFIXES)
        if path := ask_save_path(self._tabs, "Export the ground alone", file_types, stem):
            try:
                _, text = export_bare(level, path)
            except Refused as error:
                show_error(self._tabs, error)
            else:
                show_message(self._tabs, f"Exported {path.name}. {text}")

    def choose_picture_to_trace(self, level_editor: LevelEditor[Any]) -> None:
        if paths := ask_open_paths(
            self._tabs, "A picture to trace", {"Pictures": PICTURE_SUFFIXES}
        ):
            try:
                level_editor.tracing_bar.load_picture(paths[0])
            except Refused as error:
                show_error(self._tabs, error)

    def paste_level(self) -> None:
        """Open the level that is on the clipboard as a line of text, in a new tab."""
        try:
            self._tabs.add(pasted_level(), is_saved=False)
        except Refused as error:
            show_error(self._tabs, error)

    def close(self, editors: Sequence[LevelEditor[Any]]) -> bool:
        """Close the tabs, asking about unsaved changes. Return whether they were closed.

        It closes all or none: a Cancel at the last question keeps even those already discarded.
        """
        self._tabs.commit_pending_input()
        for level_editor in editors:
            if level_editor.document.is_modified:
                self._tabs.switch_to(level_editor)
                question = f"{level_editor.document.name} has changes that are not saved."
                answer = ask_question(self._tabs, question, yes="Save", no="Discard")
                if answer == Answer.Cancel or (
                    answer == Answer.Yes and not self.save(level_editor)
                ):
                    return False
        for level_editor in list(editors):
            self._tabs.remove(level_editor)
        return True

    def offer_recovery(self) -> None:
        """Ask whether to recover the unsaved work that a crashed editor left, if there is any."""
        found, unreadable = find_recovery_copies()
        if unreadable:
            self._tabs.show_status(f"A recovery copy cannot be read. {unreadable[0]}")
        if not found:
            return
        names = ", ".join(each.path.name if each.path else each.level.title for each in found)
        question = f"Gridwright stopped before this work was saved: {names}"
        answer = ask_question(
            self._tabs, question, yes="Recover", no="Discard", cancel="Ask Next Time"
        )
        for recovery_copy in found:
            if answer == Answer.Yes:
                level_editor = self._tabs.add(
                    recovery_copy.level, recovery_copy.path, is_saved=False
                )
                level_editor.file_watcher.resume_from(recovery_copy.file_digest)
                # The old recovery copy stays until a new one has been written.
                if not level_editor.autosave.write().result():
                    recovery_copy.lock.unlock()
                    continue
            if answer == Answer.Cancel:
                recovery_copy.lock.unlock()
            else:
                recovery_copy.discard()

    def _write(self, level_editor: LevelEditor[Any], path: Path) -> bool:
        try:
            level_editor.document.save(path)
        except Refused as error:
            show_error(self._tabs, f"Not saved. {error}")
            return False
        level_editor.file_watcher.accept_disk_version()
        level_editor.banner.hide()
        add_recent_file(path)
        self._tabs.show_status(f"Saved {path}")
        return True

    def _editor_for(self, path: Path) -> LevelEditor[Any] | None:
        """Return the level editor that has this file open, following symbolic links."""
        real = os.path.realpath(path)
        for level_editor in self._tabs.editors:
            if level_editor.document.path and os.path.realpath(level_editor.document.path) == real:
                return level_editor
        return None


def _file_types(suffixes: Sequence[str]) -> dict[str, Sequence[str]]:
    return {suffix[1:].upper(): [suffix] for suffix in suffixes}


def _suggested_stem(level_editor: LevelEditor[Any]) -> str:
    return (
        level_editor.document.path.stem
        if level_editor.document.path
        else level_editor.document.name
    )
