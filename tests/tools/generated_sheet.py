"""Lays generated levels on one picture, to see whether they differ and look drawn by a person.

Its arguments are a game, the picture's file, and any wishes as NAME=VALUE. `first=N` and `count=N`
choose the seeds, and `like=1` shows variations of the first.
"""

import sys
import time

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from model.core.errors import Refused
from model.design.generating import generate, parse_order
from model.design.generator import generator_of
from model.design.recipe import Recipe
from play.app.application import application
from play.graphics.image_export import make_scene, scene_image
from play.ui.theme import LIGHT

WIDTH, CAPTION = 1980, 22


def main(game, path, *wants):
    application(screen=False)
    wants = dict(each.split("=") for each in wants)
    first, count = int(wants.pop("first", 0)), int(wants.pop("count", 24))
    is_like, columns = wants.pop("like", ""), 6 if count > 12 else 3 if count > 4 else 2
    order, cell = (
        parse_order(game, wants.items()),
        QSize(WIDTH // columns, WIDTH * 4 // 5 // columns),
    )
    rows = -(-count // columns)
    sheet = QImage(WIDTH, rows * (cell.height() + CAPTION), QImage.Format.Format_RGB32)
    sheet.fill(Qt.GlobalColor.white)
    original = None
    with QPainter(sheet) as painter:
        for number in range(count):
            recipe = original.varied(number) if original else Recipe(first + number)
            x, y = number % columns * cell.width(), number // columns * (cell.height() + CAPTION)
            start = time.perf_counter()
            try:
                made = generate(order, recipe)
            except Refused as error:
                print(f"{first + number}: {error}")
                continue
            original = original or (made.recipe if is_like else None)
            line = f"{made.level.title} · {generator_of(game).describe(made.got)}"
            seconds, tries = time.perf_counter() - start, made.recipe.attempt + 1
            print(f"{first + number}: {seconds:.1f} s, {tries} tries, {line}")
            picture = scene_image(make_scene(made.level, LIGHT), cell - QSize(6, 2))
            painter.drawImage(x + (cell.width() - picture.width()) // 2, y, picture)
            caption = QRect(x, y + cell.height(), cell.width(), CAPTION)
            painter.drawText(caption, Qt.AlignmentFlag.AlignHCenter, f"{first + number} {line}")
    sheet.save(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
