/** How a bot chooses its shot, and predicts the opponent's. */

import { range, sum } from "../../core/ordering";
import { minus, plus, scaled } from "../../core/points";
import { distance, type Field } from "../rules/hexes";
import { traceLine } from "../rules/lines";
import type { LegalOrders } from "../rules/orders";
import { addChance, type Chances } from "./tracking";

const NEARBY_OFFSETS = range(49)
  .map((n): Field => [(n % 7) - 3, Math.floor(n / 7) - 3])
  .filter((offset) => distance(offset, [0, 0]) <= 3);
const OVERSHOOT = 2; // how many fields past the opponent a good shooter aims

export interface Shot {
  chance: number;
  /** Null if no shot can hit. */
  target: Field | null;
}

/** Returns the best legal shot from `origin`, given where the opponent may end the round. */
export function bestShot({ box, obstacles }: LegalOrders, origin: Field, chances: Chances): Shot {
  const likely = [...chances.keys()].map((index) => box.field(index));
  const targets = [
    ...NEARBY_OFFSETS.map((offset) => plus(likely[0], offset)),
    ...likely,
    ...likely.map((field) => aimPast(origin, field)),
  ];
  let best: Shot = { chance: 0, target: null };
  for (const target of targets.filter((field) => box.contains(field))) {
    const { touched, fraction } = traceLine(box, obstacles, origin, target);
    const chance = sum(touched.map((index) => chances.get(index) ?? 0));
    if (fraction === 1 && chance > best.chance) best = { chance, target };
  }
  return best;
}

/** Returns a field a little beyond `target`, on the line from `origin` or nearly so. */
function aimPast(origin: Field, target: Field): Field {
  const [dq, dr] = scaled(minus(target, origin), OVERSHOOT / Math.max(1, distance(origin, target)));
  // Away from zero, since `Math.round` would favour one direction.
  const rounded = (value: number) => Math.sign(value) * Math.round(Math.abs(value));
  return plus(target, [rounded(dq), rounded(dr)]);
}

/**
 * Returns the chance that the opponent's shot passes through each field, if they see the viewer.
 */
export function hitChances(orders: LegalOrders, origins: Chances): Chances {
  const { box, position } = orders;
  const near = orders.moves.filter((steps) => steps.length === 1).map(([step]) => step);
  const found: Chances = new Map();
  for (const [index, chance] of origins) {
    const origin = box.field(index);
    const aims: [Field, number][] = [
      [position, 0.4],
      [aimPast(origin, position), 0.3],
      ...near.map((field): [Field, number] => [aimPast(origin, field), 0.3 / near.length]),
    ];
    for (const [target, weight] of aims) {
      const aim = box.contains(target) ? target : position;
      for (const touched of traceLine(box, orders.obstacles, origin, aim).touched) {
        addChance(found, touched, chance * weight);
      }
    }
  }
  return found;
}
