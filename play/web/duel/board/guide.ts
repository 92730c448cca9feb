/** What a lesson points at, through each part of an order. */

import { canonicalJson } from "../../core/digest";
import type { Guide } from "../../shell/game-ui";
import type { Field } from "../rules/hexes";
import { type Order, stepsOf } from "../rules/state";
import type { Planner } from "./use-plan";

export type ButtonName = "move" | "shoot" | "clear" | "give";

const isSame = (a: unknown, b: unknown) => canonicalJson(a ?? null) === canonicalJson(b ?? null);

/** In a step with moves, the guide's point is the far field to choose for a walk. */
export function targetOf(
  { move, point }: Guide<Order>,
  planner: Planner | null,
): ButtonName | Field | null {
  if (!move || !planner) return move ? null : point;
  const { order } = planner.plan;
  if (isSame(order, move)) return "give";
  const isAstray = (part: keyof Order) => order[part] && !isSame(order[part], move[part]);
  if (isAstray("shot") || isAstray("steps")) return "clear";
  if (!isSame(order.steps, move.steps))
    return planner.isAiming ? "move" : (point ?? stepsOf(move).at(-1) ?? null);
  return planner.isAiming ? (move.shot ?? null) : "shoot";
}
