"""The table carries secret simultaneous orders and a running clock as well as turns."""

import pytest

from model.core.game import CLOCK
from model.core.match import Match
from model.core.seats import default_seat
from play.match.controller import MatchController
from tests.support.toy_games import Moles, MolesLevel, Pennies, PenniesLevel

pytestmark = pytest.mark.usefixtures("reduced_motion")


def controller_of(game, level, *bots):
    return MatchController(
        Match(game, level, [default_seat(n, bot) for n, bot in enumerate(bots)], 1)
    )


def test_a_bot_gives_its_secret_order_while_the_person_thinks(qtbot):
    controller = controller_of(Pennies(), PenniesLevel(rounds=2), None, "random")
    qtbot.waitUntil(lambda: controller.match.to_act == (0,))
    assert controller.can_act and controller.view() == (True, (0, 0))
    controller.act("heads")
    controller.act("tails")
    qtbot.waitUntil(lambda: controller.match.outcome is not None)
    assert sum(controller.match.outcome.scores) == 2


def test_two_people_see_their_own_views_in_turn():
    controller = controller_of(Pennies(), PenniesLevel(), None, None)
    viewers = []
    for _ in range(4):
        viewers.append(controller.viewer)
        controller.act("heads")
    assert viewers == [0, 1, 1, 0]
    controller.take_back()
    assert (controller.viewer, controller.match.to_act) == (0, (0,))


def test_the_clock_runs_pauses_and_is_replayed_from_the_log(qtbot):
    controller = controller_of(Moles(), MolesLevel(), None)
    qtbot.waitUntil(lambda: controller.view()[1] >= 0)
    controller.act(controller.view()[1])
    controller.set_paused(True)
    count = len(controller.match.log)
    qtbot.wait(40)
    assert len(controller.match.log) == count
    controller.set_paused(False)
    qtbot.waitUntil(lambda: controller.match.outcome is not None)
    assert controller.match.outcome.scores == (1,)
    assert sum(seat == CLOCK for seat, _ in controller.match.log) == 80
    assert controller.match.state_after(81) == controller.match.state


def test_a_bot_plays_against_the_clock(qtbot):
    controller = controller_of(Moles(), MolesLevel(), "random")
    qtbot.waitUntil(lambda: controller.match.outcome is not None)
    assert any(seat == 0 for seat, _ in controller.match.log)


def test_an_illegal_action_is_refused_with_its_reason(qtbot):
    controller = controller_of(Pennies(), PenniesLevel(), None, None)
    controller.act("heads")
    with qtbot.waitSignal(controller.refused) as refusal:
        controller.act("tails", seat=0)
    assert refusal.args == ["not now"] and len(controller.match.log) == 1
