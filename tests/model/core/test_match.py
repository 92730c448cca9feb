"""A match takes nothing that it could not load again, and no bot keeps it going for ever."""

from itertools import cycle, islice

import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.match import Match
from model.core.options import options_of
from model.core.registry import game_named, game_of
from model.core.seats import default_seat
from model.games.corydoras.level import CorydorasLevel
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.games.gilthead.state import Build, Rush
from model.games.park.level import ParkLevel
from model.games.park.state import AddNode
from model.lab.study import playtest
from tests.support.faulty_bots_and_workers import corydoras_faults, scripted_bot
from tests.support.packs import one_level_per_game

CORYDORAS, GILTHEAD = CorydorasLevel(seats=2, turns=2), GiltheadLevel(blueprints=(Blueprint(3),))


def match_of(level, *bots):
    return Match(game_of(level), level, [default_seat(n, bot) for n, bot in enumerate(bots)], 1)


def test_actions_that_the_rules_would_take_but_a_file_would_not_are_refused():
    level, shop = match_of(CORYDORAS, None), match_of(GILTHEAD, None)
    shop.act(CLOCK, 60)
    raft = shop.state.shop.river[0][1].number
    for match, seat, action in (
        (level, 0, ((0, 10), (0, 11))),
        (shop, 0, Build("river", raft, -1)),
        (shop, CLOCK, 700),
    ):
        with pytest.raises(Refused, match="the action is malformed"):
            match.act(seat, action)
    assert (level.log, shop.log) == ([], [(CLOCK, 60)])


def test_an_action_is_logged_as_it_would_be_loaded():
    match = match_of(one_level_per_game()[2], None)
    match.act(0, AddNode("free", [10, 12]))
    assert repr(match.log) == repr([(0, AddNode("free", (10.0, 12.0)))])


@pytest.mark.parametrize(
    ("name", "seed"), [("Ann", -1), ("A" * 41, 1), ("\ud800", 1)], ids=range(3)
)
def test_a_seed_or_a_seat_that_would_not_load_is_refused(name, seed):
    with pytest.raises(Refused, match="malformed"):
        Match(game_of(CORYDORAS), CORYDORAS, [replace(default_seat(0), name=name)], seed)


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        ("passes", "the strong bot made no move"),
        ("illegal", "the strong bot chose a move that the rules do not allow: both pieces"),
        ("malformed", "the strong bot chose a move that the rules do not allow: the action is"),
    ],
)
def test_the_lab_reports_a_bot_that_gives_no_legal_move(monkeypatch, fault, why):
    make, asked = corydoras_faults()[fault][0], []

    class Counted:
        def choose(self, view, progress=None):
            asked.append(view)
            assert len(asked) < 50, "it would be asked for ever"
            return make(0).choose(view)

    monkeypatch.setitem(game_named("corydoras").bots, "strong", lambda seed: Counted())
    report = playtest(CORYDORAS, ["casual", "strong"], 2, 1)
    assert report.games == 0 and [each.why[: len(why)] for each in report.failures] == [why] * 2
    assert report.findings[0].code == "failed"


@pytest.mark.parametrize(
    ("answers", "why"),
    [
        ([Rush(True)], "never lets the clock run"),
        ([None], "does not finish"),
        ([Rush(False), None], "does not finish"),
    ],
    ids=["always acts", "never acts", "acts in vain"],
)
def test_a_real_time_match_ends_whatever_its_bot_does(monkeypatch, answers, why):
    answers, game = cycle(answers), game_named("gilthead")
    monkeypatch.setitem(game.bots, "strong", scripted_bot(lambda view: next(answers)))
    monkeypatch.setattr(game, "clock", type(game.clock)(game.clock.seconds, 1, True, 200))
    with pytest.raises(Refused, match=f"the strong bot {why}"):
        list(islice(match_of(GILTHEAD, "strong").play_steps(), 3000))


def test_a_bot_may_spend_the_largest_budget_of_a_park_at_once():
    from model.core.seat_bot import MAX_ACTIONS_IN_A_ROW

    budget = next(each for each in options_of(ParkLevel) if each.name == "budget")
    assert budget.type.le < MAX_ACTIONS_IN_A_ROW


def test_a_step_is_a_move_a_round_of_orders_or_a_tick_also_after_a_rewind():
    moves, rounds = (
        match_of(CORYDORAS, "random", "random"),
        match_of(one_level_per_game()[1], "random", "random"),
    )
    for match in (moves, rounds):
        list(islice(match.play_steps(), 3))
    assert (moves.step, rounds.step) == (3, 1)
    ticks = match_of(GILTHEAD, None)
    for seat, action in ((CLOCK, 400), (CLOCK, 100), (0, Rush(True)), (CLOCK, 7)):
        ticks.act(seat, action)
    assert (len(ticks.log), ticks.step) == (3, 507)
    ticks.rewind(2)
    assert ticks.step == 500
