"""The medals of Corydoras, which go by the bot that was beaten, or by the swaps to a goal."""

from statistics import median_low

from model.core.errors import Refused
from model.core.match import Match
from model.core.medals import BOT_FOR_MEDAL, MEDALS, Benchmark, Medal, MedalRules, Merit
from model.core.progress import Progress, no_progress
from model.core.registry import game_of
from model.core.seats import default_seat
from model.core.text import pluralise
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.solver import solve

_DEALS = 9  # that each bot plays for a benchmark


class CorydorasMedals(MedalRules[CorydorasLevel]):
    """On a level for one there is no opponent, so the benchmark is each bot's usual score."""

    limit_unit = "points"

    def for_level(self, level: CorydorasLevel) -> MedalRules[CorydorasLevel]:
        return GoalMedals() if level.has_goal else self

    def describe_limits(self, level: CorydorasLevel) -> str:
        if level.seats == 1:
            return "The points for each medal. Automatic is just above each bot's usual score."
        return "The points that each medal takes, besides beating its bot. Automatic is any number."

    def needs_benchmark(self, level: CorydorasLevel) -> bool:
        return level.seats == 1

    def find_benchmark(self, level: CorydorasLevel, progress: Progress = no_progress) -> Benchmark:
        def score(bot: str, seed: int) -> int:
            progress(seed)
            match = Match(game_of(level), level, [default_seat(0, bot)], seed)
            return match.play_out(progress).scores[0]

        if level.seats > 1:
            return ()
        try:
            scores = [[score(BOT_FOR_MEDAL[m], seed) for seed in range(_DEALS)] for m in MEDALS]
        except Refused:  # the level cannot be dealt
            return ()
        return tuple(sorted(map(median_low, scores)))

    def goal(self, level: CorydorasLevel, benchmark: Benchmark) -> str:
        turns = pluralise(level.turns, "turn")
        if level.seats > 1:
            return f"Outscore {pluralise(level.seats - 1, 'rival')} in {turns}"
        gold = self.threshold(level, "gold", benchmark)
        return f"Score {gold:,} in {turns}" if gold else f"Score high in {turns}"

    def threshold(self, level: CorydorasLevel, medal: Medal, benchmark: Benchmark) -> int:
        automatic = benchmark[MEDALS.index(medal)] + 1 if benchmark else 0
        return super().threshold(level, medal, benchmark) or automatic

    def requirement(self, level: CorydorasLevel, medal: Medal, benchmark: Benchmark) -> str:
        points = self.threshold(level, medal, benchmark)
        if level.seats == 1:
            return pluralise(points, "point") if points else ""
        bot = BOT_FOR_MEDAL[medal]
        place = "Finish ahead of a bot" if medal == "bronze" else f"Win against {bot} bots"
        return f"{place}, with {points:,}" if points else place

    def shortfall(self, match: Match, seat: int, medal: Medal, benchmark: Benchmark) -> str:
        public = match.state.public
        if len(match.seats) != public.level.seats:  # more quarters give more points
            return f"a match with {pluralise(public.level.seats, 'seat')}"
        lacks = [super().shortfall(match, seat, medal, benchmark)] if len(match.seats) > 1 else []
        if (
            under := self.threshold(self.level_of(match), medal, benchmark) - public.scores[seat]
        ) > 0:
            lacks.append(f"{pluralise(under, 'point')} more")
        return " and ".join(filter(None, lacks))

    def opponent_for(self, level: CorydorasLevel, medal: Medal) -> str | None:
        return super().opponent_for(level, medal) if level.seats > 1 else None

    def merit(self, match: Match, seat: int) -> Merit:
        """A match with other seats than the level's own ranks after all that have those."""
        public = match.state.public
        return len(match.seats) == public.level.seats, public.scores[seat]

    def describe_result(self, match: Match, seat: int) -> str:
        points, count = super().describe_result(match, seat), len(match.seats)
        is_usual = count == match.state.public.level.seats
        return points if is_usual else f"{points} ({pluralise(count, 'seat')})"


class GoalMedals(MedalRules[CorydorasLevel]):
    """The medals of a level with a goal. A puzzle's benchmark is its par."""

    limit_unit, highest_limit, limits_rise = "swaps", 1000, False

    def describe_limits(self, level: CorydorasLevel) -> str:
        automatic = "one more than par, and par" if level.is_puzzle else "three quarters, and half"
        return f"The most swaps for each medal. Automatic is all the level's turns, {automatic}."

    def needs_benchmark(self, level: CorydorasLevel) -> bool:
        return level.is_puzzle

    def find_benchmark(self, level: CorydorasLevel, progress: Progress = no_progress) -> Benchmark:
        try:
            par = solve(level, progress).turns if level.is_puzzle else None
        except Refused:  # the search gave up, or the board has a clear in it
            return ()
        return (par,) if par else ()

    def goal(self, level: CorydorasLevel, benchmark: Benchmark) -> str:
        marks, points = len(level.marked_cells), f"{level.goal_points:,}"
        task = f"Clear {pluralise(marks, 'ring')}" if marks else f"Score {points}"
        task = (
            f"{pluralise(marks, 'ring')}, {points} points" if marks and level.goal_points else task
        )
        return f"Par {benchmark[0]} · {task}" if benchmark else task

    def threshold(self, level: CorydorasLevel, medal: Medal, benchmark: Benchmark) -> int:
        turns = level.turns
        gold = benchmark[0] if benchmark else -(-turns // 2)
        automatic = {"bronze": turns, "silver": gold + 1 if benchmark else -(-3 * turns // 4)}
        return min(super().threshold(level, medal, benchmark) or automatic.get(medal, gold), turns)

    def requirement(self, level: CorydorasLevel, medal: Medal, benchmark: Benchmark) -> str:
        return pluralise(self.threshold(level, medal, benchmark), "swap")

    def shortfall(self, match: Match, seat: int, medal: Medal, benchmark: Benchmark) -> str:
        public, limit = match.state.public, self.threshold(self.level_of(match), medal, benchmark)
        if public.ending != "goal":
            return f"the goal within {pluralise(limit, 'swap')}"
        return f"{pluralise(public.taken - limit, 'swap')} fewer" if public.taken > limit else ""

    def opponent_for(self, level: CorydorasLevel, medal: Medal) -> None:
        return None

    def why_hopeless(self, level: CorydorasLevel, benchmark: Benchmark) -> str:
        least = min(self.threshold(level, medal, benchmark) for medal in MEDALS)
        is_hopeless = benchmark and least < benchmark[0]
        return f"A medal asks for fewer swaps than par, {benchmark[0]}." if is_hopeless else ""

    def merit(self, match: Match, seat: int) -> Merit | None:
        public = match.state.public
        return (-public.taken, public.scores[seat]) if public.ending == "goal" else None

    def describe_result(self, match: Match, seat: int) -> str:
        public = match.state.public
        return pluralise(public.taken, "swap") if public.ending == "goal" else "not solved"
