"""The three bots. Like people, they get views and nothing else."""

import numpy as np

from model.dice import Dice
from model.duel.gunnery import best_shot, danger
from model.duel.hexes import Field, distance
from model.duel.lines import is_clear
from model.duel.orders import Orders, Steps
from model.duel.scouting import Scout, progress_of, steps_left, surely_in_sight
from model.duel.state import FLOOR, GLOWS, LIGHT_SHOWS, Order, View
from model.duel.tracking import Tracker, likeliest
from model.game import Progress, unwatched


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose(self, view: View, progress: Progress = unwatched) -> Order:
        return self._dice.choice(Orders(view))


class CasualBot:
    """Makes for the nearest light, and shoots at where the other is now or into his glow."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)
        self._scout: Scout | None = None

    def choose(self, view: View, progress: Progress = unwatched) -> Order:
        dice, orders = self._dice, Orders(view)
        scout = self._scout = self._scout or Scout(view, dice)
        scout.look(view, view.marked(GLOWS[view.seat or 0]))
        left = steps_left(orders, scout.goal(orders, lambda light, steps: -steps))

        def appeal(steps: Steps) -> float:
            return progress_of(orders, left, steps) + 1.3 * dice.fraction()

        if mark := self._mark(view):
            for steps in sorted(filter(orders.may_shoot_after, orders.moves), key=appeal)[::-1]:
                end = orders.end_of(steps)
                if end != mark and is_clear(view.box, orders.obstacles, end, mark):
                    return Order(steps, mark)
        return Order(max(orders.moves, key=appeal))

    def _mark(self, view: View) -> Field | None:
        assert view.seat is not None
        if other := view.figures[1 - view.seat]:
            return other.at if self._dice.fraction() < 0.8 else None
        glow = np.flatnonzero(view.marked(GLOWS[1 - view.seat]) & view.marked(FLOOR)).tolist()
        shoots = glow and self._dice.fraction() < 0.4
        return view.box.field(self._dice.choice(glow)) if shoots else None


class StrongBot:
    """Weighs each move: lights and progress, its best shot, and the risk of being hit.

    The weights are in points.
    """

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)
        self._memory: tuple[Scout, Tracker] | None = None
        self._round = -1

    def choose(self, view: View, progress: Progress = unwatched) -> Order:
        assert view.seat is not None
        orders, box = Orders(view), view.box
        scout, tracker = self._memory = self._memory or (Scout(view, self._dice), Tracker(view))
        if view.round != self._round:  # after a pause it is asked again
            self._round, in_sight = view.round, surely_in_sight(view)
            scout.look(view, in_sight)
            tracker.look(orders, in_sight)

        other = view.figures[1 - view.seat]
        ends = likeliest(
            tracker.after_moving(orders, tracker.habits if other else (1, 3, 4)), 19, 0.01
        )
        stands = likeliest(tracker.after_moving(orders, (1, 6, 0)), 7, 0.03)
        risks = danger(orders, stands)
        alert = 0.85 if other else 0.25  # that he shoots this way
        hurt = _loss(view.me.points or 0)
        prize = _loss(1 if tracker.his_range == 1 else 3)
        left = steps_left(orders, self._goal(orders, scout, tracker))
        shots: dict[Field, tuple[float, Field | None]] = {}

        def weigh(steps: Steps) -> tuple[float, Order]:
            end, target = orders.end_of(steps), None
            lights = sum(bool(view.chart[box.index(step)] & LIGHT_SHOWS) for step in set(steps))
            worth = lights * 0.5 * hurt + 0.16 * progress_of(orders, left, steps)
            worth -= hurt * alert * risks.get(box.index(end), 0)
            if other and other.at in steps:
                worth -= 1  # he may well stay, and be bounced off
            if ends and orders.may_shoot_after(steps):
                if end not in shots:
                    shots[end] = best_shot(orders, end, ends)
                chance, target = shots[end]
                worth += prize * chance
            return worth + 0.12 * self._dice.fraction(), Order(steps, target)

        return max(map(weigh, orders.moves), key=lambda weighed: weighed[0])[1]

    def _goal(self, orders: Orders, scout: Scout, tracker: Tracker) -> int:
        view, box = orders.view, orders.box
        likely = next(iter(likeliest(tracker.chances, 1, 0.04)), None)
        if likely is not None and not scout.lights and (view.me.points or 0) > 1:
            return likely

        def worth(light: int, steps: int) -> float:
            lost = likely is not None and distance(box.field(likely), box.field(light)) < steps - 1
            return -steps - 4 * lost + 2.5 * scout.taste_for(light)

        return scout.goal(orders, worth)


def _loss(points: int) -> float:
    """What a hit costs a player: the last point is the whole duel."""
    return {1: 4.0, 2: 1.6}.get(points, 1.1)
