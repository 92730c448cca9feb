"""C17 to C19: goals, listed pieces and par; their problems, medals and bots."""

import pytest
from msgspec.structs import replace

from model.championship.series import heats_of
from model.core.errors import Refused, SearchAbandoned
from model.core.level import MedalLimits
from model.core.match import Match
from model.core.registry import game_named, medals_for
from model.core.seats import default_seat
from model.files.levels import level_to_json
from model.files.proof import medal_problems
from model.games.corydoras import rules, solver
from model.games.corydoras.clears import clearing_swaps, find_runs
from model.games.corydoras.level import CorydorasLevel, split_rows
from model.games.corydoras.lines_of_play import swaps_to_clear
from model.games.corydoras.state import swap_to_action
from model.lab.study import playtest
from model.net.hostable import can_host, check_hostable
from tests.support.corydoras_levels import (
    BOARD_WITHOUT_CLEARS,
    random_puzzle,
    shipped_puzzle,
    shipped_puzzles,
    with_cells,
)
from tests.support.reference_puzzles import shortest_solutions

GAME = game_named("corydoras")
# Swapping the third and the fourth piece of the top row clears stone, and that row slides left.
ROWS = split_rows(with_cells(BOARD_WITHOUT_CLEARS, dict(enumerate("ssisg"))))
SWAP, IDLE_SWAP = ((0, 2), (0, 3)), ((4, 0), (4, 1))
PUZZLE = CorydorasLevel(seats=1, turns=3, rows=ROWS, entering="igwi")


def played(level, *swaps):
    match = Match(GAME, level, [default_seat(0)], 1)
    for swap in swaps:
        match.act(0, swap)
    return match


def solved(level):
    return played(level, *map(swap_to_action, solver.solve(level).solutions[0]))


def test_c17_further_quarters_hold_pieces_that_slide_but_cannot_be_swapped():
    match = played(replace(PUZZLE, top_right=True), SWAP)
    board = match.state.public.board
    assert board[:10] == "ig" + ROWS[0][5:] + "igw" and set(board[50:]) == {"."}
    with pytest.raises(Refused, match="your own quarter"):
        rules.apply(played(match.level).state, 0, ((0, 5), (0, 6)))


def test_c17_a_mark_moves_with_its_piece_and_the_last_one_cleared_wins_at_once():
    assert played(replace(PUZZLE, marks=((0, 2), (0, 4))), SWAP).state.public.marks == (0, 1)
    assert played(replace(PUZZLE, marks=((4, 0),)), IDLE_SWAP).state.public.marks == (40,)
    match = played(replace(PUZZLE, marks=((0, 3),)), SWAP)
    assert match.outcome.winners == (0,) and match.state.public.taken == 1


@pytest.mark.parametrize(
    ("goal", "wins"),
    [
        ({"goal_points": 1}, True),
        ({"goal_points": 2}, False),
        ({"goal_points": 2, "handicap_1": 200}, True),
        ({"goal_points": 1, "marks": ((4, 4),)}, False),
        ({"goal_points": 2, "marks": ((0, 0),)}, False),
    ],
)
def test_c17_every_part_of_the_goal_must_be_met_within_the_turns(goal, wins):
    assert played(replace(PUZZLE, turns=1, **goal), SWAP).outcome.winners == ((0,) if wins else ())


def test_c17_a_level_with_a_goal_is_for_one_everywhere_but_an_old_solo_level_is_not():
    level, seats = replace(PUZZLE, goal_points=5), [default_seat(0), default_seat(1)]
    with pytest.raises(Refused, match="for one player"):
        Match(GAME, level, seats, 0)
    with pytest.raises(Refused, match="for one"):
        check_hostable(level)
    assert [len(heat.seats) for heat in heats_of([level, CorydorasLevel(seats=1)], seats)] == [
        1,
        1,
        2,
    ]
    assert (
        can_host(CorydorasLevel(seats=1)) and level_to_json(CorydorasLevel(seats=1))["format"] == 1
    )


def test_c18_the_list_goes_on_from_turn_to_turn_and_repeats_for_any_number_of_seats():
    match = Match(
        GAME, CorydorasLevel(entering="igwis"), [default_seat(n, "casual") for n in range(4)], 2
    )
    match.play_out()
    turns = [state.public.last for state in match.states(1, len(match.log))]
    cleared = sum(len({c for each in w.clears for c in each.cells}) for t in turns for w in t.waves)
    assert match.state.public.entered == cleared % 5 and cleared > 100
    assert played(replace(PUZZLE, entering="ig"), SWAP).state.public.board[:5] == "igigi"


def test_c18_a_puzzle_is_never_dealt_again_and_is_lost_with_no_swap_that_clears():
    match = played(replace(PUZZLE, entering="giw", marks=((4, 4),)), SWAP)
    public = match.state.public
    assert not clearing_swaps(public.board, 0) and not public.redealt
    assert (public.ending, public.taken, match.outcome.winners) == ("stuck", 1, ())
    assert played(replace(match.level, marks=()), SWAP).outcome.winners == (), "even with no goal"
    by_chance = replace(match.level, rows=(*ROWS[:4], "?" + ROWS[4][1:], *ROWS[5:]))
    assert not by_chance.is_puzzle and played(by_chance, SWAP).outcome is None


