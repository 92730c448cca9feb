"""The list of recently opened and saved files, which is stored in the settings."""

from pathlib import Path

from PySide6.QtCore import QUrl

from play.app.application import settings

_MAX_FILES = 10


def recent_files() -> list[Path]:
    """Return the recent files that still exist, newest first."""
    listed = str(settings().value("files/recent", "")).split()
    return [path for url in listed if (path := Path(QUrl(url).toLocalFile())).is_file()]


def add_recent_file(path: Path) -> None:
    paths = [path, *(other for other in recent_files() if other != path)][:_MAX_FILES]
    settings().setValue("files/recent", " ".join(each.absolute().as_uri() for each in paths))
