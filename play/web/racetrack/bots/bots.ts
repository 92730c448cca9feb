/** Racetrack's three bots. They are about as strong as the desktop's, but move differently. */

import type { Bot } from "../../core/game";
import { minus, type Point } from "../../core/points";
import { Random } from "../../core/random";
import type { BotName } from "../../core/seats";
import { type Course, speedOf } from "../rules/course";
import { type Action, type Car, isPlaced, type PlacedCar, type RaceView } from "../rules/state";
import { legalActions, legalPoints } from "../rules/turns";
import { distancesOf, FAR } from "./distances";
import { plannedPoint } from "./planner";
import { finishes, isSafe, rankMoves } from "./sight";

const SECOND_BEST_CHANCE = 0.3;
const UNSAFE_MOVE_CHANCE = 0.01;
const PLAN_SLIP_CHANCE = 0.1;
// After being stuck for so many turns, the casual bot follows a plan for so many.
const STUCK_TURNS = 4;
const PLANNED_TURNS = 12;

export function makeBot(name: BotName, seed: number): Bot<RaceView, Action> {
  return {
    choose(view) {
      const { race } = view;
      const seat = view.seat ?? 0;
      // Chance for this turn alone, so that a race goes on after a reload as it would have.
      const random = new Random(seed, race.round);
      // It may retire too, so nobody waits a thousand rounds for it once the race is won.
      if (name === "random") return random.choice(legalActions(view));
      const [car, points] = [race.cars[seat], legalPoints(race, seat)];
      if (name === "strong") return strongMove(race.course, car, points) ?? random.choice(points);
      return isPlaced(car) ? casualMove(race.course, car, points, random) : random.choice(points);
    },
  };
}

/** Follows the fastest clean line that it can find, and crosses the line as early as it can. */
function strongMove(course: Course, car: Car, points: Point[]): Point | null {
  const best = isPlaced(car) ? rankMoves(course, car, points)[0] : null;
  if (best && finishes(best)) return best.to;
  return plannedPoint(course, car, points) ?? best?.to ?? null;
}

/** Takes the best move by sight, often the second best, and now and then one that is too fast. */
function casualMove(course: Course, car: PlacedCar, points: Point[], random: Random): Point {
  const roll = random.fraction();
  // A gap or some oil can be passed only with a run-up, which no driver finds by sight.
  const facesJump = !car.excursion && distancesOf(course).ahead(car.at, car.passed) >= FAR;
  const needsPlan = (roll >= PLAN_SLIP_CHANCE && facesJump) || wasStuck(car);
  const planned = needsPlan && plannedPoint(course, car, points);
  if (planned) return planned;
  const ranked = rankMoves(course, car, points);
  const safe = ranked.filter(isSafe).length;
  if (roll < UNSAFE_MOVE_CHANCE && safe > 0 && safe < ranked.length) return ranked[safe].to;
  return ranked[roll < SECOND_BEST_CHANCE && safe > 1 && !finishes(ranked[0]) ? 1 : 0].to;
}

/** Returns whether the car has lately made several clean moves in a row that led nowhere. */
function wasStuck(car: Car): boolean {
  const recent = car.trail.slice(-PLANNED_TURNS - STUCK_TURNS);
  return recent
    .slice(STUCK_TURNS)
    .some(
      (last, first) =>
        speedOf(minus(last.to, recent[first].to)) <= 1 &&
        recent.slice(first, first + STUCK_TURNS + 1).every((step) => step.kind === "move"),
    );
}
