/** The order that the viewer is putting together, and their walk from round to round. */

import { useMemo, useState } from "preact/hooks";
import { reasonOf } from "../../core/errors";
import { samePoint } from "../../core/points";
import type { Field } from "../rules/hexes";
import { LegalOrders } from "../rules/orders";
import { type DuelView, type Order, otherSeat } from "../rules/state";
import { NO_PLAN, type Plan, planMove, planShot, planWalk } from "./plan";
import { reasonToStop } from "./walking";

interface Draft {
  plan: Plan;
  isAiming: boolean;
  /** Why the last tap or order was refused, or why a walk has stopped. */
  notice: string;
}

export interface Planner extends Draft {
  orders: LegalOrders;
  change(changes: Partial<Draft>): void;
  /** Returns whether a tap on the field means a shot. */
  shootsAt(field: Field): boolean;
  /** Returns what choosing a field would plan, or why it is refused. */
  planFor(field: Field, shoots: boolean): Plan | string;
  choose(field: Field, shoots: boolean): void;
  give(plan: Plan): void;
}

// By match and seat. The board is taken down behind each curtain, so it cannot keep these itself.
const walks = new WeakMap<object, ({ view: DuelView; to?: Field } | undefined)[]>();

/** There is no planner while the viewer cannot act. */
export function usePlanner(
  match: object,
  view: DuelView,
  act?: (order: Order) => string,
  hint?: Order,
): Planner | null {
  const seat = view.seat ?? 0;
  const orders = useMemo(() => (act ? new LegalOrders(view) : null), [view, !act]);
  const first = useMemo(
    () => orders && (hint ? hinted(hint) : nextLeg(orders, walks.get(match)?.[seat])),
    [orders, hint],
  );
  const [edited, setEdited] = useState<{ first: Draft; draft: Draft }>();
  if (!act || !orders || !first) return null;
  const draft = edited?.first === first ? edited.draft : first;
  const change = (changes: Partial<Draft>) =>
    setEdited({ first, draft: { ...draft, notice: "", ...changes } });

  function planFor(field: Field, shoots: boolean) {
    try {
      return (shoots ? planShot : planMove)(orders as LegalOrders, draft.plan, field);
    } catch (error) {
      return reasonOf(error);
    }
  }
  return {
    ...draft,
    orders,
    change,
    planFor,
    shootsAt: (field) => draft.isAiming || samePoint(field, view.figures[otherSeat(view)]?.at),
    choose(field, shoots) {
      const plan = planFor(field, shoots);
      change(typeof plan === "string" ? { notice: plan } : { plan, isAiming: false });
    },
    give(plan) {
      const bySeat = walks.get(match) ?? [];
      bySeat[seat] = { view, to: plan.way.at(-1) };
      walks.set(match, bySeat);
      change({ notice: act(plan.order) });
    },
  };
}

function hinted(order: Order): Draft {
  return {
    plan: { order, way: [] },
    isAiming: false,
    notice: "this is what the strong bot would order",
  };
}

/** Goes on with the viewer's walk, unless they should think again. */
function nextLeg(orders: LegalOrders, walk?: { view: DuelView; to?: Field }): Draft {
  const fresh = { plan: NO_PLAN, isAiming: false, notice: "" };
  if (!walk?.to || walk.view.round + 1 !== orders.view.round || samePoint(walk.to, orders.position))
    return fresh;
  let reason = reasonToStop(walk.view, orders.view);
  try {
    if (!reason) return { ...fresh, plan: planWalk(orders, walk.to) };
  } catch (error) {
    reason = reasonOf(error);
  }
  return { ...fresh, notice: `your walk stops here: ${reason}` };
}
