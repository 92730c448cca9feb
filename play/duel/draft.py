"""An order as it is being put together."""

from contextlib import suppress

from model.duel.hexes import Field, distance
from model.duel.orders import Orders, Steps
from model.duel.state import FLOOR, LIGHT_SHOWS, Order
from model.errors import Refused


def means_a_move(orders: Orders, field: Field) -> bool:
    """For a plain click: a field within reach is walked to, unless the other stands on it."""
    taken = any(each and each.at == field != orders.at for each in orders.view.figures)
    return not taken and any(orders.end_of(steps) == field for steps in orders.moves)


def with_move(orders: Orders, order: Order, field: Field, onward: bool = False) -> Order:
    """Going there. `onward` adds a second step where one step would do.

    Its end, clicked again, takes that step back. The shot is kept if it still can be.
    """
    steps = order.steps
    if steps and field == steps[-1]:
        steps = steps[:-1]
    elif onward and steps and (steps[0], field) in orders.moves:
        steps = (steps[0], field)
    else:
        steps = _way_to(orders, field, steps[:1])
    with suppress(Refused):
        orders.judge(Order(steps, order.shot))
        return Order(steps, order.shot)
    return Order(steps)


def with_shot(orders: Orders, order: Order, field: Field) -> Order:
    """Shooting there, with a step less if need be. Its target, clicked again, drops the shot."""
    if field == order.shot:
        return Order(order.steps)
    aimed = Order(order.steps[: orders.view.options.steps_with_shot], field)
    orders.judge(aimed)
    return aimed


def _way_to(orders: Orders, field: Field, begun: Steps) -> Steps:
    ways = [steps for steps in orders.moves if orders.end_of(steps) == field]
    if not ways:
        near = distance(orders.at, field) <= 2
        raise Refused("a known obstacle is in the way" if near else "that is too far for one round")

    def drawbacks(steps: Steps) -> tuple[int, bool, int]:
        first = orders.view.chart[orders.box.index(steps[0])] if steps else 0
        return len(steps), steps[:1] != begun, -(first & (LIGHT_SHOWS | FLOOR))

    return min(ways, key=drawbacks)
