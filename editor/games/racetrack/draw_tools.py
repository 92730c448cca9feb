"""The tools that add a shape of track, oil or sand, or cut one out."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtGui import QPainter

from editor.games.racetrack.tool_options import ToolOptions, TrackTool
from editor.tools.shapes import overlays
from editor.tools.shapes.band_tool import BandNode, BandTool, StrokeGesture
from editor.tools.tool import Gesture, Pointer
from model.games.racetrack.geometry.outlines import crosses_itself
from model.games.racetrack.level import Ellipse, Node, Polygon, Road, Shape
from model.geometry.corners import Corners


def _preview_shape(options: ToolOptions, shape: Shape | None) -> None:
    """Show the level with the shape added as a draft; None removes the draft."""
    level, shape = options.document.level, shape and replace(shape, surface=options.surface)
    options.document.preview(options.edits.add(level, "shape", [shape])[0] if shape else None)


def _add_shape(options: ToolOptions, shape: Shape, name: str) -> None:
    """Commit a new shape, called `name` in messages, and say so if it crosses itself."""
    shape, is_track = replace(shape, surface=options.surface), options.surface == "track"
    changed = options.edits.draw_shape(options.document.level, shape, name)
    undo_text = f"{'Cut out' if shape.cut else 'Draw'} {name if is_track else options.surface}"
    options.document.commit(changed, undo_text, frozenset())
    if crosses_itself(shape) and is_track and not shape.cut:
        crossing = "The road crosses itself, which makes a crossroads."
        repaired = "The outline crossed itself. It was repaired by filling all that it encloses."
        options.show_message(crossing if isinstance(shape, Road) else repaired)


class _RoadBuilder:
    """The `BandBuilder` that adds a road to a track. An eraser's always cuts its road out."""

    noun = "road"

    def __init__(self, options: ToolOptions, erases: bool = False) -> None:
        self._options, self._erases = options, erases

    @property
    def width(self) -> float:
        return self._options.width

    @property
    def cuts(self) -> bool:
        return self._erases or self._options.cut

    def preview(self, nodes: Sequence[BandNode] | None, closed: bool) -> None:
        _preview_shape(self._options, self._road(nodes, closed) if nodes else None)

    def add(self, nodes: Sequence[BandNode], closed: bool) -> None:
        _add_shape(self._options, self._road(nodes, closed), "stroke" if self._erases else "road")

    def _road(self, nodes: Sequence[BandNode], closed: bool) -> Road:
        return Road(tuple(Node(*node) for node in nodes), closed, self.cuts)


class RoadTool(BandTool):
    name, binding, icon = "Road", "racetrack-editor.road", "road"

    def __init__(self, options: ToolOptions) -> None:
        super().__init__(_RoadBuilder(options))


class EraserTool(TrackTool):
    """Cuts a freehand stroke out of the track."""

    name, binding, icon = "Eraser", "editor.eraser", "eraser"
    tip = "Drag to cut a stroke out of the track, or out of the oil or sand if that is chosen."

    def press(self, pointer: Pointer) -> Gesture | None:
        builder = _RoadBuilder(self.options, erases=True)
        return None if pointer.right_button else StrokeGesture(builder, pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_brush(painter, pointer.position, self.options.width)


class TrackShapeBuilder:
    """The `ShapeBuilder` through which the shared polygon tools add shapes to a track."""

    def __init__(self, options: ToolOptions) -> None:
        self._options = options

    def preview(self, corners: Corners | None, oval: bool) -> None:
        _preview_shape(self._options, self._make_shape(corners, oval) if corners else None)

    def add(self, corners: Corners, oval: bool, noun: str) -> None:
        _add_shape(self._options, self._make_shape(corners, oval), noun)

    def _make_shape(self, corners: Corners, oval: bool) -> Shape:
        cut = self._options.cut
        return Ellipse((corners[0], corners[1]), cut) if oval else Polygon(corners, cut)
