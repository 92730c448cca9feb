"""Holds the search of a whole board at once to a plain search of each line."""

import random
import re

import pytest

from model.games.corydoras.clears import (
    COLUMNS,
    ROWS,
    apply_swap,
    clearing_swaps,
    find_runs,
    legal_swaps,
)
from model.games.corydoras.level import KINDS


def plain_runs(board):
    found = []
    for line in (*ROWS, *COLUMNS):
        pieces = "".join(board[cell] for cell in line).lower()
        spans = {run.span() for kind in KINDS for run in re.finditer(f"[{kind}*]{{3,}}", pieces)}
        inner = {a for a in spans for b in spans if a != b and b[0] <= a[0] and a[1] <= b[1]}
        found += [line[start:end] for start, end in sorted(spans - inner)]
    return found


def plain_clearing_swaps(board, seat):
    return tuple(
        swap
        for swap in legal_swaps(board, seat)
        if (after := apply_swap(board, swap)) != board
        and any(swap[0] in run or swap[1] in run for run in plain_runs(after))
    )


@pytest.mark.parametrize("pieces", ["swcr", "swcrigSW", "sw*", "sswwccrr*S.?!", "swcrigswcrig*"])
def test_runs_and_clearing_swaps_are_those_of_a_plain_search(pieces):
    rng = random.Random(pieces)
    for number in range(40):
        board = "".join(rng.choices(pieces, k=100))
        assert find_runs(board) == plain_runs(board)
        assert clearing_swaps(board, number % 4) == plain_clearing_swaps(board, number % 4)
