"""Estimates with confidence intervals. A sample has at most one number for each game."""

import math
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Statistic = Literal["rate", "share", "mean", "median"]
"""A rate is the fraction of games in which something happened. A share is a mean of fractions."""

Sample = NDArray[np.float64]
RISK = 0.05  # the chance that an interval misses the true value
_MIN_GAMES_FOR_INTERVAL = 5  # a mean of fewer games has no interval


@dataclass(frozen=True)
class Estimate:
    """A value estimated from `count` games, with a confidence interval from `low` to `high`.

    An end that the sample is too small to give is infinite. The value of an empty sample is NaN.
    """

    kind: Statistic
    count: int
    value: float = math.nan
    low: float = -math.inf
    high: float = math.inf

    def at_least(self, least: float) -> "Estimate":
        """Return the estimate of something that cannot be less, with its interval cut off there."""
        return replace(self, low=max(self.low, least)) if math.isfinite(self.low) else self

    @property
    def display_scale(self) -> int:
        """The factor for display: 100 for a percentage, and otherwise 1."""
        return 100 if self.kind in ("rate", "share") else 1

    @property
    def value_text(self) -> str:
        """The value as text, without its interval."""
        unit = "%" if self.display_scale > 1 else ""
        return f"{self._format_number(self.value)}{unit}" if self.count else "–"

    def __str__(self) -> str:
        below, above = self.value - self.low, self.high - self.value
        if not math.isfinite(below + above):
            return f"about {self.value_text}" if self.count else self.value_text
        if not (below or above):
            return self.value_text
        # "±" would mislead where it reaches past 0% or 100%, or the interval is lopsided.
        reach = max(below, above)
        would_overshoot = self.low >= 0 > self.value - reach or (
            self.display_scale > 1 and self.high <= 1 < self.value + reach
        )
        if would_overshoot or abs(below - above) > 0.3 * (below + above):
            low, high = self._format_number(self.low), self._format_number(self.high)
            return f"{self.value_text} ({low} to {high})"
        return f"{self.value_text} ± {self._format_number(reach)}"

    def _format_number(self, number: float) -> str:
        """Format a number with as many decimal places as the interval's width justifies."""
        half = (self.high - self.low) / 2 * self.display_scale
        places = 0 if half >= 0.95 else 1 if half >= 0.095 else 2
        places = min(places, 1) if self.display_scale > 1 else places if 0 < half < math.inf else 2
        places = int(abs(number * self.display_scale) < 10) if half == math.inf else places
        number = round(number * self.display_scale, places) + 0.0  # adding 0.0 turns -0.0 into 0.0
        if abs(number) >= 1e9:
            return f"{number:.2e}".replace("e+", "e")
        whole = half == 0 and number == round(number)
        return f"{number:,.{0 if whole or abs(number) >= 1000 else places}f}".replace("-", "−")


def _z_score(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def estimate_rate(hits: float, count: int, risk: float = RISK) -> Estimate:
    """Estimate a rate with Wilson's interval, which is sound near 0 and 1 too."""
    if not count:
        return Estimate("rate", 0)
    return Estimate("rate", count, hits / count, *_wilson(hits / count, count, _z_score(risk)))


def _wilson(share: float, count: float, z: float) -> tuple[float, float]:
    middle = (share * count + z * z / 2) / (count + z * z)
    half = z * math.sqrt(count * share * (1 - share) + z * z / 4) / (count + z * z)
    return min(share, max(0, middle - half)), max(share, min(1, middle + half))


def estimate_from_sums(
    kind: Statistic,
    count: int,
    total: float,
    squares: float,
    risk: float = RISK,
    is_unbounded: bool = False,
) -> Estimate:
    """Estimate a rate, share or mean from the sum of `count` values and that of their squares.

    The values of a share are from 0 to 1, unless it `is_unbounded`.
    """
    if kind == "rate" or not count:
        return estimate_rate(total, count, risk)
    mean = total / count
    if count < _MIN_GAMES_FOR_INTERVAL:
        return Estimate(kind, count, mean)
    # Student's t, by its series in the degrees of freedom.
    z, n = _z_score(risk), count - 1
    t = z + (z**3 + z) / (4 * n) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * n**2)
    t += (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * n**3)
    spread = squares - total * mean
    half = t * math.sqrt(spread / n / count) if spread > 1e-12 * squares else 0
    if kind == "share" and not is_unbounded:
        mean = min(max(mean, 0), 1)
        if not half and 1e-9 < mean < 1 - 1e-9:
            return Estimate(kind, count, mean, mean, mean)
        # Wilson's interval, for as many games won or lost outright as would be this sure.
        worth = mean * (1 - mean) * (z / half) ** 2 if half else count
        return Estimate(kind, count, mean, *_wilson(mean, worth, z))
    if not squares:  # it never happened, and yet may now and then
        rare = _wilson(0, count, z)[1]
        return Estimate(kind, count, 0, -rare, rare)
    return Estimate(kind, count, mean, mean - half, mean + half)


