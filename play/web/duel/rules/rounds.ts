/** The Game Master's work: taking both orders and resolving the round (D9 to D16). */

import { Refused } from "../../core/errors";
import type { Outcome } from "../../core/game";
import { sum } from "../../core/ordering";
import { samePoint } from "../../core/points";
import type { MapData } from "../data";
import type { Field } from "./hexes";
import { traceLine } from "./lines";
import { LegalOrders } from "./orders";
import { type Duel, type Order, type Player, pointsToWin, stepsOf } from "./state";
import { type Terrain, terrainOf } from "./terrain";
import { viewOf } from "./views";

const SEATS = [0, 1];

/** One player's movement so far in the round that is being resolved. */
interface Movement {
  at: Field;
  path: Field[];
  collected: Field[];
  bounce: Field | null;
}

export function start(data: MapData): Duel {
  const terrain = terrainOf(data);
  const players = SEATS.map((seat) => ({
    at: terrain.starts[seat],
    points: data.pointsAtStart[seat],
    known: new Uint8Array(terrain.box.size),
    order: null,
    report: null,
  }));
  addWhatIsSeen(terrain, players);
  const total = sum(data.pointsAtStart) + terrain.lights.length;
  return { terrain, players, lights: terrain.lights, total, round: 0, outcome: null };
}

export function toAct(duel: Duel): number[] {
  return duel.outcome ? [] : SEATS.filter((seat) => !duel.players[seat].order);
}

/** Records a seat's order, and resolves the round once both orders are in. */
export function apply(duel: Duel, seat: number, order: Order): Duel {
  if (!toAct(duel).includes(seat)) {
    throw new Refused(duel.outcome ? "the duel is over" : "that seat has no order to give");
  }
  new LegalOrders(viewOf(duel, seat)).validate(order);
  const players = duel.players.map((player, n) => (n === seat ? { ...player, order } : player));
  const orders = players.flatMap((player) => player.order ?? []);
  return orders.length === 2 ? resolveRound(duel, orders) : { ...duel, players };
}

export function stop(duel: Duel, resigned: number[]): Duel {
  const scores = duel.players.map((player) => player.points);
  const players = duel.players.map((player) => ({ ...player, order: null }));
  return { ...duel, players, outcome: winFor(resigned.includes(0) ? 1 : 0, scores) };
}

/** Returns the state after both orders: first the steps, then the shots and their damage. */
function resolveRound(duel: Duel, orders: Order[]): Duel {
  const { terrain } = duel;
  const { box, obstacles, options } = terrain;
  let { lights } = duel;
  const walks = duel.players.map(
    ({ at }): Movement => ({ at, path: [at], collected: [], bounce: null }),
  );
  for (const number of [0, 1]) {
    const steps = orders.map((order) => stepsOf(order).at(number));
    if (!resolveStep(terrain, walks, steps)) break;
    for (const walk of walks) {
      if (!lights.includes(box.index(walk.at))) continue;
      lights = lights.filter((index) => index !== box.index(walk.at));
      walk.collected.push(walk.at);
    }
  }

  const held = SEATS.map((seat) => duel.players[seat].points + walks[seat].collected.length);
  const traces = orders.map(({ shot }, seat) =>
    shot ? traceLine(box, obstacles, walks[seat].at, shot) : { touched: [], fraction: 1 },
  );
  const hits = SEATS.map((seat) => traces[seat].touched.includes(box.index(walks[1 - seat].at)));

  const players = walks.map(({ at, ...walk }, seat): Player => {
    const [hit, wasHit] = [hits[seat], hits[1 - seat]];
    const damage = options.damageIsHalf ? Math.ceil(held[1 - seat] / 2) : 1;
    const known = duel.players[seat].known.slice();
    if (walk.bounce && obstacles[box.index(walk.bounce)]) known[box.index(walk.bounce)] = 1;
    const shot = orders[seat].shot ?? null;
    const report = { ...walk, shot, flew: traces[seat].fraction, hit, wasHit };
    return {
      at,
      points: Math.max(0, held[seat] - (wasHit ? damage : 0)),
      known,
      order: null,
      report,
    };
  });
  addWhatIsSeen(terrain, players);

  const scores = players.map((player) => player.points);
  const [total, round] = [sum(scores) + lights.length, duel.round + 1];
  const outcome = outcomeOf(scores, total, round >= options.roundLimit);
  return { terrain, players, lights, total, round, outcome };
}

/** Moves both players by a step, if they have one (D10, D11). Returns false if they collide. */
function resolveStep(terrain: Terrain, walks: Movement[], steps: (Field | undefined)[]): boolean {
  const goals = walks.map((walk, seat) => {
    const goal = steps[seat] ?? walk.at;
    if (!terrain.obstacles[terrain.box.index(goal)]) return goal;
    walk.bounce = goal;
    return walk.at;
  });
  const tradePlaces = samePoint(goals[0], walks[1].at) && samePoint(goals[1], walks[0].at);
  const collide = samePoint(goals[0], goals[1]) || tradePlaces;
  walks.forEach((walk, seat) => {
    if (samePoint(goals[seat], walk.at)) return;
    if (collide) walk.bounce = goals[seat];
    else {
      walk.at = goals[seat];
      walk.path.push(walk.at);
    }
  });
  return !collide;
}

/** Marks as known the fields in each player's sight that either player lights (D6, D7). */
function addWhatIsSeen(terrain: Terrain, players: Player[]): void {
  const lit = players.flatMap((player) => terrain.litBy(player));
  for (const { at, known } of players) {
    const inSight = terrain.visibleFrom(at);
    for (const index of lit) known[index] |= inSight[index];
  }
}

function outcomeOf(scores: number[], total: number, isLastRound: boolean): Outcome | null {
  for (const seat of SEATS) {
    const isKnockout = scores[seat] > 0 && scores[1 - seat] === 0;
    if (scores[seat] >= pointsToWin(total) || isKnockout) return winFor(seat, scores);
  }
  return isLastRound || !sum(scores) ? { winners: [], places: [1, 1], scores } : null;
}

function winFor(seat: number, scores: number[]): Outcome {
  return { winners: [seat], places: [1 + seat, 2 - seat], scores };
}
