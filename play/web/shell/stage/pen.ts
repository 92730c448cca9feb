/** Painting in a scene's units. Colours are "#rrggbb", or "#rrggbbaa". */

import { clamp } from "../../core/ordering";
import { minus, type Point, plus, scaled } from "../../core/points";
import type { Seat } from "../../core/seats";
import { pack, type Theme } from "../data";
import { pathOf } from "./marks";
import { middleOf, type Rect } from "./rect";

export const DASHED = [3, 2.5];
export const DOTTED = [0.2, 2.4];
const FONT_PIXELS = 64; // tiny fonts that are scaled up are spaced badly

const hex = (value: number) => Math.round(value).toString(16).padStart(2, "0");

export const withAlpha = (colour: string, alpha: number): string =>
  colour.slice(0, 7) + hex(255 * clamp(alpha, 0, 1));

/** Returns the colour that is a fraction of the way from one colour to the other. */
export function blend(one: string, other: string, fraction: number): string {
  const parts = [1, 3, 5].map((at) => {
    const [a, b] = [one, other].map((colour) => Number.parseInt(colour.slice(at, at + 2), 16));
    return hex(a + (b - a) * fraction);
  });
  return `#${parts.join("")}`;
}

export function polyline(points: readonly Point[], path = new Path2D()): Path2D {
  for (const [n, point] of points.entries()) path[n ? "lineTo" : "moveTo"](...point);
  return path;
}

export function circle(centre: Point, radius: number, from = 0, to = 2 * Math.PI): Path2D {
  const path = new Path2D();
  path.arc(...centre, radius, from, to);
  return path;
}

export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly visible: Rect,
    readonly zoom: number,
    pixelRatio = 1,
  ) {
    const scale = zoom * pixelRatio;
    context.setTransform(scale, 0, 0, scale, -visible[0] * scale, -visible[1] * scale);
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /** Returns a pen that shows the middle of an area on a canvas of that size. */
  static centredOn(context: CanvasRenderingContext2D, area: Rect, size: Point, zoom: number): Pen {
    const half = scaled(size, 0.5 / zoom);
    return new Pen(context, [...minus(middleOf(area), half), ...plus(middleOf(area), half)], zoom);
  }

  /** Returns a length in units, or the length of so many pixels if that is more. */
  atLeast(units: number, pixels: number): number {
    return Math.max(units, pixels / this.zoom);
  }

  fill(path: Path2D, colour: string | CanvasGradient, rule?: CanvasFillRule): void {
    this.context.fillStyle = colour;
    this.context.fill(path, rule);
  }

  fillRect([left, top, right, bottom]: Rect, colour: string | CanvasPattern): void {
    this.context.fillStyle = colour;
    this.context.fillRect(left, top, right - left, bottom - top);
  }

  /** The dashes' lengths are in widths of the line. */
  stroke(path: Path2D, colour: string, width: number, dashes: number[] = []): void {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.setLineDash(dashes.map((length) => length * width));
    context.stroke(path);
  }

  line(points: readonly Point[], colour: string, width: number, dashes?: number[]): void {
    this.stroke(polyline(points), colour, width, dashes);
  }

  cross([x, y]: Point, arm: number, colour: string, width: number): void {
    for (const side of [arm, -arm]) {
      const ends: Point[] = [
        [x - arm, y - side],
        [x + arm, y + side],
      ];
      this.line(ends, colour, width);
    }
  }

  arrow(from: Point, to: Point, head: number, colour: string, width: number): void {
    const angle = Math.atan2(from[1] - to[1], from[0] - to[0]);
    const barb = (turn: number) =>
      plus(to, scaled([Math.cos(angle + turn), Math.sin(angle + turn)], head));
    this.stroke(polyline([barb(0.55), to, barb(-0.55)], polyline([from, to])), colour, width);
  }

  /** Paints with the origin moved, and scaled and turned about it. */
  placed(at: Point, scale: number, angle: number, paint: () => void): void {
    const { context } = this;
    context.save();
    context.translate(...at);
    context.rotate(angle);
    context.scale(scale, scale);
    paint();
    context.restore();
  }

  faded(opacity: number, paint: () => void): void {
    if (opacity <= 0) return;
    const before = this.context.globalAlpha;
    this.context.globalAlpha *= Math.min(opacity, 1);
    paint();
    this.context.globalAlpha = before;
  }

  symbol(symbol: Seat["symbol"], at: Point, radius: number, colour: string): void {
    this.placed(at, radius, 0, () => this.fill(pathOf(pack.symbols[symbol]), colour));
  }

  /** The outline keeps it legible on any ground. */
  text(text: string, at: Point, size: number, colour: string, outline: string): void {
    const { context } = this;
    this.placed(at, size / FONT_PIXELS, 0, () => {
      context.font = `bold ${FONT_PIXELS}px sans-serif`;
      context.setLineDash([]);
      Object.assign(context, {
        fillStyle: colour,
        strokeStyle: outline,
        lineWidth: FONT_PIXELS / 4,
      });
      context.strokeText(text, 0, 0);
      context.fillText(text, 0, 0);
    });
  }

  /** Paints the ring with which a lesson points at a place. */
  pointer(at: Point, radius: number, theme: Theme): void {
    const ring = circle(at, this.atLeast(radius, 11));
    this.stroke(ring, theme.base, 6 / this.zoom);
    this.stroke(ring, pack.themes.dark.warning, 3.5 / this.zoom);
  }
}
