"""The tool that draws a band with a width, such as a track's road or a park's path."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import shapely
from PySide6.QtGui import QPainter

from editor.tools.shapes import overlays
from editor.tools.shapes.draw_tools import MultiClickGesture
from editor.tools.shapes.gestures import snapped
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.errors import Refused
from model.geometry.fitting import nodes_from_stroke
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.splines import distances_along, vector_lengths
from play.graphics.drawing import pen, polygon
from play.ui.theme import appearance, with_alpha

BandNode = tuple[float, float, float]  # x, y and width
_CLICK_TOLERANCE = 10  # pixels that the mouse may move during a click


class BandBuilder(Protocol):
    """What a game gives the band tool, to turn its nodes into a shape of its level."""

    noun: str  # what messages call a band

    @property
    def width(self) -> float:
        """The width of the next node."""

    @property
    def cuts(self) -> bool:
        """Whether the band is taken away from the level, and not added to it."""

    def preview(self, nodes: Sequence[BandNode] | None, closed: bool) -> None:
        """Show a draft with the band in it, or no draft if `nodes` is None."""

    def add(self, nodes: Sequence[BandNode], closed: bool) -> None:
        """Commit the finished band, or refuse it."""


class BandTool(Tool):
    """Draws a band, freehand or by clicking its control points. A subclass names it."""

    tip = (
        "Click points or drag, and end where you began to close the loop. "
        "{Enter} leaves it open; {editor.delete} takes a point back."
    )

    def __init__(self, builder: BandBuilder) -> None:
        self.builder = builder

    def press(self, pointer: Pointer) -> Gesture | None:
        if pointer.right_button or pointer.double_click:
            return None
        return _BandGesture(self.builder, pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_brush(painter, snapped(pointer), self.builder.width)


class StrokeGesture(Gesture):
    """A freehand stroke, which becomes a band when the button is released."""

    def __init__(self, builder: BandBuilder, pointer: Pointer) -> None:
        self._builder = builder
        self._positions = [round_and_clamp(pointer.position)]
        self._closing_distance = max(builder.width, 16 / pointer.zoom)
        self.is_drag = False  # it has gone too far to be a click

    def move(self, pointer: Pointer) -> None:
        if not pointer.is_near(self._positions[-1], 2):
            self._positions.append(round_and_clamp(pointer.position))
            self.is_drag |= not pointer.is_near(
                self._positions[0], max(_CLICK_TOLERANCE, pointer.zoom)
            )

    def control_points(self) -> list[Position]:
        """Return the positions of the nodes of an open band fitted to the stroke."""
        nodes = nodes_from_stroke(np.array(self._positions), self._builder.width, closed=False)
        return [(x, y) for x, y, _ in nodes.tolist()]

    def _closed_loop(self) -> list[Position] | None:
        """Return the stroke less what overshoots its beginning; None unless it ends there."""
        positions = np.array(self._positions)
        along, from_start = distances_along(positions), vector_lengths(positions - positions[0])
        if from_start.max() < 2 * self._closing_distance:
            return None
        tail = np.flatnonzero(along >= max(0.8 * along[-1], along[from_start.argmax()]))
        end = int(tail[from_start[tail].argmin()])
        beginning = shapely.LineString(positions[: max(2, np.searchsorted(along, along[-1] / 4))])
        ends_there = beginning.distance(shapely.Point(positions[-1])) <= self._closing_distance
        return (
            self._positions[: end + 1]
            if from_start[end] <= self._closing_distance and ends_there
            else None
        )

    def finish(self) -> None:
        width, (x, y) = self._builder.width, self._positions[0]
        if distances_along(np.array(self._positions))[-1] >= 1:
            loop = self._closed_loop()
            nodes = nodes_from_stroke(np.array(loop or self._positions), width, loop is not None)
            self._builder.add(list(map(tuple, nodes.tolist())), closed=loop is not None)
        else:  # a dot
            self._builder.add([(x, y, width), (*round_and_clamp((x + 0.01, y)), width)], False)

    def paint(self, painter: QPainter, zoom: float) -> None:
        theme = appearance().theme
        colour = theme.good if self._builder.cuts else theme.accent
        painter.setPen(pen(with_alpha(colour, 0.3), self._builder.width))
        painter.drawPolyline(polygon(self._positions))
        overlays.draw_brush(painter, self._positions[-1], self._builder.width)
        overlays.draw_handles(painter, self._positions[:1], chosen=self._closed_loop() is not None)


class _BandGesture(MultiClickGesture):
    """Draws a band. A first stroke is a whole band; after a click, clicks and strokes add nodes."""

    has_round_handles = True

    def __init__(self, builder: BandBuilder, pointer: Pointer) -> None:
        super().__init__(pointer)
        self._builder, self._widths = builder, [builder.width]
        self._stroke: StrokeGesture | None = StrokeGesture(builder, pointer)  # while pressed

    @property
    def _whole_stroke(self) -> StrokeGesture | None:
        """The stroke in progress if it is the whole band, with no click before it; else None."""
        stroke = self._stroke
        return stroke if stroke and stroke.is_drag and len(self.positions) == 1 else None

    def move(self, pointer: Pointer) -> None:
        if self._stroke:
            self._stroke.move(pointer)
        else:
            super().move(pointer)

    def press(self, pointer: Pointer) -> bool:
        if self._stroke:  # a second button
            return False
        # A drag that follows the first click at once arrives as a double click.
        if super().press(pointer) and not (pointer.double_click and len(self.positions) == 1):
            return True
        self._stroke = StrokeGesture(self._builder, pointer)
        return False

    def release(self, pointer: Pointer) -> bool:
        if self._whole_stroke:
            return True
        stroke, self._stroke = self._stroke, None
        if stroke and stroke.is_drag:
            added, reach = stroke.control_points()[1:], max(12, self._builder.width * pointer.zoom)
            self.is_closing = len(self.positions) + len(added) > 3 and pointer.is_near(
                self.positions[0], reach
            )
            if self.is_closing:
                added.pop()
            self._widths[len(self.positions) :] = [self._builder.width] * len(added)
            self.positions += added
            self.show_preview(self.positions)
        return self.is_closing and stroke is not None

    def undo_click(self) -> bool:
        self._stroke = None
        return super().undo_click()

    def paint(self, painter: QPainter, zoom: float) -> None:
        if self._stroke and self._stroke.is_drag:
            self._stroke.paint(painter, zoom)
        if not self._whole_stroke:
            super().paint(painter, zoom)

    def _nodes_at(self, positions: list[Position]) -> list[BandNode]:
        # Each point keeps the width that it was clicked with.
        self._widths = [*self._widths[: len(self.positions)], self._builder.width]
        return [(*at, width) for at, width in zip(positions, self._widths, strict=False)]

    def show_preview(self, positions: list[Position]) -> None:
        nodes = self._nodes_at(positions)
        self._builder.preview(nodes if len(nodes) > 1 else None, self.is_closing)

    def finish(self) -> None:
        if stroke := self._whole_stroke:
            stroke.finish()
        elif len(nodes := self._nodes_at(self.positions)) > 1:
            self._builder.add(nodes, self.is_closing)
        else:
            raise Refused(f"A {self._builder.noun} needs more points than that.")
