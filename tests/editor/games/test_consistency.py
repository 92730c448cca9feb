"""What must be alike in every game's editor and on every board."""

from collections import Counter, defaultdict
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollArea,
    QScrollBar,
    QWidget,
)

from model.core.seats import COLOURS
from play.ui.theme import DARK, LIGHT
from tests.support.mouse_and_keys import press_keys
from tests.support.packs import one_level_per_game

CONTROLS = (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
)


def unnamed(window):
    def is_a_part(widget):
        inside = isinstance(widget.parent(), QAbstractSpinBox | QComboBox)
        return (
            inside
            or isinstance(widget, QScrollBar | QScrollArea)
            or widget.objectName().startswith("qt_")
        )

    return [
        f"{type(each).__name__} in {type(each.parent()).__name__}"
        for each in window.findChildren(QWidget)
        if isinstance(each, CONTROLS) and each.isVisible() and not is_a_part(each)
        if not (
            each.accessibleName()
            or QAccessible.queryAccessibleInterface(each).text(QAccessible.Name)
        )
    ]


def live_keys(window):
    actions = {a for w in window.findChildren(QWidget) if w.isVisible() for a in w.actions()}
    return [
        (action.iconText(), key.toString())
        for action in actions
        if action.isVisible()
        for key in action.shortcuts()
    ]


def test_controls_have_names_fit_a_small_screen_and_no_key_does_two_things(editor):
    editor.resize(1280, 680)
    keys_by_name, trouble = defaultdict(set), unnamed(editor)
    for level in one_level_per_game():
        level_editor = editor.tabs.add(level)
        editor.tabs.dock_area.docks["Lab"].show()
        assert all(tool.tip and tool.binding for tool in level_editor.tools)
        for place, key in (("editor", "F5"), ("board", "Esc")):
            QApplication.processEvents()
            found = live_keys(editor)
            doubled = [k for k, count in Counter(key for _, key in found).items() if count > 1]
            trouble += [f"{level.game} {place}: {each}" for each in (*unnamed(editor), *doubled)]
            for name, first in dict(reversed(found)).items():
                keys_by_name[place, name].add(first)
            assert editor.size().toTuple() == (1280, 680), (level.game, place)
            press_keys(key)
    assert trouble == []
    assert {name: sets for name, sets in keys_by_name.items() if len(sets) > 1} == {}


# How linear RGB looks without red, green or blue cones: Machado, Oliveira and Fernandes, 2009.
BLINDNESS = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("eyes", BLINDNESS, ids=["protan", "deutan", "tritan"])
def test_the_first_four_seats_differ_for_the_colour_blind(theme, eyes):
    def seen(colour):
        linear = np.array(QColor(colour).getRgbF()[:3]) ** 2.2
        return 255 * np.clip(np.dot(eyes, linear), 0, 1) ** (1 / 2.2)

    gaps = {
        (a, b): round(
            float(np.linalg.norm(seen(theme.seat_colour(a)) - seen(theme.seat_colour(b))))
        )
        for a, b in combinations(COLOURS[:4], 2)
    }
    assert {pair: gap for pair, gap in gaps.items() if gap < 35} == {}
