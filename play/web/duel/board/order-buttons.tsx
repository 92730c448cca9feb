/** The buttons with which an order is put together and given. */

import { sortedBy } from "../../core/ordering";
import type { Seat } from "../../core/seats";
import { Button } from "../../shell/widgets/button";
import { distance, type Field, indicesWith, neighbours } from "../rules/hexes";
import { FLOOR, GLOWS, otherSeat, VISIBLE_LIGHT } from "../rules/state";
import type { ButtonName } from "./guide";
import { isEmpty, NO_PLAN } from "./plan";
import { describeField, describeOrder } from "./text";
import type { Planner } from "./use-plan";

const MAX_LISTED_LIGHTS = 4;

export function OrderButtons({
  planner,
  pointedAt,
}: {
  planner: Planner | null;
  pointedAt: unknown;
}) {
  const plan = planner?.plan ?? NO_PLAN;
  const isAiming = planner?.isAiming ?? false;
  const classOf = (name: ButtonName, others = "") =>
    `${name} ${others} ${name === pointedAt ? "pointed" : ""}`;
  return (
    <fieldset class="orders" aria-label="Your order">
      <Button
        class={classOf("move")}
        aria-pressed={!isAiming}
        onClick={() => planner?.change({ isAiming: false })}
      >
        Move <kbd>M</kbd>
      </Button>
      <Button
        class={classOf("shoot")}
        aria-pressed={isAiming}
        onClick={() => planner?.change({ isAiming: true })}
      >
        Shoot <kbd>F</kbd>
      </Button>
      <Button
        class={classOf("clear")}
        aria-disabled={isEmpty(plan.order)}
        onClick={() => planner?.change({ plan: NO_PLAN })}
      >
        Clear
      </Button>
      <Button
        class={classOf("give", isEmpty(plan.order) ? "" : "primary")}
        aria-disabled={!planner}
        onClick={() => planner?.give(plan)}
      >
        {describeOrder(plan.order)} <kbd>{isEmpty(plan.order) ? "W" : "Enter"}</kbd>
      </Button>
    </fieldset>
  );
}

/**
 * A screen reader on a phone cannot tap the canvas, so it gets the fields that matter as buttons.
 */
export function FieldButtons({ planner, seats }: { planner: Planner; seats: Seat[] }) {
  const { view, position } = planner.orders;
  const nearest = (flag: number, count: number) => {
    const indices = indicesWith(view.chart, flag).filter(
      (n) => view.chart[n] & (FLOOR | VISIBLE_LIGHT),
    );
    return sortedBy(
      indices.map((n) => view.box.field(n)),
      (field) => [distance(field, position)],
    ).slice(0, count);
  };
  const other = view.figures[otherSeat(view)];
  const button = (shoots: boolean) => (field: Field, n: number) => (
    <Button key={`${shoots} ${n}`} tabIndex={-1} onClick={() => planner.choose(field, shoots)}>
      {`${shoots ? "Aim at" : "Go to"} ${describeField(view, field, seats)}`}
    </Button>
  );
  const steps = neighbours(position).filter((field) => planner.orders.isOpen(field));
  const lights = nearest(VISIBLE_LIGHT, MAX_LISTED_LIGHTS).filter(
    (field) => distance(field, position) > 1,
  );
  return (
    <fieldset class="unseen" aria-label="Fields">
      {(other ? [other.at] : nearest(GLOWS[otherSeat(view)], 1)).map(button(true))}
      {[...lights, ...steps].map(button(false))}
    </fieldset>
  );
}
