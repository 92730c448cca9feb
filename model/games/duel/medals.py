"""The duel's medals, which go by the bot that was beaten."""

from model.core.bots import BOT_NAMES
from model.core.match import Match
from model.core.medals import Benchmark, Medal, MedalRules, Merit
from model.core.text import pluralise
from model.games.duel.level import DuelLevel
from model.games.duel.state import points_to_win


class DuelMedals(MedalRules[DuelLevel]):
    """A designer may also ask for the win within a number of rounds."""

    limit_unit, highest_limit, limits_rise = "rounds", 10_000, False

    def describe_limits(self, level: DuelLevel) -> str:
        return "The most rounds in which to beat each medal's bot. Automatic is any number."

    def goal(self, level: DuelLevel, benchmark: Benchmark) -> str:
        total = sum(level.points_at_start) + sum(run.count("*") for _, _, run in level.fields)
        return f"{pluralise(points_to_win(total), 'point')} or a knockout"

    def requirement(self, level: DuelLevel, medal: Medal, benchmark: Benchmark) -> str:
        rounds = self.threshold(level, medal, benchmark)
        within = f" in {pluralise(rounds, 'round')}" if rounds else ""
        return super().requirement(level, medal, benchmark) + within

    def shortfall(self, match: Match, seat: int, medal: Medal, benchmark: Benchmark) -> str:
        if super().shortfall(match, seat, medal, benchmark):
            bot = (
                "any"
                if medal == "bronze"
                else f"the {self.opponent_for(self.level_of(match), medal)}"
            )
            return f"a win against {bot} bot"
        rounds = self.threshold(self.level_of(match), medal, benchmark)
        over = match.state.round - rounds if rounds else 0
        return f"{pluralise(over, 'round')} fewer" if over > 0 else ""

    def are_in_order(self, level: DuelLevel, benchmark: Benchmark) -> bool:
        return True  # a stronger bot may well be given more rounds

    def merit(self, match: Match, seat: int) -> Merit:
        """A win is ahead of a draw. Wins rank by the opponent, a person highest, then by speed."""
        assert match.outcome
        if seat not in match.outcome.winners:
            return (0,) if match.outcome.winners else (1,)
        if match.is_walkover:
            return 2, -1
        return 2, (*BOT_NAMES, None).index(match.seats[1 - seat].bot), -match.state.round

    def describe_result(self, match: Match, seat: int) -> str:
        assert match.outcome
        if seat not in match.outcome.winners:
            return "lost" if match.outcome.winners else "drew"
        if match.is_walkover:
            return "the other resigned"
        bot = match.seats[1 - seat].bot
        return f"{f'beat {bot}' if bot else 'won'} in {pluralise(match.state.round, 'round')}"
