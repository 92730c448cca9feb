/** Rectangles in a scene's units. */

import type { Point } from "../../core/points";

export type Rect = readonly [left: number, top: number, right: number, bottom: number];

/** Returns the rectangle round the points, widened by a margin. There must be a point. */
export function rectAround(points: readonly Point[], margin = 0): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x), Math.max(bottom, y)];
  }
  return [left - margin, top - margin, right + margin, bottom + margin];
}

export const middleOf = (rect: Rect): Point => [(rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2];

export function rectHas(rect: Rect, [x, y]: Point, margin = 0): boolean {
  const isWithin = (at: number, low: number, high: number) =>
    at >= low - margin && at <= high + margin;
  return isWithin(x, rect[0], rect[2]) && isWithin(y, rect[1], rect[3]);
}

/** Returns the zoom at which the rectangle just fits into a size in pixels. */
export function zoomToFit(rect: Rect, [width, height]: Point): number {
  return Math.min(width / (rect[2] - rect[0]), height / (rect[3] - rect[1]));
}
