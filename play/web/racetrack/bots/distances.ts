/** Distances along the track to the next gate or the finish, worked out only as far as needed. */

import { range } from "../../core/ordering";
import { between, minus, type Point, plus, samePoint, squaredDistance } from "../../core/points";
import { newQueue, type Queue } from "../../core/queue";
import type { Gate } from "../data";
import { type Course, gateCrossing, NINE_OFFSETS, NO_CROSSING, Surface } from "../rules/course";

/** Longer than any route. */
export const FAR = 1e6;
const GATE_BONUS = 5000; // outweighs the distance between two gates
const SAND_FACTOR = 3; // a car crawls over sand at about a third of its usual speed
const OIL_PENALTY = 40; // for turning on oil, which a car cannot do
const MAX_CACHED_POINTS = 12_000_000;

type Crossing = readonly [gate: Gate, forwards: boolean];

/** Dijkstra's search from some goal points, run on demand. No route makes a `closed` crossing. */
class DistanceField {
  /** 0 where it is not known yet: a goal's distance is 1. */
  private readonly distances: Float32Array;
  private readonly queue: Queue;

  constructor(
    private readonly course: Course,
    goals: readonly Point[],
    private readonly closed: readonly Crossing[],
  ) {
    this.distances = new Float32Array(course.size);
    this.queue = newQueue(goals.map((goal) => [1, course.indexOf(goal)]));
  }

  /** Returns the distance of a point on the track, or `FAR` if no single steps lead from it. */
  distance(point: Point): number {
    const wanted = this.course.indexOf(point);
    while (!this.distances[wanted]) {
      const entry = this.queue.pop();
      if (!entry) return FAR;
      if (!this.distances[entry[1]]) this.settle(entry[1], entry[0]);
    }
    return this.distances[wanted];
  }

  private settle(index: number, distance: number): void {
    const { course, distances } = this;
    const here = course.pointOf(index);
    distances[index] = distance;
    const turnsOnOil = distance > 1 && course.surfaceAt(here) === Surface.oil;
    for (const offset of NINE_OFFSETS) {
      // A diagonal step takes no longer, but costing it more keeps a car straight.
      const step = offset[0] && offset[1] ? 1.25 : 1;
      let length = distance + (turnsOnOil ? OIL_PENALTY : 0);
      let end = here;
      // A slide over oil is straight, so it counts as one long step.
      for (let slides = true; slides; ) {
        const start = plus(end, offset);
        const surface = course.surfaceAt(start);
        const isKnown = surface === Surface.grass || distances[course.indexOf(start)] > 0;
        slides = surface === Surface.oil && !turnsOnOil && !samePoint(start, end);
        if ((isKnown && !slides) || !course.isClean(start, end) || this.isClosed(start, end)) break;
        length += surface === Surface.sand ? step * SAND_FACTOR : step;
        if (!isKnown) this.queue.push([length, course.indexOf(start)]);
        end = start;
      }
    }
  }

  private isClosed(start: Point, end: Point): boolean {
    return this.closed.some((each) => gateCrossing(each[0], start, end, each[1]) !== NO_CROSSING);
  }
}

/** All the distance fields of one course. */
class Distances {
  private readonly fields = new Map<number, DistanceField>();
  private readonly fieldsBehind = new Map<number, DistanceField>();

  constructor(private readonly course: Course) {}

  /** Returns how far it is to the next gate or the finish, for a car past that many gates. */
  ahead(at: Point, passed: number): number {
    const sector = this.sectorOf(passed);
    const field =
      this.fields.get(sector) ?? this.keep(this.fields, sector, this.fieldAhead(sector));
    return field.distance(at);
  }

  /** Returns how far it is back to the gate last passed, or to a sprint's start. */
  behind(at: Point, passed: number): number {
    const sector = this.sectorOf(passed);
    const { fieldsBehind: fields } = this;
    return (fields.get(sector) ?? this.keep(fields, sector, this.fieldBehind(sector))).distance(at);
  }

  /** Returns the distance to the next gate, less a larger bonus for each gate passed. */
  toGo(at: Point, passed: number): number {
    return this.ahead(at, passed) - GATE_BONUS * passed;
  }

  private sectorOf(passed: number): number {
    return passed > 0 ? passed % this.course.gates.length : passed;
  }

  private keep(fields: Map<number, DistanceField>, sector: number, field: DistanceField) {
    const [oldest] = fields.keys();
    if (fields.size * this.course.size > MAX_CACHED_POINTS) fields.delete(oldest);
    fields.set(sector, field);
    return field;
  }

  private fieldAhead(passed: number): DistanceField {
    const { course } = this;
    if (!course.gates.length) return new DistanceField(course, course.data.finishes, []);
    const next = course.nextGate(passed);
    const closed: Crossing[] = [[next, true]];
    if (passed > course.leastPassed) closed.push([course.gates[passed], false]);
    return new DistanceField(course, pointsBefore(course, next), closed);
  }

  private fieldBehind(passed: number): DistanceField {
    const { course } = this;
    if (!course.data.isCircuit) return new DistanceField(course, course.data.starts, []);
    const reversed: Gate = [course.gates[passed][1], course.gates[passed][0]];
    return new DistanceField(course, pointsBefore(course, reversed), [
      [reversed, true],
      [course.nextGate(passed), true],
    ]);
  }
}

const cache = new WeakMap<Course, Distances>();

export function distancesOf(course: Course): Distances {
  const distances = cache.get(course) ?? new Distances(course);
  cache.set(course, distances);
  return distances;
}

/** Returns the track points from which one step crosses the gate. A point may come twice. */
export function pointsBefore(course: Course, gate: Gate): Point[] {
  const count = Math.ceil(Math.sqrt(squaredDistance(...gate))) + 1;
  return range(count + 1)
    .map((n) => between(...gate, n / count))
    .flatMap(([x, y]) =>
      NINE_OFFSETS.map((offset) => minus([Math.round(x), Math.round(y)], offset)),
    )
    .filter(
      (point) =>
        course.isOnTrack(point) &&
        course
          .cleanNeighbours(point)
          .some((to) => gateCrossing(gate, point, to, true) !== NO_CROSSING),
    );
}
