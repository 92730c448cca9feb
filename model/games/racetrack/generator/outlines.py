"""The rough outlines from which circuits are sketched, as corners in a square of size 1.

Each begins with the level leg that will hold the start line, from left to right at y = 1.
"""

from model.design.recipe import Recipe

Corners = list[tuple[float, float]]
EIGHT_FIXED_LEGS = (0, 1, 5)  # the start's, and the two that cross
_LOYAL_ATTEMPTS = 8  # for so many, an outline is kept, or the plain ones would always win


def figure_of_eight(recipe: Recipe, tallness: float) -> Corners:
    """Return an eight that crosses about squarely, in a box of this height for its width."""

    def share(name: str, low: float, high: float) -> float:
        return recipe.number(f"loop {name}", low, high)

    waist, lean = share("waist", 0.5, 0.68), share("lean", 0.16, 0.27) * tallness
    return [
        (share("start", 0, 0.12), 1),
        (waist - lean, 1),
        (waist + lean, share("top", 0, 0.3)),
        (1, share("far", 0, 0.3)),
        (share("back", 0.9, 1), share("low", 0.75, 1)),
        (waist + lean, share("bottom", 0.65, 1)),
        (waist - lean, 0),
        (share("home", 0, 0.15), share("left", 0.08, 0.4)),
    ]


def simple_loop(recipe: Recipe, par: float) -> Corners:
    """Return one of the outlines without a crossing that a lap of this par has room for."""

    def share(name: str, low: float, high: float) -> float:
        return recipe.number(f"loop {name}", low, high)

    left, right = (0, share("left", 0.15, 0.8)), (1, share("right", 0.1, 0.8))
    start, end = share("start", 0, 0.4), share("end", 0.72, 1)
    flat = [(share("flat right", 0.6, 0.9), share("slope", 0, 0.3)), (share("flat", 0, 0.3), 0)]
    # The middle of a step or a waist, and how far its sides lean.
    x, y, lean = share("x", 0.4, 0.56), share("y", 0.44, 0.58), share("lean", -0.04, 0.12)
    # fmt: off
    outlines: dict[str, tuple[int, Corners]] = {  # each with the least par that suits it
        "peak": (0, [(start, 1), (end, 1), right, (share("peak", 0.15, 0.8), 0), left]),
        "flat": (0, [(start, 1), (end, 1), right, *flat, left]),
        "box": (0, [(start / 3, 1), (1, 1), (end / 2 + 0.5, 0), (0, flat[0][1] / 2)]),
        "wedge": (0, [(0, 1), (end, 1), (1, right[1] / 2), (flat[0][0], 0), (start / 3, 0)]),
        "kite": (0, [(start + 0.1, 1), (1, 1), (1, 0), (start / 2, 0), (0, left[1] / 2 + 0.3)]),
        "boot": (28, [(0, 1), (1, 1), (1, y + 0.05), (x, y - lean), (x - lean, 0), (start / 4, 0)]),
        "bone": (38, [
            (0, 1), (x - 0.1, 1), (x + 0.06, y + 0.2), (0.82, end / 2 + 0.5), (1, y + 0.2),
            (1 - start / 5, 0), (x + 0.2, 0), (x, y - 0.2), (0.2, flat[0][1] / 3), (0, 0.3),
        ]),
        "zed": (36, [
            (0, 1), (x + 0.1, 1), (x + 0.14 + lean, y), (1, y - lean), (1, 0),
            (x - 0.06, 0), (x - 0.1 - lean, y), (0, y + lean),
        ]),
        "hammer": (38, [
            (0, 1), (1, 1), (1, y + 0.1), (x + 0.16, y + 0.06), (x + 0.16 + lean, 0),
            (x - 0.1 + lean, 0), (x - 0.14, y + 0.06), (0, y + 0.1 - lean),
        ]),
        "trefoil": (46, [
            (0, 1), (x - 0.1, 1), (x + 0.08, 0.78), (0.85, 1), (1, 0.7), (x + 0.22, y - 0.1),
            (x + 0.2 + lean, 0), (x - 0.12 + lean, 0), (x - 0.16, y - 0.06), (0, y + 0.1),
        ]),
        "snail": (58, [
            (start / 4, 1), (1, 1), (1, 0), (0.8, 0), (0.8 - lean, 0.75), (0.22, 0.75),
            (0.22, 0.47), (x + 0.06, 0.47 - lean), (x + 0.06, 0), (0, flat[0][1] / 3),
        ]),
    }
    # fmt: on
    # The plain ones differ mostly by the bends that are added, so the others are given more weight.
    roomy = [name for name, (least, _) in outlines.items() if least <= par]
    names = [*roomy, *(name for name in roomy if outlines[name][0])]
    choose = recipe.style if recipe.attempt < _LOYAL_ATTEMPTS else recipe.choice
    return outlines[choose("outline", names)][1]
