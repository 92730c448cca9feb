from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.registry import game_of
from model.core.rng import Rng
from model.design.balancer import balancer_of
from model.design.balancing import BalanceRequest, Figure, _is_fairer, balance
from model.design.fair_search import FairSearch
from model.design.referee import Referee
from model.games.corydoras.level import CorydorasLevel
from model.games.duel.locks import mask_of, with_locks
from model.games.gilthead.level import GiltheadLevel
from model.lab.study import playtest
from model.lab.verdict import judge
from tests.support.duel_levels import field_contents, fields_with, quick_unfair_map
from tests.support.racetrack_levels import loop

TWO = ("casual", "casual")
YARD = CorydorasLevel(seats=2, turns=3, kinds=6, chain_cap=1)
SEAT_1_WINS = judge([80, 20], 100, 0.01)


def result_of(level, executor=None, **settings):
    *_, result = balance(BalanceRequest(level, **{"effort": 0.15} | settings), executor)
    assert result.is_finished
    return result


def test_an_unfair_map_is_mended_and_its_figures_are_of_games_that_the_search_never_saw(
    monkeypatch,
):
    seeds, verdicts = set(), Referee.verdicts
    monkeypatch.setattr(
        Referee,
        "verdicts",
        lambda referee, levels, games: (
            (len(levels) > 1 and seeds.add(referee.seed)) or verdicts(referee, levels, games)
        ),
    )
    level = quick_unfair_map()
    result = result_of(level, keep=frozenset({"rocks", "starts"}), max_changes=8)
    (offer,), before, after = (
        result.offers,
        field_contents(level),
        field_contents(result.offers[0].level),
    )
    assert offer.changes.count == sum(before[at] != after[at] for at in before) <= 8
    assert fields_with(offer.level, "#12") == fields_with(level, "#12")
    assert [each.bots[0] for each in (*result.before, *offer.figures)] == ["casual", "strong"] * 2
    casual = offer.figures[0]
    assert result.before[0].verdict.share.value > 0.7 > 0.62 > casual.verdict.share.value
    again = playtest(offer.level, TWO, casual.verdict.games, casual.seed)
    assert (
        again.verdict.wins == casual.verdict.wins and len(seeds - {casual.seed}) == len(seeds) == 1
    )
    assert not game_of(level).check(offer.level)


@pytest.mark.parametrize("kind", ["lights", "rocks", "starts"])
def test_locked_fields_stay_and_every_change_is_marked(kind):
    level, fields = quick_unfair_map(), quick_unfair_map().grid.fields()
    level = with_locks(level, mask_of(level, fields[fields[:, 1] >= 0]))
    before, balancer, changed = field_contents(level), balancer_of(level), set()
    for edited in islice(balancer.proposals(level, SEAT_1_WINS, kind, Rng(1)), 25):
        here = {at for at, code in field_contents(edited).items() if code != before[at]}
        marks = balancer.changes(level, edited).marks
        assert {at for mark in marks for at in (mark.place, mark.origin) if at} == here
        changed |= here
    assert changed and all(r < 0 for _, r in changed)


def test_if_nothing_helps_it_says_so():
    level = quick_unfair_map()
    result = result_of(with_locks(level, np.ones_like(level.grid.free)), effort=0.05)
    assert not result.offers and "Nothing was found that helps" in result.summary


def test_a_fair_level_is_left_alone():
    result = result_of(YARD, effort=0.3)
    assert result.was_fair and not result.offers and "fair already" in result.summary


def test_handicaps_even_two_bots_alike_on_any_executor():
    level = replace(YARD, kinds=4, turns=6)
    settings = {"bots": ("casual", "random"), "effort": 0.2}
    with ThreadPoolExecutor(2) as threads:
        result = result_of(level, threads, **settings)
    assert result == result_of(level, **settings)
    raised, lowered = sorted((offer.level for offer in result.offers), key=lambda e: e.handicaps)[
        ::-1
    ]
    assert raised.handicap_1 == 100 < raised.handicap_2
    assert lowered.handicap_1 < 100 == lowered.handicap_2 and not result.offers[0].unfair_for
    figure = result.offers[0].figures[0]
    report = playtest(result.offers[0].level, figure.bots, figure.verdict.games, figure.seed)
    assert tuple(seat.wins for seat in report.seats) == figure.verdict.wins
    assert figure.verdict.excess < 0.1 and len(result.before) == 3


