"""Personal bests, stored by game and level in one small JSON file."""

from pathlib import Path

from model.core.errors import FileRefused
from model.core.level import Level, Value, fingerprint
from model.core.registry import game_of
from model.files.data_files import read_data_file, write_data_file

FORMAT = 1


class PersonalBest(Value, frozen=True):
    """The best score on a level, and the name of the player who made it."""

    score: int
    name: str


class _BestsFile(Value, frozen=True):
    bests: dict[str, PersonalBest]


def level_key(level: Level) -> str:
    """Return the key of a level's best, which ignores the level's title, author and notes."""
    return f"{level.game}-{fingerprint(level)}"


class PersonalBests:
    """The file of bests. Each use reads it again, since two windows may be writing to it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def get(self, level: Level) -> PersonalBest | None:
        """Return the level's best, or None if it has none or the file cannot be read."""
        try:
            return self._read().get(level_key(level))
        except FileRefused:
            return None

    def save_if_better(self, level: Level, best: PersonalBest) -> bool:
        """Save the score if it beats the level's best, and return whether it did.

        An unreadable file is refused, and never overwritten.
        """
        bests, key = self._read(), level_key(level)
        sign = 1 if game_of(level).lower_is_better else -1
        if key in bests and sign * bests[key].score <= sign * best.score:
            return False
        write_data_file(self.path, _BestsFile(bests | {key: best}), FORMAT)
        return True

    def _read(self) -> dict[str, PersonalBest]:
        stored = read_data_file(self.path, _BestsFile, "list of bests", FORMAT)
        return stored.bests if stored else {}
