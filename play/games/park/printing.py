"""Printing a park's plan, with its legend."""

from functools import partial

import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from shapely.geometry.base import BaseGeometry

from model.core.analysis import Analysis
from model.games.park.level import ParkLevel
from model.games.park.outlines import drawn_footprint, drawn_shape, scenery_shape
from play.games.park.fills import shape_path
from play.games.park.scene import ParkScene
from play.games.park.terrain import SURFACE_COLOURS
from play.graphics.array_paths import rect_edges
from play.graphics.drawing import draw_text, pen
from play.printing.sheets import INK, PENCIL, PrintSheet, html_table, scene_painter
from play.ui.theme import LIGHT

_MIN_SCALE = 1.9  # millimetres to a metre, at which names can still be read
_MAX_LABEL_REACH = 16  # metres from a target to the far end of its name, at the most


def print_sheets(level: ParkLevel, analysis: Analysis, save_ink: bool) -> list[PrintSheet]:
    """Return the one sheet of a park: in colour, or as a line drawing to save ink."""
    scene = ParkScene(LIGHT)
    scene.show_level(level)
    area = scene.extent()
    surfaces = dict.fromkeys(each.surface for each in level.areas if not save_ink)
    keys = [f"<span style='color:{SURFACE_COLOURS[name]}'>■</span> {name}" for name in surfaces]
    keys += ["numbered rings: where a visitor stands at a target", "small rings: free nodes"]
    keys += ["IN and OUT: the gates" if save_ink else "green arrows: entrances; red: exits"]
    targets = [
        (number, each.name, each.kind, f"{each.shortest:g} to {each.longest:g} s")
        for number, each in enumerate(level.targets, 1)
    ]
    legend = (
        f"<p><b>Legend.</b> {'; '.join(keys)}.</p><p>{level.arrivals:g} visitors arrive a minute "
        f"for {level.closing} minutes, in the {level.mode} mode. The plan is {area.width():.0f} by "
        f"{area.height():.0f} metres.</p>"
        f"{html_table(('No.', 'Target', 'Kind', 'A look'), *targets)}"
    )
    paint = (
        partial(_paint_line_drawing, level, _visible_areas(level))
        if save_ink
        else scene_painter(scene)
    )
    return [PrintSheet("Plan", area, paint, legend, _MIN_SCALE, 8)]


def _visible_areas(level: ParkLevel) -> list[tuple[str, BaseGeometry]]:
    """Return each area's surface, and the part of it that later areas leave uncovered."""
    covered: BaseGeometry = shapely.Polygon()
    visible = []
    for area in reversed(level.areas):
        whole = drawn_shape(area)
        visible.append((str(area.surface), whole - covered))
        covered |= whole
    return visible


def _paint_line_drawing(
    level: ParkLevel, areas: list[tuple[str, BaseGeometry]], painter: QPainter, part: QRectF
) -> None:
    near = part.adjusted(-_MAX_LABEL_REACH, -_MAX_LABEL_REACH, _MAX_LABEL_REACH, _MAX_LABEL_REACH)
    page = shapely.box(*rect_edges(near))
    for surface, shape in areas:
        if not shape.intersects(page):
            continue
        painter.strokePath(shape_path(shape & page), pen(PENCIL, 0.08))
        if shape.area > 6 and surface not in ("lawn", "fence"):
            at = shape.point_on_surface()
            draw_text(painter, QPointF(at.x, at.y), surface, 0.8, QColor(PENCIL))
    painter.setPen(pen(INK, 0.08))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for position in level.free_nodes:
        if near.contains(*position):
            painter.drawEllipse(QPointF(*position), 0.4, 0.4)
    for number, target in enumerate(level.targets, 1):
        for spot in filter(lambda spot: near.contains(*spot), target.spots):
            painter.drawEllipse(QPointF(*spot), 0.8, 0.8)
            draw_text(painter, QPointF(*spot), str(number), 1, QColor(INK))
        if (footprint := drawn_footprint(target)).intersects(page):
            if level.solid or target.footprint:
                painter.drawPath(shape_path(footprint))
            draw_text(
                painter, QPointF(*target.attraction_centre), target.name[:24], 0.9, QColor(INK)
            )
    for scenery in filter(lambda scenery: near.contains(*scenery.at), level.scenery):
        painter.strokePath(shape_path(scenery_shape(scenery)), pen(PENCIL, 0.08))
    for word, gates in (("IN", level.entrances), ("OUT", level.exits)):
        for x, y in filter(lambda gate: near.contains(*gate), gates):
            painter.drawRect(QRectF(x - 1.2, y - 0.8, 2.4, 1.6))
            draw_text(painter, QPointF(x, y), word, 0.9, QColor(INK))
