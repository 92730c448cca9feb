"""Findings that apply to every game. Each is made only once the sample supports it."""

from collections.abc import Iterator, Mapping, Sequence

from model.core.bots import RANDOM
from model.core.text import pluralise
from model.lab.estimates import Estimate
from model.lab.metrics import Finding
from model.lab.results import RunResults

_MANY_DRAWS, _SURELY_MANY_DRAWS = 0.15, 0.1  # of all games: the share, and its interval's low end
_FEW_LEAD_CHANGES = 0.25  # per game
_EASY_GOAL = 0.1  # the share of its games in which `random` must be shown to reach a goal


def distinct_extremes(bars: Mapping[int, Estimate]) -> tuple[int, int] | None:
    """Return the numbers of the highest and the lowest bar, or None if their intervals overlap."""
    if len(bars) < 2:
        return None
    best, worst = max(bars, key=lambda n: bars[n].low), min(bars, key=lambda n: bars[n].high)
    return (best, worst) if bars[best].low > bars[worst].high else None


def failure_findings(runs: Sequence[RunResults]) -> Iterator[Finding]:
    """Yield findings about games that failed, and about workers that died."""
    if failures := [each for run in runs for each in run.failures]:
        first = failures[0]
        text = f"{pluralise(len(failures), 'game')} failed, and the figures leave that out. "
        yield Finding("failed", "bad", f"{text}Game {first.game}, seed {first.seed}: {first.why}.")
    if seeds := [str(seed) for run in runs for seed in run.retried_seeds]:
        text = f"A worker died. Nothing was lost by playing seed {', '.join(seeds[:3])} again."
        yield Finding("worker-died", "note", text)


def seat_findings(run: RunResults) -> Iterator[Finding]:
    """Yield findings about fairness, draws and lead changes, or that all games were the same."""
    bots = run.plan.bots
    if run.is_one_game:
        text = "Every game ended the same: these bots leave nothing to chance here, so "
        example = run.typical_example("score_1")
        yield Finding("all-alike", "note", f"{text}take it as one game, not as many.", example)
    elif len(bots) > 1:
        yield _fairness_finding(run)
        if has_many_draws(draws := run.estimate("draws")):
            text = f"{draws} of games are draws. {run.metrics.explain_draws(run)}".rstrip()
            yield Finding("draws", "bad", text, run.peak_example("draws"))
        changes = run.estimate("lead_changes", run.risk)
        if len(set(bots)) == 1 and changes.count >= 30 and changes.high < _FEW_LEAD_CHANGES:
            times = run.estimate("lead_changes").value_text
            text = f"Whoever leads first stays ahead: the lead changes {times} times a game."
            yield Finding("procession", "bad", text, run.typical_example("lead_changes"))


def has_many_draws(draws: Estimate) -> bool:
    return draws.value > _MANY_DRAWS and draws.low > _SURELY_MANY_DRAWS


def goal_findings(runs: Sequence[RunResults]) -> Iterator[Finding]:
    """Yield a finding if `random` played alone in one of these runs, and often reached the goal."""
    for run in runs:
        if (name := run.metrics.goal_measure) and run.plan.bots == (RANDOM,):
            if (reached := run.estimate(name)).low > _EASY_GOAL:
                text = f"The goal needs little thought: the random bot reaches it in {reached}."
                yield Finding("easy-goal", "bad", text, run.peak_example(name))
            return


def _fairness_finding(run: RunResults) -> Finding:
    bots, verdict = run.plan.bots, run.verdict
    seat, even = verdict.seat, f"{verdict.even_share:.0%} would be even"
    if verdict.kind in ("even", "open"):
        example = run.typical_example("lead_changes") or run.typical_example("score_1")
        detail = f"The best wins {verdict.share} of decided games; {even}."
        if verdict.kind == "even":
            return Finding("even", "good", f"The seats are even, or close to it. {detail}", example)
        text = "More games are needed to tell if a seat is favoured."
        if verdict.is_settled:
            text = "Too few games are decided to tell if a seat is favoured."
        return Finding(
            "too-few", "note", f"{text} {detail}" if any(verdict.wins) else text, example
        )
    name, ahead = f"wins_{seat + 1}", verdict.is_ahead
    wins_text = f"wins {'' if ahead else 'only '}{run.estimate(name)}"
    example = run.peak_example(name) if ahead else run.typical_example(f"score_{seat + 1}")
    if len(set(bots)) > 1:  # the cause may be the bot rather than the seat
        return Finding("ahead", "note", f"Seat {seat + 1} ({bots[seat]}) {wins_text}.", example)
    if verdict.kind == "slight":
        text = f"The seats are nearly even. Seat {seat + 1} wins {verdict.share} of decided games"
        return Finding("nearly-even", "note", f"{text}; {even}.", example)
    if verdict.draws.value > 0.05:
        wins_text += f", or {verdict.share.value_text} of decided games"
    why = run.metrics.explain_advantage(run, seat) if ahead else ""
    text = f"Seat {seat + 1} {wins_text}{': ' if why else ''}{why}."
    return Finding("unfair", "bad", text, example)
