/** A walk to a field that is more than a round away. It is planned on the player's view alone. */

import { Refused } from "../../core/errors";
import { samePoint } from "../../core/points";
import { newQueue } from "../../core/queue";
import type { Field } from "../rules/hexes";
import type { LegalOrders } from "../rules/orders";
import {
  type DuelView,
  FLOOR,
  GLOWS,
  meOf,
  otherSeat,
  type Steps,
  VISIBLE_LIGHT,
} from "../rules/state";

const SEARCH_LIMIT = 6000; // fields: a search runs for each field that the mouse crosses
// What it costs to enter a field. The differences only choose among ways of one length.
const [LIGHT_COST, FLOOR_COST, UNKNOWN_COST] = [980, 1000, 1001];

/** The way keeps to known ground if it can. Otherwise it takes unknown fields to be free. */
export function wayTo(orders: LegalOrders, destination: Field): Steps {
  if (!orders.box.contains(destination)) throw new Refused("that is beyond the map");
  if (!orders.isOpen(destination)) throw new Refused("nobody can stand on a rock");
  const isKnown = orders.view.chart[orders.box.index(destination)] & FLOOR;
  const way = (isKnown && search(orders, destination, false)) || search(orders, destination, true);
  if (!way) throw new Refused("you know of no way there");
  return way;
}

export const seesGlow = (view: DuelView): boolean =>
  view.chart.some((flags) => flags & GLOWS[otherSeat(view)]);

/** Returns what the last round brought that should interrupt a walk, or "" if nothing did. */
export function reasonToStop(before: DuelView, view: DuelView): string {
  const [{ report }, seen] = [meOf(view), view.figures[otherSeat(view)]];
  if (report?.wasHit) return "you were hit";
  if (seen && !before.figures[otherSeat(view)]) return "your opponent is in sight";
  if (samePoint(report?.bounce, seen?.at)) return "your opponent is in the way";
  return seesGlow(view) && !seesGlow(before) ? "you see your opponent’s glow" : "";
}

/**
 * A* search. The cost is queued as a negative, so that in a tie the way that has got furthest
 * wins.
 */
function search(orders: LegalOrders, destination: Field, overUnknown: boolean): Steps | null {
  const { box, view, obstacles } = orders;
  const [start, goal] = [box.index(orders.position), box.index(destination)];
  const cameFrom = new Map<number, number>();
  const queue = newQueue([[0, 0, start, start]]);
  for (let entry = queue.pop(); entry && cameFrom.size < SEARCH_LIMIT; entry = queue.pop()) {
    const [, minusCost, index, previous] = entry;
    if (cameFrom.has(index)) continue;
    cameFrom.set(index, previous);
    if (index === goal) {
      const way: Field[] = [];
      for (let at = goal; at !== start; at = cameFrom.get(at) as number) way.unshift(box.field(at));
      return way;
    }
    for (const onward of box.neighbourOffsets.map((offset) => index + offset)) {
      const flags = view.chart[onward];
      if (
        obstacles[onward] ||
        cameFrom.has(onward) ||
        !(overUnknown || flags & (FLOOR | VISIBLE_LIGHT))
      )
        continue;
      const cost =
        (flags & VISIBLE_LIGHT ? LIGHT_COST : flags & FLOOR ? FLOOR_COST : UNKNOWN_COST) -
        minusCost;
      queue.push([cost + LIGHT_COST * box.distance(onward, goal), -cost, onward, index]);
    }
  }
  return null;
}
