"""What a game finds out about a level: its problems and, if the game has a solver, its par."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from model.core.level import L, Problem
from model.core.progress import Progress, no_progress


class Par(Protocol):
    """The best possible play of a level. Each solver has its own class, with the moves in it."""

    @property
    def turns(self) -> int | None:
        """The fewest turns that finish the level, or None if it is proved impossible."""


P = TypeVar("P", bound=Par)


@dataclass(frozen=True)
class Analysis:
    """The result of `Game.analyse`. A game subclasses it to pass more to its editor's panel."""

    problems: tuple[Problem, ...]
    par: Par | None = None  # None if there was no search, or the search gave up

    @classmethod
    def of(cls, analysis: "Analysis") -> Self:
        """Return an analysis as this subclass. A plain one gets the defaults of the added fields.

        The editor holds a plain one before the first result, and if the check fails.
        """
        return analysis if isinstance(analysis, cls) else cls(analysis.problems)


class Solver(ABC, Generic[L, P]):
    """A game's optional ability to find par, which `gridwright solve` prints."""

    @abstractmethod
    def solve(self, level: L, progress: Progress = no_progress) -> P:
        """Search for par. Raises `SearchAbandoned` if the search reaches its limit."""

    @abstractmethod
    def to_json(self, par: P) -> dict[str, Any]:
        """Return what the command prints with `--json`."""

    @abstractmethod
    def describe(self, par: P) -> list[str]:
        """Return the lines that the command prints for people."""
