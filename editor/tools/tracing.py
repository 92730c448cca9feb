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

from editor.document.document import Document
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.errors import Refused
from model.core.level import Value, digest
from play.app.application import settings
from play.graphics.drawing import Layer, pen
from play.graphics.image_export import read_image
from play.graphics.scene import LevelScene
from play.ui.theme import appearance
from play.ui.widgets import label


class PicturePlacement(Value, frozen=True):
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

    def show_picture(self, image: QImage, placement: PicturePlacement) -> None:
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


class TracingBar(QWidget):
    """The controls of the traced picture, in a strip above the canvas while there is one."""

    tool_requested = Signal(object)  # the picture's tool, or None to return to the usual tool

    def __init__(self, document: Document[Any], scene: LevelScene) -> None:
        super().__init__()
        self._document, self._scene = document, scene
        self.placement: PicturePlacement | None = None
        self.layer, self.tool = PictureLayer(scene), _MovePictureTool(self)
        self.layer.enable_cache()
        self.move_button, remove = QPushButton("Move and Size"), QPushButton("Remove")
        self.move_button.setCheckable(True)
        self.opacity_slider = QSlider(Qt.Orientation.Horizontal)
        self.opacity_slider.setRange(5, 100)
        self.opacity_slider.setAccessibleName("How strongly the picture shows")
        self.export_checkbox = QCheckBox("In exported pictures")
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 3, 8, 3)
        for widget in (
            label("Tracing"),
            self.move_button,
            self.opacity_slider,
            self.export_checkbox,
            remove,
        ):
            row.addWidget(widget)
        self.move_button.clicked.connect(
            lambda on: self.tool_requested.emit(self.tool if on else None)
        )
        self.opacity_slider.valueChanged.connect(
            lambda value: self.change_placement(strength=value)
        )
        self.export_checkbox.toggled.connect(lambda on: self.change_placement(exported=on))
        remove.clicked.connect(self._remove_picture)
        self.hide()
        self.layer.hide()
        with suppress(msgspec.DecodeError, Refused):  # no picture was saved, or its file is gone
            placement = msgspec.json.decode(
                str(settings().value(self._settings_key, "")), type=PicturePlacement
            )
            self._show_picture(read_image(Path(placement.file)), placement)
        document.file_state_changed.connect(self._save_placement)

    @property
    def _settings_key(self) -> str:
        return f"tracing/{digest(ascii(str(self._document.path)))}"

    def load_picture(self, path: Path) -> None:
        """Start tracing the picture in that file, centred on the level and fitted to it."""
        image, whole = read_image(path), self._scene.extent()
        size = image.size().toSizeF().scaled(whole.size(), Qt.AspectRatioMode.KeepAspectRatio)
        corner = whole.center() - QPointF(size.width(), size.height()) / 2
        self._show_picture(
            image, PicturePlacement(str(path.absolute()), corner.x(), corner.y(), size.width())
        )
        self._save_placement()

    def change_placement(self, **fields: Any) -> None:
        """Set fields of the `PicturePlacement`, if there is a picture, and save it."""
        if self.placement:
            self._show_picture(self.layer.image, replace(self.placement, **fields))
            self._save_placement()

    def add_to_export(self, scene: LevelScene) -> None:
        """Add the picture to a scene that is being exported, if the user asked for that."""
        if self.placement and self.placement.exported:
            PictureLayer(scene).show_picture(self.layer.image, self.placement)

    def _show_picture(self, image: QImage, placement: PicturePlacement) -> None:
        self.placement = None  # so that the controls' signals change nothing
        self.opacity_slider.setValue(placement.strength)
        self.export_checkbox.setChecked(placement.exported)
        self.placement = placement
        self.layer.show_picture(image, placement)
        self.setHidden(False)

    def _remove_picture(self) -> None:
        self.placement = None
        self.layer.hide()
        self.hide()
        settings().remove(self._settings_key)
        self.tool_requested.emit(None)

    def _save_placement(self) -> None:
        if self.placement and self._document.path:
            with suppress(UnicodeError):  # the file's name is not valid Unicode
                settings().setValue(
                    self._settings_key, msgspec.json.encode(self.placement).decode()
                )


class _MovePictureTool(Tool):
    """The tool that moves and resizes the traced picture."""

    name, binding, icon = "Move the Picture", "", "picture"
    tip = (
        "Drag the picture to move it, or its round handle to size it. Choose a tool to draw again."
    )

    def __init__(self, tracing: TracingBar) -> None:
        self._tracing = tracing

    def press(self, pointer: Pointer) -> Gesture:
        return _PictureDrag(self._tracing, pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        area = self._tracing.layer.area
        painter.setPen(pen(appearance().theme.accent, 2 / zoom))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area)
        painter.setBrush(Qt.GlobalColor.white)
        painter.drawEllipse(area.bottomRight(), 7 / zoom, 7 / zoom)


class _PictureDrag(Gesture):
    """Moves the picture, or resizes it if the drag began on the handle at its bottom right."""

    def __init__(self, tracing: TracingBar, pointer: Pointer) -> None:
        self._tracing, self._start, self._area = tracing, pointer.position, tracing.layer.area
        self._is_resizing = pointer.is_near((self._area.right(), self._area.bottom()), 14)

    def move(self, pointer: Pointer) -> None:
        dx, dy = pointer.position[0] - self._start[0], pointer.position[1] - self._start[1]
        if self._is_resizing:
            self._tracing.change_placement(width=min(max(self._area.width() + dx, 0.5), 8000))
        else:
            self._tracing.change_placement(left=self._area.left() + dx, top=self._area.top() + dy)

    def cancel(self) -> None:
        area = self._area
        self._tracing.change_placement(left=area.left(), top=area.top(), width=area.width())
