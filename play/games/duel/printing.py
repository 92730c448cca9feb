"""The printed kit for playing on paper: the Game Master's map, two blank boards, and tokens."""

from functools import partial

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.core.analysis import Analysis
from model.games.duel.grid import LIGHT, OBSTACLE, OUTSIDE
from model.games.duel.hexes import AxialBox, Fields, Top, centres
from model.games.duel.level import DuelLevel
from play.games.duel.shapes import bounding_rect, fields_in, hexagons_path
from play.graphics.drawing import draw_text, pen
from play.printing.sheets import INK, PENCIL, PrintSheet, html_table
from play.ui.theme import LIGHT as DAY

_MIN_FIELD_MM, _MAX_FIELD_MM, _TOKEN_MM = 12.0, 18.0, 11.5  # millimetres
_GOLD, _TOKENS_PER_ROW, _MAX_POINT_TOKENS = "#ffd45e", 15, 190
_SEAT_COLOURS = (DAY.seat_colour("blue"), DAY.seat_colour("red"))


def print_sheets(level: DuelLevel, analysis: Analysis, save_ink: bool) -> list[PrintSheet]:
    """Return the kit's sheets. A player's board shows only the public bounding box (D8)."""
    box, lights = level.grid.box, int((level.grid.codes == LIGHT).sum())
    fields = box.fields_where(box.inside_mask())
    area = bounding_rect(fields, level.top, 0.65)
    outline = shapely.MultiPoint(centres(fields, level.top)).convex_hull.buffer(0.58)
    board = partial(PrintSheet, min_scale=_MIN_FIELD_MM, max_scale=_MAX_FIELD_MM, content=outline)
    blank, tokens = partial(_paint_board, box, level.top), _tokens(level, lights)
    token_area = QRectF(-0.5, -0.5, _TOKENS_PER_ROW, -(-len(tokens) // _TOKENS_PER_ROW))
    cut_out = partial(_paint_tokens, tokens, save_ink)
    title, rules = "Tokens to cut out, and the rules", _rules_html(level)
    return [
        board("For the Game Master alone", area, partial(_paint_map, level, save_ink)),
        *(board(f"Player {n}'s board", area, blank) for n in (1, 2)),
        PrintSheet(title, token_area, cut_out, rules, _TOKEN_MM, _TOKEN_MM, is_tokens=True),
    ]


def _fields_within(box: AxialBox, top: Top, part: QRectF) -> Fields:
    fields = fields_in(part, top, 0.7)
    return np.asarray(fields[box.values_at(box.inside_mask().astype(np.uint8), fields) != 0])


def _field_label(column: int, row: int) -> str:
    """Return a field's printed label, such as "C7"."""
    letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
    return f"{letters}{row + 1}"


def _paint_board(box: AxialBox, top: Top, painter: QPainter, part: QRectF) -> None:
    fields = _fields_within(box, top, part)
    middles = centres(fields, top)
    painter.strokePath(hexagons_path(middles, top), pen(PENCIL, 0.015))
    for (q, r), (x, y) in zip(fields.tolist(), middles.tolist(), strict=True):
        draw_text(
            painter, QPointF(x, y - 0.32), _field_label(q - box.q, r - box.r), 0.16, QColor(PENCIL)
        )


def _paint_map(level: DuelLevel, save_ink: bool, painter: QPainter, part: QRectF) -> None:
    grid, top = level.grid, level.top
    fields = _fields_within(grid.box, top, part)
    codes, middles = grid.box.values_at(grid.codes, fields), centres(fields, top)
    for code, fill, size in ((OUTSIDE, "#e6e7eb", 0.2), (OBSTACLE, "#474d5c", 0.5)):
        if save_ink:
            painter.strokePath(hexagons_path(middles[codes == code], top, size), pen(INK, size / 6))
        else:
            painter.fillPath(hexagons_path(middles[codes == code], top), QColor(fill))
    _paint_board(grid.box, top, painter, part)
    for x, y in middles[codes == LIGHT].tolist():
        _paint_token(painter, QPointF(x, y + 0.08), 0.27, "✦", QColor(_GOLD), save_ink)
    for seat, start in enumerate(grid.starts):
        for x, y in [centres(start, top)] if start else ():
            _paint_token(
                painter, QPointF(x, y + 0.08), 0.29, str(seat + 1), _SEAT_COLOURS[seat], save_ink
            )


def _tokens(level: DuelLevel, lights: int) -> list[tuple[str, QColor]]:
    """Return each token's mark and colour.

    Each player stands on all three boards, and each light may show on all three.
    """
    own = [(mark, _SEAT_COLOURS[seat]) for seat in (0, 1) for mark in [str(seat + 1)] * 3 + ["⊕"]]
    return own + [("✦", QColor(_GOLD))] * min(
        3 * lights + sum(level.points_at_start), _MAX_POINT_TOKENS
    )


def _paint_tokens(
    tokens: list[tuple[str, QColor]], save_ink: bool, painter: QPainter, part: QRectF
) -> None:
    for number, (mark, colour) in enumerate(tokens):
        _paint_token(
            painter,
            QPointF(number % _TOKENS_PER_ROW, number // _TOKENS_PER_ROW),
            0.45,
            mark,
            colour,
            save_ink,
        )


def _paint_token(
    painter: QPainter, at: QPointF, radius: float, mark: str, colour: QColor, save_ink: bool
) -> None:
    painter.setPen(pen(INK, 0.02))
    painter.setBrush(Qt.BrushStyle.NoBrush if save_ink else colour)
    painter.drawEllipse(at, radius, radius)
    dark = colour.lightness() < 140 and not save_ink
    draw_text(painter, at, mark, 1.3 * radius, QColor("white" if dark else INK))


def _rules_html(level: DuelLevel) -> str:
    steps = "one step" if level.steps_with_shot == 1 else "two steps"
    damage = "one point" if level.damage == "one" else "half the shooter's points, rounded up"
    limit = f", up to {level.sight_limit} fields away" if level.sight_limit else ""
    first, second = level.points_at_start
    held = f"{first} more as points"
    if first != second:
        held = f"more as points: {first} for player 1, and {second} for player 2"
    points = [1]
    while len(points) < 12:
        points.append(level.points_for_next_range(points[-1]))
    return (
        "<p><b>Reign of Darkness</b> needs a Game Master, who alone sees the map. Dark fields are "
        "rocks, and the ground beyond the map counts as rock. Put a ✦ on each light, and each "
        f"player on their start with {held}.</p>"
        "<p><b>A round.</b> Each secretly orders up to two steps, or up to "
        f"{steps} and a shot at a field (⊕). Both move at once. Whoever enters a light takes it as "
        "a point; rocks and the other player bounce them back. Then both shoot: a line touching "
        f"the other's field before a rock blocks it costs them {damage}.</p>"
        "<p><b>What is seen.</b> Each lights the fields within their range. The Game Master then "
        f"shows each player, along clear lines{limit}: lit ground and rocks to pencil in, lights, "
        "and the other player.</p><p><b>The end.</b> A player with no points is out. One wins with "
        "more than two thirds, rounded up, of all points and lights left. After "
        f"{level.round_limit} rounds it is a draw.</p>"
    ) + html_table(("From points", *points, "…"), ("Range", *map(level.range_at, points), "…"))
