"""The three Corydoras bots.

A view does not reveal the pieces still to come, so the strong bot simulates random ones.
"""

import math
from functools import partial
from itertools import islice

from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.corydoras.clears import (
    Swap,
    apply_swap,
    clearing_swaps,
    find_runs,
    legal_swaps,
    score_run,
)
from model.games.corydoras.dealing import random_pieces
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.state import Action, CorydorasView, swap_to_action
from model.games.corydoras.waves import resolve_chain

_LOOKAHEAD_WAVES = 6  # later waves are mostly luck
# The strong bot's elimination heats: how many swaps enter each (None is all), and how many times
# each of them is simulated there.
_HEATS = ((None, 2), (6, 4), (3, 8))


def first_wave_points(board: str, seat: int, swap: Swap) -> int:
    """Return the points of a swap's first wave, the only wave that does not depend on luck."""
    runs = find_runs(apply_swap(board, swap))
    return len(runs) * sum(score_run(run, seat).points for run in runs)


def simulate_swap(
    level: CorydorasLevel,
    board: str,
    seat: int,
    swap: Swap,
    rng: Rng,
    max_waves: int = _LOOKAHEAD_WAVES,
) -> int:
    """Return the points of a swap's chain, with new pieces from `rng`, up to `max_waves` waves."""
    waves = resolve_chain(
        apply_swap(board, swap), seat, level.chain_cap, partial(random_pieces, level, rng)
    )
    return sum(wave.points for wave in islice(waves, max_waves))


class RandomBot:
    """Swaps any two neighbours in its quarter, whether or not that makes a clear."""

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)

    def choose(self, view: CorydorasView, progress: Progress = no_progress) -> Action:
        assert view.seat is not None
        return swap_to_action(self._choose_swap(view.public.level, view.public.board, view.seat))

    def _choose_swap(self, level: CorydorasLevel, board: str, seat: int) -> Swap:
        """Return the swap to play. The other bots override this; the default picks at random."""
        return self._rng.choice(legal_swaps(board, seat))


class CasualBot(RandomBot):
    """Picks three clearing swaps at random, and plays the one with the best first wave."""

    def _choose_swap(self, level: CorydorasLevel, board: str, seat: int) -> Swap:
        swaps = clearing_swaps(board, seat)
        return max(
            (self._rng.choice(swaps) for _ in range(3)), key=partial(first_wave_points, board, seat)
        )


class StrongBot(RandomBot):
    """Simulates each clearing swap with random new pieces, and the promising ones more often."""

    def _choose_swap(self, level: CorydorasLevel, board: str, seat: int) -> Swap:
        totals = dict.fromkeys(clearing_swaps(board, seat), 0.0)
        for count, tries in _HEATS:
            totals = dict(sorted(totals.items(), key=lambda each: -each[1])[:count])
            for seed in [self._rng.next_int() for _ in range(tries if len(totals) > 1 else 0)]:
                for swap in totals:
                    # The square root keeps one lucky chain from outweighing several sure ones.
                    totals[swap] += math.sqrt(simulate_swap(level, board, seat, swap, Rng(seed)))
        return max(totals, key=totals.__getitem__)
