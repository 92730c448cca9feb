"""What comes down the river, and how it drifts (G5, G6)."""

from collections.abc import Sequence

from model.dice import Dice
from model.gilthead.blocks import CEDAR, COLOURS, FISH, SIZES, Block, is_ordinary
from model.gilthead.level import Workshop
from model.level import Value

TICK = 0.05
PLACE, PLACES = 60_000, 5  # the width is large so that positions can be whole numbers
_HURRY, _RUSH = 6, 3  # multiply the speed: to close a gap, and while Space is held


class Raft(Value, frozen=True):
    """One thing afloat in the river: a block, or a box of two or three."""

    number: int  # identifies it: rafts are numbered in the order of their launch
    blocks: tuple[Block, ...]


Afloat = tuple[tuple[int, Raft], ...]  # (left edge, raft), the furthest downstream first


def drifted(level: Workshop, edges: list[int], rushing: bool) -> None:
    """Move the rafts' left `edges` on by one tick, in place.

    The first raft hurries until the river is full, and the others hurry until they catch up.
    """
    pace = round(PLACE * TICK / level.seconds) * (_RUSH if rushing else 1)
    limit = max(edges[0] + pace, (PLACES - 1) * PLACE) if edges else 0
    for number, edge in enumerate(edges):
        edges[number] = min(edge + _HURRY * pace, limit)
        limit = edges[number] - PLACE


def _weighted(weights: Sequence[int], rng: Dice) -> int:
    return rng.choice([number for number, weight in enumerate(weights) for _ in range(weight)])


def set_of(level: Workshop) -> list[Block]:
    """Return one of each ordinary block that can come, with cedar and fish in proportion."""
    sizes = [size for size in SIZES if level.shapes[size - 1]]
    blocks = [
        f"{s}{c}" for s in sizes for c, weight in zip(COLOURS, level.colours, strict=True) if weight
    ]
    if not level.ordinary:
        blocks = []
    per_percent = len(blocks) / level.ordinary if blocks else 0.1
    shares = ((CEDAR, level.cedar), (FISH, level.fish))
    return blocks + [
        wild for wild, share in shares if share for _ in range(max(1, round(share * per_percent)))
    ]


class Source:
    """Makes the rafts that enter the river. It advances the `rng` and changes the `bag` given.

    The bag is used only when the river is drawn from a set. It is refilled with the set, less the
    blocks on `bench`.
    """

    def __init__(
        self, level: Workshop, rng: Dice, bag: list[Block], bench: Sequence[Block]
    ) -> None:
        self._level, self._dice, self._bag, self._bench = level, rng, bag, bench

    def raft(self, number: int) -> Raft:
        level, rng = self._level, self._dice
        blocks = [self._block()]
        if 100 * rng.fraction() < level.boxes:
            blocks += [self._block() for _ in range(rng.choice((1, 2)))]
            if level.box_kind != "random" and (first := next(filter(is_ordinary, blocks), None)):
                at = 1 if level.box_kind == "one colour" else 0  # the character that they share
                blocks = [b[:at] + first[at] + b[at + 1 :] if is_ordinary(b) else b for b in blocks]
        return Raft(number, tuple(blocks))

    def _block(self) -> Block:
        level, rng = self._level, self._dice
        if level.river == "set":
            block = self._from_the_bag()
        elif (
            share := rng.fraction() * max(100, level.cedar + level.fish)
        ) < level.cedar + level.fish:
            block = CEDAR if share < level.cedar else FISH
        else:
            block = f"{_weighted(level.shapes, rng) + 1}{COLOURS[_weighted(level.colours, rng)]}"
        knotted = is_ordinary(block) and 100 * rng.fraction() < level.knots
        return block + "k" if knotted else block

    def _from_the_bag(self) -> Block:
        if not self._bag:
            self._bag += set_of(self._level)
            for block in self._bench:
                if block[:2] in self._bag and len(self._bag) > 1:  # the river must not run dry
                    self._bag.remove(block[:2])
        return self._bag.pop(self._dice.choice(range(len(self._bag))))
