"""The editor's canvas, which turns mouse and key events into the current tool's gestures."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent

from editor.document.document import Document
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.edits import Selection
from model.core.errors import Refused
from model.core.level import Problem
from play.graphics.canvas import ARROW_DIRECTIONS, Canvas
from play.graphics.scene import LevelScene
from play.ui.icons import icon
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import scaled_font

_PROBLEM_ZOOM = 0.875  # the least zoom at which a problem is revealed, as a share of full size


class EditCanvas(Canvas):
    """Shows a document's scene, runs one gesture at a time, and marks the level's problems.

    If a tool or a gesture raises `Refused`, the gesture is cancelled and the reason is posted.
    """

    pointer_moved = Signal()  # `pointer` changed, or became None
    gesture_changed = Signal()  # a gesture may have begun or ended
    nudge_requested = Signal(int, int)  # an arrow key asks to move the selection by dx and dy
    message_posted = Signal(str)  # why an edit was refused, for the status bar

    def __init__(self, scene: LevelScene, document: Document[Any]) -> None:
        super().__init__(scene)
        self.document = document
        self.tool: Tool | None = None
        self.gesture: Gesture | None = None
        self.pointer: Pointer | None = None  # None while the mouse is outside the canvas
        self.snapping = True
        self.problems: Sequence[Problem] = ()
        # The game's own painting over the level and under the tool's. It is given the zoom.
        self.overlay: Callable[[QPainter, float], None] | None = None
        # Each sees a press before the tool does, and returns True to keep it from the tool.
        self.press_interceptors: list[Callable[[Pointer], bool]] = []
        self._selection_before: Selection = frozenset()
        self._cursor: Qt.CursorShape | None = None  # the tool's, if it has asked for one
        self._highlight_at = QPointF()
        self._highlight = QVariantAnimation(self, duration=1100, startValue=0.0, endValue=1.0)
        self._highlight.valueChanged.connect(self.redraw)
        self.setAccessibleName("The level")
        document.level_changed.connect(self._drop_gesture)
        document.selection_changed.connect(self.redraw)

    def redraw(self) -> None:
        self.viewport().update()

    def set_tool(self, tool: Tool) -> None:
        self.cancel_gesture()
        self.tool = tool
        self._show_cursor(None)
        self.redraw()

    def cancel_gesture(self) -> bool:
        """Cancel the current gesture and undo its effects. Return False if there was none."""
        if self.gesture is None:
            return False
        self.gesture.cancel()
        self._drop_gesture()
        self._restore_document()
        return True

    def undo_click(self) -> bool:
        """Take back the gesture's last click, or else cancel it. Return False if there is none."""
        if self.gesture and self.gesture.undo_click():
            self.redraw()
            return True
        return self.cancel_gesture()

    def reveal_place(self, place: tuple[float, float]) -> None:
        """Glide to a place in the level, such as a problem's, and draw a closing ring round it."""
        self._highlight_at = self.level_scene.level_to_scene(place)
        zoom = max(self.zoom, _PROBLEM_ZOOM * self.level_scene.pixels_per_unit)
        self.look_at(self._highlight_at, zoom, glide=True)
        self._highlight.stop()
        self._highlight.start()

    def mouse_pressed(self, event: QMouseEvent) -> None:
        pointer = self._update_pointer(event)
        self.redraw()
        with self._reporting_refusals():
            if self.gesture is None:
                if any(intercept(pointer) for intercept in self.press_interceptors):
                    return
                self._selection_before = self.document.selection
                self.gesture = self.tool.press(pointer) if self.tool else None
                self.gesture_changed.emit()
            elif self.gesture.press(pointer):
                self._finish_gesture()

    def mouse_moved(self, event: QMouseEvent) -> None:
        pointer = self._update_pointer(event)
        if not (self.gesture and self.gesture.only_previews and self.level_scene.reports_changes):
            self.redraw()
        with self._reporting_refusals():
            if self.gesture:
                self.gesture.move(pointer)
            else:
                self._show_cursor(self.tool.cursor(pointer) if self.tool else None)
        self.pointer_moved.emit()

    def mouse_released(self, event: QMouseEvent) -> None:
        if self.gesture:
            self.redraw()
        with self._reporting_refusals():
            if self.gesture and self.gesture.release(self._update_pointer(event)):
                self._finish_gesture()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            if not self.cancel_gesture():
                self.document.select(frozenset())
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.gesture:
            with self._reporting_refusals():
                self._finish_gesture()
        elif key in ARROW_DIRECTIONS and self.document.selection and not self.gesture:
            step = 5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self.nudge_requested.emit(
                ARROW_DIRECTIONS[key][0] * step, ARROW_DIRECTIONS[key][1] * step
            )
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event)
        self._update_pointer(event)  # another place is under the mouse now
        self.pointer_moved.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self.clear_hover()

    def clear_hover(self) -> None:
        self.pointer = None
        self.pointer_moved.emit()
        self.redraw()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.setClipRect(rect)  # so that the tools can skip what lies outside it
        if self.overlay:
            self.overlay(painter, self.zoom)
        if self.tool:
            self.tool.paint(painter, self.zoom, None if self.gesture else self.pointer)
        if self.gesture:
            self.gesture.paint(painter, self.zoom)
        to_pixels = painter.worldTransform()
        painter.setWorldMatrixEnabled(False)
        for problem in self.problems:
            if problem.place:
                at = to_pixels.map(self.level_scene.level_to_scene(problem.place))
                if self.rect().adjusted(-30, -30, 30, 30).contains(at.toPoint()):
                    _paint_problem_marker(painter, at, problem.severity)
        if self._highlight.state() == QVariantAnimation.State.Running:
            share = self._highlight.currentValue()
            painter.setPen(QPen(with_alpha(appearance().theme.accent, 1 - share**3), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(to_pixels.map(self._highlight_at), 70 - 50 * share, 70 - 50 * share)
        painter.setWorldMatrixEnabled(True)

    def paint_notice(self, painter: QPainter, text: str) -> None:
        """Paint faint text across the middle of the view, such as advice for an empty level."""
        painter.setWorldMatrixEnabled(False)
        painter.setFont(scaled_font(self.font(), 1.4))
        painter.setPen(QColor(appearance().theme.faint))
        painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)
        painter.setWorldMatrixEnabled(True)

    def _update_pointer(self, event: QMouseEvent | QWheelEvent) -> Pointer:
        """Set `pointer` from the event, and return it. Holding Ctrl inverts snapping."""
        position, modifiers = self.to_scene(event.position()), event.modifiers()
        self.pointer = Pointer(
            (position.x(), position.y()),
            self.zoom,
            snapping=self.snapping != bool(modifiers & Qt.KeyboardModifier.ControlModifier),
            shift=bool(modifiers & Qt.KeyboardModifier.ShiftModifier),
            right_button=event.button() == Qt.MouseButton.RightButton,
            double_click=event.type() == QEvent.Type.MouseButtonDblClick,
        )
        return self.pointer

    def _show_cursor(self, cursor: Qt.CursorShape | None) -> None:
        if cursor is not None:
            self.viewport().setCursor(cursor)
        elif self._cursor is not None:
            self.viewport().unsetCursor()
        self._cursor = cursor

    def _finish_gesture(self) -> None:
        gesture = self.gesture
        assert gesture
        self._drop_gesture()
        gesture.finish()
        self.document.preview(None)
        self.redraw()

    def _drop_gesture(self) -> None:
        self.gesture = None
        self.gesture_changed.emit()
        self.redraw()

    def _restore_document(self) -> None:
        self.document.preview(None)
        self.document.select(self._selection_before)

    @contextmanager
    def _reporting_refusals(self) -> Iterator[None]:
        """If the block raises `Refused`, cancel the gesture and post the reason."""
        try:
            yield
        except Refused as error:
            self.cancel_gesture()
            self._restore_document()
            self.message_posted.emit(str(error))


def _paint_problem_marker(painter: QPainter, at: QPointF, severity: str) -> None:
    centre = at + QPointF(15, -15)
    colour = QColor(getattr(appearance().theme, severity))
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(QColor(appearance().theme.base))
    painter.drawLine(at, centre)
    painter.drawEllipse(centre, 12, 12)
    size = QSize(20, 20)
    picture = icon(severity, severity).pixmap(size, painter.device().devicePixelRatioF())
    painter.drawPixmap(QRect((centre - QPointF(10, 10.5)).toPoint(), size), picture)
