"""A picture of a level, with an offer's changes marked on it."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.design.marks import MarksLayer
from model.core.level import Level
from model.design.balancer import Mark
from play.graphics.image_export import make_scene, scene_image
from play.ui.theme import appearance

_PICTURE_SIZE = QSize(900, 800)


class LevelPicture(QWidget):
    """It is as large as there is room for."""

    def __init__(self, level: Level, marks: Sequence[Mark] = ()) -> None:
        super().__init__()
        scene = make_scene(level, appearance().theme)
        MarksLayer(scene, marks)
        self._image = scene_image(scene, _PICTURE_SIZE)
        self.setAccessibleName("The level after the changes" if marks else "The level")
        self.setMinimumSize(120, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        smooth, place = Qt.TransformationMode.SmoothTransformation, QRect(QPoint(), size)
        place.moveCenter(self.rect().center())
        width = round(size.width() * self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.drawImage(place, self._image.scaledToWidth(width, smooth))
