"""The tools that add attractions, their viewing spots, and scenery."""

import math

from PySide6.QtGui import QPainter

from editor.games.park.place_tools import PlaceTool
from editor.games.park.tool_options import ToolOptions
from editor.tools.gestures import EditDrag
from editor.tools.shapes import overlays
from editor.tools.shapes.draw_tools import PolygonTool
from editor.tools.shapes.gestures import snapped
from editor.tools.tool import Gesture, Pointer
from model.core.errors import Refused
from model.games.park import target_edits
from model.games.park.level import ParkLevel, TargetKind
from model.games.park.outlines import footprint_shape, nearest_attraction
from model.games.park.scenery import new_scenery
from model.games.park.targets import footprint_in, kind_in_turn, usual_box
from model.geometry.corners import Corners, handle_positions
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.reshaping import Box
from model.geometry.shape_edits import Part, Parts

_MIN_SIDE = 2.0  # metres; a shorter drag counts as a click
_MIN_FOOTPRINT_AREA = 0.25  # square metres
_SCENERY_STEPS = {"lamp": 8.0, "bench": 6.0, "bush": 2.0, "rock": 2.5}  # metres along a drag


def _next_kind(options: ToolOptions) -> TargetKind:
    return kind_in_turn(options.document.level.targets, options.target_kinds)


class TargetTool(PlaceTool):
    """Places an attraction of the usual size at a click, or of the size of a dragged box."""

    name, binding, icon = "Target", "park-editor.target", "target"
    tip = "Click to place an attraction, or drag out its size. Its spot goes beside the path."

    def place(self, pointer: Pointer) -> Gesture:
        level, kind, first = self.document.level, _next_kind(self.options), snapped(pointer)

        def change(current: Pointer) -> tuple[ParkLevel, Parts]:
            box = Box.around([first, snapped(current)])
            box = box if min(box.size) >= _MIN_SIDE else usual_box(first, kind)
            return self.edits.draw_target(level, *footprint_in(box, kind), kind)

        return EditDrag(self.document, pointer, "Place target", change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            box = usual_box(snapped(pointer), _next_kind(self.options))
            corners = handle_positions((box[:2], box[2:]), oval=True)
            overlays.draw_line(painter, [*corners, corners[0]])


class _FootprintBuilder:
    """The `ShapeBuilder` that makes a target of an outline."""

    def __init__(self, options: ToolOptions) -> None:
        self._options, self._document = options, options.document

    def preview(self, corners: Corners | None, oval: bool) -> None:
        self._document.preview(self._with_target(corners)[0] if corners else None)

    def add(self, corners: Corners, oval: bool, noun: str) -> None:
        level, parts = self._with_target(corners)
        if footprint_shape(level.targets[-1]).area < _MIN_FOOTPRINT_AREA:
            raise Refused("That footprint is a sliver, so it was left out.")
        self._document.commit(level, "Draw target", parts)

    def _with_target(self, corners: Corners) -> tuple[ParkLevel, Parts]:
        options = self._options
        smooth = options.smooth.get("footprint", False)
        return options.edits.draw_target(self._document.level, corners, smooth, _next_kind(options))


class FootprintTool(PolygonTool):
    name, binding, icon = "Draw a Target", "park-editor.footprint", "footprint"
    tip = "Click the corners of an attraction, then the first again or {Enter}."

    def __init__(self, options: ToolOptions) -> None:
        super().__init__(_FootprintBuilder(options))


class SpotTool(PlaceTool):
    """Gives the nearest attraction another viewing spot."""

    name, binding, icon = "Viewing Spot", "park-editor.spot", "spot"
    tip = "Click an attraction for another spot by the path, or click where one is to be."
    passes_over = ("target",)

    def place(self, pointer: Pointer) -> Gesture:
        level = self.document.level
        if (nearest := nearest_attraction(level.targets, pointer.position)) is None:
            raise Refused("Place a target first.")
        gap, number = nearest
        count = len(level.targets[number].spots)

        def change(current: Pointer) -> tuple[ParkLevel, Parts]:
            if gap:
                target = target_edits.with_spot_added(level.targets[number], _unsnapped(current))
            else:
                target = target_edits.with_property(level, number, "spot_count", count + 1)
            added = Part("spot", number, count)
            return self.edits.replace_target(level, number, target), frozenset([added])

        return EditDrag(self.document, pointer, "Add viewing spot", change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        targets = self.document.level.targets
        if pointer and (nearest := nearest_attraction(targets, pointer.position)):
            overlays.draw_area(painter, footprint_shape(targets[nearest[1]]), 0.6)
            overlays.draw_brush(painter, pointer.position, 1.5)


class SceneryTool(PlaceTool):
    """Places a tree, a bench or the like at a click, and a row of them along a drag."""

    name, binding, icon = "Scenery", "park-editor.scenery", "scenery"
    tip = "Click to place one, or drag for a row. The right button removes one."
    passes_over = ("target",)

    def place(self, pointer: Pointer) -> Gesture:
        level, kind = self.document.level, self.options.scenery_kind
        row = [new_scenery(level, kind, _unsnapped(pointer))]

        def change(current: Pointer) -> tuple[ParkLevel, Parts]:
            step = _SCENERY_STEPS.get(kind, 3.6)
            while (gap := math.dist(row[-1].at, current.position)) >= step:
                x, y = (
                    a + (b - a) * step / gap
                    for a, b in zip(row[-1].at, current.position, strict=True)
                )
                if (at := round_and_clamp((x, y))) == row[-1].at:  # at the limit of coordinates
                    break
                row.append(new_scenery(level, kind, at))
            return self.edits.add(level, "scenery", row)[0], frozenset()

        return EditDrag(self.document, pointer, f"Place {kind}", change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_brush(painter, pointer.position, 1.6)


def _unsnapped(pointer: Pointer) -> Position:
    """Return the pointer's position to a tenth of a metre. Whole ones would miss a path's edge."""
    return round_and_clamp((round(pointer.position[0], 1), round(pointer.position[1], 1)))
