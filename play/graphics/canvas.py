"""A view of a scene that pans and zooms."""

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsView

from play.graphics.scene import LevelScene
from play.ui.theme import appearance

_MIN_ZOOM, _MAX_ZOOM = 0.2, 160.0  # pixels to one unit of the level
ZOOM_STEP = 1.25
GLIDE_MS = 400  # a glide is an animated pan and zoom
_FIT_MARGIN = 28  # pixels left free round a fitted level, both sides together
_REACH = 9  # pixels by which a line or a handle may stick out of the area that it belongs to
ARROW_DIRECTIONS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(QGraphicsView):
    """A view of a `LevelScene`, which it owns.

    Space or the middle button pans, the wheel scrolls, and Ctrl+wheel or a pinch zooms. Subclasses
    get the other mouse events through `mouse_pressed`, `mouse_moved` and `mouse_released`, which do
    nothing by default.
    """

    zoomed = Signal()

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene)
        scene.setParent(self)
        scene.prepare_for_screen()
        self.level_scene = scene
        self.is_fitted = True  # the view refits on resizing, until the user pans or zooms
        self._space_held = False
        self._panning_from: QPointF | None = None
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._glide_ends = (QPointF(), 1.0, QPointF(), 1.0)  # centre and zoom, from and to
        self._glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self._glide.valueChanged.connect(self._glide_to)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setAcceptDrops(False)  # so that a dropped file reaches the window
        scene.area_changed.connect(self._repaint_area)
        appearance().changed.connect(self._apply_theme)
        self._apply_theme()

    @property
    def zoom(self) -> float:
        """Pixels to one unit of the scene."""
        return self.transform().m11()

    @property
    def is_gliding(self) -> bool:
        return self._glide.state() == QVariantAnimation.State.Running

    def to_scene(self, position: QPointF) -> QPointF:
        """Map a viewport position to the scene, without `mapToScene`'s rounding to whole pixels."""
        inverse: QTransform = self.viewportTransform().inverted()[0]
        return inverse.map(position)

    def visible_rect(self) -> QRectF:
        """Return the part of the scene that is in view."""
        return QRectF(
            self.to_scene(QPointF()), self.to_scene(QRectF(self.viewport().rect()).bottomRight())
        )

    def fitting_zoom(self) -> float:
        """Return the zoom at which the whole level is in view."""
        extent, size = self.level_scene.extent(), self.viewport().size()
        width, height = size.width() - _FIT_MARGIN, size.height() - _FIT_MARGIN
        zoom = min(width / extent.width(), height / extent.height())
        return max(zoom, _MIN_ZOOM)

    def fit(self, glide: bool = False) -> None:
        """Show the whole level, and keep doing so when the view is resized."""
        self.look_at(self.level_scene.extent().center(), self.fitting_zoom(), glide)
        self.is_fitted = True

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        """Zoom, keeping the viewport position `around` still. The default is the centre."""
        around = QRectF(self.viewport().rect()).center() if around is None else around
        anchor = self.to_scene(around)
        self._set_zoom(self.zoom * factor)
        self._scroll(self.viewportTransform().map(anchor) - around)

    def look_at(
        self, centre: QPointF, zoom: float, glide: bool = False, ms: int = GLIDE_MS
    ) -> None:
        """Centre on a scene point at a zoom. `glide` animates that, unless motion is reduced."""
        self._glide.stop()
        self.is_fitted = False
        self._glide_ends = (self.visible_rect().center(), self.zoom, centre, zoom)
        if glide and not appearance().reduce_motion:
            self._glide.setDuration(ms)
            self._glide.start()
        else:
            self._glide_to(1.0)

    def mouse_pressed(self, event: QMouseEvent) -> None:
        """Called when a button goes down, other than to pan. A double click calls it twice."""

    def mouse_moved(self, event: QMouseEvent) -> None:
        """Called when the mouse moves, with or without a button, unless it is panning."""

    def mouse_released(self, event: QMouseEvent) -> None:
        """Called when any button but the middle one comes up, even at the end of a pan."""

    def clear_hover(self) -> None:
        """Called when a pan or a scroll begins. Remove whatever marks the place under the mouse."""

    def _repaint_area(self, area: QRectF) -> None:
        pixels = self.viewportTransform().mapRect(area).toAlignedRect()
        self.viewport().update(pixels.adjusted(-_REACH, -_REACH, _REACH, _REACH))

    def _glide_to(self, share: float) -> None:
        start, start_zoom, end, end_zoom = self._glide_ends
        self._set_zoom(end_zoom * (start_zoom / end_zoom) ** (1 - share))
        self.centerOn(start + (end - start) * share)

    def _set_zoom(self, zoom: float) -> None:
        zoom = min(max(zoom, _MIN_ZOOM), _MAX_ZOOM)
        changed = zoom != self.zoom
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self._update_scene_rect()
        if changed:
            self.zoomed.emit()

    def adapt_to_size(self) -> None:
        """Refit, or update how far the view can pan. Call it when the level has changed size."""
        if self.is_fitted:
            self.fit()
        else:
            self._update_scene_rect()

    def _update_scene_rect(self) -> None:
        """Let the level be panned well aside, but never out of view."""
        size = self.viewport().size()
        x, y = 0.7 * size.width() / self.zoom, 0.7 * size.height() / self.zoom
        self.setSceneRect(self.level_scene.extent().adjusted(-x, -y, x, y))

    def _scroll(self, by: QPointF) -> None:
        self._glide.stop()
        self.is_fitted = False
        for bar, pixels in (
            (self.horizontalScrollBar(), by.x()),
            (self.verticalScrollBar(), by.y()),
        ):
            bar.setValue(bar.value() + round(pixels))

    def _apply_theme(self) -> None:
        if self.level_scene.backgroundBrush().style() == Qt.BrushStyle.NoBrush:
            self.setBackgroundBrush(QColor(appearance().theme.backdrop))
        self.level_scene.set_theme(appearance().theme)

    def _update_pan_cursor(self) -> None:
        if self._panning_from is not None:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        elif self._space_held:
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.viewport().unsetCursor()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.adapt_to_size()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())
            return
        self.clear_hover()
        by = QPointF(event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta())
        sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not by.x()
        self._scroll(-(by.transposed() if sideways else by))

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.MiddleButton or self._space_held:
            self._panning_from = event.position()
            self.clear_hover()
            self._update_pan_cursor()
        else:
            self.mouse_pressed(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning_from is not None:
            self._scroll(self._panning_from - event.position())
            self._panning_from = event.position()
        else:
            self.mouse_moved(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._panning_from is not None:
            self._panning_from = None
            self._update_pan_cursor()
        if event.button() != Qt.MouseButton.MiddleButton:
            self.mouse_released(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._space_held = True
            self._update_pan_cursor()
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False
            self._update_pan_cursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_held = False  # the key's release will go to another widget
        self._update_pan_cursor()
        super().focusOutEvent(event)
