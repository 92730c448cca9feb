"""Gives actions their keys, names keys in hints, and keeps both in step with the keymap.

A hint is a text of ours with names in braces, such as "Press {editor.play}" or "{Ctrl}+wheel".
Never pass users' text as a hint.
"""

import re
from collections.abc import Callable, Sequence
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractButton
from shiboken6 import isValid

from play.keys.keymap import keymap
from play.keys.layouts import russian_twins

NO_KEY = "(no key)"
_PLACEHOLDER = re.compile(r"\{(Ctrl|Enter|[a-z-]+\.[a-z0-9-]+)\}")
_MAC_NAMES = {"Ctrl": "⌘", "Enter": "Return"}
# A range of keys, such as {park.speed-1} to {park.speed-7}.
_RANGE = re.compile(r"\{([a-z.-]+-)(\d)\} to \{\1(\d)\}")

_tips: WeakKeyDictionary[QAction, str] = WeakKeyDictionary()  # of bound actions, without the key
_hints: WeakKeyDictionary[QObject, dict[str, str]] = WeakKeyDictionary()  # by Qt property


def bind(action: QAction, binding: str) -> None:
    """Give an action the keys of a command. Its tool tip names the first."""
    action.setProperty("binding", binding)
    set_tip(action, action.toolTip())


def binding_of(action: QAction) -> str:
    """Return the name of the command whose keys an action has, or ""."""
    return str(action.property("binding") or "")


def set_tip(action: QAction, tip: str) -> None:
    """Set a bound action's tool tip, to which the name of its key is added."""
    _tips[action] = tip
    _update_action(action)


def set_hint(owner: QObject, qt_property: str, hint: str) -> None:
    """Show a hint in a property such as "text" or "toolTip", now and whenever keys change."""
    _hints.setdefault(owner, {})[qt_property] = hint
    text = with_keys(hint)
    has_mnemonics = isinstance(owner, QAbstractButton) and qt_property == "text"
    owner.setProperty(qt_property, text.replace("&", "&&") if has_mnemonics else text)


def refresh_shortcuts() -> None:
    """Update every bound action and hint, after a change of the keymap."""
    for action in filter(isValid, list(_tips)):
        _update_action(action)
    for owner in filter(isValid, list(_hints)):
        for qt_property, hint in list(_hints[owner].items()):
            set_hint(owner, qt_property, hint)


def with_keys(hint: str) -> str:
    """Return a hint with each command's first key in place of its name."""
    return _fill(hint, lambda names: names[0])


def with_keys_in_markdown(page: str) -> str:
    """Return a help page with all of each command's keys in place of its name."""
    return _fill(page, lambda names: re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " or ".join(names)))


def key_name(binding: str) -> str:
    """Return the name of a command's first key, or "" if it has none."""
    return next(map(native_name, keymap().keys_of(binding)), "")


def native_name(key: str) -> str:
    """Return a key as this system writes it, such as ⌘Z on a Mac."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def _fill(text: str, choose: Callable[[Sequence[str]], str]) -> str:
    def replacement(found: re.Match[str]) -> str:
        if (name := found[1]) in _MAC_NAMES:
            return _MAC_NAMES[name] if keymap().is_mac else name
        return choose([*map(native_name, keymap().keys_of(name))] or [NO_KEY])

    def range_or_list(found: re.Match[str]) -> str:
        names = [f"{found[1]}{number}" for number in range(int(found[2]), int(found[3]) + 1)]
        is_in_order = not any(map(keymap().is_changed, names))
        return found[0] if is_in_order else ", ".join(f"{{{name}}}" for name in names)

    return _PLACEHOLDER.sub(replacement, _RANGE.sub(range_or_list, text))


def _update_action(action: QAction) -> None:
    current, tip = keymap(), _tips[action]
    keys = list(current.keys_of(binding_of(action)))
    action.setToolTip(f"{tip} ({native_name(keys[0])})" if keys else tip)
    if current.is_mac:  # elsewhere Qt finds a key's Latin letter, but there only with Command
        keys += russian_twins(keys)
    action.setShortcuts([QKeySequence(key) for key in keys])
