"""What differs between keyboards: Russian letters, and characters that are typed with AltGr."""

import re
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_LATIN = dict(
    zip("ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ", "QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,.`", strict=True)
)
_RUSSIAN = {latin: russian for russian, latin in _LATIN.items()}
_MODIFIER = Qt.KeyboardModifier


def with_latin_letter(key: str) -> str:
    """Return a key with a Russian letter as the same key of an English keyboard."""
    return key[:-1] + _LATIN.get(key[-1:], key[-1:])


def russian_twins(keys: Iterable[str]) -> list[str]:
    """Return the Russian names of those keys that are letters, alone or with Shift or Alt."""
    letters = (re.fullmatch(r"(Shift\+|Alt\+|)([A-Z])", key) for key in keys)
    return [found[1] + _RUSSIAN[found[2]] for found in letters if found]


def without(held: Qt.KeyboardModifier, dropped: Qt.KeyboardModifier) -> Qt.KeyboardModifier:
    """Return modifiers less some. PySide's `~` gives wrong results for them on Windows."""
    return held ^ (held & dropped)


def types_with_alt_gr(event: QKeyEvent, is_mac: bool) -> bool:
    """Return whether a key types a character by AltGr, or on a Mac by Option."""
    held = without(event.modifiers(), _MODIFIER.ShiftModifier | _MODIFIER.KeypadModifier)
    on_windows = _MODIFIER.ControlModifier | _MODIFIER.AltModifier
    ways = [_MODIFIER.AltModifier] if is_mac else [_MODIFIER.GroupSwitchModifier, on_windows]
    return held in ways and bool(event.text()) and event.text().isprintable()
