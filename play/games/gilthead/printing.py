"""Printing a Gilthead level: its blueprints, with the scoring table."""

from functools import partial
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.core.analysis import Analysis
from model.games.gilthead.blocks import COLOUR_NAMES, STRENGTHS
from model.games.gilthead.level import LEGS, GiltheadLevel
from model.games.gilthead.pattern_book import PATTERN_BOOK
from model.games.gilthead.patterns import PATTERN_MARKS
from play.games.gilthead import text
from play.games.gilthead.blocks import block_rect, silhouette
from play.games.gilthead.drawing import BLUEPRINT_RECT, slot_centre, table_top_rect
from play.games.gilthead.scene import GiltheadScene, blueprint_origin
from play.graphics.drawing import draw_text, pen
from play.printing.sheets import INK, PENCIL, PrintSheet, html_table, scene_painter
from play.ui.theme import LIGHT


def print_sheets(level: GiltheadLevel, analysis: Analysis, save_ink: bool) -> list[PrintSheet]:
    """Return the level's one sheet. With `save_ink`, it has only outlines, and no river."""
    scene = GiltheadScene(LIGHT)
    scene.show_level(level)
    html = (
        "<p><b>Gilthead.</b> Below its pass strength a table scores nothing. Otherwise it scores "
        "its blocks' values, doubled as below, times its strength over par if that is more. "
        f"Strengths, from thin concave to thick convex: {', '.join(map(str, STRENGTHS.values()))}; "
        f"negative with a knothole. Values, from 1 to 8: {', '.join(COLOUR_NAMES)}. Cedar has "
        "strength 1 and value 10, and matches anything; a fish has 10 and 1, and spoils.</p>"
    ) + html_table(
        ("For", "Doublings"),
        ("A leg of one colour; of one pair", "1/2; 1/4"),
        ("A row of one shape; of one profile", "2/height; 1/height"),
        ("All legs, or all rows; if any is a half match", "1; 1/2"),
        ("Each cedar; a target in a matched row; 2.5 s a block", "1/12; 1/4; 1/4"),
        *(
            (f"{name}: {meaning}", PATTERN_MARKS[name] - 1)
            for name, (meaning, _) in PATTERN_BOOK.items()
        ),
    )
    area = scene.extent().adjusted(0, 0, 0, -2.4 if save_ink else 0)
    paint = partial(_paint_outlines, level) if save_ink else scene_painter(scene)
    return [PrintSheet("Blueprints and scoring", area, paint, html, max_scale=12)]


def _paint_outlines(level: GiltheadLevel, painter: QPainter, part: QRectF) -> None:
    for number, blueprint in enumerate(level.blueprints):
        painter.save()
        painter.translate(blueprint_origin(number))
        painter.setPen(pen(PENCIL, 0.02))
        slots = product(range(LEGS), range(blueprint.height))
        painter.drawRects(
            [
                BLUEPRINT_RECT,
                table_top_rect(blueprint),
                *(block_rect(slot_centre(*each)) for each in slots),
            ]
        )
        for row, leg, size in blueprint.targets:
            outline = silhouette(size).translated(slot_centre(leg, blueprint.height - 1 - row))
            painter.strokePath(outline, pen(INK, 0.05))
        caption = text.blueprint_caption(number, blueprint)
        draw_text(painter, QPointF(0, BLUEPRINT_RECT.top() + 0.33), caption, 0.36, QColor(INK))
        painter.restore()
