"""One open level: its value, its selection, its undo history and its file."""

import time
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, Generic

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from model.core.edits import Edits, Selection
from model.core.errors import Refused
from model.core.level import L, Level
from model.files.disk import read_bytes
from model.files.levels import decode_level, finish_edit, save_level

_MERGE_SECONDS = 0.6  # the longest pause between two steps of a held key or a spun wheel


class Document(QObject, Generic[L]):
    """Holds a level while it is edited. Tools change it through `select`, `preview` and `commit`.

    During a gesture there are three versions of the level. At other times they are one object.

    - `level` is the committed one, which is saved, played and undone.
    - `draft` is what the gesture would commit if it ended now, before it is normalised.
    - `shown` is what the canvas paints: the draft after the game's `Edits.preview`.
    """

    level_changed = Signal()
    draft_changed = Signal()
    shown_changed = Signal()
    selection_changed = Signal()  # also after every edit, since the selected parts may differ
    file_state_changed = Signal()  # `path` or `is_modified` may have changed

    def __init__(
        self, level: L, edits: Edits[L], path: Path | None = None, is_saved: bool = True
    ) -> None:
        """`is_saved` says that closing now would lose nothing, as when the level is from a file."""
        super().__init__()
        self.level = self.draft = self.shown = self._last_normalised = level
        self.selection: Selection = frozenset()  # parts of `level`
        self.shown_selection = self.selection  # parts of `shown`
        self.path = path
        self.file_digest: str | None = None  # of the file as it was last read or written
        self.undo_stack = QUndoStack(self)
        self.edits = edits
        self._saved_level: L | None = level if is_saved else None

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.level.title or "Untitled"

    @property
    def is_modified(self) -> bool:
        return self.level != self._saved_level

    def select(self, selection: Selection) -> None:
        """Change the selection. This makes no undo step."""
        if selection != self.selection:
            self.selection = self.shown_selection = selection
            self.selection_changed.emit()

    def preview(self, draft: L | None, selection: Selection = frozenset()) -> None:
        """Show a gesture's draft with its selection. None shows the committed level again."""
        old_draft, self.draft = self.draft, self.level if draft is None else draft
        self._update_shown(selection)
        if self.draft is not old_draft:
            self.draft_changed.emit()

    def commit(
        self,
        draft: L,
        undo_text: str,
        selection: Selection | None = None,
        merge_key: Hashable = None,
    ) -> None:
        """Make the draft the level, as one undo step. Raises `Refused` if it breaks a limit.

        A `selection` of None keeps the present one. Steps that follow each other quickly and have
        the same `merge_key` merge into one. A draft that equals the level makes no step.
        """
        level = finish_edit(self.edits, self.level, draft)
        selection = self.edits.existing(level, self.selection if selection is None else selection)
        self._push(level, undo_text, selection, merge_key)

    def draft_normaliser(self) -> Callable[[], L]:
        """Return a function that normalises the present draft. Any thread may call it."""
        level, draft, normalise = self.level, self.draft, self.edits.normalise
        return lambda: level if draft is level else normalise(level, draft)

    def take_normalised_draft(self, normalised: L) -> None:
        """Use a result of `draft_normaliser` in previews, even if it is of an earlier draft."""
        if self.draft is not self.level:
            self._last_normalised = normalised
            self._update_shown(self.shown_selection)

    def save(self, path: Path) -> None:
        save_level(self.level, path)
        self.path, self._saved_level = path, self.level
        self.undo_stack.setClean()  # this also keeps the next step from merging with the last
        self.file_state_changed.emit()

    def read_file(self) -> L:
        """Return the level that the document's file holds now."""
        assert self.path
        level = decode_level(read_bytes(self.path))
        if not isinstance(level, type(self.level)):
            raise Refused("it now holds a level of another game")
        return level

    def is_saved_as(self, level: L) -> bool:
        """Return whether this is the level that was last saved or loaded."""
        return level == self._saved_level

    def reload(self, level: L) -> None:
        """Replace the level with the one from its file, as a step that can be undone."""
        self._saved_level = level
        self._push(level, "Reload from disk", frozenset(), None)
        self.file_state_changed.emit()

    def mark_unsaved(self) -> None:
        """Record that the file no longer holds this level, so that closing asks to save it."""
        self._saved_level = None
        self.file_state_changed.emit()

    def restore(self, level: L, selection: Selection) -> None:
        """Set the level and the selection without making an undo step. Only undo steps call it."""
        self.level = self.draft = self.shown = self._last_normalised = level
        self.selection = self.shown_selection = selection
        self.level_changed.emit()
        self.draft_changed.emit()
        self.shown_changed.emit()
        self.selection_changed.emit()
        self.file_state_changed.emit()

    def _update_shown(self, selection: Selection) -> None:
        old_shown = self.shown
        if self.draft is self.level:
            self.shown = self._last_normalised = self.level
            self.shown_selection = self.selection
        else:
            self.shown = self.edits.preview(self.level, self.draft, self._last_normalised)
            self.shown_selection = self.edits.existing(self.shown, selection)
        if self.shown is not old_shown:
            self.shown_changed.emit()

    def _push(self, level: L, undo_text: str, selection: Selection, merge_key: Hashable) -> None:
        if level == self.level:
            self.preview(None)
            self.select(selection)
        else:
            self.undo_stack.push(_EditCommand(self, undo_text, level, selection, merge_key))


class _EditCommand(QUndoCommand):
    """One undo step, from the document's present level and selection to the given ones."""

    def __init__(
        self,
        document: Document[Any],
        text: str,
        level: Level,
        selection: Selection,
        merge_key: Hashable,
    ) -> None:
        super().__init__(text)
        self._document = document
        self._store_diffs(document.level, level)
        self._selection_before, self._selection_after = document.selection, selection
        self._merge_key, self._timestamp = merge_key, time.monotonic()

    def _store_diffs(self, before: Level, after: Level) -> None:
        diff = self._document.edits.diff
        self._apply_backward, self._apply_forward = diff(after, before), diff(before, after)

    def undo(self) -> None:
        self._document.restore(self._apply_backward(self._document.level), self._selection_before)

    def redo(self) -> None:
        self._document.restore(self._apply_forward(self._document.level), self._selection_after)

    def id(self) -> int:
        return -1 if self._merge_key is None else 1  # Qt never merges a command whose id is -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _EditCommand)
        if (
            other._merge_key != self._merge_key
            or other._selection_before != self._selection_after
            or other._timestamp - self._timestamp > _MERGE_SECONDS
        ):
            return False
        after = self._document.level
        before = self._apply_backward(other._apply_backward(after))
        self._store_diffs(before, after)
        self._selection_after, self._timestamp = other._selection_after, other._timestamp
        self.setObsolete(after == before)
        return True
