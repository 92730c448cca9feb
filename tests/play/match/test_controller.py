"""The table carries secret simultaneous orders and a running clock as well as turns."""

import pytest

from model.game import CLOCK
from model.match import Match
from model.seats import default_seat
from play.table import MatchController
from tests.toy_games import Moles, MolesLevel, Pennies, PenniesLevel

pytestmark = pytest.mark.usefixtures("calm")


def table_of(game, level, *bots):
    return MatchController(
        Match(game, level, [default_seat(n, bot) for n, bot in enumerate(bots)], 1)
    )


def test_a_bot_gives_its_secret_order_while_the_person_thinks(qtbot):
    table = table_of(Pennies(), PenniesLevel(rounds=2), None, "random")
    qtbot.waitUntil(lambda: table.match.to_act == (0,))
    assert table.can_act and table.view() == (True, (0, 0))
    table.act("heads")
    table.act("tails")
    qtbot.waitUntil(lambda: table.match.outcome is not None)
    assert sum(table.match.outcome.scores) == 2


def test_two_people_see_their_own_views_in_turn():
    table = table_of(Pennies(), PenniesLevel(), None, None)
    viewers = []
    for _ in range(4):
        viewers.append(table.viewer)
        table.act("heads")
    assert viewers == [0, 1, 1, 0]
    table.take_back()
    assert (table.viewer, table.match.to_act) == (0, (0,))


def test_the_clock_runs_pauses_and_is_replayed_from_the_log(qtbot):
    table = table_of(Moles(), MolesLevel(), None)
    qtbot.waitUntil(lambda: table.view()[1] >= 0)
    table.act(table.view()[1])
    table.set_paused(True)
    count = len(table.match.log)
    qtbot.wait(40)
    assert len(table.match.log) == count
    table.set_paused(False)
    qtbot.waitUntil(lambda: table.match.outcome is not None)
    assert table.match.outcome.scores == (1,)
    assert sum(seat == CLOCK for seat, _ in table.match.log) == 80
    assert table.match.state_after(81) == table.match.state


def test_a_bot_plays_against_the_clock(qtbot):
    table = table_of(Moles(), MolesLevel(), "random")
    qtbot.waitUntil(lambda: table.match.outcome is not None)
    assert any(seat == 0 for seat, _ in table.match.log)


def test_an_illegal_action_is_refused_with_its_reason(qtbot):
    table = table_of(Pennies(), PenniesLevel(), None, None)
    table.act("heads")
    with qtbot.waitSignal(table.refused) as refusal:
        table.act("tails", seat=0)
    assert refusal.args == ["not now"] and len(table.match.log) == 1
