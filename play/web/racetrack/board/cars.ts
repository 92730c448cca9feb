/** Paints cars, their trails and ghosts, as they drive from point to point. */

import { clamp } from "../../core/ordering";
import { between, minus, type Point, plus, samePoint } from "../../core/points";
import type { Seat } from "../../core/seats";
import { firstCharacters, oneLine } from "../../core/text";
import type { Ghost } from "../../shell/game-ui";
import { reducesMotion, theme } from "../../shell/settings";
import { eased } from "../../shell/stage/easing";
import { pathOf } from "../../shell/stage/marks";
import { blend, circle, DASHED, DOTTED, type Pen, withAlpha } from "../../shell/stage/pen";
import { type Car, isRacing } from "../rules/state";
import { sharedArt, trackColours } from "./track";

const MOVE_MS = 220;
const MAX_STEPS_DRIVEN = 4; // further on, or back, is a jump in the race
const MAX_TRAIL_STEPS = 120; // a car lost for hundreds of rounds would bury the sheet

/** How far along its points a car is drawn, in steps. */
export class Odometer {
  private from = 0;
  private to = Number.NaN;
  private startedAt = 0;

  /** Sets off if the number of steps has changed, and returns the reading now. */
  read(steps: number): number {
    const now = performance.now();
    if (steps !== this.to) {
      const drives = steps > this.to && steps - this.to <= MAX_STEPS_DRIVEN && !reducesMotion();
      [this.from, this.to, this.startedAt] = [drives ? this.to : steps, steps, now];
    }
    return this.from + (this.to - this.from) * eased((now - this.startedAt) / MOVE_MS);
  }
}

export function positionAlong(points: readonly Point[], steps: number): Point {
  const at = clamp(steps, 0, points.length - 1);
  return between(points[Math.floor(at)], points[Math.ceil(at)], at % 1);
}

/** Returns the direction of the latest move that went anywhere. */
function headingAfter(points: readonly Point[], steps: number, otherwise: number): number {
  for (let n = Math.min(steps, points.length - 1); n > 0; n--) {
    const [dx, dy] = minus(points[n], points[n - 1]);
    if (dx || dy) return Math.atan2(dy, dx);
  }
  return otherwise;
}

const carSize = (pen: Pen) => pen.atLeast(0.8, 9);

function paintShell(
  pen: Pen,
  points: readonly Point[],
  steps: number,
  start: number,
  colour: string,
) {
  const [old, next] = [Math.floor(steps), Math.ceil(steps)].map((n) =>
    headingAfter(points, n, start),
  );
  const turn = Math.atan2(Math.sin(next - old), Math.cos(next - old));
  const { carShell, carWheels } = sharedArt();
  pen.placed(
    positionAlong(points, steps),
    carSize(pen),
    old + turn * Math.min(1, 2.5 * (steps % 1)),
    () => {
      pen.fill(pathOf(carWheels), "#11141c");
      pen.fill(pathOf(carShell), colour);
      pen.stroke(pathOf(carShell), blend(colour, "#000000", 0.4), 0.05);
    },
  );
}

export function paintCar(
  pen: Pen,
  car: Car,
  seat: Seat,
  steps: number,
  startHeading: number,
): void {
  const points = car.trail.map((step) => step.to);
  // A car that has finished or retired blocks nobody.
  pen.faded(isRacing(car) || steps < points.length - 1 ? 1 : 0.5, () => {
    paintShell(pen, points, steps, startHeading, theme()[seat.colour]);
    pen.symbol(seat.symbol, positionAlong(points, steps), 0.22 * carSize(pen), trackColours().road);
  });
}

/** The trail is dotted where a move was not clean, and ringed at lost turns. */
export function paintTrail(pen: Pen, { trail, waits }: Car, seat: Seat, steps: number): void {
  const [colour, width, done] = [theme()[seat.colour], pen.atLeast(0.11, 1.4), Math.floor(steps)];
  for (let n = Math.max(0, done - MAX_TRAIL_STEPS); n <= done; n++) {
    const [{ to: here, kind }, next] = [trail[n], trail[n + 1]];
    const pencil = withAlpha(colour, Math.max(0.4, 0.9 - (done - n) / 30));
    if (next && !samePoint(here, next.to)) {
      const end = between(here, next.to, Math.min(1, steps - n));
      pen.line([here, end], pencil, width, next.kind === "move" ? [] : DOTTED);
    }
    if (kind === "wait" || (!next && waits)) {
      pen.stroke(circle(here, next ? 4.5 * width : 1.25 * carSize(pen)), colour, width);
    }
    pen.symbol(seat.symbol, here, 1.8 * width, pencil);
  }
}

/** `place` counts the ghosts from 0, and keeps their names apart when they drive together. */
export function paintGhost(
  pen: Pen,
  ghost: Ghost,
  place: number,
  turns: number,
  startHeading: number,
) {
  const { road, ink } = trackColours();
  const { points, player } = ghost;
  const colour = player
    ? theme()[(["purple", "teal", "pink", "green", "amber"] as const)[place % 5]]
    : ink;
  const width = pen.atLeast(0.08, 1.1);
  pen.line(points, withAlpha(colour, 0.35), width, DASHED);
  for (const point of points) pen.fill(circle(point, 1.75 * width), withAlpha(colour, 0.35));
  pen.faded(0.45, () => paintShell(pen, points, turns, startHeading, player ? colour : "#b9c0cf"));
  const below = plus(positionAlong(points, turns), [0, carSize(pen) + (6 + 12 * place) / pen.zoom]);
  pen.text(firstCharacters(oneLine(ghost.name), 16), below, 11 / pen.zoom, colour, road);
}

/** The name is behind the car, where it hides no option. */
export function paintName(pen: Pen, car: Car, seat: Seat, steps: number): void {
  const at = positionAlong(
    car.trail.map((step) => step.to),
    steps,
  );
  const name = firstCharacters(oneLine(seat.name), 10);
  const aside = carSize(pen) + (4 + 3.5 * name.length) / pen.zoom;
  pen.text(
    name,
    plus(at, [car.velocity[0] < 0 ? aside : -aside, 0]),
    11 / pen.zoom,
    theme()[seat.colour],
    trackColours().road,
  );
}
