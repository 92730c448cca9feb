"""The rules of Gilthead: the player's moves, and the passing of time (G4 to G10, G18)."""

from typing import TypeVar

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.rng import Rng
from model.games.gilthead.blocks import Block
from model.games.gilthead.level import BENCH_SLOTS, LEGS, GiltheadLevel
from model.games.gilthead.patterns import rows_of, with_block
from model.games.gilthead.rat import choose_block_to_gnaw
from model.games.gilthead.river import (
    RAFT_WIDTH,
    VISIBLE_RAFTS,
    Raft,
    RaftGenerator,
    advance_rafts,
    pace_of,
)
from model.games.gilthead.scoring import RULES_VERSION, score_table
from model.games.gilthead.state import (
    BONUS_TICKS,
    LANDING_TICKS,
    RESULT_TICKS,
    TICKS_PER_SECOND,
    Action,
    Build,
    Change,
    GiltheadState,
    Hold,
    Keep,
    Next,
    PlayerAction,
    Rush,
    ShopState,
    rat_ticks,
)

T = TypeVar("T")
_QUICK_TICKS = 5 * TICKS_PER_SECOND // 2  # for each block of a table that counts as quick work


def start(level: GiltheadLevel, seed: int, rules: int = RULES_VERSION) -> GiltheadState:
    """Return the first state. Raises `Refused` if the river's mix has no shape or no colour."""
    if level.is_dry:
        raise Refused("the river needs a shape and a colour")
    bench = (*level.bench, *[None] * (BENCH_SLOTS - len(level.bench)))
    shop = _begin_table(ShopState(level, bench=bench, rules=rules))
    return GiltheadState(shop, Rng(seed).next_int())


def _begin_table(shop: ShopState) -> ShopState:
    """Put the blueprint's own blocks on it, as if they had been placed row by row."""
    legs = shop.blueprint.legs
    order = (
        leg for up in range(shop.blueprint.height) for leg in range(LEGS) if len(legs[leg]) > up
    )
    return replace(shop, legs=legs, placed=tuple(order))


def apply(state: GiltheadState, seat: int, action: Action) -> GiltheadState:
    """Return the state after a player's action or some ticks. Raises `Refused` if illegal."""
    if state.shop.is_over or seat not in (0, CLOCK) or (seat == CLOCK) != isinstance(action, int):
        raise Refused(
            "the game is over" if state.shop.is_over else "that is not for this seat to do"
        )
    if not isinstance(action, int):
        return replace(state, shop=_apply_player_action(state.shop, action))
    end = state.shop.tick + action
    while True:
        is_building = state.shop.shown_since is None
        state = _run_river(state, end) if is_building else _wait_on_finished_table(state, end)
        if state.shop.tick >= end or state.shop.is_over:
            return state


def _with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _run_river(state: GiltheadState, end: int) -> GiltheadState:
    """Run the river until tick `end`, or until the piRat gnaws if that is sooner."""
    shop, rng, bag, launched = state.shop, Rng(state.rng_state), list(state.bag), state.rafts
    edges, rafts = [edge for edge, _ in shop.river], [raft for _, raft in shop.river]
    gnaw_at = shop.idle_since + rat_ticks(shop.level)[2]
    tick, end = shop.tick, min(end, gnaw_at)
    pace = pace_of(shop.level, shop.rushing)
    while tick < end:
        tick += advance_rafts(edges, pace, end - tick)
        while edges and edges[0] >= VISIBLE_RAFTS * RAFT_WIDTH:
            del edges[0], rafts[0]
        while not edges or edges[-1] > 0:
            edges.append(min(edges[-1] - RAFT_WIDTH, 0) if edges else 1 - RAFT_WIDTH)
            rafts.append(RaftGenerator(shop.level, rng, bag, shop.bench).make_raft(launched))
            launched += 1
    shop = replace(shop, tick=end, river=tuple(zip(edges, rafts, strict=True)))
    if end == gnaw_at:
        shop = replace(shop, idle_since=end)
        if place := choose_block_to_gnaw(shop, rng):
            leg, up = place
            legs = _with_item(
                shop.legs, leg, _with_item(shop.legs[leg], up, shop.legs[leg][up] + "k")
            )
            shop = replace(shop, legs=legs, gnawed=(end, leg, up), gnaws=shop.gnaws + 1)
    return GiltheadState(shop, rng.state, launched, tuple(bag))


def _wait_on_finished_table(state: GiltheadState, end: int) -> GiltheadState:
    """Let time pass until tick `end`, or until the finished table has been shown and put away.

    The river and the piRat wait meanwhile.
    """
    shop = state.shop
    assert shop.shown_since is not None
    put_away_at = (
        shop.shown_since
        + LANDING_TICKS
        + BONUS_TICKS * len(shop.verdicts[-1].bonuses)
        + RESULT_TICKS
    )
    shop = replace(shop, tick=min(end, put_away_at))
    return replace(state, shop=_put_table_away(shop) if shop.tick == put_away_at else shop)


