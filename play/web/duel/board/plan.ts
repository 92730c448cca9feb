/**
 * How taps change the order that a player is putting together. A tap that cannot throws `Refused`.
 */

import { leastBy } from "../../core/ordering";
import { samePoint } from "../../core/points";
import type { Field } from "../rules/hexes";
import type { LegalOrders } from "../rules/orders";
import { FLOOR, type Order, orderOf, type Steps, stepsOf, VISIBLE_LIGHT } from "../rules/state";
import { wayTo } from "./walking";

/** This round's order, and the whole way if its steps are the first of a longer walk. */
export interface Plan {
  order: Order;
  way: Steps;
}

export const NO_PLAN: Plan = { order: {}, way: [] };

export const isEmpty = (order: Order): boolean => !order.steps && !order.shot;

/** Choosing a move's last field again takes that step back. The shot is kept if it stays legal. */
export function planMove(orders: LegalOrders, plan: Plan, field: Field): Plan {
  // A player who taps the flag again in a later round still wants to go there.
  if (samePoint(field, plan.way.at(-1))) return plan;
  const routes = orders.moves.filter((steps) => samePoint(orders.endOf(steps), field));
  if (!routes.length) return planWalk(orders, field, plan.order.shot);
  const begun = stepsOf(plan.order);
  const drawbacks = ([first, ...rest]: Steps) => {
    const flags = first ? orders.view.chart[orders.box.index(first)] : 0;
    return [
      first ? rest.length : -1,
      +!samePoint(first, begun[0]),
      -(flags & (VISIBLE_LIGHT | FLOOR)),
    ];
  };
  const steps = samePoint(field, begun.at(-1)) ? begun.slice(0, -1) : leastBy(routes, drawbacks);
  const shooting = orderOf(steps, plan.order.shot);
  return { order: orders.objectionTo(shooting) ? orderOf(steps) : shooting, way: [] };
}

export function planWalk(orders: LegalOrders, destination: Field, shot?: Field): Plan {
  const way = wayTo(orders, destination);
  const shooting = orderOf(way.slice(0, orders.view.options.stepsWithShot), shot);
  return {
    order: shot && !orders.objectionTo(shooting) ? shooting : orderOf(way.slice(0, 2)),
    way,
  };
}

/** The shot may cost a step. Choosing its target again drops it. */
export function planShot(orders: LegalOrders, { order, way }: Plan, field: Field): Plan {
  if (samePoint(field, order.shot))
    return { order: orderOf(way.length ? way.slice(0, 2) : order.steps), way };
  const aimed = orderOf(stepsOf(order).slice(0, orders.view.options.stepsWithShot), field);
  orders.validate(aimed);
  return { order: aimed, way };
}
