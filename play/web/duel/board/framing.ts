/** What the camera shows of a duel: the player, and round them whatever matters most. */

import { usesTouch } from "../../shell/settings";
import type { Framing } from "../../shell/stage/camera";
import { rectAround } from "../../shell/stage/rect";
import { distance, type Field, indicesWith } from "../rules/hexes";
import {
  type DuelView,
  FLOOR,
  isSeatView,
  meOf,
  otherSeat,
  ROCK,
  SEEN,
  VISIBLE_LIGHT,
} from "../rules/state";
import { centreOf } from "./shapes";

const NEAR_FIELDS = 8; // what lies further off does not pull the camera

/** `marked` are the fields that a lesson speaks of. */
export function framingOf(view: DuelView, marked: Field[]): Framing {
  const { box, chart, options } = view;
  const around = (fields: Field[], margin: number) =>
    rectAround(
      fields.map((field) => centreOf(field, options.top)),
      margin,
    );
  const fieldsWith = (flags: number) => indicesWith(chart, flags).map((index) => box.field(index));
  const known = fieldsWith(FLOOR | ROCK | VISIBLE_LIGHT);
  const moment = `${view.seat} ${view.round} ${marked}`;
  if (!isSeatView(view)) {
    const whole = around(known, 1);
    return { moment, whole, roomyZoom: 0, wanted: whole, needed: whole, minZoom: 0, maxZoom: 50 };
  }
  const { at } = meOf(view);
  const other = view.figures[otherSeat(view)]?.at;
  const ring = (radius: number) =>
    [-radius, radius].flatMap((n): Field[] => [
      [at[0] + n, at[1]],
      [at[0], at[1] + n],
      [at[0] + n, at[1] - n],
    ]);
  const near = ring(2);
  const isNear = (field: Field) => distance(at, field) <= NEAR_FIELDS;
  return {
    moment,
    whole: around([...known, ...ring(3), ...marked], 1.2),
    roomyZoom: 44,
    wanted: around(
      [...near, ...fieldsWith(SEEN), ...(other ? [other] : fieldsWith(VISIBLE_LIGHT))].filter(
        isNear,
      ),
      0.8,
    ),
    needed: around([...near, ...marked, ...(other && isNear(other) ? [other] : [])], 0.7),
    minZoom: usesTouch() ? 38 : 30,
    maxZoom: usesTouch() ? 46 : 56,
  };
}
