"""Results that are pasted or dropped on the library: where each belongs."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from model.core.errors import Refused
from model.core.level import Level
from model.core.text import quoted
from model.files import levels, matches, packs, result_line
from model.files.bests import level_key
from model.files.disk import read_bytes
from model.files.encoding import decode_text
from model.files.result_line import Result
from play.library.catalogue import Collection, LibraryEntry


def has_results(text: str) -> bool:
    with suppress(Refused):
        return any(result_line.result_lines(text))
    return False


def text_with_results(path: Path) -> str:
    """Return the text of a file of no kind of ours if it holds a result's line, or else ""."""
    is_ours = path.suffix.lower() in (levels.SUFFIX, matches.SUFFIX, packs.SUFFIX, ".png")
    with suppress(Refused):
        if not is_ours and has_results(text := decode_text(read_bytes(path))):
            return text
    return ""


def level_keys_in_text(text: str) -> list[str]:
    """Return the key of each result's level, and "" for a line that cannot be read."""
    keys = []
    for line in result_line.result_lines(text):
        try:
            keys.append(result_line.read_result(line).level_key)
        except Refused:
            keys.append("")
    return keys


def level_keys_in_file(path: Path) -> list[str]:
    if not matches.is_match(path):
        return level_keys_in_text(text_with_results(path))
    level = LibraryEntry(path).level_or_none()
    return [level_key(level) if level else ""]


def collection_with_most(
    keys: Sequence[str], collections: Sequence[Collection]
) -> Collection | None:
    """Return the collection that has most of these levels, if any has one. Packs win a tie."""

    def count(collection: Collection) -> int:
        own = set(map(level_key, collection.levels()))
        return sum(key in own for key in keys)

    ranked = [each for each in reversed(collections) if each.championship_name]
    best = max(ranked, key=count, default=None)
    return best if best and count(best) else None


def level_of_result(result: Result, collections: Sequence[Collection]) -> Level:
    """Return the level in the library that a result was played on, or raise `Refused`."""
    if level := result.level_among(v for each in collections for v in each.levels()):
        return level
    raise Refused(
        f"its level, {quoted(result.title)}, is not in your library, or is there in another "
        "version. Open that level or its pack first"
    )
