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
    """Gives any legal order, each with the same chance."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose(self, view: View, progress: Progress = unwatched) -> Order:
        return self._dice.choice(Orders(view))


class CasualBot:
    """Heads for the nearest light, and shoots at the opponent's field or into their glow."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)
        self._scout: Scout | None = None

    def choose(self, view: View, progress: Progress = unwatched) -> Order:
        rng, orders = self._dice, Orders(view)
        navigator = self._scout = self._scout or Scout(view, rng)
        navigator.look(view, view.marked(GLOWS[view.seat or 0]))
        steps_away = steps_left(orders, navigator.goal(orders, lambda light, steps: -steps))

        def appeal(steps: Steps) -> float:
            return progress_of(orders, steps_away, steps) + 1.3 * rng.fraction()

        if target := self._mark(view):
            for steps in sorted(filter(orders.may_shoot_after, orders.moves), key=appeal)[::-1]:
                end = orders.end_of(steps)
                if end != target and is_clear(view.box, orders.obstacles, end, target):
                    return Order(steps, target)
        return Order(max(orders.moves, key=appeal))

    def _mark(self, view: View) -> Field | None:
        """Return the field to shoot at this round, or None to hold fire."""
        assert view.seat is not None
        if other := view.figures[1 - view.seat]:
            return other.at if self._dice.fraction() < 0.8 else None
        glow = np.flatnonzero(view.marked(GLOWS[1 - view.seat]) & view.marked(FLOOR)).tolist()
        shoots = glow and self._dice.fraction() < 0.4
        return view.box.field(self._dice.choice(glow)) if shoots else None


class StrongBot:
    """Scores each move by its lights, its progress, its best shot and the risk of being hit.

    The scores are in points.
    """

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)
        self._memory: tuple[Scout, Tracker] | None = None
        self._round = -1

    def choose(self, view: View, progress: Progress = unwatched) -> Order:
        assert view.seat is not None
        orders, box = Orders(view), view.box
        navigator, tracker = self._memory = self._memory or (Scout(view, self._dice), Tracker(view))
        if view.round != self._round:  # after a pause the bot is asked for the same round again
            self._round, in_sight = view.round, surely_in_sight(view)
            navigator.look(view, in_sight)
            tracker.look(orders, in_sight)

        other = view.figures[1 - view.seat]
        likely_ends = likeliest(
            tracker.after_moving(orders, tracker.habits if other else (1, 3, 4)), 19, 0.01
        )
        likely_origins = likeliest(tracker.after_moving(orders, (1, 6, 0)), 7, 0.03)
        risks = danger(orders, likely_origins)
        fire_chance = 0.85 if other else 0.25  # that the opponent shoots this way
        hit_cost = _loss(view.me.points or 0)
        hit_reward = _loss(1 if tracker.his_range == 1 else 3)
        steps_away = steps_left(orders, self._goal(orders, navigator, tracker))
        shots: dict[Field, tuple[float, Field | None]] = {}

        def weigh(steps: Steps) -> tuple[float, Order]:
            end, target = orders.end_of(steps), None
            lights = sum(bool(view.chart[box.index(step)] & LIGHT_SHOWS) for step in set(steps))
            worth = lights * 0.5 * hit_cost + 0.16 * progress_of(orders, steps_away, steps)
            worth -= hit_cost * fire_chance * risks.get(box.index(end), 0)
            if other and other.at in steps:
                worth -= 1  # the opponent may well stay there, and the bot would bounce off
            if likely_ends and orders.may_shoot_after(steps):
                if end not in shots:
                    shots[end] = best_shot(orders, end, likely_ends)
                chance, target = shots[end]
                worth += hit_reward * chance
            return worth + 0.12 * self._dice.fraction(), Order(steps, target)

        return max(map(weigh, orders.moves), key=lambda weighed: weighed[0])[1]

    def _goal(self, orders: Orders, navigator: Scout, tracker: Tracker) -> int:
        """Return the index to head for: the best light, or else the opponent's likeliest field."""
        view, box = orders.view, orders.box
        likely = next(iter(likeliest(tracker.chances, 1, 0.04)), None)
        if likely is not None and not navigator.lights and (view.me.points or 0) > 1:
            return likely

        def worth(light: int, steps: int) -> float:
            opponent_first = (
                likely is not None and distance(box.field(likely), box.field(light)) < steps - 1
            )
            return -steps - 4 * opponent_first + 2.5 * navigator.taste_for(light)

        return navigator.goal(orders, worth)


def _loss(points: int) -> float:
    """Return what a hit costs a player with these points. The last point is the whole duel."""
    return {1: 4.0, 2: 1.6}.get(points, 1.1)
