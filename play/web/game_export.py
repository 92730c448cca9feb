"""What a game provides so that its levels can be exported for the web."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from model.core.analysis import Analysis
from model.core.level import Level
from model.core.registry import GAMES
from model.core.text import list_in_words

PageData = dict[str, Any]
"""JSON for the page. The game's `data.ts` in play/web/ describes it."""


@dataclass(frozen=True)
class WebExport:
    """A game's optional ability to play in a browser. Its `GameEntry` names one of these."""

    rules_data: Callable[[Any, Analysis], PageData]  # all that the rules and bots need of a level
    level_art: Callable[[Any], PageData]  # it may paint, so it needs the window's thread
    game_art: Callable[[], PageData]  # what all levels share


def web_export_of(game: str) -> WebExport:
    reference = GAMES[game].web_export
    assert reference
    export: WebExport = resolve_name(reference)
    return export


def plays_on_web(level: Level) -> bool:
    return GAMES[level.game].web_export is not None


def left_out_of_page(levels: Sequence[Level]) -> list[Level]:
    return [level for level in levels if not plays_on_web(level)]


def web_game_titles() -> str:
    """Return the titles of the games that a page can play, as words for a message."""
    return list_in_words([entry.title for entry in GAMES.values() if entry.web_export])
