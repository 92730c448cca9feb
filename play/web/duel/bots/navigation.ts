/** What a bot remembers of the map, and where it wants to go. */

import { leastBy } from "../../core/ordering";
import { Random } from "../../core/random";
import { distance, indicesWith } from "../rules/hexes";
import type { LegalOrders } from "../rules/orders";
import { clearFrom } from "../rules/sight";
import { type DuelView, FLOOR, meOf, ROCK, SEEN, type Steps, VISIBLE_LIGHT } from "../rules/state";

const SEARCH_LIMIT = 600; // fields: on a large map the nearest goals will do

/** Yields each reachable index with its steps from `start`. Unknown fields count as free. */
function* breadthFirst(orders: LegalOrders, start: number): Generator<[number, number]> {
  const visited = orders.obstacles.slice();
  visited[start] = 1;
  for (let front = [start], steps = 0; front.length; steps++) {
    const reached: number[] = [];
    for (const index of front) {
      yield [index, steps];
      for (const offset of orders.box.neighbourOffsets) {
        if (visited[index + offset] === 0) reached.push(index + offset);
        visited[index + offset] = 1;
      }
    }
    front = reached;
  }
}

/** Chooses a bot's goal. It remembers lights that are out of sight, and when fields were seen. */
export class Navigator {
  lights = new Set<number>();
  private readonly lastSeen = new Map<number, number>();
  private exploringTo = -1;

  constructor(private readonly seed: number) {}

  /** Remembers what a view shows, and forgets the lights that are certainly gone. */
  observe(view: DuelView, isSurelyInSight: (index: number) => boolean): void {
    for (const index of indicesWith(view.chart, SEEN)) this.lastSeen.set(index, view.round);
    const kept = [...this.lights].filter((index) => !isSurelyInSight(index));
    this.lights = new Set([...kept, ...indicesWith(view.chart, VISIBLE_LIGHT)]);
  }

  /** Returns a fixed, random liking for a light. Ties by direction would favour one side. */
  preferenceFor(light: number): number {
    return new Random(this.seed, -1, light).fraction();
  }

  /** Returns the index of the best known light, or else of an unknown or long unseen field. */
  chooseGoal(
    orders: LegalOrders,
    random: Random,
    worthOfLight: (light: number, steps: number) => number,
  ): number {
    const nearest = new Map<number, number>();
    let wantsLight = this.lights.size > 0;
    for (const [index, steps] of breadthFirst(orders, orders.box.index(orders.position))) {
      nearest.set(index, steps);
      wantsLight &&= !this.lights.has(index);
      if (nearest.size >= SEARCH_LIMIT * (wantsLight ? 20 : 1)) break;
    }
    const lights = [...nearest].filter(([index]) => this.lights.has(index));
    if (lights.length) {
      this.exploringTo = -1;
      return leastBy(lights, ([n, steps]) => [-worthOfLight(n, steps), this.preferenceFor(n)])[0];
    }
    if (!nearest.has(this.exploringTo) || orders.view.chart[this.exploringTo] & SEEN) {
      const appeal = ([n, steps]: [number, number]) =>
        this.appealOf(orders.view, n, steps) + 3 * random.fraction();
      [this.exploringTo] = leastBy([...nearest], (entry) => [-appeal(entry)]);
    }
    return this.exploringTo;
  }

  private appealOf({ box, chart, round }: DuelView, index: number, steps: number): number {
    const isUnknown = !(chart[index] & (FLOOR | ROCK));
    const stale = isUnknown ? 12 : Math.min(round - (this.lastSeen.get(index) ?? 0), 24) / 2;
    // The corners of a bounding box are seldom on the map.
    const middle = [box.q + (box.width - 1) / 2, box.r + (box.height - 1) / 2] as const;
    const remote = distance(box.field(index), middle) * (isUnknown ? 0.8 : 0.3);
    return stale - 0.4 * Math.abs(steps - 4) - remote;
  }
}

/** Returns a function that says how many steps nearer to the goal a move leads. */
export function progressTowards(orders: LegalOrders, goal: number): (steps: Steps) => number {
  const { box } = orders;
  const ends = new Set(orders.moves.map((steps) => box.index(orders.endOf(steps))));
  const stepsAway = new Map<number, number>();
  for (const [index, steps] of breadthFirst(orders, goal)) {
    if (ends.has(index)) stepsAway.set(index, steps);
    if (stepsAway.size === ends.size) break;
  }
  const awayAfter = (steps: Steps) => stepsAway.get(box.index(orders.endOf(steps))) ?? 0;
  // Passing through the goal counts as arriving.
  return (steps) => awayAfter([]) - (awayAfter(steps.slice(0, 1)) && awayAfter(steps));
}

/** Returns an array with 1 where the line from the viewer crosses only ground known to be free. */
export function surelyInSight(view: DuelView): Uint8Array {
  const unsure = view.chart.map((flags) => (flags & FLOOR ? 0 : 1));
  return clearFrom(view.box, unsure, meOf(view).at, view.options.sightLimit);
}
