"""How clicks change the order that a player is putting together."""

from contextlib import suppress

from model.core.errors import Refused
from model.games.duel.hexes import Field, distance
from model.games.duel.orders import LegalOrders, Steps
from model.games.duel.state import FLOOR, VISIBLE_LIGHT, Order


def is_move_click(orders: LegalOrders, field: Field) -> bool:
    """Return whether a plain click is a move: the field is in reach, with no opponent on it."""
    taken = any(each and each.at == field != orders.position for each in orders.view.figures)
    return not taken and any(orders.end_of(steps) == field for steps in orders.moves)


def with_move(orders: LegalOrders, order: Order, field: Field, add_step: bool = False) -> Order:
    """Return the order with a move to `field`. Raises `Refused` if it cannot be reached.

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
    if not routes:
        near = distance(orders.position, field) <= 2
        raise Refused("a known obstacle is in the way" if near else "that is too far for one round")

    def drawbacks(steps: Steps) -> tuple[int, bool, int]:
        first = orders.view.chart[orders.box.index(steps[0])] if steps else 0
        return len(steps), steps[:1] != begun, -(first & (VISIBLE_LIGHT | FLOOR))

    return min(routes, key=drawbacks)
