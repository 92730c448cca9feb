"""The log of unexpected errors. Import this late: `logging.handlers` would slow the launch."""

import logging
import platform
import time
from contextlib import closing
from logging.handlers import RotatingFileHandler
from pathlib import Path

from model.core.version import VERSION

MAX_BYTES = 1_000_000


class _RaisingHandler(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """Pass a failed write on to the caller. The base class would print it and carry on."""
        raise


def append_to_log(path: Path, details: str) -> None:
    """Add an entry, or raise `OSError`. A full log is first renamed, with ".1" after its name."""
    when = time.strftime("%Y-%m-%d %H:%M:%S")
    entry = f"{when} Gridwright {VERSION} on {platform.platform()}\n{details}"
    handler = _RaisingHandler(
        path, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", errors="replace"
    )
    # On Windows, an open file would stop another Gridwright from renaming the log.
    with closing(handler):
        handler.handle(logging.makeLogRecord({"msg": entry}))
