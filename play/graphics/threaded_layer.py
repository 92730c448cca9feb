"""A layer that is painted on another thread while that would hold the window up."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from model.core.progress import Progress
from play.app.background import BackgroundWorker
from play.graphics.drawing import Layer
from play.graphics.scene import LevelScene

Drawing = Callable[[QPainter, float, QRectF], None]
"""Paints as `Layer.draw` does. It must use only values that do not change, and no QPixmap."""

_TILE_SIDE = 256  # pixels. Qt holds the interpreter during a call, so each call must be short
_PATIENCE = 2.0  # seconds in which a picture may still be finished once it is out of date


class _Request(NamedTuple):
    drawing: Drawing
    area: QRectF
    pixels_per_unit: float
    density: float


class ThreadedLayer(Layer):
    """Shows a drawing. A slow one is painted in the background, and the last shows meanwhile."""

    def __init__(self, scene: LevelScene, depth: float) -> None:
        super().__init__(scene, depth)
        self._drawing: Drawing | None = None
        self._is_threaded = False
        self._worker: BackgroundWorker | None = None
        self._requested: _Request | None = None
        self._picture: tuple[QRectF, QImage] | None = None

    @property
    def is_busy(self) -> bool:
        return self._worker is not None and self._worker.is_busy

    def show_drawing(self, drawing: Drawing, is_on_screen: bool, is_slow: bool) -> None:
        """Off screen, as for an export, even a slow drawing is painted at once."""
        self._drawing, self._is_threaded = drawing, is_on_screen and is_slow
        if self._is_threaded:
            self.setCacheMode(self.CacheMode.NoCache)
        elif is_on_screen:
            self._picture = self._requested = None
            self.enable_cache()
        self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if self._drawing is None:
            return
        if not self._is_threaded:
            self._drawing(painter, zoom, exposed)
            return
        view = painter.worldTransform().inverted()[0].mapRect(QRectF(painter.window()))
        request = _Request(self._drawing, view, zoom, painter.device().devicePixelRatioF())
        last = self._requested
        if last is None or last.drawing is not request.drawing or last[1:] != request[1:]:
            self._request(request)
        if self._picture:
            painter.drawImage(*self._picture)

    def _request(self, request: _Request) -> None:
        if self._worker is None:
            self._worker = BackgroundWorker(self._scene, _PATIENCE)
            self._worker.finished.connect(self._show_picture)
        self._requested = request
        self._worker.run(request.area, lambda progress: _render(request, progress))

    def _show_picture(self, area: QRectF, image: QImage) -> None:
        self._picture = area, image
        self.update()


def _render(request: _Request, progress: Progress) -> QImage:
    drawing, area, zoom, density = request
    image = QImage(
        (area.size() * zoom * density).toSize(), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.setDevicePixelRatio(density)
    image.fill(Qt.GlobalColor.transparent)
    for top in range(0, round(area.height() * zoom), _TILE_SIDE):
        for left in range(0, round(area.width() * zoom), _TILE_SIDE):
            progress(0)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setClipRect(QRect(left, top, _TILE_SIDE, _TILE_SIDE))
                painter.scale(zoom, zoom)
                painter.translate(-area.topLeft())
                margin = 2 / zoom  # for a line that lies just outside and reaches in
                tile = painter.clipBoundingRect().adjusted(-margin, -margin, margin, margin)
                drawing(painter, zoom, tile)
    return image
