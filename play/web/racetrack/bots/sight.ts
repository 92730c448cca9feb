/** Rates moves without a search: by the distance left, and whether the car could still stop. */

import { sortedBy } from "../../core/ordering";
import { type Point, plus, squaredDistance } from "../../core/points";
import { type Course, Surface, speedOf } from "../rules/course";
import { drive } from "../rules/driving";
import type { PlacedCar } from "../rules/state";
import { ringsAround } from "../rules/walks";
import { distancesOf, FAR } from "./distances";

export interface RatedMove {
  to: Point;
  /** Multiples of `FAR` separate its classes: finishing, safe, too fast and off the track. */
  cost: number;
}

/** Returns whether a move lets the car stop, or finish, on the track. */
export const isSafe = ({ cost }: RatedMove): boolean => cost < 3 * FAR;
export const finishes = ({ cost }: RatedMove): boolean => cost < -50 * FAR;

/** Returns the moves, best first. */
export function rankMoves(course: Course, car: PlacedCar, points: Point[]): RatedMove[] {
  const braking = new Braking(course);
  const rated = points.map((to) => ({ to, cost: moveCost(course, braking, car, to) }));
  return sortedBy(rated, ({ cost, to }) => [cost, ...to]);
}

function moveCost(course: Course, braking: Braking, car: PlacedCar, to: Point): number {
  const after = drive(course, car, to, []);
  const [vx, vy] = after.velocity;
  if (after.finished !== null) return -100 * FAR + after.finished;
  if (after.excursion) {
    // It slows down, and turns towards the stretch that it left.
    const stopsAt = plus(to, [(vx * Math.abs(vx)) / 2, (vy * Math.abs(vy)) / 2]);
    const steps = Math.min(car.excursion?.driven ?? 0, 30);
    const rejoin = rejoinPoints(course, after.excursion.leftAt, steps);
    const nearest = Math.min(...rejoin.map((point) => squaredDistance(point, stopsAt)));
    return 9 * FAR + Math.sqrt(nearest) + speedOf(after.velocity) / 4;
  }
  const stop = braking.costAfter(after.at, after.velocity, after.passed);
  if (stop < Infinity) {
    return stop + distancesOf(course).toGo(after.at, after.passed) + (after.waits ? 3 : 0);
  }
  // On oil it would slide off again, and could do so from side to side for ever.
  const rejoinsOnOil = car.excursion && course.surfaceAt(after.at) === Surface.oil;
  return rejoinsOnOil ? 12 * FAR : 6 * FAR + Math.abs(vx) + Math.abs(vy);
}

/** Works out where braking hard can lead, and remembers it. */
export class Braking {
  private readonly known = new Map<number, number>();

  constructor(private readonly course: Course) {}

  /** Returns the least distance to go after braking hard; infinite if the car cannot stop. */
  costAfter(at: Point, velocity: Point, passed: number): number {
    const { course } = this;
    const speed = speedOf(velocity);
    const slides = speed > 0 && course.surfaceAt(at) === Surface.oil;
    if (course.isFinish(passed, at)) return -FAR;
    if (speed <= 1 && !slides) return distancesOf(course).toGo(at, passed);
    const key = stateKey(course, at, velocity, passed);
    let best = this.known.get(key);
    if (best !== undefined) return best;
    best = Infinity;
    for (const next of course.nextVelocities(at, velocity)) {
      const to = plus(at, next);
      if ((slides || speedOf(next) < speed) && course.isClean(at, to)) {
        best = Math.min(best, this.costAfter(to, next, course.gatesAfterMove(passed, at, to)[0]));
      }
    }
    this.known.set(key, best);
    return best;
  }
}

/** Returns a different number for each state of a car on the sheet. No car reaches speed 64. */
export function stateKey(course: Course, at: Point, velocity: Point, passed: number): number {
  const place = (passed + 1) * course.size + course.indexOf(at);
  return (place * 128 + velocity[0] + 64) * 128 + velocity[1] + 64;
}

/** Returns the track points within that many steps, or else the nearest that are not on oil. */
function rejoinPoints(course: Course, centre: Point, steps: number): Point[] {
  const points: Point[] = [];
  let step = 0;
  for (const ring of ringsAround(course, [centre])) {
    if (step++ > steps && points.length) break;
    points.push(...ring.filter((point) => course.surfaceAt(point) !== Surface.oil));
  }
  return points.length ? points : [centre];
}
