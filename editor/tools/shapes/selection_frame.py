"""The frame round a selection, whose handles scale it and turn it."""

import math
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPainter

from editor.tools.canvas import EditCanvas
from editor.tools.shapes import overlays
from editor.tools.tool import Gesture, Pointer
from model.core.errors import Refused
from model.core.level import Level
from model.geometry.corners import handle_positions
from model.geometry.polygons import Position
from model.geometry.reshaping import CENTRE, Anchor, Box, Reshape
from model.geometry.scaling import FLAT, scale_to_size
from model.geometry.shape_edits import Parts, ShapeEdits
from play.keys.shortcuts import with_keys

_GAP = 11  # pixels between the selection and its frame, so that the handles cover none of it
_KNOB_DISTANCE = 24  # pixels from the frame to the handle that turns
_REACH = 7  # pixels
_SMALL_SIDE = 44  # pixels: a shorter side has no room for a handle in its middle
_SNAP_DEGREES = 15
_MIN_SIZE = 0.5  # units
_KNOB = CENTRE  # the turning handle goes by this name among the eight that scale
_CURSORS = {  # by a handle's place, up to a half turn
    (0, 0): Qt.CursorShape.SizeFDiagCursor,
    (0, 0.5): Qt.CursorShape.SizeHorCursor,
    (0, 1): Qt.CursorShape.SizeBDiagCursor,
    (0.5, 0): Qt.CursorShape.SizeVerCursor,
    _KNOB: Qt.CursorShape.PointingHandCursor,
}


class SelectionFrame(QObject):
    """Shows the handles and starts their drags. A selecting tool passes its events on to it."""

    reshaped = Signal(object)  # the selection was scaled or turned; gives the level as it was

    def __init__(self, canvas: EditCanvas, edits: ShapeEdits[Any, Any]) -> None:
        super().__init__(canvas)
        self.document, self.edits, self._canvas = canvas.document, edits, canvas
        self.scales_widths = True
        self._measured: tuple[Level, Parts, Box | None] | None = None

    def extent(self) -> Box | None:
        """Return the box round the selection, or None if it cannot be scaled or turned."""
        level, parts = self.document.level, self.document.selection
        if not (self._measured and self._measured[0] is level and self._measured[1] is parts):
            self._measured = level, parts, self._measure(level, parts)
        return self._measured[2]

    def handles(self, zoom: float) -> dict[Anchor, Position]:
        """Return the position of each handle, by its place on the frame."""
        if not (extent := self.extent()):
            return {}
        frame = extent.grown(_GAP / zoom)
        shares = [(0, 0.5, 1) if size >= FLAT else (0.5,) for size in extent.size]
        is_small = [
            size * zoom < _SMALL_SIDE and len(each) > 1
            for size, each in zip(frame.size, shares, strict=True)
        ]
        handles: dict[Anchor, Position] = {
            (across, down): frame.at((across, down))
            for across in shares[0]
            for down in shares[1]
            if not ((across == 0.5 and is_small[0]) or (down == 0.5 and is_small[1]))
        }
        handles[_KNOB] = self._knob_stem(frame, zoom)[1]
        return handles

    def press(self, pointer: Pointer) -> Gesture | None:
        """Start the drag of the handle under the pointer, if there is one."""
        if (handle := self._handle_at(pointer)) is None or not (extent := self.extent()):
            return None
        if handle == _KNOB:
            return _TurnDrag(self, pointer, extent)
        return _ScaleDrag(self, pointer, extent, handle)

    def cursor(self, pointer: Pointer) -> Qt.CursorShape | None:
        if (handle := self._handle_at(pointer)) is None:
            return None
        return _CURSORS[min(handle, _opposite(handle))]

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        is_busy = self._canvas.gesture or self.document.draft is not self.document.level
        if is_busy or not (extent := self.extent()):
            return
        frame, handles = extent.grown(_GAP / zoom), self.handles(zoom)
        hovered = self._handle_at(pointer) if pointer else None
        overlays.draw_line(painter, _outline(frame), 0.6)
        overlays.draw_line(painter, self._knob_stem(frame, zoom), 0.6)
        for handle, at in handles.items():
            if handle == _KNOB:
                overlays.draw_knob(painter, at, chosen=handle == hovered)
            else:
                overlays.draw_handles(painter, [at], False, chosen=handle == hovered, radius=3.6)
        if pointer and hovered:
            size = _size_text(extent, self.edits.unit)
            tip = "Drag to turn" if hovered == _KNOB else f"{size}\nShift scales from the centre"
            overlays.draw_readout(painter, handles[hovered], tip)

    def _knob_stem(self, frame: Box, zoom: float) -> tuple[Position, Position]:
        """Return the line from the frame to the turning handle, on a side that is in view."""
        margin, view = (_REACH + 3) / zoom, self._canvas.visible_rect()
        view.adjust(margin, margin, -margin, -margin)
        reach = _KNOB_DISTANCE / zoom
        for side in ((0.5, 0), (1, 0.5), (0, 0.5), (0.5, 1)):
            if view.contains(*(knob := frame.grown(reach).at(side))):
                return frame.at(side), knob
        return frame.at((0.5, 0)), frame.grown(-reach).at((0.5, 0))

    def _measure(self, level: Level, parts: Parts) -> Box | None:
        try:
            self.edits.refuse_locked(level, parts)
            extent = self.edits.extent_of(level, parts)
        except Refused:
            return None
        return extent if max(extent.size) >= FLAT else None

    def _handle_at(self, pointer: Pointer) -> Anchor | None:
        for handle, at in self.handles(pointer.zoom).items():
            if pointer.is_near(at, _REACH + 3 if handle == _KNOB else _REACH):
                return handle
        return None


