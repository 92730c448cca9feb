"""Makes Gilthead's screenshots and how-to-play pictures."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

import resources
from model.core.game import CLOCK
from model.core.match import Match
from model.core.seats import default_seat
from model.games.gilthead.blocks import COLOURS, SIZES, strength_of, value_of
from model.games.gilthead.state import Rush
from play.games.gilthead.blocks import paint_block
from play.graphics.drawing import draw_text
from tests.benchmarks.window import pause
from tests.support.gilthead_levels import played_match, shipped_commissions, shipped_gilthead_levels

HELP = resources.FOLDER / "help"


def save_block_chart():
    image = QImage(580, 250, QImage.Format_RGB32)
    image.fill(QColor("#1b4687"))
    rows = (
        [(f"{size}o", f"strength {strength_of(f'{size}o')}") for size in SIZES],
        [(f"8{colour}", f"value {value_of(f'8{colour}')}") for colour in COLOURS],
        [("8ok", "knothole"), ("C", "cedar"), ("F", "iron fish")],
    )
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.Antialiasing)
        painter.scale(40, 40)
        for down, row in enumerate(rows):
            for across, (block, words) in enumerate(row):
                at = QPointF(7.25 + (across - (len(row) - 1) / 2) * 1.58, 0.85 + 2 * down)
                paint_block(painter, block, at)
                draw_text(painter, at + QPointF(0, 0.75), words, 0.24, QColor("white"))
    image.save(str(HELP / "gilthead-blocks.png"))


def table_in_progress():
    """Return a match of Normal in which a second table is well under way, and the piRat is out."""
    played = played_match(shipped_gilthead_levels()[2], 3)
    states = enumerate(played.states(0, len(played.log)))
    count = next(n for n, s in states if len(s.shop.verdicts) == 2 and len(s.shop.placed) == 14)
    match = Match(played.game, played.level, [default_seat(0)], played.seed)
    for seat, action in [*played.log[:count], (0, Rush(on=False)), (CLOCK, 380)]:
        match.act(seat, action)
    return match


def save_pictures(editor, folder):
    save_block_chart()
    editor.play(table_in_progress())
    board = editor.page.board
    editor.page.controller.set_speed(0)
    board.set_paused(False)
    pause(300)
    editor.grab().save(str(folder / "gilthead.png"))
    for item in board.scene.items():  # pixmaps cached for the screen do not suit a picture
        item.setCacheMode(item.CacheMode.NoCache)
    image = QImage(580, 326, QImage.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.Antialiasing)
        board.scene.render(painter, QRectF(image.rect()), QRectF(-9.1, -6.6, 12.6, 7.08))
    image.save(str(HELP / "gilthead-table.png"))
    editor.leave_match()
    level_editor = editor.tabs.add(shipped_commissions()[10])
    pause(2000)
    editor.grab().save(str(folder / "gilthead-editor.png"))
    editor.tabs.remove(level_editor)
