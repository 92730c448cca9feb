"""Printing a Gilthead level: its blueprints with the scoring table, and a recorded win."""

from functools import partial, reduce
from itertools import product
from operator import or_

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTransform

from model.core.analysis import Analysis
from model.core.errors import Refused
from model.files.proof import replay_proof
from model.games.gilthead.blocks import (
    CEDAR,
    COLOUR_NAMES,
    COLOURS,
    STRENGTHS,
    Block,
    has_knothole,
    is_ordinary,
    size_of,
)
from model.games.gilthead.goal import is_won
from model.games.gilthead.level import LEGS, GiltheadLevel
from model.games.gilthead.pattern_book import PATTERN_BOOK
from model.games.gilthead.patterns import PATTERN_MARKS, Legs
from model.games.gilthead.state import ShopState
from play.games.gilthead import text
from play.games.gilthead.blocks import block_rect, silhouette
from play.games.gilthead.drawing import (
    BLUEPRINT_RECT,
    paint_legs,
    paint_table_top,
    slot_centre,
    table_top_rect,
)
from play.games.gilthead.scene import LISTED_SCALE, GiltheadScene, LevelLayout, blueprint_origin
from play.graphics.drawing import draw_text, pen
from play.printing.sheets import INK, PENCIL, PrintSheet, html_table, html_text, scene_painter
from play.ui.theme import LIGHT


def print_sheets(level: GiltheadLevel, analysis: Analysis, save_ink: bool) -> list[PrintSheet]:
    """Return the level's sheet, and any answer. With `save_ink`, blocks are outlines."""
    scene = GiltheadScene(LIGHT)
    scene.show_level(level)
    order = f"<p><b>{text.describe_goal(level)}</b> {html_text(level.notes)}</p>"
    letters = ", ".join(
        f"{c.upper()} {name}" for c, name in zip(COLOURS, COLOUR_NAMES, strict=True)
    )
    has_letters = save_ink and (
        level.river_list or level.bench or any(b.blocks for b in level.blueprints)
    )
    html = (order if level.has_goal else "") + (
        f"<p>{letters}; ● is a knothole.</p>" if has_letters else ""
    )
    html += (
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
        ("Each cedar", "1/12"),
        ("Each target met in a matched row, and finishing in 2.5 s a block", "1/4"),
        *(
            (f"{name}: {meaning}", PATTERN_MARKS[name] - 1)
            for name, (meaning, _) in PATTERN_BOOK.items()
            if name in level.goal_patterns or not level.goal_patterns
        ),
    )
    area = scene.extent()
    if save_ink and not level.river_list:
        area = area.adjusted(0, 0, 0, -scene.layout.water.height())
    paint = partial(_paint_outlines, level, scene.layout) if save_ink else scene_painter(scene)
    sheet = PrintSheet("Blueprints and scoring", area, paint, html, max_scale=12)
    return [sheet, *_answer_sheets(level, save_ink)]


def _answer_sheets(level: GiltheadLevel, save_ink: bool) -> list[PrintSheet]:
    """Return a sheet with the tables of the level's proof, if that wins its goal."""
    try:
        shop: ShopState = replay_proof(level).state.shop
    except Refused:  # there is none, or it no longer fits
        return []
    if not (level.has_goal and is_won(shop)):
        return []

    def paint(painter: QPainter, part: QRectF) -> None:
        for number, (blueprint, table) in enumerate(
            zip(level.blueprints, shop.verdicts, strict=True)
        ):
            painter.save()
            painter.translate(blueprint_origin(number))
            legs = tuple(zip(*reversed(table.rows), strict=True))
            if save_ink:
                _paint_legs_in_outline(painter, legs)
            else:
                paint_legs(painter, legs)
                paint_table_top(painter, table_top_rect(blueprint))
            painter.restore()

    area = reduce(
        or_, (BLUEPRINT_RECT.translated(blueprint_origin(n)) for n in range(len(shop.verdicts)))
    )
    return [PrintSheet(f"A win of {shop.score:,} points", area, paint, max_scale=9, is_answer=True)]


def _paint_legs_in_outline(painter: QPainter, legs: Legs) -> None:
    for leg, blocks in enumerate(legs):
        for up, block in enumerate(blocks):
            _paint_block_in_outline(painter, block, slot_centre(leg, up))


def _paint_block_in_outline(
    painter: QPainter, block: Block, centre: QPointF, scale: float = 1
) -> None:
    caption = "cedar" if block == CEDAR else "fish"
    if is_ordinary(block):
        outline = QTransform.fromScale(scale, scale).map(silhouette(size_of(block)))
        painter.strokePath(outline.translated(centre), pen(INK, 0.025))
        caption = block[1].upper() + ("●" if has_knothole(block) else "")
    draw_text(painter, centre, caption, 0.28 * scale, QColor(INK))


def _paint_outlines(
    level: GiltheadLevel, layout: LevelLayout, painter: QPainter, part: QRectF
) -> None:
    for place, block in enumerate(level.bench):
        _paint_block_in_outline(painter, block, layout.bench_centre(place))
    for index, block in enumerate(level.river_list):
        _paint_block_in_outline(painter, block, layout.list_centre(index), LISTED_SCALE)
    river = layout.water if level.river_list else None
    for box, caption in ((layout.bench, "Workbench"), (river, text.river_caption(level))):
        if box:
            painter.setPen(pen(PENCIL, 0.02))
            painter.drawRect(box)
            draw_text(
                painter, QPointF(box.center().x(), box.top() + 0.27), caption, 0.26, QColor(INK)
            )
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
        _paint_legs_in_outline(painter, blueprint.blocks)
        caption = text.blueprint_caption(number, blueprint)
        draw_text(painter, QPointF(0, BLUEPRINT_RECT.top() + 0.33), caption, 0.36, QColor(INK))
        painter.restore()
