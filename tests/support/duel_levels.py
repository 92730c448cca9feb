"""Hex maps for tests."""

import numpy as np
from msgspec.structs import replace

from model.files.levels import load_level
from model.files.shipped import shipped_levels
from model.games.duel.grid import GROUND, LIGHT, OBSTACLE, START_1, START_2, grid_from_fields
from model.games.duel.hexes import OffsetRect, hexagon
from model.games.duel.level import DuelLevel
from model.games.duel.survey import survey_map
from tests.support.paths import FAULTS


def shipped_maps():
    return [load_level(path) for path in shipped_levels() if path.parent.name == "duel"]


def map_of(fields, **options):
    """Return a level from a dict that maps each field (q, r) to its character."""
    codes = np.array([ord(each) for each in fields.values()], np.uint8)
    grid = grid_from_fields(np.array(list(fields), np.int64).reshape(-1, 2), codes)
    return DuelLevel(fields=tuple(grid.runs()), **options)


def field_contents(level):
    """Return a dict that maps each field (q, r) of the level to its character."""
    fields = level.grid.fields()
    return dict(
        zip(map(tuple, fields.tolist()), map(chr, level.grid.codes_at(fields)), strict=True)
    )


def fields_with(level, kinds):
    """Return the set of fields whose character is one of `kinds`."""
    return {field for field, kind in field_contents(level).items() if kind in kinds}


def arena(first=(-3, 0), second=(3, 0), rocks=(), lights=(), radius=6, **options):
    """Return a hexagon of open ground with these starts, rocks and lights. A start may be None."""
    fields = dict.fromkeys(map(tuple, hexagon(radius).tolist()), ".")
    fields |= dict.fromkeys(rocks, "#") | dict.fromkeys(lights, "*")
    fields |= {at: name for at, name in ((first, "1"), (second, "2")) if at}
    return map_of(fields, **options)


def random_map(side, rocks=0.15, seed=1, top="pointy"):
    """Return a map of `side` columns and rows round (0, 0), with random obstacles and lights.

    `rocks` is the share of fields that are obstacles.
    """
    fields = OffsetRect((0, 0), False, side, side).fields(top).reshape(-1, 2)
    fields -= fields[side * (side // 2) + side // 2]
    shares = [0.99 - rocks, rocks, 0.01]
    codes = np.random.default_rng(seed).choice([GROUND, OBSTACLE, LIGHT], len(fields), p=shares)
    codes[[side * (side // 4) + side // 4, -side * (side // 4) - side // 4]] = START_1, START_2
    return DuelLevel(top=top, fields=tuple(grid_from_fields(fields, codes.astype(np.uint8)).runs()))


def unfair_map(level, seat):
    """Return the level without the lights that the other seat reaches first, but for one."""
    found, grid = survey_map(level), level.grid
    others = found.lead < 0 if seat == 0 else found.lead > 0
    gone = [grid.box.field(n) for n in np.flatnonzero(others & (grid.codes == LIGHT)).tolist()[1:]]
    rows = [
        (q, r, "".join("." if (q + n, r) in gone else mark for n, mark in enumerate(text)))
        for q, r, text in level.fields
    ]
    return replace(level, fields=tuple(rows))


def fort(name):
    """Return the "even" or the "unfair" fort. Counts of lights and steps misjudge both."""
    return load_level(FAULTS / "levels" / f"fort-{name}.gwlevel")


def quick_unfair_map(**options):
    """Return a small map with short games, on which seat 1 has most of the lights."""
    lights = [(-3, 1), (-2, -1), (-3, 3), (-1, -2), (-1, 2), (3, 0)]
    rocks = [(0, 0), (0, -1), (0, 1), (2, -3)]
    return arena((-3, 0), (3, -1), rocks, lights, radius=4, **{"round_limit": 20} | options)