def estimate_from_sample(
    kind: Statistic, sample: Sample, risk: float = RISK, is_unbounded: bool = False
) -> Estimate:
    """Estimate a statistic from a sample. Games that gave no value are NaN, and are left out.

    If no value is below 0 the interval is not either, unless the statistic `is_unbounded`.
    """
    known = sample[~np.isnan(sample)]
    count = len(known)
    if kind != "median" or not count:
        sums = math.fsum(known), math.fsum(known * known)
        found = estimate_from_sums(kind, count, *sums, risk, is_unbounded)
        has_floor = not is_unbounded and known.min(initial=0) >= 0
        return found.at_least(0) if has_floor else found
    ranked, rank = np.sort(known), math.floor((count + 1 - _z_score(risk) * math.sqrt(count)) / 2)
    ends = (float(ranked[rank - 1]), float(ranked[-rank])) if rank > 0 else ()
    return Estimate(kind, count, float(np.median(ranked)), *ends)


def binomial_p_value(hits: int, count: int, chance: float = 0.5) -> float:
    """Return the exact probability of `hits` or more in `count` trials, each with this chance."""
    k = np.arange(count)
    steps = np.log((count - k) / (k + 1) * chance / (1 - chance))
    logs = count * math.log(1 - chance) + np.concatenate([[0], steps.cumsum()])
    return float(np.exp(logs[hits:]).sum())


@dataclass(frozen=True)
class BaselineChange:
    """How a measure differs between the baseline (`before`) and the level (`after`)."""

    before: Estimate
    after: Estimate
    difference: Estimate
    is_significant: bool  # the difference is more than noise


def compare_paired(
    kind: Statistic, before: Sample, after: Sample, risk: float, is_unbounded: bool = False
) -> BaselineChange:
    """Compare two samples of games that were played on the same seeds, pair by pair.

    `risk` is the accepted chance of calling a difference significant when it is noise.
    """
    count = min(len(before), len(after))
    before, after = before[:count], after[:count]
    differences, difference_kind = after - before, _DIFFERENCE_KINDS[kind]
    ups, downs = int((differences > 0).sum()), int((differences < 0).sum())
    was, now = (estimate_from_sample(kind, each, RISK, is_unbounded) for each in (before, after))
    if kind in ("rate", "median"):
        # Many games can change, and all one way, and leave the median where it was.
        is_significant = (now.value - was.value) * (ups - downs) > 0 and (
            binomial_p_value(max(ups, downs), ups + downs) < risk / 2
        )
    else:  # the interval must exclude 0, and more pairs must differ than could all agree by luck
        interval = estimate_from_sample(difference_kind, differences, risk, is_unbounded=True)
        is_significant = (interval.low > 0 or interval.high < 0) and 0.5 ** (ups + downs) < risk / 2
    difference = estimate_from_sample(difference_kind, differences, is_unbounded=True)
    if difference_kind == "share" and not is_unbounded and math.isfinite(difference.high):
        difference = replace(difference.at_least(-1), high=min(difference.high, 1))
    if kind == "median" and is_significant and not difference.value:
        difference = Estimate(kind, difference.count, now.value - was.value)
    return BaselineChange(was, now, difference, is_significant)


_DIFFERENCE_KINDS: dict[Statistic, Statistic] = {
    "rate": "share",
    "share": "share",
    "mean": "mean",
    "median": "median",
}
