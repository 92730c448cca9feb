"""What comes down the river, and how it drifts (G5, G6)."""

from collections.abc import Sequence

from model.core.level import Value
from model.core.rng import Rng
from model.games.gilthead.blocks import CEDAR, COLOURS, FISH, SIZES, Block, is_ordinary
from model.games.gilthead.level import GiltheadLevel

TICK_SECONDS = 0.05
RAFT_WIDTH, VISIBLE_RAFTS = 60_000, 5  # the width is large so that positions can be whole numbers
_CATCH_UP_FACTOR, _RUSH_FACTOR = 6, 3  # multiply the speed: to close a gap, and while Space is held


class Raft(Value, frozen=True):
    """One thing afloat in the river: a block, or a box of two or three."""

    number: int  # identifies it: rafts are numbered in the order of their launch
    blocks: tuple[Block, ...]


River = tuple[tuple[int, Raft], ...]  # (left edge, raft), the furthest downstream first


def advance_rafts(level: GiltheadLevel, edges: list[int], rushing: bool) -> None:
    """Move the rafts' left `edges` on by one tick, in place.

    The first raft hurries until the river is full, and the others hurry until they catch up.
    """
    pace = round(RAFT_WIDTH * TICK_SECONDS / level.seconds) * (_RUSH_FACTOR if rushing else 1)
    limit = max(edges[0] + pace, (VISIBLE_RAFTS - 1) * RAFT_WIDTH) if edges else 0
    for number, edge in enumerate(edges):
        edges[number] = min(edge + _CATCH_UP_FACTOR * pace, limit)
        limit = edges[number] - RAFT_WIDTH


def _weighted_index(weights: Sequence[int], rng: Rng) -> int:
    return rng.choice([number for number, weight in enumerate(weights) for _ in range(weight)])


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
        self, level: GiltheadLevel, rng: Rng, bag: list[Block], bench: Sequence[Block]
    ) -> None:
        self._level, self._rng, self._bag, self._bench = level, rng, bag, bench

    def make_raft(self, number: int) -> Raft:
        level, rng = self._level, self._rng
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
            size = _weighted_index(level.shapes, rng) + 1
            block = f"{size}{COLOURS[_weighted_index(level.colours, rng)]}"
        knotted = is_ordinary(block) and 100 * rng.fraction() < level.knots
        return block + "k" if knotted else block

    def _draw_from_bag(self) -> Block:
        if not self._bag:
            self._bag += full_bag(self._level)
            for block in self._bench:
                if block[:2] in self._bag and len(self._bag) > 1:  # the river must not run dry
                    self._bag.remove(block[:2])
        return self._bag.pop(self._rng.choice(range(len(self._bag))))
