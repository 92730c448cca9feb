"""A duel as the Game Master keeps it, and as he tells it."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from model.duel.hexes import Box, Field, Mask
from model.duel.level import HexMap
from model.game import Outcome
from model.level import Value

# What a view's chart says of a field. A rock is an obstacle or the outside: they look the same.
FLOOR, ROCK, SEEN, LIGHT_SHOWS = 1, 2, 4, 8
GLOWS = (16, 32)  # by seat


class Order(Value, frozen=True, omit_defaults=True):
    steps: Annotated[tuple[Field, ...], Meta(max_length=2)] = ()  # the fields to enter
    shot: Field | None = None


class Report(Value, frozen=True):
    """How a round went for one player."""

    path: tuple[Field, ...]  # where he stood, and the fields that he entered
    collected: tuple[Field, ...]
    bounce: Field | None  # the field that an obstacle or the other player kept him from
    shot: Field | None
    flew: float  # the share of its line. A player is told 1, wherever it ended (D8)
    hit: bool
    was_hit: bool


class Player(Value, frozen=True):
    at: Field
    points: int
    known: bytes  # 1 for each index of the box that he has seen or bounced off
    order: Order | None = None
    report: Report | None = None


class Duel(Value, frozen=True):
    level: HexMap
    players: tuple[Player, Player]
    lights: bytes  # 1 for each index that still has one
    total: int
    round: int = 0  # how many have been played
    outcome: Outcome | None = None


class Figure(Value, frozen=True):
    """A player, as far as the viewer knows him."""

    at: Field
    points: int | None = None
    report: Report | None = None


class View(Value, frozen=True):
    options: HexMap  # without its words and its fields
    box: Box
    seat: int | None
    round: int
    total: int
    chart: bytes  # flags for each index of the box
    figures: tuple[Figure | None, ...]
    order: Order | None  # the viewer's own, while it waits for the other
    outcome: Outcome | None

    @property
    def flags(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.chart, np.uint8)

    def marked(self, flag: int) -> Mask:
        return np.asarray(self.flags & flag != 0)

    @property
    def me(self) -> Figure:
        assert self.seat in (0, 1)
        figure = self.figures[self.seat]
        assert figure
        return figure

    @property
    def may_order(self) -> bool:
        return self.seat in (0, 1) and self.order is None and self.outcome is None


def points_to_win(total: int) -> int:
    """D15."""
    return -(-2 * total // 3) + 1
