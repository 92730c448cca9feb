"""Playing for a goal: what the budget buys, and when the goal is reached (P13, P21)."""

import numpy as np
import shapely

from model.core.errors import Refused
from model.games.park.level import ParkLevel, Target
from model.games.park.outlines import footprint_shape
from model.games.park.pathfinding import distance
from model.games.park.state import (
    AddNode,
    AddSpot,
    BuyTarget,
    LiveEdit,
    MoveNode,
    MoveSpot,
    ParkState,
    SellNode,
)
from model.geometry.polygons import Position

SPOT_REACH = 2.5  # the most metres from a bought spot to its attraction


def is_reached(run: ParkState) -> bool:
    """Return whether enough visitors have got through, and are satisfied enough."""
    level, totals = run.level, run.totals
    return (
        totals.left >= level.goal
        # Each visitor's share is rounded to a millionth, which must not tip the balance.
        and totals.satisfaction >= (10_000 * level.goal_satisfaction - 1) * totals.left
    )


def best_satisfaction(level: ParkLevel, coins: int = 0) -> float:
    """Return about the most satisfaction that is possible, with plots bought for `coins`."""
    bought = np.zeros(coins + 1)  # the most appeal that each number of coins buys
    for target in filter(level.is_on_offer, level.targets):
        if target.price <= coins:
            with_it = bought[: -target.price] + target.appeal
            bought[target.price :] = np.maximum(bought[target.price :], with_it)
    built = sum(target.appeal for target in level.targets if not level.is_on_offer(target))
    return float(built + bought[-1]) / (sum(target.appeal for target in level.targets) or 1)


def purchases(run: ParkState) -> list[LiveEdit]:
    """Return the edits that give a new run all that the player has bought in this one."""
    edits: list[LiveEdit] = []
    for number, node in sorted(run.nodes.items()):
        if not run.paid_for(number):
            continue
        if node.target:
            edits.append(BuyTarget(number))
        elif node.looks_at is not None:
            edits.append(AddSpot(node.looks_at, node.at))
        else:
            edits.append(AddNode("free", node.at))
    return edits


def roles_for_sale(level: ParkLevel) -> tuple[str, ...]:
    """Return the kinds of node that are worth offering. Nobody waits on a free node in a tour."""
    if not level.spot_price:
        return ("free",)
    return ("spot",) if level.mode == "tour" else ("free", "spot")


def what_is_allowed(level: ParkLevel) -> str:
    """Return the refusal of an edit that a goal does not allow."""
    if level.spot_price or any(target.price for target in level.targets):
        return "for a goal you may only buy what is for sale, and move the nodes that you bought"
    return "for a goal you may only add free nodes, and move those"


def check_goal_edit(run: ParkState, edit: LiveEdit) -> None:
    """Raise `Refused` unless a goal allows the edit. Any node that it names must exist."""
    match edit:
        case AddNode("free", at):
            _check_price(run, 1)
            _check_place(run, at)
        case AddSpot(number, at) if run.level.spot_price:
            if run.on_offer >> number & 1:
                raise Refused("buy the attraction first")
            _check_price(run, run.level.spot_price)
            _check_place(run, at, run.target(number))
        case MoveNode(number, to) | MoveSpot(number, to) if run.nodes[number].origin == "added":
            target = None if run.nodes[number].looks_at is None else run.target(number)
            _check_place(run, to, target, moved=number)
        case BuyTarget(number):
            _check_price(run, run.target(number).price)
        case SellNode(number) if run.paid_for(number):
            if run.tick:
                raise Refused("once the clock has started, nothing is bought back. Restart first")
        case _:
            raise Refused(what_is_allowed(run.level))


def _check_price(run: ParkState, price: int) -> None:
    if run.budget_left <= 0:
        raise Refused("the budget is spent. Move one of your nodes instead")
    if price > run.budget_left:
        raise Refused(f"that costs {price} coins, and you have {run.budget_left}")


def _check_place(
    run: ParkState, position: Position, target: Target | None = None, moved: int | None = None
) -> None:
    if not run.router.contains([position])[0]:
        raise Refused("nobody can walk there")
    if target and not footprint_shape(target).dwithin(shapely.Point(position), SPOT_REACH):
        raise Refused(f"a viewing spot must be within {SPOT_REACH:g} m of its attraction")
    others = (n for number, n in run.nodes.items() if number != moved and n.origin != "made")
    if any(distance(position, other.at) < run.level.spacing - 1e-3 for other in others):
        raise Refused(f"a node must be {run.level.spacing:g} m from any other")
