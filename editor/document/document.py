"""One open level: its value, its selection, its undo history and its file."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from model.core.errors import Refused
from model.core.level import Level
from model.files.disk import read_bytes
from model.files.levels import decode_level, save_level, validated_level

L = TypeVar("L", bound=Level)
Selection = frozenset[Any]
_MERGE_SECONDS = 0.6  # between the steps of a held key or a spun wheel


def _replace_whole_level(start: L, end: L) -> Callable[[L], L]:
    return lambda start: end


@dataclass(frozen=True)
class EditHooks(Generic[L]):
    """What a game does after every edit."""

    # From the levels before and after: bring the rest into line.
    normalise: Callable[[L, L], L] = lambda before, after: after
    # A quick stand-in for that, given its latest result too.
    preview: Callable[[L, L, L], L] = lambda before, after, last_normalised: after
    # The selected parts that the level still has.
    existing: Callable[[L, Selection], Selection] = lambda level, selection: selection
    # What an undo step keeps to get from one level to another. Large levels keep the difference.
    diff: Callable[[L, L], Callable[[L], L]] = _replace_whole_level
    # Whether it can be analysed in mid-gesture without slowing the gesture down.
    analyse_while_dragging: Callable[[L], bool] = lambda level: True


class Document(QObject, Generic[L]):
    draft_changed = Signal()  # `draft` changed
    shown_changed = Signal()
    level_changed = Signal()  # `level` changed
    selection_changed = Signal()
    file_state_changed = Signal()  # its path, or whether it is saved, may have changed

    def __init__(
        self, level: L, hooks: EditHooks[L], path: Path | None = None, safe: bool = True
    ) -> None:
        """A level is `safe` if closing it now would lose nothing."""
        super().__init__()
        self.level = level
        self.draft = level  # what a gesture under way would commit; else the level
        self.shown = level  # the draft, settled as far as there was time for
        self._last_normalised = level
        self.selection: Selection = frozenset()
        self.shown_selection = self.selection  # its numbers fit `shown`, which may have other parts
        self.path = path
        self.file_digest: str | None = None  # a digest of the file that this level grew from
        self.undo_stack = QUndoStack(self)
        self.hooks = hooks
        self._saved_level: L | None = level if safe else None

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.level.title or "Untitled"

    @property
    def is_modified(self) -> bool:
        return self.level != self._saved_level

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = self.shown_selection = selection
            self.selection_changed.emit()

    def normalised(self, level: L) -> L:
        return self.hooks.normalise(self.level, level)

    def draft_normaliser(self) -> Callable[[], L]:
        """How any thread can work out the level that there would be if the gesture ended now."""
        level, draft, settle = self.level, self.draft, self.hooks.normalise
        return lambda: level if draft is level else settle(level, draft)

    def take_normalised_draft(self, foreseen: L, at_once: bool) -> None:
        """Take in a result of `foreseen`, even for an earlier frame. The next frame shows it."""
        if self.draft is not self.level:
            self._last_normalised = foreseen
            if at_once:
                self._update_shown(self.shown_selection)

    def preview(self, level: L | None, selection: Selection = frozenset()) -> None:
        """Show what a gesture would give, or with None the level as it is."""
        was, self.draft = self.draft, self.level if level is None else level
        self._update_shown(selection)
        if self.draft is not was:
            self.draft_changed.emit()

    def _update_shown(self, selection: Selection) -> None:
        was = self.shown
        if self.draft is self.level:
            self.shown, self._last_normalised, self.shown_selection = (
                self.level,
                self.level,
                self.selection,
            )
        else:
            self.shown = self.hooks.preview(self.level, self.draft, self._last_normalised)
            self.shown_selection = self.hooks.existing(self.shown, selection)
        if self.shown is not was:
            self.shown_changed.emit()

    def commit(
        self, level: L, text: str, selection: Selection | None = None, repeats: Hashable = None
    ) -> None:
        """Make one undo step. Quick steps with the same `repeats` join into one."""
        try:  # through a file's own checks, so that whatever can be made can be opened again
            level = validated_level(self.normalised(level))
        except Refused as error:
            raise Refused(f"That edit goes beyond a level's limits: {error}") from None
        selection = self.hooks.existing(level, self.selection if selection is None else selection)
        self._push(level, text, selection, repeats)

    def save(self, path: Path) -> None:
        save_level(self.level, path)
        self.path, self._saved_level = path, self.level
        self.undo_stack.setClean()  # which also keeps the next step from joining this one
        self.file_state_changed.emit()

    def read_file(self) -> L:
        """What its file holds now."""
        assert self.path
        level = decode_level(read_bytes(self.path))
        if not isinstance(level, type(self.level)):
            raise Refused("it now holds a level of another game")
        return level

    def is_saved_as(self, level: L) -> bool:
        return level == self._saved_level

    def reload(self, level: L) -> None:
        """Take over the file's level as a step that can be undone."""
        self._saved_level = level
        self._push(level, "Reload from disk", frozenset(), None)
        self.file_state_changed.emit()

    def mark_unsaved(self) -> None:
        """The file no longer holds this level, so closing must ask."""
        self._saved_level = None
        self.file_state_changed.emit()

    def _push(self, level: L, text: str, selection: Selection, repeats: Hashable) -> None:
        if level == self.level:
            self.preview(None)
            self.select(selection)
        else:
            self.undo_stack.push(_EditCommand(self, text, (level, selection), repeats))

    def restore(self, level: L, selection: Selection) -> None:
        """For the history alone."""
        self.level = self.draft = self.shown = self._last_normalised = level
        self.selection = self.shown_selection = selection
        self.level_changed.emit()
        self.draft_changed.emit()
        self.shown_changed.emit()
        self.selection_changed.emit()
        self.file_state_changed.emit()


class _EditCommand(QUndoCommand):
    def __init__(
        self, document: Document[Any], text: str, after: tuple[Level, Selection], repeats: Hashable
    ) -> None:
        super().__init__(text)
        self._document = document
        self._store_diffs(document.level, after[0])
        self.selected_before, self.selected_after = document.selection, after[1]
        self.merge_key, self.timestamp = repeats, time.monotonic()

    def _store_diffs(self, before: Level, after: Level) -> None:
        way = self._document.hooks.diff
        self.apply_backward, self._apply_forward = way(after, before), way(before, after)

    def undo(self) -> None:
        self._document.restore(self.apply_backward(self._document.level), self.selected_before)

    def redo(self) -> None:
        self._document.restore(self._apply_forward(self._document.level), self.selected_after)

    def id(self) -> int:
        return -1 if self.merge_key is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _EditCommand)
        goes_on = (other.merge_key, other.selected_before) == (self.merge_key, self.selected_after)
        if not goes_on or other.timestamp - self.timestamp > _MERGE_SECONDS:
            return False
        after = self._document.level
        before = self.apply_backward(other.apply_backward(after))
        self._store_diffs(before, after)
        self.selected_after, self.timestamp = other.selected_after, other.timestamp
        self.setObsolete(after == before)
        return True
