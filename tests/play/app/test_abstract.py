import importlib
import pkgutil
from abc import ABCMeta

import pytest

import editor
import play
from editor.tools.tool import Tool
from model.core.seats import default_seat
from play.graphics.scene import LevelScene
from play.match.board import Board
from play.match.seat_card import SeatCard
from play.ui.theme import appearance


@pytest.mark.parametrize(
    ("base", "arguments", "missing"),
    [
        (Board, lambda: [None], "show_view, verdict"),
        (LevelScene, lambda: [appearance().theme], "extent, show_grid, show_level"),
        (SeatCard, lambda: [0, default_seat(0)], "badge_rect, details, paint_contents"),
        (Tool, list, "press"),
    ],
)
def test_a_subclass_that_lacks_an_abstract_method_cannot_be_made(qapp, base, arguments, missing):
    with pytest.raises(TypeError, match=f"Unfinished.*{missing}"):
        type(base)("Unfinished", (base,), {})(*arguments())


def test_every_class_with_an_abstract_method_enforces_it():
    from play.app.abstract import Abstract

    names = [
        module.name
        for package in (editor, play)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        if not module.name.endswith("__main__")
    ]
    declaring = {
        kind
        for name in names
        for kind in vars(importlib.import_module(name)).values()
        if isinstance(kind, type) and kind.__module__ == name
        if any(getattr(each, "__isabstractmethod__", False) for each in vars(kind).values())
    }
    assert {Board, LevelScene, SeatCard} <= declaring
    assert not [k for k in declaring if not (isinstance(k, ABCMeta) or issubclass(k, Abstract))]
