"""What a bot is, and the three strengths that every game has."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from model.core.errors import SearchAbandoned
from model.core.progress import Progress, no_progress

SeatView = TypeVar("SeatView", contravariant=True)
ChosenAction = TypeVar("ChosenAction", covariant=True)
Factory = TypeVar("Factory", bound=Callable[[int], object])

RANDOM, CASUAL, STRONG = BOT_NAMES = "random", "casual", "strong"
"""From the weakest to the strongest. Files, flags and network messages use these names."""


class Hurried(SearchAbandoned):
    """Raised by a bot's `progress` when a person stops waiting. A bot may catch it and answer."""


class Bot(Protocol[SeatView, ChosenAction]):
    """Plays one seat of one match. Like a person it sees only that seat's views."""

    def choose(self, view: SeatView, progress: Progress = no_progress) -> ChosenAction | None:
        """Return the seat's next action. In a game with a clock, None lets the clock run.

        A bot that may think for long calls `progress` several times a second, with the number of
        positions that it has looked at. It can be asked again after `progress` has raised.
        """


def three_bots(random: Factory, casual: Factory, strong: Factory) -> Mapping[str, Factory]:
    """Return the value of `Game.bots`. Each argument makes a bot from a seed."""
    return {RANDOM: random, CASUAL: casual, STRONG: strong}
