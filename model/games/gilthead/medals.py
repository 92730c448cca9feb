"""Gilthead's medals, which go by the game's rating. A commission's also need its goal."""

from statistics import fmean

from model.core.match import Match
from model.core.medals import Benchmark, Medal, MedalRules, Merit
from model.core.text import list_in_words, pluralise
from model.games.gilthead.goal import goal_parts, goal_parts_lacking
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.scoring import is_rated, least_merit
from model.games.gilthead.state import ShopState

_RATINGS: dict[Medal, str] = {"bronze": "Fine", "silver": "Good", "gold": "Excellent"}
_RATINGS_WITH_GOAL: dict[Medal, str] = {"silver": "Excellent", "gold": "Incredible"}


class GiltheadMedals(MedalRules[GiltheadLevel]):
    """A designer may ask for points in place of a rating."""

    limit_unit = "points"

    def describe_limits(self, level: GiltheadLevel) -> str:
        if level.has_goal:
            return (
                "The points that each medal takes, besides the goal. Automatic is the goal alone, "
                "and then a rating of Excellent and of Incredible."
            )
        return "The points for each medal. Automatic is a rating of Fine, Good and Excellent."

    def goal(self, level: GiltheadLevel, benchmark: Benchmark) -> str:
        if not (parts := goal_parts(level)):
            return f"Build {pluralise(len(level.blueprints), 'table')}"
        more = f" and {len(parts) - 1} more" if len(parts) > 1 else ""
        return f"{parts[0]}{more}" if level.goal_patterns else f"Earn {parts[0]}{more}"

    def requirement(self, level: GiltheadLevel, medal: Medal, benchmark: Benchmark) -> str:
        points, rating = self.threshold(level, medal, benchmark), _rating_for(level, medal)
        if not level.has_goal:
            return pluralise(points, "point") if points else f"Be rated {rating}"
        if points:
            return f"The goal, and {pluralise(points, 'point')}"
        return f"The goal, rated {rating}" if rating else "The goal"

    def shortfall(self, match: Match, seat: int, medal: Medal, benchmark: Benchmark) -> str:
        shop: ShopState = match.state.shop
        if lacking := goal_parts_lacking(shop):
            return list_in_words(lacking)
        if points := self.threshold(self.level_of(match), medal, benchmark):
            return f"{pluralise(points - shop.score, 'point')} more" if shop.score < points else ""
        if not (wanted := _rating_for(shop.level, medal)) or is_rated(shop.verdicts, wanted):
            return ""
        reached = int(10 * fmean(each.merit for each in shop.verdicts)) / 10
        needed = least_merit(wanted, shop.verdicts)
        return f"{wanted}, which is a merit of {needed:.1f}; yours was {reached:.1f}"

    def opponent_for(self, level: GiltheadLevel, medal: Medal) -> None:
        return None

    def is_altered(self, match: Match) -> bool:
        return bool(match.state.shop.changed)

    def merit(self, match: Match, seat: int) -> Merit | None:
        shop: ShopState = match.state.shop
        return super().merit(match, seat) if shop.score and not goal_parts_lacking(shop) else None

    def describe_result(self, match: Match, seat: int) -> str:
        is_missed = goal_parts_lacking(match.state.shop)
        return "goal missed" if is_missed else super().describe_result(match, seat)


def _rating_for(level: GiltheadLevel, medal: Medal) -> str:
    return (_RATINGS_WITH_GOAL if level.has_goal else _RATINGS).get(medal, "")
