"""Handling unexpected exceptions: rescue the user's work, write a log, and show a message."""

import os
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from weakref import WeakMethod

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from model.core.errors import Refused
from model.files.disk import move, remove_file
from play.app.application import data_folder, data_path, settings

Rescue = Callable[[], Path | None]
ShowError = Callable[[QWidget, str], None]
_rescues: list[WeakMethod[Rescue]] = []
_reported: set[tuple[object, ...]] = set()


def register_rescue(rescue: Rescue) -> None:
    """Have a method called after an unexpected exception, for as long as its object lives.

    The method saves a copy of its object's work, and returns the copy's folder or None.
    """
    _rescues[:] = [*(each for each in _rescues if each()), WeakMethod(rescue)]


def install_crash_handler(window: QWidget, show_error: ShowError) -> None:
    """Take over `sys.excepthook`, and warn if the settings cannot be read or written."""
    sys.excepthook = partial(handle_exception, show_error)
    if warning := _repair_settings():
        show_error(window, warning)


def handle_exception(
    show_error: ShowError,
    kind: type[BaseException],
    error: BaseException,
    trace: TracebackType | None,
) -> None:
    """Rescue work, log the exception and tell the user.

    Each type and traceback is handled once, as an error in painting recurs with every frame.
    """
    if (key := (kind, *((f.filename, f.lineno) for f in traceback.extract_tb(trace)))) in _reported:
        return
    _reported.add(key)
    folders = set()
    for rescue in filter(None, [each() for each in _rescues]):
        with suppress(Exception):  # the other rescues may still succeed
            folders.add(rescue())
    saved = " and ".join(sorted(str(each) for each in folders if each))
    text = f"Something went wrong that should not have ({kind.__name__}). "
    text += f"Copies of your unsaved work are in {saved}. " if saved else "No work was copied. "
    text += _write_log("".join(traceback.format_exception(kind, error, trace)))
    print(f"gridwright: {text}", file=sys.stderr)
    advice = f"{text} It is best to save, and start Gridwright again."
    QTimer.singleShot(0, lambda: _show_in_active_window(show_error, advice))


def log_error(error: BaseException) -> None:
    """Write the traceback of an error that has been dealt with to the log."""
    _write_log("".join(traceback.format_exception(error)))


def _write_log(details: str) -> str:
    """Append to the log, and return a sentence that tells the user where the details are."""
    from play.app.error_log import append_to_log  # imported late, for a quick launch

    log = data_path("errors.log")
    try:
        append_to_log(log, details)
    except OSError as error:
        print(details, file=sys.stderr)
        return f"The log {log} cannot be written: {error.strerror}."
    return f"The details are in {log}."


def _show_in_active_window(show_error: ShowError, text: str) -> None:
    shown = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    if window := QApplication.activeWindow() or next(shown, None):
        show_error(window, text)


def _repair_settings() -> str:
    """Back up a broken settings file. Return a warning for the user, or "" if all is well.

    Qt keeps what it could read of a broken file, and drops the rest at its next write.
    """
    current, path = settings(), data_folder() / "settings.ini"
    with suppress(OSError, Refused):
        # Test a copy, because Qt reports a format error only the first time that it reads a file.
        (copy := path.with_suffix(f".{os.getpid()}")).write_bytes(path.read_bytes())
        (trial := QSettings(str(copy), QSettings.Format.IniFormat)).allKeys()
        if trial.status() == QSettings.Status.FormatError:
            move(copy, path.with_suffix(".broken"))
            current.setValue("mended", time.time())
            return f"Some of {path} cannot be read, and starts anew. A copy is kept beside it."
        remove_file(copy)
    return (
        "" if current.isWritable() else f"{path} cannot be written, so settings will not be kept."
    )
