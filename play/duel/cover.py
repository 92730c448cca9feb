"""A picture for the library, where both players are looking. It shows a made-up place."""

import zlib

import numpy as np

from model.dice import Dice
from model.duel import rules
from model.duel.grid import FIRST, GROUND, LIGHT, OBSTACLE, SECOND, grid_from
from model.duel.hexes import hexagon, lengths
from model.duel.level import HexMap
from model.duel.views import view_of
from play.duel.scene import MapScene
from play.look import Theme


def cover(level: HexMap, theme: Theme) -> MapScene:
    """It depends on the title and the options alone."""
    dice, fields = Dice(zlib.crc32(level.title.encode())), hexagon(5)
    codes = np.array([dice.choice([*[GROUND] * 17, *[OBSTACLE] * 4, LIGHT]) for _ in fields])
    for start, at in ((FIRST, (-2, dice.choice([0, 1]))), (SECOND, (3, dice.choice([-2, -1, 0])))):
        codes[lengths(fields - at) == 0] = start
    codes[abs(fields[:, 1]) > 3] = OBSTACLE
    runs = tuple(grid_from(fields, codes.astype(np.uint8)).runs())
    scene = MapScene(theme)
    scene.show_view(view_of(rules.start(HexMap(top=level.top, starting_points=4, fields=runs)), 0))
    return scene
