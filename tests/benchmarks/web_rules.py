"""The browser's rules against Python's on fresh seeds, and its bots against the desktop's."""

import random
import statistics
import sys
from collections import Counter

from tests.benchmarks.common import report
from tests.support.conformance import compare
from tests.support.duel_levels import shipped_maps
from tests.support.races import played_by_bots
from tests.support.racetrack_levels import shipped_tracks
from tests.support.web_rules import NO_NODE, has_node, played_by_page_bots

MATCHES, AT_ONCE = 1000, 100


def conformance(game, shipped, first_seed):
    differences, steps, met = [], 0, Counter()
    for first in range(first_seed, first_seed + MATCHES, AT_ONCE):
        found = compare(game, range(first, first + AT_ONCE), shipped * (first == first_seed))
        differences, steps, met = (
            differences + found.differences,
            steps + found.steps,
            met + found.met,
        )
    rarest = ", ".join(f"{kind} {count}" for kind, count in met.most_common()[-3:])
    report(
        f"{game}: {MATCHES:,} matches by both rules, from seed {first_seed}",
        f"{len(differences)} differ, in {steps:,} steps. The rarest events: {rarest}",
        "no difference",
        not differences,
    )
    for difference in differences[:5]:
        print(difference[:1000])
    return not differences


def both_ways(levels, bots, seeds):
    """Return the matches of the page's bots, and those of the desktop's."""
    desktop = [played_by_bots(level, *bots, seed=seed) for level in levels for seed in seeds]
    return played_by_page_bots(levels, bots, seeds), desktop


def race_bots():
    both = both_ways(shipped_tracks(), ("strong", "strong", "casual", "casual"), range(3))
    for bot, seats in (("strong", slice(2)), ("casual", slice(2, 4))):
        page, desktop = (
            statistics.mean(turns for match in matches for turns in match.outcome.scores[seats])
            for matches in both
        )
        report(
            f"turns of `{bot}` in races of four on the shipped tracks",
            f"{page / desktop:.2f} times the desktop's ({page:.1f} against {desktop:.1f})",
            "within a tenth",
            abs(page / desktop - 1) < 0.1,
        )


def duel_bots():
    for bots in (("strong", "casual"), ("casual", "random")):
        page, desktop = (
            statistics.mean(match.outcome.winners == (0,) for match in matches)
            for matches in both_ways(shipped_maps(), bots, range(20))
        )
        report(
            "wins of `{}` over `{}` in 120 duels on the shipped maps".format(*bots),
            f"{page:.0%}; the desktop's {desktop:.0%}",
            "within ten points",
            abs(page - desktop) < 0.1,
        )


def main():
    if not has_node():
        sys.exit(NO_NODE)
    first_seed = int(sys.argv[1]) if sys.argv[1:] else random.randrange(10**9)
    games = {"racetrack": shipped_tracks(), "duel": shipped_maps()}
    agree = [conformance(game, shipped, first_seed) for game, shipped in games.items()]
    race_bots()
    duel_bots()
    sys.exit(not all(agree))


if __name__ == "__main__":
    main()
