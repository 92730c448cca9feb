"""The default keys on each system, the user's changes, and the hints that name them."""

import ast
import json
import re

import pytest
from PySide6.QtGui import QKeySequence, QTextDocument

from play.app.application import settings
from play.keys.bindings import default_bindings
from play.keys.keymap import Keymap, keymap
from play.keys.shortcuts import native_name, with_keys, with_keys_in_markdown
from tests.support.paths import ROOT

pytestmark = pytest.mark.usefixtures("qapp")
on_each_system = pytest.mark.parametrize("is_mac", [False, True], ids=["usual", "mac"])
TAKEN_BY_MACOS = {"Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Tab", "Ctrl+Space", "Ctrl+`", "Ctrl+?"}


def own_texts():
    """Yield each help page, each lesson and each string in the windows' code, with its file."""
    for path in [*ROOT.glob("resources/help/*.md"), *ROOT.glob("resources/lessons/*.toml")]:
        yield path, path.read_text("utf-8")
    for path in [*(ROOT / "editor").rglob("*.py"), *ROOT.glob("play/[!w]*/**/*.py")]:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and node not in docstrings:
                yield path, str(node.value)


@on_each_system
def test_every_command_has_a_key_that_no_other_of_its_screen_has(is_mac):
    keys = Keymap(is_mac)
    for name in keys.bindings:
        assert keys.keys_of(name) and not keys.holders(name, keys.keys_of(name)), name


def test_qt_can_read_every_key_in_the_files():
    lines = "".join(path.read_text("utf-8") for path in ROOT.glob("resources/keys/*.toml"))
    lists = re.findall(r'^(?!alongside|without)[a-z0-9-]+ = (\[".*"\])', lines, re.MULTILINE)
    written = {key for each in lists for key in json.loads(each)[1:]}
    assert len(written) > 100
    for key in written:
        standard = key.removeprefix("standard:")
        assert standard in QKeySequence.StandardKey.__members__ or QKeySequence(key).toString(), key


@on_each_system
def test_no_hint_names_a_key_that_some_keyboards_lack(is_mac):
    for binding in default_bindings(is_mac).values():
        assert binding.default_keys[0][-1] not in "[]{}/\\@`", binding.name


def test_on_a_mac_no_key_is_the_systems_and_the_first_needs_no_fn():
    for binding in default_bindings(True).values():
        assert TAKEN_BY_MACOS.isdisjoint(binding.default_keys), binding.name
        first = binding.default_keys[0].split("+")[-1]
        assert not re.fullmatch(r"F\d+|Del|Home|End|PgUp|PgDown", first), binding.name


def test_every_name_in_a_hint_is_a_command_and_no_hint_spells_a_key_out():
    sections = "|".join({name.partition(".")[0] for name in keymap().bindings})
    named = set()
    for path, text in own_texts():
        named |= set(re.findall(rf"\{{((?:{sections})\.[a-z0-9-]+)\}}", text))
        assert not re.findall(r"Ctrl\+|\bF[1-9]\b|Backspace|\bDel\b", text), (path, text)
    assert len(named) > 80 and named <= keymap().bindings.keys()


def test_a_key_is_taken_only_from_commands_of_the_same_screen_and_is_kept():
    keymap().set_keys("match.restart", ["w", "Ctrl+R", "W"])
    for keys in (keymap(), Keymap(keymap().is_mac)):
        assert keys.keys_of("match.restart") == ("W", "Ctrl+R")
        assert keys.keys_of("duel.wait") == () and keys.keys_of("park-editor.fence") == ("W",)
    assert with_keys("Press {duel.wait} or {match.restart}") == "Press (no key) or W"
    keymap().reset_all()
    assert Keymap(False).keys_of("duel.wait") == ("W",)


def test_a_stored_key_wins_over_a_default_and_unknown_commands_are_kept():
    stored = {"editor.play": ["G", "no such key"], "later.command": ["Q"]}
    settings().setValue("keys/changed", json.dumps(stored))
    keys = Keymap(False)
    assert (keys.keys_of("editor.play"), keys.keys_of("duel-editor.grow")) == (("G",), ())
    keys.set_keys("editor.lab", ["F7"])
    assert json.loads(settings().value("keys/changed"))["later.command"] == ["Q"]


@pytest.mark.parametrize("stored", ["{", "[]", '{"editor.play": 5}', ["a", "b"]])
def test_unreadable_keys_in_the_settings_leave_the_defaults(stored):
    settings().setValue("keys/changed", stored)
    assert Keymap(False).keys_of("editor.play")[0] == "F5"


def test_hints_use_the_macs_names(as_on_a_mac):
    hint = "{Ctrl}+wheel, {Enter}, {editor.delete}, {a name}"
    assert with_keys(hint) == f"⌘+wheel, Return, {native_name('Backspace')}, {{a name}}"


def test_a_key_is_never_taken_for_markdown():
    keymap().set_keys("duel.wait", ["*", "|", "<"])
    document = QTextDocument()
    document.setMarkdown(with_keys_in_markdown("| a | b |\n| - | - |\n| {duel.wait} | *wait* |"))
    assert document.toPlainText().split("\n")[-3:-1] == ["* or | or <", "wait"]


def test_a_russian_letter_is_kept_as_its_latin_key_and_clashes_with_it():
    keymap().set_keys("duel.shoot", ["Ц", "Shift+Я"])
    assert (keymap().keys_of("duel.shoot"), keymap().keys_of("duel.wait")) == (("W", "Shift+Z"), ())


def test_a_range_of_keys_is_spelt_out_once_one_of_them_is_changed():
    hint = "{park.speed-1} to {park.speed-3}"
    assert with_keys(hint) == "1 to 3"
    keymap().set_keys("park.speed-2", ["Y"])
    assert with_keys(hint) == "1, Y, 3"
