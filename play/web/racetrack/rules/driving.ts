/** What one turn does to a car: lost turns, the sheet's edge, excursions, the line (R9-R13). */

import { clamp, leastBy, range } from "../../core/ordering";
import { hasPoint, minus, type Point, plus, squaredDistance } from "../../core/points";
import { type Course, speedOf } from "./course";
import type { PlacedCar, StepKind } from "./state";
import { gatesAfterWalk, ringsAround } from "./walks";

const STILL: Point = [0, 0];

/** Returns the car after a move to one of its options. Other cars stand on `taken`. */
export function drive(course: Course, car: PlacedCar, to: Point, taken: Point[]): PlacedCar {
  const moving = { ...car, turns: car.turns + 1, velocity: minus(to, car.at) };
  return tryFinish(course, moving, to) ?? land(course, moving, to, taken);
}

/** Returns the car after a turn with no choice: lost (R9), or with no option (R10, R17). */
export function playForcedTurn(course: Course, before: PlacedCar, taken: Point[]): PlacedCar {
  const car = { ...before, turns: before.turns + 1 };
  if (car.waits) return withStep({ ...car, waits: car.waits - 1 }, "wait", car.at);
  const options = course.optionPoints(car.at, car.velocity);
  const onSheet = options.filter((to) => course.isOnSheet(to));
  if (onSheet.length && onSheet.every((to) => hasPoint(taken, to))) {
    return withStep({ ...car, velocity: STILL, waits: car.excursion ? 1 : 0 }, "blocked", car.at);
  }
  const middle = plus(car.at, car.velocity);
  const ahead = leastBy(options, (to) => [squaredDistance(to, middle)]); // sand may bar the middle
  const finisher = tryFinish(course, car, ahead);
  if (finisher) return finisher;
  if (course.data.crashesStop) {
    const waits = Math.max(1, Math.floor(speedOf(car.velocity) / 2));
    return withStep({ ...car, velocity: STILL, waits }, "stopped", car.at);
  }
  const trail = [...car.trail, { kind: "overshoot" as const, to: ahead }];
  const edge = freeEdgePoint(course, ahead, taken);
  return land(course, { ...car, velocity: STILL, trail }, edge, taken, "slide");
}

/** Returns the finished car if the move stays on the track up to the line (R13), else null. */
export function tryFinish(course: Course, car: PlacedCar, to: Point): PlacedCar | null {
  if (car.excursion || !course.gates.length) return null;
  const [passed, when] = course.gatesAfterMove(car.passed, car.at, to);
  if (passed !== course.gatesToFinish) return null;
  const clean = course.isClean(car.at, to);
  // Both fractions are rounded, and a move that leaves the track on the line itself does finish.
  if (!clean && course.fractionOnTrack(car.at, to) < when - 1e-9) return null;
  return withStep({ ...car, passed, finished: when }, clean ? "move" : "crash", to);
}

/** Returns the car after it lands on `to`. One that rejoins by a short cut is sent back (R12). */
function land(
  course: Course,
  before: PlacedCar,
  to: Point,
  taken: Point[],
  kind?: StepKind,
): PlacedCar {
  const { at: here, excursion } = before;
  if (!excursion && course.isClean(here, to)) {
    const [passed] = course.gatesAfterMove(before.passed, here, to);
    return withGatesPassed(course, withStep(before, kind ?? "move", to), passed);
  }

  const leftAt = excursion?.leftAt ?? here;
  const driven = (excursion?.driven ?? 0) + speedOf(minus(to, here));
  let car = withStep(before, kind ?? (excursion ? "stray" : "crash"), to);
  if (!course.isOnTrack(to)) return { ...car, waits: 1, excursion: { leftAt, driven } };

  car = { ...car, waits: excursion ? 0 : 1, excursion: null };
  let counted = gatesAfterWalk(course, car.passed, leftAt, to, driven);
  if (counted !== null) return withGatesPassed(course, car, counted);
  const back = freeTrackPoint(course, leftAt, taken) ?? to;
  counted = gatesAfterWalk(course, car.passed, leftAt, back, taken.length);
  car = withStep({ ...car, velocity: STILL }, "sent back", back);
  return counted === null ? car : withGatesPassed(course, car, counted);
}

function withGatesPassed(course: Course, car: PlacedCar, passed: number): PlacedCar {
  return { ...car, passed, finished: course.isFinish(passed, car.at) ? 1 : null };
}

function withStep(car: PlacedCar, kind: StepKind, to: Point): PlacedCar {
  return { ...car, at: to, trail: [...car.trail, { kind, to }] };
}

/** Returns the free point nearest to `wanted` along the track, if there is one. */
function freeTrackPoint(course: Course, wanted: Point, taken: Point[]): Point | null {
  for (const ring of ringsAround(course, [wanted])) {
    const free = ring.filter((point) => !hasPoint(taken, point));
    if (free.length) return leastBy(free, (point) => [squaredDistance(point, wanted)]);
  }
  return null;
}

/** Returns the free point on the sheet's edge that is nearest to a point beyond the edge. */
function freeEdgePoint(course: Course, beyond: Point, taken: Point[]): Point {
  const { width, height } = course.data;
  const wanted: Point = [clamp(beyond[0], 0, width), clamp(beyond[1], 0, height)];
  if (!hasPoint(taken, wanted)) return wanted;
  const edge = [
    ...range(width + 1).flatMap((x) => [0, height].map((y): Point => [x, y])),
    ...range(height + 1).flatMap((y) => [0, width].map((x): Point => [x, y])),
  ];
  const free = edge.filter((point) => !hasPoint(taken, point));
  return leastBy(free, (point) => [squaredDistance(point, wanted), ...point]);
}
