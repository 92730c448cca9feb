"""Keeping the score of the match on a page, and judging it once its benchmark is known."""

from PySide6.QtCore import QObject, Signal

from model.core.match import Match
from model.core.medals import Benchmark, Medal, rank_of
from model.core.registry import medals_for
from play.match.board import Board
from play.scores.benchmarks import BenchmarkFinder, known_benchmark, remember_benchmark
from play.scores.records import Award, Kept, judge, keep_scores, personal_bests, stored_medals


class Scorekeeper(QObject):
    """Stores what a match earns, once for each time that it ends.

    A match that was over when it was opened may be anyone's, so it earns nothing.
    """

    benchmark_found = Signal()

    def __init__(self, match: Match, board: Board) -> None:
        super().__init__(board)
        self._match, self._rules = match, medals_for(match.level)
        self.benchmark = known_benchmark(match.level)
        self.was_played_here = match.outcome is None
        self._kept: Kept | None = None if self.was_played_here else Kept()
        self._finder = BenchmarkFinder(self)
        self._finder.found.connect(lambda _, benchmark: self._take_benchmark(benchmark))
        board.benchmark_found.connect(self._take_benchmark)
        if self.benchmark is None and not board.finds_benchmark:
            self._finder.request(match.level)

    def follow_match(self) -> bool:
        """Call it whenever the match has changed. Return whether the match has just ended."""
        if self._match.outcome is None:
            self._kept, self.was_played_here = None, True
        elif self._kept is None:
            self._kept = keep_scores(self._match, self.benchmark)
            return True
        return False

    def keep_early_scores(self) -> None:
        """Store the score of anyone who is done, because the others will not get to finish."""
        if self._kept is None:
            keep_scores(self._match, self.benchmark)

    def shut_down(self) -> None:
        self._finder.cancel()
        self.keep_early_scores()

    def award(self) -> Award | None:
        """Return what the finished match has earned, or None while that cannot be said."""
        return None if self.benchmark is None else judge(self._match, self.benchmark)

    def requirements(self) -> dict[Medal, str]:
        return self._rules.requirements(self._match.level, self.benchmark or ())

    def medal_to_aim_for(self) -> Medal | None:
        """Return the least medal that is still to be won, or else the best that there is."""
        held, offered = rank_of(stored_medals().get(self._match.level)), list(self.requirements())
        return next((m for m in offered if rank_of(m) > held), offered[-1] if offered else None)

    def best_text(self) -> str:
        """Return a line about the level's personal best, or about why nothing could be stored."""
        match, kept = self._match, self._kept or Kept()
        if kept.error or not (best := personal_bests().get(match.level)):
            return kept.error
        score = self._rules.describe_score(best.score, match.game)
        by = f", by {best.name}" if len(match.human_seats) > 1 else ""
        return f"{'New personal' if kept.is_new_best else 'Personal'} best: {score}{by}"

    def _take_benchmark(self, benchmark: Benchmark) -> None:
        if self.benchmark is not None:
            return
        self.benchmark = benchmark
        if benchmark:
            remember_benchmark(self._match.level, benchmark)
        if self.was_played_here and self._kept:
            self._kept = self._kept._replace(error=keep_scores(self._match, benchmark).error)
        self.benchmark_found.emit()
