"""Exports a pack as a standalone game: a copy of the running bundle, with the pack added.

A bundle is Gridwright's download that needs no Python.
"""

import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from model.core.errors import Refused, with_path
from model.core.progress import Progress, no_progress
from model.files.disk import safe_file_stem
from model.files.packs import SUFFIX, decode_pack

_PACK_FILE = f"game{SUFFIX}"
# A bundle is its executable and these folders. Anything else beside them is not copied.
_BUNDLE_FOLDERS = ("_internal", "NOTICES")
NO_BUNDLE_MESSAGE = (
    "a game is a copy of a bundle, and this Gridwright runs from source. Tracks and hex maps "
    "need no bundle: `export … -o game.html` writes a page that plays them in any browser. For "
    "the other games, `python3 packaging/bootstrap.py bundle` in a clone builds a bundle into dist/"
)


def bundle_executable() -> Path | None:
    """Return the running bundle's executable, or None if Gridwright runs from source."""
    return Path(sys.executable).resolve() if getattr(sys, "frozen", False) else None


def bundled_pack() -> Path | None:
    """Return the pack that this bundle starts in, or None if it is not an exported game."""
    pack = (program := bundle_executable()) and program.with_name(_PACK_FILE)
    return pack if pack and pack.is_file() else None


def export_game(pack: bytes, path: Path, progress: Progress = no_progress) -> None:
    """Write a standalone game: a zip if `path` ends in .zip, and otherwise a new folder.

    `pack` is an encoded pack, and `progress` is given percentages. The game is built in a temporary
    folder, and moved to `path` only when it is complete.
    """
    with with_path(path):
        if (program := bundle_executable()) is None:
            raise Refused(NO_BUNDLE_MESSAGE)
        zipped, name = path.suffix.lower() == ".zip", safe_file_stem(decode_pack(pack).info.title)
        if path.exists() and not (path.is_file() if zipped else not any(path.iterdir())):
            raise Refused("it exists already; a game needs a new folder or a zip")
        is_name_taken = name.lower() in (_PACK_FILE, *map(str.lower, _BUNDLE_FOLDERS))
        extension = program.suffix if sys.platform == "win32" else ""
        # Each file's path within the game, and where it is copied from.
        files = {Path(("Play" if is_name_taken else name) + extension): program}
        for folder in map(program.with_name, _BUNDLE_FOLDERS):
            found = (each for each in sorted(folder.rglob("*")) if each.is_file())
            files |= {each.relative_to(program.parent): each for each in found}
        with tempfile.TemporaryDirectory(prefix=".gridwright-", dir=path.parent) as scratch:
            files[Path(_PACK_FILE)] = Path(scratch, _PACK_FILE)
            files[Path(_PACK_FILE)].write_bytes(pack)
            output = Path(scratch, "draft")
            (_write_zip if zipped else _write_folder)(files, output, name, progress)
            if path.is_dir():
                path.rmdir()
            output.replace(path)


def _write_zip(files: dict[Path, Path], output: Path, name: str, progress: Progress) -> None:
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for done, (relative_path, source) in enumerate(files.items()):
            archive.write(source, name / relative_path)
            progress(100 * done // len(files))


def _write_folder(files: dict[Path, Path], output: Path, name: str, progress: Progress) -> None:
    for done, (relative_path, source) in enumerate(files.items()):
        (output / relative_path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, output / relative_path)
        progress(100 * done // len(files))
