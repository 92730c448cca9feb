"""C1 to C16."""

import json
from itertools import cycle
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.options import with_option
from model.files.bests import PersonalBest, PersonalBests
from model.games.corydoras import rules
from model.games.corydoras.bots import StrongBot
from model.games.corydoras.clears import apply_swap, find_runs, has_clearing_swap, score_run
from model.games.corydoras.game import CorydorasGame
from model.games.corydoras.level import CELL_OWNERS, CorydorasLevel, split_rows
from model.games.corydoras.state import CorydorasState, PublicState, action_to_swap
from model.games.corydoras.waves import resolve_chain
from model.lab.study import playtest
from tests.support.corydoras_levels import (
    BOARD_WITHOUT_CLEARS,
    shipped_corydoras_levels,
    with_cells,
)

GAME = CorydorasGame()
CASES = json.loads((Path(__file__).parent / "cases.json").read_text())


def state_of(board, seats=4, **options):
    return CorydorasState(PublicState(CorydorasLevel(**options), board, (0,) * seats), 1)


def row_runs(text):
    return [(run.start, len(run)) for run in find_runs(text.ljust(100, "."))]


def drawing_from(pieces):
    return lambda count: "".join(next(pieces) for _ in range(count))


def first_wave(board, seat=0, entering="gig"):
    return next(resolve_chain(board, seat, -1, drawing_from(cycle(entering))))


@pytest.mark.parametrize("case", CASES)
def test_the_worked_cases(case):
    entering, swap = iter(case["entering"]), action_to_swap(case["swap"])
    waves = list(
        resolve_chain(
            apply_swap("".join(case["board"]), swap), case["seat"], -1, drawing_from(entering)
        )
    )
    assert [wave.points for wave in waves] == case["waves"]
    assert list(split_rows(waves[-1].columns.board)) == case["after"] and not list(entering)


@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_c1_seats_take_quarters_clockwise_and_the_rest_hold_nothing(seats):
    board = rules.start(CorydorasLevel(), seats, 1).public.board
    assert [board[corner] != "." for corner in (0, 9, 99, 90)] == [n < seats for n in range(4)]
    assert board.count(".") == 25 * (4 - seats)


def test_c2_four_five_or_six_kinds():
    dealt = [
        set(rules.start(CorydorasLevel(kinds=kinds), 4, 1).public.board) for kinds in (4, 5, 6)
    ]
    assert dealt == [set("swcr"), set("swcri"), set("swcrig")]


@pytest.mark.parametrize("seed", range(25))
def test_c3_fixed_pieces_stay_and_a_deal_has_no_clear(seed):
    level = CorydorasLevel(gold=20, locks=20, rows=("ss?W!?*???", *["?" * 10] * 9))
    board = rules.first_deal(level, 4, seed)
    assert (board[:2], board[3], board[4].isupper(), board[6]) == ("ss", "W", True, "*")
    assert not find_runs(board) and board.count("*") > 1 and 5 < sum(map(str.isupper, board)) < 40


def test_c4_a_swap_that_makes_no_clear_goes_back_and_costs_the_turn():
    state = rules.start(CorydorasLevel(), 2, 1)
    tries = (
        rules.apply(state, 0, action).public for action in GAME.legal_actions(GAME.view(state, 0))
    )
    after = next(each for each in tries if not each.last.waves)
    assert (after.board, after.points, after.mover) == (state.public.board, (0, 0), 1)
    locked = state_of(with_cells(BOARD_WITHOUT_CLEARS, {0: "S"}))
    for seat, action, why in (
        (0, ((0, 4), (0, 5)), "own quarter"),
        (0, ((1, 1), (2, 2)), "share a side"),
        (0, ((0, 1), (0, 0)), "locked"),
        (1, ((0, 5), (0, 6)), "another's turn"),
    ):
        with pytest.raises(Refused, match=why):
            rules.apply(locked, seat, action)


