"""The shapes of a generated map: its outline, and the groups of rocks of each style."""

import math
from collections.abc import Callable

from model.core.rng import Rng
from model.games.duel.generator.wishes import Outline, Style
from model.games.duel.hexes import DIRECTIONS, ROW_HEIGHT, Field, distance, hexagon, neighbours

ORIGIN = (0, 0)


def outline_fields(outline: Outline, radius: int) -> list[Field]:
    """Return the fields of an outline, which is the same when turned by half or mirrored."""

    def is_inside(q: int, r: int) -> bool:
        x, y = abs(q + r / 2), abs(r)
        least = sorted((abs(q), abs(r), abs(q + r)))
        return {
            "hexagon": True,
            "round": math.hypot(x, y * ROW_HEIGHT) <= 0.9 * radius + 0.25,
            "diamond": x + 1.5 * y <= 1.5 * radius + 0.1,
            "hourglass": y <= 0.42 * radius + 0.9 * x,
            "oblong": y <= round(0.68 * radius),
            "star": least[2] + least[0] <= 1.2 * radius,
        }[outline]

    fields = [(q, r) for q, r in hexagon(radius).tolist() if is_inside(q, r)]
    inside = set(fields)
    return [field for field in fields if len(inside.intersection(neighbours(field))) > 1]


def ring(centre: Field, radius: int) -> list[Field]:
    """Return the fields at a distance from the centre, in order round it, from a corner."""
    field, fields = _moved(centre, 4, radius), []
    for direction in range(6):
        for _ in range(radius):
            fields.append(field)
            field = _moved(field, direction)
    return fields


def _moved(field: Field, direction: int, steps: int = 1) -> Field:
    dq, dr = DIRECTIONS[direction % 6]
    return field[0] + steps * dq, field[1] + steps * dr


def _stone(at: Field, size: int, rng: Rng) -> list[Field]:
    return [at]


def _boulder(at: Field, size: int, rng: Rng) -> list[Field]:
    """Return two to four rocks that all touch."""
    way = rng.choice(range(6))
    return [at, *(_moved(at, way + turn) for turn in range(rng.choice((1, 2, 2, 3))))]


def _wall(at: Field, size: int, rng: Rng) -> list[Field]:
    way = rng.choice(range(6))
    return [_moved(at, way, step) for step in range(rng.choice(range(3, size + 3)))]


def _corner(at: Field, size: int, rng: Rng) -> list[Field]:
    """Return two walls that meet."""
    way = rng.choice(range(6))
    arms = [(each, rng.choice(range(2, size + 2))) for each in (way, way + 2)]
    return [at, *(_moved(at, each, step + 1) for each, length in arms for step in range(length))]


def _room(at: Field, size: int, rng: Rng) -> list[Field]:
    """Return the walls of a small keep, with one wide door or two that face each other."""
    radius = 3 if size > 3 and rng.fraction() < 0.5 else 2
    walls, door = ring(at, radius), radius * rng.choice(range(6)) + 1
    if rng.fraction() < 0.5:
        doors = set(range(door, door + 2 * radius - 1))
    else:
        doors = {start + n for start in (door, door + 3 * radius) for n in range(radius - 1)}
    return [field for n, field in enumerate(walls) if not {n, n + len(walls)} & doors]


def _arc(at: Field, size: int, rng: Rng) -> list[Field]:
    """Return a piece of one of the rings round the map's middle."""
    radius = max(2, distance(at, ORIGIN))
    fields = ring(ORIGIN, radius)
    first = min(range(len(fields)), key=lambda n: distance(fields[n], at))
    length = rng.choice(range(max(3, radius), 2 * radius + 1))
    return [fields[(first + n) % len(fields)] for n in range(length)]


def _circle(at: Field, size: int, rng: Rng) -> list[Field]:
    """Return a circle of single stones."""
    return ring(at, 2)[rng.choice((0, 1)) :: 2]


def _henge(at: Field, size: int, rng: Rng) -> list[Field]:
    """Return a ring of stones, single or in pairs, round the map's middle."""
    radius = rng.choice(range(2, 2 * size))
    period = 3 if radius % 3 == 0 else radius if radius % 2 else 2
    is_stone = (lambda n: n % 2 == 0) if period == 2 else (lambda n: n % period in (1, period - 1))
    return [field for n, field in enumerate(ring(ORIGIN, radius)) if is_stone(n)]


def _row(at: Field, size: int, rng: Rng) -> list[Field]:
    """Return an avenue of pillars."""
    way = rng.choice(range(6))
    return [_moved(at, way, 2 * step) for step in range(rng.choice(range(3, size + 2)))]


def _crag(at: Field, size: int, rng: Rng) -> list[Field]:
    """Return a rounded mass of rock."""
    fields = [at]
    for _ in range(rng.choice(range(4, 3 * size + 4))):
        edge = [near for field in fields for near in neighbours(field) if near not in fields]
        fields.append(max((rng.choice(edge) for _ in range(2)), key=edge.count))
    return fields


def _long_wall(at: Field, size: int, rng: Rng) -> list[Field]:
    """Return a long wall with a doorway, which parts one hall from the next."""
    way, half = rng.choice(range(3)), rng.choice(range(2, size + 2))
    return [_moved(at, way, step) for step in range(-half, half + 1) if step]


Motif = Callable[[Field, int, Rng], list[Field]]  # of a place, a size from 2 up, and chance
# For each style: the motifs that give it its look, and those that fill what room is left.
MOTIFS: dict[Style, tuple[tuple[Motif, ...], tuple[Motif, ...]]] = {
    "ruins": ((_room, _corner, _corner), (_wall, _boulder)),
    "rings": ((_arc,), (_arc, _boulder)),
    "caves": ((_crag,), (_crag, _boulder)),
    "stones": ((_henge, _henge, _circle), (_row, _boulder)),
    "halls": ((_long_wall,), (_wall, _wall, _corner)),
}
SMALLEST: tuple[Motif, ...] = (_boulder, _stone)
