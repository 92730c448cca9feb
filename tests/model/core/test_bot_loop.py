"""The bot loop, against a match that is only a few lists."""

from itertools import pairwise

import pytest

from model.core.bot_loop import AskAgain, BotLoop, BotTurn
from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.match import Match
from model.core.seat_bot import BotFailed
from model.core.seats import default_seat
from tests.support.toy_games import Moles, MolesLevel, Pennies, PenniesLevel

ANY_COIN = (True, (0, 0))  # a view of Pennies in which the seat may act


class Seats:
    def __init__(self, *to_act):
        self.to_act, self.moment, self.taken, self.error = to_act, 0, [], None

    def bots_to_act(self):
        return dict.fromkeys(self.to_act, "strong")

    def bot_turn(self, seat):
        return BotTurn(seat, "Owl", ANY_COIN, self.moment)

    def is_current(self, turn):
        return turn.moment == self.moment

    def submit(self, turn, action):
        if self.error:
            raise self.error
        self.taken.append((turn.seat, action))


def test_seats_that_may_always_act_take_turns_and_a_seat_with_no_bot_left_is_passed_over():
    loop = BotLoop(Pennies(), Seats(0, 1), 1)
    assert [loop.next_turn()[1].seat for _ in range(4)] == [0, 1, 0, 1]
    bot = loop.waiting()[0]
    while not loop.exhausted:
        bot.replace(ValueError(), "Owl")
    assert [loop.next_turn()[1].seat for _ in range(2)] == [1, 1]


def test_a_seed_fixes_each_seats_bot_and_no_two_seats_share_one():
    def coins(seed, seat):
        bot = BotLoop(Pennies(), Seats(), seed).bot_in(seat, "random")
        return [bot.choose(ANY_COIN) for _ in range(40)]

    assert coins(1, 0) == coins(1, 0)
    assert coins(1, 1) != coins(1, 0) != coins(2, 0)


def test_an_answer_is_not_wanted_once_its_moment_or_its_seats_turn_has_passed():
    loop = BotLoop(Pennies(), seats := Seats(0), 1)
    _, turn = loop.next_turn()
    assert loop.is_wanted(turn)
    seats.moment = 1
    assert not loop.is_wanted(turn)
    seats.moment, seats.to_act = 0, (1,)
    assert not loop.is_wanted(turn)


@pytest.mark.parametrize(
    ("action", "error", "raised"),
    [
        ("edge", None, BotFailed),
        ("heads", Refused("no"), BotFailed),
        ("heads", AskAgain(), AskAgain),
    ],
)
def test_a_bot_is_blamed_for_a_malformed_or_refused_action_and_nothing_else(action, error, raised):
    loop = BotLoop(Pennies(), seats := Seats(0), 1)
    seats.error = error
    with pytest.raises(raised):
        loop.submit(loop.next_turn()[1], action)
    assert seats.taken == []


def test_a_match_without_a_screen_does_not_wait_for_a_person():
    match = Match(Pennies(), PenniesLevel(), [default_seat(0), default_seat(1, "random")], 1)
    with pytest.raises(Refused, match="nobody is to act"):
        match.play_out()


def test_a_clock_that_does_not_batch_ticks_after_each_look_of_the_bots():
    match = Match(Moles(), MolesLevel(ticks=30), [default_seat(0, "random")], 1)
    seats = [seat for seat, _ in match.play_steps()]
    assert seats.count(CLOCK) == 30 and 0 in seats and (0, 0) not in set(pairwise(seats))
