/** The state of a race. Nothing in it is secret, so a view is the state with a seat. */

import type { Point } from "../../core/points";
import type { Course } from "./course";

export type Action = Point | "retire";

/** model/games/racetrack/state.py says what each kind means. */
export type StepKind =
  | "start"
  | "move"
  | "crash"
  | "stray"
  | "wait"
  | "overshoot"
  | "slide"
  | "blocked"
  | "sent back"
  | "stopped";

export interface Step {
  kind: StepKind;
  to: Point;
}

export interface Car {
  /** Null until it has a start point. */
  at: Point | null;
  velocity: Point;
  passed: number;
  turns: number;
  /** How many of its next turns it loses. */
  waits: number;
  /** Its last point on the track, and how far it has driven since (R12). */
  excursion: { leftAt: Point; driven: number } | null;
  /** The fraction of its last move at which it reached the line. */
  finished: number | null;
  retired: boolean;
  trail: readonly Step[];
}

export interface PlacedCar extends Car {
  at: Point;
}

export interface Race {
  course: Course;
  cars: readonly Car[];
  /** 0 while start points are being picked. */
  round: number;
  /** The seat to move; null once the race is over. */
  turn: number | null;
  /** All that the last action caused. */
  events: readonly (readonly [seat: number, step: Step])[];
}

export interface RaceView {
  race: Race;
  seat: number | null;
}

export interface MoveOption {
  to: Point;
  clean: boolean;
  /** Why it may not be taken; empty if it is legal. */
  barred: string;
}

export const NEW_CAR: Car = {
  at: null,
  velocity: [0, 0],
  passed: 0,
  turns: 0,
  waits: 0,
  excursion: null,
  finished: null,
  retired: false,
  trail: [],
};

export const isPlaced = (car: Car): car is PlacedCar => car.at !== null;
export const isRacing = (car: Car): boolean => !!car.at && car.finished === null && !car.retired;
export const hasCleanRun = (car: Car): boolean =>
  car.trail.every(({ kind }) => kind === "start" || kind === "move");

/** Returns where a car stood at the start and after each turn. A turn may have several steps. */
export function positionsByTurn(car: Car): Point[] {
  const points: Point[] = [];
  for (const { kind, to } of car.trail) {
    if (kind === "slide" || kind === "sent back") points.pop();
    points.push(to);
  }
  return points;
}
