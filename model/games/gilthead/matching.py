"""Moves that lead to a table whose legs are each one colour, and whose rows each one shape."""

from model.games.gilthead.blocks import Block
from model.games.gilthead.level import LEGS
from model.games.gilthead.state import Build, Keep, ShopState


def matching_leg(shop: ShopState, block: Block) -> int | None:
    """Return a leg on which an ordinary block would match both its leg and its row, if any.

    The first block of a leg or a row decides it, and must differ from those of the others.
    """
    size, colour = block[0], block[1]
    colours = [leg[0][1] for leg in shop.legs if leg]
    sizes = _row_sizes(shop)
    for number, leg in enumerate(shop.legs):
        fits_leg = leg[0][1] == colour if leg else colour not in colours
        fits_row = sizes[len(leg)] == size if len(leg) < len(sizes) else size not in sizes
        if fits_leg and fits_row and len(leg) < shop.blueprint.height:
            return number
    return None


def matching_move(shop: ShopState, source: str, number: int) -> Build | Keep | None:
    """Return what to do with a block of the river or the workbench: build, keep, or nothing."""
    if source == "bench":
        block = shop.bench[number]
        leg = matching_leg(shop, block) if block else None
        return None if leg is None else Build("bench", number, leg)
    if not (raft := shop.find_raft(number)):
        return None
    if (leg := matching_leg(shop, raft.blocks[0])) is not None:
        return Build("river", number, leg)
    if None in shop.bench and _is_needed_later(shop, raft.blocks[0]):
        return Keep("river", number, shop.bench.index(None))
    return None


def _row_sizes(shop: ShopState) -> list[str]:
    """Return the size of each row that has been begun, from the bottom."""
    sizes: list[str] = []
    heights = [0] * LEGS
    for leg in shop.placed:
        if heights[leg] == len(sizes):
            sizes.append(shop.legs[leg][heights[leg]][0])
        heights[leg] += 1
    return sizes


def _is_needed_later(shop: ShopState, block: Block) -> bool:
    size, colour, sizes = block[0], block[1], _row_sizes(shop)
    own_legs = [leg for leg in shop.legs if leg and leg[0][1] == colour]
    has_new_row = size not in sizes and len(sizes) < shop.blueprint.height
    return block not in shop.bench and any(
        has_new_row or size in sizes[len(leg) :]
        for leg in own_legs or [leg for leg in shop.legs if not leg]
    )
