"""The scene that draws a track: the sheet, the road, the grid and the markings."""

import math
from collections.abc import Collection
from functools import cached_property

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from model.games.racetrack.geometry.drafts import borders_within, changed_box
from model.games.racetrack.geometry.surface import borders_of, surface_key
from model.games.racetrack.level import Gate, RacetrackLevel, patch_shapes
from model.geometry.splines import FloatArray, distances_along, interpolate
from play.games.racetrack.ground import MARGIN, GroundLayer
from play.games.racetrack.labels import draw_label
from play.games.racetrack.layer import TrackLayer
from play.games.racetrack.patches import PatchPainter
from play.graphics.array_paths import boxes_in_view, path_through, rect_edges, trim_ring_to_view
from play.graphics.drawing import draw_arrow, draw_text, hairline_pen, is_raster, pen, polygon
from play.graphics.scene import LevelScene
from play.ui.theme import Theme, with_alpha


class RacetrackScene(LevelScene):
    """A track as four layers, each repainted only when its part of the level changes."""

    reports_changes = True
    unit = "square"

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.level = RacetrackLevel()
        self._margin = MARGIN
        self.paper = GroundLayer(self)
        self.paper.show_sheet(self.sheet(), self.level.ground)
        self.patches = PatchPainter()
        self.road = _RoadLayer(self)
        self.grid = _GridLayer(self)
        self.markings = _MarkingsLayer(self)

    def show_level(self, level: RacetrackLevel, draft: bool = False) -> None:
        before, self.level = self.level, level
        # Kerbs are spaced along the whole border, so they would all crawl while it is dragged.
        same_surface = surface_key(level) == surface_key(before)
        self.road.show_kerbs(not draft or (same_surface and self.road.has_kerbs))
        if not same_surface or patch_shapes(level) != patch_shapes(before):
            self._show_surface(before, level, draft)
        elif self.road.moving and not draft:
            self.road.show_surface(level)
            self.road.update()
        self.paper.show_sheet(self.sheet(), level.ground)
        if (level.width, level.height) != (before.width, before.height):
            self.grid.update()
        if replace(level, shapes=()) != replace(before, shapes=()):
            self.markings.update()

    def show_bare(self, level: RacetrackLevel) -> None:
        self.show_level(level)
        self.grid.hide()
        self.markings.hide()
        self._margin = 0

    def _show_surface(self, before: RacetrackLevel, level: RacetrackLevel, draft: bool) -> None:
        """Show a changed surface. If a drag only reshaped it, repaint just the part that moved."""
        old_sizes, sizes = ((len(each.shapes), each.width, each.height) for each in (before, level))
        if draft and sizes == old_sizes:
            pairs = enumerate(zip(before.shapes, level.shapes, strict=True))
            changed = {number: (old, new) for number, (old, new) in pairs if old != new}
            self.road.show_surface(level, moving=changed.keys())
            left, top, right, bottom = changed_box(changed.values())
            self.area_changed.emit(QRectF(left, top, right - left, bottom - top))
        else:
            self.road.show_surface(level)
            self.road.update()

    def prepare_for_screen(self) -> None:
        for layer in (self.paper, self.grid, self.markings):
            layer.enable_cache()

    def sheet(self) -> QRectF:
        """Return the rectangle of the grid, in squares, without the margin round it."""
        return QRectF(0, 0, self.level.width, self.level.height)

    def extent(self) -> QRectF:
        return self.sheet().adjusted(-self._margin, -self._margin, self._margin, self._margin)

    def show_grid(self, shown: bool) -> None:
        self.grid.setVisible(shown)


class _Borders:
    """Closed borders of a track, with the path and the kerb blocks that are made from them."""

    def __init__(self, rings: list[FloatArray]) -> None:
        self.rings, self.path = rings, path_through(rings)

    @cached_property
    def kerbs(self) -> FloatArray:
        return np.vstack([np.empty((0, 5, 2)), *map(_kerb_blocks, self.rings)])

    def stretches_in(self, view: QRectF) -> QPainterPath:
        """Return the stretches that reach into the view."""
        if view.contains(self.path.controlPointRect()):
            return self.path
        return path_through(run for ring in self.rings for run in _visible_runs(ring, view))


