"""The texts that describe a Corydoras level, its scores and its turns."""

from collections.abc import Sequence

from model.core.seats import Seat
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.state import PublicState, Turn
from model.games.corydoras.waves import Wave

INSTRUCTIONS = (
    "Drag a piece onto its neighbour, or click both. Or: arrow keys, {Enter}, and an arrow."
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
    players = "Solo" if level.seats == 1 else f"{level.seats} seats"
    return f"{players} · {level.kinds} kinds · {level.turns} turns"


def verdict(public: PublicState, seat: int) -> str:
    """Return a seat's result, such as "1,250 points"."""
    score = public.scores[seat]
    return (
        "1 point"
        if score == 1
        else f"{score:,} points"
        if score < 10**12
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


def round_caption(public: PublicState, taken: int) -> str:
    """Return a caption such as "Turn 2 of 10", once all seats together have had `taken` turns."""
    level = public.level
    turn = min(taken // len(public.points) + 1, level.turns)
    cap = f" · chains up to × {2**level.chain_cap:,}" if 0 <= level.chain_cap < 20 else ""
    return f"Turn {turn} of {level.turns}{cap}"


def wave_formula(wave: Wave) -> str:
    """Return how a wave's points are made up, as in "(2 size + 1 neighbour) × 4 chain"."""
    parts = [
        f"{points} {name}"
        for name in ("size", "neighbour", "opposite")
        if (points := sum(getattr(clear, name) for clear in wave.clears))
    ]
    factors = [
        f"× {format_exact(n)} {name}"
        for n, name in ((wave.combo, "combo"), (wave.chain, "chain"))
        if n > 1
    ]
    total = " + ".join(parts)
    return " ".join([f"({total})" if factors and len(parts) > 1 else total, *factors])


def turn_report(public: PublicState, seats: Sequence[Seat], waves: int | None = None) -> str:
    """Return a report of the last turn, with the latest wave first.

    During the animation, `waves` says how many waves to report. With None, the report has them all,
    and any redeals and passes that followed.
    """
    lines = []
    if waves is None:
        lines += [
            f"{seats[n].name} had no swap that clears, and got new pieces." for n in public.redealt
        ]
        lines += [f"{seats[n].name} has no swap that clears, and passes." for n in public.passed]
    if turn := public.last:
        shown, name = turn.waves[:waves], seats[turn.seat].name
        if shown:
            points = format_exact(sum(wave.points for wave in shown))
            lines.append(f"{name}: {points} in {len(shown)} wave{'s' if len(shown) > 1 else ''}")
        elif not turn.waves:
            lines.append(f"{name}'s swap made no clear.")
        lines += [
            f"{n}. +{format_exact(w.points)} = {wave_formula(w)}" for n, w in enumerate(shown, 1)
        ][::-1]
    return "\n".join(lines)
