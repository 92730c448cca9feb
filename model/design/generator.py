"""The interface through which a game makes new levels to order."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any, Generic, Literal, TypeVar

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.level import L, Value
from model.core.progress import Progress
from model.core.registry import GAMES
from model.core.text import list_in_words
from model.design.recipe import Recipe

W = TypeVar("W", bound=Value)
Wanted = Literal["any", "yes", "no"]  # a wish for something that a level may have
Facts = dict[str, int | float | str | bool]


@dataclass(frozen=True)
class LevelOrder(Generic[W]):
    """What is wanted of a new level: its generator's wishes, and any of the level's own options."""

    game: str
    wishes: W
    options: Mapping[str, Any] = field(default_factory=dict)

    def with_options(self, level: L) -> L:
        """Return the level with the ordered options in place of the generator's choices."""
        return replace(level, **self.options)


class Generator(ABC, Generic[L, W]):
    """Makes a game's levels. A game subclasses it, and names the subclass in its `GameEntry`."""

    wishes_type: type[W]  # its options become the gallery's form, and the names for `--want`
    noun: str  # what it makes, such as "track"
    max_attempts = 40

    def check_order(self, order: LevelOrder[W]) -> None:
        """Raise `Refused` if the wishes plainly cannot all be met. By default they can."""

    @abstractmethod
    def attempt(
        self, order: LevelOrder[W], recipe: Recipe, progress: Progress
    ) -> tuple[L, Facts] | None:
        """Return a level that meets the order, and what it has of each wish; None to try again.

        All chance must come from the recipe. The level must have been through `order.with_options`.
        The caller checks it, and tries again if it has any problem.
        """

    @abstractmethod
    def describe(self, got: Facts) -> str:
        """Return a short line about a level, from the facts that `attempt` gave."""

    def waiting_text(self, order: LevelOrder[W]) -> str:
        """Return what a person is told while levels are made to this order."""
        return "Drawing…"

    @abstractmethod
    def features(self, level: L) -> frozenset[Hashable]:
        """Return a coarse picture of a level. Two that share most of theirs look alike."""


def games_with_generators() -> list[str]:
    return [name for name, entry in GAMES.items() if entry.generator]


def generator_of(game: str) -> Generator[Any, Any]:
    """Return a game's generator, which is imported now. Raises `Refused` if it has none."""
    if not (reference := GAMES[game].generator if game in GAMES else None):
        known = list_in_words(games_with_generators())
        raise Refused(f"there is no generator for {game!r:.40}; there is one for each of {known}")
    generator: Generator[Any, Any] = resolve_name(reference)()
    return generator
