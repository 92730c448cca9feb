"""Personal bests, stored by game and level in one small JSON file."""

from pathlib import Path

from model.core.errors import FileRefused
from model.core.level import Level, Value, fingerprint
from model.core.registry import game_of
from model.files.data_files import read_data_file, write_data_file

FORMAT = 1
# The shipped levels that have been retuned, each with the key that it had in release 0.1.0.
_FORMER_KEYS = {
    "gilthead-08b24e94e028641b": "gilthead-f8f7004ef6f65f38",  # Greenie
    "gilthead-00e9bd9a60f964fe": "gilthead-35b9c93f9d0e237c",  # Middle
    "gilthead-9d4c4a5c62759916": "gilthead-2a07745450d18dc4",  # Normal
    "gilthead-f94a5221122ba761": "gilthead-e6f9bc5a857569fa",  # Flat Pack
}


class PersonalBest(Value, frozen=True):
    """The best score on a level, and the name of the player who made it."""

    score: int
    name: str


class _BestsFile(Value, frozen=True):
    bests: dict[str, PersonalBest]


def level_key(level: Level) -> str:
    """Return the key of a level's best, which ignores the level's title, author and notes."""
    return f"{level.game}-{fingerprint(level)}"


def former_key(level: Level) -> str:
    """Return the key that a retuned level inherits its best and its progress from, or its own."""
    return _FORMER_KEYS.get(key := level_key(level), key)


class PersonalBests:
    """The file of bests. Each use reads it again, since two windows may be writing to it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def get(self, level: Level) -> PersonalBest | None:
        """Return the level's best, or None if it has none or the file cannot be read."""
        try:
            bests = self._read()
        except FileRefused:
            return None
        return bests.get(level_key(level)) or bests.get(former_key(level))

    def save_if_better(self, level: Level, best: PersonalBest) -> bool:
        """Save the score if it beats the level's best, and return whether it did.

        An unreadable file is refused, and never overwritten.
        """
        bests, key = self._read(), level_key(level)
        sign = 1 if game_of(level).lower_is_better else -1
        if (old := self.get(level)) and sign * old.score <= sign * best.score:
            return False
        write_data_file(self.path, _BestsFile(bests | {key: best}), FORMAT)
        return True

    def _read(self) -> dict[str, PersonalBest]:
        stored = read_data_file(self.path, _BestsFile, "list of bests", FORMAT)
        return stored.bests if stored else {}
