"""One open level: its value, its selection, its undo history and its file."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from model.errors import Refused
from model.files.disk import read_bytes
from model.files.levels import checked, decode_level, save_level
from model.level import Level

L = TypeVar("L", bound=Level)
Selection = frozenset[Any]
_ONE_GESTURE_SECONDS = 0.6  # between the steps of a held key or a spun wheel


def _straight_to(start: L, end: L) -> Callable[[L], L]:
    return lambda start: end


@dataclass(frozen=True)
class Manners(Generic[L]):
    """What a game does after every edit."""

    # From the levels before and after: bring the rest into line.
    settle: Callable[[L, L], L] = lambda before, after: after
    # A quick stand-in for that, given its latest result too.
    sketch: Callable[[L, L, L], L] = lambda before, after, lately: after
    # The selected parts that the level still has.
    existing: Callable[[L, Selection], Selection] = lambda level, selection: selection
    # What an undo step keeps to get from one level to another. Large levels keep the difference.
    way: Callable[[L, L], Callable[[L], L]] = _straight_to
    # Whether it can be analysed in mid-gesture without slowing the gesture down.
    keeps_up: Callable[[L], bool] = lambda level: True


class Document(QObject, Generic[L]):
    drafted = Signal()  # `draft` changed
    shown_changed = Signal()
    edited = Signal()  # `level` changed
    selected = Signal()
    filed = Signal()  # its path, or whether it is saved, may have changed

    def __init__(
        self, level: L, manners: Manners[L], path: Path | None = None, safe: bool = True
    ) -> None:
        """A level is `safe` if closing it now would lose nothing."""
        super().__init__()
        self.level = level
        self.draft = level  # what a gesture under way would commit; else the level
        self.shown = level  # the draft, settled as far as there was time for
        self._lately = level
        self.selection: Selection = frozenset()
        self.shown_selection = self.selection  # its numbers fit `shown`, which may have other parts
        self.path = path
        self.file_version: str | None = None  # a digest of the file that this level grew from
        self.history = QUndoStack(self)
        self.manners = manners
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
        return self.manners.settle(self.level, level)

    def foreseen(self) -> Callable[[], L]:
        """How any thread can work out the level that there would be if the gesture ended now."""
        level, draft, settle = self.level, self.draft, self.manners.settle
        return lambda: level if draft is level else settle(level, draft)

    def learn(self, foreseen: L, at_once: bool) -> None:
        """Take in a result of `foreseen`, even for an earlier frame. The next frame shows it."""
        if self.draft is not self.level:
            self._lately = foreseen
            if at_once:
                self._show(self.shown_selection)

    def preview(self, level: L | None, selection: Selection = frozenset()) -> None:
        """Show what a gesture would give, or with None the level as it is."""
        was, self.draft = self.draft, self.level if level is None else level
        self._show(selection)
        if self.draft is not was:
            self.drafted.emit()

    def _show(self, selection: Selection) -> None:
        was = self.shown
        if self.draft is self.level:
            self.shown, self._lately, self.shown_selection = self.level, self.level, self.selection
        else:
            self.shown = self.manners.sketch(self.level, self.draft, self._lately)
            self.shown_selection = self.manners.existing(self.shown, selection)
        if self.shown is not was:
            self.shown_changed.emit()

    def commit(
        self, level: L, text: str, selection: Selection | None = None, repeats: Hashable = None
    ) -> None:
        """Make one undo step. Quick steps with the same `repeats` join into one."""
        try:  # through a file's own checks, so that whatever can be made can be opened again
            level = checked(self.settled(level))
        except Refused as error:
            raise Refused(f"That edit goes beyond a level's limits: {error}") from None
        selection = self.manners.existing(level, self.selection if selection is None else selection)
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
        self.level = self.draft = self.shown = self._lately = level
        self.selection = self.shown_selection = selection
        self.edited.emit()
        self.drafted.emit()
        self.shown_changed.emit()
        self.selected.emit()
        self.filed.emit()


class _Edit(QUndoCommand):
    def __init__(
        self, document: Document[Any], text: str, after: tuple[Level, Selection], repeats: Hashable
    ) -> None:
        super().__init__(text)
        self._document = document
        self._join(document.level, after[0])
        self.selected_before, self.selected_after = document.selection, after[1]
        self.repeats, self.when = repeats, time.monotonic()

    def _join(self, before: Level, after: Level) -> None:
        way = self._document.manners.way
        self.back, self._forth = way(after, before), way(before, after)

    def undo(self) -> None:
        self._document.restore(self.back(self._document.level), self.selected_before)

    def redo(self) -> None:
        self._document.restore(self._forth(self._document.level), self.selected_after)

    def id(self) -> int:
        return -1 if self.repeats is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _Edit)
        goes_on = (other.repeats, other.selected_before) == (self.repeats, self.selected_after)
        if not goes_on or other.when - self.when > _ONE_GESTURE_SECONDS:
            return False
        after = self._document.level
        before = self.back(other.back(after))
        self._join(before, after)
        self.selected_after, self.when = other.selected_after, other.when
        self.setObsolete(after == before)
        return True
