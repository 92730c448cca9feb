"""Proposes handicaps that even the seats of a Corydoras level."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from model.core.bots import STRONG
from model.core.rng import Rng
from model.design.balancer import Balancer, Changes, Mark, Scores
from model.games.corydoras.level import CorydorasLevel
from model.lab.verdict import Verdict

_QUARTER_MIDDLES = ((2, 2), (7, 2), (7, 7), (2, 7))
_MIN_HANDICAP, _MAX_HANDICAP = 1, 10_000


class CorydorasBalancer(Balancer[CorydorasLevel]):
    """A handicap changes no bot's play, so all proposals are judged on one set of games."""

    kinds = {"raise": "Raise handicaps", "lower": "Lower handicaps"}  # noqa: RUF012
    approaches = (("raise",), ("lower",))
    unit = "handicap"

    def proposals(
        self, level: CorydorasLevel, verdict: Verdict, kind: str, rng: Rng
    ) -> Iterator[CorydorasLevel]:
        seats = len(verdict.wins)
        yield _with_handicaps(level, [100] * seats)
        shares = (np.array(verdict.wins) + 1) / (sum(verdict.wins) + seats)
        # How much a share of the wins depends on a handicap differs widely from level to level.
        while True:
            strength = 0.05 * 20 ** rng.fraction()
            factors = (seats * shares) ** -strength
            factors /= factors.min() if kind == "raise" else factors.max()
            yield _with_handicaps(level, list(map(_rounded, factors * level.handicaps[:seats])))

    def simplified(
        self, original: CorydorasLevel, edited: CorydorasLevel, kind: str, seats: int
    ) -> CorydorasLevel:
        """Only the ratios of handicaps matter, so the seat at the far end can keep its own."""
        old, new = (np.array(each.handicaps[:seats]) for each in (original, edited))
        scale = (new / old).min() if kind == "raise" else (new / old).max()
        pairs = zip(old.tolist(), new / scale, strict=True)
        return _with_handicaps(edited, [a if abs(a - b) < 0.5 else _rounded(b) for a, b in pairs])

    def changes(self, before: CorydorasLevel, after: CorydorasLevel) -> Changes:
        pairs = enumerate(zip(before.handicaps, after.handicaps, strict=True))
        changed = [(seat, old, new) for seat, (old, new) in pairs if old != new]
        return Changes(
            len(changed),
            [f"Seat {seat + 1}'s handicap from {old}% to {new}%" for seat, old, new in changed],
            [Mark("changed", _QUARTER_MIDDLES[seat], label=f"{new}%") for seat, _, new in changed],
        )

    def action_seconds(self, level: CorydorasLevel, bot: str) -> float:
        # Each game is played once for all the figures, so it may count for less than it takes.
        return 2e-3 if bot == STRONG else 1e-4

    def played_as(self, level: CorydorasLevel) -> CorydorasLevel:
        return _with_handicaps(level, [100] * 4)

    def rescored(self, level: CorydorasLevel, scores: Scores) -> Scores:
        return np.asarray(scores * np.array(level.handicaps[: len(scores)])[:, None] // 100)


def _with_handicaps(level: CorydorasLevel, handicaps: Sequence[int]) -> CorydorasLevel:
    return replace(level, **{f"handicap_{n}": each for n, each in enumerate(handicaps, 1)})


def _rounded(handicap: float) -> int:
    """Round as a person would: to fives, unless that is too coarse."""
    step = 5 if handicap > 75 else 1
    return min(max(step * round(handicap / step), _MIN_HANDICAP), _MAX_HANDICAP)
