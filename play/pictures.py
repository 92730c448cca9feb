"""Pictures of a level, painted from its scene."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from model.errors import Refused, about, one_line
from model.files.lines import carrying
from model.games import game_of
from model.level import Level
from play.app import application
from play.games import presentation_of
from play.look import LIGHT, Theme
from play.scene import LevelScene

Dress = Callable[[LevelScene], object]
"""Adds something to a level's picture."""

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".svg")
_LARGEST = QSize(3000, 3000)  # that is read
_LEAST_SIDE, _MOST_SIDE = 1200, 4000  # of the longer side, in pixels


def read_picture(path: Path) -> QImage:
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    size = reader.size()
    if path.suffix.lower() == ".svg" or size.boundedTo(_LARGEST) != size:
        reader.setScaledSize(size.scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
    with about(path):
        if (image := reader.read()).isNull():
            raise Refused(f"it cannot be read as a picture ({reader.errorString().lower()})")
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def thumbnail(level: Level, within: QSize, theme: Theme, for_players: bool = False) -> QImage:
    cover = presentation_of(level).cover
    scene = cover(level, theme) if cover and for_players else scene_of(level, theme, None)
    size = scene.extent().size().scaled(QSizeF(within), Qt.AspectRatioMode.KeepAspectRatio)
    if scene.backgroundBrush().style() != Qt.BrushStyle.NoBrush:  # it can fill all the room
        area = QRectF(QPointF(), QSizeF(within) * (scene.extent().width() / size.width()))
        area.moveCenter(scene.extent().center())
        return _image(scene, within, area)
    return _image(scene, size.toSize(), scene.extent())


def to_png(level: Level, seat: int | None = None, dress: Dress | None = None) -> bytes:
    """It carries its level, unless it is for one seat of a secret game."""
    scene = scene_of(level, LIGHT, seat, dress)
    png = png_of(picture_of(scene, _full_size(scene)))
    return png if game_of(level).secret and seat is not None else carrying(png, level)


def pack_thumbnail(level: Level) -> bytes:
    return png_of(thumbnail(level, QSize(432, 300), LIGHT, for_players=True))


def picture_of(scene: LevelScene, within: QSize) -> QImage:
    size = scene.extent().size().scaled(QSizeF(within), Qt.AspectRatioMode.KeepAspectRatio)
    return _image(scene, size.toSize(), scene.extent())


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def to_svg(level: Level, seat: int | None = None, dress: Dress | None = None) -> bytes:
    scene, buffer = scene_of(level, LIGHT, seat, dress), QBuffer()
    size = _full_size(scene)
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
    svg.setOutputDevice(buffer)
    svg.setSize(size)
    svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
    svg.setTitle(one_line(level.title))
    svg.setDescription(one_line(level.author))
    _paint(scene, svg, size, scene.extent())
    return bytes(buffer.data().data())


def scene_of(
    level: Level, theme: Theme, seat: int | None = None, dress: Dress | None = None
) -> LevelScene:
    """For a seat of a secret game, the scene gets his first view and never the level."""
    application(screen=False)
    game, scene = game_of(level), presentation_of(level).scene(theme)
    if game.secret and seat is not None:
        scene.show_view(game.view(game.start(level, game.seats(level), 0), seat))
    else:
        scene.show_level(level)
        if dress:
            dress(scene)
    return scene


def _full_size(scene: LevelScene) -> QSize:
    size = scene.extent().size()
    longer = max(size.width(), size.height())
    return (size * (min(max(longer * scene.full_size, _LEAST_SIDE), _MOST_SIDE) / longer)).toSize()


def _image(scene: LevelScene, size: QSize, area: QRectF) -> QImage:
    image = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    _paint(scene, image, image.size(), area)
    return image


def _paint(scene: LevelScene, device: QPaintDevice, size: QSize, area: QRectF) -> None:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        target = QRectF(0, 0, size.width(), size.height())
        scene.render(painter, target, area, Qt.AspectRatioMode.IgnoreAspectRatio)
