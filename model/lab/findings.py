"""Findings that apply to every game. Each is made only once the sample supports it."""

from collections.abc import Iterator, Mapping, Sequence

from model.core.text import pluralise
from model.lab.estimates import Estimate, binomial_p_value, estimate_rate
from model.lab.metrics import Finding
from model.lab.results import RunResults

_MANY_DRAWS = 1 / 3  # of all games
_FEW_LEAD_CHANGES = 0.25  # per game
_FAIR_MARGIN = 0.12  # how far above an even share the best seat's interval may reach and be fair


def unbalanced_seat(run: RunResults) -> tuple[int, bool] | None:
    """Find a seat whose share of the decided games is too uneven to be luck.

    Returns (seat, True) for a seat that wins too often, else (seat, False) for one that wins too
    seldom, else None.
    """
    seats = range(len(run.plan.bots))
    wins = [int(run.total(f"wins_{seat + 1}")) for seat in seats]
    best, worst = wins.index(max(wins)), wins.index(min(wins))
    # With two seats the one's gain is the other's loss; with more, each could stray either way.
    risk, even = run.risk / (2 if len(seats) == 2 else 2 * len(seats)), 1 / len(seats)
    if binomial_p_value(wins[best], sum(wins), even) < risk:
        return best, True
    if binomial_p_value(sum(wins) - wins[worst], sum(wins), 1 - even) < risk:
        return worst, False
    return None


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
    if run.all_identical and run.games > 4:
        text = "Every game ended the same: these bots leave nothing to chance here, so "
        example = run.typical_example("score_1")
        yield Finding("all-alike", "note", f"{text}take it as one game, not as many.", example)
    elif len(bots) > 1:
        yield _fairness_finding(run)
        if run.estimate("draws", run.risk).low > _MANY_DRAWS:
            text = f"{run.estimate('draws')} of games are draws."
            yield Finding("draws", "bad", text, run.peak_example("draws"))
        changes = run.estimate("lead_changes", run.risk)
        if len(set(bots)) == 1 and changes.count >= 30 and changes.high < _FEW_LEAD_CHANGES:
            text = f"The first leader stays ahead: {run.estimate('lead_changes')} changes a game."
            yield Finding("procession", "bad", text, run.typical_example("lead_changes"))


def _fairness_finding(run: RunResults) -> Finding:
    bots, decided = run.plan.bots, run.games - int(run.total("draws"))
    if (unbalanced := unbalanced_seat(run)) is None:
        wins, even = [run.total(f"wins_{n + 1}") for n in range(len(bots))], 1 / len(bots)
        best = estimate_rate(max(wins), decided)
        example = run.typical_example("lead_changes") or run.typical_example("score_1")
        detail = f"The best wins {best} of decided games; {even:.0%} would be even."
        if best.high > even + _FAIR_MARGIN:
            text = "More games are needed to tell if a seat is favoured."
            return Finding("too-few", "note", f"{text} {detail}" if decided else text, example)
        return Finding("even", "good", f"No seat is shown to be favoured. {detail}", example)
    seat, ahead = unbalanced
    name = f"wins_{seat + 1}"
    wins_text = f"wins {'' if ahead else 'only '}{run.estimate(name)}"
    example = run.peak_example(name) if ahead else run.typical_example(f"score_{seat + 1}")
    if len(set(bots)) > 1:  # the cause may be the bot rather than the seat
        return Finding("ahead", "note", f"Seat {seat + 1} ({bots[seat]}) {wins_text}.", example)
    if run.total("draws") > 0.05 * run.games:
        wins_text += f", or {estimate_rate(run.total(name), decided).value_text} of decided games"
    why = run.metrics.explain_advantage(run, seat) if ahead else ""
    why = why or ("it moves first" if ahead and not seat and run.metrics.has_first_mover else "")
    text = f"Seat {seat + 1} {wins_text}{': ' if why else ''}{why}."
    return Finding("unfair", "bad", text, example)
