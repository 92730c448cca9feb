"""Printing a Corydoras level: its board with the rules, and a puzzle's solution as its answer."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.core.analysis import Analysis
from model.core.text import pluralise
from model.games.corydoras.check import CorydorasAnalysis
from model.games.corydoras.level import GOLD, KIND_NAMES, OFF_BOARD, CorydorasLevel, is_locked
from model.games.corydoras.solver import turns_of
from model.games.corydoras.state import Turn
from play.games.corydoras import text
from play.games.corydoras.frame import frame_rect, paint_frame, quarter_rect
from play.games.corydoras.pieces import cell_centre, paint_pieces, square_at
from play.games.corydoras.preview import cells_rect, paint_swap_arrow
from play.games.corydoras.scene import CorydorasScene
from play.games.corydoras.tray import SLOT_SIZE
from play.graphics.drawing import draw_text, pen
from play.printing.sheets import INK, PENCIL, PrintSheet, html_table, html_text, scene_painter
from play.ui.theme import LIGHT

_LIST_RULE = "New pieces enter in the order shown, over and over. The first travels furthest."
_SOLO_RULES = (
    "Swap two neighbours in the top left quarter. Three or more of a kind in a line clear. Their "
    "whole row then slides to close the gap, in from the side that has more pieces (in a tie, from "
    "the right), and so does a column (in a tie, from below). Rows slide before columns. Whatever "
    "lines up clears in its turn. Gold is any kind. A locked piece cannot be swapped and never "
    "slides: each part of its line fills from the board's edge."
)


def print_sheets(level: CorydorasLevel, analysis: Analysis, save_ink: bool) -> list[PrintSheet]:
    """Return the level's sheet, and any answer. With `save_ink`, pieces are letters."""
    scene, par = CorydorasScene(LIGHT), CorydorasAnalysis.of(analysis).par
    scene.show_level(level)
    title = "The board" if level.is_puzzle else "The board, in one of its deals"
    if par and par.turns:
        title = f"Par: {pluralise(par.turns, 'swap')}"
    paint = partial(_paint_sheet_in_letters, scene) if save_ink else scene_painter(scene)
    sheets = [PrintSheet(title, scene.extent(), paint, _rules_html(level, save_ink), max_scale=17)]
    if par and par.turns:
        sheets.append(_answer_sheet(level, turns_of(level, par.solutions[0]), save_ink))
    return sheets


def _rules_html(level: CorydorasLevel, save_ink: bool) -> str:
    letters = ", ".join(f"{letter.upper()} {name}" for letter, name in KIND_NAMES.items())
    marks = ", a circle is a ring to clear" if level.marked_cells else ""
    legend = f" {letters}, ★ gold; a heavy square is a lock{marks}." if save_ink else ""
    cap = f", up to {text.chain_limit(level)}" if level.chain_cap >= 0 else ""
    scoring = [
        ("Scoring", "Gives"),
        ("Size", "1 for three pieces, and 1 for each more"),
        ("Neighbour, opposite", "1 for each piece in a quarter beside yours, 2 in the one across"),
        ("Combo", "the first wave counts once for each of its clears"),
        ("Chain", f"each later wave counts double the one before{cap}"),
    ]
    if set(handicaps := level.handicaps[: level.seats]) != {100}:
        scoring.append(("Handicaps", ", ".join(f"{percent}%" for percent in handicaps)))
    if level.has_goal:
        goal = f"{text.describe_goal(level)}, in {pluralise(level.turns, 'swap')} at most."
        rules = f"{_SOLO_RULES} {_LIST_RULE}" if level.entering else _SOLO_RULES
        html = f"<p><b>{goal}</b> {html_text(level.notes)}</p><p>{rules}{legend}</p>"
        return html + (html_table(*scoring) if level.goal_points else "")
    return (
        f"<p><b>Corydoras.</b> Each seat has {level.turns} turns, clockwise from the top left. "
        "Swap two neighbours in your own quarter. Three or more of a kind in a line clear, and "
        "their whole line slides in. Gold is any kind; a locked piece stays where it is."
        f"{legend}</p>{html_table(*scoring)}"
    )


def _answer_sheet(level: CorydorasLevel, turns: list[Turn], save_ink: bool) -> PrintSheet:
    """Return the board before each swap, with that swap framed."""
    quarters = level.quarters(1)
    box = frame_rect(quarters).adjusted(-0.2, -0.9, 0.2, 0.2)
    columns = min(len(turns), 2 if 1 in quarters else 4)
    origins = [
        QPointF(n % columns * box.width(), n // columns * box.height()) for n in range(len(turns))
    ]

    def paint(painter: QPainter, part: QRectF) -> None:
        for number, (origin, turn) in enumerate(zip(origins, turns, strict=True), 1):
            painter.save()
            painter.translate(origin)
            at = QPointF(box.center().x(), box.top() + 0.45)
            draw_text(painter, at, f"Swap {number}", 0.6, QColor(INK))
            if save_ink:
                _paint_letters(painter, turn.board, turn.marks, quarters)
                painter.setPen(pen(INK, 0.14))
                painter.drawRoundedRect(cells_rect(turn.swap), 0.25, 0.25)
            else:
                paint_frame(painter, quarters)
                paint_pieces(painter, turn.board, turn.marks)
                paint_swap_arrow(painter, turn.swap)
            painter.restore()

    area = box | box.translated(origins[columns - 1]) | box.translated(origins[-1])
    title = f"Solved in {pluralise(len(turns), 'swap')}"
    return PrintSheet(title, area, paint, max_scale=7, is_answer=True)


def _paint_sheet_in_letters(scene: CorydorasScene, painter: QPainter, part: QRectF) -> None:
    _paint_letters(painter, scene.sample_deal, scene.level.marked_cells, scene.quarters)
    if tray := scene.tray:
        at = QPointF(tray.rect.center().x(), tray.rect.top() + 0.15)
        draw_text(painter, at, "New pieces, in order", 0.24, QColor(INK))
        for index, piece in enumerate(scene.level.entering):
            _paint_letter(painter, piece, tray.slot_centre(index), SLOT_SIZE)


def _paint_letters(
    painter: QPainter, board: str, marks: tuple[int, ...], quarters: tuple[int, ...]
) -> None:
    for cell, piece in enumerate(board):
        if piece != OFF_BOARD:
            _paint_letter(painter, piece, cell_centre(cell))
    painter.setPen(pen(INK, 0.05))
    for cell in marks:
        painter.drawEllipse(cell_centre(cell), 0.35, 0.35)
    painter.drawRects(list(map(quarter_rect, quarters)))


def _paint_letter(painter: QPainter, piece: str, centre: QPointF, size: float = 1.0) -> None:
    painter.setPen(pen(PENCIL, 0.015))
    painter.drawRect(square_at(centre, size))
    letter = "★" if piece == GOLD else piece.upper() if piece.isalpha() else ""
    draw_text(painter, centre, letter, 0.45 * size, QColor(INK))
    if is_locked(piece):
        painter.setPen(pen(INK, 0.06))
        painter.drawRect(square_at(centre, 0.82))