class _HandleDrag(Gesture):
    """The drag of a handle, with a readout beside the mouse. A subclass implements `_follow`."""

    def __init__(self, frame: SelectionFrame, pointer: Pointer, extent: Box) -> None:
        self._frame, self._edits, self._document = frame, frame.edits, frame.document
        self._level, self._parts = self._document.level, self._document.selection
        self._extent, self._pressed_at, self._mouse_at = extent, pointer.position, pointer.position
        self._outline = _outline(extent)
        self._result: tuple[Level, Parts] | None = None
        self.readout = ""

    def _follow(self, pointer: Pointer) -> None:
        """Set `_result`, `_outline` and `readout` for this pointer, or raise `Refused`."""
        raise NotImplementedError

    def move(self, pointer: Pointer) -> None:
        if self._result is None and pointer.is_near(self._pressed_at, 3):
            return
        self._mouse_at, last = pointer.position, self._result
        try:
            self._follow(pointer)
        except Refused as error:  # the last draft stays, and the drag can come back within limits
            self.readout = str(error)
        if self._result and self._result is not last:
            self._document.preview(*self._result)

    def paint(self, painter: QPainter, zoom: float) -> None:
        overlays.draw_line(painter, self._outline)
        if self.readout:
            overlays.draw_readout(painter, self._mouse_at, self.readout)

    def _commit(self, result: tuple[Level, Parts], undo_text: str) -> None:
        self._document.commit(result[0], undo_text, result[1])
        self._frame.reshaped.emit(self._level)


