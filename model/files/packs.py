"""Read and write `.gwpack` files, which are zip archives of levels.

A pack may come from a stranger, so it is never unpacked to the disk and its claims are checked.
"""

import io
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from model.core.analysis import Analysis
from model.core.errors import Refused, one_line, with_path
from model.core.level import Level, Value
from model.core.progress import Progress, no_progress
from model.core.registry import game_of
from model.files import json_io, web_page
from model.files.disk import MAX_BYTES, read_bytes
from model.files.levels import decode_level, encode_level

SUFFIX, FORMAT, MAX_LEVELS = ".gwpack", 1, 200
SUFFIXES = (SUFFIX, *web_page.SUFFIXES)  # of all files that a pack can be read from
_INDEX_FILE = "pack.json"
_MAX_ENTRIES = 2000


class PackInfo(Value, frozen=True):
    """What a pack says about itself. Its fields become a form and the flags of `export`."""

    title: Annotated[str, Meta(title="Title", max_length=200)] = "Untitled pack"
    author: Annotated[str, Meta(title="Author", max_length=200)] = ""
    licence: Annotated[
        str, Meta(title="Licence", description="Such as CC BY 4.0", max_length=200)
    ] = ""
    notes: Annotated[str, Meta(title="Notes", max_length=10_000, extra={"lines": 3})] = ""


class _IndexEntry(Value, frozen=True):
    """One level in the index. `file` and `thumbnail` are paths inside the archive."""

    file: str
    thumbnail: str | None = None
    par: int | None = None


class _Index(PackInfo, frozen=True, kw_only=True):
    """The content of pack.json, apart from `format`."""

    levels: Annotated[tuple[_IndexEntry, ...], Meta(min_length=1, max_length=MAX_LEVELS)]


class Pack(Value, frozen=True):
    """A loaded pack."""

    info: PackInfo
    levels: tuple[Level, ...]
    claimed_pars: tuple[int | None, ...] = ()  # only `check` reads them; play solves anew

    def level_with_credit(self, number: int) -> Level:
        """Return the level with this index, with the pack's title and licence added to its notes.

        A level that has no author gets the pack's.
        """
        level, info = self.levels[number], self.info
        byline = f" by {info.author}" if info.author else ""
        credit = f"From the pack “{info.title}”{byline}."
        credit += f" Licence: {info.licence}" if info.licence else ""
        notes = level.notes[: 9_998 - len(credit)]  # with two line breaks, the limit of 10,000
        notes = level.notes if credit in level.notes else f"{notes}\n\n{credit}".lstrip("\n")
        return replace(level, author=level.author or info.author, notes=notes)


def is_pack(path: Path) -> bool:
    """Return whether the path has the extension of a pack, or of a web page that carries one."""
    return path.suffix.lower() in SUFFIXES


def level_label(number: int, level: Level) -> str:
    """Return how messages name the pack's level with this index, such as: level 3, “Oval”."""
    return f"level {number + 1}, “{one_line(level.title)[:60]}”"


def validate_and_analyse(
    levels: Sequence[Level], progress: Progress = no_progress
) -> list[Analysis]:
    """Return each level's analysis.

    Refuses what cannot be a pack: no levels, too many, or a level with an error.
    """
    if not 1 <= len(levels) <= MAX_LEVELS:
        raise Refused(f"a pack has 1 to {MAX_LEVELS} levels, not {len(levels)}")
    analyses = []
    for number, level in enumerate(levels):
        analysis = game_of(level).analyse(level, progress)
        if errors := [each.message for each in analysis.problems if each.severity == "error"]:
            raise Refused(f"{level_label(number, level)}, cannot be exported: {errors[0]}")
        analyses.append(analysis)
    return analyses


def pars_of(analyses: Sequence[Analysis]) -> list[int | None]:
    """Return each level's par, or None for a level that has no par."""
    return [analysis.par.turns if analysis.par else None for analysis in analyses]


def encode_pack(
    cover: PackInfo,
    levels: Sequence[Level],
    pars: Sequence[int | None],
    thumbnails: Sequence[bytes] = (),
) -> bytes:
    """Return the bytes of a pack's file. The same input always gives the same bytes.

    `pars` has one entry for each level, and so has `thumbnails` (PNG data) unless it is empty.
    """
    files, entries = dict[str, bytes](), []
    for number, level in enumerate(levels):
        # Files are numbered, since a title could be an unsafe path or an invalid file name.
        name, picture = f"levels/{number + 1:03}.gwlevel", f"thumbnails/{number + 1:03}.png"
        files[name] = encode_level(level)
        if thumbnails:
            files[picture] = thumbnails[number]
        entries.append(_IndexEntry(name, picture if thumbnails else None, pars[number]))
    index = {"format": FORMAT, **msgspec.to_builtins(cover), "levels": msgspec.to_builtins(entries)}
    files = {_INDEX_FILE: json_io.encode(index), **files}
    _check_size(sum(map(len, files.values())))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)  # dated 1980
            info.create_system, info.external_attr = 3, 0o100644 << 16  # Unix, rw-r--r--
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def read_pack_bytes(path: Path) -> bytes:
    """Return the encoded pack in a pack's file or in an exported web page."""
    with with_path(path):
        data = read_bytes(path)
        return web_page.pack_in_page(data) if web_page.has_page_suffix(path) else data


def load_pack(path: Path) -> Pack:
    with with_path(path):
        return decode_pack(read_pack_bytes(path))


def decode_pack(data: bytes) -> Pack:
    # Count the signatures of the zip's directory entries before `zipfile` reads them all.
    if data.count(b"PK\x01\x02") > _MAX_ENTRIES:
        raise Refused(f"it has more than the limit of {_MAX_ENTRIES:,} files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _read_archive(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError) as e:
        raise Refused(f"it is not a pack, or it is damaged ({e!s:.100})") from None


def _read_archive(archive: zipfile.ZipFile) -> Pack:
    infos, unpacked = {each.filename: each for each in archive.infolist()}, 0
    _check_size(sum(each.file_size for each in archive.infolist()))
    for name in infos:
        parts = name.replace("\\", "/").split("/")
        if ".." in parts or not parts[0] or ":" in parts[0]:
            raise Refused(f"it has a file whose path leads out of it: {name!r:.80}")

    def read(name: str) -> bytes:
        nonlocal unpacked
        if (info := infos.get(name)) is None:
            raise Refused(f"it has no file {name!r:.80}")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(f"{name!r:.80} is packed in another way than deflate")
        _check_size(unpacked := unpacked + info.file_size)  # one file may be listed many times
        with archive.open(info) as file:
            return file.read(info.file_size + 1)  # bounded, even if the header's size is false

    index = json_io.convert(
        json_io.strip_version(json_io.parse(read(_INDEX_FILE)), "pack", FORMAT), _Index
    )
    levels = []
    for number, entry in enumerate(index.levels, 1):
        try:
            levels.append(decode_level(read(entry.file)))
        except Refused as error:
            raise Refused(f"level {number}: {error}") from None
    cover = PackInfo(index.title, index.author, index.licence, index.notes)
    return Pack(cover, tuple(levels), tuple(entry.par for entry in index.levels))


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refused(f"it unpacks to more than the limit of {MAX_BYTES // 2**20} MB")
