/** Where fields lie on the page, and the shapes of hexagons and rocks. Neighbours are 1 apart. */

import { leastBy, range } from "../../core/ordering";
import { type Point, plus, scaled, squaredDistance } from "../../core/points";
import { pack } from "../../shell/data";
import { polyline } from "../../shell/stage/pen";
import type { DuelArt, Top } from "../data";
import { DIRECTIONS, type Field, neighbours } from "../rules/hexes";

const ROW_HEIGHT = Math.sqrt(3) / 2;

export const duelColours = () => pack.games.duel.art as DuelArt;

export function centreOf([q, r]: Field, top: Top): Point {
  return top === "pointy" ? [q + r / 2, r * ROW_HEIGHT] : [q * ROW_HEIGHT, r + q / 2];
}

export function fieldAt(point: Point, top: Top): Field {
  const [along, across] = top === "pointy" ? point : [point[1], point[0]];
  const row = Math.round(across / ROW_HEIGHT);
  const place = Math.round(along - row / 2);
  const near: Field = top === "pointy" ? [place + 0, row + 0] : [row + 0, place + 0];
  return leastBy([near, ...neighbours(near)], (field) => [
    squaredDistance(centreOf(field, top), point),
  ]);
}

const cornersFor = (top: Top) =>
  DIRECTIONS.map((step, n) => centreOf(scaled(plus(step, DIRECTIONS[(n + 5) % 6]), 1 / 3), top));

/** The corners of the hexagon round (0, 0). The side towards direction n follows corner n. */
const CORNERS = { pointy: cornersFor("pointy"), flat: cornersFor("flat") };

export function hexagon(field: Field, top: Top, size: number): Point[] {
  const centre = centreOf(field, top);
  return CORNERS[top].map((corner) => plus(centre, scaled(corner, size)));
}

export function polygons(outlines: readonly Point[][]): Path2D {
  const path = new Path2D();
  // Going on to the second corner closes an outline at less cost than `closePath` does.
  for (const outline of outlines) polyline([...outline, outline[0]], path);
  return path;
}

/** A `size` of 1 fills a field. */
export const hexagons = (fields: readonly Field[], top: Top, size = 1): Path2D =>
  polygons(fields.map((field) => hexagon(field, top, size)));

/** Returns the corners of a rock's top face. They vary by field, so no two look alike. */
export function rockTop(field: Field, top: Top): Point[] {
  const chances = range(8).map((n) => {
    const seed = field[0] * 7349 + field[1] * 9151 + n * 131;
    return ((Math.imul(Math.imul(seed, seed), 2654435761) >>> 9) % 256) / 255;
  });
  const centre = plus(centreOf(field, top), [0.12 * chances[6] - 0.06, 0.12 * chances[7] - 0.1]);
  return CORNERS[top].map((corner, n) => plus(centre, scaled(corner, 0.36 + 0.34 * chances[n])));
}

/** Returns a rock's six sloping faces, in the order of `DIRECTIONS`. */
export function rockFaces(field: Field, top: Top): Point[][] {
  const [foot, head] = [hexagon(field, top, 0.95), rockTop(field, top)];
  return range(6).map((n) => [foot[n], foot[(n + 1) % 6], head[(n + 1) % 6], head[n]]);
}
