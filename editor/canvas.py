"""The editor's canvas, which turns mouse and key events into the current tool's gestures."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from editor.document import Document, Selection
from editor.tool import Gesture, Pointer, Tool
from model.errors import Refused
from model.level import Problem
from play.art import icon
from play.canvas import ARROWS, Canvas
from play.look import faded, look
from play.scene import LevelScene
from play.widgets import resized

_CLOSE = 0.875  # the least zoom at which a problem is revealed, as a share of full size


class EditCanvas(Canvas):
    """Shows a document's scene, runs one gesture at a time, and marks the level's problems.

    If a tool or a gesture raises `Refused`, the gesture is cancelled and the reason is posted.
    """

    pointed = Signal()  # `pointer` changed, or became None
    engaged = Signal()  # a gesture may have begun or ended
    nudged = Signal(int, int)  # an arrow key asks to move the selection by dx and dy
    said = Signal(str)  # why an edit was refused, for the status bar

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
        # Sees a press before the tool does, and returns True to keep it from the tool.
        self.intercept: Callable[[Pointer], bool] | None = None
        self._selection_before: Selection = frozenset()
        self._ping_at = QPointF()
        self._ping = QVariantAnimation(self, duration=1100, startValue=0.0, endValue=1.0)
        self._ping.valueChanged.connect(self.redraw)
        self.setAccessibleName("The level")
        document.edited.connect(self._drop_gesture)
        document.selected.connect(self.redraw)

    def redraw(self) -> None:
        self.viewport().update()

    def use(self, tool: Tool) -> None:
        self.cancel()
        self.tool = tool
        self.redraw()

    def cancel(self) -> bool:
        """Cancel the current gesture and undo its effects. Return False if there was none."""
        if self.gesture is None:
            return False
        self._drop_gesture()
        self._restore()
        return True

    def step_back(self) -> bool:
        """Take back the gesture's last click, or else cancel it. Return False if there is none."""
        if self.gesture and self.gesture.step_back():
            self.redraw()
            return True
        return self.cancel()

    def go_to(self, place: tuple[float, float]) -> None:
        """Glide to a place in the level, such as a problem's, and draw a closing ring round it."""
        self._ping_at = self.level_scene.point_of(place)
        zoom = max(self.zoom, _CLOSE * self.level_scene.full_size)
        self.look_at(self._ping_at, zoom, glide=True)
        self._ping.stop()
        self._ping.start()

    def press(self, event: QMouseEvent) -> None:
        pointer = self._read(event)
        with self._explained():
            if self.gesture is None:
                if self.intercept and self.intercept(pointer):
                    return
                self._selection_before = self.document.selection
                self.gesture = self.tool.press(pointer) if self.tool else None
                self.engaged.emit()
            elif self.gesture.press(pointer):
                self._finish()

    def point(self, event: QMouseEvent) -> None:
        pointer = self._read(event)
        with self._explained():
            if self.gesture:
                self.gesture.move(pointer)
        self.pointed.emit()

    def release(self, event: QMouseEvent) -> None:
        with self._explained():
            if self.gesture and self.gesture.release(self._read(event)):
                self._finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape:
            if not self.cancel():
                self.document.select(frozenset())
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.gesture:
            with self._explained():
                self._finish()
        elif key in ARROWS and self.document.selection and not self.gesture:
            step = 5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self.nudged.emit(ARROWS[key][0] * step, ARROWS[key][1] * step)
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.lose_cursor()

    def lose_cursor(self) -> None:
        self.pointer = None
        self.pointed.emit()
        self.redraw()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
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
                at = to_pixels.map(self.level_scene.point_of(problem.place))
                if self.rect().adjusted(-30, -30, 30, 30).contains(at.toPoint()):
                    _paint_marker(painter, at, problem.severity)
        if self._ping.state() == QVariantAnimation.State.Running:
            share = self._ping.currentValue()
            painter.setPen(QPen(faded(look().theme.accent, 1 - share**3), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(to_pixels.map(self._ping_at), 70 - 50 * share, 70 - 50 * share)
        painter.setWorldMatrixEnabled(True)

    def paint_notice(self, painter: QPainter, text: str) -> None:
        """Paint faint text across the middle of the view, such as advice for an empty level."""
        painter.setWorldMatrixEnabled(False)
        painter.setFont(resized(self.font(), 1.4))
        painter.setPen(QColor(look().theme.faint))
        painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)
        painter.setWorldMatrixEnabled(True)

    def _read(self, event: QMouseEvent) -> Pointer:
        """Set `pointer` from the event, and return it. Holding Ctrl inverts snapping."""
        position, modifiers = self.at(event.position()), event.modifiers()
        self.pointer = Pointer(
            (position.x(), position.y()),
            self.zoom,
            snapping=self.snapping != bool(modifiers & Qt.KeyboardModifier.ControlModifier),
            shift=bool(modifiers & Qt.KeyboardModifier.ShiftModifier),
            right=event.button() == Qt.MouseButton.RightButton,
            double=event.type() == QEvent.Type.MouseButtonDblClick,
        )
        self.redraw()
        return self.pointer

    def _finish(self) -> None:
        gesture = self.gesture
        assert gesture
        self._drop_gesture()
        gesture.finish()
        self.document.preview(None)
        self.redraw()

    def _drop_gesture(self) -> None:
        self.gesture = None
        self.engaged.emit()
        self.redraw()

    def _restore(self) -> None:
        self.document.preview(None)
        self.document.select(self._selection_before)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """If the block raises `Refused`, cancel the gesture and post the reason."""
        try:
            yield
        except Refused as error:
            self._drop_gesture()
            self._restore()
            self.said.emit(str(error))


def _paint_marker(painter: QPainter, at: QPointF, severity: str) -> None:
    centre = at + QPointF(15, -15)
    colour = QColor(getattr(look().theme, severity))
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(QColor(look().theme.base))
    painter.drawLine(at, centre)
    painter.drawEllipse(centre, 12, 12)
    size = QSize(20, 20)
    picture = icon(severity, severity).pixmap(size, painter.device().devicePixelRatioF())
    painter.drawPixmap(QRect((centre - QPointF(10, 10.5)).toPoint(), size), picture)
