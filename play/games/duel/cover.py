"""A level's picture in the library. Both players may see it, so it shows a made-up map."""

import zlib

import numpy as np

from model.core.rng import Rng
from model.games.duel import rules
from model.games.duel.grid import GROUND, LIGHT, OBSTACLE, START_1, START_2, grid_from_fields
from model.games.duel.hexes import hexagon, lengths
from model.games.duel.level import DuelLevel
from model.games.duel.views import view_of
from play.games.duel.scene import DuelScene
from play.ui.theme import Theme


def cover_level(level: DuelLevel) -> DuelLevel:
    """Return a made-up map, which depends only on the level's title and options."""
    rng, fields = Rng(zlib.crc32(level.title.encode())), hexagon(5)
    codes = np.array([rng.choice([*[GROUND] * 17, *[OBSTACLE] * 4, LIGHT]) for _ in fields])
    for start, at in ((START_1, (-2, rng.choice([0, 1]))), (START_2, (3, rng.choice([-2, -1, 0])))):
        codes[lengths(fields - at) == 0] = start
    codes[abs(fields[:, 1]) > 3] = OBSTACLE
    runs = tuple(grid_from_fields(fields, codes.astype(np.uint8)).runs())
    return DuelLevel(top=level.top, starting_points=4, fields=runs)


def cover_scene(level: DuelLevel, theme: Theme) -> DuelScene:
    scene = DuelScene(theme)
    scene.show_view(view_of(rules.start(cover_level(level)), 0))
    return scene
