"""Editing a board without a window."""

import pytest

from model.core.edits import Transform
from model.core.errors import Refused
from model.games.corydoras.edits import (
    CorydorasEdits,
    as_puzzle,
    with_marks,
    with_pieces,
    with_quarter,
)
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


def test_a_puzzle_keeps_what_is_painted_and_the_quarters_that_it_is_in():
    painted = with_pieces(CorydorasLevel(), {(0, 0): "G", (7, 1): "*"})
    puzzle = as_puzzle(painted, 0)
    assert puzzle.is_puzzle and puzzle.quarters(1) == (0, 1)
    assert (puzzle.rows[0][0], puzzle.rows[1][7], puzzle.rows[9]) == ("G", "*", "?" * 10)
    wider = with_marks(with_quarter(puzzle, 3, True, 0), [(1, 1), (1, 8)])
    assert wider.is_puzzle and wider.rows[:5] == puzzle.rows[:5]
    assert with_quarter(wider, 3, False, 0) == with_marks(puzzle, [(1, 1)])


def test_marks_go_with_their_cells_and_a_puzzle_flips_within_its_own_quarters():
    edits, level = CorydorasEdits(), with_marks(as_puzzle(CorydorasLevel(), 0), [(0, 1)])
    flipped, _ = edits.transform(level, frozenset(), Transform.FLIP_LEFT_RIGHT)
    assert flipped.is_puzzle and flipped.marks == ((1, 4),)
    cell = frozenset([(0, 1)])
    assert (
        edits.move(level, cell, 2, 0)[0].marks == ((1, 2),) and not edits.delete(level, cell).marks
    )
    assert edits.paste(level, cell, edits.copy(level, cell), (3, 3))[0].marks == ((1, 0), (3, 3))
