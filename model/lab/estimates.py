"""What a sample shows, and how sure it is. Games are the units: each gives one number at most."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Kind = Literal["rate", "share", "mean", "median"]
"""A rate is of games that did or did not; a share is the mean of fractions."""

Sample = NDArray[np.float64]
RISK = 0.05  # that an interval misses the truth
_FEWEST = 5  # games, below which a mean has no interval


@dataclass(frozen=True)
class Estimate:
    """An end that the sample cannot give is infinite, and the value of no sample is NaN."""

    kind: Kind
    count: int
    value: float = math.nan
    low: float = -math.inf
    high: float = math.inf

    @property
    def scale(self) -> int:
        return 100 if self.kind in ("rate", "share") else 1

    @property
    def brief(self) -> str:
        """Without its interval."""
        return f"{self._digits(self.value)}{'%' * (self.scale > 1)}" if self.count else "–"

    def __str__(self) -> str:
        below, above = self.value - self.low, self.high - self.value
        if not math.isfinite(below + above):
            return f"about {self.brief}" if self.count else self.brief
        if not (below or above):
            return self.brief
        beyond = self.kind == "rate" and max(below, above) > min(self.value, 1 - self.value)
        if beyond or abs(below - above) > 0.3 * (below + above):
            return f"{self.brief} ({self._digits(self.low)} to {self._digits(self.high)})"
        return f"{self.brief} ± {self._digits(max(below, above))}"

    def _digits(self, number: float) -> str:
        """As many as the interval bears out."""
        half = (self.high - self.low) / 2 * self.scale
        places = 0 if half >= 0.95 else 1 if half >= 0.095 else 2
        places = min(places, 1) if self.scale > 1 else places if 0 < half < math.inf else 2
        places = int(abs(number * self.scale) < 10) if half == math.inf else places
        number = round(number * self.scale, places) + 0.0  # which has no negative zero
        if abs(number) >= 1e9:
            return f"{number:.2e}".replace("e+", "e")
        whole = half == 0 and number == round(number)
        return f"{number:,.{0 if whole or abs(number) >= 1000 else places}f}".replace("-", "−")


def _z(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def rate(hits: float, count: int, risk: float = RISK) -> Estimate:
    """Wilson's interval, which is sound near 0 and 1 too."""
    if not count:
        return Estimate("rate", 0)
    z, share = _z(risk), hits / count
    middle = (hits + z * z / 2) / (count + z * z)
    half = z * math.sqrt(hits * (1 - share) + z * z / 4) / (count + z * z)
    low, high = min(share, max(0, middle - half)), max(share, min(1, middle + half))
    return Estimate("rate", count, share, low, high)


def from_sums(kind: Kind, count: int, total: float, squares: float, risk: float = RISK) -> Estimate:
    if kind == "rate" or not count:
        return rate(total, count, risk)
    mean = total / count
    if count < _FEWEST:
        return Estimate(kind, count, mean)
    # Student's t, by its series in the degrees of freedom.
    z, n = _z(risk), count - 1
    t = z + (z**3 + z) / (4 * n) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * n**2)
    t += (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * n**3)
    spread = squares - total * mean
    half = t * math.sqrt(spread / n / count) if spread > 1e-12 * squares else 0
    return Estimate(kind, count, mean, mean - half, mean + half)


def estimate(kind: Kind, sample: Sample, risk: float = RISK) -> Estimate:
    """NaN stands for a game that had nothing to say."""
    known = sample[~np.isnan(sample)]
    count = len(known)
    if kind != "median" or not count:
        return from_sums(kind, count, math.fsum(known), math.fsum(known * known), risk)
    ranked, rank = np.sort(known), math.floor((count + 1 - _z(risk) * math.sqrt(count)) / 2)
    ends = (float(ranked[rank - 1]), float(ranked[-rank])) if rank > 0 else ()
    return Estimate(kind, count, float(np.median(ranked)), *ends)


def by_luck(hits: int, count: int, chance: float = 0.5) -> float:
    """The exact chance of so many hits or more."""
    k = np.arange(count)
    steps = np.log((count - k) / (k + 1) * chance / (1 - chance))
    logs = count * math.log(1 - chance) + np.concatenate([[0], steps.cumsum()])
    return float(np.exp(logs[hits:]).sum())


@dataclass(frozen=True)
class Change:
    before: Estimate
    after: Estimate
    by: Estimate
    real: bool  # more than noise


def change(kind: Kind, before: Sample, after: Sample, risk: float) -> Change:
    """Of games played on the same seeds, pair by pair."""
    count = min(len(before), len(after))
    before, after = before[:count], after[:count]
    gaps, by_kind = after - before, _GAP_KINDS[kind]
    ups, downs = int((gaps > 0).sum()), int((gaps < 0).sum())
    if kind in ("rate", "median"):
        real = by_luck(max(ups, downs), ups + downs) < risk / 2
    else:  # and in more pairs than could all fall one way by luck
        sure = estimate(by_kind, gaps, risk)
        real = (sure.low > 0 or sure.high < 0) and 0.5 ** (ups + downs) < risk / 2
    return Change(estimate(kind, before), estimate(kind, after), estimate(by_kind, gaps), real)


_GAP_KINDS: dict[Kind, Kind] = {
    "rate": "share",
    "share": "share",
    "mean": "mean",
    "median": "median",
}
