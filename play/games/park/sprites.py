"""Sprites of visitors and of the marks on their nodes, drawn many at a time from one sheet."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap, QTransform
from shiboken6 import Shiboken

from play.graphics.array_paths import Floats
from play.graphics.drawing import pen
from play.ui.theme import appearance, with_alpha

SHIRT_COLOURS = (
    "#e0443a",
    "#2f7be0",
    "#f5b21f",
    "#8e4fd6",
    "#ff8fc0",
    "#17b0b0",
    "#f2762e",
    "#f6f6f6",
)
_HAIR_COLOURS = (
    "#3a2a20",
    "#d8a84a",
    "#191919",
    "#8a4a24",
    "#2e2320",
    "#b9b9b9",
    "#191919",
    "#6b3d22",
)
_SKIN_COLOURS = (
    "#f2c6a0",
    "#f6d5b8",
    "#8a5a3c",
    "#e8b48c",
    "#b97d55",
    "#f2c6a0",
    "#6e452e",
    "#d9a077",
)
HEADING_COUNT, POSE_COUNT = 24, 3
_WALK_CYCLE = np.array([0, 1, 0, 2])  # poses
# The sheet has a row for each shirt, and a column for each heading and pose. Three more columns
# mark nodes: a ring for a claimed node, and a blanket for one that the park made, owned or vacant.
# The last two are the bubbles that show a mood.
RING, BLANKET, VACANT_BLANKET, PLEASED, FED_UP = (HEADING_COUNT * POSE_COUNT + n for n in range(5))
SPRITE_UNITS = 2.0  # a sprite's side, in the units that `paint_person` uses
_SPRITE_METRES = 2.5  # a sprite's side in the park: people are larger than life
_MIN_PIXELS, _MAX_PIXELS = 8, 72  # a sprite's side on the sheet


@lru_cache(maxsize=3)
def _sprite_sheet(side: int) -> QPixmap:
    sheet = QPixmap(side * (FED_UP + 1), side * len(SHIRT_COLOURS))
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for shirt in range(len(SHIRT_COLOURS)):
            for column in range(FED_UP + 1):
                scale = side / SPRITE_UNITS
                place = (column + 0.5) * side, (shirt + 0.5) * side
                painter.setTransform(QTransform(scale, 0, 0, scale, *place))
                if column < RING:
                    paint_person(painter, shirt, *divmod(column, POSE_COUNT))
                elif column >= PLEASED:
                    _paint_mood(painter, column == PLEASED)
                else:
                    _paint_owner_mark(painter, QColor(SHIRT_COLOURS[shirt]), column)
    return sheet


def paint_person(painter: QPainter, shirt: int, heading: int, pose: int) -> None:
    """Paint a visitor from above, at the origin. It leaves the painter rotated."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(with_alpha("black", 0.22))
    painter.drawEllipse(QPointF(0.13, 0.17), 0.56, 0.56)
    painter.rotate(360 * heading / HEADING_COUNT)
    swing, colour = (0, 0.3, -0.3)[pose], QColor(SHIRT_COLOURS[shirt])
    for side in (-1, 1):
        painter.setBrush(QColor("#33384a"))
        painter.drawEllipse(QPointF(0.14 + swing * side * 1.2, 0.2 * side), 0.26, 0.14)
        painter.setBrush(QColor(_SKIN_COLOURS[shirt]))
        painter.drawEllipse(QPointF(0.1 - swing * side, 0.6 * side), 0.17, 0.13)
    painter.setPen(pen(colour.darker(170), 0.06))
    painter.setBrush(colour)
    painter.drawEllipse(QPointF(), 0.36, 0.62)
    painter.setPen(Qt.PenStyle.NoPen)
    for x, radius, fill in ((0.14, 0.28, _SKIN_COLOURS[shirt]), (0, 0.3, _HAIR_COLOURS[shirt])):
        painter.setBrush(QColor(fill))
        painter.drawEllipse(QPointF(x, 0), radius, radius)