def test_c5_a_clear_is_as_long_as_it_goes_and_a_crossing_is_two():
    assert row_runs("wwsssSsscc") == [(2, 6)]
    cross = first_wave(with_cells(BOARD_WITHOUT_CLEARS, dict.fromkeys((11, 12, 13, 2, 22), "i")))
    assert [clear.cells for clear in cross.clears] == [(11, 12, 13), (2, 12, 22)]


@pytest.mark.parametrize(
    ("row", "runs"),
    [
        ("ss*ww", [(0, 3), (2, 3)]),
        ("***", [(0, 3)]),
        ("s***", [(0, 4)]),
        ("s**w", [(0, 3), (1, 3)]),
        ("s*w", []),
    ],
)
def test_c6_gold_counts_as_any_kind(row, runs):
    assert row_runs(row) == runs


def test_c7_rows_slide_before_columns_and_close_every_hole():
    wave = first_wave(with_cells(BOARD_WITHOUT_CLEARS, dict.fromkeys((0, 1, 2, 7, 17, 27), "i")))
    assert wave.rows.board[:10] == BOARD_WITHOUT_CLEARS[3:7] + BOARD_WITHOUT_CLEARS[8:10] + "gigg"
    assert [cell for cell, piece in enumerate(wave.rows.board) if piece == " "] == [17, 27]
    assert " " not in wave.columns.board and wave.columns.board[17] == BOARD_WITHOUT_CLEARS[37]


@pytest.mark.parametrize(
    ("cells", "seat", "row"),
    [
        ((1, 2, 3), 1, "{0}{4}{5}{6}{7}{8}{9}123"),
        ((6, 7, 8), 0, "321{0}{1}{2}{3}{4}{5}{9}"),
        ((3, 4, 5, 6), 0, "{0}{1}{2}{7}{8}{9}1234"),
        ((3, 4, 5, 6), 2, "4321{0}{1}{2}{7}{8}{9}"),
    ],
)
def test_c8_a_line_slides_from_its_longer_end_or_away_from_the_mover(cells, seat, row):
    wave = first_wave(with_cells(BOARD_WITHOUT_CLEARS, dict.fromkeys(cells, "i")), seat, "1234")
    assert wave.columns.board[:10] == row.format(*BOARD_WITHOUT_CLEARS)


@pytest.mark.parametrize(
    ("row", "after"),
    [("swciiiRswc", "321swcRswc"), ("sWciiirCsw", "sWc123rCsw"), ("sIiicrswcr", "scrswcr123")],
    ids=["from its other end", "between two", "cleared like any"],
)
def test_c9_locks_cut_a_line(row, after):
    assert first_wave(row + "." * 90, entering="123").columns.board[:10] == after


def test_c10_a_chain_is_cut_off_at_100_waves_and_what_matches_is_dealt_again(monkeypatch):
    monkeypatch.setattr(rules.PieceSupply, "draw", lambda supply, count: "s" * count)
    now = rules.apply(
        state_of(with_cells(BOARD_WITHOUT_CLEARS, {0: "i", 1: "i", 3: "i"})), 0, ((0, 2), (0, 3))
    ).public
    assert len(now.last.waves) == 100 and not find_runs(now.board)
    assert now.points[0] == sum(wave.points for wave in now.last.waves) > 2**99


def test_c10_with_no_clearing_swap_a_seat_is_dealt_again_or_else_passes():
    assert not has_clearing_swap(BOARD_WITHOUT_CLEARS, 1)
    state = state_of(with_cells(BOARD_WITHOUT_CLEARS, {5: BOARD_WITHOUT_CLEARS[5].upper()}))
    now = rules.apply(state, 0, ((0, 0), (0, 1))).public
    changed = {CELL_OWNERS[n] for n in range(100) if now.board[n] != state.public.board[n]}
    assert (now.redealt, changed, now.board[5]) == ((1,), {1}, BOARD_WITHOUT_CLEARS[5].upper())
    assert has_clearing_swap(now.board, 1) and not find_runs(now.board)
    walled = "".join(
        p.upper() if CELL_OWNERS[n] == 1 else p for n, p in enumerate(BOARD_WITHOUT_CLEARS)
    )
    now = rules.apply(state_of(walled), 0, ((0, 0), (0, 1))).public
    assert (now.passed, now.mover) == ((1,), 2)


