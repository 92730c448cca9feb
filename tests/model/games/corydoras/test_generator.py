import json

import pytest

from model.core.errors import Refused
from model.design.generating import generate, parse_order
from model.design.recipe import Recipe
from model.files.levels import load_level
from model.games.corydoras.solver import solve, turns_of
from tests.support.processes import run_in_fork
from tests.support.reference_puzzles import shortest_solutions


def made(seed=0, **wishes):
    return generate(parse_order("corydoras", wishes.items()), Recipe(seed))


@pytest.mark.parametrize("par", [1, 2, 3])
@pytest.mark.parametrize("goal", ["marks", "points"])
def test_a_puzzle_has_the_par_that_was_asked_for_and_one_solution(par, goal):
    level = made(par, par=par, goal=goal).level
    assert [len(each) for each in shortest_solutions(level)] == [par]
    assert (bool(level.marks), bool(level.goal_points)) == (goal == "marks", goal == "points")


def test_the_other_wishes_show_in_the_solution():
    level = made(par=2, board="tall", golden="yes", locked="yes", title="Mine").level
    waves = [wave for turn in turns_of(level, solve(level).solutions[0]) for wave in turn.waves]
    assert "*" in [w.board[cell] for w in waves for clear in w.clears for cell in clear.cells]
    assert level.quarters(1) == (0, 3) and level.title == "Mine" and not level.layout(1).islower()
    plain = made(par=2, golden="no", locked="no").level.layout(1)
    assert plain.islower() and "*" not in plain


@pytest.mark.parametrize(
    "wishes",
    [
        {"seats": 2},
        {"par": 3, "turns": 2},
        {"par": 6},
        {"goal_points": 9},
        {"handicap_1": 50},
        {"top_right": True},
    ],
)
def test_an_impossible_order_is_refused(wishes):
    with pytest.raises(Refused):
        made(**wishes)


def test_generate_and_solve_agree_and_one_seed_gives_one_puzzle(tmp_path):
    path = tmp_path / "p.gwlevel"
    done = run_in_fork(
        "generate", "corydoras", "-o", path, "--seed", "5", "--want", "par=4", "--json"
    )
    assert json.loads(done.stdout)["got"]["par"] == 4 and load_level(path) == made(5, par=4).level
    answer = json.loads(run_in_fork("solve", path, "--json").stdout)
    assert (answer["turns"], len(answer["swaps"]), answer["solutions"]) == (4, 4, 1)
