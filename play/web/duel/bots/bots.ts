/** The duel's three bots, which think as the desktop's do. Like people, they get only views. */

import type { Bot } from "../../core/game";
import { leastBy, sortedBy, sum } from "../../core/ordering";
import { hasPoint, samePoint } from "../../core/points";
import { Random } from "../../core/random";
import type { BotName } from "../../core/seats";
import { type Field, indicesWith } from "../rules/hexes";
import { LegalOrders } from "../rules/orders";
import {
  type DuelView,
  FLOOR,
  GLOWS,
  meOf,
  type Order,
  orderOf,
  otherSeat,
  type Steps,
  VISIBLE_LIGHT,
} from "../rules/state";
import { bestShot, hitChances, type Shot } from "./aiming";
import { Navigator, progressTowards, surelyInSight } from "./navigation";
import { likeliest, OpponentTracker } from "./tracking";

export function makeBot(name: BotName, seed: number): Bot<DuelView, Order> {
  if (name === "random") return { choose: (view) => anyOrder(view, new Random(seed, view.round)) };
  return name === "casual" ? new CasualBot(seed) : new StrongBot(seed);
}

/** Returns any legal order, each with the same chance. */
function anyOrder(view: DuelView, random: Random): Order {
  const orders = new LegalOrders(view);
  const targets = orders.moves.map((steps) =>
    orders.canShootAfter(steps) ? orders.targetsFrom(orders.endOf(steps)) : [],
  );
  let number = Math.floor(random.fraction() * sum(targets.map((each) => each.length + 1)));
  let move = 0;
  while (number > targets[move].length) number -= targets[move++].length + 1;
  const shot = number < targets[move].length ? view.box.field(targets[move][number]) : null;
  return orderOf(orders.moves[move], shot);
}

/** Heads for the nearest light, and shoots at the opponent's field or into their glow. */
class CasualBot implements Bot<DuelView, Order> {
  private readonly navigator: Navigator;

  constructor(private readonly seed: number) {
    this.navigator = new Navigator(seed);
  }

  observe(view: DuelView): void {
    this.navigator.observe(view, (index) => (view.chart[index] & GLOWS[view.seat ?? 0]) > 0);
  }

  choose(view: DuelView): Order {
    const [orders, random] = [new LegalOrders(view), new Random(this.seed, view.round)];
    const goal = this.navigator.chooseGoal(orders, random, (_, steps) => -steps);
    const gain = progressTowards(orders, goal);
    const moves = sortedBy(orders.moves, (steps) => [-gain(steps) - 1.3 * random.fraction()]);
    const target = this.chooseTarget(view, random);
    const canFire = (steps: Steps) =>
      !samePoint(orders.endOf(steps), target) && !orders.objectionTo(orderOf(steps, target));
    const firing = target && moves.find(canFire);
    return firing ? orderOf(firing, target) : orderOf(moves[0]);
  }

  private chooseTarget(view: DuelView, random: Random): Field | null {
    const other = view.figures[otherSeat(view)];
    if (other) return random.fraction() < 0.8 ? other.at : null;
    const glow = indicesWith(view.chart, GLOWS[otherSeat(view)]).filter(
      (n) => view.chart[n] & FLOOR,
    );
    return glow.length && random.fraction() < 0.4 ? view.box.field(random.choice(glow)) : null;
  }
}

/** Scores each move, in points, by its lights, its progress, its best shot and its risk. */
class StrongBot implements Bot<DuelView, Order> {
  private readonly navigator: Navigator;
  private readonly tracker = new OpponentTracker();

  constructor(private readonly seed: number) {
    this.navigator = new Navigator(seed);
  }

  observe(view: DuelView): void {
    const inSight = surelyInSight(view);
    this.navigator.observe(view, (index) => inSight[index] > 0);
    this.tracker.observe(new LegalOrders(view), inSight);
  }

  choose(view: DuelView): Order {
    const [orders, random] = [new LegalOrders(view), new Random(this.seed, view.round)];
    const { box } = view;
    const { tracker } = this;
    const other = view.figures[otherSeat(view)];
    const weights = other ? tracker.stepWeights : [1, 3, 4];
    const likelyEnds = likeliest(tracker.predict(orders, weights), 19, 0.01);
    const risks = hitChances(orders, likeliest(tracker.predict(orders, [1, 6]), 7, 0.03));
    const fireChance = other ? 0.85 : 0.25; // that the opponent shoots this way
    const cost = hitCost(meOf(view).points ?? 0);
    const reward = hitCost(tracker.estimatedRange === 1 ? 1 : 3);
    const gain = progressTowards(orders, this.chooseGoal(orders, random));
    const shots = new Map<number, Shot>();

    const weighed = orders.moves.map((steps) => {
      const end = box.index(orders.endOf(steps));
      const lights = steps.filter((step) => view.chart[box.index(step)] & VISIBLE_LIGHT).length;
      let worth = lights * 0.5 * cost + 0.16 * gain(steps) + 0.12 * random.fraction();
      worth -= cost * fireChance * (risks.get(end) ?? 0);
      // The opponent may well stay there, and the bot would bounce off.
      if (other && hasPoint(steps, other.at)) worth -= 1;
      if (!likelyEnds.size || !orders.canShootAfter(steps)) return { worth, order: orderOf(steps) };
      const shot = shots.get(end) ?? bestShot(orders, box.field(end), likelyEnds);
      shots.set(end, shot);
      return { worth: worth + reward * shot.chance, order: orderOf(steps, shot.target) };
    });
    return leastBy(weighed, ({ worth }) => [-worth]).order;
  }

  /** Returns the index to head for: the best light, or else the opponent's likeliest field. */
  private chooseGoal(orders: LegalOrders, random: Random): number {
    const { navigator } = this;
    const likely = [...likeliest(this.tracker.chances, 1, 0.04).keys()].at(0);
    if (likely && !navigator.lights.size && (meOf(orders.view).points ?? 0) > 1) return likely;
    return navigator.chooseGoal(orders, random, (light, steps) => {
      const isOpponentFirst = likely && orders.box.distance(likely, light) < steps - 1;
      return -steps - (isOpponentFirst ? 4 : 0) + 2.5 * navigator.preferenceFor(light);
    });
  }
}

/** Returns what a hit costs a player with these points. The last point is the whole duel. */
function hitCost(points: number): number {
  return points === 1 ? 4 : points === 2 ? 1.6 : 1.1;
}
