"""Proposes edits of a map that help the seat that loses: of its lights, rocks and starts."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from model.core.bots import STRONG
from model.core.rng import Rng
from model.core.text import pluralise
from model.design.balancer import Balancer, Changes, Mark
from model.games.duel.edits import paint_fields
from model.games.duel.grid import GROUND, LIGHT, OBSTACLE, STARTS
from model.games.duel.hexes import Field, Mask, as_field, dilate, distance
from model.games.duel.level import DuelLevel
from model.games.duel.locks import locked_mask
from model.games.duel.survey import UNREACHABLE, Counts, steps_from
from model.lab.verdict import Verdict

_Edit = dict[Field, int]  # the new code of each field
_NAMES = {LIGHT: "light", OBSTACLE: "rock"}
# About how much of the wins one edit moves, which says how many to make at once.
_WORTH = {"lights": 0.07, "rocks": 0.04, "starts": 1.0}
_GUESSES = 10  # edits of rocks or starts that are compared by distances, for each that is made


class DuelBalancer(Balancer[DuelLevel]):
    """Distances only suggest the edits. The bots' games decide between them."""

    kinds = {"lights": "Lights", "rocks": "Rocks", "starts": "Starts"}  # noqa: RUF012
    approaches = (("lights",), ("starts", "lights"), ("rocks", "lights"))
    unit = "field"

    def proposals(
        self, level: DuelLevel, verdict: Verdict, kind: str, rng: Rng
    ) -> Iterator[DuelLevel]:
        loser, most = verdict.wins.index(min(verdict.wins)), verdict.excess / _WORTH[kind]
        while True:
            edited = level
            for _ in range(math.ceil(most * (0.3 + 0.9 * rng.fraction()))):
                situation = _Situation(edited, loser, rng)
                suggest = {
                    "lights": situation.shift_light if most < 1 else situation.hand_over_light,
                    "rocks": situation.change_rock,
                    "starts": situation.move_start,
                }[kind]
                edited = _painted(edited, suggest())
            yield edited

    def changes(self, before: DuelLevel, after: DuelLevel) -> Changes:
        box, old, new = before.grid.box, before.grid.codes, after.grid.codes
        lines, marks = [], []
        for seat, (origin, place) in enumerate(
            zip(before.grid.starts, after.grid.starts, strict=True), 1
        ):
            if origin and place and origin != place:
                lines.append(f"Move start {seat} by {pluralise(distance(origin, place), 'field')}")
                marks.append(Mark("moved", place, origin))
        for code, name in _NAMES.items():
            gone, come = (
                list(map(as_field, box.fields_where((one == code) & (other != code))))
                for one, other in ((old, new), (new, old))
            )
            moved = min(len(gone), len(come)) if code == LIGHT else 0
            for _ in range(moved):
                pairs = ((a, b) for a in gone for b in come)
                origin, place = min(pairs, key=lambda pair: distance(*pair))
                marks.append(Mark("moved", place, origin))
                gone.remove(origin)
                come.remove(place)
            marks += [*(Mark("added", at) for at in come), *(Mark("removed", at) for at in gone)]
            counts = {"Move": moved, "Add": len(come), "Remove": len(gone)}
            lines += [f"{verb} {pluralise(n, name)}" for verb, n in counts.items() if n]
        return Changes(int((old != new).sum()), lines, marks)

    def action_seconds(self, level: DuelLevel, bot: str) -> float:
        return (9e-4 if bot == STRONG else 1.1e-4) * (1 + level.grid.codes.size / 4000)


def _painted(level: DuelLevel, edit: _Edit) -> DuelLevel:
    codes = np.array([*edit.values()], np.uint8)
    return paint_fields(level, np.array([*edit]), codes) if edit else level


def _steps(level: DuelLevel) -> list[Counts]:
    grid = level.grid
    return [steps_from(grid.box, grid.free, start) for start in grid.starts if start]


