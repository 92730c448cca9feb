"""What comes down the river, and how it drifts (G5, G6, G18)."""

from collections.abc import Sequence
from functools import lru_cache

from model.core.level import Value
from model.core.rng import Rng
from model.games.gilthead.blocks import CEDAR, COLOURS, FISH, SIZES, Block, is_ordinary
from model.games.gilthead.level import GiltheadLevel

TICK_SECONDS = 0.05
RAFT_WIDTH, VISIBLE_RAFTS = 60_000, 5  # the width is large so that positions can be whole numbers
_LAST_PLACE = (VISIBLE_RAFTS - 1) * RAFT_WIDTH  # where the first raft is in a full river
_CATCH_UP_FACTOR, RUSH_FACTOR = 6, 3  # multiply the speed: to close a gap, and while Space is held


class Raft(Value, frozen=True):
    """One thing afloat in the river: a block, or a box of two or three."""

    number: int  # identifies it: rafts are numbered in the order of their launch
    blocks: tuple[Block, ...]


River = tuple[tuple[int, Raft], ...]  # (left edge, raft), the furthest downstream first


def pace_of(level: GiltheadLevel, rushing: bool) -> int:
    """Return how far a raft drifts in one tick, when it has nothing to catch up."""
    return round(RAFT_WIDTH * TICK_SECONDS / level.seconds) * (RUSH_FACTOR if rushing else 1)


def is_full(river: River) -> bool:
    """Return whether the first raft has got to the far end, as it does a moment after the start."""
    return bool(river) and river[0][0] >= _LAST_PLACE


def advance_rafts(edges: list[int], pace: int, most: int) -> int:
    """Move the rafts' left `edges` on, in place, and return by how many ticks: 1 to `most`.

    The first raft hurries until the river is full, and the others hurry until they catch up. It
    stops at the first tick at which a raft may have left the river, or there may be room for one.
    """
    if not edges:
        return 1
    first, hurried = edges[0], _CATCH_UP_FACTOR * pace
    if first + pace >= _LAST_PLACE:
        is_packed = first - edges[-1] == RAFT_WIDTH * (len(edges) - 1)
        until_gone = -((first - VISIBLE_RAFTS * RAFT_WIDTH) // pace)
        until_room = -edges[-1] // (pace if is_packed else hurried) + 1
        ticks = max(1, min(most, until_gone, until_room))
        limit = first + ticks * pace
    else:
        ticks = max(1, min(most, (_LAST_PLACE - first) // hurried, -edges[-1] // hurried + 1))
        limit = _LAST_PLACE
    for number, edge in enumerate(edges):
        edge += ticks * hurried
        edges[number] = limit = edge if edge < limit else limit
        limit -= RAFT_WIDTH
    return ticks


@lru_cache(maxsize=8)
def _lots(weights: tuple[int, ...]) -> list[int]:
    """Return each index as many times as its weight."""
    return [number for number, weight in enumerate(weights) for _ in range(weight)]


def full_bag(level: GiltheadLevel) -> list[Block]:
    """Return one of each ordinary block that can come, with cedar and fish in proportion."""
    sizes = [size for size in SIZES if level.shapes[size - 1]]
    blocks = [
        f"{s}{c}" for s in sizes for c, weight in zip(COLOURS, level.colours, strict=True) if weight
    ]
    if not level.ordinary_percent:
        blocks = []
    per_percent = len(blocks) / level.ordinary_percent if blocks else 0.1
    shares = ((CEDAR, level.cedar), (FISH, level.fish))
    return blocks + [
        wild for wild, share in shares if share for _ in range(max(1, round(share * per_percent)))
    ]


class RaftGenerator:
    """Makes the rafts that enter the river. It advances the `rng` and changes the `bag` given.

    The bag is used only when the river is drawn from a set. It is refilled with the set, less the
    blocks on `bench`.
    """

    def __init__(
        self, level: GiltheadLevel, rng: Rng, bag: list[Block], bench: Sequence[Block | None]
    ) -> None:
        self._level, self._rng, self._bag, self._bench = level, rng, bag, bench

    def make_raft(self, number: int) -> Raft:
        level, rng = self._level, self._rng
        if level.river_list:
            return Raft(number, (level.river_list[number % len(level.river_list)],))
        blocks = [self._draw_block()]
        if 100 * rng.fraction() < level.boxes:
            blocks += [self._draw_block() for _ in range(rng.choice((1, 2)))]
            if level.box_kind != "random" and (first := next(filter(is_ordinary, blocks), None)):
                at = 1 if level.box_kind == "one colour" else 0  # the character that they share
                blocks = [b[:at] + first[at] + b[at + 1 :] if is_ordinary(b) else b for b in blocks]
        return Raft(number, tuple(blocks))

    def _draw_block(self) -> Block:
        level, rng = self._level, self._rng
        if level.river == "set":
            block = self._draw_from_bag()
        elif (
            share := rng.fraction() * max(100, level.cedar + level.fish)
        ) < level.cedar + level.fish:
            block = CEDAR if share < level.cedar else FISH
        else:
            size = rng.choice(_lots(level.shapes)) + 1
            block = f"{size}{COLOURS[rng.choice(_lots(level.colours))]}"
        knotted = is_ordinary(block) and 100 * rng.fraction() < level.knots
        return block + "k" if knotted else block

    def _draw_from_bag(self) -> Block:
        if not self._bag:
            self._bag += full_bag(self._level)
            for block in filter(None, self._bench):
                if block[:2] in self._bag and len(self._bag) > 1:  # the river must not run dry
                    self._bag.remove(block[:2])
        return self._bag.pop(self._rng.choice(range(len(self._bag))))
