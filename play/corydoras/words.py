"""What is said about a game of Corydoras."""

from collections.abc import Sequence

from model.corydoras.level import Yard
from model.corydoras.rules import Round
from model.corydoras.waves import Wave
from model.seats import Seat


def number(count: int) -> str:
    """Every digit. A line may break after any comma."""
    return f"{count:,}".replace(",", ",\u200b")


def brief(count: int) -> str:
    """For a glance, over the board. The panel has every digit."""
    return (
        f"{count:,}"
        if count < 10**5
        else f"{count / 10 ** (len(str(count)) - 1):.1f}e{len(str(count)) - 1}"
    )


def describe(level: Yard) -> str:
    players = "Solo" if level.seats == 1 else f"{level.seats} seats"
    return f"{players} · {level.kinds} kinds · {level.turns} turns"


def sum_of(wave: Wave) -> str:
    """Where its points came from."""
    parts = [
        f"{points} {name}"
        for name in ("size", "neighbour", "opposite")
        if (points := sum(getattr(clear, name) for clear in wave.clears))
    ]
    factors = [
        f"× {number(n)} {name}"
        for n, name in ((wave.combo, "combo"), (wave.chain, "chain"))
        if n > 1
    ]
    total = " + ".join(parts)
    return " ".join([f"({total})" if factors and len(parts) > 1 else total, *factors])


def story(now: Round, seats: Sequence[Seat], waves: int | None = None) -> str:
    """Of the last turn; while it is shown, of so many of its `waves`, the latest first."""
    lines = []
    if waves is None:
        lines += [
            f"{seats[n].name} had no swap that clears, and got new pieces." for n in now.redealt
        ]
        lines += [f"{seats[n].name} has no swap that clears, and passes." for n in now.passed]
    if turn := now.last:
        shown, name = turn.waves[:waves], seats[turn.seat].name
        if shown:
            points = number(sum(wave.points for wave in shown))
            lines.append(f"{name}: {points} in {len(shown)} wave{'s' * (len(shown) > 1)}")
        elif not turn.waves:
            lines.append(f"{name}'s swap made no clear.")
        lines += [f"{n}. +{number(w.points)} = {sum_of(w)}" for n, w in enumerate(shown, 1)][::-1]
    return "\n".join(lines)