def _lights_in_reach(level: DuelLevel, seat: int) -> float:
    """Return how many lights a seat can hope for by distances alone. Near ones count for more."""
    lights = level.grid.codes == LIGHT
    own, other = (each[lights].clip(0, 999) for each in _steps(level)[:: -1 if seat else 1])
    return float((np.tanh((other - own) / 4) + 1 / (1 + own / 3) - 1 / (1 + other / 3)).sum())


class _Situation:
    """A map as the losing seat sees it, with the edits that might help that seat."""

    def __init__(self, level: DuelLevel, loser: int, rng: Rng) -> None:
        self._level, self._loser, self._rng, grid = level, loser, rng, level.grid
        steps = _steps(level)
        self._own, self._other = steps[loser], steps[1 - loser]
        self._lead = self._other - self._own
        self._unlocked = ~locked_mask(level)
        self._lights = (grid.codes == LIGHT) & self._unlocked & (self._own < UNREACHABLE)
        self._ground = (grid.codes == GROUND) & self._unlocked & (self._own < UNREACHABLE)
        # A light right beside a start or another light looks like a slip of the brush.
        self._roomy = self._ground & ~dilate(np.isin(grid.codes, (LIGHT, *STARTS)))

    def hand_over_light(self) -> _Edit:
        """Take a light from the winner's ground to the loser's, or now and then do only one."""
        origin = self._pick(self._lights & (self._lead <= 0))
        near = self._other.flat[self._index(origin)] + 1 if origin else 7
        theirs = self._roomy & (self._lead > 0)
        place = self._pick(theirs & (self._own <= near)) or self._pick(theirs)
        halves = [{origin: GROUND} if origin else {}, {place: LIGHT} if place else {}]
        return self._rng.choice(halves) if self._rng.fraction() < 0.2 else halves[0] | halves[1]

    def shift_light(self) -> _Edit:
        """Move a light a little towards the loser, or now and then hand one over."""
        if self._rng.fraction() < 0.4 or not (origin := self._pick(self._lights)):
            return self.hand_over_light()
        near = self._level.grid.box.distances_from(origin) <= 4
        place = self._pick(self._roomy & near & (self._lead > self._lead.flat[self._index(origin)]))
        return {origin: GROUND, place: LIGHT} if place else self.hand_over_light()

    def change_rock(self) -> _Edit:
        """Put a rock in the winner's way, beside another if it can be, or clear the loser's way."""
        grid = self._level.grid
        rocks = grid.codes == OBSTACLE
        in_the_way = self._ground & (self._lead < 0) & (self._other <= 5)
        clearable = rocks & self._unlocked & dilate((self._lead > 0) & (self._own <= 5))

        def guess() -> _Edit:
            if self._rng.fraction() < 0.4 and (rock := self._pick(clearable)):
                return {rock: GROUND}
            field = self._pick(in_the_way & dilate(rocks)) or self._pick(in_the_way)
            return {field: OBSTACLE} if field else {}

        return self._best_guess(guess)

    def move_start(self) -> _Edit:
        """Move either start by a few steps."""
        seat = self._rng.choice((0, 1))
        start, reach = self._level.grid.starts[seat], self._rng.choice((1, 2, 3, 5))
        if not (start and self._unlocked.flat[self._index(start)]):
            return {}
        near = self._ground & ((self._own if seat == self._loser else self._other) <= reach)
        return self._best_guess(lambda: {at: STARTS[seat]} if (at := self._pick(near)) else {})

    def _best_guess(self, guess: Callable[[], _Edit]) -> _Edit:
        edits = [guess() for _ in range(self._rng.choice((_GUESSES // 3, _GUESSES)))]
        return max(
            edits, key=lambda edit: _lights_in_reach(_painted(self._level, edit), self._loser)
        )

    def _index(self, field: Field) -> int:
        return self._level.grid.box.index(field)

    def _pick(self, mask: Mask) -> Field | None:
        indices = np.flatnonzero(mask).tolist()
        return self._level.grid.box.field(self._rng.choice(indices)) if indices else None
