"""A hex map for an exported page. play/web/duel/data.ts describes the same JSON."""

from dataclasses import asdict

import msgspec

from model.core.analysis import Analysis
from model.games.duel.level import DuelLevel
from play.games.duel import colours, text
from play.games.duel.cover import cover_level
from play.web.game_export import PageData, WebExport


def rules_data(level: DuelLevel, analysis: Analysis) -> PageData:
    return {
        "top": level.top,
        "box": msgspec.to_builtins(level.grid.box),
        "codes": level.grid.codes.tobytes().decode(),
        "pointsAtStart": level.points_at_start,
        "rangeIsLinear": level.range_growth == "linear",
        "damageIsHalf": level.damage == "half",
        "stepsWithShot": level.steps_with_shot,
        "sightLimit": level.sight_limit,
        "roundLimit": level.round_limit,
    }


def level_art(level: DuelLevel) -> PageData:
    return {
        "cover": rules_data(cover_level(level), Analysis(())),
        "houseRules": text.house_rules(level),
    }


def game_art() -> PageData:
    return {
        "night": colours.NIGHT,
        "gold": colours.GOLD,
        "pale": colours.PALE,
        "shot": colours.SHOT,
        "hurt": colours.HURT,
        "master": asdict(colours.MASTER_COLOURS),
        "remembered": asdict(colours.REMEMBERED_COLOURS),
    }


WEB_EXPORT = WebExport(rules_data, level_art, game_art)
