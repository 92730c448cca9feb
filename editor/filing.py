"""Opening, saving, importing, exporting and closing levels, with the dialogs that they need."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from editor.desk import Desk
from editor.exports import PDF, PICTURES, export_formats, export_level, export_pdf
from editor.recent import remember_file
from editor.recovery import orphans
from editor.workbench import Workbench
from model.errors import Refused
from model.files import foreign, levels
from model.files.carriers import carried_level
from model.files.foreign import PICTURE_SUFFIXES
from model.games import game_of
from model.library import is_shipped
from play.sharing import pasted_level
from play.widgets import ask, choose, complain, file_to_write, files_to_open, waiting


class Filing:
    """The commands of the File menu, which act on the levels in a `DocumentTabs`."""

    def __init__(self, tabs: Desk) -> None:
        self._desk = tabs

    def open(self, path: Path) -> None:
        """Open a level, import a file of another format, or load a picture to trace.

        A shipped level opens as a copy, and for a file that is already open its tab is shown.
        Raises `Refused` before anything that is open has been touched.
        """
        tabs, path = self._desk, path.absolute()
        if level := carried_level(path):
            tabs.add(level)
        elif path.suffix.lower() in PICTURE_SUFFIXES and not foreign.importer_for(path):
            if not (tabs.bench and tabs.bench.traces):
                raise Refused(f"{path}: it carries no level. To trace it, open a level first.")
            tabs.bench.tracing.choose(path)
        elif foreign.importer_for(path):
            from editor.importing import ImportDialog  # imported late, for a quick launch

            dialog = ImportDialog(tabs, path)
            if dialog.exec() and dialog.level:
                tabs.add(dialog.level, safe=False)
            dialog.deleteLater()
        elif level_editor := self._holding(path):
            tabs.turn_to(level_editor)
        elif is_shipped(path):
            tabs.add(levels.load_level(path))
        else:
            tabs.add(levels.load_level(path), path)
            remember_file(path)

    def save(self, level_editor: Workbench[Any]) -> bool:
        """Save a level, asking first if its file changed on disk. Return whether it was saved."""
        self._desk.studio.flush()
        path = level_editor.document.path
        if path and level_editor.watcher.would_overwrite(path):
            question = f"{path.name} was changed on disk by something else. Replace that version?"
            answer = ask(self._desk, question, "Save As…", "Replace")
            if answer != "Replace":
                return answer == "Save As…" and self.save_as(level_editor)
        return self._write(level_editor, path) if path else self.save_as(level_editor)

    def save_as(self, level_editor: Workbench[Any]) -> bool:
        """Ask for a path and save the level there. Return whether it was saved."""
        self._desk.studio.flush()
        file_types: dict[str, Sequence[str]] = {"Levels": [levels.SUFFIX]}
        path = file_to_write(self._desk, "Save the level", file_types, _stem(level_editor))
        if path and self._holding(path) not in (None, level_editor):
            complain(self._desk, f"{path}: it is open in another tab. Close that one first.")
            return False
        return path is not None and self._write(level_editor, path)

    def export(self, level_editor: Workbench[Any]) -> None:
        """Ask for a path, and export the level in the format that its suffix names."""
        self._desk.studio.flush()
        level = level_editor.document.level
        file_types: dict[str, Sequence[str]] = {
            suffix[1:].upper(): [suffix] for suffix in export_formats(level)
        }
        if not (
            path := file_to_write(self._desk, "Export the level", file_types, _stem(level_editor))
        ):
            return
        game, seat = game_of(level), None
        if game.secret and path.suffix.lower() in PICTURES:
            players = [f"Player {number + 1}" for number in range(game.seats(level))]
            question = "Who is the picture for? A player gets only what they see at the start."
            if (answer := choose(self._desk, question, ["Game Master", *players])) is None:
                return
            seat = players.index(answer) if answer in players else None
        try:
            if path.suffix.lower() == PDF:
                from play.paper.dialog import usual_printing

                with waiting(self._desk, "Writing pages…", 0) as progress:
                    export_pdf([level], path, usual_printing(), progress)
            else:
                export_level(level, path, seat, level_editor.tracing.dress)
        except Refused as error:
            complain(self._desk, error)
        else:
            self._desk.say(f"Exported {path}")

    def trace(self, level_editor: Workbench[Any]) -> None:
        if paths := files_to_open(self._desk, "A picture to trace", {"Pictures": PICTURE_SUFFIXES}):
            try:
                level_editor.tracing.choose(paths[0])
            except Refused as error:
                complain(self._desk, error)

    def paste_level(self) -> None:
        """Open the level that is on the clipboard as a line of text, in a new tab."""
        try:
            self._desk.add(pasted_level(), safe=False)
        except Refused as error:
            complain(self._desk, error)

    def close(self, editors: Sequence[Workbench[Any]]) -> bool:
        """Close the tabs, asking about unsaved changes. Return whether they were closed.

        It closes all or none: a Cancel at the last question keeps even those already discarded.
        """
        self._desk.studio.flush()
        for level_editor in editors:
            if level_editor.document.modified:
                self._desk.turn_to(level_editor)
                question = f"{level_editor.document.name} has changes that are not saved."
                answer = ask(self._desk, question, "Save", "Discard")
                if answer == "Cancel" or (answer == "Save" and not self.save(level_editor)):
                    return False
        for level_editor in list(editors):
            self._desk.remove(level_editor)
        return True

    def offer_recovery(self) -> None:
        """Ask whether to recover the unsaved work that a crashed editor left, if there is any."""
        found, unreadable = orphans()
        if unreadable:
            self._desk.say(f"A recovery copy cannot be read. {unreadable[0]}")
        if not found:
            return
        names = ", ".join(each.path.name if each.path else each.level.title for each in found)
        question = f"Gridwright stopped before this work was saved: {names}"
        answer = ask(self._desk, question, "Recover", "Discard", "Ask Next Time")
        for recovery_copy in found:
            if answer == "Recover":
                level_editor = self._desk.add(recovery_copy.level, recovery_copy.path, safe=False)
                level_editor.watcher.resume_from(recovery_copy.file_version)
                # The old recovery copy stays until a new one has been written.
                if not level_editor.autosave.write().result():
                    recovery_copy.lock.unlock()
                    continue
            if answer == "Ask Next Time":
                recovery_copy.lock.unlock()
            else:
                recovery_copy.discard()

    def _write(self, level_editor: Workbench[Any], path: Path) -> bool:
        try:
            level_editor.document.save(path)
        except Refused as error:
            complain(self._desk, f"Not saved. {error}")
            return False
        level_editor.watcher.accept()
        level_editor.banner.hide()
        remember_file(path)
        self._desk.say(f"Saved {path}")
        return True

    def _holding(self, path: Path) -> Workbench[Any] | None:
        """Return the level editor that has this file open, following symbolic links."""
        real = os.path.realpath(path)
        for level_editor in self._desk.benches:
            if level_editor.document.path and os.path.realpath(level_editor.document.path) == real:
                return level_editor
        return None


def _stem(level_editor: Workbench[Any]) -> str:
    return (
        level_editor.document.path.stem
        if level_editor.document.path
        else level_editor.document.name
    )