def test_c18_an_endless_chain_just_stops():
    public = played(replace(PUZZLE, entering="s"), SWAP).state.public
    assert len(public.last.waves) == 100 and find_runs(public.board)
    assert public.board == public.last.waves[-1].columns.board


@pytest.mark.parametrize("seed", range(60))
def test_c19_par_and_its_solutions_are_those_of_a_plain_search(seed):
    level = random_puzzle(seed)
    expected, par = shortest_solutions(level), solver.solve(level)
    assert (par.turns, par.count) == (len(expected[0]) if expected else None, len(expected))
    assert {tuple(map(swap_to_action, each)) for each in par.solutions} <= set(expected)
    assert not expected or solved(level).outcome.winners == (0,)


def test_c19_the_random_puzzles_are_of_every_sort():
    pars = [solver.solve(random_puzzle(seed)) for seed in range(60)]
    assert {par.turns for par in pars} == {None, 1, 2} and max(par.count for par in pars) > 3


@pytest.mark.parametrize("level", shipped_puzzles(), ids=lambda level: level.title)
def test_c19_a_shipped_puzzle_has_one_solution_by_a_plain_search_which_strong_finds(level):
    (solution,) = shortest_solutions(level)
    match = Match(GAME, level, [default_seat(0, "strong")], 0)
    assert match.play_out().winners == (0,) and tuple(swap for _, swap in match.log) == solution


def test_twenty_puzzles_ship_and_their_par_rises_from_one_to_four():
    pars = [solver.solve(level).turns for level in shipped_puzzles()]
    assert len(pars) == 20 and pars == sorted(pars) and set(pars) == {1, 2, 3, 4}


def test_a_search_that_reaches_its_limit_says_so_and_a_cancelled_one_is_not_remembered(monkeypatch):
    level = replace(shipped_puzzle("Launch Day"), title="To give up on")

    def cancel(done):
        raise SearchAbandoned("cancelled")

    with pytest.raises(SearchAbandoned, match="cancelled"):
        solver.solve(level, cancel)
    monkeypatch.setattr(solver, "MAX_SEARCH_WAVES", 50)
    (problem,) = GAME.check(level)
    assert problem.code == "par-unknown" and "no solution of 2 swaps or fewer" in problem.message
    assert medals_for(level).find_benchmark(level) == ()


@pytest.mark.parametrize("seed", range(6))
def test_the_par_that_a_further_mark_would_give_is_the_solver_s(seed):
    level = random_puzzle(seed, kinds=5)
    level = replace(level, marks=level.marks[: seed % 2], goal_points=seed % 3)
    found = swaps_to_clear(level)
    for cell in (0, 12, 23, 34, 41):
        par = solver.solve(replace(level, marks=(*level.marks, divmod(cell, 10))))
        assert found.get(cell, (None, 0)) == (par.turns, par.count)


@pytest.mark.parametrize(
    ("options", "codes"),
    [
        ({"goal_points": 1}, []),
        ({}, ["no-goal"]),
        ({"goal_points": 1, "entering": "s"}, []),
        ({"goal_points": 500, "entering": "s"}, ["long-chain"]),
        ({"goal_points": 10**6}, ["no-solution"]),
        ({"goal_points": 1, "rows": split_rows(BOARD_WITHOUT_CLEARS)}, ["cannot-move"]),
        ({"goal_points": 1, "marks": ((9, 9),)}, ["unused-goal"]),
        ({"goal_points": 1, "seats": 4}, ["unused-goal"]),
    ],
)
def test_problems(options, codes):
    found = [each.code for each in GAME.check(replace(PUZZLE, **options))]
    assert [code for code in found if code != "empty-quarter"] == codes


def test_medals_go_by_the_swaps_against_par_and_a_missed_goal_is_no_finish():
    level = replace(PUZZLE, goal_points=1)
    medals = medals_for(level)
    matches = [played(level, *[IDLE_SWAP] * wasted, SWAP) for wasted in range(3)]
    matches.append(played(level, *[IDLE_SWAP] * 3))
    assert [medals.medal_earned(each, 0, (1,)) for each in matches] == [
        "gold",
        "silver",
        "bronze",
        None,
    ]
    assert medals.merit(matches[0], 0) > medals.merit(matches[1], 0) and not medals.merit(
        matches[3], 0
    )
    hopeless = replace(shipped_puzzle("Three Steps"), medals=MedalLimits(gold=2))
    assert [each.code for each in medal_problems(hopeless)] == ["hopeless-medal"]


def test_the_lab_counts_how_often_each_bot_reaches_the_goal():
    level = shipped_puzzle("Three Steps")
    strong, casual = (playtest(level, [bot], 40, 1) for bot in ("strong", "casual"))
    assert strong.seats[0].wins == 40 > casual.seats[0].wins
    assert any(each.code == "goal" and "100%" in each.text for each in strong.findings)


def test_a_salted_swap_makes_the_same_clear_and_brings_other_pieces():
    level = CorydorasLevel(seats=1, rows=ROWS, kinds=6)
    turns = [
        played(level, GAME.with_new_luck(level, SWAP, n)).state.public.last for n in range(1, 9)
    ]
    assert len({turn.waves[0].clears for turn in turns}) == 1
    assert len({turn.waves[0].rows.board for turn in turns}) > 5
    assert GAME.with_new_luck(PUZZLE, SWAP, 1) == SWAP
