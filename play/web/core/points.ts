/** Pairs of numbers: a track's grid points and velocities, and a map's fields. */

export type Point = readonly [number, number];

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const scaled = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];

export function samePoint(a: Point | null | undefined, b: Point | null | undefined): boolean {
  return !!a && !!b && a[0] === b[0] && a[1] === b[1];
}

export function hasPoint(points: readonly Point[], point: Point): boolean {
  return points.some((each) => samePoint(each, point));
}

export function squaredDistance(a: Point, b: Point): number {
  const [dx, dy] = minus(a, b);
  return dx * dx + dy * dy;
}

/** Returns the point that is a fraction of the way from one point to another. */
export function between(a: Point, b: Point, fraction: number): Point {
  return plus(a, scaled(minus(b, a), fraction));
}
