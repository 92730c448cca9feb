"""The import dialog's preview: the level, with the file that it came from drawn over it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from model.importing import Imported, SourceMark
from play.canvas import Canvas
from play.look import look
from play.pictures import scene_of
from play.scene import LevelScene
from play.strokes import Layer, pen
from play.widgets import label

_OVER_THE_LEVEL = 100  # above all of the level's own layers
_MAX_DASHED_PIXELS = 20_000  # Qt lays out every dash of a line, even those far outside the view


class SourceLayer(Layer):
    """Draws the lines and points of the imported file.

    What the import took is solid and blue. What it left out is red, and dashed or crossed.
    """

    def __init__(self, scene: LevelScene, marks: Sequence[SourceMark]) -> None:
        super().__init__(scene, _OVER_THE_LEVEL)
        self._marks = [
            (mark, QPolygonF([scene.point_of(point) for point in mark.points]))
            for mark in sorted(marks, key=lambda mark: mark.used)
        ]

    def reach(self) -> QRectF:
        bounds = QRectF()
        for _, points in self._marks:
            bounds |= points.boundingRect().adjusted(-1, -1, 1, 1)
        return bounds

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        for mark, points in self._marks:
            colour = QColor(self.theme.accent if mark.used else self.theme.error)
            if not mark.dots:
                dashed = not mark.used and zoom * _size_of(points) < _MAX_DASHED_PIXELS
                style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
                line = pen(colour, 2 if mark.used else 1.2, style)
                line.setCosmetic(True)
                painter.setPen(line)
                painter.drawPolyline(points)
            elif mark.used:
                painter.setPen(pen(colour, 5 / zoom))
                painter.drawPoints(points)
            else:
                painter.setPen(pen(colour, 2 / zoom))
                for arm in (QPointF(4, 4) / zoom, QPointF(4, -4) / zoom):
                    for point in points.toList():
                        painter.drawLine(point - arm, point + arm)


def _size_of(points: QPolygonF) -> float:
    box = points.boundingRect()
    return box.width() + box.height()


class _SourceCanvas(Canvas):
    """A canvas that fits the level, and as much of the source as lies near it, into its view."""

    def __init__(self, imported: Imported) -> None:
        scene = scene_of(imported.level, look().theme)
        super().__init__(scene)
        self.source = SourceLayer(scene, imported.source)
        extent = scene.extent()
        x, y = extent.width() / 3, extent.height() / 3
        self._shown = extent | (self.source.reach() & extent.adjusted(-x, -y, x, y))
        self.setAccessibleName("The level, over its source")

    def fit(self, glide: bool = False) -> None:
        size = self.viewport().size()
        zoom = min(size.width() / self._shown.width(), size.height() / self._shown.height())
        self.look_at(self._shown.center(), 0.96 * zoom, glide)
        self.fitted = True


class ImportPreview(QWidget):
    """The preview's canvas, with a legend and a check box that shows or hides the source."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas: _SourceCanvas | None = None
        self.show_source = QCheckBox("Show the file")
        self.show_source.setChecked(True)
        self.show_source.toggled.connect(self._toggle)
        self._legend = label(faint=True, wrap=True)
        self._holder = QWidget()
        self._holder.setMinimumSize(320, 180)
        QVBoxLayout(self._holder).setContentsMargins(0, 0, 0, 0)
        layout, below = QVBoxLayout(self), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._holder, 1)
        layout.addLayout(below)
        below.addWidget(self.show_source)
        below.addWidget(self._legend, 1)
        self.show_import(None)

    def sizeHint(self) -> QSize:
        return QSize(620, 410)

    def show_import(self, imported: Imported | None) -> None:
        """Show the result of an import, or nothing for None."""
        if self.canvas:
            self.canvas.hide()
            self.canvas.deleteLater()
        self.canvas = _SourceCanvas(imported) if imported else None
        if self.canvas and (layout := self._holder.layout()):
            layout.addWidget(self.canvas)
        kinds = {mark.used for mark in imported.source} if imported else set()
        meanings = {True: "Solid blue was taken.", False: "Broken red was left out."}
        words = [text for used, text in meanings.items() if used in kinds]
        self._legend.setText(" ".join([*words, "Ctrl+wheel zooms."]) if imported else "")
        self.show_source.setVisible(bool(kinds))
        self._toggle()

    def _toggle(self) -> None:
        if self.canvas:
            self.canvas.source.setVisible(self.show_source.isChecked())
