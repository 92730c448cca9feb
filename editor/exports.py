"""A level in other formats: pictures for every game, and whatever its own game adds."""

from pathlib import Path

from model.errors import Refused, about
from model.files.disk import write_atomically
from model.games import game_of
from model.level import Level

PICTURES = (".png", ".svg")


def export_formats(level: Level) -> list[str]:
    return [*PICTURES, *game_of(level).exporters]


def export_level(level: Level, path: Path, seat: int | None = None) -> None:
    """With a `seat`, a picture of what he sees at the start."""
    game, suffix = game_of(level), path.suffix.lower()
    with about(path):
        if suffix not in export_formats(level):
            raise Refused(f"its extension must be one of {', '.join(export_formats(level))}")
        if seat is not None and suffix not in PICTURES:
            raise Refused(f"only a picture can be made for one player: {' or '.join(PICTURES)}")
        if seat is not None and seat >= game.seats(level):
            raise Refused(f"the level has {game.seats(level)} seats, not {seat + 1}")
        if suffix in PICTURES:
            # Late, so that the other formats work where Qt's system libraries are missing.
            from play.pictures import to_png, to_svg

            write_atomically(path, (to_png if suffix == ".png" else to_svg)(level, seat))
            return
        write_atomically(path, game.exporters[suffix](level))
        for name, data in game.companions(level, suffix).items():
            if not path.with_name(name).exists():  # it may have been repainted
                write_atomically(path.with_name(name), data)
