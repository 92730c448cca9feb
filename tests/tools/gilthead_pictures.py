"""Makes Gilthead's screenshot and how-to-play pictures."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

import resources
from model.core.timeline import Timeline
from model.games.gilthead.blocks import COLOURS, SIZES, strength_of, value_of
from model.games.gilthead.state import LANDING_TICKS
from play.games.gilthead.blocks import paint_block
from play.graphics.drawing import draw_text
from tests.benchmarks.window import pause
from tests.support.gilthead_levels import played_match, shipped_gilthead_levels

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


def save_pictures(editor, folder):
    def has_example_bonus(match):
        first = match.state.shop.verdicts[0].bonuses[:1]
        return first and first[0].places[0] == (0, 0) and first[0].parts == 60

    save_block_chart()
    match = next(
        filter(
            has_example_bonus,
            (played_match(shipped_gilthead_levels()[2], seed) for seed in range(200)),
        )
    )
    timeline = Timeline(match)
    ticks = range(0, timeline.length, 10)
    since = next(filter(None, (timeline.state_at(tick).shop.shown_since for tick in ticks)))
    editor.play(match)
    page = editor.page
    page.replay_action.trigger()
    page.replay_bar.set_playing(False)
    page.replay_bar.slider.setValue(since + LANDING_TICKS + 3)
    pause(300)
    editor.grab().save(str(folder / "gilthead.png"))
    for item in page.board.scene.items():  # pixmaps cached for the screen do not suit a picture
        item.setCacheMode(item.CacheMode.NoCache)
    image = QImage(580, 355, QImage.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.Antialiasing)
        page.board.scene.render(painter, QRectF(image.rect()), QRectF(-7.85, -6.65, 11.6, 7.1))
    image.save(str(HELP / "gilthead-table.png"))