class _RoadLayer(TrackLayer):
    """Draws the track's surface, its patches, its kerbs and its border."""

    def __init__(self, scene: RacetrackScene) -> None:
        super().__init__(scene, 1)
        self._patches = scene.patches
        self.has_kerbs = True
        self.is_filled = True
        self.show_surface(scene.level)

    def show_kerbs(self, shown: bool) -> None:
        if shown != self.has_kerbs:
            self.has_kerbs = shown
            self.update()

    def show_surface(self, level: RacetrackLevel, moving: Collection[int] = ()) -> None:
        """Take the level's surface. The caller asks for the repaint.

        `moving` has the indices of the shapes that are being dragged. While there are any, the
        track's borders are worked out only where they are painted.
        """
        self._level, self.moving = level, moving
        self._whole = None if moving else _Borders(borders_of(level))

    @property
    def borders(self) -> _Borders:
        """The borders of the whole track."""
        self._whole = self._whole or _Borders(borders_of(self._level))
        return self._whole

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        margin = max(1, 2 / zoom)  # for kerbs and lines that lie just outside and reach in
        view = exposed.adjusted(-margin, -margin, margin, margin)
        sheet = QRectF(0, 0, self._level.width, self._level.height)
        if self._whole or view.contains(sheet):
            borders = self.borders
        else:
            borders = _Borders(borders_within(self._level, rect_edges(view), self.moving))
        surface = borders.path
        if not is_raster(painter):  # or every page of a PDF would hold the whole track
            surface = path_through(trim_ring_to_view(ring, view) for ring in borders.rings)
        # The border covers the fill's edge, so the fill needs no antialiasing: half the cost.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self.is_filled:
            painter.fillPath(surface, QColor(self.colours.road))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._patches.paint(painter, self.theme, self._level, surface, view)
        if self.has_kerbs and zoom >= 4:  # below that they are specks
            kerbs = borders.kerbs
            near = kerbs[boxes_in_view(kerbs[:, 0], kerbs[:, 2], view)]
            blocks = path_through([near])
            blocks.setFillRule(Qt.FillRule.WindingFill)  # they overlap at a sharp point
            painter.fillPath(blocks, with_alpha(self.colours.kerb, 0.9))
        width = min(max(1.3, zoom * 0.11), 3.5)
        is_wide = width > 2 or not is_raster(painter)
        # Picking the stretches in view takes longer than a few hundred hairlines do.
        is_short = not is_wide and borders.path.elementCount() < 400
        line = borders.path if is_short else borders.stretches_in(view)
        if is_wide:
            painter.strokePath(line, QPen(QColor(self.colours.ink), width / zoom))
            return
        # A wide line round a whole circuit takes most of a frame; hairlines side by side do not.
        painter.setPen(hairline_pen(painter, self.colours.ink))
        shift = (width - 0.8) / 2 / zoom
        for dx, dy in ((-shift, -shift), (shift, -shift), (0, shift)):
            painter.drawPath(line.translated(dx, dy))


def _visible_runs(ring: FloatArray, view: QRectF) -> list[FloatArray]:
    """Return each unbroken run of a ring's points whose edges reach into the view."""
    seen = boxes_in_view(ring[:-1], ring[1:], view)
    changes = np.flatnonzero(np.diff(seen, prepend=False, append=False))
    runs = [ring[first : last + 1] for first, last in changes.reshape(-1, 2)]
    if len(runs) > 1 and seen[0] and seen[-1]:  # or two line ends would show where the ring begins
        runs[0] = np.concatenate([runs.pop(), runs[0][1:]])
    return runs


def _kerb_blocks(ring: FloatArray) -> FloatArray:
    """Return kerb blocks on the grass inside each tight bend, as closed outlines of five points."""
    along = distances_along(ring)
    count = 2 * int(along[-1] / 1.8)
    if count < 12:
        return np.empty((0, 5, 2))
    points = interpolate(np.linspace(0, along[-1], count, endpoint=False), along, ring)
    first = np.arange(0, count, 2)
    here = points[first]
    ahead, behind = points[(first + 3) % count] - here, here - points[first - 3]
    turn = np.arctan2(
        behind[:, 0] * ahead[:, 1] - behind[:, 1] * ahead[:, 0], (behind * ahead).sum(axis=1)
    )
    start, end = here[turn < -0.2], points[first[turn < -0.2] + 1]
    out = (end - start)[:, ::-1] * (0.6, -0.6)
    corners = [start, end, end + out, start + out, start]
    return np.stack(corners, axis=1)


class _GridLayer(TrackLayer):
    """Draws the grid, with every fifth line stronger."""

    def __init__(self, scene: RacetrackScene) -> None:
        super().__init__(scene, 2)
        self._track_scene = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        area = exposed & self._track_scene.sheet()
        if area.isEmpty():
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for step, strength in ((1, 0.2), (5, 0.16)):
            # Lines fade out before they are dense enough to tint the whole sheet.
            alpha = strength * min(1.0, (zoom * step - 3) / 6)
            if alpha < 0.03:
                continue
            xs = range(math.ceil(area.left() / step) * step, int(area.right()) + 1, step)
            ys = range(math.ceil(area.top() / step) * step, int(area.bottom()) + 1, step)
            painter.setPen(hairline_pen(painter, with_alpha(self.colours.grid, alpha)))
            painter.drawLines(
                [QLineF(x, area.top(), x, area.bottom()) for x in xs]
                + [QLineF(area.left(), y, area.right(), y) for y in ys]
            )


