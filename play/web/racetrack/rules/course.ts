/** A track as the rules see it: clean moves (R6), gates (R11) and patches (R16). */

import { type Point, plus } from "../../core/points";
import type { Gate, TrackData } from "../data";
import { Borders, STAYS_ON_TRACK } from "./borders";

export const Surface = { grass: 0, track: 1, oil: 2, sand: 3 } as const;

/** A car's nine possible changes of velocity, row by row from the top left. */
export const NINE_OFFSETS: Point[] = [-1, 0, 1].flatMap((dy) =>
  [-1, 0, 1].map((dx): Point => [dx, dy]),
);
const NEIGHBOUR_OFFSETS = NINE_OFFSETS.filter(([dx, dy]) => dx || dy);

/** The count of gates passed before the start line. It is 0 on a start point. */
export const BEHIND_THE_LINE = -1;
export const NO_CROSSING = 2;

export class Course {
  readonly gates: Gate[];
  readonly gatesToFinish: number;
  readonly leastPassed: number;
  readonly borders: Borders;
  /** How many grid points the sheet has. */
  readonly size: number;
  private readonly surfaces: Uint8Array;
  private readonly finishes: Set<number>;

  constructor(readonly data: TrackData) {
    this.gates = data.gates;
    this.gatesToFinish = data.gates.length * (data.isCircuit ? data.laps : 1);
    this.leastPassed = data.isCircuit ? BEHIND_THE_LINE : 0;
    this.borders = new Borders(data);
    this.size = (data.width + 1) * (data.height + 1);
    this.surfaces = new Uint8Array(this.size);
    for (let n = 0, start = 0; n < data.surfaceRuns.length; n += 2) {
      const end = start + data.surfaceRuns[n + 1];
      this.surfaces.fill(data.surfaceRuns[n], start, end);
      start = end;
    }
    this.finishes = new Set(data.finishes.map((point) => this.indexOf(point)));
  }

  /** Numbers a point of the sheet. The numbers sort as the points do: by x, and then by y. */
  indexOf(point: Point): number {
    return point[0] * (this.data.height + 1) + point[1];
  }

  pointOf(index: number): Point {
    const rows = this.data.height + 1;
    return [Math.floor(index / rows), index % rows];
  }

  isOnSheet(point: Point): boolean {
    const { width, height } = this.data;
    return point[0] >= 0 && point[0] <= width && point[1] >= 0 && point[1] <= height;
  }

  surfaceAt(point: Point): number {
    return this.isOnSheet(point) ? this.surfaces[this.indexOf(point)] : Surface.grass;
  }

  isOnTrack(point: Point): boolean {
    return this.surfaceAt(point) !== Surface.grass;
  }

  /** Returns the velocities that a car may take next: nine (R4), or fewer on a patch (R16). */
  nextVelocities(at: Point, velocity: Point): Point[] {
    const surface = this.surfaceAt(at);
    if (surface === Surface.oil && (velocity[0] || velocity[1])) return [velocity];
    if (surface !== Surface.sand) return NINE_OFFSETS.map((offset) => plus(velocity, offset));
    return speedsOnSand(velocity[1]).flatMap((vy) =>
      speedsOnSand(velocity[0]).map((vx): Point => [vx, vy]),
    );
  }

  optionPoints(at: Point, velocity: Point): Point[] {
    return this.nextVelocities(at, velocity).map((next) => plus(at, next));
  }

  /** Returns whether a move stays on the track or, if cutting is allowed, lands on it. */
  isClean(start: Point, end: Point): boolean {
    if (!this.isOnTrack(end)) return false;
    if (this.data.allowsCutting) return true;
    return this.isOnTrack(start) && this.fractionOnTrack(start, end) === STAYS_ON_TRACK;
  }

  fractionOnTrack(start: Point, end: Point): number {
    return this.borders.leavesAt(start[0], start[1], end[0] - start[0], end[1] - start[1]);
  }

  cleanNeighbours(point: Point): Point[] {
    return NEIGHBOUR_OFFSETS.map((step) => plus(point, step)).filter((to) =>
      this.isClean(point, to),
    );
  }

  /** Returns the gate that a car must cross next, when it has passed that many. */
  nextGate(passed: number): Gate {
    return this.gates[(passed + 1) % this.gates.length];
  }

  /** Returns the count of gates passed after a move, and the fraction at which it last changed. */
  gatesAfterMove(before: number, start: Point, end: Point): [passed: number, when: number] {
    const count = this.gates.length;
    if (!count) return [before, 1];
    const ahead = gateCrossing(this.nextGate(before), start, end, true);
    const back =
      before > this.leastPassed
        ? gateCrossing(this.gates[before % count], start, end, false)
        : NO_CROSSING;
    const forwards = ahead <= back;
    let at = Math.min(ahead, back);
    let passed = before;
    let when = 0;
    // A straight move meets each gate once at the most.
    for (let n = 0; n < count && at !== NO_CROSSING && at >= when; n++) {
      passed += forwards ? 1 : -1;
      when = at;
      if (passed === this.gatesToFinish || passed === BEHIND_THE_LINE) break;
      const gate = forwards ? this.nextGate(passed) : this.gates[passed % count];
      at = gateCrossing(gate, start, end, forwards);
    }
    return [passed, when];
  }

  /** Returns whether a car at this point of the sheet, past that many gates, has finished. */
  isFinish(passed: number, point: Point): boolean {
    if (this.gates.length) return passed === this.gatesToFinish;
    return this.finishes.has(this.indexOf(point));
  }
}

const courses = new WeakMap<TrackData, Course>();

export function courseOf(data: TrackData): Course {
  const course = courses.get(data) ?? new Course(data);
  courses.set(data, course);
  return course;
}

function speedsOnSand(speed: number): number[] {
  if (Math.abs(speed) > 1) return [speed - Math.sign(speed)];
  return [-1, 0, 1].filter((each) => Math.abs(each - speed) <= 1);
}

/** Returns a number that is negative before the line. Zero is on it, which counts as beyond. */
export function sideOf(left: Point, right: Point, at: Point): number {
  return (at[0] - left[0]) * (right[1] - left[1]) - (at[1] - left[1]) * (right[0] - left[0]);
}

/** Returns the fraction of a move at which it crosses the gate that way, or `NO_CROSSING`. */
export function gateCrossing(gate: Gate, start: Point, end: Point, forwards: boolean): number {
  const before = sideOf(gate[0], gate[1], start);
  const after = sideOf(gate[0], gate[1], end);
  if (before < 0 !== forwards || after < 0 === forwards) return NO_CROSSING;
  if (sideOf(start, end, gate[0]) * sideOf(start, end, gate[1]) > 0) return NO_CROSSING;
  return before / (before - after);
}

/** Returns a velocity's size as the rules count it: the larger of its two components. */
export function speedOf(velocity: Point): number {
  return Math.max(Math.abs(velocity[0]), Math.abs(velocity[1]));
}
