"""Two tiny games for testing the shared code: one with secret orders, one with a clock."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from model.core.analysis import Analysis
from model.core.bots import BOT_NAMES
from model.core.errors import Refused
from model.core.game import CLOCK, Clock, Game, Outcome
from model.core.level import Level, Value
from model.core.rng import Rng


class _ToyGame(Game):
    """What both toy games share. The highest score wins, and every bot plays at random."""

    rules_version = 1
    score_unit = "points"

    def __init__(self):
        self.bots = dict.fromkeys(BOT_NAMES, lambda seed: _RandomBot(self, seed))

    def analyse(self, level, progress=None):
        return Analysis(())

    def checksum_facts(self, state):
        return state

    def outcome(self, state):
        if self.to_act(state):
            return None
        places = tuple(1 + sum(other > own for other in state.scores) for own in state.scores)
        return Outcome(
            tuple(n for n, place in enumerate(places) if place == 1), places, state.scores
        )


class _RandomBot:
    """Chooses any legal action. In a game with a clock it may also do nothing."""

    def __init__(self, game, seed):
        self._game, self._rng = game, Rng(seed)

    def choose(self, view, progress=None):
        waiting = [None] if self._game.clock else []
        return self._rng.choice([*self._game.legal_actions(view), *waiting])


class PenniesLevel(Level, frozen=True):
    game: ClassVar[str] = "pennies"
    rounds: int = 5


class _PenniesState(Value, frozen=True):
    """The state of Pennies. `left` counts the rounds that remain."""

    left: int
    orders: tuple = (None, None)  # each seat's coin in this round, once it is chosen
    scores: tuple = (0, 0)


class Pennies(_ToyGame):
    """Both show a coin at once. The first seat scores if they match, and otherwise the second."""

    level_type = PenniesLevel
    action_type = Literal["heads", "tails"]
    seat_counts = range(2, 3)

    def start(self, level, seats, seed):
        return _PenniesState(level.rounds)

    def to_act(self, state):
        return tuple(seat for seat in (0, 1) if state.left and state.orders[seat] is None)

    def apply(self, state, seat, action):
        if seat not in self.to_act(state):
            raise Refused("not now")
        orders = tuple(action if n == seat else order for n, order in enumerate(state.orders))
        if None in orders:
            return replace(state, orders=orders)
        same = orders[0] == orders[1]
        return _PenniesState(
            state.left - 1, scores=(state.scores[0] + same, state.scores[1] + (not same))
        )

    def view(self, state, seat):
        return seat in self.to_act(state), state.scores

    def legal_actions(self, view):
        return ["heads", "tails"] if view[0] else []


class MolesLevel(Level, frozen=True):
    game: ClassVar[str] = "moles"
    ticks: int = 80


class _MolesState(Value, frozen=True):
    """The state of Moles. `left` counts the ticks that remain."""

    left: int
    dice: int  # the random generator's state
    mole: int = -1  # the hole that it is in, or -1 for none
    scores: tuple = (0,)


class Moles(_ToyGame):
    """At each tick a mole comes up in one of three holes. Choosing that hole scores a point."""

    level_type = MolesLevel
    action_type = int | Literal["tick"]
    seat_counts = range(1, 2)
    clock = Clock(0.005, "tick")

    def start(self, level, seats, seed):
        return _MolesState(level.ticks, seed)

    def to_act(self, state):
        return (0, CLOCK) if state.left else ()

    def apply(self, state, seat, action):
        if seat not in self.to_act(state) or (seat == CLOCK) != (action == "tick"):
            raise Refused("not now")
        if seat == CLOCK:
            rng = Rng(state.dice)
            return replace(state, left=state.left - 1, mole=rng.choice(range(3)), dice=rng.state)
        return replace(state, mole=-1, scores=(state.scores[0] + (action == state.mole),))

    def view(self, state, seat):
        return seat in self.to_act(state), state.mole

    def legal_actions(self, view):
        return [0, 1, 2] if view[0] else []
