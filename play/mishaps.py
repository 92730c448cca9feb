"""Errors that nobody foresaw: work is rescued, a log is written, and the user is told."""

import os
import platform
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from weakref import WeakMethod

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from play.app import home, kept, settings
from play.widgets import complain

Rescue = Callable[[], Path | None]
_LONGEST_LOG = 1_000_000
_rescues: list[WeakMethod[Rescue]] = []
_seen: set[tuple[object, ...]] = set()


def on_mishap(rescue: Rescue) -> None:
    """A method that saves what its owner holds, and says in which folder."""
    _rescues[:] = [*(each for each in _rescues if each()), WeakMethod(rescue)]


def catch_mishaps(window: QWidget) -> None:
    sys.excepthook = handle
    if trouble := _mend_settings():
        complain(window, trouble)


def handle(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Once for each kind: an error in painting comes again with every frame."""
    if (key := (kind, *((f.filename, f.lineno) for f in traceback.extract_tb(trace)))) in _seen:
        return
    _seen.add(key)
    folders = set()
    for rescue in filter(None, [each() for each in _rescues]):
        with suppress(Exception):  # the others may still be saved
            folders.add(rescue())
    saved = " and ".join(sorted(str(each) for each in folders if each))
    text = f"Something went wrong that should not have ({kind.__name__}). "
    text += f"Copies of your unsaved work are in {saved}. " if saved else "No work was copied. "
    text += _logged("".join(traceback.format_exception(kind, error, trace)))
    print(f"gridwright: {text}", file=sys.stderr)
    QTimer.singleShot(0, lambda: _tell(f"{text} It is best to save, and start Gridwright again."))


def log_error(error: BaseException) -> None:
    """Keep the details of an error that has been dealt with."""
    _logged("".join(traceback.format_exception(error)))


def _logged(details: str) -> str:
    log = kept("errors.log")
    try:
        full = log.exists() and log.stat().st_size > _LONGEST_LOG
        with log.open("w" if full else "a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {platform.platform()}\n{details}\n")
    except OSError as error:
        print(details, file=sys.stderr)
        return f"The log {log} cannot be written: {error.strerror}."
    return f"The details are in {log}."


def _tell(text: str) -> None:
    shown = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    if window := QApplication.activeWindow() or next(shown, None):
        complain(window, text)


def _mend_settings() -> str:
    """Qt keeps what it could read of a broken file, and drops the rest at its next write."""
    held, path = settings(), home() / "settings.ini"
    with suppress(OSError):
        # By a copy: Qt finds fault with a file only the first time that it reads it.
        (copy := path.with_suffix(f".{os.getpid()}")).write_bytes(path.read_bytes())
        (trial := QSettings(str(copy), QSettings.Format.IniFormat)).allKeys()
        if trial.status() == QSettings.Status.FormatError:
            copy.replace(path.with_suffix(".broken"))
            held.setValue("mended", time.time())
            return f"Some of {path} cannot be read, and starts anew. A copy is kept beside it."
        copy.unlink()
    return "" if held.isWritable() else f"{path} cannot be written, so settings will not be kept."
