"""Printing a Corydoras level: one deal of its board, with the rules and the scoring table."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from model.core.analysis import Analysis
from model.games.corydoras.level import GOLD, KIND_NAMES, OFF_BOARD, CorydorasLevel, is_locked
from play.games.corydoras.pieces import cell_centre, square_at
from play.games.corydoras.scene import CorydorasScene, quarter_rect
from play.graphics.drawing import draw_text, pen
from play.printing.sheets import INK, PENCIL, PrintSheet, html_table, scene_painter
from play.ui.theme import LIGHT


def print_sheets(level: CorydorasLevel, analysis: Analysis, save_ink: bool) -> list[PrintSheet]:
    """Return the level's one sheet. With `save_ink`, pieces are letters in place of pictures."""
    scene = CorydorasScene(LIGHT)
    scene.show_level(level)
    cap = f", up to × {2**level.chain_cap:,}" if level.chain_cap >= 0 else ""
    letters = ", ".join(f"{letter.upper()} {name}" for letter, name in KIND_NAMES.items())
    legend = f" {letters}, ★ gold; a ring is a lock." if save_ink else ""
    html = (
        f"<p><b>Corydoras.</b> Each seat has {level.turns} turns, clockwise from the top left. "
        "Swap two neighbours in your own quarter. Three or more of a kind in a line clear, and "
        "their whole line slides in. Gold is any kind; a locked piece stays where it is."
        f"{legend}</p>"
    ) + html_table(
        ("Scoring", "Gives"),
        ("Size", "1 for three pieces, and 1 for each more"),
        ("Neighbour, opposite", "1 for each piece in a quarter beside yours, 2 in the one across"),
        ("Combo", "the first wave counts once for each of its clears"),
        ("Chain", f"each later wave counts double the one before{cap}"),
        ("Handicaps", ", ".join(f"{percent}%" for percent in level.handicaps[: level.seats])),
    )
    paint = (
        partial(_paint_letters, scene.sample_deal, level.seats)
        if save_ink
        else scene_painter(scene)
    )
    return [PrintSheet("The board, in one of its deals", scene.extent(), paint, html, max_scale=17)]


def _paint_letters(board: str, seats: int, painter: QPainter, part: QRectF) -> None:
    painter.setPen(pen(PENCIL, 0.015))
    for cell, piece in enumerate(board):
        if piece != OFF_BOARD:
            painter.drawRect(square_at(cell_centre(cell)))
            mark = "★" if piece == GOLD else piece.upper() if piece.isalpha() else ""
            draw_text(painter, cell_centre(cell), mark, 0.45, QColor(INK))
            if is_locked(piece):
                painter.drawEllipse(cell_centre(cell), 0.38, 0.38)
    painter.setPen(pen(INK, 0.05))
    painter.drawRects(list(map(quarter_rect, range(seats))))
