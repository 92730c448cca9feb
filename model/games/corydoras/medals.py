"""The medals of Corydoras, which go by the bot that was beaten."""

from statistics import median_low

from model.core.errors import Refused
from model.core.match import Match
from model.core.medals import BOT_FOR_MEDAL, MEDALS, Benchmark, Medal, MedalRules, Merit
from model.core.progress import Progress, no_progress
from model.core.registry import game_of
from model.core.seats import default_seat
from model.core.text import pluralise
from model.games.corydoras.level import CorydorasLevel

_DEALS = 9  # that each bot plays for a benchmark


class CorydorasMedals(MedalRules[CorydorasLevel]):
    """On a level for one there is no opponent, so the benchmark is each bot's usual score."""

    limit_unit = "points"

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
