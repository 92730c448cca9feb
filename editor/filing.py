"""Opening, saving, importing, exporting and closing, with the questions that they ask."""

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
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def open(self, path: Path) -> None:
        """Raises `Refused` before anything that is open has been touched."""
        desk, path = self._desk, path.absolute()
        if level := carried_level(path):
            desk.add(level)
        elif path.suffix.lower() in PICTURE_SUFFIXES and not foreign.importer_for(path):
            if not (desk.bench and desk.bench.traces):
                raise Refused(f"{path}: it carries no level. To trace it, open a level first.")
            desk.bench.tracing.choose(path)
        elif foreign.importer_for(path):
            from editor.importing import ImportDialog  # the first window need not wait for it

            dialog = ImportDialog(desk, path)
            if dialog.exec() and dialog.level:
                desk.add(dialog.level, safe=False)
            dialog.deleteLater()
        elif bench := self._holding(path):
            desk.turn_to(bench)
        elif is_shipped(path):
            desk.add(levels.load_level(path))
        else:
            desk.add(levels.load_level(path), path)
            remember_file(path)

    def save(self, bench: Workbench[Any]) -> bool:
        self._desk.studio.flush()
        path = bench.document.path
        if path and bench.watcher.would_overwrite(path):
            question = f"{path.name} was changed on disk by something else. Replace that version?"
            answer = ask(self._desk, question, "Save As…", "Replace")
            if answer != "Replace":
                return answer == "Save As…" and self.save_as(bench)
        return self._write(bench, path) if path else self.save_as(bench)

    def save_as(self, bench: Workbench[Any]) -> bool:
        self._desk.studio.flush()
        kinds: dict[str, Sequence[str]] = {"Levels": [levels.SUFFIX]}
        path = file_to_write(self._desk, "Save the level", kinds, _stem(bench))
        if path and self._holding(path) not in (None, bench):
            complain(self._desk, f"{path}: it is open in another tab. Close that one first.")
            return False
        return path is not None and self._write(bench, path)

    def export(self, bench: Workbench[Any]) -> None:
        self._desk.studio.flush()
        level = bench.document.level
        kinds: dict[str, Sequence[str]] = {end[1:].upper(): [end] for end in export_formats(level)}
        if not (path := file_to_write(self._desk, "Export the level", kinds, _stem(bench))):
            return
        game, seat = game_of(level), None
        if game.secret and path.suffix.lower() in PICTURES:
            players = [f"Player {number + 1}" for number in range(game.seats(level))]
            question = "Who is the picture for? A player gets only what he sees at the start."
            if (answer := choose(self._desk, question, ["Game Master", *players])) is None:
                return
            seat = players.index(answer) if answer in players else None
        try:
            if path.suffix.lower() == PDF:
                from play.paper.dialog import usual_printing

                with waiting(self._desk, "Writing pages…", 0) as progress:
                    export_pdf([level], path, usual_printing(), progress)
            else:
                export_level(level, path, seat, bench.tracing.dress)
        except Refused as error:
            complain(self._desk, error)
        else:
            self._desk.say(f"Exported {path}")

    def trace(self, bench: Workbench[Any]) -> None:
        if paths := files_to_open(self._desk, "A picture to trace", {"Pictures": PICTURE_SUFFIXES}):
            try:
                bench.tracing.choose(paths[0])
            except Refused as error:
                complain(self._desk, error)

    def paste_level(self) -> None:
        try:
            self._desk.add(pasted_level(), safe=False)
        except Refused as error:
            complain(self._desk, error)

    def close(self, benches: Sequence[Workbench[Any]]) -> bool:
        """All or none: a Cancel at the last question keeps even those already given up."""
        self._desk.studio.flush()
        for bench in benches:
            if bench.document.modified:
                self._desk.turn_to(bench)
                question = f"{bench.document.name} has changes that are not saved."
                answer = ask(self._desk, question, "Save", "Discard")
                if answer == "Cancel" or (answer == "Save" and not self.save(bench)):
                    return False
        for bench in list(benches):
            self._desk.remove(bench)
        return True

    def offer_recovery(self) -> None:
        found, unreadable = orphans()
        if unreadable:
            self._desk.say(f"A recovery copy cannot be read. {unreadable[0]}")
        if not found:
            return
        names = ", ".join(each.path.name if each.path else each.level.title for each in found)
        question = f"Gridwright stopped before this work was saved: {names}"
        answer = ask(self._desk, question, "Recover", "Discard", "Ask Next Time")
        for orphan in found:
            if answer == "Recover":
                bench = self._desk.add(orphan.level, orphan.path, safe=False)
                bench.watcher.resume_from(orphan.file_version)
                if not bench.autosave.write().result():  # the old copy stays until there is a new
                    orphan.lock.unlock()
                    continue
            if answer == "Ask Next Time":
                orphan.lock.unlock()
            else:
                orphan.discard()

    def _write(self, bench: Workbench[Any], path: Path) -> bool:
        try:
            bench.document.save(path)
        except Refused as error:
            complain(self._desk, f"Not saved. {error}")
            return False
        bench.watcher.accept()
        bench.banner.hide()
        remember_file(path)
        self._desk.say(f"Saved {path}")
        return True

    def _holding(self, path: Path) -> Workbench[Any] | None:
        real = os.path.realpath(path)
        for bench in self._desk.benches:
            if bench.document.path and os.path.realpath(bench.document.path) == real:
                return bench
        return None


def _stem(bench: Workbench[Any]) -> str:
    return bench.document.path.stem if bench.document.path else bench.document.name
