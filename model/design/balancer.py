"""The interface through which a game offers small edits that may even its seats."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Generic, Literal

import numpy as np
from numpy.typing import NDArray

from model.core.errors import Refused
from model.core.level import L, Level
from model.core.registry import GAMES, title_of
from model.core.rng import Rng
from model.lab.verdict import Verdict

Place = tuple[float, float]  # in the level's coordinates, as a problem's is
Scores = NDArray[np.float64]  # by seat, and then by game


@dataclass(frozen=True)
class Mark:
    """Where to draw a change over the level."""

    kind: Literal["added", "removed", "moved", "changed"]
    place: Place
    origin: Place | None = None  # of something that has moved
    label: str = ""


@dataclass(frozen=True)
class Changes:
    """How an edited level differs from the original."""

    count: int  # in the game's own unit, such as fields
    lines: Sequence[str]  # for people
    marks: Sequence[Mark] = ()


class Balancer(ABC, Generic[L]):
    """Proposes edits of a game's levels. A game subclasses it, and names it in its `GameEntry`.

    A proposal is only a guess: the search lets bots play it.
    """

    kinds: Mapping[str, str]  # the things that it can change: each one's name, and its title
    # The search follows each approach by itself, for one offer. An approach names the kind that is
    # to do most of the work, and then any that may finish it.
    approaches: Sequence[tuple[str, ...]]
    unit: str  # what `Changes.count` counts

    @abstractmethod
    def proposals(self, level: L, verdict: Verdict, kind: str, rng: Rng) -> Iterator[L]:
        """Yield edits of this kind, large and small, that may help the seats that lose too often.

        What the designer has locked must stay. The search takes only the first few that are sound.
        """

    @abstractmethod
    def changes(self, before: L, after: L) -> Changes:
        """Describe the difference between a level and the result of any number of proposals."""

    @abstractmethod
    def action_seconds(self, level: L, bot: str) -> float:
        """Return about how long one of this bot's actions takes.

        The search counts its work in these, not by the clock, so that a seed decides its result.
        """

    def simplified(self, original: L, edited: L, kind: str, seats: int) -> L:
        """Return a level that plays like the edited one, and differs less from the original."""
        return edited

    def played_as(self, level: L) -> L:
        """Return the level to play for this one; by default, itself.

        Edits that only change the scoring can all be judged on the same games, with `rescored`.
        """
        return level

    def rescored(self, level: L, scores: Scores) -> Scores:
        """Return the level's scores, from those of a `played_as` that differs. The highest wins."""
        raise NotImplementedError


def balancer_of(level: Level) -> Balancer[Any]:
    """Return the balancer of the level's game. Raises `Refused` if it has none."""
    if not (reference := GAMES[level.game].balancer):
        raise Refused(f"{title_of(level.game)} has one seat, so there are no seats to even")
    balancer: Balancer[Any] = resolve_name(reference)()
    return balancer
