"""How a bot chooses its shot, and predicts the opponent's."""

from collections import defaultdict
from functools import lru_cache

from model.games.duel.hexes import Field, distance, hexagon
from model.games.duel.lines import is_clear, touched_offsets, trace_line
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
    (q, r), start = origin, box.index(origin)
    likely_fields = [box.field(index) for index in chances]
    by_offset = {index - start: chance for index, chance in chances.items()}
    targets = [(q + dq, r + dr) for q, r in likely_fields[:1] for dq, dr in _NEARBY_OFFSETS]
    for field in dict.fromkeys(
        [*targets, *likely_fields, *(aim_past(origin, likely) for likely in likely_fields)]
    ):
        line = touched_offsets(field[0] - q, field[1] - r, box.stride)
        covered = sum([by_offset[offset] for offset in line if offset in by_offset])
        if (
            covered > best
            and box.contains(field)
            and is_clear(box, orders.obstacles, origin, field)
        ):
            best, target = covered, field
    return best, target


@lru_cache(maxsize=4096)
def aim_past(origin: Field, target: Field) -> Field:
    """Return a field a little beyond `target`, on the line from `origin` or nearly so."""
    dq, dr, length = target[0] - origin[0], target[1] - origin[1], max(1, distance(origin, target))
    return target[0] + round(dq * _OVERSHOOT / length), target[1] + round(dr * _OVERSHOOT / length)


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
