"""One open level: its value, its selection, its undo history and its file."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from model.errors import Refused
from model.files import jsontext
from model.files.disk import read_bytes
from model.files.levels import decode_level, save_level
from model.level import Level

L = TypeVar("L", bound=Level)
Selection = frozenset[Any]
_ONE_GESTURE_SECONDS = 0.6  # between the steps of a held key or a spun wheel


@dataclass(frozen=True)
class Manners(Generic[L]):
    """What a game does after every edit."""

    settle: Callable[[L, L], L]  # from the levels before and after: bring the rest into line
    existing: Callable[[L, Selection], Selection]  # the selected parts that the level still has


class Document(QObject, Generic[L]):
    shown_changed = Signal()  # by an edit, or by a gesture under way
    edited = Signal()  # `level` changed
    selected = Signal()
    filed = Signal()  # its path, or whether it is saved, may have changed

    def __init__(
        self, level: L, manners: Manners[L], path: Path | None = None, safe: bool = True
    ) -> None:
        """A level is `safe` if closing it now would lose nothing."""
        super().__init__()
        self.level = self.shown = level
        self.selection: Selection = frozenset()
        self.shown_selection = self.selection  # its numbers fit `shown`, which may have other parts
        self.path = path
        self.history = QUndoStack(self)
        self._manners = manners
        self._saved: L | None = level if safe else None

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.level.title or "Untitled"

    @property
    def modified(self) -> bool:
        return self.level != self._saved

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = self.shown_selection = selection
            self.selected.emit()

    def settled(self, level: L) -> L:
        return self._manners.settle(self.level, level)

    def preview(self, level: L | None, selection: Selection = frozenset()) -> None:
        """Show what a gesture would give, or with None the level as it is."""
        if level is None:
            shown, self.shown_selection = self.level, self.selection
        else:
            shown = self.settled(level)
            self.shown_selection = self._manners.existing(shown, selection)
        if shown is not self.shown:
            self.shown = shown
            self.shown_changed.emit()

    def commit(
        self, level: L, text: str, selection: Selection | None = None, repeats: Hashable = None
    ) -> None:
        """Make one undo step. Quick steps with the same `repeats` join into one."""
        try:  # through a file's own checks, so that whatever can be made can be opened again
            level = jsontext.typed(msgspec.to_builtins(self.settled(level)), type(level))
        except Refused as error:
            raise Refused(f"That edit goes beyond a level's limits: {error}") from None
        selection = self._manners.existing(
            level, self.selection if selection is None else selection
        )
        self._push(level, text, selection, repeats)

    def save(self, path: Path) -> None:
        save_level(self.level, path)
        self.path, self._saved = path, self.level
        self.history.setClean()  # which also keeps the next step from joining this one
        self.filed.emit()

    def on_disk(self) -> L:
        """What its file holds now."""
        assert self.path
        level = decode_level(read_bytes(self.path))
        if not isinstance(level, type(self.level)):
            raise Refused("it now holds a level of another game")
        return level

    def is_saved_as(self, level: L) -> bool:
        return level == self._saved

    def reload(self, level: L) -> None:
        """Take over the file's level as a step that can be undone."""
        self._saved = level
        self._push(level, "Reload from disk", frozenset(), None)
        self.filed.emit()

    def lose_file(self) -> None:
        """The file no longer holds this level, so closing must ask."""
        self._saved = None
        self.filed.emit()

    def _push(self, level: L, text: str, selection: Selection, repeats: Hashable) -> None:
        if level == self.level:
            self.preview(None)
            self.select(selection)
        else:
            self.history.push(_Edit(self, text, (level, selection), repeats))

    def restore(self, level: L, selection: Selection) -> None:
        """For the history alone."""
        self.level = self.shown = level
        self.selection = self.shown_selection = selection
        self.edited.emit()
        self.shown_changed.emit()
        self.selected.emit()
        self.filed.emit()


class _Edit(QUndoCommand):
    def __init__(
        self, document: Document[Any], text: str, after: tuple[Level, Selection], repeats: Hashable
    ) -> None:
        super().__init__(text)
        self._document = document
        self._before, self.after = (document.level, document.selection), after
        self.repeats, self.when = repeats, time.monotonic()

    def undo(self) -> None:
        self._document.restore(*self._before)

    def redo(self) -> None:
        self._document.restore(*self.after)

    def id(self) -> int:
        return -1 if self.repeats is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _Edit)
        if other.repeats != self.repeats or other.when - self.when > _ONE_GESTURE_SECONDS:
            return False
        self.after, self.when = other.after, other.when
        self.setObsolete(self.after[0] == self._before[0])
        return True
