"""The three Corydoras bots.

A view does not reveal the pieces still to come, so the strong bot simulates random ones.
"""

import math
from functools import partial
from itertools import islice

from model.corydoras.clears import Swap, clearing_swaps, runs_in, scored, swapped, swaps_of
from model.corydoras.dealing import new_piece
from model.corydoras.level import Yard
from model.corydoras.rules import Action, View, action_of
from model.corydoras.waves import waves_of
from model.dice import Dice
from model.game import Progress, unwatched

_HORIZON = 6  # waves; what follows them is mostly luck
# The strong bot's elimination heats: how many swaps enter each (None is all), and how many times
# each of them is simulated there.
_HEATS = ((None, 2), (6, 4), (3, 8))


def first_wave(board: str, seat: int, swap: Swap) -> int:
    """Return the points of a swap's first wave, the only wave that does not depend on luck."""
    runs = runs_in(swapped(board, swap))
    return len(runs) * sum(scored(run, seat).points for run in runs)


def imagined(
    level: Yard, board: str, seat: int, swap: Swap, rng: Dice, max_waves: int = _HORIZON
) -> int:
    """Return the points of a swap's chain, with new pieces from `rng`, up to `max_waves` waves."""
    waves = waves_of(swapped(board, swap), seat, level.chain_cap, partial(new_piece, level, rng))
    return sum(wave.points for wave in islice(waves, max_waves))


class RandomBot:
    """Swaps any two neighbours in its quarter, whether or not that makes a clear."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose(self, view: View, progress: Progress = unwatched) -> Action:
        assert view.seat is not None
        return action_of(self._swap(view.round.level, view.round.board, view.seat))

    def _swap(self, level: Yard, board: str, seat: int) -> Swap:
        """Return the swap to play. The other bots override this; the default picks at random."""
        return self._dice.choice(swaps_of(board, seat))


class CasualBot(RandomBot):
    """Picks three clearing swaps at random, and plays the one with the best first wave."""

    def _swap(self, level: Yard, board: str, seat: int) -> Swap:
        swaps = clearing_swaps(board, seat)
        return max(
            (self._dice.choice(swaps) for _ in range(3)), key=partial(first_wave, board, seat)
        )


class StrongBot(RandomBot):
    """Simulates each clearing swap with random new pieces, and the promising ones more often."""

    def _swap(self, level: Yard, board: str, seat: int) -> Swap:
        totals = dict.fromkeys(clearing_swaps(board, seat), 0.0)
        for count, tries in _HEATS:
            totals = dict(sorted(totals.items(), key=lambda each: -each[1])[:count])
            for seed in [self._dice.roll() for _ in range(tries if len(totals) > 1 else 0)]:
                for swap in totals:
                    # The square root keeps one lucky chain from outweighing several sure ones.
                    totals[swap] += math.sqrt(imagined(level, board, seat, swap, Dice(seed)))
        return max(totals, key=totals.__getitem__)
