import math
import random

import numpy as np
import pytest

from model.lab.estimates import (
    Estimate,
    binomial_p_value,
    compare_paired,
    estimate_from_sample,
    estimate_rate,
)


def test_known_intervals():
    assert (estimate_rate(81, 263).low, estimate_rate(81, 263).high) == pytest.approx(
        (0.2553, 0.3662), abs=1e-4
    )
    assert (estimate_rate(0, 20).low, estimate_rate(0, 20).high) == pytest.approx(
        (0, 0.1611), abs=1e-4
    )
    # Ten numbers whose deviation is 3.0277; Student's t for nine degrees is 2.2622.
    assert estimate_from_sample("mean", np.arange(10.0)).high == pytest.approx(
        4.5 + 2.1659, abs=2e-3
    )
    assert binomial_p_value(8, 10) == pytest.approx(56 / 1024) and binomial_p_value(0, 0) == 1
    assert binomial_p_value(2, 3, 0.25) == pytest.approx(10 / 64)


@pytest.mark.parametrize(
    ("kind", "draw", "truth"),
    [
        ("rate", lambda rng: rng.random() < 0.3, 0.3),
        ("mean", lambda rng: rng.gauss(7, 2), 7),
        ("median", lambda rng: rng.paretovariate(0.5), 4),
    ],
)
def test_intervals_hold_the_truth_about_nineteen_times_in_twenty(kind, draw, truth):
    rng = random.Random(1)
    found = [
        estimate_from_sample(kind, np.array([draw(rng) for _ in range(40)], float))
        for _ in range(4000)
    ]
    assert 0.93 <= sum(each.low <= truth <= each.high for each in found) / 4000 <= 0.985


@pytest.mark.parametrize("kind", ["rate", "mean", "median"])
def test_noise_is_seldom_called_a_change_and_a_real_one_is(kind):
    rng = np.random.default_rng(2)

    def called(chance):
        before, after = ((rng.random(200) < each).astype(float) for each in (0.4, chance))
        return compare_paired(kind, before, after, 0.05).is_significant

    assert sum(called(0.4) for _ in range(400)) <= 28
    assert sum(called(0.65) for _ in range(100)) >= 95


def test_a_few_games_show_nothing():
    assert not compare_paired("mean", np.zeros(5), np.ones(5), 0.05).is_significant
    assert estimate_from_sample("mean", np.array([1.0, 1.0, math.nan])).high == math.inf


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (estimate_rate(340, 500), "68% ± 4"),
        (estimate_rate(60, 60), "100% (94 to 100)"),
        (Estimate("mean", 9, 1234.56, 1200, 1270), "1,235 ± 35"),
        (Estimate("mean", 9, -0.001, -0.031, 0.029), "0.00 ± 0.03"),
        (Estimate("median", 9, 3.2e15, 3.1e15, 3.3e15), "3.20e15 ± 1.00e14"),
        (Estimate("mean", 9, 40, 40, 40), "40"),
        (estimate_rate(4, 20), "20% (8 to 42)"),
        (Estimate("mean", 4, 214.37), "about 214"),
        (estimate_rate(0, 0), "–"),
    ],
)
def test_how_they_are_written(shown, text):
    assert str(shown) == text


@pytest.mark.parametrize("kind", ["mean", "share"])
def test_what_never_happened_may_still_happen(kind):
    never = estimate_from_sample(kind, np.zeros(100))
    assert (never.value, never.low) == (0, 0) and never.high == pytest.approx(0.037, abs=1e-3)
    assert "(0" in str(never) and compare_paired(kind, *np.zeros((2, 100)), 0.05).difference.low < 0


def test_intervals_stay_within_what_is_possible():
    nearly_always = estimate_from_sample("share", np.array([1.0] * 19 + [0.5]))
    assert nearly_always.low < 0.975 < nearly_always.high <= 1 and "±" not in str(nearly_always)
    assert estimate_from_sample("share", np.ones(20)).low < 1
    assert estimate_from_sample("mean", np.array([0.0] * 19 + [3])).low == 0
    over_par = estimate_from_sample("share", np.linspace(1, 2, 20), is_unbounded=True)
    assert 1 < over_par.low < 1.5 < over_par.high


def test_a_median_that_stays_where_it_was_has_not_changed():
    after = np.array([0.0] * 60 + [1.0] * 40)
    assert not compare_paired("median", np.zeros(100), after, 0.05).is_significant


def test_a_rate_changes_by_100_points_at_most():
    never, mostly = np.zeros(6), np.array([0.0, 1, 1, 1, 1, 1])
    assert str(compare_paired("rate", never, mostly, 0.05).difference).endswith(" to 100)")
    assert compare_paired("rate", mostly, never, 0.05).difference.low == -1
