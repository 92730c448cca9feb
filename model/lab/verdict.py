"""Whether a level favours a seat, judged from its wins, and whether more games would help."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from model.lab.estimates import Estimate, binomial_p_value, estimate_rate

# In spreads of one game's result, which is 50 points with two seats: so 7, 10, 5 and 2 points.
_SLIGHT = 0.14  # a seat this far from an even share, or less, has only a slight edge
_EVEN = 0.2  # a level is called even once every share is known to be this near
_ROUGH, _FINE = 0.1, 0.04  # the widest interval that can settle it, and one that always does
_HOPELESS_DRAWS, _MIN_HOPELESS_GAMES = 0.9, 200


@dataclass(frozen=True)
class Verdict:
    """What a run shows about its seats. "open" means that it is too early to tell."""

    kind: Literal["unfair", "slight", "even", "open"]
    seat: int  # the one that stands out: the best, unless only the worst is shown to be uneven
    share: Estimate  # that seat's share of the decided games
    wins: tuple[int, ...]  # by seat
    games: int

    @property
    def even_share(self) -> float:
        return 1 / len(self.wins)

    @property
    def is_ahead(self) -> bool:
        return self.share.value > self.even_share

    @property
    def draws(self) -> Estimate:
        return estimate_rate(self.games - sum(self.wins), self.games)

    @property
    def excess(self) -> float:
        """How far the most uneven seat's share is from even, either way. It is 1 with no wins."""
        decided = sum(self.wins)
        return max(abs(n / decided - self.even_share) for n in self.wins) if decided else 1

    @property
    def unevenness(self) -> float:
        """How far all the shares are from even, as Cohen's w. Its variance is about 1 / games."""
        shares = [wins / sum(self.wins) for wins in self.wins]
        return math.dist(shares, [self.even_share] * len(shares)) / math.sqrt(self.even_share)

    @property
    def is_settled(self) -> bool:
        """Whether more games are unlikely to change the kind of verdict."""
        if self.games >= _MIN_HOPELESS_GAMES and self.draws.value > _HOPELESS_DRAWS:
            return True
        spread, half = _spread(len(self.wins)), (self.share.high - self.share.low) / 2
        is_clear = abs(self.excess - _SLIGHT * spread) > half
        return self.kind != "open" and half <= (_ROUGH if is_clear else _FINE) * spread

    def __str__(self) -> str:
        """The verdict as one sentence."""
        seat, share = f"seat {self.seat + 1}", f"{self.share} of decided games"
        if not self.share.count:
            return "Every game is a draw." if self.games else "No game has been played."
        if self.kind in ("unfair", "slight") and not self.is_ahead:
            share = f"only {share}"
        opening = {
            "unfair": "Unfair",
            "slight": "Nearly even",
            "even": "Even",
            "open": "Not yet known",
        }[self.kind]
        return f"{opening}: {seat} wins {share}."


def judge(wins: Sequence[int], games: int, risk: float) -> Verdict:
    """Judge the wins of two seats or more. `risk` is the accepted chance of a false alarm."""
    seats, decided, even = len(wins), sum(wins), 1 / len(wins)
    best, worst = wins.index(max(wins)), wins.index(min(wins))
    # With two seats the one's gain is the other's loss; with more, each could stray either way.
    risk /= 2 if seats == 2 else 2 * seats
    shares = {seat: estimate_rate(wins[seat], decided) for seat in (best, worst)}
    chances = {
        worst: binomial_p_value(decided - wins[worst], decided, 1 - even),
        best: binomial_p_value(wins[best], decided, even),
    }
    uneven = [seat for seat in (best, worst) if chances[seat] < risk]
    if far := [n for n in uneven if abs(shares[n].value - even) > _SLIGHT * _spread(seats)]:
        return Verdict("unfair", far[0], shares[far[0]], tuple(wins), games)
    if uneven:
        return Verdict("slight", uneven[0], shares[uneven[0]], tuple(wins), games)
    reach = max(shares[best].high - even, even - shares[worst].low)
    is_even = reach <= _EVEN * _spread(seats)
    return Verdict("even" if is_even else "open", best, shares[best], tuple(wins), games)


def _spread(seats: int) -> float:
    return math.sqrt(seats - 1) / seats
