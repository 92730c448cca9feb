/** What a player is warned of, and how the race stands. Both may be slow, so a worker does them. */

import { placesOf, range, sortedBy } from "../../core/ordering";
import { minus, type Point } from "../../core/points";
import { type Course, Surface, speedOf } from "../rules/course";
import { drive, tryFinish } from "../rules/driving";
import {
  type Car,
  isPlaced,
  isRacing,
  type PlacedCar,
  type Race,
  type RaceView,
} from "../rules/state";
import { moveOptions, occupiedPoints } from "../rules/turns";
import { distancesOf, FAR, pointsBefore } from "./distances";
import { stateKey } from "./sight";

export type Outlook = "finish" | "crash ahead" | "lost turn" | "sent back";
export type Mistake = "wrong way" | "missed gate";

/** How a race stands, by seat. */
export interface Standings {
  /** From 1; empty until the cars have set off. */
  places: number[];
  mistakes: (Mistake | null)[];
}

const MAX_STATES = 20_000; // for one option; past that, a crash is not known to be certain
const MIN_GROUND_LOST = 2; // squares in two moves; less is only a wide line through a bend
const LATER_GATES = 3; // how far past a missed gate a car is still known to have missed it

/** Returns what each of the seat's options leads to, where that is more than driving on. */
export function optionOutlooks({ race, seat }: RaceView): (Outlook | null)[] {
  const car = race.cars[seat ?? 0];
  const doomed = new Set<number>();
  return moveOptions(race, seat ?? 0).map(({ to, barred }) => {
    if (barred || !isPlaced(car)) return null;
    const after = drive(race.course, car, to, occupiedPoints(race, seat ?? 0));
    if (after.finished !== null) return "finish";
    if (after.trail.at(-1)?.kind === "sent back") return "sent back";
    if (after.waits) return "lost turn";
    return mustCrash(race.course, after, doomed) ? "crash ahead" : null;
  });
}

/** Returns whether no clean moves let a lone car stop or finish. It tries the slowest first. */
function mustCrash(course: Course, first: PlacedCar, doomed: Set<number>): boolean {
  const seen = new Set([stateKey(course, first.at, first.velocity, first.passed)]);
  const stack = [first];
  for (let car = stack.pop(); car; car = stack.pop()) {
    const { at, velocity, passed } = car;
    const canStop = speedOf(velocity) <= (course.surfaceAt(at) === Surface.oil ? 0 : 1);
    if (canStop || course.isFinish(passed, at) || seen.size > MAX_STATES) return false;
    const options = course.optionPoints(at, velocity);
    const clean = options.filter((to) => course.isClean(at, to));
    if (!clean.length && options.some((to) => tryFinish(course, car, to))) return false;
    const fastestFirst = (to: Point) => [-Math.abs(to[0] - at[0]) - Math.abs(to[1] - at[1])];
    for (const to of sortedBy(clean, fastestFirst)) {
      const [after] = course.gatesAfterMove(passed, at, to);
      const key = stateKey(course, to, minus(to, at), after);
      if (seen.has(key) || doomed.has(key)) continue;
      seen.add(key);
      stack.push({ ...car, at: to, velocity: minus(to, at), passed: after });
    }
  }
  for (const key of seen) doomed.add(key);
  return true;
}

export function standingsOf({ course, cars }: Race): Standings {
  const haveSetOff = cars.length > 1 && cars.every((car) => car.turns || car.retired);
  const standing = (car: Car) => {
    const at = car.excursion?.leftAt ?? car.at;
    if (car.finished !== null || !at) return [0, car.turns, car.finished ?? 0];
    return [1, -car.passed, distancesOf(course).ahead(at, car.passed)];
  };
  return {
    places: haveSetOff ? placesOf(cars.map(standing)) : [],
    mistakes: cars.map((car) => mistakeOf(course, car)),
  };
}

/**
 * Returns why a car's last two moves have both led away from its next gate, if it is a mistake.
 * It is none on the long way round a fork, which may begin by leading away from the gate.
 */
function mistakeOf(course: Course, car: Car): Mistake | null {
  const { passed } = car;
  const steps = car.trail.slice(-3);
  // One move is no evidence: it may be a turn on the spot, or a step out of another car's way.
  if (!isRacing(car) || steps[1]?.kind !== "move" || steps[2]?.kind !== "move") return null;
  const points = steps.map((step) => step.to);
  const undone = (n: number) => course.gatesAfterMove(passed, points[n + 1], points[n])[0];
  if (undone(0) < passed || undone(1) < passed) return null; // it has only just passed a gate
  const distances = distancesOf(course);
  const [first, second, third] = points.map((point) => distances.ahead(point, passed));
  if (!(first < second && second < third && third < FAR)) return null;
  if (third - first < MIN_GROUND_LOST) return null;
  if (passed < 0) return "wrong way";
  const behind = points.map((point) => distances.behind(point, passed));
  if (behind[0] > behind[1] && behind[1] > behind[2]) return "wrong way";
  if (!course.data.isCircuit) return null;
  const earlier = [points[0], ...pointsBefore(course, course.nextGate(passed))];
  const headsForLaterGate = range(Math.min(course.gates.length - 1, LATER_GATES)).some((n) => {
    const distance = (point: Point) => distances.ahead(point, passed + 1 + n);
    return earlier.length > 1 && distance(points[2]) < Math.min(...earlier.map(distance));
  });
  if (!headsForLaterGate) return null;
  // No gate comes after the finish, so there it is a wrong turn into the lap's beginning.
  return passed + 1 === course.gatesToFinish ? "wrong way" : "missed gate";
}
