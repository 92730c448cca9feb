"""Exports levels: in the formats that every game has, and in those that a level's game adds.

Qt is imported late, so that the formats without pictures work where its libraries are missing.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from model.core.errors import Refused, with_path
from model.core.level import Level
from model.core.progress import Progress, no_progress
from model.core.registry import game_of
from model.core.text import pluralise
from model.files import levels, packs
from model.files.disk import write_atomically
from model.files.formats import formats_of
from model.files.level_line import to_line
from model.files.outputs import check_outputs

if TYPE_CHECKING:
    from play.graphics.image_export import SceneOverlay
    from play.printing.options import PrintOptions
    from play.printing.pages import PrintPage

IMAGE_SUFFIXES, PDF_SUFFIX = (".png", ".svg"), ".pdf"


def export_formats(level: Level) -> list[str]:
    """Return the file suffixes that the level can be exported with, such as ".png"."""
    formats = formats_of(level.game)
    own = *formats.exporters, *formats.exporters_over_picture
    return [*IMAGE_SUFFIXES, PDF_SUFFIX, *own, ".txt", packs.SUFFIX]


def background_path(level: Level, path: Path) -> Path | None:
    """Return where an export to `path` writes its bare picture, if its format has one.

    The name differs from that of an ordinary picture, which may be the only copy of a level.
    """
    if path.suffix.lower() not in formats_of(level.game).exporters_over_picture:
        return None
    # The name goes into the map, where Tiled takes a colon for a URL's and a backslash for a slash.
    stem = "".join(c if c.isprintable() and c not in ":\\" else "-" for c in path.stem)
    return path.with_name(f"{stem}-ground.png")


def export_level(
    level: Level, path: Path, seat: int | None = None, decorate: "SceneOverlay | None" = None
) -> None:
    """Write the level in the format that the suffix of `path` names.

    The other arguments are for pictures. With a `seat`, the picture shows only what that seat sees
    at the start. `decorate` is given the scene before it is rendered, and may add to it.
    """
    game, suffix = game_of(level), path.suffix.lower()
    with with_path(path):
        if suffix not in (*export_formats(level), levels.SUFFIX):
            raise Refused(f"its extension must be one of {', '.join(export_formats(level))}")
        if seat is not None and suffix not in IMAGE_SUFFIXES:
            raise Refused(
                f"only a picture can be made for one player: {' or '.join(IMAGE_SUFFIXES)}"
            )
        if seat is not None and seat >= game.default_seat_count(level):
            raise Refused(f"the level has {game.default_seat_count(level)} seats, not {seat + 1}")
        if suffix in IMAGE_SUFFIXES:
            from play.graphics.image_export import to_png, to_svg

            write_atomically(path, (to_png if suffix == ".png" else to_svg)(level, seat, decorate))
        elif suffix == PDF_SUFFIX:
            export_pdf([level], path)
        elif suffix == packs.SUFFIX:
            write_atomically(path, build_pack(packs.PackInfo(level.title, level.author), [level]))
        elif suffix == levels.SUFFIX:
            levels.save_level(level, path)
        elif suffix == ".txt":
            write_atomically(path, f"{to_line(level)}\n".encode())
        elif background := background_path(level, path):
            _export_over_picture(level, path, background)
        else:
            formats = formats_of(level.game)
            write_atomically(path, formats.exporters[suffix](level))
            for name, data in formats.sidecar_files(level).items():
                if not path.with_name(name).exists():  # the user may have repainted it
                    write_atomically(path.with_name(name), data)


def _export_over_picture(level: Level, path: Path, background: Path) -> None:
    from play.graphics.image_export import BarePicture

    check_outputs([(path, path.suffix.lower()), (background, ".png")])
    picture = BarePicture(level)
    exporter = formats_of(level.game).exporters_over_picture[path.suffix.lower()]
    data, png = exporter(level, background.name, picture.frame), picture.to_png()
    write_atomically(path, data)
    write_atomically(background, png)


def export_bare(level: Level, path: Path) -> tuple[dict[str, object], str]:
    """Write a picture of the level's ground alone.

    Returns its scale and its origin, as fields for JSON and as sentences.
    """
    from play.graphics.image_export import BarePicture

    with with_path(path):
        if (suffix := path.suffix.lower()) not in IMAGE_SUFFIXES:
            raise Refused(f"only a picture can be bare: {' or '.join(IMAGE_SUFFIXES)}")
        picture = BarePicture(level)
        write_atomically(path, picture.to_png() if suffix == ".png" else picture.to_svg())
    frame, unit = picture.frame, picture.scene.unit
    (left, top), (width, height), scale = frame.origin, frame.pixels, frame.pixels_per_unit
    facts: dict[str, object] = {"pixels_per_unit": scale, "origin": [left, top]}
    facts |= {"width": width, "height": height, "unit": unit}
    text = (
        f"It is {width} by {height} pixels, with {pluralise(scale, 'pixel')} to a {unit}. "
        f"Its top left corner is at ({left}, {top})."
    )
    if steps := picture.scene.axial_steps():
        facts["axes"] = [list(step) for step in steps]
        text += f" The centre of hexagon (0, 0) is at pixel ({-left * scale}, {-top * scale})."
    return facts, text


def export_pdf(
    level_list: Sequence[Level],
    path: Path,
    printing: "PrintOptions | None" = None,
    progress: Progress = no_progress,
) -> "list[PrintPage]":
    """Write the levels' printable pages as one PDF, with the first level's title. Return them."""
    from play.printing.job import lay_out_job
    from play.printing.options import PrintOptions
    from play.printing.pages import to_pdf

    with with_path(path):
        analysed = [(level, game_of(level).analyse(level)) for level in level_list]
        pages = lay_out_job(analysed, printing or PrintOptions())
        write_atomically(path, to_pdf(pages, level_list[0].title, progress))
    return pages


def build_pack(
    cover: packs.PackInfo, level_list: Sequence[Level], progress: Progress = no_progress
) -> bytes:
    """Check the levels, and return an encoded pack of them with their pars and thumbnails."""
    from play.graphics.image_export import pack_thumbnail

    pars = packs.pars_of(packs.validate_and_analyse(level_list, progress))
    return packs.encode_pack(cover, level_list, pars, list(map(pack_thumbnail, level_list)))
