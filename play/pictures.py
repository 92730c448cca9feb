"""Thumbnails, PNG and SVG of a level, painted from its scene; and reading image files."""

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
"""Adds something to a level's scene, such as a heat map, before the scene is painted."""

_LARGEST = QSize(3000, 3000)  # a larger image is scaled down as it is read
_LEAST_SIDE, _MOST_SIDE = 1200, 4000  # limits of an export's longer side, in pixels
_STRIP = 512  # an image is painted in strips of this many pixels


@painting()
def read_picture(path: Path) -> QImage:
    """Read an image file, upright and no larger than `_MAX_READ_SIZE`, or raise `Refused`."""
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
    """Return an image of a level that fits `within`. `for_players` hides a level's secrets."""
    cover = presentation_of(level).cover
    scene = cover(level, theme) if cover and for_players else scene_of(level, theme, None)
    size = scene.extent().size().scaled(QSizeF(within), Qt.AspectRatioMode.KeepAspectRatio)
    if scene.backgroundBrush().style() != Qt.BrushStyle.NoBrush:  # a background fills any shape
        area = QRectF(QPointF(), QSizeF(within) * (scene.extent().width() / size.width()))
        area.moveCenter(scene.extent().center())
        return _image(scene, within, area)
    return _image(scene, size.toSize(), scene.extent())


@painting()
def to_png(level: Level, seat: int | None = None, overlay: Dress | None = None) -> bytes:
    """Return a PNG with the level embedded in it, unless it is for one seat of a secret game."""
    scene = scene_of(level, LIGHT, seat, overlay)
    png = png_of(_image(scene, _full_size(scene), scene.extent()))
    return png if game_of(level).secret and seat is not None else carrying(png, level)


def pack_thumbnail(level: Level) -> bytes:
    """Return the PNG that a pack stores for a level."""
    return png_of(thumbnail(level, QSize(432, 300), LIGHT, for_players=True))


def picture_of(scene: LevelScene, within: QSize) -> QImage:
    """Return an image of a whole scene that fits `within`."""
    size = scene.extent().size().scaled(QSizeF(within), Qt.AspectRatioMode.KeepAspectRatio)
    return _image(scene, size.toSize(), scene.extent())


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


@painting()
def to_svg(level: Level, seat: int | None = None, overlay: Dress | None = None) -> bytes:
    """Return an SVG of a level, or of one seat's first view of a secret game."""
    scene = scene_of(level, LIGHT, seat, overlay)
    paint = partial(_paint, scene, area=scene.extent())
    return svg_of(paint, _full_size(scene), level.title, level.author)


@painting()
def scene_of(
    level: Level, theme: Theme, seat: int | None = None, overlay: Dress | None = None
) -> LevelScene:
    """Return a new scene that shows a level.

    For a seat of a secret game, the scene gets that seat's first view, and never the level or the
    overlay.
    """
    game, scene = game_of(level), presentation_of(level).scene(theme)
    if game.secret and seat is not None:
        scene.show_view(game.view(game.start(level, game.seats(level), 0), seat))
    else:
        scene.show_level(level)
        if overlay:
            overlay(scene)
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
    scene: LevelScene, device: QPaintDevice, area: QRectF, clip: QRect | None = None
) -> None:
    """Fill the device with an area of the scene. `clip` limits that to some of its pixels."""
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if clip:
            painter.setClipRect(clip)
        target = QRectF(0, 0, device.width(), device.height())
        scene.render(painter, target, area, Qt.AspectRatioMode.IgnoreAspectRatio)
