"""How a bot chooses its shot, and predicts the opponent's."""

from collections import defaultdict

from model.games.duel.hexes import Field, distance, hexagon
from model.games.duel.lines import trace_line
from model.games.duel.orders import LegalOrders

_NEARBY_OFFSETS: list[list[int]] = hexagon(3).tolist()
_OVERSHOOT = 2  # how many fields past the opponent a good shooter aims


def best_shot(
    orders: LegalOrders, origin: Field, chances: dict[int, float]
) -> tuple[float, Field | None]:
    """Return the chance to hit and the target of the best legal shot from `origin`.

    `chances` gives, by index, how likely the opponent is to end the round there. The target is None
    if no shot can hit.
    """
    box, best, target = orders.box, 0.0, None
    likely_fields = [box.field(index) for index in chances]
    targets = [(q + dq, r + dr) for q, r in likely_fields[:1] for dq, dr in _NEARBY_OFFSETS]
    for field in dict.fromkeys(
        [*targets, *likely_fields, *(aim_past(origin, likely) for likely in likely_fields)]
    ):
        if box.contains(field):
            touched, fraction = trace_line(box, orders.obstacles, origin, field)
            if fraction == 1 and (covered := sum(chances.get(each, 0) for each in touched)) > best:
                best, target = covered, field
    return best, target


def aim_past(origin: Field, target: Field) -> Field:
    """Return a field a little beyond `target`, on the line from `origin` or nearly so."""
    length = max(1, distance(origin, target))
    dq, dr = (round((target[n] - origin[n]) * _OVERSHOOT / length) for n in (0, 1))
    return target[0] + dq, target[1] + dr


def hit_chances(orders: LegalOrders, origins: dict[int, float]) -> dict[int, float]:
    """Return, by index, the chance that the opponent's shot passes through a field.

    `origins` gives, by index, how likely the opponent is to shoot from there. The opponent is
    assumed to know where the viewer is now.
    """
    box, found = orders.box, defaultdict[int, float](float)
    near = [steps[0] for steps in orders.moves if len(steps) == 1]
    for index, chance in origins.items():
        origin = box.field(index)
        aims = [(orders.position, 0.4), (aim_past(origin, orders.position), 0.3)]
        aims += [(aim_past(origin, field), 0.3 / len(near)) for field in near]
        for target, weight in aims:
            aim = target if box.contains(target) else orders.position
            for touched in trace_line(box, orders.obstacles, origin, aim).touched:
                found[touched] += chance * weight
    return found
