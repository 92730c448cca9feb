/**
 * Paints what lies over the map: the plan, the marks of memory, and signs for what is off screen.
 */

import { clamp } from "../../core/ordering";
import { between, type Point, plus, samePoint } from "../../core/points";
import type { Seat } from "../../core/seats";
import { pluralise } from "../../core/text";
import { blend, circle, DASHED, DOTTED, type Pen, withAlpha } from "../../shell/stage/pen";
import { rectHas } from "../../shell/stage/rect";
import { type Field, indicesWith } from "../rules/hexes";
import { touchedFields } from "../rules/lines";
import type { LegalOrders } from "../rules/orders";
import { type DuelView, otherSeat, stepsOf, VISIBLE_LIGHT } from "../rules/state";
import type { Memory } from "./memory";
import { colourOf, paintCrosshair, paintFlag, paintPlayer, spark } from "./pieces";
import type { Plan } from "./plan";
import { centreOf, duelColours, hexagons } from "./shapes";
import type { Planner } from "./use-plan";

const MAX_EDGE_SIGNS = 30;

/** `preview` is what a click on the cursor's field would plan, or why it would be refused. */
export function paintPlanning(
  pen: Pen,
  planner: Planner,
  cursor: Field | null,
  preview?: Plan | string,
) {
  const { orders, plan, isAiming } = planner;
  const { top } = orders.view.options;
  const { pale, shot, hurt } = duelColours();
  if (!isAiming) {
    const ends = new Map(
      orders.moves.map((steps) => [String(orders.endOf(steps)), orders.endOf(steps)]),
    );
    ends.delete(String(orders.position));
    pen.stroke(
      hexagons([...ends.values()], top, 0.62),
      withAlpha(pale, 0.3),
      pen.atLeast(0.022, 1),
    );
  }
  if (cursor) {
    pen.stroke(
      hexagons([cursor], top, 0.9),
      typeof preview === "string" ? hurt : isAiming ? shot : pale,
      0.035,
    );
    const isPlanned =
      samePoint(cursor, plan.order.shot) || samePoint(cursor, stepsOf(plan.order).at(-1));
    if (typeof preview === "object" && !isPlanned)
      pen.faded(0.45, () => paintPlan(pen, orders, preview));
  }
  paintPlan(pen, orders, plan);
}

function paintPlan(pen: Pen, orders: LegalOrders, { order, way }: Plan): void {
  const { top } = orders.view.options;
  const { pale, shot: orange } = duelColours();
  const steps = stepsOf(order);
  const origin = orders.endOf(steps);
  const centres = (fields: Field[]) => fields.map((field) => centreOf(field, top));
  if (way.length > steps.length) {
    pen.line(centres([origin, ...way.slice(steps.length)]), withAlpha(pale, 0.75), 0.07, DOTTED);
    paintFlag(pen, centreOf(way[way.length - 1], top));
  }
  if (order.shot) {
    const swept = hexagons(touchedFields(origin, order.shot), top, 0.9);
    pen.fill(swept, withAlpha(orange, 0.14));
    pen.stroke(swept, withAlpha(orange, 0.45), 0.02);
    pen.line(centres([origin, order.shot]), orange, 0.05, DASHED);
    paintCrosshair(pen, centreOf(order.shot, top), orange);
  }
  if (!steps.length) return;
  const points = centres([orders.position, ...steps]);
  points[0] = between(points[0], points[1], 0.38);
  pen.line(points, pale, 0.07);
  pen.arrow(points[steps.length - 1], points[steps.length], 0.18, pale, 0.07);
  pen.stroke(circle(points[steps.length], 0.3), pale, 0.03);
}

/** Paints a hollow spark for each remembered light, and a dashed ring for the opponent. */
export function paintMemory(
  pen: Pen,
  view: DuelView,
  { lights, sighting }: Memory,
  opponent: Seat,
): void {
  const { top } = view.options;
  const { gold, pale, night } = duelColours();
  for (const index of lights.filter((n) => !(view.chart[n] & VISIBLE_LIGHT))) {
    pen.stroke(spark(centreOf(view.box.field(index), top), 1.15), withAlpha(gold, 0.7), 0.03);
  }
  if (!sighting || sighting.round === view.round) return;
  // It is paler than the opponent's colour, since it often lies in their glow.
  const [centre, colour] = [centreOf(sighting.at, top), blend(colourOf(opponent), pale, 0.6)];
  const size = pen.atLeast(0.22, 11);
  pen.stroke(circle(centre, 0.3), withAlpha(colour, 0.8), 0.04, DASHED);
  pen.symbol(opponent.symbol, centre, 0.13, withAlpha(colour, 0.7));
  pen.text(
    `${pluralise(view.round - sighting.round, "round")} ago`,
    plus(centre, [0, 0.4 + size / 2]),
    size,
    colour,
    night,
  );
}

/** A phone shows little of a map, so the lights and the opponent in sight get signs at its edge. */
export function paintEdgeSigns(pen: Pen, view: DuelView, opponent: Seat): void {
  const { visible, zoom } = pen;
  const { top } = view.options;
  const inset = 9 / zoom;
  const signFor = (field: Field): Point[] => {
    const [x, y] = centreOf(field, top);
    if (rectHas(visible, [x, y])) return [];
    return [
      [
        clamp(x, visible[0] + inset, visible[2] - inset),
        clamp(y, visible[1] + inset, visible[3] - inset),
      ],
    ];
  };
  const lights = indicesWith(view.chart, VISIBLE_LIGHT).flatMap((index) =>
    signFor(view.box.field(index)),
  );
  for (const at of lights.slice(0, MAX_EDGE_SIGNS))
    pen.fill(spark(at, 20 / zoom), withAlpha(duelColours().gold, 0.7));
  const other = view.figures[otherSeat(view)];
  for (const at of other ? signFor(other.at) : []) paintPlayer(pen, at, opponent, 6 / zoom);
}
