"""The operations that every editor offers on a level, as plain functions of values."""

from collections.abc import Callable
from enum import Enum
from typing import Any, Generic, TypeVar

from model.core.errors import Refused
from model.core.level import L, Value

Number = TypeVar("Number", int, float)
Selection = frozenset[Any]  # parts of a level; each game chooses what names a part


class Transform(Enum):
    """A flip or a rotation as it looks on the page. Its value is a matrix, row by row."""

    FLIP_LEFT_RIGHT = (-1, 0, 0, 1)
    FLIP_TOP_BOTTOM = (1, 0, 0, -1)
    ROTATE_RIGHT = (0, -1, 1, 0)
    ROTATE_LEFT = (0, 1, -1, 0)

    @property
    def is_flip(self) -> bool:
        return self in (Transform.FLIP_LEFT_RIGHT, Transform.FLIP_TOP_BOTTOM)

    def apply(
        self, point: tuple[Number, Number], origin: tuple[Number, Number]
    ) -> tuple[Number, Number]:
        """Return the point flipped or turned a quarter about `origin`. x runs right and y down."""
        (xx, xy, yx, yy), dx, dy = self.value, point[0] - origin[0], point[1] - origin[1]
        return origin[0] + xx * dx + xy * dy, origin[1] + yx * dx + yy * dy


class Edits(Generic[L]):
    """How a game's levels are edited. The editor's commands call it, and so can any program.

    A game subclasses it in `model/games/NAME/edits.py`, and names the subclass in its `GameEntry`.
    `edits_for` makes an instance. Every method has a default that suits a game in which nothing
    can be selected, so such a game needs no subclass.

    A selection is a frozen set of parts. A part is any hashable value that names something in the
    level, such as an index or a cell. The methods are given only parts that the level has.

    No method changes its arguments. An edit returns a new level, or raises `Refused` with a whole
    sentence for the status bar. The new level is a draft: `finish_edit` in `model.files.levels`
    normalises it and checks its limits.

        edits = edits_for(level)
        draft, selection = edits.move(level, edits.select_all(level), 3, 0)
        level = finish_edit(edits, level, draft)

    Each open document has its own instance, which may remember things between edits.
    """

    # The selection.

    def select_all(self, level: L) -> Selection:
        """Return every part of the level. The default is none."""
        return frozenset()

    def existing(self, level: L, selection: Selection) -> Selection:
        """Return those of the parts that the level has. The default returns them all.

        It is called after every edit. Override it if an edit can remove a part, as when parts are
        indices into a list.
        """
        return selection

    def properties(self, level: L, selection: Selection) -> tuple[str, Value] | None:
        """Return a heading and a value whose options the Properties panel shows, or None."""
        return None

    def mixed_properties(self, level: L, selection: Selection) -> frozenset[str]:
        """Return the names of the `properties` in which the selected parts differ."""
        return frozenset()

    def unused_options(self, level: L) -> frozenset[str]:
        """Return the names of the level's options that have no effect on it. Forms hide them."""
        return frozenset()

    # The edits. Each default leaves the level as it is.

    def set_property(self, level: L, selection: Selection, name: str, value: Any) -> L:
        """Return the level with one option of the selection's `properties` set."""
        return level

    def move(self, level: L, selection: Selection, dx: int, dy: int) -> tuple[L, Selection]:
        """Move the selection by steps right and down. Return the level and the parts moved."""
        return level, selection

    def transform(
        self, level: L, selection: Selection, transform: Transform
    ) -> tuple[L, Selection]:
        """Flip or rotate the selection. Return the level and the parts as they are afterwards.

        With nothing selected, a game either transforms the whole level or refuses.
        """
        return level, selection

    def delete(self, level: L, selection: Selection) -> L:
        """Return the level without the selected parts."""
        return level

    def cut(self, level: L, selection: Selection) -> L:
        """Return the level without the parts that `copy` takes. The default is `delete`."""
        return self.delete(level, selection)

    def copy(self, level: L, selection: Selection) -> L | None:
        """Return the selection as a level of its own, or None if none of it can be copied.

        This fragment goes onto the clipboard as a file would, so it must pass a file's checks.
        """
        return None

    def paste(
        self, level: L, selection: Selection, fragment: L, at: tuple[float, float] | None
    ) -> tuple[L, Selection]:
        """Add a fragment from `copy`. Return the level and the new parts. The default refuses.

        `at` is the cursor's position in the scene. With None, as for Duplicate, the fragment goes
        at or beside the place that it was copied from.
        """
        raise Refused("Nothing can be pasted into a level of this game.")

    # What follows every edit, a tool's as well as those above.

    def normalise(self, before: L, after: L) -> L:
        """Return `after`, an edit of `before`, with whatever depends on the change updated.

        A track's gates follow its road in this way. It also runs on a worker thread during a drag,
        so it must not use what the instance remembers. The default changes nothing.
        """
        return after

    def preview(self, before: L, after: L, last_normalised: L) -> L:
        """Return a stand-in for `normalise` that is quick enough for each frame of a drag.

        `last_normalised` is the result of `normalise` for an earlier frame, or else `before`.
        """
        return after

    def diff(self, start: L, end: L) -> Callable[[L], L]:
        """Return a function that turns `start` into `end`, which an undo step keeps.

        The default keeps all of `end`. A game with large levels keeps only the difference.
        """
        return lambda level: end

    def analyse_while_dragging(self, level: L) -> bool:
        """Return whether the level can be analysed during a drag without slowing the drag."""
        return True
