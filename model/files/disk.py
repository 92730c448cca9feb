"""Read files within a size limit, and write them atomically."""

import os
import re
import secrets
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from model.core.errors import Refused, with_path

MAX_BYTES = 32 * 2**20


def read_bytes(path: Path) -> bytes:
    """Return a regular file's content. Refuses a file that is larger than `MAX_BYTES`."""
    with with_path(path):
        if not stat.S_ISREG(path.stat().st_mode):  # opening a pipe would wait for ever
            raise Refused("it is a folder, not a file" if path.is_dir() else "it is not a file")
        with path.open("rb") as file:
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
            temporary.touch(0o600 if private else 0o666, exist_ok=False)
            with temporary.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # there is no old file, or its disk keeps no modes
                shutil.copymode(temporary if private else target, temporary)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
        _sync_folder(target.parent)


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
