"""The list of recently opened and saved files, which is stored in the settings."""

from pathlib import Path

from PySide6.QtCore import QUrl

from play.app.application import settings

_MAX_FILES = 24


def recent_files() -> list[Path]:
    """Return the recent files that still exist, newest first."""
    listed = str(settings().value("files/recent", "")).split()
    return [path for url in listed if (path := Path(QUrl(url).toLocalFile())).is_file()]


def add_recent_file(path: Path) -> None:
    _store([path.absolute(), *(other for other in recent_files() if other != path.absolute())])


def forget_recent_file(path: Path) -> None:
    _store([other for other in recent_files() if other != path])


def _store(paths: list[Path]) -> None:
    settings().setValue("files/recent", " ".join(each.as_uri() for each in paths[:_MAX_FILES]))