def test_c11_size_neighbour_and_opposite():
    assert [score_run(range(3, 7), seat).points for seat in range(4)] == [4, 4, 8, 8]
    assert score_run(range(57, 60), 0).opposite == 6


def test_c12_a_combo_multiplies_the_first_wave():
    cells = [row * 10 + column for row in (0, 2) for column in range(3)] + [40, 41, 42, 4, 14, 24]
    assert first_wave(with_cells(BOARD_WITHOUT_CLEARS, dict.fromkeys(cells, "i"))).points == 16


@pytest.mark.parametrize(("cap", "points"), [(-1, [1, 2, 4, 8]), (2, [1, 2, 4, 4]), (0, [1] * 4)])
def test_c13_and_c15_a_chain_doubles_up_to_the_cap(cap, points):
    waves = resolve_chain("sss" + "." * 97, 0, cap, drawing_from(iter("wwwcccrrrswc")))
    assert [wave.points for wave in waves] == points


def test_c14_the_highest_score_after_the_last_turn_wins_and_ties_share():
    now = PublicState(CorydorasLevel(turns=2), BOARD_WITHOUT_CLEARS, (5, 9, 9), taken=5)
    assert rules.outcome(now) is None
    over = rules.outcome(replace(now, taken=6))
    assert (over.winners, over.places) == ((1, 2), (3, 1, 1))


def test_c15_huge_scores_stay_exact_in_files(tmp_path):
    bests = PersonalBests(tmp_path / "bests.json")
    bests.save_if_better(CorydorasLevel(), PersonalBest(2**100 + 1, "A"))
    assert bests.get(CorydorasLevel()).score == 2**100 + 1


def test_c16_a_handicap_is_rounded_down_once():
    now = PublicState(
        CorydorasLevel(handicap_1=50, handicap_2=150),
        BOARD_WITHOUT_CLEARS,
        (2**70 + 3, 7),
        taken=20,
    )
    assert rules.outcome(now).scores == (2**69 + 1, 10)
    with pytest.raises(Refused, match="from 0 to 20"):
        with_option(CorydorasLevel(), "gold", 21)


def test_a_view_holds_nothing_of_the_pieces_to_come():
    state = rules.start(CorydorasLevel(), 4, 1)
    views = [GAME.view(replace(state, rng_state=rng), 0) for rng in (1, 2)]
    assert msgspec.json.encode(views[0]) == msgspec.json.encode(views[1])
    action = StrongBot(1).choose(views[0])
    assert (
        len({rules.apply(replace(state, rng_state=n), 0, action).public.board for n in range(3)})
        == 3
    )


def test_strong_beats_random_in_three_games_of_four_with_the_seats_swapped():
    level = shipped_corydoras_levels()[0]
    wins = playtest(level, ["strong", "random"], 20, 1).seats[0].wins
    assert wins + playtest(level, ["random", "strong"], 20, 2).seats[1].wins >= 30


@pytest.mark.parametrize(
    ("rows", "options", "codes"),
    [
        (["s*S???????"], {}, ["fixed-clear"]),
        (["*?*???????"], {}, ["no-deal"]),
        (["!?!?!?????", "?!?!??????"] * 2 + ["!?!?!?????"], {}, ["cannot-move"]),
        (["?????s????"], {"seats": 1}, ["empty-quarter"]),
        (["g?????????"], {"kinds": 5}, ["odd-kind"]),
    ],
)
def test_problems(rows, options, codes):
    level = CorydorasLevel(rows=(*rows, *["?" * 10] * (10 - len(rows))), **options)
    assert [problem.code for problem in GAME.check(level)] == codes
