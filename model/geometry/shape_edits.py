"""Edits of levels that consist of shapes and markers, as tracks and parks do."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from model.core.edits import Edits, Transform
from model.core.errors import Refused
from model.core.level import L, Value
from model.core.options import shared_options
from model.geometry.corners import Corners
from model.geometry.polygons import MAX_COORDINATE, MIN_COORDINATE, Position, round_and_clamp
from model.geometry.reshaping import CENTRE, Box, Reshape, reshaped_oval, with_seams_pinned
from model.geometry.shape_fields import ListedShape

S = TypeVar("S", bound=ListedShape)  # a game's type of shape
_PASTE_STEP = 2  # units right and down from an original that is still in its place
_MOST_PASTE_STEPS = 20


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
    """Selects, moves, reshapes, deletes, copies and pastes shapes and markers.

    A shape, such as a road or a pond, is edited by its handles. A marker, such as a start point or
    an entrance, has one position. A subclass sets `fields` and implements the abstract methods.
    """

    # For "shape" and for each kind of marker, the name of the level's tuple that holds them.
    fields: ClassVar[dict[str, str]]
    unit: ClassVar[str]  # of lengths, as it is written after a number
    has_widths: ClassVar[bool] = False  # whether `Reshape.scales_widths` makes a difference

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

    @abstractmethod
    def oval_box(self, shape: S) -> Corners | None:
        """Return two opposite corners of the shape's box if it is an oval, and else None."""

    @abstractmethod
    def with_corners(self, shape: S, corners: Corners) -> S:
        """Return an oval in a new box if there are two corners, and else the shape as a polygon."""

    @abstractmethod
    def describe(self, shape: S) -> str:
        """Return what a shape is, such as "Oil ellipse", to call it by if it has no name."""

    @abstractmethod
    def properties_of(self, level: L, part: Part) -> tuple[str, Sequence[Value]] | None:
        """Return what kind of thing a part is, such as "road", and values that hold its options.

        There are several if an option varies within the part. None means that it has no options.
        """

    def is_polygon(self, shape: S) -> bool:
        """Return whether a shape has straight edges. By default all but ovals do."""
        return self.oval_box(shape) is None

    def marker_position(self, marker: Any) -> Position:
        """Return where a marker is. The default suits markers that are plain positions."""
        return marker[0], marker[1]

    def moved_marker(self, marker: Any, position: Position) -> Any:
        """Return the marker at another position. The default suits plain positions."""
        return position

    def reshaped_marker(self, marker: Any, reshape: Reshape) -> Any:
        """Return a marker with its size and direction reshaped. The default has neither."""
        return marker

    # Parts and their positions.

    def shapes_of(self, level: L) -> tuple[S, ...]:
        return self._items(level, "shape")

    def pickable_shapes(self, level: L) -> dict[int, S]:
        """Return the shapes that are neither hidden nor locked, by index."""
        shapes = enumerate(self.shapes_of(level))
        return {number: shape for number, shape in shapes if not (shape.hidden or shape.locked)}

    def all_parts(self, level: L) -> Parts:
        """Return every whole part of the level, with the shapes that are hidden or locked."""
        shapes = (Part("shape", number) for number in range(len(self.shapes_of(level))))
        return frozenset([*shapes, *self.marker_parts(level)])

    def whole_shapes(self, level: L, parts: Set[Part]) -> set[int]:
        """Return the indices of the shapes that are selected whole, or by all their handles."""
        shapes, counts = (
            self.shapes_of(level),
            Counter(p.number for p in parts if p.kind == "point"),
        )
        by_handles = (n for n, count in counts.items() if count == len(self.handles_of(shapes[n])))
        return part_numbers(parts, "shape").union(by_handles)

    def point_parts(self, level: L) -> dict[Part, Position]:
        """Return the position of every handle of every shape that can be picked."""
        return {
            Part("point", number, point): position
            for number, shape in self.pickable_shapes(level).items()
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

    def bounds_of(self, level: L, parts: Set[Part]) -> Box:
        """Return the box round the parts' handles and markers."""
        if not (positions := self.positions_of(level, parts)):
            raise Refused("Select something first.")
        return Box.around(positions)

    def extent_of(self, level: L, parts: Set[Part]) -> Box:
        """Return the box round all that the parts cover. The default is `bounds_of`."""
        return self.bounds_of(level, parts)

    def centre_of(self, level: L, parts: Set[Part]) -> Position:
        """Return the point about which the parts are transformed, and by which they are pasted."""
        return self.bounds_of(level, parts).at(CENTRE)

    def refuse_locked(self, level: L, parts: Set[Part]) -> None:
        """Refuse if a locked shape is among the parts. The list of shapes can select one."""
        for number in sorted(selected_shapes(parts)):
            if (shape := self.shapes_of(level)[number]).locked:
                name = shape.name or self.describe(shape)
                raise Refused(f"“{name}” is locked. Unlock it in the Shapes panel.")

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

    def reshape(self, level: L, parts: Parts, reshape: Reshape) -> tuple[L, Parts]:
        """Scale, turn and shift the parts, locked or not. Return the level and the parts.

        An oval that ends up slanted becomes a polygon, and polygons that touch go on touching.
        """

        def new_position(_: Part, at: Position) -> Position:
            position = reshape.position(at)
            if min(position) < MIN_COORDINATE or max(position) > MAX_COORDINATE:
                limits = f"{MIN_COORDINATE:,.0f} to {MAX_COORDINATE:,.0f} {self.unit}"
                raise Refused(f"That would reach beyond a level's limits, which are {limits}.")
            return position

        whole = {n: self.shapes_of(level)[n] for n in self.whole_shapes(level, parts)}
        polygons = {n: self.handles_of(s) for n, s in whole.items() if self.is_polygon(s)}
        new_corners = {
            number: tuple(round_and_clamp(reshape.position(corner)) for corner in corners)
            for number, corners in with_seams_pinned(polygons, reshape).items()
        }
        for number, shape in whole.items():
            if not reshape.keeps_axes and (box := self.oval_box(shape)):
                new_corners[number] = reshaped_oval(box, reshape)

        moved = self.map_positions(level, parts, new_position)
        items = {kind: list(self._items(moved, kind)) for kind in self.fields}
        for kind, number, _ in parts:
            if kind != "shape" and kind in items:
                items[kind][number] = self.reshaped_marker(items[kind][number], reshape)
        for number, corners in new_corners.items():
            shape = items["shape"][number] = self.with_corners(whole[number], corners)
            if Part("point", number) in parts:  # all its new corners are selected too
                parts |= {Part("point", number, n) for n in range(len(self.handles_of(shape)))}
        return self._with_items(moved, items), parts

    def turn(self, level: L, parts: Parts, degrees: float, origin: Position) -> tuple[L, Parts]:
        """Turn the parts clockwise about `origin`, locked or not."""
        return self.reshape(level, parts, Reshape(origin, degrees=degrees))

    def with_field(self, level: L, parts: Set[Part], name: str, value: Any) -> L:
        """Set a field of each whole shape and marker among the parts that has it."""
        items = {kind: list(self._items(level, kind)) for kind in self.fields}
        for kind, number, _ in parts:
            if kind in items and hasattr(items[kind][number], name):
                items[kind][number] = replace(items[kind][number], **{name: value})
        return self._with_items(level, items)

    # The methods of `Edits`.

    def select_all(self, level: L) -> Parts:
        """Return every part but the shapes that are hidden or locked."""
        pickable = self.pickable_shapes(level)
        return frozenset(
            part
            for part in self.all_parts(level)
            if part.kind != "shape" or part.number in pickable
        )

    def existing(self, level: L, selection: Parts) -> Parts:
        shapes = self.shapes_of(level)
        counts = {
            number: len(self.handles_of(shapes[number]))
            for number in part_numbers(selection, "point")
            if number < len(shapes)
        }
        points = {part for part in selection if part.kind == "point"}
        others = selection - points
        return (others and others & self.all_parts(level)) | {
            part for part in points if part.point < counts.get(part.number, 0)
        }

    def properties(self, level: L, selection: Parts) -> tuple[str, Value] | None:
        """Return the options that the selected parts share. Parts without any are passed over."""
        nouns, values = self._properties_of_each(level, selection)
        if not values or not (shared := shared_options(values)[0]):
            return None
        if len(nouns) == 1:
            return nouns[0].capitalize(), shared
        only_shapes = len(part_numbers(selection, "shape")) == len(nouns)
        noun = nouns[0] if len(set(nouns)) == 1 else "shape" if only_shapes else "thing"
        return f"{len(nouns):,} {noun}s", shared

    def mixed_properties(self, level: L, selection: Parts) -> frozenset[str]:
        _, values = self._properties_of_each(level, selection)
        return shared_options(values)[1] if values else frozenset()

    def set_property(self, level: L, selection: Parts, name: str, value: Any) -> L:
        if name != "name":
            self.refuse_locked(level, selection)
        if name not in ("x", "y"):
            return self.with_field(level, selection, name, value)
        placed = {part for part in selection if self.properties_of(level, part)}
        return self.map_positions(
            level, placed, lambda _, at: (value, at[1]) if name == "x" else (at[0], value)
        )

    def move(self, level: L, selection: Parts, dx: float, dy: float) -> tuple[L, Parts]:
        self.refuse_locked(level, selection)
        moved = self.map_positions(level, selection, lambda _, at: (at[0] + dx, at[1] + dy))
        return moved, selection

    def transform(self, level: L, selection: Parts, transform: Transform) -> tuple[L, Parts]:
        """Flip or turn the selection about its centre; with nothing selected, the whole level."""
        self.refuse_locked(level, selection)
        if not (parts := selection or self.all_parts(level)):
            raise Refused("There is nothing here yet.")
        reshape = Reshape.of(transform, self.centre_of(level, parts))
        if transform.is_flip:
            level, parts = self.reshape(level, parts, reshape)
        else:
            level, parts = self.turn(level, parts, reshape.degrees, reshape.origin)
        return level, selection and parts

    def cut(self, level: L, selection: Parts) -> L:
        if selected_shapes(selection) != self.whole_shapes(level, selection):
            raise Refused("Only whole shapes can be cut. Delete removes points.")
        return self.delete(level, selection)

    def delete(self, level: L, selection: Parts) -> L:
        """Delete the parts. A shape that is left with too few handles goes as a whole."""
        self.refuse_locked(level, selection)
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
        return self.add_all(level, self.placed_for_paste(level, fragment, at))

    def placed_for_paste(self, level: L, fragment: L, at: Position | None) -> L:
        """Return the fragment, shown, unlocked and moved by whole units to be centred near `at`.

        Without `at` it stays where it came from, or beside that if some of it is there already.
        """
        parts = self.all_parts(fragment)
        for flag in ("hidden", "locked"):
            fragment = self.with_field(fragment, parts, flag, False)
        if not at:
            return self._clear_of(level, fragment)
        x, y = self.centre_of(fragment, parts)
        return self.move(fragment, parts, round(at[0] - x), round(at[1] - y))[0]

    def add_all(self, level: L, fragment: L) -> tuple[L, Parts]:
        """Append the fragment's shapes and markers. Return the level and the new parts."""
        pasted: Parts = frozenset()
        for kind in self.fields:
            level, added = self.add(level, kind, self._items(fragment, kind))
            pasted |= added
        return level, pasted

    def _clear_of(self, level: L, fragment: L) -> L:
        """Return the fragment, moved on in steps until no part of it lies just where one is."""

        def places(each: L) -> set[object]:
            markers = ((part.kind, at) for part, at in self.marker_parts(each).items())
            return {*map(self.handles_of, self.shapes_of(each)), *markers}

        taken, parts = places(level), self.all_parts(fragment)
        for _ in range(_MOST_PASTE_STEPS):
            if taken.isdisjoint(places(fragment)):
                break
            fragment, _ = self.move(fragment, parts, _PASTE_STEP, _PASTE_STEP)
        return fragment

    def _properties_of_each(self, level: L, selection: Parts) -> tuple[list[str], list[Value]]:
        """Return the noun of each selected part that has options, and all their values."""
        found = [each for part in sorted(selection) if (each := self.properties_of(level, part))]
        return [noun for noun, _ in found], [value for _, values in found for value in values]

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
