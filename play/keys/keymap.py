"""The keys that commands have now: the defaults, with the user's changes from the settings."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from play.app.application import data_folder, settings
from play.keys import bindings
from play.keys.bindings import Binding, Keys, clean_keys, default_bindings

_SETTING = "keys/changed"


class Keymap:
    """Knows each command's keys, and keeps two commands of one screen from sharing any."""

    def __init__(self, is_mac: bool) -> None:
        self.is_mac = is_mac
        self._changed: dict[str, Keys] = {}  # a later release's commands are kept too
        with suppress(msgspec.DecodeError):
            stored = msgspec.json.decode(str(settings().value(_SETTING, "")), type=dict[str, Keys])
            for name, keys in stored.items():
                self._assign(name, clean_keys(keys))

    @property
    def bindings(self) -> dict[str, Binding]:
        return default_bindings(self.is_mac)

    def keys_of(self, name: str) -> Keys:
        shared = default_bindings(self.is_mac, only_shared=True)  # enough for a quick launch
        return self._changed.get(name, (shared.get(name) or self.bindings[name]).default_keys)

    def is_changed(self, name: str) -> bool:
        return self.keys_of(name) != self.bindings[name].default_keys

    def holders(self, name: str, keys: Iterable[str]) -> list[Binding]:
        """Return the commands that would lose a key, if this one were given these."""
        binding, wanted = self.bindings[name], set(keys)
        rivals = filter(binding.clashes_with, self.bindings.values())
        return [rival for rival in rivals if wanted.intersection(self.keys_of(rival.name))]

    def set_keys(self, name: str, keys: Iterable[str]) -> None:
        """Give a command these keys, take them from their `holders`, and save the change."""
        self._assign(name, clean_keys(keys))
        self._save()

    def reset_all(self) -> None:
        self._changed.clear()
        self._save()

    def _assign(self, name: str, keys: Keys) -> None:
        for holder in self.holders(name, keys) if name in self.bindings else ():
            kept = (key for key in self.keys_of(holder.name) if key not in keys)
            self._changed[holder.name] = tuple(kept)
        self._changed[name] = keys

    def _save(self) -> None:
        changed = {
            name: keys
            for name, keys in self._changed.items()
            if name not in self.bindings or self.is_changed(name)
        }
        settings().setValue(_SETTING, msgspec.json.encode(changed).decode())


def keymap() -> Keymap:
    return _keymap_for(data_folder(), bindings.IS_MAC)


@lru_cache(1)
def _keymap_for(folder: Path, is_mac: bool) -> Keymap:
    return Keymap(is_mac)
