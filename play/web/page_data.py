"""The data that an exported page plays from. shell/data.ts describes the same JSON."""

from collections.abc import Sequence
from dataclasses import asdict

import msgspec

import resources
from model.championship.points import POINTS
from model.championship.standings import distinct_levels
from model.core.analysis import Analysis
from model.core.file_format import to_plain
from model.core.level import Level, fingerprint
from model.core.medals import MEDALS
from model.core.progress import Progress
from model.core.registry import GAMES, game_named, game_of, medals_for, title_of
from model.core.seats import COLOURS, PICTURES, SYMBOLS, default_seat
from model.files.packs import PackInfo
from model.files.result_line import MAX_TITLE_LENGTH
from model.lessons.lesson import Step, load_lesson
from play.graphics.recording import path_data
from play.ui.icons import symbol_path
from play.ui.theme import DARK, LIGHT, Theme
from play.web.game_export import PageData, left_out_of_page, plays_on_web, web_export_of

# `IconName` in shell/data.ts lists the same.
ICONS = (
    *("back", "close", "copy", "fit", "ghost", "help", "hint", "import", "more", "next"),
    *("pause", "play", "replay", "resign", "restart", "seats", "trophy", "undo"),
)
_NO_TITLE = "Untitled"


def page_data(
    info: PackInfo, levels: Sequence[Level], analyses: Sequence[Analysis], progress: Progress
) -> list[PageData]:
    """Return a page's data, and then each level's art, which the page unpacks only when needed.

    It paints, so in a window it needs that thread.
    """
    analysis_of = dict(zip(levels, analyses, strict=True))
    playable = distinct_levels(filter(plays_on_web, levels))
    games = [name for name in GAMES if any(level.game == name for level in playable)]
    art = []
    for level in playable:
        art.append(web_export_of(level.game).level_art(level))
        progress(len(art))
    data = {
        **msgspec.to_builtins(info),
        "title": info.title.strip() or _NO_TITLE,
        "levels": [level_data(level, analysis_of[level]) for level in playable],
        "leftOut": [
            {"title": level.title, "game": title_of(level.game)}
            for level in left_out_of_page(levels)
        ],
        "games": {name: _game_data(name) for name in games},
        "points": POINTS,
        "seats": [msgspec.to_builtins(default_seat(number)) for number in range(len(PICTURES))],
        "themes": {"light": _theme_data(LIGHT), "dark": _theme_data(DARK)},
        "symbols": {symbol: path_data(symbol_path(symbol)) for symbol in SYMBOLS},
        "pictures": {
            name: (resources.FOLDER / f"{name}.svg").read_text(encoding="utf-8")
            for name in (
                *(f"icons/{icon}" for icon in ICONS),
                *(f"portraits/{picture}" for picture in PICTURES),
                *(f"medals/{medal}" for medal in MEDALS),
                *(f"covers/{game}" for game in games),
            )
        },
    }
    return [data, *art]


def level_data(level: Level, analysis: Analysis) -> PageData:
    """Return all that the page knows of a level, but for its art."""
    rules, game = medals_for(level), game_of(level)
    par = analysis.par.turns if analysis.par else None
    benchmark = () if par is None else (par,)
    return {
        "game": level.game,
        "fingerprint": fingerprint(level),
        "title": level.title.strip() or _NO_TITLE,
        "resultTitle": level.title[:MAX_TITLE_LENGTH],
        "author": level.author,
        "notes": level.notes,
        "seatCount": game.default_seat_count(level),
        "medals": [
            {"medal": medal, "requirement": text, "limit": rules.threshold(level, medal, benchmark)}
            for medal, text in rules.requirements(level, benchmark).items()
        ],
        "rules": web_export_of(level.game).rules_data(level, analysis),
    }


def _game_data(name: str) -> PageData:
    lesson, export = load_lesson(name), web_export_of(name)
    level = level_data(lesson.level, game_named(name).analyse(lesson.level))
    return {
        "title": GAMES[name].title,
        "pitch": GAMES[name].pitch,
        "art": export.game_art(),
        "lesson": {
            "level": level | {"art": export.level_art(lesson.level)},
            "opponent": lesson.opponent or None,
            "steps": list(map(_step_data, lesson.steps)),
        },
    }


def _step_data(step: Step) -> PageData:
    fields: PageData = to_plain(step)[0]
    fields["touchText"] = fields.pop("touch_text") or _with_taps(step.text)
    return fields | {"touchOtherwise": _with_taps(step.otherwise)}


def _with_taps(text: str) -> str:
    return text.replace("Click", "Tap").replace("click", "tap")


def _theme_data(theme: Theme) -> PageData:
    """Return a theme's colours by role, and its seats' colours by name."""
    roles = {role: colour for role, colour in asdict(theme).items() if role != "dark"}
    return roles | {colour: theme.seat_colour(colour).name() for colour in COLOURS}
