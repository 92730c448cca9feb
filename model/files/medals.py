"""The player's medals, stored by game and level in one small JSON file."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import astuple

from model.core.errors import FileRefused
from model.core.level import Level, Value
from model.core.medals import Medal, rank_of
from model.core.registry import medals_for
from model.files.bests import level_key
from model.files.data_files import read_data_file, write_data_file

FORMAT = 1


class _MedalsFile(Value, frozen=True):
    medals: dict[str, Medal]


def _medal_key(level: Level) -> str:
    """A designer's limits are in the key, or an easier copy would win the original's medals."""
    limits = astuple(medals_for(level).limits(level))
    return "-".join(map(str, (level_key(level), *(limits if any(limits) else ()))))


class StoredMedals:
    """The file of medals. Each use reads it again, since two windows may be writing to it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def get(self, level: Level) -> Medal | None:
        """Return the level's best medal, or None if it has none or the file cannot be read."""
        try:
            return self._read().get(_medal_key(level))
        except FileRefused:
            return None

    def count(self, levels: Iterable[Level]) -> int:
        """Return how many of the levels have a medal, or 0 if the file cannot be read."""
        try:
            medals = self._read()
        except FileRefused:
            return 0
        return sum(_medal_key(level) in medals for level in levels) if medals else 0

    def save_if_better(self, level: Level, medal: Medal) -> bool:
        """Save the medal if it is the level's best, and return whether it is.

        An unreadable file is refused, and never overwritten.
        """
        medals, key = self._read(), _medal_key(level)
        if rank_of(medal) <= rank_of(medals.get(key)):
            return False
        write_data_file(self.path, _MedalsFile(medals | {key: medal}), FORMAT)
        return True

    def _read(self) -> dict[str, Medal]:
        stored = read_data_file(self.path, _MedalsFile, "list of medals", FORMAT)
        return stored.medals if stored else {}
