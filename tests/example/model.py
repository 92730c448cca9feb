"""Seats take turns to bite a bar of chocolate. Whoever eats its poisoned corner loses."""

from functools import lru_cache, partial
from itertools import pairwise
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from model.core.analysis import Analysis
from model.core.bots import three_bots
from model.core.errors import Refused
from model.core.game import Game, Outcome
from model.core.level import Level, Problem, Value
from model.core.network_play import NetworkPlay
from model.core.progress import no_progress
from model.core.rng import Rng
from model.lab.metrics import HeatMapSpec, Measure, Metrics

Square = tuple[int, int]
POISON = (0, 0)


class Bar(Level, frozen=True, kw_only=True):
    game = "chomp"

    width: Annotated[int, Meta(title="Width", ge=1, le=8)] = 5
    height: Annotated[int, Meta(title="Height", ge=1, le=6)] = 4
    removed: Annotated[tuple[Square, ...], Meta(max_length=48)] = ()

    def grid(self):
        return tuple((x, y) for y in range(self.height) for x in range(self.width))

    def squares(self):
        return tuple(each for each in self.grid() if each not in self.removed)


class Position(Value, frozen=True):
    """The state. Nothing is secret, so with a `seat` it is the view too."""

    squares: tuple[Square, ...]
    bites: tuple[int, ...]  # by seat
    turn: int = 0  # once the poison is gone, the seat that ate it
    seat: int | None = None


def after_bite(squares, at):
    return tuple((x, y) for x, y in squares if x < at[0] or y < at[1])


@lru_cache(maxsize=10_000)
def is_won(squares):
    """For whoever bites next, of two."""
    return not squares or any(not is_won(after_bite(squares, at)) for at in squares)


class Biter:
    """It avoids the poison, and plays perfectly once no more than `sight` squares are left."""

    def __init__(self, sight, seed):
        self.sight, self.rng = sight, Rng(seed)

    def choose(self, view, progress=no_progress):
        safe = [at for at in view.squares if at != POISON]
        seen = safe if len(view.squares) <= self.sight else []
        winning = [at for at in seen if not is_won(after_bite(view.squares, at))]
        return self.rng.choice(winning or safe or [POISON])


class ChompMetrics(Metrics):
    measures = (Measure("opening", "Squares in the first bite"),)
    heat_maps = (HeatMapSpec("bitten", "Where they bite"),)
    has_first_mover = True

    def record_game(self, states, recorder):
        for before, after in pairwise(states):
            gone = set(before.squares) - set(after.squares)
            recorder.add_heat("bitten", min(gone))
            if recorder.step == 1:
                recorder.set_measure("opening", len(gone), recorder.step)


def validate_view(view, level, seats):
    return 0 <= view.turn < seats == len(view.bites) and {*view.squares} <= {*level.squares()}


class Chomp(Game[Bar, Position, Square, Position]):
    rules_version, level_type, action_type = 1, Bar, Square
    seat_counts, score_unit = range(2, 5), "bites"
    bots = three_bots(partial(Biter, 0), partial(Biter, 8), partial(Biter, 48))
    network = NetworkPlay(Position, validate_view, uses_seed=False)

    def analyse(self, level, progress=no_progress):
        if POISON in level.removed:
            return Analysis((Problem("error", "no-poison", "Put the corner back.", POISON),))
        if level.squares() == (POISON,):
            return Analysis((Problem("error", "only-poison", "Add a square to eat.", POISON),))
        return Analysis(())

    def start(self, level, seats, seed):
        if self.check(level):
            raise Refused("a bar needs its poisoned corner and one more square")
        return Position(level.squares(), (0,) * seats)

    def to_act(self, state):
        return (state.turn,) if state.squares else ()

    def apply(self, state, seat, action):
        if seat not in self.to_act(state):
            raise Refused("it is not your turn")
        if action not in state.squares:
            raise Refused("there is no chocolate there")
        left = after_bite(state.squares, action)
        bites = tuple(count + (n == seat) for n, count in enumerate(state.bites))
        return Position(left, bites, (seat + 1) % len(bites) if left else seat)

    def view(self, state, seat):
        return replace(state, seat=seat)

    def legal_actions(self, view):
        return view.squares if view.seat == view.turn else ()

    def outcome(self, state):
        if state.squares:
            return None
        seats = range(len(state.bites))
        places = tuple(len(seats) if n == state.turn else 1 for n in seats)
        return Outcome(tuple(n for n in seats if n != state.turn), places, state.bites)

    def checksum_facts(self, state):
        return state.squares, state.bites, state.turn
