/** Walks: routes along the track in clean steps from a grid point to its neighbour. */

import { minus, type Point, squaredDistance } from "../../core/points";
import { newQueue } from "../../core/queue";
import { type Course, speedOf } from "./course";

/** Returns the count of gates passed after the shortest walk (R12), or null if that is too long. */
export function gatesAfterWalk(
  course: Course,
  before: number,
  start: Point,
  end: Point,
  maxSteps: number,
): number | null {
  const walk = shortestWalk(course, start, end, maxSteps);
  if (!walk) return null;
  let passed = before;
  for (let n = 1; n < walk.length; n++) {
    [passed] = course.gatesAfterMove(passed, walk[n - 1], walk[n]);
    if (course.gates.length && passed === course.gatesToFinish) break;
  }
  return passed;
}

/** A* search. It breaks ties as the desktop does, since two walks may pass different gates. */
function shortestWalk(course: Course, start: Point, end: Point, maxSteps: number): Point[] | null {
  const reached = new Map([[course.indexOf(start), [start]]]);
  const queue = newQueue([[speedOf(minus(end, start)), 0, course.indexOf(start)]]);
  for (let entry = queue.pop(); entry && entry[0] <= maxSteps; entry = queue.pop()) {
    const walk = reached.get(entry[2]) ?? [];
    if (entry[2] === course.indexOf(end)) return walk;
    for (const there of course.cleanNeighbours(course.pointOf(entry[2]))) {
      const index = course.indexOf(there);
      if (walk.length + 1 >= (reached.get(index)?.length ?? maxSteps + 2)) continue;
      reached.set(index, [...walk, there]);
      queue.push([walk.length + speedOf(minus(end, there)), squaredDistance(there, end), index]);
    }
  }
  return null;
}

/** Yields the centre, then the points one step from it, then two, each ring in sorted order. */
export function* ringsAround(
  course: Course,
  centre: readonly Point[],
  within: (point: Point) => boolean = () => true,
): Generator<Point[]> {
  const seen = new Set<number>();
  let points = centre;
  while (points.length) {
    const indices = new Set(points.map((point) => course.indexOf(point)));
    for (const index of indices) seen.add(index);
    const ring = [...indices].sort((a, b) => a - b).map((index) => course.pointOf(index));
    yield ring;
    points = ring
      .flatMap((here) => course.cleanNeighbours(here))
      .filter((there) => !seen.has(course.indexOf(there)) && within(there));
  }
}
