/** Where the opponent may be and may go next, estimated from views alone. */

import { clamp, sum } from "../../core/ordering";
import { distance, type Field, indicesWith } from "../rules/hexes";
import type { LegalOrders } from "../rules/orders";
import { clearFrom } from "../rules/sight";
import { FLOOR, GLOWS, otherSeat, rangeAt, SEEN } from "../rules/state";

/**
 * By index, the probability that the opponent is there. Where it is next to none, it is left out.
 */
export type Chances = Map<number, number>;

const MAX_GLOW_FIELDS = 12; // lit fields that are weighed; a larger glow says little more
const REACH = 24; // the tracker looks for a lost opponent only so many fields from the viewer
const NEGLIGIBLE = 1e-4;

export class OpponentTracker {
  chances: Chances = new Map();
  estimatedRange = 0;
  /** How often they were seen to move 0, 1 and 2 fields. */
  readonly stepWeights = [1, 5, 2];
  private lastSeen?: Field;

  /** Updates the probabilities from a new round's view. */
  observe(orders: LegalOrders, surelyInSight: Uint8Array): void {
    const { view, box } = orders;
    const seat = otherSeat(view);
    const other = view.figures[seat];
    const glow = indicesWith(view.chart, GLOWS[seat]);
    this.estimatedRange ||= rangeAt(view.options, view.options.pointsAtStart[seat]);
    if (other) {
      if (this.lastSeen) this.stepWeights[Math.min(2, distance(this.lastSeen, other.at))]++;
      const at = box.index(other.at);
      this.estimatedRange = glow.reduce((most, n) => Math.max(most, box.distance(n, at)), 1);
      this.chances = new Map([[at, 1]]);
    } else {
      const chances = this.predict(orders, [1, 2, 5]);
      // A little everywhere, so that the tracker can recover from a wrong guess.
      for (const centre of [box.index(orders.position), ...glow.slice(0, 1)]) {
        const near = indicesNear(orders, box.field(centre));
        for (const index of near) addChance(chances, index, 1e-4 / near.length);
      }
      const likelihood = this.likelihoods(orders, surelyInSight, glow);
      const weighed = [...chances].map(([n, chance]) => [n, chance * likelihood(n)] as const);
      const total = sum(weighed.map(([, weight]) => weight));
      const likely = weighed.filter(([, weight]) => weight > NEGLIGIBLE * total);
      this.chances = new Map(likely.map(([index, weight]) => [index, weight / total]));
    }
    this.lastSeen = other?.at;
  }

  /** Returns the probabilities a round later, given the weights of no, one and two steps. */
  predict({ obstacles, box }: LegalOrders, stepWeights: readonly number[]): Chances {
    const result: Chances = new Map();
    let chances: Chances = new Map([...this.chances].filter(([index]) => !obstacles[index]));
    for (const weight of stepWeights) {
      const following: Chances = new Map();
      for (const [index, chance] of chances) {
        addChance(result, index, (chance * weight) / sum(stepWeights));
        const exits = box.neighbourOffsets.filter((offset) => !obstacles[index + offset]);
        for (const offset of exits) addChance(following, index + offset, chance / exits.length);
      }
      chances = following;
    }
    return result;
  }

  /** Returns how well each index would explain the opponent's glow, and their being unseen. */
  private likelihoods(orders: LegalOrders, surelyInSight: Uint8Array, glow: number[]) {
    const { box, obstacles } = orders;
    const { chart } = orders.view;
    const theirGlow = GLOWS[otherSeat(orders.view)];
    const isDark = (index: number) => (chart[index] & (SEEN | theirGlow)) === SEEN;
    const lit = glow.filter((_, n) => n % Math.ceil(glow.length / MAX_GLOW_FIELDS) === 0);
    const linesFromGlow = [...lit.slice(0, 1), ...lit.slice(-1)]
      .filter((index) => !obstacles[index])
      .map((index) => clearFrom(box, obstacles, box.field(index)));
    return (index: number): number => {
      if (obstacles[index] || surelyInSight[index] || chart[index] & SEEN) return 0;
      // A player always lights the neighbouring fields.
      if (box.neighbourOffsets.some((offset) => isDark(index + offset))) return 0;
      if (linesFromGlow.some((clear) => !clear[index])) return 0;
      const furthest = Math.max(0, ...lit.map((each) => box.distance(each, index)));
      // An unknown field counts half, since it may be rock.
      return (
        (chart[index] & FLOOR ? 1 : 0.5) * 0.15 ** clamp(furthest - this.estimatedRange, 0, 30)
      );
    };
  }
}

function indicesNear(orders: LegalOrders, [q, r]: Field): number[] {
  const indices: number[] = [];
  for (let dr = -REACH; dr <= REACH; dr++) {
    for (let dq = -REACH; dq <= REACH; dq++) {
      if (orders.isOpen([q + dq, r + dr])) indices.push(orders.box.index([q + dq, r + dr]));
    }
  }
  return indices;
}

export function addChance(chances: Chances, index: number, chance: number): void {
  chances.set(index, (chances.get(index) ?? 0) + chance);
}

/** Returns the likeliest indices with their chances, the likeliest first. */
export function likeliest(chances: Chances, maxCount: number, minChance: number): Chances {
  const found = [...chances].filter(([, chance]) => chance >= minChance);
  return new Map(found.sort((a, b) => b[1] - a[1]).slice(0, maxCount));
}
