"""Editing a board without a window."""

import pytest

from model.core.edits import Transform
from model.core.errors import Refused
from model.games.corydoras.edits import CorydorasEdits, with_pieces
from model.games.corydoras.level import CorydorasLevel

edits = CorydorasEdits()


def board(pieces):
    return with_pieces(CorydorasLevel(), pieces)


def test_four_quarter_turns_give_the_board_back():
    level, turns = board({(1, 0): "s"}), []
    for _ in range(4):
        level, _ = edits.transform(level, frozenset(), Transform.ROTATE_RIGHT)
        turns.append(level)
    assert turns == [board({cell: "s"}) for cell in ((9, 1), (8, 9), (0, 8), (1, 0))]


def test_a_selection_turns_at_its_top_left_corner_but_not_off_the_board():
    pieces = {(2, 8): "s", (3, 8): "W"}
    turned = edits.transform(board(pieces), frozenset(pieces), Transform.ROTATE_RIGHT)
    assert turned == (board({(2, 8): "s", (2, 9): "W"}), {(2, 8), (2, 9)})
    with pytest.raises(Refused, match="off the board"):
        edits.transform(board(pieces), frozenset([*pieces, (4, 8)]), Transform.ROTATE_RIGHT)


def test_a_move_stops_at_the_edge_and_blank_cells_cover_nothing():
    level = board({(6, 0): "s", (9, 0): "w"})
    moved = edits.move(level, frozenset([(6, 0), (7, 0)]), 5, -1)
    assert moved == (board({(8, 0): "s", (9, 0): "w"}), {(8, 0), (9, 0)})
    assert edits.move(level, frozenset(), 1, 0) == (level, frozenset())


def test_only_what_is_painted_is_copied_and_pasted():
    level = board({(1, 1): "s", (2, 1): "!"})
    fragment = edits.copy(level, edits.select_all(level))
    pasted = edits.paste(board({}), frozenset(), fragment, (4.2, 6.9))
    assert pasted == (board({(4, 7): "s", (5, 7): "!"}), {(4, 7), (5, 7)})
    assert edits.copy(level, frozenset([(0, 0)])) is None
