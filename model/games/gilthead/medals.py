"""Gilthead's medals, which go by the game's rating."""

from statistics import fmean

from model.core.match import Match
from model.core.medals import Benchmark, Medal, MedalRules, Merit
from model.core.text import pluralise
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.scoring import RATINGS, game_rating, least_merit
from model.games.gilthead.state import ShopState

RATING_FOR_MEDAL: dict[Medal, str] = {"bronze": "Fine", "silver": "Good", "gold": "Excellent"}


class GiltheadMedals(MedalRules[GiltheadLevel]):
    """A designer may ask for points in place of a rating."""

    limit_unit = "points"

    def describe_limits(self, level: GiltheadLevel) -> str:
        return "The points for each medal. Automatic is a rating of Fine, Good and Excellent."

    def goal(self, level: GiltheadLevel, benchmark: Benchmark) -> str:
        return f"Build {pluralise(len(level.blueprints), 'table')}"

    def requirement(self, level: GiltheadLevel, medal: Medal, benchmark: Benchmark) -> str:
        points = self.threshold(level, medal, benchmark)
        return pluralise(points, "point") if points else f"Be rated {RATING_FOR_MEDAL[medal]}"

    def shortfall(self, match: Match, seat: int, medal: Medal, benchmark: Benchmark) -> str:
        shop: ShopState = match.state.shop
        if points := self.threshold(self.level_of(match), medal, benchmark):
            return f"{pluralise(points - shop.score, 'point')} more" if shop.score < points else ""
        wanted = RATING_FOR_MEDAL[medal]
        if RATINGS.index(game_rating(shop.verdicts)) >= RATINGS.index(wanted):
            return ""
        needed = least_merit(wanted, fmean(each.fine_from for each in shop.verdicts))
        reached = int(10 * fmean(each.merit for each in shop.verdicts)) / 10
        return f"a mean bonus of × {needed:.1f}; yours was × {reached:.1f}"

    def opponent_for(self, level: GiltheadLevel, medal: Medal) -> None:
        return None

    def is_altered(self, match: Match) -> bool:
        return bool(match.state.shop.changed)

    def merit(self, match: Match, seat: int) -> Merit | None:
        return super().merit(match, seat) if match.state.shop.score else None
