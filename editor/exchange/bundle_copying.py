"""Copies, zips and signs bundles, keeping the symbolic links that a Mac's needs."""

import shutil
import stat
import subprocess
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from model.core.errors import Refused, one_line
from model.core.progress import Progress, no_progress


def copy_folders(pairs: Sequence[tuple[Path, Path]], progress: Progress = no_progress) -> None:
    """Copy each folder to its new place, with its symbolic links. `progress` gets percentages."""
    files = [
        (each, to / each.relative_to(folder)) for folder, to in pairs for each in _walk(folder)
    ]
    for done, (source, target) in enumerate(files):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target, follow_symlinks=False)
        progress(100 * done // len(files))


def zip_folder(folder: Path, output: Path, progress: Progress = no_progress) -> None:
    """Zip a folder under its own name, with its modes and links. `progress` gets percentages."""
    files = list(_walk(folder))
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for done, path in enumerate(files):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():  # a zip holds a link as a file of its target, with a link's mode
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o755) << 16
                archive.writestr(link, path.readlink().as_posix())
            else:
                archive.write(path, name)
            progress(100 * done // len(files))


def sign_app(app: Path) -> None:
    """Sign a changed `.app` without an identity. macOS calls one with a stale signature damaged."""
    signing = subprocess.run(
        ["codesign", "--force", "--sign", "-", app], capture_output=True, errors="replace"
    )
    if signing.returncode:
        raise Refused(f"macOS cannot sign it: {one_line(signing.stderr).strip()}")


def _walk(folder: Path) -> Iterator[Path]:
    """Yield the files and links in a folder and below it. A link to a folder is not followed."""
    for path in sorted(folder.iterdir()):
        yield from _walk(path) if path.is_dir() and not path.is_symlink() else [path]
