"""Starting Qt, and finding the program's settings and data folder."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QMessageLogContext,
    QSettings,
    QStandardPaths,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import resources
from model.core.errors import Refused, one_line

APP_NAME = "Gridwright"

# Seconds for which a background thread may hold the GIL. The default is a third of a frame.
# Windows waits in whole milliseconds, so a shorter time would make a waiting thread spin.
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0001


class Application(QApplication):
    """Passes on the files that macOS asks it to open. Other systems give them as arguments."""

    file_opened = Signal(object)  # the `Path`

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def application(screen: bool = True) -> Application:
    """Return the running application, or start one.

    With `screen=False` a new application needs no display, and can only paint images.
    """
    if isinstance(running := QCoreApplication.instance(), Application):
        return running
    if not screen:
        # Elsewhere the native platform needs no screen, and is the one that knows the fonts.
        app = Application([APP_NAME, "-platform", "offscreen"] if _needs_display() else [APP_NAME])
    else:
        app = _create_on_screen()
    app.setApplicationName(APP_NAME)
    app.setWindowIcon(QIcon(str(resources.FOLDER / "icons" / "gridwright.svg")))
    app.setStyle("Fusion")
    sys.setswitchinterval(SWITCH_SECONDS)
    return app


def _needs_display() -> bool:
    return sys.platform not in ("win32", "darwin")


def _create_on_screen() -> Application:
    """Start Qt on the display. If there is none, say so in one line instead of aborting."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if _needs_display() and not any(os.environ.get(name) for name in variables):
        raise Refused("there is no screen to open a window on (DISPLAY is not set)")
    messages: list[str] = []

    def on_message(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        # Qt aborts the process when a screen does not answer, so this is the last chance to speak.
        messages.append(message)
        if kind == QtMsgType.QtFatalMsg:
            cause = one_line(messages[0])
            print(f"gridwright: there is no screen to open a window on ({cause})", file=sys.stderr)
            os._exit(1)

    previous = qInstallMessageHandler(on_message)
    # macOS sends each argument back as a file to open, and Qt drops only those that it was given.
    echoed = [*sys.orig_argv[1:], *sys.argv[1:]] if sys.platform == "darwin" else []
    app = Application([APP_NAME, *echoed])
    qInstallMessageHandler(previous)
    return app


def data_folder() -> Path:
    """Return the folder for settings, personal bests, unfinished matches and recovery copies."""
    standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("GRIDWRIGHT_HOME") or Path(standard) / "gridwright")


def data_path(*names: str) -> Path:
    """Return a path inside `data_folder()`, and make its parent folder.

    If the folder cannot be made, the error comes when the path is written.
    """
    path = data_folder().joinpath(*names)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    return path


def settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


def bool_setting(name: str, default: bool) -> bool:
    return bool(settings().value(name, default, type=bool))
