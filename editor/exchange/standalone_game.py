"""Exports a pack as a standalone game: a copy of the running bundle, with the pack added."""

import hashlib
import plistlib
import shutil
import tempfile
from pathlib import Path

from editor.exchange.bundle import (
    APP_INFO,
    APP_RESOURCES,
    PACK_FILE,
    WINDOWED_PROGRAM,
    bundle_executable,
    mac_app_of,
)
from editor.exchange.bundle_copying import copy_folders, sign_app, zip_folder
from model.core.errors import Refused, one_line, with_path
from model.core.progress import Progress, no_progress
from model.files.disk import move, safe_file_stem
from model.files.packs import decode_pack

# A bundle is its executable and these folders. Anything else beside them is not copied.
_BUNDLE_FOLDERS = ("_internal", "NOTICES")
# A game must not take Gridwright's place as the program that opens levels.
_FILE_TYPE_KEYS = ("CFBundleDocumentTypes", "UTExportedTypeDeclarations")
_COPYING_SHARE = 10  # percent of the work, if a zip follows
NO_BUNDLE_MESSAGE = (
    "a game is a copy of a bundle, and this Gridwright runs from source. Tracks and hex maps "
    "need no bundle: `export … -o game.html` writes a page that plays them in any browser. For "
    "the other games, `python3 packaging/bootstrap.py bundle` in a clone builds a bundle into dist/"
)


def export_game(pack: bytes, path: Path, progress: Progress = no_progress) -> None:
    """Write a standalone game: a zip if `path` ends in .zip, and otherwise a new folder.

    `pack` is an encoded pack, and `progress` is given percentages. The game is built in a temporary
    folder, and moved to `path` only when it is complete.
    """
    with with_path(path):
        if (program := bundle_executable()) is None:
            raise Refused(NO_BUNDLE_MESSAGE)
        zipped, title = path.suffix.lower() == ".zip", decode_pack(pack).info.title
        if path.exists() and not (path.is_file() if zipped else not any(path.iterdir())):
            raise Refused("it exists already; a game needs a new folder or a zip")
        share = _COPYING_SHARE if zipped else 100
        with tempfile.TemporaryDirectory(
            prefix=".gridwright-", dir=path.parent, ignore_cleanup_errors=True
        ) as scratch:
            output = Path(scratch, "game", safe_file_stem(title))
            write = _write_mac_game if mac_app_of(program) else _write_game
            game = write(program, output, title, pack, lambda done: progress(done * share // 100))
            if zipped:
                output = Path(scratch, "game.zip")
                zip_folder(game, output, lambda n: progress(share + n * (100 - share) // 100))
            if path.is_dir():
                path.rmdir()
            move(output, path)


def _write_game(program: Path, folder: Path, title: str, pack: bytes, progress: Progress) -> Path:
    """Fill a new folder with a game for Linux or Windows, and return the folder."""
    pairs = [(program.with_name(name), folder / name) for name in _BUNDLE_FOLDERS]
    copy_folders([pair for pair in pairs if pair[0].is_dir()], progress)
    (folder / PACK_FILE).write_bytes(pack)
    name = safe_file_stem(title)
    if name.lower() in (PACK_FILE, *map(str.lower, _BUNDLE_FOLDERS)):
        name = "Play"
    windowed = program.with_name(WINDOWED_PROGRAM)
    extension = ".exe" if program.suffix.lower() == ".exe" else ""
    shutil.copy(windowed if windowed.is_file() else program, folder / f"{name}{extension}")
    return folder


def _write_mac_game(
    program: Path, folder: Path, title: str, pack: bytes, progress: Progress
) -> Path:
    """Put a game's `.app` into a new folder, and return the `.app`."""
    # It is signed elsewhere: iCloud marks each `.app` in its folders, and codesign refuses those.
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, f"{folder.name}.app")
        copy_folders([(program.parents[1], draft / "Contents")], lambda done: progress(done // 2))
        (draft / APP_RESOURCES / PACK_FILE).write_bytes(pack)
        info = plistlib.loads((draft / APP_INFO).read_bytes())
        info = {key: value for key, value in info.items() if key not in _FILE_TYPE_KEYS}
        info["CFBundleName"] = info["CFBundleDisplayName"] = one_line(title)
        info["CFBundleIdentifier"] += f".game-{hashlib.sha256(title.encode()).hexdigest()[:12]}"
        (draft / APP_INFO).write_bytes(plistlib.dumps(info))
        sign_app(draft)
        copy_folders([(draft, folder / draft.name)], lambda done: progress(50 + done // 2))
    return folder / draft.name
