"""A park's medals: for a goal they go by its time, and in a sandbox by how long visitors wait."""

from msgspec.structs import replace

from model.core.game import AnyGame
from model.core.level import MedalLimits
from model.core.match import Match
from model.core.medals import MEDALS, Benchmark, Medal, MedalRules, Merit
from model.core.text import format_duration, pluralise
from model.games.park.level import ParkLevel
from model.games.park.state import TICK_SECONDS, ParkState

_PERCENT_OF_GOAL_TIME: dict[Medal, int] = {"bronze": 100, "silver": 90, "gold": 80}
_SECONDS_OF_WAITING: dict[Medal, int] = {"bronze": 60, "silver": 15, "gold": 5}
_MINUTES_OPEN, _SHARE_OF_ARRIVALS = 15, 0.7  # the share leaves room for a quiet day


def visitors_for_medal(level: ParkLevel) -> int:
    """Return how many must get through a sandbox. Nobody waits in a park that closes at once."""
    return max(1, int(_SHARE_OF_ARRIVALS * level.arrivals * min(level.closing, _MINUTES_OPEN)))


def mean_wait(run: ParkState) -> int:
    """Return the seconds that a visitor has waited, at the gate and inside, on average."""
    totals = run.totals
    return round(TICK_SECONDS * (totals.waited + totals.queued) / max(totals.admitted, 1))


def designed_times(level: ParkLevel) -> dict[Medal, int]:
    """Return the seconds that the designer has set for a goal's gold and silver, if any."""
    times: dict[Medal, int] = {"gold": level.gold, "silver": level.silver}
    return {medal: seconds for medal, seconds in times.items() if seconds and level.goal}


class ParkMedals(MedalRules[ParkLevel]):
    """A goal's limits are the level's options `silver` and `gold`. Reaching it wins bronze."""

    limit_unit, highest_limit, limits_rise = "seconds", 86_400, False

    def describe_limits(self, level: ParkLevel) -> str:
        if level.goal:
            return "The time for each medal. Automatic is 90% and 80% of the goal's time."
        return "The longest that a visitor may wait, on average. Automatic is 60, 15 and 5 seconds."

    def limits(self, level: ParkLevel) -> MedalLimits:
        return MedalLimits(0, level.silver, level.gold) if level.goal else level.medals

    def with_limits(self, level: ParkLevel, limits: MedalLimits) -> ParkLevel:
        if level.goal:
            return replace(level, silver=limits.silver, gold=limits.gold)
        return super().with_limits(level, limits)

    def settable_medals(self, level: ParkLevel) -> tuple[Medal, ...]:
        return MEDALS[1:] if level.goal else MEDALS

    def goal(self, level: ParkLevel, benchmark: Benchmark) -> str:
        if level.goal:
            return f"{pluralise(level.goal, 'visitor')} in {level.goal_minutes} min"
        return "Sandbox · cut the waiting"

    def threshold(self, level: ParkLevel, medal: Medal, benchmark: Benchmark = ()) -> int:
        automatic = 60 * level.goal_minutes * _PERCENT_OF_GOAL_TIME[medal] // 100
        automatic = automatic if level.goal else _SECONDS_OF_WAITING[medal]
        return super().threshold(level, medal, benchmark) or automatic

    def requirement(self, level: ParkLevel, medal: Medal, benchmark: Benchmark) -> str:
        seconds = self.threshold(level, medal)
        if level.goal:
            return f"The goal in {format_duration(seconds)}"
        return f"{visitors_for_medal(level):,} through, mean wait {seconds:,} s"

    def shortfall(self, match: Match, seat: int, medal: Medal, benchmark: Benchmark) -> str:
        run: ParkState = match.state
        assert run.outcome
        if lack := _what_is_missing(run):
            return lack
        if run.level.goal:
            over = run.outcome.scores[0] - self.threshold(self.level_of(match), medal)
            return f"{format_duration(over)} less" if over > 0 else ""
        over = mean_wait(run) - self.threshold(self.level_of(match), medal)
        return f"{over:,} s less waiting for each visitor" if over > 0 else ""

    def opponent_for(self, level: ParkLevel, medal: Medal) -> None:
        return None

    def merit(self, match: Match, seat: int) -> Merit | None:
        if _what_is_missing(run := match.state):
            return None
        return super().merit(match, seat) if run.level.goal else (-mean_wait(run),)

    def describe_result(self, match: Match, seat: int) -> str:
        if _what_is_missing(run := match.state):
            return "goal missed"
        return (
            format_duration(run.outcome.scores[0])
            if run.level.goal
            else f"waits of {mean_wait(run)} s"
        )

    def describe_score(self, score: int, game: AnyGame) -> str:
        return format_duration(score)


def _what_is_missing(run: ParkState) -> str:
    """Return what a finished run lacks for any medal at all, or "" if nothing."""
    level, won = run.level, bool(run.outcome and run.outcome.winners)
    wanted = level.goal or visitors_for_medal(level)
    if run.totals.left < wanted:
        return f"{pluralise(wanted - run.totals.left, 'more visitor')} through"
    if level.goal:
        return "" if won else f"a satisfaction of {level.goal_satisfaction}%"
    own = [number for number, node in run.nodes.items() if node.target and node.origin == "level"]
    if sum(run.reachable_targets >> number & 1 for number in own) < len(level.targets):
        return "every attraction to stay, and within reach"
    return "" if won else "every visitor to leave"