class _ScaleDrag(_HandleDrag):
    """A corner scales in proportion, and a side stretches one way.

    The opposite handle stays in its place, or with Shift the centre. The dragged side snaps.
    """

    def __init__(
        self, frame: SelectionFrame, pointer: Pointer, extent: Box, handle: Anchor
    ) -> None:
        super().__init__(frame, pointer, extent)
        self._handle, self._wanted = handle, (extent.size, CENTRE)

    def _follow(self, pointer: Pointer) -> None:
        anchor = CENTRE if pointer.shift else _opposite(self._handle)
        size = self._size_for(pointer, anchor)
        if (size, anchor) == self._wanted:
            return
        scaled = scale_to_size(
            self._edits,
            self._level,
            self._parts,
            size,
            anchor,
            keep_proportions=0.5 not in self._handle,
            scales_widths=self._frame.scales_widths,
        )
        self._wanted, self._result = (size, anchor), (scaled.level, scaled.parts)
        self._outline = _outline(scaled.extent)
        axis = self._leading_axis()
        share = scaled.extent.size[axis] / self._extent.size[axis]
        self.readout = f"{_size_text(scaled.extent, self._edits.unit)}   {share:.0%}"

    def _leading_axis(self) -> int:
        """Return the axis that the handle stretches; for a corner, that of the longer side."""
        return max((0, 1), key=lambda axis: (self._handle[axis] != 0.5, self._extent.size[axis]))

    def _size_for(self, pointer: Pointer, anchor: Anchor) -> tuple[float, float]:
        fixed, grip = self._extent.at(anchor), self._extent.at(self._handle)
        arm = [grip[axis] - fixed[axis] for axis in (0, 1)]
        moved = [pointer.position[axis] - self._pressed_at[axis] for axis in (0, 1)]
        factor = 1 + (moved[0] * arm[0] + moved[1] * arm[1]) / (arm[0] ** 2 + arm[1] ** 2)
        axis, (width, height) = self._leading_axis(), self._extent.size
        if pointer.snapping:
            factor = (round(fixed[axis] + factor * arm[axis]) - fixed[axis]) / arm[axis]
        factor = max(factor, min(_MIN_SIZE / self._extent.size[axis], 1))
        across, down = (1 if share == 0.5 else factor for share in self._handle)
        return width * across, height * down

    def finish(self) -> None:
        if self._result:
            self._commit(self._result, "Scale")


class _TurnDrag(_HandleDrag):
    """Turns the selection about its centre: in steps with snapping or Shift, and else freely."""

    _degrees = 0.0

    def _follow(self, pointer: Pointer) -> None:
        x, y = centre = self._extent.at(CENTRE)
        first, now = (
            math.atan2(at[1] - y, at[0] - x) for at in (self._pressed_at, pointer.position)
        )
        step = _SNAP_DEGREES if pointer.snapping or pointer.shift else 0.5
        degrees = 180 - (180 - step * round(math.degrees(now - first) / step)) % 360
        if self._result is None or degrees != self._degrees:
            reshape = Reshape(centre, degrees=degrees)
            self._result = self._edits.reshape(self._level, self._parts, reshape)
            self._degrees = degrees
            self._outline = list(map(reshape.position, _outline(self._extent)))
        way = " right" if degrees > 0 else " left" if degrees else ""
        hint = with_keys("\n{Ctrl} turns freely") if pointer.snapping and not pointer.shift else ""
        self.readout = f"{abs(degrees):g}°{way}{hint}"

    def paint(self, painter: QPainter, zoom: float) -> None:
        centre = self._extent.at(CENTRE)
        overlays.draw_line(painter, [self._pressed_at, centre, self._mouse_at], 0.5)
        overlays.draw_handles(painter, [centre], radius=2)
        super().paint(painter, zoom)

    def finish(self) -> None:
        # Unlike the drafts, `turn` may turn a sheet too, which would have jumped under the mouse.
        if self._degrees:
            centre = self._extent.at(CENTRE)
            self._commit(self._edits.turn(self._level, self._parts, self._degrees, centre), "Turn")


def _opposite(handle: Anchor) -> Anchor:
    return 1 - handle[0], 1 - handle[1]


def _outline(box: Box) -> list[Position]:
    corners = handle_positions((box[:2], box[2:]), oval=True)
    return [*corners, corners[0]]


def _size_text(box: Box, unit: str) -> str:
    width, height = (round(size, 1) for size in box.size)
    return f"{width:g} × {height:g} {unit}"
