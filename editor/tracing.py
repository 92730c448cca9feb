"""A picture to trace over. It is no part of the level: the settings remember it for the file."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QSlider, QWidget

from editor.document import Document
from editor.tool import Gesture, Pointer, Tool
from model.errors import Refused
from model.level import Value, digest
from play.app import settings
from play.look import look
from play.pictures import read_picture
from play.scene import LevelScene
from play.strokes import Layer, pen
from play.widgets import label


class Placing(Value, frozen=True):
    """Which picture is traced, and where it lies in the scene. It is stored in the settings."""

    file: str
    left: float
    top: float
    width: Annotated[float, Meta(ge=0.5, le=8000)]
    strength: Annotated[int, Meta(ge=5, le=100)] = 45  # its opacity, in percent
    exported: bool = False  # whether exported pictures of the level include it


class PictureLayer(Layer):
    """Draws the picture translucently over the level, whose ground would hide one beneath it."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 5)  # the layer's z value
        self.image, self.area = QImage(), QRectF()

    def show_picture(self, image: QImage, placement: Placing) -> None:
        height = placement.width * image.height() / image.width()
        self.image, self.area = (
            image,
            QRectF(placement.left, placement.top, placement.width, height),
        )
        self.setOpacity(placement.strength / 100)
        self.show()
        self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self.area, self.image)


class Tracing(QWidget):
    """The controls of the traced picture, in a strip above the canvas while there is one."""

    wanted = Signal(object)  # the picture's tool, or None to return to the usual tool

    def __init__(self, document: Document[Any], scene: LevelScene) -> None:
        super().__init__()
        self._document, self._scene = document, scene
        self.placing: Placing | None = None
        self.layer, self.tool = PictureLayer(scene), _Place(self)
        self.layer.keep_picture()
        self.move_button, remove = QPushButton("Move and Size"), QPushButton("Remove")
        self.move_button.setCheckable(True)
        self.strength = QSlider(Qt.Orientation.Horizontal)
        self.strength.setRange(5, 100)
        self.strength.setAccessibleName("How strongly the picture shows")
        self.exported = QCheckBox("In exported pictures")
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 3, 8, 3)
        for widget in (label("Tracing"), self.move_button, self.strength, self.exported, remove):
            row.addWidget(widget)
        self.move_button.clicked.connect(lambda on: self.wanted.emit(self.tool if on else None))
        self.strength.valueChanged.connect(lambda value: self.change(strength=value))
        self.exported.toggled.connect(lambda on: self.change(exported=on))
        remove.clicked.connect(self._remove)
        self.hide()
        self.layer.hide()
        with suppress(msgspec.DecodeError, Refused):  # no picture was saved, or its file is gone
            placement = msgspec.json.decode(str(settings().value(self._key, "")), type=Placing)
            self._lay(read_picture(Path(placement.file)), placement)
        document.filed.connect(self._remember)

    @property
    def _key(self) -> str:
        return f"tracing/{digest(ascii(str(self._document.path)))}"

    def choose(self, path: Path) -> None:
        """Start tracing the picture in that file, centred on the level and fitted to it."""
        image, whole = read_picture(path), self._scene.extent()
        size = image.size().toSizeF().scaled(whole.size(), Qt.AspectRatioMode.KeepAspectRatio)
        corner = whole.center() - QPointF(size.width(), size.height()) / 2
        self._lay(image, Placing(str(path.absolute()), corner.x(), corner.y(), size.width()))
        self._remember()

    def change(self, **fields: Any) -> None:
        """Set fields of the `PicturePlacement`, if there is a picture, and save it."""
        if self.placing:
            self._lay(self.layer.image, replace(self.placing, **fields))
            self._remember()

    def dress(self, scene: LevelScene) -> None:
        """Add the picture to a scene that is being exported, if the user asked for that."""
        if self.placing and self.placing.exported:
            PictureLayer(scene).show_picture(self.layer.image, self.placing)

    def _lay(self, image: QImage, placement: Placing) -> None:
        self.placing = None  # so that the controls' signals change nothing
        self.strength.setValue(placement.strength)
        self.exported.setChecked(placement.exported)
        self.placing = placement
        self.layer.show_picture(image, placement)
        self.setHidden(False)

    def _remove(self) -> None:
        self.placing = None
        self.layer.hide()
        self.hide()
        settings().remove(self._key)
        self.wanted.emit(None)

    def _remember(self) -> None:
        if self.placing and self._document.path:
            with suppress(UnicodeError):  # the file's name is not valid Unicode
                settings().setValue(self._key, msgspec.json.encode(self.placing).decode())


class _Place(Tool):
    """The tool that moves and resizes the traced picture."""

    name, key, icon = "Move the Picture", "", "picture"
    tip = (
        "Drag the picture to move it, or its round handle to size it. Choose a tool to draw again."
    )

    def __init__(self, tracing: Tracing) -> None:
        self._tracing = tracing

    def press(self, pointer: Pointer) -> Gesture:
        return _Drag(self._tracing, pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        area = self._tracing.layer.area
        painter.setPen(pen(look().theme.accent, 2 / zoom))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area)
        painter.setBrush(Qt.GlobalColor.white)
        painter.drawEllipse(area.bottomRight(), 7 / zoom, 7 / zoom)


class _Drag(Gesture):
    """Moves the picture, or resizes it if the drag began on the handle at its bottom right."""

    def __init__(self, tracing: Tracing, pointer: Pointer) -> None:
        self._tracing, self._from, self._area = tracing, pointer.at, tracing.layer.area
        self._sizing = pointer.is_near((self._area.right(), self._area.bottom()), 14)

    def move(self, pointer: Pointer) -> None:
        dx, dy = pointer.at[0] - self._from[0], pointer.at[1] - self._from[1]
        if self._sizing:
            self._tracing.change(width=min(max(self._area.width() + dx, 0.5), 8000))
        else:
            self._tracing.change(left=self._area.left() + dx, top=self._area.top() + dy)
