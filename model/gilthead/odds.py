"""What a river's mix makes likely, and what it makes possible."""

from collections import Counter
from itertools import product

from model.gilthead.blocks import CEDAR, COLOURS, FISH, SIZES, is_ordinary, profile_of, strength_of
from model.gilthead.level import Blueprint, Workshop
from model.gilthead.patterns import MARKS, PALETTES, STYLES
from model.gilthead.river import set_of


def mix_of(level: Workshop) -> dict[str, float]:
    """The share of each block that can come, knots apart."""
    if level.river == "set":
        weights: dict[str, float] = dict(Counter(set_of(level)))
    else:
        whole = sum(level.shapes) * sum(level.colours) or 1
        pairs = product(
            zip(SIZES, level.shapes, strict=True), zip(COLOURS, level.colours, strict=True)
        )
        weights = {f"{s}{c}": level.ordinary * a * b / whole for (s, a), (c, b) in pairs}
        weights |= {CEDAR: level.cedar, FISH: level.fish}
    total = sum(weights.values())
    return {block: weight / total for block, weight in weights.items() if weight}


def strengths_of(level: Workshop) -> dict[int, float]:
    shares: dict[int, float] = {}
    for block, share in mix_of(level).items():
        knotted = level.knots / 100 * is_ordinary(block)
        for strength, part in ((strength_of(block), 1 - knotted), (-strength_of(block), knotted)):
            if part:
                shares[strength] = shares.get(strength, 0) + share * part
    return shares


def chance_to_stand(level: Workshop, blueprint: Blueprint) -> float:
    """If blocks are taken just as they come, each drawn afresh, and the piRat keeps away."""
    one, totals = strengths_of(level), {0: 1.0}
    for _ in range(blueprint.blocks):
        more: dict[int, float] = {}
        for (total, chance), (strength, share) in product(totals.items(), one.items()):
            more[total + strength] = more.get(total + strength, 0) + chance * share
        totals = more
    return sum(chance for total, chance in totals.items() if total >= blueprint.passing)


def sizes_of(level: Workshop) -> set[int]:
    return {int(block[0]) for block in mix_of(level) if is_ordinary(block)}


def allowed_patterns(level: Workshop, blueprint: Blueprint) -> list[str]:
    """Those that the mix has the blocks for, without cedar standing in."""
    mix, sizes, tall = mix_of(level), sizes_of(level), blueprint.height
    colours = {COLOURS.index(block[1]) for block in mix if is_ordinary(block)}

    def in_a_row(count: int) -> bool:
        return any(all((first + n) % 8 in colours for n in range(count)) for first in range(8))

    curved = tall in (4, 6) and len(sizes) >= 2
    can = {
        **{name: len(colours & palette) > 1 for name, palette in PALETTES.items()},
        **{name: sum(profile_of(s) == style for s in sizes) > 1 for name, style in STYLES.items()},
        "Simple Rainbow": in_a_row(4),
        "Rainbow Flag": tall == 6 and in_a_row(6),
        "Royal Rainbow": tall >= 5 and in_a_row(8),
        **dict.fromkeys(("Brilliant Color", "Pure Form"), bool(sizes)),
        "Simple Taper": tall >= 5 and len(sizes) >= 4,
        **dict.fromkeys(("Corinthian", "Egyptian"), 4 <= tall <= len(sizes)),
        **dict.fromkeys(("Simple Hourglass", "Simple Billow"), curved),
        **dict.fromkeys(("Gibsonesque", "Rubenesque"), tall == 6 and len(sizes) >= 3),
        "DaDa": min(len(sizes), len(colours)) >= max(4, tall),
        "Surreal": FISH in mix,
    }
    return [name for name in MARKS if can[name]]
