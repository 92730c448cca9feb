"""The commands that have keys, and their default keys, from the files in `resources/keys/`."""

import sys
import tomllib
from collections.abc import Iterable
from functools import cache

import msgspec
from PySide6.QtGui import QKeySequence

import resources
from model.core.registry import GAMES
from play.keys.layouts import with_latin_letter

MAX_KEYS = 3  # for one command
IS_MAC = sys.platform == "darwin"

Keys = tuple[str, ...]
"""Key combinations as Qt's portable text, such as "Ctrl+Z"."""


class Binding(msgspec.Struct, frozen=True):
    """A command that can have keys."""

    name: str  # such as "editor.play", in code, hints and the settings
    title: str
    section: str  # its section's title
    default_keys: Keys
    screens: frozenset[str]  # the sections on whose screens it works

    def clashes_with(self, other: "Binding") -> bool:
        """Return whether the two work on one screen, and so cannot share a key."""
        return self.name != other.name and not self.screens.isdisjoint(other.screens)


class _Section(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    keys: dict[str, list[str]]
    mac: dict[str, list[str]] = {}
    alongside: list[str] = []
    without: list[str] = []


@cache
def default_bindings(is_mac: bool, only_shared: bool = False) -> dict[str, Binding]:
    """Return every command by its name. Qt must be running, since it knows the standard keys.

    With `only_shared`, the games' files are not read, and the commands' `screens` lack theirs.
    """
    sections: dict[str, _Section] = {}
    for stem in ("shared", *(() if only_shared else GAMES)):
        if (path := resources.FOLDER / "keys" / f"{stem}.toml").exists():
            sections |= msgspec.convert(tomllib.loads(path.read_text("utf-8")), dict[str, _Section])

    def commands_on(screen: str) -> set[str]:
        section = sections[screen]
        own = {f"{screen}.{command}" for command in section.keys}
        return own.union(*map(commands_on, section.alongside)) - set(section.without)

    screens, bindings = {screen: commands_on(screen) for screen in sections}, {}
    for prefix, section in sections.items():
        for command, (title, *usual) in section.keys.items():
            name, keys = f"{prefix}.{command}", section.mac.get(command, usual) if is_mac else usual
            where = frozenset(screen for screen in screens if name in screens[screen])
            bindings[name] = Binding(name, title, section.title, clean_keys(keys), where)
    return bindings


def clean_keys(keys: Iterable[str]) -> Keys:
    """Return the keys in Qt's own spelling, without repeats or any that Qt cannot read."""
    return tuple(dict.fromkeys(filter(None, map(_portable_text, keys))))[:MAX_KEYS]


def _portable_text(key: str) -> str:
    if standard := QKeySequence.StandardKey.__members__.get(key.partition("standard:")[2]):
        return QKeySequence(standard).toString()
    return with_latin_letter(QKeySequence(key).toString())
