"""Drawing the pictures of animals, rides and scenery, and a designer's own. Any thread may."""

import threading
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources
from model.games.park.level import ANIMAL_KINDS, Scenery, TargetKind
from play.graphics.drawing import is_raster

_MAX_SPRITE_SIDE = 160  # pixels; a larger picture is drawn from its outlines
_SCENERY_SIZES = {  # metres across
    **{"tree": 4.6, "blossom": 4.2, "palm": 4.4, "pine": 3.8, "bush": 2.2, "rock": 2.2},
    **{"bench": 2.5, "lamp": 5.6, "parasol": 3.4},
}
_TURNING_SCENERY = ("bench", "rock", "bush", "palm")  # the others have a light side, or stand up
_renderer_lock = threading.Lock()


class Picture(NamedTuple):
    """One of the resources' pictures, at a place in the park."""

    y: float  # first, so that sorting puts the nearer ones on top
    x: float
    name: str  # its file, without the extension
    size: float  # metres across
    is_mirrored: bool = False
    angle: float = 0.0

    @property
    def is_animal(self) -> bool:
        return self.name.startswith("animals/")


def picture_name(kind: TargetKind) -> str:
    if kind in ANIMAL_KINDS:
        return f"animals/{'sheep' if kind == 'enclosure' else kind}"
    return f"sights/{kind.replace(' ', '-')}"


def scenery_picture(scenery: Scenery) -> Picture:
    size = _SCENERY_SIZES[scenery.kind] * scenery.size / 100
    angle = scenery.angle if scenery.kind in _TURNING_SCENERY else 0
    return Picture(scenery.y, scenery.x, f"scenery/{scenery.kind}", size, angle=angle)


def draw_picture(painter: QPainter, picture: Picture, dark: bool = False) -> None:
    """Draw a picture. In the dark theme scenery is dimmed, like the ground that it stands on."""
    half, before = picture.size / 2, painter.worldTransform()
    side = round(picture.size * before.m11() * painter.device().devicePixelRatioF())
    is_dim = dark and picture.name.startswith("scenery/") and picture.name != "scenery/lamp"
    painter.translate(picture.x, picture.y)
    painter.rotate(picture.angle)
    painter.scale(-1 if picture.is_mirrored else 1, 1)
    box = QRectF(-half, -half, picture.size, picture.size)
    if is_dim or (is_raster(painter) and side <= _MAX_SPRITE_SIDE):
        # Few sizes, so that a thousand trees share their sprites.
        side = min(side + 4 - side % 4 if side < 64 else side + 16 - side % 16, 768)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, sprite(picture.name, side, is_dim))
    else:
        _render(painter, picture.name, box)
    painter.setWorldTransform(before)


@lru_cache(maxsize=256)
def sprite(name: str, side: int, is_dim: bool = False) -> QImage:
    """Return a picture as a square of pixels."""
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _render(painter, name, QRectF(image.rect()))
        if is_dim:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.fillRect(image.rect(), QColor(6, 12, 34, 115))
    return image


def _render(painter: QPainter, name: str, box: QRectF) -> None:
    with _renderer_lock:
        _renderer(name).render(painter, box)


@lru_cache(maxsize=128)
def _renderer(name: str) -> QSvgRenderer:
    return QSvgRenderer((resources.FOLDER / f"{name}.svg").read_bytes())


@lru_cache(maxsize=64)
def own_image(png: bytes) -> QImage:
    """Return a designer's own picture. It is null if the PNG is damaged."""
    return QImage.fromData(png)
