"""What any game's results say in plain words. Each claim waits until the sample bears it out."""

from collections.abc import Iterator, Mapping, Sequence

from model.lab.estimates import Estimate, by_luck, rate
from model.lab.gauge import Finding
from model.lab.tally import Tally
from model.words import counted

_MANY_DRAWS, _FEW_LEAD_CHANGES, _NEAR_ENOUGH = 1 / 3, 0.25, 0.12


def favoured(tally: Tally) -> tuple[int, bool] | None:
    """A seat that wins more than its share of decided games, or else one that wins less."""
    seats = range(len(tally.plan.bots))
    wins = [int(tally.total(f"wins_{seat + 1}")) for seat in seats]
    best, worst = wins.index(max(wins)), wins.index(min(wins))
    # With two seats the one's gain is the other's loss; with more, each could stray either way.
    risk, even = tally.risk / (2 if len(seats) == 2 else 2 * len(seats)), 1 / len(seats)
    if by_luck(wins[best], sum(wins), even) < risk:
        return best, True
    if by_luck(sum(wins) - wins[worst], sum(wins), 1 - even) < risk:
        return worst, False
    return None


def apart(bars: Mapping[int, Estimate]) -> tuple[int, int] | None:
    """The highest and the lowest, if their intervals do not touch."""
    if len(bars) < 2:
        return None
    best, worst = max(bars, key=lambda n: bars[n].low), min(bars, key=lambda n: bars[n].high)
    return (best, worst) if bars[best].low > bars[worst].high else None


def of_failures(tallies: Sequence[Tally]) -> Iterator[Finding]:
    if failures := [each for tally in tallies for each in tally.failures]:
        first = failures[0]
        text = f"{counted(len(failures), 'game')} failed, and the figures leave that out. "
        yield Finding("failed", "bad", f"{text}Game {first.game}, seed {first.seed}: {first.why}.")
    if seeds := [str(seed) for tally in tallies for seed in tally.replayed]:
        text = f"A worker died. Nothing was lost by playing seed {', '.join(seeds[:3])} again."
        yield Finding("worker-died", "note", text)


def of_seats(tally: Tally) -> Iterator[Finding]:
    bots = tally.plan.bots
    if tally.all_alike and tally.games > 4:
        text = "Every game ended the same: these bots leave nothing to chance here, so "
        example = tally.typical("score_1")
        yield Finding("all-alike", "note", f"{text}take it as one game, not as many.", example)
    elif len(bots) > 1:
        yield _of_wins(tally)
        if tally.figure("draws", tally.risk).low > _MANY_DRAWS:
            text = f"{tally.figure('draws')} of games are draws."
            yield Finding("draws", "bad", text, tally.example("draws"))
        changes = tally.figure("lead_changes", tally.risk)
        if len(set(bots)) == 1 and changes.count >= 30 and changes.high < _FEW_LEAD_CHANGES:
            text = f"The first leader stays ahead: {tally.figure('lead_changes')} changes a game."
            yield Finding("procession", "bad", text, tally.typical("lead_changes"))


def _of_wins(tally: Tally) -> Finding:
    bots, decided = tally.plan.bots, tally.games - int(tally.total("draws"))
    if (found := favoured(tally)) is None:
        wins, even = [tally.total(f"wins_{n + 1}") for n in range(len(bots))], 1 / len(bots)
        best = rate(max(wins), decided)
        example = tally.typical("lead_changes") or tally.typical("score_1")
        told = f"The best wins {best} of decided games; {even:.0%} would be even."
        if best.high > even + _NEAR_ENOUGH:
            text = f"More games are needed to tell if a seat is favoured. {told * bool(decided)}"
            return Finding("too-few", "note", text.strip(), example)
        return Finding("even", "good", f"No seat is shown to be favoured. {told}", example)
    seat, ahead = found
    name = f"wins_{seat + 1}"
    wins_told = f"wins {'' if ahead else 'only '}{tally.figure(name)}"
    example = tally.example(name) if ahead else tally.typical(f"score_{seat + 1}")
    if len(set(bots)) > 1:  # it may be the bot as well as the seat
        return Finding("ahead", "note", f"Seat {seat + 1} ({bots[seat]}) {wins_told}.", example)
    if tally.total("draws") > 0.05 * tally.games:
        wins_told += f", or {rate(tally.total(name), decided).brief} of decided games"
    why = tally.gauge.why_ahead(tally, seat) if ahead else ""
    why = why or ("it moves first" if ahead and not seat and tally.gauge.takes_turns else "")
    text = f"Seat {seat + 1} {wins_told}{': ' * bool(why)}{why}."
    return Finding("unfair", "bad", text, example)
