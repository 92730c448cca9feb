/**
 * Paints the player's options with their signs, what one would lead to, and the others' options.
 */

import { leastBy } from "../../core/ordering";
import { minus, type Point, plus, samePoint } from "../../core/points";
import { theme } from "../../shell/settings";
import { circle, DASHED, DOTTED, type Pen, withAlpha } from "../../shell/stage/pen";
import type { Outlook } from "../bots/forecast";
import { type Course, Surface, speedOf } from "../rules/course";
import type { MoveOption } from "../rules/state";
import { trackColours } from "./track";

const RADIUS = 0.36; // of an option's circle, in squares

export interface Option extends MoveOption {
  outlook: Outlook | null;
}

export const toneOf = (outlook: Outlook) =>
  outlook === "finish" ? "good" : outlook === "crash ahead" ? "warning" : "error";

export function paintOption(
  pen: Pen,
  option: Option,
  colour: string,
  isChosen: boolean,
  carAt: Point | null,
) {
  const { to, barred, outlook } = option;
  const { road, ink } = trackColours();
  if (barred) pen.cross(to, 0.15, withAlpha(ink, 0.45), 0.08);
  else {
    if (!samePoint(to, carAt)) pen.fill(circle(to, RADIUS + 0.12), withAlpha(road, 0.92));
    if (!outlook) pen.fill(circle(to, RADIUS), withAlpha(colour, isChosen ? 0.85 : 0.22));
    pen.stroke(circle(to, RADIUS), colour, 0.1);
  }
  if (outlook)
    pen.placed(to, 0.01, 0, () =>
      pen.stroke(new Path2D(SIGNS[outlook]), theme()[toneOf(outlook)], 10),
    );
  if (isChosen) pen.stroke(circle(to, RADIUS + 0.12), ink, pen.atLeast(0.06, 1.5));
}

/** Path data in hundredths of a square: a tick, an exclamation mark, a cross and a back arrow. */
export const SIGNS: Record<Outlook, string> = {
  finish: "M-17 0-5 14 17-14",
  "crash ahead": "M0-19V2M0 19v.1",
  "lost turn": "M-15-15 15 15M-15 15 15-15",
  "sent back": "M19 0H-19M-4-14-19 0-4 14",
};

/** Paints a small ring on each point that other cars may move to, with an arc for each car. */
export function paintRivalsOptions(pen: Pen, rivals: [points: Point[], colour: string][]): void {
  const byPoint = new Map<string, [Point, string[]]>();
  for (const [points, colour] of rivals) {
    for (const point of points)
      byPoint.set(String(point), [point, [...(byPoint.get(String(point))?.[1] ?? []), colour]]);
  }
  for (const [point, colours] of byPoint.values()) {
    const share = (2 * Math.PI) / colours.length;
    for (const [n, colour] of colours.entries())
      pen.stroke(circle(point, 0.2, n * share, (n + 1) * share), colour, 0.07);
  }
}

export function paintVelocity(pen: Pen, at: Point, velocity: Point, colour: string): void {
  pen.line([at, plus(at, velocity)], withAlpha(colour, 0.45), pen.atLeast(0.06, 1), DASHED);
}

/** Paints a move, the options after it, and the line that hard braking would take. */
export function paintPreview(pen: Pen, course: Course, at: Point, to: Point, colour: string): void {
  pen.line([at, to], colour, pen.atLeast(0.13, 2));
  for (const after of course.optionPoints(to, minus(to, at))) {
    pen.fill(circle(after, 0.11), withAlpha(colour, course.isClean(to, after) ? 0.7 : 0.15));
  }
  const braking = brakingLine(course, to, minus(to, at));
  if (braking.length < 2) return;
  const [[x, y], half] = [braking[braking.length - 1], pen.atLeast(0.17, 3.5)];
  pen.line(braking, withAlpha(colour, 0.7), pen.atLeast(0.07, 2), DOTTED);
  pen.fillRect([x - half, y - half, x + half, y + half], withAlpha(colour, 0.7));
}

/** Returns the points of a car that brakes as hard as each point's surface lets it. */
export function brakingLine(course: Course, from: Point, firstVelocity: Point): Point[] {
  const points = [from];
  let [at, velocity] = [from, firstVelocity];
  while (speedOf(velocity) > (course.surfaceAt(at) === Surface.oil ? 0 : 1)) {
    velocity = leastBy(course.nextVelocities(at, velocity), ([x, y]) => [
      Math.abs(x) + Math.abs(y),
    ]);
    at = plus(at, velocity);
    points.push(at);
  }
  return points;
}
