"""How clicks change the order that a player is putting together."""

from contextlib import suppress
from typing import NamedTuple

from model.core.errors import Refused
from model.games.duel.hexes import Field
from model.games.duel.orders import LegalOrders, Steps
from model.games.duel.state import FLOOR, VISIBLE_LIGHT, Order
from model.games.duel.walking import way_to


class Plan(NamedTuple):
    """This round's order, and the whole way if its steps are the first of a longer walk."""

    order: Order = Order()
    way: Steps = ()

    @property
    def destination(self) -> Field | None:
        return self.way[-1] if self.way else None


def plan_move(orders: LegalOrders, plan: Plan, field: Field, add_step: bool = False) -> Plan:
    """Return the plan with a move to `field`, or a walk if that is far. Raises `Refused`."""
    if field == plan.destination and not add_step:
        return plan  # a player who clicks the flag again in a later round still wants to go there
    if any(orders.end_of(steps) == field for steps in orders.moves):
        return Plan(with_move(orders, plan.order, field, add_step))
    return plan_walk(orders, field, plan.order.shot)


def plan_walk(orders: LegalOrders, destination: Field, shot: Field | None = None) -> Plan:
    """Return the plan that sets out for `destination`, with the shot if that is still legal."""
    way = way_to(orders, destination)
    shooting = Order(way[: orders.view.options.steps_with_shot], shot)
    return Plan(shooting if shot and shooting in orders else Order(way[:2]), way)


def plan_shot(orders: LegalOrders, plan: Plan, field: Field) -> Plan:
    """Return the plan with a shot at `field`, or without it if it had that. Raises `Refused`."""
    order = with_shot(orders, plan.order, field)
    return Plan(Order(plan.way[:2]) if plan.way and not order.shot else order, plan.way)


def with_move(orders: LegalOrders, order: Order, field: Field, add_step: bool = False) -> Order:
    """Return the order with a move to `field`, which must be within reach.

    `add_step` adds a second step even where one step would do. Choosing the move's last field again
    takes that step back. The shot is kept if it is still legal.
    """
    steps = order.steps
    if steps and field == steps[-1]:
        steps = steps[:-1]
    elif add_step and steps and (steps[0], field) in orders.moves:
        steps = (steps[0], field)
    else:
        steps = _best_steps_to(orders, field, steps[:1])
    with suppress(Refused):
        orders.validate(Order(steps, order.shot))
        return Order(steps, order.shot)
    return Order(steps)


def with_shot(orders: LegalOrders, order: Order, field: Field) -> Order:
    """Return the order with a shot at `field`, and one step fewer if the shot needs that.

    Choosing the target again drops the shot. Raises `Refused` if the shot is illegal.
    """
    if field == order.shot:
        return Order(order.steps)
    aimed = Order(order.steps[: orders.view.options.steps_with_shot], field)
    orders.validate(aimed)
    return aimed


def _best_steps_to(orders: LegalOrders, field: Field, begun: Steps) -> Steps:
    """Return the shortest move to `field`, preferring the step `begun`, then lights and floor."""
    routes = [steps for steps in orders.moves if orders.end_of(steps) == field]

    def drawbacks(steps: Steps) -> tuple[int, bool, int]:
        first = orders.view.chart[orders.box.index(steps[0])] if steps else 0
        return len(steps), steps[:1] != begun, -(first & (VISIBLE_LIGHT | FLOOR))

    return min(routes, key=drawbacks)
