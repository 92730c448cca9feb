"""Times a puzzle's par in the editor, from a click of the brush until the panel shows it."""

import time
from collections import Counter

import numpy as np
from msgspec.structs import replace

from model.games.corydoras.edits import as_puzzle
from model.games.corydoras.level import QUARTER_OPTIONS, CorydorasLevel
from tests.benchmarks.common import report
from tests.benchmarks.window import open_editor, pause
from tests.support.corydoras_levels import shipped_puzzles
from tests.support.mouse_and_keys import Mouse


def unsolvable(kinds, quarters, turns, seed):
    """Return a puzzle whose goal is out of reach, so that the search has to try everything."""
    used = dict.fromkeys(list(QUARTER_OPTIONS.values())[: quarters - 1], True)
    blank = CorydorasLevel(seats=1, kinds=kinds, turns=turns, chain_cap=3, goal_points=10**9)
    return as_puzzle(replace(blank, **used), seed)


def time_clicks(level_editor, levels):
    """Return the seconds of each, and what the panel says. The click restores an erased piece."""
    mouse, seconds, headlines = Mouse(level_editor.canvas), [], Counter()
    for level in levels:
        column = next(n for n, piece in enumerate(level.rows[0]) if not piece.isupper())
        row = f"{level.rows[0][:column]}?{level.rows[0][column + 1 :]}"
        level_editor.document.commit(replace(level, rows=(row, *level.rows[1:])), "Set up")
        level_editor.options.piece = level.rows[0][column]
        while level_editor.analysis_runner.is_stale:
            pause(5)
        pause(150)
        start = time.perf_counter()
        mouse.click((column, 0))
        while level_editor.analysis_runner.is_stale:
            pause(1)
        seconds.append(time.perf_counter() - start)
        assert level_editor.document.level == level
        headlines[level_editor.panel.par.par_label.text()] += 1
    return np.array(seconds), dict(headlines)


def measure():
    _, editor, level_editor = open_editor(CorydorasLevel())
    shapes = [(kinds, quarters) for kinds in (4, 5, 6) for quarters in (1, 2, 4)]
    usual = [each for each in shapes if each != (4, 4)]
    for what, levels, target in (
        ("the shipped puzzles of up to three swaps", shipped_puzzles()[:17], 0.2),
        ("three swaps, no solution", [unsolvable(*e, 3, n) for e in usual for n in range(5)], 0.2),
        (
            "the same with four kinds on four quarters",
            [unsolvable(4, 4, 3, n) for n in range(10)],
            0.2,
        ),
        ("five swaps, no solution", [unsolvable(*e, 5, n) for e in shapes for n in range(2)], 5),
    ):
        seconds, headlines = time_clicks(level_editor, levels)
        result = (
            f"{1000 * seconds.max():.0f} ms at worst; median {1000 * np.median(seconds):.0f} ms"
        )
        report(what, f"{result}; {headlines}", f"{1000 * target:.0f} ms", seconds.max() <= target)
    editor.tabs.current_editor.shut_down()


measure()
