"""Printing a Gilthead level: its blueprints, with the scoring table."""

from functools import partial
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.game import Analysis
from model.gilthead.blocks import COLOUR_NAMES, STRENGTHS
from model.gilthead.book import BOOK
from model.gilthead.level import LEGS, Workshop
from model.gilthead.patterns import MARKS
from play.gilthead.blocks import room_at, silhouette
from play.gilthead.scene import ShopScene, origin_of
from play.gilthead.sheet import SHEET, slot, top_of
from play.look import LIGHT
from play.paper.plates import INK, PENCIL, Plate, painted, table
from play.strokes import draw_text, pen


def plates_of(level: Workshop, analysis: Analysis, save_ink: bool) -> list[Plate]:
    """Return the level's one sheet. With `save_ink`, it has only outlines, and no river."""
    scene = ShopScene(LIGHT)
    scene.show_level(level)
    html = (
        "<p><b>Gilthead.</b> Below its pass strength a table scores nothing. Otherwise it scores "
        "its blocks' values, doubled as below, times its strength over par if that is more. "
        f"Strengths, from thin concave to thick convex: {', '.join(map(str, STRENGTHS.values()))}; "
        f"negative with a knothole. Values, from 1 to 8: {', '.join(COLOUR_NAMES)}. Cedar has "
        "strength 1 and value 10, and matches anything; a fish has 10 and 1, and spoils.</p>"
    ) + table(
        ("For", "Doublings"),
        ("A leg of one colour; of one pair", "1/2; 1/4"),
        ("A row of one shape; of one profile", "2/height; 1/height"),
        ("All legs, or all rows; if any is a half match", "1; 1/2"),
        ("Each cedar; a target in a matched row; 2.5 s a block", "1/12; 1/4; 1/4"),
        *((f"{name}: {meaning}", MARKS[name] - 1) for name, (meaning, _) in BOOK.items()),
    )
    area = scene.extent().adjusted(0, 0, 0, -2.4 if save_ink else 0)
    paint = partial(_paint_lines, level) if save_ink else painted(scene)
    return [Plate("Blueprints and scoring", area, paint, html, most=12)]


def _paint_lines(level: Workshop, painter: QPainter, part: QRectF) -> None:
    for number, blueprint in enumerate(level.blueprints):
        painter.save()
        painter.translate(origin_of(number))
        painter.setPen(pen(PENCIL, 0.02))
        slots = product(range(LEGS), range(blueprint.height))
        painter.drawRects([SHEET, top_of(blueprint), *(room_at(slot(*each)) for each in slots)])
        for row, leg, size in blueprint.targets:
            outline = silhouette(size).translated(slot(leg, blueprint.height - 1 - row))
            painter.strokePath(outline, pen(INK, 0.05))
        caption = f"{number + 1} · pass {blueprint.passing} · par {blueprint.par}"
        draw_text(painter, QPointF(0, SHEET.top() + 0.33), caption, 0.36, QColor(INK))
        painter.restore()