def test_only_the_handicaps_that_must_change_do():
    simplified = partial(
        balancer_of(YARD).simplified, YARD, replace(YARD, handicap_1=110, handicap_2=220)
    )
    assert simplified("raise", 2).handicaps == (100, 200, 100, 100)
    assert simplified("lower", 2).handicaps == (50, 100, 100, 100)


@pytest.mark.parametrize(
    ("wins", "is_fairer"), [((183, 183, 209, 231), True), ((257, 211, 181, 157), False)]
)
def test_with_four_seats_every_seats_share_counts_towards_a_gain(wins, is_fairer):
    before, after = (
        Figure(TWO * 2, 0, judge(each, 806, 0.01), False) for each in ((253, 219, 178, 156), wins)
    )
    assert _is_fairer(after, before) == is_fairer


def test_an_offer_that_leaves_many_games_drawn_says_so():
    figure = Figure(TWO, 0, judge([31, 30], 100, 0.01), is_repeated=False)
    assert str(figure).endswith("of decided games, and 39% are drawn")
    assert "drawn" not in str(Figure(TWO, 0, judge([48, 47], 100, 0.01), is_repeated=False))


def test_a_tracks_edits_are_its_order_its_start_line_and_its_unlocked_widths():
    level, balancer = loop(order="fixed"), balancer_of(loop())

    def first(level, kind):
        return list(islice(balancer.proposals(level, SEAT_1_WINS, kind, Rng(2)), 6))

    (rotating,) = first(level, "order")
    assert balancer.changes(level, rotating).lines == ["Make the turn order rotating"]
    for moved in first(level, "start"):
        assert moved.shapes == level.shapes and moved.start_line != level.start_line
        assert balancer.changes(level, moved).marks[0].origin == level.start_line.middle
    for widened in first(level, "widths"):
        pairs = zip(widened.shapes[0].nodes, level.shapes[0].nodes, strict=True)
        assert sum(new != old for new, old in pairs) == balancer.changes(level, widened).count > 0
    locked = replace(level, shapes=(replace(level.shapes[0], locked=True),))
    assert {*first(locked, "widths"), *first(locked, "start")} == {locked}


def test_four_seats_that_stray_by_chance_get_more_games_before_any_edit():
    def verdicts(levels, games):
        wins = [90, 75, 59, 81] if games <= 320 else [games // 4] * 4
        return [judge(wins, sum(wins), 0.01)] * len(levels)

    referee = SimpleNamespace(
        bots=("casual",) * 4, seconds=0, verdicts=verdicts, affordable_games=lambda *a: a[-1]
    )
    search = FairSearch(balancer_of(level := loop()), referee, level, 12)
    found, verdict = search.follow(("widths",), Rng(1), 10)
    assert found == level and verdict.wins == (300,) * 4


def test_one_race_that_is_repeated_counts_as_one():
    *_, strong = next(balance(BalanceRequest(loop(order="fixed"), effort=0.05), None)).before
    assert strong.is_repeated and (strong.verdict.games, strong.verdict.kind) == (1, "open")
    report = playtest(loop(order="fixed"), strong.bots, 8, 0)
    assert report.verdict is None and "all-alike" in [each.code for each in report.findings]


def test_a_level_on_which_every_game_is_a_draw_is_not_searched():
    level = replace(quick_unfair_map(), round_limit=1)
    results = list(balance(BalanceRequest(level, effort=0.05), None))
    assert len(results) == 1 and "no wins to even" in results[0].summary


@pytest.mark.parametrize(
    ("level", "settings", "why"),
    [
        (GiltheadLevel(), {}, "Gilthead has one seat"),
        (CorydorasLevel(seats=1), {}, "played by one seat"),
        (YARD, {"keep": frozenset({"rocks"})}, "changes no 'rocks'"),
        (YARD, {"keep": frozenset({"raise", "lower"})}, "is to be kept"),
        (YARD, {"bots": ("casual", "wise")}, "no bot 'wise'"),
    ],
)
def test_what_cannot_be_balanced_is_refused(level, settings, why):
    with pytest.raises(Refused, match=why):
        result_of(level, **settings)
