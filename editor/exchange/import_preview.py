"""The import dialog's preview: the level, with the file that it came from drawn over it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from model.files.importing import ImportResult, SourceMark
from play.graphics.canvas import Canvas
from play.graphics.drawing import Layer, pen
from play.graphics.image_export import make_scene
from play.graphics.scene import LevelScene
from play.keys.shortcuts import with_keys
from play.ui.theme import appearance
from play.ui.widgets import label

_SOURCE_Z = 100  # above all of the level's own layers
_MAX_DASHED_PIXELS = 20_000  # Qt lays out every dash of a line, even those far outside the view


class SourceLayer(Layer):
    """Draws the lines and points of the imported file.

    What the import took is solid and blue. What it left out is red, and dashed or crossed.
    """

    def __init__(self, scene: LevelScene, marks: Sequence[SourceMark]) -> None:
        super().__init__(scene, _SOURCE_Z)
        self._marks = [
            (mark, QPolygonF([scene.level_to_scene(point) for point in mark.points]))
            for mark in sorted(marks, key=lambda mark: mark.is_used)
        ]

    def source_bounds(self) -> QRectF:
        bounds = QRectF()
        for _, points in self._marks:
            bounds |= points.boundingRect().adjusted(-1, -1, 1, 1)
        return bounds

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        for mark, points in self._marks:
            colour = QColor(self.theme.accent if mark.is_used else self.theme.error)
            if not mark.as_dots:
                dashed = not mark.is_used and zoom * _width_plus_height(points) < _MAX_DASHED_PIXELS
                style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
                line = pen(colour, 2 if mark.is_used else 1.2, style)
                line.setCosmetic(True)
                painter.setPen(line)
                painter.drawPolyline(points)
            elif mark.is_used:
                painter.setPen(pen(colour, 5 / zoom))
                painter.drawPoints(points)
            else:
                painter.setPen(pen(colour, 2 / zoom))
                for arm in (QPointF(4, 4) / zoom, QPointF(4, -4) / zoom):
                    for point in points.toList():
                        painter.drawLine(point - arm, point + arm)


def _width_plus_height(points: QPolygonF) -> float:
    box = points.boundingRect()
    return box.width() + box.height()


class _SourceCanvas(Canvas):
    """A canvas that fits the level, and as much of the source as lies near it, into its view."""

    def __init__(self, imported: ImportResult) -> None:
        scene = make_scene(imported.level, appearance().theme)
        super().__init__(scene)
        self.source = SourceLayer(scene, imported.source)
        extent = scene.extent()
        x, y = extent.width() / 3, extent.height() / 3
        self._fit_area = extent | (self.source.source_bounds() & extent.adjusted(-x, -y, x, y))
        self.setAccessibleName("The level, over its source")

    def fit(self, glide: bool = False) -> None:
        size = self.viewport().size()
        zoom = min(size.width() / self._fit_area.width(), size.height() / self._fit_area.height())
        self.look_at(self._fit_area.center(), 0.96 * zoom, glide)
        self.is_fitted = True


class ImportPreview(QWidget):
    """The preview's canvas, with a legend and a check box that shows or hides the source."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas: _SourceCanvas | None = None
        self.source_checkbox = QCheckBox("Show the file")
        self.source_checkbox.setChecked(True)
        self.source_checkbox.toggled.connect(self._update_source_visibility)
        self._legend = label(faint=True, wrap=True)
        self._canvas_holder = QWidget()
        self._canvas_holder.setMinimumSize(320, 180)
        QVBoxLayout(self._canvas_holder).setContentsMargins(0, 0, 0, 0)
        layout, below = QVBoxLayout(self), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._canvas_holder, 1)
        layout.addLayout(below)
        below.addWidget(self.source_checkbox)
        below.addWidget(self._legend, 1)
        self.show_import(None)

    def sizeHint(self) -> QSize:
        return QSize(620, 410)

    def show_import(self, imported: ImportResult | None) -> None:
        """Show the result of an import, or nothing for None."""
        if self.canvas:
            self.canvas.hide()
            self.canvas.deleteLater()
        self.canvas = _SourceCanvas(imported) if imported else None
        if self.canvas and (layout := self._canvas_holder.layout()):
            layout.addWidget(self.canvas)
        kinds = {mark.is_used for mark in imported.source} if imported else set()
        meanings = {True: "Solid blue was taken.", False: "Broken red was left out."}
        words = [text for used, text in meanings.items() if used in kinds]
        self._legend.setText(
            " ".join([*words, with_keys("{Ctrl}+wheel zooms.")]) if imported else ""
        )
        self.source_checkbox.setVisible(bool(kinds))
        self._update_source_visibility()

    def _update_source_visibility(self) -> None:
        if self.canvas:
            self.canvas.source.setVisible(self.source_checkbox.isChecked())
