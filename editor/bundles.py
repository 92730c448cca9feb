"""A pack as a game of its own: a copy of the running bundle, with the pack beside its program."""

import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from model.errors import Refused, about
from model.files.disk import file_stem
from model.files.packs import SUFFIX, decode_pack
from model.game import Progress, unwatched

_PACK = f"game{SUFFIX}"
_OWN = ("_internal", "NOTICES")  # with the program, all of a bundle: nothing else there is copied
NO_BUNDLE = (
    "a game is a copy of a bundle, and this Gridwright runs from source. In a clone, "
    "`python3 packaging/bootstrap.py bundle` builds one into dist/; export the game from that"
)


def own_program() -> Path | None:
    """If this is a bundle."""
    return Path(sys.executable).resolve() if getattr(sys, "frozen", False) else None


def own_game() -> Path | None:
    """The pack that this bundle was exported to start in."""
    pack = (program := own_program()) and program.with_name(_PACK)
    return pack if pack and pack.is_file() else None


def export_game(pack: bytes, path: Path, progress: Progress = unwatched) -> None:
    """A zip, or with any other name a new folder."""
    with about(path):
        if (program := own_program()) is None:
            raise Refused(NO_BUNDLE)
        zipped, name = path.suffix.lower() == ".zip", file_stem(decode_pack(pack).cover.title)
        if path.exists() and not (path.is_file() if zipped else not any(path.iterdir())):
            raise Refused("it exists already; a game needs a new folder or a zip")
        taken = name.lower() in (_PACK, *map(str.lower, _OWN))
        files = {
            Path(("Play" if taken else name) + program.suffix * (sys.platform == "win32")): program
        }
        for folder in map(program.with_name, _OWN):
            found = (each for each in sorted(folder.rglob("*")) if each.is_file())
            files |= {each.relative_to(program.parent): each for each in found}
        with tempfile.TemporaryDirectory(prefix=".gridwright-", dir=path.parent) as drafts:
            files[Path(_PACK)] = Path(drafts, _PACK)
            files[Path(_PACK)].write_bytes(pack)
            draft = Path(drafts, "draft")
            (_zip if zipped else _copy)(files, draft, name, progress)
            if path.is_dir():
                path.rmdir()
            draft.replace(path)


def _zip(files: dict[Path, Path], draft: Path, name: str, progress: Progress) -> None:
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for done, (place, source) in enumerate(files.items()):
            archive.write(source, name / place)
            progress(100 * done // len(files))


def _copy(files: dict[Path, Path], draft: Path, name: str, progress: Progress) -> None:
    for done, (place, source) in enumerate(files.items()):
        (draft / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, draft / place)
        progress(100 * done // len(files))
