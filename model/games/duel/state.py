"""A duel's full state, which only the Game Master knows, and the views that are made of it."""

from functools import cache
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from model.core.game import Outcome
from model.core.level import Value
from model.games.duel.hexes import AxialBox, Field, Mask
from model.games.duel.level import DuelLevel

# The flags of a field in a view's chart. FLOOR and ROCK are remembered; the others hold only now.
# ROCK is an obstacle or the outside, which look the same. SEEN is lit and in the viewer's sight.
FLOOR, ROCK, SEEN, VISIBLE_LIGHT = 1, 2, 4, 8
GLOWS = (16, 32)  # by seat: the field is lit by that player


class Order(Value, frozen=True, omit_defaults=True):
    """What a player does in one round: up to two steps, and perhaps a shot at a field."""

    steps: Annotated[tuple[Field, ...], Meta(max_length=2)] = ()  # the fields to enter
    shot: Field | None = None


class RoundReport(Value, frozen=True):
    """How a round went for one player."""

    path: tuple[Field, ...]  # the field where the player stood, then the fields they entered
    collected: tuple[Field, ...]
    bounce: Field | None  # the field that an obstacle or the opponent kept the player from
    shot: Field | None
    flew: float  # the fraction of its line that the shot covered. A player is always told 1 (D8)
    hit: bool
    was_hit: bool


class PlayerState(Value, frozen=True):
    """One player's part of the full state."""

    at: Field
    points: int
    known: bytes  # 1 for each index of the box that the player has seen or bounced off
    order: Order | None = None
    report: RoundReport | None = None


class DuelState(Value, frozen=True):
    """The whole state of a duel, secrets included."""

    level: DuelLevel
    players: tuple[PlayerState, PlayerState]
    lights: bytes  # 1 for each index that still has a light
    total: int
    round: int = 0  # how many rounds have been played
    outcome: Outcome | None = None


class PlayerView(Value, frozen=True):
    """What the viewer knows of a player. An opponent's points and report are None."""

    at: Field
    points: int | None = None
    report: RoundReport | None = None


class DuelView(Value, frozen=True):
    """What one seat, the Game Master or an onlooker may know of a duel."""

    options: DuelLevel  # the level without its title, author, notes and fields
    box: AxialBox
    seat: int | None
    round: int
    total: int
    chart: bytes  # flags for each index of the box
    figures: tuple[PlayerView | None, ...]  # the players by seat; None for one who is out of sight
    order: Order | None  # the viewer's own order, while it waits for the opponent's
    outcome: Outcome | None

    @property
    def flags(self) -> NDArray[np.uint8]:
        """The chart as a flat array."""
        return np.frombuffer(self.chart, np.uint8)

    def flag_mask(self, flag: int) -> Mask:
        """Return a flat, read-only mask of the fields that have any of the bits of `flag`."""
        return np.frombuffer(self.chart.translate(_flag_table(flag)), bool)

    def indices_with(self, flags: int) -> list[int]:
        """Return the indices of the fields that have all these flags. It is quick for a few."""
        marks, found = self.chart.translate(_flag_table(flags, all_of_them=True)), [-1]
        while (index := marks.find(1, found[-1] + 1)) >= 0:
            found.append(index)
        return found[1:]

    @property
    def me(self) -> PlayerView:
        """The viewer's own player. Only a seat's view has one."""
        assert self.seat in (0, 1)
        figure = self.figures[self.seat]
        assert figure
        return figure

    @property
    def can_order(self) -> bool:
        return self.seat in (0, 1) and self.order is None and self.outcome is None


@cache
def _flag_table(flags: int, all_of_them: bool = False) -> bytes:
    """Return the table that turns a chart into 1 for each field with those flags, and else 0."""
    return bytes(code & flags == flags if all_of_them else code & flags > 0 for code in range(256))


def points_to_win(total: int) -> int:
    """Return the points that win the duel when `total` points are in the game (D15)."""
    return -(-2 * total // 3) + 1
