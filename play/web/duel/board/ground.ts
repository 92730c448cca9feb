/** Paints the floor, rocks and lights that a view knows, as far as they are on the screen. */

import { GAME_MASTER } from "../../core/game";
import { circle, type Pen } from "../../shell/stage/pen";
import { rectAround, rectHas } from "../../shell/stage/rect";
import type { Field } from "../rules/hexes";
import { type DuelView, FLOOR, ROCK, VISIBLE_LIGHT } from "../rules/state";
import { paintLight } from "./pieces";
import { centreOf, duelColours, fieldAt, hexagons, polygons, rockFaces, rockTop } from "./shapes";

// In pixels to a field.
export const MIN_DETAIL_ZOOM = 18;
const MIN_HEXAGON_ZOOM = 10;

export function paintGround(pen: Pen, view: DuelView, flagsAt: (index: number) => number): void {
  const { top } = view.options;
  const art = duelColours();
  const { floor, rock, dot } = view.seat === GAME_MASTER ? art.master : art.remembered;
  const isDetailed = pen.zoom >= MIN_DETAIL_ZOOM;
  const [floors, rocks, lights]: Field[][] = [[], [], []];
  pen.fillRect(pen.visible, art.night);
  for (const field of fieldsOnScreen(pen, view)) {
    const flags = view.box.contains(field, 1) ? flagsAt(view.box.index(field)) : 0;
    const [x, y] = centreOf(field, top);
    if (pen.zoom < MIN_HEXAGON_ZOOM) {
      // From afar, squares pass for hexagons.
      const colour = flags & VISIBLE_LIGHT ? art.gold : flags & ROCK ? rock[3] : floor;
      if (flags) pen.fillRect([x - 0.5, y - 0.5, x + 0.5, y + 0.5], colour);
      continue;
    }
    if (flags & FLOOR) floors.push(field);
    if (flags & ROCK) rocks.push(field);
    if (flags & VISIBLE_LIGHT) lights.push(field);
    if (!flags && isDetailed) pen.fill(circle([x, y], 0.06), dot);
  }
  pen.fill(hexagons(floors, top, 1 - pen.atLeast(0.045, 1)), floor);
  pen.fill(hexagons(rocks, top, 0.95), rock[1]);
  if (isDetailed) {
    const faces = rocks.map((field) => rockFaces(field, top));
    pen.fill(polygons(faces.flatMap((each) => each.slice(0, 2))), rock[0]);
    pen.fill(polygons(faces.flatMap((each) => each.slice(3, 5))), rock[2]);
  }
  pen.fill(polygons(rocks.map((field) => rockTop(field, top))), rock[3]);
  for (const field of lights) paintLight(pen, centreOf(field, top));
}

function* fieldsOnScreen({ visible }: Pen, { options: { top } }: DuelView): Generator<Field> {
  const corners = [0, 2].flatMap((x) => [1, 3].map((y) => fieldAt([visible[x], visible[y]], top)));
  const [firstQ, firstR, lastQ, lastR] = rectAround(corners, 1);
  for (let r = firstR; r <= lastR; r++) {
    for (let q = firstQ; q <= lastQ; q++)
      if (rectHas(visible, centreOf([q, r], top), 0.8)) yield [q, r];
  }
}
