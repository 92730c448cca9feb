"""Writing a pack as one HTML file, which holds the player, its data and the pack itself."""

import base64
import hashlib
import zlib
from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

import msgspec

import resources
from model.core.analysis import Analysis
from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.progress import Progress, no_progress
from model.core.registry import GAMES, game_of, title_of
from model.core.text import list_in_words, quoted
from model.files import packs, web_page
from play.web.game_export import PageData, left_out_of_page, plays_on_web, web_game_titles
from play.web.page_data import page_data

BUILT_FOLDER = resources.FOLDER / "web"  # `npm run build` writes it

# A mail program's preview runs no script, and then this text stays.
_NOT_STARTED = (
    "This page is a game. If it does not start, open it in an up-to-date web browser with "
    "JavaScript: a preview cannot play it. If that does not help, the file was cut short or "
    "changed, so ask for it again."
)


class CheckedPack(NamedTuple):
    """A pack whose levels have no errors, and of which a page can play at least one."""

    info: packs.PackInfo
    levels: Sequence[Level]
    analyses: Sequence[Analysis]


def refuse_unless_playable(levels: Sequence[Level]) -> None:
    if levels and not any(map(plays_on_web, levels)):
        games = list_in_words([*dict.fromkeys(title_of(level.game) for level in levels)])
        raise Refused(f"a page plays only {web_game_titles()}, and not {games}")


def check_for_page(
    info: packs.PackInfo, levels: Sequence[Level], progress: Progress = no_progress
) -> CheckedPack:
    """Do the slow part of an export, which any thread may do. Raises `Refused`."""
    refuse_unless_playable(levels)
    return CheckedPack(info, levels, packs.validate_and_analyse(levels, progress))


def describe_left_out(levels: Sequence[Level]) -> str:
    """Return the sentences that name the levels which a page cannot play, or "" if it plays all."""
    names = [f"{quoted(each.title)} ({title_of(each.game)})" for each in left_out_of_page(levels)]
    if not names:
        return ""
    return (
        f"The page cannot play {list_in_words(names)}. "
        "The whole pack is still inside it, and opens in Gridwright."
    )


def par_warnings(pack: CheckedPack) -> list[str]:
    """Return a warning for each level whose par was searched for in vain."""
    return [
        f"no par was found for {quoted(level.title)}, so on the page it has no best lap, and only "
        "the medals whose limits you have set"
        for level, analysis in zip(pack.levels, pack.analyses, strict=True)
        if GAMES[level.game].web_export and game_of(level).solver and not analysis.par
    ]


def encode_page(pack: CheckedPack, progress: Progress = no_progress) -> bytes:
    """Return the page's file. It paints, so in a window it needs that thread.

    `progress` is given the number of levels that have been drawn.
    """
    games = {level.game for level in pack.levels if plays_on_web(level)}
    names = f"{games.pop() if len(games) == 1 else 'all-games'}.js", "page.css"
    script, style = ((BUILT_FOLDER / name).read_text(encoding="utf-8") for name in names)
    data = "\n".join(map(_packed, page_data(*pack, progress)))
    carried = packs.encode_pack(pack.info, pack.levels, packs.pars_of(pack.analyses))
    logo = quote((resources.FOLDER / "icons" / "gridwright.svg").read_text(encoding="utf-8"))
    policy = (
        f"default-src 'none'; script-src {_hash_source(script)}; style-src {_hash_source(style)}; "
        "img-src data:; worker-src blob:; base-uri 'none'; form-action 'none'"
    )
    title = escape(one_line(pack.info.title))
    lines = [
        web_page.FIRST_LINES,
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>",
        f'<link rel="icon" href="data:image/svg+xml,{logo}">',
        f"<style>{style}</style>",
        f'<div id="app"><main class="not-started"><h1>{title}</h1><p>{_NOT_STARTED}</main></div>',
        web_page.pack_element(carried),
        f'<script id="data" type="text/plain">{data}</script>',
        f'<script id="player">{script}</script>\n',
    ]
    return "\n".join(lines).encode()


def _packed(data: PageData) -> str:
    return base64.b64encode(zlib.compress(msgspec.json.encode(data), 9)).decode()


def _hash_source(text: str) -> str:
    """Return what lets exactly this script or style through a Content-Security-Policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
