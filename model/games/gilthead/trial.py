"""Lets the strong bot try a level's goal, which is the best evidence that it can be met."""

from dataclasses import replace

from model.core.bots import STRONG
from model.core.game import AnyGame
from model.core.level import Problem
from model.core.match import Match
from model.core.progress import Progress
from model.core.seat_bot import BotFailed
from model.core.seats import default_seat
from model.core.text import list_in_words
from model.games.gilthead.check import GiltheadAnalysis
from model.games.gilthead.goal import goal_parts_lacking
from model.games.gilthead.level import GiltheadLevel

_TRIES = 3


def with_trial(
    analysis: GiltheadAnalysis, game: AnyGame, level: GiltheadLevel, progress: Progress
) -> GiltheadAnalysis:
    """Add the bot's win to an analysis; or a warning if there is none, and no proof either."""
    if not level.has_goal or any(problem.severity == "error" for problem in analysis.problems):
        return analysis
    why = "it did not finish"
    for seed in range(_TRIES):
        match = Match(game, level, [default_seat(0, STRONG)], seed)
        try:
            for done, _ in enumerate(match.play_steps()):
                progress(done)
        except BotFailed:
            break
        if not (lacking := goal_parts_lacking(match.state.shop)):
            return replace(analysis, bots_win=match.state.shop)
        why = f"it lacked {list_in_words(lacking)}"
    message = f"The strong bot cannot meet the goal: {why}. If you can, attach your win as proof."
    warnings = () if level.proof else (Problem("warning", "goal-unproven", message),)
    return replace(analysis, problems=(*analysis.problems, *warnings))
