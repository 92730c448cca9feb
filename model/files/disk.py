"""Read files within a size limit, and write them atomically."""

import os
import re
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from model.core.errors import Refused, with_path

T = TypeVar("T")

MAX_BYTES = 32 * 2**20
# On Windows, a file that a virus scanner or OneDrive has open cannot be renamed or removed.
RETRY_SECONDS = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.6, 0.8) if sys.platform == "win32" else ()


def read_bytes(path: Path) -> bytes:
    """Return a regular file's content. Refuses a file that is larger than `MAX_BYTES`."""
    with with_path(path):
        if not stat.S_ISREG(path.stat().st_mode):  # opening a pipe would wait for ever
            raise Refused("it is a folder, not a file" if path.is_dir() else "it is not a file")
        with _retrying(lambda: path.open("rb")) as file:
            data = file.read(MAX_BYTES + 1)
        _check_size(data)
        return data


def check_writable(path: Path) -> None:
    """Refuse a path to which no file can be written."""
    with with_path(path):
        target = Path(os.path.realpath(path))
        if target.exists():
            if not target.is_file():
                raise Refused("it is a folder" if target.is_dir() else "it is not a plain file")
            if not os.access(target, os.W_OK):
                raise Refused("it is read-only")
        elif not target.parent.is_dir():
            raise Refused("its folder does not exist")
        if not os.access(target.parent, os.W_OK):
            raise Refused("its folder is read-only")


def write_atomically(path: Path, data: bytes, private: bool = False) -> None:
    """Write a file so that it is always whole: the new one or, after any failure, the old one.

    A `private` file can be read only by its owner. Any other keeps the old file's permissions.
    """
    with with_path(path):
        _check_size(data)
        check_writable(path)
        target = Path(os.path.realpath(path))  # write to a link's target, and keep the link
        # The name is random, so that two saves at once cannot write into each other.
        temporary = target.with_name(f".gridwright-{secrets.token_hex(8)}.tmp")
        try:
            _create(temporary, private)
            with _retrying(lambda: temporary.open("r+b")) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # there is no old file, or its disk keeps no modes
                shutil.copymode(temporary if private else target, temporary)
            move(temporary, target)
        finally:
            with suppress(Refused):  # the first error is the one to report
                remove_file(temporary)
        _sync_folder(target.parent)


def move(source: Path, target: Path) -> None:
    """Rename a file or folder, in place of any file at `target`. Raises `OSError`."""
    _retrying(lambda: source.replace(target))


def remove_file(path: Path) -> None:
    """Delete a file if it is there, or raise `Refused`."""
    with with_path(path):
        _retrying(lambda: path.unlink(missing_ok=True))


def _retrying(step: Callable[[], T]) -> T:
    """Do a step, and wait a little for any other program that holds its file."""
    for seconds in RETRY_SECONDS:
        with suppress(PermissionError):
            return step()
        time.sleep(seconds)
    try:
        return step()
    except PermissionError as error:
        if RETRY_SECONDS:
            error.strerror = "another program has it open, or you may not use it"
        raise


def _create(path: Path, private: bool) -> None:
    if sys.platform == "win32" and private:
        from model.files.windows_privacy import create_private_file

        create_private_file(path)
    else:
        path.touch(0o600 if private else 0o666, exist_ok=False)


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, where the system lets a folder be opened."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Refused(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")


def safe_file_stem(title: str) -> str:
    """Turn a title into a file name, without an extension, that every system accepts."""
    safe = "".join(c if c.isprintable() and c not in '/\\:*?"<>|' else "-" for c in title)
    safe = safe[:60].strip(" .") or "Untitled"
    device = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe, re.IGNORECASE)
    return f"_{safe}" if device else safe
