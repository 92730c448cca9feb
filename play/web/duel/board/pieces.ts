/** Paints lights, players, shots and the bursts that mark an event. */

import { range } from "../../core/ordering";
import { type Point, plus, scaled } from "../../core/points";
import type { Seat } from "../../core/seats";
import { pack } from "../../shell/data";
import { blend, circle, type Pen, withAlpha } from "../../shell/stage/pen";
import { duelColours, polygons } from "./shapes";

const ORIGIN: Point = [0, 0];

/** The board is dark in the light theme too. */
export const colourOf = (seat: Seat): string => pack.themes.dark[seat.colour];

const towards = (turns: number): Point => [
  Math.cos(2 * Math.PI * turns),
  Math.sin(2 * Math.PI * turns),
];

export const spark = (centre: Point, size: number): Path2D =>
  polygons([
    range(8).map((n) => plus(centre, scaled(towards(n / 8), size * (n % 2 ? 0.085 : 0.27)))),
  ]);

/** Paints a round glow that fades out towards the radius. */
export function paintHalo(pen: Pen, centre: Point, radius: number, colour: string, alpha: number) {
  pen.placed(centre, radius, 0, () => {
    const gradient = pen.context.createRadialGradient(0, 0, 0, 0, 0, 1);
    for (const at of [0, 0.25, 0.55, 1])
      gradient.addColorStop(at, withAlpha(colour, alpha * (1 - at) ** 2.1));
    pen.fill(circle(ORIGIN, 1), gradient);
  });
}

export function paintLight(pen: Pen, centre: Point, size = 1): void {
  const { gold } = duelColours();
  paintHalo(pen, centre, 0.7 * size, gold, 0.6);
  pen.fill(spark(centre, size), gold);
  pen.fill(spark(centre, 0.55 * size), "#fffbe8");
}

/** Paints a player as a lantern, with the seat's symbol on its glass. */
export function paintPlayer(
  pen: Pen,
  centre: Point,
  seat: Seat,
  radius = pen.atLeast(0.3, 5),
): void {
  const [{ pale, night }, colour] = [duelColours(), colourOf(seat)];
  paintHalo(pen, centre, 3.2 * radius, colour, 0.9);
  pen.fill(circle(centre, radius), blend(colour, pale, 0.8));
  pen.stroke(circle(centre, radius), colour, 0.2 * radius);
  pen.symbol(seat.symbol, centre, 0.48 * radius, blend(colour, night, 0.55));
}

export function paintBeam(pen: Pen, from: Point, to: Point, colour: string): void {
  pen.line([from, to], withAlpha(colour, 0.18), 0.3);
  pen.line([from, to], withAlpha(colour, 0.7), 0.13);
  pen.line([from, to], duelColours().pale, 0.045);
}

function paintRays(
  pen: Pen,
  centre: Point,
  count: number,
  inner: number,
  outer: number,
  colour: string,
) {
  for (const n of range(count)) {
    pen.line(
      [inner, outer].map((length) => plus(centre, scaled(towards(n / count), length))),
      colour,
      0.045,
    );
  }
}

export function paintCrosshair(pen: Pen, centre: Point, colour: string): void {
  pen.stroke(circle(centre, 0.22), colour, 0.04);
  paintRays(pen, centre, 4, 0.12, 0.36, colour);
}

export function paintFlag(pen: Pen, foot: Point): void {
  const flag = new Path2D("M0 0V-55l30 11-30 11");
  pen.placed(foot, 0.01, 0, () => pen.stroke(flag, duelColours().pale, 6));
}

/** Paints sparks with a caption, a fraction of the way through their flight. */
export function paintBurst(
  pen: Pen,
  centre: Point,
  fraction: number,
  colour: string,
  text = "",
): void {
  if (fraction <= 0 || fraction >= 1) return;
  const radius = 0.3 + 0.7 * Math.sqrt(fraction);
  const { pale, night } = duelColours();
  pen.faded(1 - fraction ** 3, () => {
    paintHalo(pen, centre, 1.4 * radius, colour, 0.7);
    paintRays(pen, centre, 10, radius * (0.5 + 0.4 * fraction), radius, colour);
    pen.text(text, plus(centre, [0, -0.6 - 0.4 * fraction]), 0.42, pale, night);
  });
}
