"""Personal bests: one small file, by game and level."""

from pathlib import Path

import msgspec

from model.errors import FileRefused, about
from model.files import jsontext
from model.files.disk import read_bytes, write_atomically
from model.games import game_of
from model.level import Level, Value, fingerprint

FORMAT = 1


class Best(Value, frozen=True):
    score: int
    name: str


class _File(Value, frozen=True):
    bests: dict[str, Best]


def level_key(level: Level) -> str:
    return f"{level.game}-{fingerprint(level)}"


class Bests:
    """Read anew at each use, since the editor and the player may both be open."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def of(self, level: Level) -> Best | None:
        try:
            return self._read().get(level_key(level))
        except FileRefused:
            return None

    def offer(self, level: Level, best: Best) -> bool:
        """Keep it if it beats the record. An unreadable file is refused, never overwritten."""
        bests, key = self._read(), level_key(level)
        sign = 1 if game_of(level).lower_is_better else -1
        if key in bests and sign * bests[key].score <= sign * best.score:
            return False
        content = {"format": FORMAT, "bests": msgspec.to_builtins(bests | {key: best})}
        write_atomically(self.path, jsontext.write(content))
        return True

    def _read(self) -> dict[str, Best]:
        if not self.path.exists():
            return {}
        with about(self.path):
            content = jsontext.read(read_bytes(self.path))
            return jsontext.typed(
                jsontext.unversioned(content, "list of bests", FORMAT), _File
            ).bests
