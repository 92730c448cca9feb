"""The three bots. A view holds nothing of the pieces to come, so `strong` imagines its own."""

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
_HEATS = ((None, 2), (6, 4), (3, 8))  # how many swaps go on to each heat, and the tries in it


def first_wave(board: str, seat: int, swap: Swap) -> int:
    """What is certain of a swap."""
    runs = runs_in(swapped(board, swap))
    return len(runs) * sum(scored(run, seat).points for run in runs)


def imagined(
    level: Yard, board: str, seat: int, swap: Swap, dice: Dice, most: int = _HORIZON
) -> int:
    waves = waves_of(swapped(board, swap), seat, level.chain_cap, partial(new_piece, level, dice))
    return sum(wave.points for wave in islice(waves, most))


class RandomBot:
    """Any two neighbours, whether or not they clear."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose(self, view: View, progress: Progress = unwatched) -> Action:
        assert view.seat is not None
        return action_of(self._swap(view.round.level, view.round.board, view.seat))

    def _swap(self, level: Yard, board: str, seat: int) -> Swap:
        return self._dice.choice(swaps_of(board, seat))


class CasualBot(RandomBot):
    """The best first wave of the three clearing swaps that it happens to notice."""

    def _swap(self, level: Yard, board: str, seat: int) -> Swap:
        swaps = clearing_swaps(board, seat)
        return max(
            (self._dice.choice(swaps) for _ in range(3)), key=partial(first_wave, board, seat)
        )


class StrongBot(RandomBot):
    """Plays each clearing swap out with imagined pieces, and the promising ones more often."""

    def _swap(self, level: Yard, board: str, seat: int) -> Swap:
        totals = dict.fromkeys(clearing_swaps(board, seat), 0.0)
        for count, tries in _HEATS:
            totals = dict(sorted(totals.items(), key=lambda each: -each[1])[:count])
            for seed in [self._dice.roll() for _ in range(tries * (len(totals) > 1))]:
                for swap in totals:
                    # A root, so that one lucky chain does not outweigh several sure ones.
                    totals[swap] += math.sqrt(imagined(level, board, seat, swap, Dice(seed)))
        return max(totals, key=totals.__getitem__)
