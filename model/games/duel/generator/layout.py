"""Lays a generated map out: first its rocks, then its starts, and then its lights."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from model.core.rng import Rng
from model.design.recipe import Recipe
from model.games.duel.field_bits import bits_without, rings_from
from model.games.duel.generator.motifs import MOTIFS, ORIGIN, SMALLEST, ring
from model.games.duel.generator.wishes import Style
from model.games.duel.grid import GROUND, LIGHT, OBSTACLE, STARTS, Grid, grid_from_fields
from model.games.duel.hexes import Field, distance, neighbours
from model.games.duel.lines import is_clear
from model.games.duel.survey import steps_from

Turn = Callable[[Field], Field]
_MAX_MISSES = 60  # motifs in a row that do not fit, before smaller ones are tried


def half_turn(field: Field) -> Field:
    return -field[0], -field[1]


def mirror(field: Field) -> Field:
    """Swap left and right."""
    return -field[0] - field[1], field[1]


def sixth_turn(field: Field) -> Field:
    return -field[1], field[0] + field[1]


class MapLayout:
    """A map that is being made. Whatever is put on a field also goes on its symmetric images."""

    def __init__(self, fields: Sequence[Field], radius: int, symmetries: Sequence[Turn]) -> None:
        """The first of the `symmetries`, if there is any, swaps the starts."""
        self.codes = dict.fromkeys(fields, GROUND)
        self._fields, self._radius, self._symmetries = fields, radius, symmetries
        self._inner = {f for f in fields if all(near in self.codes for near in neighbours(f))}

    def grid(self) -> Grid:
        return grid_from_fields(np.array([*self.codes]), np.array([*self.codes.values()], np.uint8))

    def count(self, code: int) -> int:
        return [*self.codes.values()].count(code)

    def add_rocks(self, style: Style, wanted: int, recipe: Recipe) -> None:
        """Lay motifs until there are about that many rocks. All ground stays joined up.

        Motifs keep apart, so that each reads as a shape, until nothing else fits.
        """
        large, small = MOTIFS[style]
        size, slack, number = max(2, self._radius // 3 + 1), 2 + len(self._fields) // 60, 0
        for motifs, may_touch in (
            (large, False),
            (small, False),
            (SMALLEST, False),
            (small, True),
            (SMALLEST, True),
        ):
            misses = 0
            while misses < _MAX_MISSES and (lacking := wanted - self.count(OBSTACLE)) > slack // 2:
                # A variation keeps the first motifs, which are the largest.
                name, number = f"motif {number}", number + 1
                is_kept = motifs is large and lacking > 0.55 * wanted
                rng = Rng(recipe.choice(name, range(2**62))) if is_kept else recipe.details(name)
                motif = rng.choice(motifs)(rng.choice(self._fields), size, rng)
                fits = len(rocks := self._with_images(motif)) <= lacking + slack
                # Rocks along the edge would hide nothing.
                is_inside = sum(field in self._inner for field in motif) >= 0.75 * len(motif)
                gap = 0 if may_touch else 2 if style == "stones" and motifs is not SMALLEST else 1
                laid = fits and (is_inside or may_touch) and self._lay(motif, rocks, gap)
                misses = 0 if laid else misses + 1

    def add_starts(self, rng: Rng) -> bool:
        """Put the starts far apart and out of each other's sight. Return False if none will do."""
        grid, roomy = self.grid(), [f for f in self._ground() if len(self._open_round(f)) >= 3]
        far = [field for field in roomy if distance(field, ORIGIN) >= 0.6 * self._radius]
        far = [field for field in far if field in self._inner] or far
        for _ in range(200 if far else 0):
            first = rng.choice(far)
            second = self._symmetries[0](first) if self._symmetries else rng.choice(far)
            is_apart = distance(first, second) >= 1.25 * self._radius
            if is_apart and not is_clear(grid.box, grid.obstacles, first, second):
                pair = sorted((first, second), key=lambda field: 2 * field[0] + field[1])
                self.codes.update(zip(pair, STARTS, strict=True))
                return True
        return False

    def add_lights(self, count: int, rng: Rng) -> bool:
        """Spread exactly that many lights, more often into nooks. Return False if they do not fit.

        Without a symmetry, each goes to the start that is nearer to fewer of them.
        """
        grid = self.grid()
        starts = [start for start in grid.starts if start]
        first, second = (steps_from(grid.box, grid.free, start).ravel() for start in starts)
        lead = {
            f: int(second[grid.box.index(f)] - first[grid.box.index(f)]) for f in self._ground()
        }
        room = {field: min(distance(field, start) for start in starts) - 1.0 for field in lead}
        charm = {field: rng.fraction() + self._nook_charm(field) for field in lead}
        balance = 0

        def appeal(group: list[Field]) -> float:
            apart = distance(*group) - 1 if len(group) == 2 else self._radius
            return min(room[group[0]], apart, self._radius * 0.6) + 1.5 * charm[group[0]]

        while (left := count - self.count(LIGHT)) > 0:
            usable = (field for field in lead if room[field] > 0 and lead[field] * balance <= 0)
            if not (groups := [group for f in usable if (group := self._light_group(f, left))]):
                return False
            for light in max(groups, key=appeal):
                self.codes[light] = LIGHT
                balance += (lead[light] > 0) - (lead[light] < 0)
                room.update({f: min(away, distance(f, light) - 0.5) for f, away in room.items()})
        return True

    def _light_group(self, field: Field, left: int) -> list[Field]:
        """Return the field and its image. An odd light goes first, on a field that is its own."""
        group = list(dict.fromkeys([field, *(turn(field) for turn in self._symmetries[:1])]))
        return group if not self._symmetries or len(group) % 2 == left % 2 else []

    def _nook_charm(self, field: Field) -> float:
        rocks = sum(self.codes.get(near) == OBSTACLE for near in ring(field, 1) + ring(field, 2))
        return min(rocks, 9) / 9 + 0.4 * (field in self._inner)

    def _ground(self) -> list[Field]:
        return [field for field, code in self.codes.items() if code == GROUND]

    def _open_round(self, field: Field) -> list[Field]:
        return [near for near in neighbours(field) if self.codes.get(near, OBSTACLE) != OBSTACLE]

    def _with_images(self, fields: Iterable[Field]) -> list[Field]:
        found = [field for field in dict.fromkeys(fields) if field in self.codes]
        seen = set(found)
        for field in found:
            for image in (turn(field) for turn in self._symmetries):
                if image not in seen:
                    seen.add(image)
                    found.append(image)
        return found

    def _lay(self, motif: list[Field], rocks: list[Field], gap: int) -> bool:
        """Lay rocks, unless others are within `gap`, or they cover the middle or cut ground off."""
        if ORIGIN in rocks or any(self.codes[field] != GROUND for field in rocks):
            return False
        near = {each for f in motif for away in range(gap) for each in ring(f, away + 1)} - {*motif}
        if any(self.codes.get(each) == OBSTACLE for each in near) or len(near & {*rocks}) > 2:
            return False
        self.codes.update(dict.fromkeys(rocks, OBSTACLE))
        grid = self.grid()
        passable = bits_without(grid.obstacles, 1)
        if sum(rings_from(grid.box.index(ORIGIN), passable, grid.box.stride)) == passable:
            return True
        self.codes.update(dict.fromkeys(rocks, GROUND))
        return False
