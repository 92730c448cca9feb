"""The order in which a level's shapes are drawn, and which of them the editor shows."""

from typing import Any

from model.core.errors import Refused
from model.core.level import L
from model.geometry.shape_edits import Part, Parts, ShapeEdits, selected_shapes


def move_in_order(
    edits: ShapeEdits[L, Any], level: L, selection: Parts, index: int
) -> tuple[L, Parts]:
    """Put the selected shapes just under the shape that has this index. Past the end is on top."""
    chosen = _chosen(selection)
    others = [number for number in range(len(edits.shapes_of(level))) if number not in chosen]
    under = sum(number < index for number in others)
    return _in_order(edits, level, [*others[:under], *sorted(chosen), *others[under:]], chosen)


def restack(edits: ShapeEdits[L, Any], level: L, selection: Parts, up: bool) -> tuple[L, Parts]:
    """Move the selected shapes to the top of the order, or to its bottom."""
    return move_in_order(edits, level, selection, len(edits.shapes_of(level)) if up else 0)


def step_in_order(
    edits: ShapeEdits[L, Any], level: L, selection: Parts, up: bool
) -> tuple[L, Parts]:
    """Move each selected shape past the next one above it, or below it."""
    chosen, direction = _chosen(selection), -1 if up else 1
    order = list(range(len(edits.shapes_of(level))))[::direction]  # they move towards its front
    for place in range(1, len(order)):
        if order[place] in chosen and order[place - 1] not in chosen:
            order[place - 1], order[place] = order[place], order[place - 1]
    return _in_order(edits, level, order[::direction], chosen)


def without_hidden(edits: ShapeEdits[L, Any], level: L) -> L:
    """Return the level as the editor's canvas shows it. Nothing else leaves hidden shapes out."""
    shapes = edits.shapes_of(level)
    shown = tuple(shape for shape in shapes if not shape.hidden)
    return level if len(shown) == len(shapes) else _with_shapes(edits, level, shown)


def _chosen(selection: Parts) -> set[int]:
    if not (chosen := selected_shapes(selection)):
        raise Refused("Select a shape first.")
    return chosen


def _in_order(
    edits: ShapeEdits[L, Any], level: L, order: list[int], chosen: set[int]
) -> tuple[L, Parts]:
    shapes = edits.shapes_of(level)
    moved = frozenset(Part("shape", new) for new, old in enumerate(order) if old in chosen)
    return _with_shapes(edits, level, tuple(shapes[old] for old in order)), moved


def _with_shapes(edits: ShapeEdits[L, Any], level: L, shapes: tuple[Any, ...]) -> L:
    return edits.with_fields(level, **{edits.fields["shape"]: shapes})
