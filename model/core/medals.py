"""Bronze, silver and gold: what a game asks for each, and who has earned which."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Generic, Literal, cast

from msgspec.structs import replace

from model.core.bots import BOT_NAMES, CASUAL, RANDOM, STRONG
from model.core.game import AnyGame
from model.core.level import MAX_MEDAL_LIMIT, L, MedalLimits
from model.core.match import Match
from model.core.progress import Progress, no_progress

Medal = Literal["bronze", "silver", "gold"]
MEDALS: tuple[Medal, ...] = ("bronze", "silver", "gold")
BOT_FOR_MEDAL: Mapping[Medal, str] = {"bronze": RANDOM, "silver": CASUAL, "gold": STRONG}

Benchmark = tuple[int, ...]
"""The figures from which a level's medals are worked out, such as its par. Most need none."""

Merit = tuple[float, ...]
"""What ranks the results of one level, even of different matches. The higher is the better."""


class MedalRules(Generic[L]):
    """How a game awards medals, and compares results. Methods that take a match need it finished.

    By default a medal is won by beating its bot, and results are compared by their scores.
    """

    limit_unit = ""  # of a designer's limits, such as "turns"
    highest_limit = MAX_MEDAL_LIMIT
    limits_rise = True  # a better medal has a higher limit
    # Whether the board can show an earlier run. `merit` must then work on an unfinished match.
    has_ghosts = False

    def for_level(self, level: L) -> "MedalRules[L]":
        """Return the rules for one level, if some kinds of level have their own."""
        return self

    def describe_limits(self, level: L) -> str:
        """Return what a designer's limits mean for this level, or "" if it takes none."""
        return ""

    def limits(self, level: L) -> MedalLimits:
        """Return the limits that the designer has set."""
        return level.medals

    def with_limits(self, level: L, limits: MedalLimits) -> L:
        return replace(level, medals=limits)

    def settable_medals(self, level: L) -> tuple[Medal, ...]:
        return MEDALS if self.describe_limits(level) else ()

    def needs_benchmark(self, level: L) -> bool:
        return False

    def find_benchmark(self, level: L, progress: Progress = no_progress) -> Benchmark:
        """Work out the benchmark, which may be slow. It is empty if none can be found."""
        return ()

    def goal(self, level: L, benchmark: Benchmark) -> str:
        """Return a few words for the level's card, such as "Par 26 · 2 laps"."""
        return "Beat the bots"

    def threshold(self, level: L, medal: Medal, benchmark: Benchmark) -> int:
        """Return the medal's limit, whether set or worked out. It is 0 if there is none."""
        limit: int = getattr(self.limits(level), medal)
        return limit

    def requirement(self, level: L, medal: Medal, benchmark: Benchmark) -> str:
        """Return what the medal takes, such as "29 turns", or "" if the level does not have it."""
        return "Beat any bot" if medal == "bronze" else f"Beat the {BOT_FOR_MEDAL[medal]} bot"

    def shortfall(self, match: Match, seat: int, medal: Medal, benchmark: Benchmark) -> str:
        """Return what a seat lacked for a medal, such as "3 turns fewer", or "" if nothing."""
        assert match.outcome
        places, wanted = match.outcome.places, BOT_NAMES.index(BOT_FOR_MEDAL[medal])
        beaten = [s.bot for n, s in enumerate(match.seats) if s.bot and places[n] > places[seat]]
        if medal == "bronze":
            return "" if beaten else "a place ahead of a bot"
        if places[seat] == 1 and any(BOT_NAMES.index(bot) >= wanted for bot in beaten):
            return ""
        return f"a win against the {BOT_FOR_MEDAL[medal]} bot"

    def opponent_for(self, level: L, medal: Medal) -> str | None:
        """Return the bot that the medal is won against, or None if opponents do not matter."""
        return BOT_FOR_MEDAL[medal]

    def why_hopeless(self, level: L, benchmark: Benchmark) -> str:
        """Return a sentence if the benchmark shows that a designer's limit cannot be met."""
        return ""

    def is_altered(self, match: Match) -> bool:
        """Return whether a designer's own actions were used in the match, so that it is void."""
        return False

    def merit(self, match: Match, seat: int) -> Merit | None:
        """Return the worth of a seat's result, or None if the seat did not finish."""
        assert match.outcome
        score = match.outcome.scores[seat]
        return (-score if match.game.lower_is_better else score,)

    def describe_result(self, match: Match, seat: int) -> str:
        """Return a seat's result for a table, such as "31 turns"."""
        assert match.outcome
        return self.describe_score(match.outcome.scores[seat], match.game)

    def describe_score(self, score: int, game: AnyGame) -> str:
        """Return a score with its unit, as for a personal best."""
        return f"{score:,} {game.score_unit.removesuffix('s') if score == 1 else game.score_unit}"

    # The rest follows from the methods above, and no game overrides it.

    def level_of(self, match: Match) -> L:
        return cast(L, match.level)

    def requirements(self, level: L, benchmark: Benchmark) -> dict[Medal, str]:
        """Return what each of the level's medals takes, from bronze to gold."""
        return {m: text for m in MEDALS if (text := self.requirement(level, m, benchmark))}

    def medal_earned(self, match: Match, seat: int, benchmark: Benchmark) -> Medal | None:
        """Return the best medal that a seat's result reaches, even if it was practice."""
        # A car is home before its race is over.
        is_done = match.outcome or match.game.personal_best(match.state, seat) is not None
        if not is_done or self.is_altered(match) or seat in match.resigned:
            return None
        offered = reversed(self.requirements(self.level_of(match), benchmark))
        return next((m for m in offered if not self.shortfall(match, seat, m, benchmark)), None)

    def are_in_order(self, level: L, benchmark: Benchmark) -> bool:
        """Return whether no medal is easier to win than a lesser one."""
        limits = filter(None, (self.threshold(level, medal, benchmark) for medal in MEDALS))
        return all(a <= b if self.limits_rise else a >= b for a, b in pairwise(limits))


def rank_of(medal: Medal | None) -> int:
    """Return 0 for no medal, and 1 to 3 for bronze to gold."""
    return MEDALS.index(medal) + 1 if medal else 0


def without_medals(level: L) -> L:
    """Return the level without its designer's limits and proof, which format 1 cannot hold."""
    return replace(level, medals=MedalLimits(), proof="")
