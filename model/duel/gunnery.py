"""Choosing a shot, and guessing the other's."""

from collections import defaultdict

from model.duel.hexes import Field, distance, hexagon
from model.duel.lines import fly
from model.duel.orders import Orders

_AROUND: list[list[int]] = hexagon(3).tolist()
_BEYOND = 2  # fields: how far past his mark a good shooter aims


def best_shot(
    orders: Orders, stand: Field, chances: dict[int, float]
) -> tuple[float, Field | None]:
    """The legal shot whose line covers most of where he may end the round, and how much."""
    box, best, target = orders.box, 0.0, None
    marks = [box.field(index) for index in chances]
    targets = [(q + dq, r + dr) for q, r in marks[:1] for dq, dr in _AROUND]
    for field in dict.fromkeys([*targets, *marks, *(past(stand, mark) for mark in marks)]):
        if box.holds(field):
            touched, share = fly(box, orders.obstacles, stand, field)
            if share == 1 and (covered := sum(chances.get(each, 0) for each in touched)) > best:
                best, target = covered, field
    return best, target


def past(stand: Field, mark: Field) -> Field:
    """A field on the same line as the mark, or nearly, a little further on."""
    length = max(1, distance(stand, mark))
    dq, dr = (round((mark[n] - stand[n]) * _BEYOND / length) for n in (0, 1))
    return mark[0] + dq, mark[1] + dr


def danger(orders: Orders, his_stands: dict[int, float]) -> dict[int, float]:
    """By index, the chance that his shot passes there, if he knows where the viewer is now."""
    box, found = orders.box, defaultdict[int, float](float)
    near = [steps[0] for steps in orders.moves if len(steps) == 1]
    for index, chance in his_stands.items():
        stand = box.field(index)
        aims = [(orders.at, 0.4), (past(stand, orders.at), 0.3)]
        aims += [(past(stand, field), 0.3 / len(near)) for field in near]
        for target, share in aims:
            aim = target if box.holds(target) else orders.at
            for touched in fly(box, orders.obstacles, stand, aim).touched:
                found[touched] += chance * share
    return found
