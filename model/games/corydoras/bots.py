"""The three Corydoras bots.

A view does not reveal what chance will bring, so the strong bot simulates random new pieces.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from model.core.errors import SearchAbandoned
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
from model.games.corydoras.dealing import PieceSupply
from model.games.corydoras.preview import preview_swap
from model.games.corydoras.solver import solve_from
from model.games.corydoras.state import Action, CorydorasView, PublicState, swap_to_action
from model.games.corydoras.tracking import marks_after
from model.games.corydoras.waves import Wave, resolve_chain

_LOOKAHEAD_WAVES = 6  # later waves are mostly luck
# The strong bot's elimination heats: how many swaps enter each (None is all), and how many times
# each of them is simulated there.
_HEATS = ((None, 2), (6, 4), (3, 8))
_MARK_WORTH = 10  # of clearing a marked piece, against the square root of points


def first_wave_points(board: str, seat: int, swap: Swap) -> int:
    """Return the points of a swap's first wave, the only wave that does not depend on luck."""
    runs = find_runs(apply_swap(board, swap))
    return len(runs) * sum(score_run(run, seat).points for run in runs)


def simulate_swap(
    public: PublicState, seat: int, swap: Swap, rng: Rng, max_waves: int = _LOOKAHEAD_WAVES
) -> list[Wave]:
    """Return a swap's chain, up to `max_waves` waves. Any chance comes from `rng`."""
    level, board = public.level, apply_swap(public.board, swap)
    draw = PieceSupply(level, rng, public.entered).draw
    return list(islice(resolve_chain(board, seat, level.chain_cap, draw), max_waves))


def _marks_cleared(public: PublicState, swap: Swap, waves: Sequence[Wave]) -> int:
    return len(public.marks) - len(marks_after(public.marks, swap, waves)) if public.marks else 0


class RandomBot:
    """Swaps any two neighbours in its quarter, whether or not that makes a clear."""

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)

    def choose(self, view: CorydorasView, progress: Progress = no_progress) -> Action:
        assert view.seat is not None
        return swap_to_action(self._choose_swap(view.public, view.seat, progress))

    def _choose_swap(self, public: PublicState, seat: int, progress: Progress) -> Swap:
        """Return the swap to play. The other bots override this; the default picks at random."""
        return self._rng.choice(legal_swaps(public.board, seat))


class CasualBot(RandomBot):
    """Picks three clearing swaps at random, and plays the one with the best first wave.

    If pieces are marked, it goes by how many of them the swap's preview clears.
    """

    def _choose_swap(self, public: PublicState, seat: int, progress: Progress) -> Swap:
        def worth(swap: Swap) -> int:
            if public.marks:
                return preview_swap(public, seat, swap).marks_cleared
            return first_wave_points(public.board, seat, swap)

        swaps = clearing_swaps(public.board, seat)
        return max((self._rng.choice(swaps) for _ in range(3)), key=worth)


class StrongBot(RandomBot):
    """Solves a puzzle. Otherwise it simulates each clearing swap, and promising ones more often."""

    def _choose_swap(self, public: PublicState, seat: int, progress: Progress) -> Swap:
        if public.level.is_puzzle and public.level.has_goal:
            with suppress(SearchAbandoned):
                if solutions := solve_from(public, progress).solutions:
                    return solutions[0][0]
        totals = dict.fromkeys(clearing_swaps(public.board, seat), 0.0)
        for count, tries in _HEATS:
            totals = dict(sorted(totals.items(), key=lambda each: -each[1])[:count])
            for seed in [self._rng.next_int() for _ in range(tries if len(totals) > 1 else 0)]:
                for swap in totals:
                    waves = simulate_swap(public, seat, swap, Rng(seed))
                    # The square root keeps one lucky chain from outweighing several sure ones.
                    totals[swap] += math.sqrt(sum(wave.points for wave in waves))
                    totals[swap] += _MARK_WORTH * _marks_cleared(public, swap, waves)
        return max(totals, key=totals.__getitem__)