def _paint_owner_mark(painter: QPainter, colour: QColor, kind: int) -> None:
    if kind == RING:
        painter.setBrush(with_alpha(colour, 0.2))
        for tone, width in ((colour.darker(200), 0.27), (colour, 0.17)):
            painter.setPen(pen(tone, width))
            painter.drawEllipse(QPointF(), 0.74, 0.74)
        return
    painter.setPen(pen(with_alpha("white", 0.8), 0.07, Qt.PenStyle.SolidLine))
    painter.setBrush(with_alpha(colour, 0.55) if kind == BLANKET else with_alpha("white", 0.25))
    painter.drawRoundedRect(QRectF(-0.62, -0.62, 1.24, 1.24), 0.2, 0.2)


def _paint_mood(painter: QPainter, is_pleased: bool) -> None:
    """Paint a face in a bubble. Its mouth and brows tell the mood, as well as its colour."""
    colour = QColor("#ffdf4f" if is_pleased else "#ff7a5c")
    painter.setPen(pen(colour.darker(190), 0.07))
    painter.setBrush(colour)
    painter.drawEllipse(QPointF(-0.52, 0.66), 0.11, 0.11)
    painter.drawEllipse(QPointF(), 0.58, 0.58)
    painter.setPen(pen("#3a2a20", 0.11))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    mouth = QPainterPath(QPointF(-0.28, 0.12 if is_pleased else 0.32))
    mouth.quadTo(0, 0.5 if is_pleased else 0, 0.28, 0.12 if is_pleased else 0.32)
    painter.drawPath(mouth)
    for side in (-1, 1):
        outer = QPointF(0.19 * side, -0.22) if is_pleased else QPointF(0.32 * side, -0.25)
        painter.drawLine(outer, QPointF((0.19 if is_pleased else 0.13) * side, -0.1))


def draw_people(
    painter: QPainter,
    positions: Floats,
    numbers: NDArray[np.integer],
    headings: Floats,
    strides: NDArray[np.integer],
) -> None:
    """Draw the visitors with these numbers. Headings are in radians; a stride of 0 stands still."""
    turns = np.rint(headings * (HEADING_COUNT / math.tau)).astype(int) % HEADING_COUNT
    poses = 0 if appearance().reduce_motion else _WALK_CYCLE[strides % len(_WALK_CYCLE)]
    draw_sprites(painter, positions, numbers % len(SHIRT_COLOURS), turns * POSE_COUNT + poses)


def draw_sprites(
    painter: QPainter, positions: Floats, shirts: NDArray[np.integer], columns: NDArray[np.integer]
) -> None:
    """Draw a sprite at each position, from the sheet's row `shirts[i]` and column `columns[i]`.

    All are drawn in one call, from an array that is laid out as Qt's PixmapFragment is.
    """
    world, device = painter.worldTransform(), painter.device()
    density, size = device.devicePixelRatioF(), max(world.m11() * _SPRITE_METRES, _MIN_PIXELS)
    side = 2 * round(min(size, _MAX_PIXELS) * density / 2)
    pixels = positions * world.m11() + (world.dx(), world.dy())
    window = painter.window()
    shown = ((pixels > -size) & (pixels < (window.width() + size, window.height() + size))).all(
        axis=1
    )
    if not shown.any():
        return
    scale = size / side if size > _MAX_PIXELS else 1 / density
    fragments = np.empty((np.count_nonzero(shown), 10))
    fragments[:, :2] = np.rint(pixels[shown] * density) / density
    fragments[:, 2], fragments[:, 3] = columns[shown] * side, shirts[shown] * side
    fragments[:, 4:] = side, side, scale, scale, 0, 1
    painter.save()
    painter.setWorldTransform(QTransform())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, size > _MAX_PIXELS)
    first = Shiboken.wrapInstance(fragments.ctypes.data, QPainter.PixmapFragment)
    assert isinstance(first, QPainter.PixmapFragment)
    painter.drawPixmapFragments(first, len(fragments), _sprite_sheet(side))
    painter.restore()
