"""A match cut into the steps of a replay: moves, rounds, or the ticks of its clock."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

from model.core.game import CLOCK
from model.core.match import Match


class Timeline:
    """Finds the state at any step of a match. Make a new one when the match has changed."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self.length = match.step
        if match.game.steps_are_ticks:
            ticks = (action if seat == CLOCK else 0 for seat, action in match.log)
            self._first_ticks = list(accumulate(ticks, initial=0))  # of each logged action
            # The number of whole actions, the tick and the state that were last looked up.
            self._latest_lookup: tuple[int, int, Any] = (0, 0, match.state_after(0))

    def state_at(self, step: int) -> Any:
        """Return the state after so many steps, even if that is inside a batch of ticks."""
        match, game = self._match, self._match.game
        if not game.steps_are_ticks:
            return match.state_after(step * game.actions_per_step)
        wanted = bisect_right(self._first_ticks, step) - 1
        # A replay moves forward a little at a time, so going on from the last lookup is quickest.
        count, tick, state = self._latest_lookup
        if step < tick or wanted > count + 2:
            count, tick, state = wanted, self._first_ticks[wanted], match.state_after(wanted)
        for seat, action in match.log[count:wanted]:
            count += 1
            if seat != CLOCK or self._first_ticks[count] > tick:
                action = self._first_ticks[count] - tick if seat == CLOCK else action
                state = state if game.outcome(state) else game.apply(state, seat, action)
            tick = self._first_ticks[count]
        if step > tick and not game.outcome(state):
            state = game.apply(state, CLOCK, step - tick)
        self._latest_lookup = wanted, step, state
        return state
