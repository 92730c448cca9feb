"""The texts that describe a Corydoras level, its scores and its turns."""

from collections.abc import Sequence
from statistics import fmean

from model.core.seats import Seat
from model.core.text import pluralise
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.preview import Preview
from model.games.corydoras.state import PublicState, Turn
from model.games.corydoras.waves import Wave

_LONG_SCORE = 10**9
INSTRUCTIONS = (
    "Hold a piece over its neighbour to see what the swap will do, and let go to make it. "
    "Or: the arrow keys and {Enter}."
)


def format_exact(count: int) -> str:
    """Format a number with every digit, so that a line may break after any comma."""
    return f"{count:,}".replace(",", ",\u200b")


def format_short(count: int) -> str:
    """Format a number for a small label, as in "1.2e7" from 100,000 on."""
    exponent = len(str(count)) - 1
    return f"{count:,}" if count < 10**5 else f"{count / 10**exponent:.1f}e{exponent}"


def describe_level(level: CorydorasLevel) -> str:
    """Return a line about the level, for the library."""
    if level.has_goal:
        kind = "Puzzle" if level.is_puzzle else "Solo, with a goal"
        return f"{kind} · {pluralise(level.turns, 'turn')}"
    players = "Solo" if level.seats == 1 else f"{level.seats} seats"
    return f"{players} · {level.kinds} kinds · {level.turns} turns"


def chain_limit(level: CorydorasLevel) -> str:
    """Return the highest multiplier of a chain, as in "× 8"."""
    return f"× {format_short(2**level.chain_cap)}" if level.chain_cap >= 0 else "× ∞"


def describe_goal(level: CorydorasLevel) -> str:
    """Return what a level with a goal asks for, as in "Clear the 3 ringed pieces"."""
    count = len(level.marked_cells)
    tasks = [f"clear the {count} ringed pieces" if count > 1 else "clear the ringed piece"]
    tasks = tasks if count else []
    if level.goal_points:
        tasks.append(f"score {pluralise(level.goal_points, 'point')}")
    return " and ".join(tasks).capitalize()


def goal_progress(public: PublicState) -> tuple[str, str, float]:
    """Return what is left of the goal, a remark, and the share of the goal that is done."""
    level, score, left = public.level, public.scores[0], len(public.marks)
    points = f"{format_short(score)} of {pluralise(level.goal_points, 'point')}"
    shares = [min(score, level.goal_points) / level.goal_points] if level.goal_points else []
    if not level.marked_cells:
        return points, "", shares[0]
    shares.append(1 - left / len(level.marked_cells))
    marks = f"{pluralise(left, 'ring')} to clear" if left else "All rings cleared"
    return marks, points if level.goal_points else verdict(public, 0), fmean(shares)


def goal_headline(public: PublicState) -> str:
    """Return how a game with a goal ended."""
    return {"goal": "Solved!", "stuck": "No swap clears any more", "": "Out of swaps"}[
        public.ending
    ]


def goal_verdict(public: PublicState, par: int | None) -> str:
    if public.ending != "goal":
        return goal_progress(public)[0]
    against_par = ", which is par" if par == public.taken else f"; par is {par}" if par else ""
    return f"In {pluralise(public.taken, 'swap')}{against_par}"


def last_turn_remark(turn: Turn, waves: int | None = None) -> str:
    """Return a turn in a few words, as far as the given number of its waves."""
    if not turn.waves:
        return "No clear"
    shown = turn.waves[:waves]
    points = format_short(sum(wave.points for wave in shown))
    return f"+{points} in {pluralise(len(shown), 'wave')}" if shown else ""


def describe_preview(preview: Preview, awaits_click: bool) -> str:
    """Return what a held swap would do."""
    if not preview.waves:
        anyway = " Click it once more to swap anyway." if awaits_click else ""
        return f"This swap makes no clear, and would cost your turn.{anyway}"
    clears, later = pluralise(len(preview.waves[0].clears), "clear"), len(preview.waves) - 1
    then = f", then {pluralise(later, 'more wave')}" if later else ""
    gains = [f"+{format_short(preview.points)}"]
    if preview.marks_cleared:
        gains.append(pluralise(preview.marks_cleared, "ring"))
    caveat = "may add to that, or upset its later waves" if later > 1 else "may add to that"
    return f"{clears}{then}: {' and '.join(gains)}. New pieces {caveat}."


def verdict(public: PublicState, seat: int) -> str:
    """Return a seat's result, such as "1,250 points"."""
    score = public.scores[seat]
    return (
        "1 point"
        if score == 1
        else f"{score:,} points"
        if score < _LONG_SCORE
        else f"{format_short(score)} points"
    )


def result_figures(turns: Sequence[Turn], seat: int) -> list[tuple[str, str]]:
    """Return the figures of a seat's best turns, each with its caption."""
    own = [turn.waves for turn in turns if turn.seat == seat] or [()]
    return [
        (format_short(max(sum(wave.points for wave in waves) for waves in own)), "best turn"),
        (str(max(map(len, own))), "longest chain"),
        (str(sum(len(wave.clears) for waves in own for wave in waves)), "lines cleared"),
    ]


def round_caption(public: PublicState, taken: int, par: int | None = None) -> str:
    """Return a caption such as "Turn 2 of 10", once all seats together have had `taken` turns."""
    level = public.level
    turn = min(taken // len(public.points) + 1, level.turns)
    return f"{'Swap' if level.has_goal else 'Turn'} {turn} of {level.turns}" + (
        f" · par {par}" if par else ""
    )


def wave_formula(wave: Wave) -> str:
    """Return how a wave's points are made up, as in "(2 for size + 1 next door) × 4 chain"."""
    parts = [
        f"{points} {words}"
        for name, words in (
            ("size", "for size"),
            ("neighbour", "next door"),
            ("opposite", "across"),
        )
        if (points := sum(getattr(clear, name) for clear in wave.clears))
    ]
    factors = [
        f"× {format_exact(n)} {name}"
        for n, name in ((wave.combo, "combo"), (wave.chain, "chain"))
        if n > 1
    ]
    total = " + ".join(parts)
    return " ".join([f"({total})" if factors and len(parts) > 1 else total, *factors])


def redeals_and_passes(public: PublicState, seats: Sequence[Seat]) -> list[str]:
    return [
        *(f"{seats[n].name} had no swap that clears, and got new pieces." for n in public.redealt),
        *(f"{seats[n].name} has no swap that clears, and passes." for n in public.passed),
    ]


def exact_scores(public: PublicState, seats: Sequence[Seat]) -> str:
    """Return every digit of those scores that `verdict` shortens."""
    scores = zip(seats, public.scores, strict=True)
    return "\n".join(f"{s.name} has {format_exact(n)}" for s, n in scores if n >= _LONG_SCORE)


def turn_report(public: PublicState, seats: Sequence[Seat], waves: int | None = None) -> str:
    """Return a report of the last turn, with a line for each wave.

    During the animation, `waves` says how many waves to report. With None, the report has them all,
    and any redeals and passes that followed.
    """
    lines = redeals_and_passes(public, seats) if waves is None else []
    if turn := public.last:
        shown, name = turn.waves[:waves], seats[turn.seat].name
        if shown:
            points = format_exact(sum(wave.points for wave in shown))
            lines.append(f"{name} scored {points} in {pluralise(len(shown), 'wave')}:")
        elif not turn.waves:
            lines.append(f"{name}'s swap made no clear.")
        lines += [f"+{format_exact(w.points)} = {wave_formula(w)}" for w in shown]
    return "\n".join(lines)
