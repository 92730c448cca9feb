"""What any game's tools can build on: selecting with a click, and dragging out an edit."""

from collections.abc import Callable, Hashable
from typing import Any, Generic

from editor.document.document import Document
from editor.tools.tool import Gesture, Pointer
from model.core.edits import Selection
from model.core.level import L


def select_on_click(document: Document[Any], part: Hashable, pointer: Pointer) -> bool:
    """Select a part as a click does; Shift toggles it. Return whether it is selected afterwards."""
    if pointer.shift:
        document.select(document.selection ^ {part})
    elif part not in document.selection:
        document.select(frozenset([part]))
    return part in document.selection


class EditDrag(Gesture, Generic[L]):
    """A drag that previews an edit at each position of the mouse, and commits the last.

    `change` returns the draft and its selection for a pointer, and `undo_text` names the edit in
    the history. With `at_once` the press itself makes an edit; otherwise the mouse must move first.
    """

    only_previews = True

    def __init__(
        self,
        document: Document[L],
        pointer: Pointer,
        undo_text: str,
        change: Callable[[Pointer], tuple[L, Selection]],
        at_once: bool = False,
    ) -> None:
        self._document, self._origin = document, pointer.position
        self._undo_text, self._change = undo_text, change
        self._result: tuple[L, Selection] | None = None
        if at_once:
            self._preview(pointer)

    def move(self, pointer: Pointer) -> None:
        if self._result or not pointer.is_near(self._origin, 3):  # a click may move a little
            self._preview(pointer)

    def _preview(self, pointer: Pointer) -> None:
        result = self._change(pointer)
        if result != self._result:
            self._result = result
            self._document.preview(result[0], result[1])

    def finish(self) -> None:
        if self._result:
            self._document.commit(self._result[0], self._undo_text, self._result[1])
