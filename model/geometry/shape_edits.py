"""Edits of levels that consist of shapes and markers, as tracks and parks do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence, Set
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from model.core.edits import Edits, Transform
from model.core.errors import Refused
from model.core.level import L
from model.geometry.corners import Corners
from model.geometry.polygons import Position, round_and_clamp

S = TypeVar("S")  # a game's type of shape
_PASTE_OFFSET = (2, 2)  # from the original, if there is no cursor to paste at


class Part(NamedTuple):
    """One selectable thing: its kind, and its index among those of that kind.

    The kind is "shape" for a whole shape, "point" for one of a shape's handles, or else a game's
    own kind of marker. A handle has its shape's index as `number`, and its own as `point`.
    """

    kind: str
    number: int
    point: int = 0


Parts = frozenset[Part]
PositionMap = Callable[[Part, Position], Position]  # from a part and a position of it, to a new one


def part_numbers(parts: Iterable[Part], *kinds: str) -> set[int]:
    """Return the `number` of each part that is of one of these kinds."""
    return {part.number for part in parts if part.kind in kinds}


def selected_shapes(parts: Iterable[Part]) -> set[int]:
    """Return the indices of the shapes that are selected whole or by some of their handles."""
    return part_numbers(parts, "shape", "point")


class ShapeEdits(Edits[L], ABC, Generic[L, S]):
    """Selects, moves, transforms, deletes, copies and pastes shapes and markers.

    A shape, such as a road or a pond, is edited by its handles. A marker, such as a start point or
    an entrance, has one position. A subclass sets `fields` and implements the abstract methods.
    """

    # For "shape" and for each kind of marker, the name of the level's tuple that holds them.
    fields: ClassVar[dict[str, str]]

    # What a game provides.

    @abstractmethod
    def with_fields(self, level: L, **fields: Any) -> L:
        """Return the level with these fields replaced, or refuse if that breaks a limit."""

    @abstractmethod
    def handles_of(self, shape: S) -> Corners:
        """Return the positions of a shape's handles."""

    @abstractmethod
    def with_handles(self, shape: S, positions: Sequence[Position | None]) -> S:
        """Return the shape with its handles at new positions. None leaves a handle where it is."""

    @abstractmethod
    def with_fewer_handles(self, shape: S, kept: Sequence[int]) -> S | None:
        """Return the shape with only the handles at these indices, or None if they are too few."""

    def marker_position(self, marker: Any) -> Position:
        """Return where a marker is. The default suits markers that are plain positions."""
        return marker[0], marker[1]

    def moved_marker(self, marker: Any, position: Position) -> Any:
        """Return the marker at another position. The default suits plain positions."""
        return position

    # Parts and their positions.

    def shapes_of(self, level: L) -> tuple[S, ...]:
        return self._items(level, "shape")

    def point_parts(self, level: L) -> dict[Part, Position]:
        """Return the position of every handle of every shape."""
        return {
            Part("point", number, point): position
            for number, shape in enumerate(self.shapes_of(level))
            for point, position in enumerate(self.handles_of(shape))
        }

    def marker_parts(self, level: L) -> dict[Part, Position]:
        """Return the position of every marker that can be selected."""
        return {
            Part(kind, number): self.marker_position(marker)
            for kind in self.fields
            if kind != "shape"
            for number, marker in enumerate(self._items(level, kind))
        }

    def positions_of(self, level: L, parts: Set[Part]) -> list[Position]:
        """Return the positions of the parts' handles and markers. A shape's keep their order."""
        handles = {n: self.handles_of(self.shapes_of(level)[n]) for n in selected_shapes(parts)}
        positions: list[Position] = []
        for kind, number, point in parts:
            if kind == "shape":
                positions += handles[number]
            elif kind == "point":
                positions.append(handles[number][point])
            elif kind in self.fields:
                positions.append(self.marker_position(self._items(level, kind)[number]))
        return positions

    def bounds_of(self, level: L, parts: Set[Part]) -> tuple[Position, Position]:
        """Return the top left and bottom right corners of the box round the parts."""
        if not (positions := self.positions_of(level, parts)):
            raise Refused("Select something first.")
        xs, ys = zip(*positions, strict=True)
        return (min(xs), min(ys)), (max(xs), max(ys))

    def centre_of(self, level: L, parts: Set[Part]) -> Position:
        """Return the point about which the parts are transformed, and by which they are pasted."""
        low, high = self.bounds_of(level, parts)
        return (low[0] + high[0]) / 2, (low[1] + high[1]) / 2

    # The edits that the others are built from.

    def add(self, level: L, kind: str, items: Sequence[Any]) -> tuple[L, Parts]:
        """Append shapes, or markers of one kind. Return the level and the new parts."""
        old = self._items(level, kind)
        added = frozenset(Part(kind, len(old) + n) for n in range(len(items)))
        return self.with_fields(level, **{self.fields[kind]: (*old, *items)}), added

    def replace_shape(self, level: L, number: int, shape: S) -> L:
        shapes = list(self.shapes_of(level))
        shapes[number] = shape
        return self.with_fields(level, **{self.fields["shape"]: tuple(shapes)})

    def map_positions(self, level: L, parts: Set[Part], new_position: PositionMap) -> L:
        """Return the level with each of the parts' handles and markers at its `new_position`."""
        items = {kind: list(self._items(level, kind)) for kind in self.fields}
        shapes = items["shape"]
        for number in selected_shapes(parts):
            handles = self.handles_of(shapes[number])
            positions: list[Position | None] = [None] * len(handles)
            for point, owner in _selected_handles(parts, number, len(handles)).items():
                positions[point] = round_and_clamp(new_position(owner, handles[point]))
            shapes[number] = self.with_handles(shapes[number], positions)
        for part in parts:
            if part.kind != "shape" and part.kind in items:
                marker = items[part.kind][part.number]
                position = round_and_clamp(new_position(part, self.marker_position(marker)))
                items[part.kind][part.number] = self.moved_marker(marker, position)
        return self._with_items(level, items)

    def set_coordinate(self, level: L, parts: Set[Part], axis: str, value: float) -> L:
        """Set the "x" or the "y" of each of the parts' positions."""
        return self.map_positions(
            level, parts, lambda _, at: (value, at[1]) if axis == "x" else (at[0], value)
        )

    # The methods of `Edits`.

    def select_all(self, level: L) -> Parts:
        shapes = (Part("shape", number) for number in range(len(self.shapes_of(level))))
        return frozenset([*shapes, *self.marker_parts(level)])

    def existing(self, level: L, selection: Parts) -> Parts:
        shapes = self.shapes_of(level)
        counts = {
            number: len(self.handles_of(shapes[number]))
            for number in part_numbers(selection, "point")
            if number < len(shapes)
        }
        points = {part for part in selection if part.kind == "point"}
        others = selection - points
        return (others and others & self.select_all(level)) | {
            part for part in points if part.point < counts.get(part.number, 0)
        }

    def move(self, level: L, selection: Parts, dx: float, dy: float) -> tuple[L, Parts]:
        moved = self.map_positions(level, selection, lambda _, at: (at[0] + dx, at[1] + dy))
        return moved, selection

    def transform(self, level: L, selection: Parts, transform: Transform) -> tuple[L, Parts]:
        centre = self.centre_of(level, selection)
        level = self.map_positions(level, selection, lambda _, at: transform.apply(at, centre))
        return level, selection

    def delete(self, level: L, selection: Parts) -> L:
        """Delete the parts. A shape that is left with too few handles goes as a whole."""
        items = {kind: list(self._items(level, kind)) for kind in self.fields}
        for number in part_numbers(selection, "point"):
            shape = items["shape"][number]
            points = range(len(self.handles_of(shape)))
            kept = [point for point in points if Part("point", number, point) not in selection]
            items["shape"][number] = self.with_fewer_handles(shape, kept)
        for kind, old in items.items():
            gone = part_numbers(selection, kind)
            items[kind] = [each for n, each in enumerate(old) if n not in gone and each is not None]
        return self._with_items(level, items)

    def copy(self, level: L, selection: Parts) -> L | None:
        """Return the level with only the selected parts. A handle brings its whole shape."""
        numbers = {kind: part_numbers(selection, kind) for kind in self.fields}
        numbers["shape"] = selected_shapes(selection)
        copied = {
            kind: [self._items(level, kind)[number] for number in sorted(chosen)]
            for kind, chosen in numbers.items()
        }
        return self._with_items(level, copied) if any(copied.values()) else None

    def paste(
        self, level: L, selection: Parts, fragment: L, at: Position | None
    ) -> tuple[L, Parts]:
        """Add the fragment, moved by whole units so that its centre is near `at`."""
        parts = self.select_all(fragment)
        x, y = self.centre_of(fragment, parts)
        dx, dy = (round(at[0] - x), round(at[1] - y)) if at else _PASTE_OFFSET
        fragment, _ = self.move(fragment, parts, dx, dy)
        pasted: Parts = frozenset()
        for kind in self.fields:
            level, added = self.add(level, kind, self._items(fragment, kind))
            pasted |= added
        return level, pasted

    def _items(self, level: L, kind: str) -> tuple[Any, ...]:
        """Return the level's shapes, or its markers of one kind."""
        items: tuple[Any, ...] = getattr(level, self.fields[kind])
        return items

    def _with_items(self, level: L, items: dict[str, list[Any]]) -> L:
        return self.with_fields(level, **{self.fields[k]: tuple(new) for k, new in items.items()})


def _selected_handles(parts: Set[Part], number: int, count: int) -> dict[int, Part]:
    """Return the indices of a shape's selected handles, each with the part that selects it."""
    if (whole := Part("shape", number)) in parts:
        return dict.fromkeys(range(count), whole)
    return {part.point: part for part in parts if part.kind == "point" and part.number == number}
