"""Pictures of a level, painted from its scene."""

from PySide6.QtCore import QBuffer, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from model.errors import one_line
from model.level import Level
from play.app import application
from play.games import presentation_of
from play.look import LIGHT, Theme
from play.scene import LevelScene

_PIXELS_PER_UNIT = 16
_LEAST_SIDE, _MOST_SIDE = 1200, 4000  # of the longer side, in pixels


def thumbnail(level: Level, within: QSize, theme: Theme) -> QImage:
    scene = _scene(level, theme)
    size = scene.extent().size().scaled(QSizeF(within), Qt.AspectRatioMode.KeepAspectRatio)
    return _image(scene, size.toSize())


def to_png(level: Level) -> bytes:
    scene, buffer = _scene(level, LIGHT), QBuffer()
    QImageWriter(buffer, b"png").write(_image(scene, _full_size(scene)))
    return bytes(buffer.data().data())


def to_svg(level: Level) -> bytes:
    scene, buffer = _scene(level, LIGHT), QBuffer()
    size = _full_size(scene)
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
    svg.setOutputDevice(buffer)
    svg.setSize(size)
    svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
    svg.setTitle(one_line(level.title))
    svg.setDescription(one_line(level.author))
    _paint(scene, svg, size)
    return bytes(buffer.data().data())


def _scene(level: Level, theme: Theme) -> LevelScene:
    application(screen=False)
    scene = presentation_of(level).scene(theme)
    scene.show_level(level)
    return scene


def _full_size(scene: LevelScene) -> QSize:
    size = scene.extent().size()
    longer = max(size.width(), size.height())
    return (size * (min(max(longer * _PIXELS_PER_UNIT, _LEAST_SIDE), _MOST_SIDE) / longer)).toSize()


def _image(scene: LevelScene, size: QSize) -> QImage:
    image = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    _paint(scene, image, image.size())
    return image


def _paint(scene: LevelScene, device: QPaintDevice, size: QSize) -> None:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        target = QRectF(0, 0, size.width(), size.height())
        scene.render(painter, target, scene.extent(), Qt.AspectRatioMode.IgnoreAspectRatio)