def _put_table_away(shop: ShopState) -> ShopState:
    shop = replace(shop, shown_since=None, began=shop.tick, idle_since=shop.tick, gnawed=None)
    return shop if shop.is_over else _begin_table(shop)


def _apply_player_action(shop: ShopState, action: PlayerAction) -> ShopState:
    if isinstance(action, Rush):
        return replace(shop, rushing=action.on)
    if isinstance(action, Next) != (shop.shown_since is not None):
        raise Refused("the table is not finished" if isinstance(action, Next) else "it is finished")
    match action:
        case Hold(number):
            return replace(shop, held=None if number is None else _require_raft(shop, number))
        case Change(number, block):
            new = Raft(_require_raft(shop, number).number, (block,))
            river = tuple(
                (edge, new if raft.number == number else raft) for edge, raft in shop.river
            )
            return replace(shop, river=river, held=None, changed=True)
        case Build():
            return _put_on_leg(*_take_blocks(shop, action), action.leg)
        case Keep():
            return _put_on_bench(*_take_blocks(shop, action), action)
    return _put_table_away(shop)


def _require_raft(shop: ShopState, number: int) -> Raft:
    if raft := shop.find_raft(number):
        return raft
    raise Refused("that block has gone by")


def _take_blocks(shop: ShopState, move: Build | Keep) -> tuple[ShopState, tuple[Block, ...]]:
    """Return the shop without the blocks that the move picks up, and those blocks."""
    if move.source == "river":
        river = tuple(each for each in shop.river if each[1].number != move.number)
        return replace(shop, river=river, held=None), _require_raft(shop, move.number).blocks
    if not (0 <= move.number < len(shop.bench) and (block := shop.bench[move.number])):
        raise Refused("there is no block in that place of the workbench")
    return replace(shop, bench=_with_item(shop.bench, move.number, None)), (block,)


def _put_on_bench(shop: ShopState, blocks: tuple[Block, ...], move: Keep) -> ShopState:
    """Put blocks in the free slots of the workbench that are nearest to the chosen one."""
    free = [place for place, block in enumerate(shop.bench) if block is None]
    if len(blocks) > len(free):
        raise Refused("the workbench has no room for that")
    if move.place not in free and move.source == "bench":  # the two change places
        bench = _with_item(shop.bench, move.number, shop.bench[move.place])
        return replace(shop, bench=_with_item(bench, move.place, blocks[0]))
    if move.place not in free:
        raise Refused("that place of the workbench is taken")
    bench = shop.bench
    for place, block in zip(sorted(free, key=lambda n: abs(n - move.place)), blocks, strict=False):
        bench = _with_item(bench, place, block)
    return replace(
        shop, bench=bench, idle_since=shop.tick if move.source == "river" else shop.idle_since
    )


def _put_on_leg(shop: ShopState, blocks: tuple[Block, ...], leg: int) -> ShopState:
    """Put a block on a leg, and score the table if that finishes it."""
    blueprint = shop.blueprint
    if len(blocks) > 1:
        raise Refused("a box goes to the workbench")
    if len(shop.legs[leg]) == blueprint.height:
        raise Refused("that leg is full")
    legs = with_block(shop.legs, leg, blocks[0])
    shop = replace(shop, legs=legs, placed=(*shop.placed, leg), idle_since=shop.tick)
    if len(shop.placed) < blueprint.block_count:
        return shop
    is_quick = shop.tick - shop.began <= _QUICK_TICKS * blueprint.free_count
    verdict = score_table(blueprint, rows_of(legs), is_quick, shop.rules)
    return replace(shop, verdicts=(*shop.verdicts, verdict), shown_since=shop.tick, held=None)


def legal_moves(shop: ShopState) -> list[Build | Keep]:
    """Return the legal moves that calm the piRat, using only the workbench's first free slot."""
    if shop.shown_since is not None or shop.is_over:
        return []
    legs = [leg for leg in range(LEGS) if len(shop.legs[leg]) < shop.blueprint.height]
    free = [place for place, block in enumerate(shop.bench) if block is None]
    rafts = [raft for _, raft in shop.river]
    return [
        *(
            Build("bench", place, leg)
            for place, block in enumerate(shop.bench)
            if block
            for leg in legs
        ),
        *(
            Build("river", raft.number, leg)
            for raft in rafts
            if len(raft.blocks) == 1
            for leg in legs
        ),
        *(Keep("river", raft.number, free[0]) for raft in rafts if len(raft.blocks) <= len(free)),
    ]
