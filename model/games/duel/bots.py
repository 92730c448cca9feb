"""The three bots. Like people, they get views and nothing else."""

from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.duel.aiming import best_shot, hit_chances
from model.games.duel.hexes import Field, distance
from model.games.duel.lines import is_clear
from model.games.duel.navigation import Navigator, steps_gained, surely_in_sight
from model.games.duel.orders import LegalOrders, Steps
from model.games.duel.state import FLOOR, GLOWS, VISIBLE_LIGHT, DuelView, Order
from model.games.duel.tracking import OpponentTracker, likeliest

_WHIM = 1.3  # steps: how much the casual bot may like a move for no reason


class RandomBot:
    """Gives any legal order, each with the same chance."""

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)

    def choose(self, view: DuelView, progress: Progress = no_progress) -> Order:
        return self._rng.choice(LegalOrders(view))


class CasualBot:
    """Heads for the nearest light, and shoots at the opponent's field or into their glow."""

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)
        self._scout: Navigator | None = None

    def choose(self, view: DuelView, progress: Progress = no_progress) -> Order:
        orders = LegalOrders(view)
        navigator = self._scout = self._scout or Navigator(view, self._rng)
        navigator.observe(view, view.flag_mask(GLOWS[view.seat or 0]))
        gains = steps_gained(orders, navigator.choose_goal(orders, lambda light, steps: -steps))
        moves = list(zip(gains, orders.moves, strict=True))
        if target := self._choose_target(view):
            shooting = [each for each in moves if orders.can_shoot_after(each[1])]
            for _, steps in sorted(self._with_whims(shooting), reverse=True):
                end = orders.end_of(steps)
                if end != target and is_clear(view.box, orders.obstacles, end, target):
                    return Order(steps, target)
        least = max(gains) - _WHIM  # no whim can make up for more
        return Order(max(self._with_whims([each for each in moves if each[0] > least]))[1])

    def _with_whims(self, moves: list[tuple[int, Steps]]) -> list[tuple[float, Steps]]:
        """Return the moves with a little chance added to the steps that each gains."""
        return [(gain + _WHIM * self._rng.fraction(), steps) for gain, steps in moves]

    def _choose_target(self, view: DuelView) -> Field | None:
        """Return the field to shoot at this round, or None to hold fire."""
        assert view.seat is not None
        if other := view.figures[1 - view.seat]:
            return other.at if self._rng.fraction() < 0.8 else None
        glow = view.indices_with(GLOWS[1 - view.seat] | FLOOR)
        shoots = glow and self._rng.fraction() < 0.4
        return view.box.field(self._rng.choice(glow)) if shoots else None


class StrongBot:
    """Scores each move by its lights, its progress, its best shot and the risk of being hit.

    The scores are in points.
    """

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)
        self._memory: tuple[Navigator, OpponentTracker] | None = None
        self._round = -1

    def choose(self, view: DuelView, progress: Progress = no_progress) -> Order:
        assert view.seat is not None
        orders, box = LegalOrders(view), view.box
        navigator, tracker = self._memory = self._memory or (
            Navigator(view, self._rng),
            OpponentTracker(view),
        )
        if view.round != self._round:  # after a pause the bot is asked for the same round again
            self._round, in_sight = view.round, surely_in_sight(view)
            navigator.observe(view, in_sight)
            tracker.observe(orders, in_sight)

        other = view.figures[1 - view.seat]
        likely_ends = likeliest(
            tracker.predict(orders, tracker.step_weights if other else (1, 3, 4)), 19, 0.01
        )
        likely_origins = likeliest(tracker.predict(orders, (1, 6, 0)), 7, 0.03)
        risks = hit_chances(orders, likely_origins)
        fire_chance = 0.85 if other else 0.25  # that the opponent shoots this way
        hit_cost = _hit_cost(view.me.points or 0)
        hit_reward = _hit_cost(1 if tracker.estimated_range == 1 else 3)
        gains = steps_gained(orders, self._choose_goal(orders, navigator, tracker))
        shots: dict[Field, tuple[float, Field | None]] = {}

        def weigh(steps: Steps, gain: int) -> tuple[float, Order]:
            end, target = orders.end_of(steps), None
            lights = sum(bool(view.chart[box.index(step)] & VISIBLE_LIGHT) for step in set(steps))
            worth = lights * 0.5 * hit_cost + 0.16 * gain
            worth -= hit_cost * fire_chance * risks.get(box.index(end), 0)
            if other and other.at in steps:
                worth -= 1  # the opponent may well stay there, and the bot would bounce off
            if likely_ends and orders.can_shoot_after(steps):
                if end not in shots:
                    shots[end] = best_shot(orders, end, likely_ends)
                chance, target = shots[end]
                worth += hit_reward * chance
            return worth + 0.12 * self._rng.fraction(), Order(steps, target)

        return max(map(weigh, orders.moves, gains), key=lambda weighed: weighed[0])[1]

    def _choose_goal(
        self, orders: LegalOrders, navigator: Navigator, tracker: OpponentTracker
    ) -> int:
        """Return the index to head for: the best light, or else the opponent's likeliest field."""
        view, box = orders.view, orders.box
        likely = next(iter(likeliest(tracker.chances, 1, 0.04)), None)
        if likely is not None and not navigator.lights and (view.me.points or 0) > 1:
            return likely

        def worth(light: int, steps: int) -> float:
            opponent_first = (
                likely is not None and distance(box.field(likely), box.field(light)) < steps - 1
            )
            return -steps - 4 * opponent_first + 2.5 * navigator.preference_for(light)

        return navigator.choose_goal(orders, worth)


def _hit_cost(points: int) -> float:
    """Return what a hit costs a player with these points. The last point is the whole duel."""
    return {1: 4.0, 2: 1.6}.get(points, 1.1)
