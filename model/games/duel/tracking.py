"""Where the opponent may be and may go next, estimated from views alone."""

from collections.abc import Sequence

import numpy as np

from model.games.duel.hexes import Field, Floats, Mask, dilate, distance
from model.games.duel.orders import LegalOrders
from model.games.duel.sight import clear_from
from model.games.duel.state import FLOOR, GLOWS, SEEN, DuelView

_MAX_GLOW_FIELDS = 12  # lit fields that are weighed; a larger glow says little more


class OpponentTracker:
    """Holds in `chances`, for each index, the probability that the opponent stands there."""

    def __init__(self, view: DuelView) -> None:
        assert view.seat is not None
        self.chances: Floats = np.zeros(len(view.chart))
        self.estimated_range = view.options.range_at(view.options.points_at_start[1 - view.seat])
        self.step_weights = [1.0, 5.0, 2.0]  # how often they were seen to move 0, 1 and 2 fields
        self._last_seen: Field | None = None

    def observe(self, orders: LegalOrders, surely_in_sight: Mask) -> None:
        """Update the probabilities from a new round's view. Call it once a round."""
        view, box = orders.view, orders.box
        assert view.seat is not None
        other, glow = view.figures[1 - view.seat], view.flag_mask(GLOWS[1 - view.seat])
        if other:
            if self._last_seen:
                self.step_weights[min(2, distance(self._last_seen, other.at))] += 1
            self.estimated_range = max(
                1, int(box.distances_from(other.at).ravel()[glow].max(initial=0))
            )
            self.chances = np.zeros(len(view.chart))
            self.chances[box.index(other.at)] = 1
        else:
            likelihoods = self._likelihoods(orders, surely_in_sight, glow)
            # A little everywhere, so that the tracker can recover from a wrong guess.
            chances = (self.predict(orders, (1, 2, 5)) + 1e-4 / likelihoods.size) * likelihoods
            self.chances = chances / max(chances.sum(), 1e-300)
        self._last_seen = other.at if other else None

    def predict(self, orders: LegalOrders, step_weights: Sequence[float]) -> Floats:
        """Return the probabilities a round later, given the weights of no, one and two steps."""
        free, offsets = ~np.frombuffer(orders.obstacles, bool), orders.box.neighbour_offsets
        stride = orders.box.stride

        def around(values: Floats) -> Floats:
            total, end = np.zeros(values.size), values.size - stride
            for offset in offsets:
                total[stride:end] += values[stride + offset : end + offset]
            return total

        exits = np.maximum(around(free.astype(float)), 1)
        one = around(self.chances / exits) * free
        two = around(one / exits) * free
        none_weight, one_weight, two_weight = step_weights
        total = self.chances * free * none_weight + one * one_weight + two * two_weight
        return np.asarray(total / sum(step_weights))

    def _likelihoods(self, orders: LegalOrders, surely_in_sight: Mask, glow: Mask) -> Floats:
        """Return how well each field would explain the opponent's glow, and their being unseen."""
        view, box = orders.view, orders.box
        possible = ~np.frombuffer(orders.obstacles, bool) & ~surely_in_sight & ~view.flag_mask(SEEN)
        # An unknown field counts half, since it may be rock.
        weights: Floats = possible * np.where(view.flag_mask(FLOOR), 1.0, 0.5)
        dark = (view.flag_mask(SEEN) & ~glow).reshape(box.shape)
        weights[dilate(dark).ravel()] = 0  # a player always lights the neighbouring fields
        lit = np.flatnonzero(glow).tolist()
        if not lit:
            return weights
        lit = lit[:: -(-len(lit) // _MAX_GLOW_FIELDS)]
        furthest = np.max([box.distances_from(box.field(index)).ravel() for index in lit], axis=0)
        weights *= 0.15 ** np.maximum(furthest - self.estimated_range, 0).clip(0, 30)
        for index in (lit[0], lit[-1]):
            if not orders.obstacles[index]:
                weights *= clear_from(box, orders.obstacles, box.field(index))
        return weights


def likeliest(chances: Floats, max_count: int, min_chance: float) -> dict[int, float]:
    """Return the likeliest indices with their chances, the likeliest first."""
    found = np.flatnonzero(chances >= min_chance)
    found = found[np.argsort(-chances[found].round(12), kind="stable")[:max_count]]
    return dict(zip(found.tolist(), chances[found].tolist(), strict=True))
