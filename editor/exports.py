"""Levels in other formats: some for every game, and whatever a level's own game adds.

Qt is imported late, so that the formats without pictures work where its libraries are missing.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from model.errors import Refused, about
from model.files import levels, packs
from model.files.disk import write_atomically
from model.files.lines import to_line
from model.game import Progress, unwatched
from model.games import game_of
from model.level import Level

if TYPE_CHECKING:
    from play.paper.pages import Printing
    from play.pictures import Dress

PICTURES, PDF = (".png", ".svg"), ".pdf"


def export_formats(level: Level) -> list[str]:
    return [*PICTURES, PDF, *game_of(level).exporters, ".txt", packs.SUFFIX]


def export_level(
    level: Level, path: Path, seat: int | None = None, dress: "Dress | None" = None
) -> None:
    """With a `seat`, a picture of what he sees at the start."""
    game, suffix = game_of(level), path.suffix.lower()
    with about(path):
        if suffix not in (*export_formats(level), levels.SUFFIX):
            raise Refused(f"its extension must be one of {', '.join(export_formats(level))}")
        if seat is not None and suffix not in PICTURES:
            raise Refused(f"only a picture can be made for one player: {' or '.join(PICTURES)}")
        if seat is not None and seat >= game.seats(level):
            raise Refused(f"the level has {game.seats(level)} seats, not {seat + 1}")
        if suffix in PICTURES:
            from play.pictures import to_png, to_svg

            write_atomically(path, (to_png if suffix == ".png" else to_svg)(level, seat, dress))
        elif suffix == PDF:
            export_pdf([level], path)
        elif suffix == packs.SUFFIX:
            write_atomically(path, pack_bytes(packs.Cover(level.title, level.author), [level]))
        elif suffix == levels.SUFFIX:
            levels.save_level(level, path)
        elif suffix == ".txt":
            write_atomically(path, f"{to_line(level)}\n".encode())
        else:
            write_atomically(path, game.exporters[suffix](level))
            for name, data in game.companions(level, suffix).items():
                if not path.with_name(name).exists():  # it may have been repainted
                    write_atomically(path.with_name(name), data)


def export_pdf(
    these: Sequence[Level],
    path: Path,
    printing: "Printing | None" = None,
    progress: Progress = unwatched,
) -> None:
    from play.paper.pages import Printing, pages_of, to_pdf

    with about(path):
        printing = printing or Printing()
        pages = [p for each in these for p in pages_of(each, game_of(each).analyse(each), printing)]
        write_atomically(path, to_pdf(pages, these[0].title, progress))


def pack_bytes(cover: packs.Cover, these: Sequence[Level], progress: Progress = unwatched) -> bytes:
    from play.pictures import pack_thumbnail

    pars = packs.checked_pars(these, progress)
    return packs.encode_pack(cover, these, pars, list(map(pack_thumbnail, these)))