class _MarkingsLayer(TrackLayer):
    """Draws the labels, the start line and checkpoints, and a sprint's start and finish."""

    def __init__(self, scene: RacetrackScene) -> None:
        super().__init__(scene, 3)
        self._track_scene = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        level = self._track_scene.level
        for label in level.labels:
            draw_label(painter, label, with_alpha(self.colours.ink, 0.8))
        if level.kind == "sprint":
            self._draw_sprint_ends(painter, level, zoom)
            return
        for number, gate in enumerate(level.checkpoints, 1):
            box, margin = polygon([gate.left, gate.right]).boundingRect(), 2 + 30 / zoom
            if exposed.intersects(box.adjusted(-margin, -margin, margin, margin)):
                self._draw_checkpoint(painter, gate, number, zoom)
        if level.start_line:
            self._draw_chequered_line(painter, level.start_line, zoom)

    def _draw_chequered_line(self, painter: QPainter, gate: Gate, zoom: float) -> None:
        line = QLineF(QPointF(*gate.left), QPointF(*gate.right))
        if not line.length():
            return
        count = max(2, round(line.length() / max(0.5, 3.5 / zoom)))
        size = line.length() / count
        painter.save()
        painter.translate(line.p1())
        painter.rotate(-line.angle())  # x runs along the line now, and the race towards -y
        painter.fillRect(QRectF(0, -size, line.length(), 2 * size), QColor("#ffffff"))
        for n in range(count):
            painter.fillRect(QRectF(n * size, -size * (n % 2), size, size), QColor("#1a2033"))
        length, middle = max(3.0, 16 / zoom), line.length() / 2
        painter.setPen(pen(with_alpha(self.colours.ink, 0.55), max(0.2, 1.6 / zoom)))
        tail = -size - length / 3
        draw_arrow(painter, QPointF(middle, tail), QPointF(middle, tail - length), length / 2.8)
        painter.restore()

    def _draw_checkpoint(self, painter: QPainter, gate: Gate, number: int, zoom: float) -> None:
        line = QLineF(QPointF(*gate.left), QPointF(*gate.right))
        if not line.length():
            return
        colour = with_alpha(self.colours.ink, 0.5)
        painter.setPen(pen(colour, 0.09) if zoom > 14 else hairline_pen(painter, colour))
        # Dashes of our own, because Qt writes a thin pen's to SVG at the wrong size.
        count = min(math.ceil(line.length() / max(0.6, 6 / zoom)), 200)
        ends = [(n / (count - 0.4), (n + 0.6) / (count - 0.4)) for n in range(count)]
        painter.drawLines([QLineF(line.pointAt(start), line.pointAt(end)) for start, end in ends])
        size = max(1.0, 10 / zoom)
        onward = QPointF(*gate.forward) / line.length() * size
        draw_arrow(painter, line.center(), line.center() + onward, size / 2)
        beside = line.pointAt(-0.9 * size / line.length())
        room = self._track_scene.sheet().adjusted(size / 2, size / 2, -size / 2, -size / 2)
        if not room.contains(beside):
            beside = line.pointAt(1 + 0.9 * size / line.length())  # paper would cut it off
        draw_text(painter, beside, str(number), size * 1.1, with_alpha(self.colours.ink, 0.7))

    def _draw_sprint_ends(self, painter: QPainter, level: RacetrackLevel, zoom: float) -> None:
        if level.finish_line:
            self._draw_chequered_line(painter, level.finish_line, zoom)
        light, dark = QPainterPath(), QPainterPath()
        for x, y in () if level.finish_line else level.finishes:
            light.addRect(x - 0.5, y - 0.5, 1, 1)
            dark.addRect(x - 0.5, y - 0.5, 0.5, 0.5)
            dark.addRect(x, y, 0.5, 0.5)
        painter.fillPath(light, with_alpha("#ffffff", 0.8))
        painter.fillPath(dark, with_alpha("#1a2033", 0.7))
        painter.setPen(pen(self.theme.good, max(0.09, 1 / zoom)))
        painter.setBrush(with_alpha(self.theme.good, 0.25))
        for x, y in level.starts:
            painter.drawRect(QRectF(x - 0.4, y - 0.4, 0.8, 0.8))
