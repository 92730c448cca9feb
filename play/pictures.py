"""Pictures of a level, painted from its scene."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPaintDevice, QPainter

from model.errors import Refused, about
from model.files.lines import carrying
from model.games import game_of
from model.level import Level
from play.games import presentation_of
from play.look import LIGHT, Theme
from play.painting import painting
from play.scene import LevelScene
from play.svg import svg_of

Dress = Callable[[LevelScene], object]
"""Adds something to a level's picture."""

_LARGEST = QSize(3000, 3000)  # that is read
_LEAST_SIDE, _MOST_SIDE = 1200, 4000  # of the longer side, in pixels
_STRIP = 512  # pixels of a picture that are painted at a time


@painting()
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


@painting()
def thumbnail(level: Level, within: QSize, theme: Theme, for_players: bool = False) -> QImage:
    cover = presentation_of(level).cover
    scene = cover(level, theme) if cover and for_players else scene_of(level, theme, None)
    size = scene.extent().size().scaled(QSizeF(within), Qt.AspectRatioMode.KeepAspectRatio)
    if scene.backgroundBrush().style() != Qt.BrushStyle.NoBrush:  # it can fill all the room
        area = QRectF(QPointF(), QSizeF(within) * (scene.extent().width() / size.width()))
        area.moveCenter(scene.extent().center())
        return _image(scene, within, area)
    return _image(scene, size.toSize(), scene.extent())


@painting()
def to_png(level: Level, seat: int | None = None, dress: Dress | None = None) -> bytes:
    """It carries its level, unless it is for one seat of a secret game."""
    scene = scene_of(level, LIGHT, seat, dress)
    png = png_of(_image(scene, _full_size(scene), scene.extent()))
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


@painting()
def to_svg(level: Level, seat: int | None = None, dress: Dress | None = None) -> bytes:
    scene = scene_of(level, LIGHT, seat, dress)
    paint = partial(_paint, scene, area=scene.extent())
    return svg_of(paint, _full_size(scene), level.title, level.author)


@painting()
def scene_of(
    level: Level, theme: Theme, seat: int | None = None, dress: Dress | None = None
) -> LevelScene:
    """For a seat of a secret game, the scene gets his first view and never the level."""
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
    # Qt is slow with wide paths of many parts, and Ctrl+C is heeded only between two strips.
    for left in range(0, image.width(), _STRIP):
        _paint(scene, image, area, QRect(left, 0, _STRIP, image.height()))
    return image


@painting()
def _paint(
    scene: LevelScene, device: QPaintDevice, area: QRectF, only: QRect | None = None
) -> None:
    """Fills the device with that area of the scene, or `only` some of its pixels."""
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if only:
            painter.setClipRect(only)
        target = QRectF(0, 0, device.width(), device.height())
        scene.render(painter, target, area, Qt.AspectRatioMode.IgnoreAspectRatio)
