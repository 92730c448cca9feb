"""Painting what stands in a park: its attractions, with their names, and its scenery."""

import math
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from model.core.text import pluralise
from model.games.park.level import ANIMAL_KINDS, ParkLevel, Target
from model.games.park.outlines import drawn_footprint
from model.geometry.polygons import largest_disc
from play.games.park.art import Picture, draw_picture, own_image, picture_name, scenery_picture
from play.games.park.enclosures import enclosure_fills, enclosure_pictures
from play.games.park.fills import Fill, inset_fill, paint_fills, shape_path
from play.games.park.signs import paint_sign
from play.graphics.drawing import pen

_MIN_NAME_ZOOM = 4.5  # pixels to a metre
_MIN_DETAIL_ZOOM = 2.5  # below it, an enclosure shows only its ground and one animal


def _in_view(targets: Iterable[Target], exposed: QRectF, margin: float) -> list[Target]:
    near = exposed.adjusted(-margin, -margin, margin, margin)
    return [
        target
        for target in targets
        if not (shape := drawn_footprint(target)).is_empty
        and near.intersects(QRectF(QPointF(*shape.bounds[:2]), QPointF(*shape.bounds[2:])))
    ]


def paint_attractions(
    painter: QPainter,
    level: ParkLevel,
    zoom: float,
    exposed: QRectF,
    dark: bool,
    with_animals: bool,
) -> None:
    """Paint the attractions and the scenery. `paint_animals` can add animals that move."""
    for target in _in_view(level.targets, exposed, 3):
        footprint = drawn_footprint(target)
        if level.is_on_offer(target):
            _paint_plot(painter, target, exposed, dark)
        elif target.kind in ANIMAL_KINDS:
            fills = enclosure_fills(footprint, target.kind)
            paint_fills(painter, fills if zoom >= _MIN_DETAIL_ZOOM else fills[:1], exposed, dark)
            if target.picture or zoom < _MIN_DETAIL_ZOOM:
                _paint_picture(painter, target, 0.85)
            else:
                for picture in enclosure_pictures(footprint, target.kind):
                    if with_animals or not picture.is_animal:
                        draw_picture(painter, picture, dark)
        else:
            if target.footprint:
                paint_fills(painter, _plinth_fills(footprint), exposed, dark)
            _paint_picture(painter, target, 1)
    near = exposed.adjusted(-12, -12, 12, 12)
    for picture in sorted(scenery_picture(s) for s in level.scenery if near.contains(*s.at)):
        draw_picture(painter, picture, dark)


def paint_animals(painter: QPainter, level: ParkLevel, zoom: float, tick: float) -> None:
    """Paint the animals, each ambling a little way to and fro with rests in between."""
    for target in level.targets if zoom >= _MIN_DETAIL_ZOOM else ():
        if target.kind not in ANIMAL_KINDS or target.picture or level.is_on_offer(target):
            continue
        for y, x, name, size, *_ in filter(
            attrgetter("is_animal"), enclosure_pictures(drawn_footprint(target), target.kind)
        ):
            phase = tick / (30 + 7 * (x * 13 % 3)) + 5 * x + 3 * y
            along, is_mirrored = (
                max(-1.0, min(1.6 * math.sin(phase), 1.0)),
                math.cos(phase + 0.3) < 0,
            )
            hop = 0.03 * size * abs(math.sin(9 * phase)) if abs(along) < 1 else 0
            draw_picture(
                painter, Picture(y - hop, x + 0.14 * size * along, name, size, is_mirrored)
            )


@lru_cache(maxsize=1024)
def _plinth_fills(footprint: BaseGeometry) -> list[Fill]:
    return [inset_fill(footprint, 0, "#b9ae96"), inset_fill(footprint, 0.15, "#dcd5c3")]


@lru_cache(maxsize=1024)
def _picture_box(footprint: BaseGeometry) -> QRectF:
    """Return the footprint's box if it fills most of that, and else a square well inside it."""
    left, top, right, bottom = footprint.bounds
    if footprint.area > 0.75 * (right - left) * (bottom - top):
        return QRectF(left, top, right - left, bottom - top)
    (x, y), radius = largest_disc(footprint)
    return QRectF(x - radius, y - radius, 2 * radius, 2 * radius)


def _paint_picture(painter: QPainter, target: Target, share: float) -> None:
    """Paint a target's one picture, over this share of the room that it has."""
    box = _picture_box(drawn_footprint(target))
    if target.picture and not (image := own_image(target.picture)).isNull():
        size = QSizeF(image.size()).scaled(box.size() * share, Qt.AspectRatioMode.KeepAspectRatio)
        fitted = QRectF(QPointF(), size)
        fitted.moveCenter(box.center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(fitted, image)
    else:
        side, centre = share * min(box.width(), box.height()), box.center()
        draw_picture(painter, Picture(centre.y(), centre.x(), picture_name(target.kind), side))


def _paint_plot(painter: QPainter, target: Target, exposed: QRectF, dark: bool) -> None:
    """Paint bare earth inside a tape, with a faint picture of what could be built there."""
    footprint = drawn_footprint(target)
    paint_fills(painter, [inset_fill(footprint, 0, "#c2a074")], exposed, dark)
    painter.strokePath(shape_path(footprint), pen("white", 0.2))
    painter.strokePath(shape_path(footprint), pen("#e2483d", 0.2, Qt.PenStyle.DashLine))
    painter.setOpacity(0.45)
    _paint_picture(painter, target, 0.7)
    painter.setOpacity(1)


def paint_names(painter: QPainter, level: ParkLevel, zoom: float, exposed: QRectF) -> None:
    for target in _in_view(level.targets, exposed, 14) if zoom >= _MIN_NAME_ZOOM else ():
        paint_name(painter, level, target, zoom)


def paint_name(painter: QPainter, level: ParkLevel, target: Target, zoom: float) -> None:
    """Paint a target's name above its footprint, or below it if its spot is at the top."""
    if zoom < _MIN_NAME_ZOOM or (footprint := drawn_footprint(target)).is_empty:
        return
    (left, top, right, bottom), size = footprint.bounds, max(0.8, 10 / zoom)
    out = 0.45 * size if target.footprint else 0.6
    x, y = (left + right) / 2, bottom + out if target.y < top + (bottom - top) / 4 else top - out
    paint_sign(painter, QPointF(x, y), target.name, size)
    if level.is_on_offer(target):
        price = f"Buy: {pluralise(target.price, 'coin')}"
        paint_sign(painter, QPointF(x, bottom - 1.3 * size - 0.3), price, size, "#ffd94d")
        paint_sign(painter, QPointF(x, top + 1.3 * size + 0.3), f"{target.appeal}% want it", size)
