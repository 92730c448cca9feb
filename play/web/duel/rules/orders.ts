/** The legal orders (D9, D10, D13). They are judged on a view, so a refusal tells no secret. */

import { Refused } from "../../core/errors";
import { type Box, distance, type Field, indicesWith, neighbours } from "./hexes";
import { isClear } from "./lines";
import { clearFrom } from "./sight";
import { type DuelView, meOf, type Order, ROCK, type Steps, stepsOf } from "./state";

export class LegalOrders {
  readonly box: Box;
  readonly position: Field;
  /** Only the known ones, and the box's margin. */
  readonly obstacles: Uint8Array;
  /** Every legal sequence of no, one or two steps. */
  readonly moves: Steps[];

  constructor(readonly view: DuelView) {
    this.box = view.box;
    this.position = meOf(view).at;
    this.obstacles = view.box.marginMask();
    for (const index of indicesWith(view.chart, ROCK)) this.obstacles[index] = 1;
    const openAround = (field: Field) => neighbours(field).filter((each) => this.isOpen(each));
    const firsts = openAround(this.position);
    const pairs = firsts.flatMap((first) => openAround(first).map((second) => [first, second]));
    this.moves = [[], ...firsts.map((first) => [first]), ...pairs];
  }

  /** Returns whether a field is in the box and not known to be an obstacle. */
  isOpen(field: Field): boolean {
    return this.box.contains(field) && !this.obstacles[this.box.index(field)];
  }

  endOf(steps: Steps): Field {
    return steps.at(-1) ?? this.position;
  }

  canShootAfter(steps: Steps): boolean {
    return steps.length <= this.view.options.stepsWithShot;
  }

  /** Returns the indices that may be shot at from `field`. */
  targetsFrom(field: Field): number[] {
    const { box } = this;
    const clear = indicesWith(clearFrom(box, this.obstacles, field), 1);
    return clear.filter((index) => box.contains(box.field(index)));
  }

  /** Returns why the order is illegal, or "" if it is legal. */
  objectionTo(order: Order): string {
    const steps = stepsOf(order);
    if (steps.length > 2) return "an order has two steps at most";
    for (const [n, step] of steps.entries()) {
      if (distance(this.endOf(steps.slice(0, n)), step) !== 1) {
        return "a step must go to a neighbouring field";
      }
      if (!this.isOpen(step)) return "a step cannot go into a known obstacle";
    }
    if (!order.shot) return "";
    if (!this.canShootAfter(steps)) return "there is no shot after two steps";
    if (!this.box.contains(order.shot)) return "a shot must stay within the map's bounds";
    const isHidden = !isClear(this.box, this.obstacles, this.endOf(steps), order.shot);
    return isHidden ? "a known obstacle hides that field" : "";
  }

  validate(order: Order): void {
    const objection = this.objectionTo(order);
    if (objection) throw new Refused(objection);
  }
}
