"""Thumbnails, PNG and SVG of a level, painted from its scene; and reading image files."""

import math
import re
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPaintDevice, QPainter

from model.core.errors import Refused, with_path
from model.core.level import Level
from model.core.registry import game_of
from model.files.formats import PictureFrame
from model.files.level_line import embed_in_png
from play.graphics.paint_guard import guarded_painting
from play.graphics.scene import LevelScene, create_cover_scene, create_scene
from play.graphics.svg import render_svg
from play.ui.theme import LIGHT, Theme

SceneOverlay = Callable[[LevelScene], object]
"""Adds something to a level's scene, such as a heat map, before the scene is painted."""

CARD_PICTURE_SIZE = QSize(216, 150)
_MAX_READ_SIZE = QSize(3000, 3000)  # a larger image is scaled down as it is read
_MIN_SIDE, _MAX_SIDE = 1200, 4000  # limits of an export's longer side, in pixels
_STRIP_WIDTH = 512  # an image is painted in strips of this many pixels


@guarded_painting()
def read_image(path: Path) -> QImage:
    """Read an image file, upright and no larger than `_MAX_READ_SIZE`, or raise `Refused`."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    size = reader.size()
    if path.suffix.lower() == ".svg" or size.boundedTo(_MAX_READ_SIZE) != size:
        reader.setScaledSize(size.scaled(_MAX_READ_SIZE, Qt.AspectRatioMode.KeepAspectRatio))
    with with_path(path):
        if (image := reader.read()).isNull():
            raise Refused(f"it cannot be read as a picture ({reader.errorString().lower()})")
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


@lru_cache(maxsize=64)  # the library asks again after every match
def card_picture(level: Level, pixel_ratio: float, theme: Theme, for_players: bool) -> QImage:
    """Return a level's `thumbnail` for a card on screen, within `CARD_PICTURE_SIZE`."""
    # Painted at twice the size and scaled down, so that fine lines blend and do not crowd.
    image = thumbnail(level, CARD_PICTURE_SIZE * pixel_ratio * 2, theme, for_players)
    smooth = Qt.TransformationMode.SmoothTransformation
    image = image.scaledToWidth(max(1, image.width() // 2), smooth)
    image.setDevicePixelRatio(pixel_ratio)
    return image


@guarded_painting()
def thumbnail(level: Level, within: QSize, theme: Theme, for_players: bool = False) -> QImage:
    """Return an image of a level that fits `within`. `for_players` hides a level's secrets."""
    shows_secrets = game_of(level).hidden_information and not for_players
    cover = None if shows_secrets else create_cover_scene(level, theme)
    scene = make_scene(level, theme) if cover is None else cover
    size = scene.extent().size().scaled(QSizeF(within), Qt.AspectRatioMode.KeepAspectRatio)
    if scene.backgroundBrush().style() != Qt.BrushStyle.NoBrush:  # a background fills any shape
        area = QRectF(QPointF(), QSizeF(within) * (scene.extent().width() / size.width()))
        area.moveCenter(scene.extent().center())
        return _render_image(scene, within, area)
    return _render_image(scene, size.toSize(), scene.extent())


@guarded_painting()
def to_png(level: Level, seat: int | None = None, overlay: SceneOverlay | None = None) -> bytes:
    """Return a PNG with the level embedded in it, unless it is for one seat of a secret game."""
    scene = make_scene(level, LIGHT, seat, overlay)
    png = encode_png(_render_image(scene, _export_size(scene), scene.extent()))
    return (
        png if game_of(level).hidden_information and seat is not None else embed_in_png(png, level)
    )


def pack_thumbnail(level: Level) -> bytes:
    """Return the PNG that a pack stores for a level."""
    return encode_png(thumbnail(level, QSize(432, 300), LIGHT, for_players=True))


def scene_image(scene: LevelScene, within: QSize) -> QImage:
    """Return an image of a whole scene that fits `within`."""
    size = scene.extent().size().scaled(QSizeF(within), Qt.AspectRatioMode.KeepAspectRatio)
    return _render_image(scene, size.toSize(), scene.extent())


def encode_png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


@guarded_painting()
def to_svg(level: Level, seat: int | None = None, overlay: SceneOverlay | None = None) -> bytes:
    """Return an SVG of a level, or of one seat's first view of a secret game."""
    scene = make_scene(level, LIGHT, seat, overlay)
    paint = partial(_paint, scene, area=scene.extent())
    return render_svg(paint, _export_size(scene), level.title, level.author)


class BarePicture:
    """A level's ground alone, as a background for an engine. It carries no level."""

    def __init__(self, level: Level) -> None:
        """Raises `Refused` if the level's game has no such picture."""
        self._level, self.scene = level, create_scene(level, LIGHT)
        with guarded_painting():
            self.scene.show_bare(level)
        # With whole units and a whole scale, nothing is rounded and both axes have one scale.
        extent = self.scene.extent()
        left, top = math.floor(extent.left()), math.floor(extent.top())
        units = math.ceil(extent.right()) - left, math.ceil(extent.bottom()) - top
        scale = max(self.scene.pixels_per_unit, math.ceil(_MIN_SIDE / max(units)))
        self.frame = PictureFrame((left, top), units, max(1, min(scale, _MAX_SIDE // max(units))))
        self._size, self._area = QSize(*self.frame.pixels), QRectF(left, top, *units)

    @guarded_painting()
    def to_png(self) -> bytes:
        return encode_png(_render_image(self.scene, self._size, self._area))

    @guarded_painting()
    def to_svg(self) -> bytes:
        paint = partial(_paint, self.scene, area=self._area)
        svg = render_svg(paint, self._size, self._level.title, self._level.author)
        # Qt gives the size in millimetres, which programs turn into pixels at different rates.
        size = b'width="%d" height="%d"' % self.frame.pixels
        return re.sub(rb'width="[^"]*mm" height="[^"]*mm"', size, svg, count=1)


@guarded_painting()
def make_scene(
    level: Level, theme: Theme, seat: int | None = None, overlay: SceneOverlay | None = None
) -> LevelScene:
    """Return a new scene that shows a level.

    For a seat of a secret game, the scene gets that seat's first view, and never the level or the
    overlay.
    """
    game, scene = game_of(level), create_scene(level, theme)
    if game.hidden_information and seat is not None:
        scene.show_view(game.view(game.start(level, game.default_seat_count(level), 0), seat))
    else:
        scene.show_level(level)
        if overlay:
            overlay(scene)
    return scene


def _export_size(scene: LevelScene) -> QSize:
    size = scene.extent().size()
    longer = max(size.width(), size.height())
    return (
        size * (min(max(longer * scene.pixels_per_unit, _MIN_SIDE), _MAX_SIDE) / longer)
    ).toSize()


def _render_image(scene: LevelScene, size: QSize, area: QRectF) -> QImage:
    image = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    # Qt is slow with wide paths of many parts, and Ctrl+C is heeded only between two strips.
    for left in range(0, image.width(), _STRIP_WIDTH):
        _paint(scene, image, area, QRect(left, 0, _STRIP_WIDTH, image.height()))
    return image


@guarded_painting()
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
