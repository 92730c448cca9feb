import random

import numpy as np
import pytest

from model.games.corydoras.level import CorydorasLevel
from model.lab.metrics import Recorder
from model.lab.reasons import share_without_edge
from model.lab.results import RunResults
from model.lab.study import plan_of
from model.lab.trials import PlayedGame
from model.lab.verdict import judge


@pytest.mark.parametrize(
    ("wins", "games", "text"),
    [
        ((304, 96), 420, "Unfair: seat 1 wins 76% ± 4 of decided games."),
        ((195, 205), 400, "Even: seat 2 wins 51% ± 5 of decided games."),
        ((2160, 1840), 4000, "Nearly even: seat 1 wins 54% ± 2 of decided games."),
        ((25, 26), 51, "Not yet known: seat 2 wins 51% ± 13 of decided games."),
        ((112, 115, 113, 60), 400, "Unfair: seat 4 wins only 15% ± 4 of decided games."),
        ((0, 0), 30, "Every game is a draw."),
    ],
)
def test_how_wins_are_judged(wins, games, text):
    assert str(judge(wins, games, 0.001)) == text


def until_sure(rng, chances):
    """Return a run whose games were drawn by lot. What the chances leave is a draw."""
    run = RunResults(plan_of(CorydorasLevel(), ("casual",) * len(chances), 0, 0))
    names = [*(f"wins_{n + 1}" for n in range(len(chances))), "draws"]
    while not run.is_complete:
        (name,) = rng.choices(names, [*chances, max(0, 1 - sum(chances))])
        run.add(PlayedGame(Recorder(measures={name: (1, None)}), str(run.games)))
    return run


@pytest.mark.parametrize(
    ("chances", "kinds", "most_games"),
    [
        ((0.5, 0.5), {"even"}, 800),
        ((0.25,) * 4, {"even"}, 1200),
        ((0.3, 0.3), {"even"}, 1300),
        ((0.76, 0.24), {"unfair"}, 400),
        ((0.57, 0.43), {"unfair", "slight"}, 3000),
        ((0.02, 0.02), {"open"}, 200),
    ],
)
def test_a_run_until_sure_has_the_true_answer_and_stops_soon(chances, kinds, most_games):
    rng = random.Random(5)
    runs = [until_sure(rng, chances) for _ in range(25)]
    assert sum(run.verdict.kind in kinds for run in runs) >= 24
    assert np.mean([run.games for run in runs]) <= most_games


def games_with(lead, pull, bias):
    """Return edges with this mean, and wins whose log odds are `bias`, and `pull` for each."""
    rng = np.random.default_rng(1)
    edge = rng.normal(lead, 2, 600).round()
    return edge, (rng.random(600) < 1 / (1 + np.exp(-bias - pull * edge))).astype(float)


def test_an_edge_is_a_reason_only_if_it_explains_most_of_the_advantage():
    assert share_without_edge(*games_with(2, 0.7, 0)) == pytest.approx(0.5, abs=0.1)
    assert share_without_edge(*games_with(1, 0.3, 2.4)) is None, "it wins 93% anyway"
    assert share_without_edge(*games_with(2, 0, 1.2)) is None, "the edge does not win"
    assert share_without_edge(*games_with(0, 0.7, 1.2)) is None, "it has no edge"
    assert share_without_edge(np.ones(600), games_with(0, 0, 2)[1]) is None, "nothing to compare"
