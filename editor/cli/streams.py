"""Printing to streams that may be full or closed."""

import errno
import io
import os
import sys
from typing import TextIO

from model.core.errors import FileRefused, one_line


def prepare_streams() -> None:
    """Make it safe to print any title."""
    # Windows gives a pipe or a file a code page of its own, which lacks most letters.
    needs_utf_8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if needs_utf_8 else None, errors="backslashreplace")


def print_output(text: str) -> None:
    """Print to standard output. Refuses if that fails, unless the reader has closed the pipe."""
    try:
        print(text, flush=True)
    except OSError as error:
        _redirect_to_null(sys.stdout)
        # Windows calls a pipe that has been closed an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise FileRefused(f"standard output: {error.strerror}") from None


def print_error(text: str) -> None:
    """Print one line to standard error, after the program's name. Never fails."""
    try:
        print(f"gridwright: {one_line(text)}", file=sys.stderr, flush=True)
    except OSError:  # there is nowhere left to say so
        _redirect_to_null(sys.stderr)


def _redirect_to_null(stream: TextIO) -> None:
    """Point a broken stream at the null device, so that the flush at exit does not fail too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
