"""A level in other formats: pictures for every game, and whatever its own game adds."""

from collections.abc import Callable
from pathlib import Path

from model.errors import Refused, about
from model.files.disk import write_atomically
from model.games import game_of
from model.level import Level


def export_formats(level: Level) -> dict[str, Callable[[Level], bytes]]:
    return {".png": _png, ".svg": _svg, **game_of(level).exporters}


def export_level(level: Level, path: Path) -> None:
    formats = export_formats(level)
    with about(path):
        if path.suffix.lower() not in formats:
            raise Refused(f"its extension must be one of {', '.join(formats)}")
        write_atomically(path, formats[path.suffix.lower()](level))


# Qt is imported late, so that the other formats work where its system libraries are missing.
def _png(level: Level) -> bytes:
    from play.pictures import to_png

    return to_png(level)


def _svg(level: Level) -> bytes:
    from play.pictures import to_svg

    return to_svg(level)
