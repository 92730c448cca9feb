/** The board of a duel: the map as one player knows it, and beside it the news and the order. */

import { useMemo, useRef, useState } from "preact/hooks";
import { leastBy } from "../../core/ordering";
import { type Point, plus, samePoint, squaredDistance } from "../../core/points";
import { asSentence } from "../../core/text";
import { pack } from "../../shell/data";
import type { BoardProps } from "../../shell/game-ui";
import { ARROWS, useKeys } from "../../shell/keys";
import { reducesMotion, usesTouch } from "../../shell/settings";
import type { Pen } from "../../shell/stage/pen";
import { Stage } from "../../shell/stage/stage";
import { PlayerList } from "../../shell/widgets/player-list";
import type { MapLevel, Top } from "../data";
import { type Field, neighbours } from "../rules/hexes";
import {
  type Duel,
  type DuelView,
  isSeatView,
  type Order,
  otherSeat,
  stepsOf,
} from "../rules/state";
import { viewOf } from "../rules/views";
import { framingOf } from "./framing";
import { targetOf } from "./guide";
import { memoryAfter } from "./memory";
import { FieldButtons, OrderButtons } from "./order-buttons";
import { paintEdgeSigns, paintMemory, paintPlanning } from "./overlays";
import { isEmpty, NO_PLAN } from "./plan";
import { RoundPicture } from "./round-picture";
import { centreOf, fieldAt } from "./shapes";
import { describeField, describeGoal, describePlayer, describeRound } from "./text";
import { type Planner, usePlanner } from "./use-plan";

export function DuelBoard({
  match,
  state,
  viewer,
  act,
  hint,
  guide,
  children,
}: BoardProps<Duel, Order, DuelView>) {
  const { seats } = match;
  const { round } = state;
  const { top } = state.terrain.options;
  const stage = useRef<HTMLDivElement>(null);
  const shown = useRef({ viewer, round: round - 1 });
  // An order that waits for the other changes nothing on the board, so it makes no new view.
  const { view, picture, memory } = useMemo(() => {
    const isNextRound =
      round > 0 && shown.current.viewer === viewer && shown.current.round === round - 1;
    const before =
      isNextRound && !reducesMotion() ? viewOf(match.stateAfter(2 * round - 2), viewer) : null;
    const now = viewOf(state, viewer);
    shown.current = { viewer, round };
    return {
      view: now,
      picture: new RoundPicture(now, before, seats),
      memory: isSeatView(now) ? memoryAfter(match, viewer, round) : null,
    };
  }, [viewer, round]);
  const planner = usePlanner(match, view, act, hint);
  const [cursor, setCursor] = useState<{ field: Field; byKeys?: DuelView } | null>(null);
  // The keys' cursor begins each round on the player again.
  const field = cursor && (!cursor.byKeys || cursor.byKeys === view) ? cursor.field : null;
  const preview = field ? planner?.planFor(field, planner.shootsAt(field)) : undefined;
  const target = guide && targetOf(guide, planner);
  const marked = [guide?.point, guide?.move?.shot].filter((each) => !!each);
  const framing = useMemo(() => framingOf(view, marked), [view, String(marked)]);

  useKeys((key) => {
    if (!planner || children) return undefined;
    const plan = (shoots: boolean) => () => {
      stage.current?.focus();
      if (field) planner.choose(field, shoots);
      else planner.change({ isAiming: shoots });
    };
    if (key in ARROWS) {
      return () => {
        stage.current?.focus();
        setCursor({
          field: nextField(field ?? planner.orders.position, ARROWS[key], top),
          byKeys: view,
        });
      };
    }
    const clear = () => planner.change({ plan: NO_PLAN, isAiming: false });
    const isChoosing = planner.isAiming || isEmpty(planner.plan.order);
    const refuse = () =>
      planner.change({ notice: "nothing is planned yet. To wait a round, press W" });
    const enter = isChoosing
      ? field && cursor?.byKeys
        ? plan(planner.shootsAt(field))
        : refuse
      : () => planner.give(planner.plan);
    return {
      m: plan(false),
      f: plan(true),
      w: () => planner.give(NO_PLAN),
      Delete: clear,
      Enter: enter,
    }[key];
  });

  function paint(pen: Pen): boolean {
    const isPlaying = picture.paint(pen);
    if (!picture.hasWalked) return isPlaying;
    if (memory) paintMemory(pen, view, memory, seats[otherSeat(view)]);
    if (memory) paintEdgeSigns(pen, view, seats[otherSeat(view)]);
    if (planner && !children) paintPlanning(pen, planner, field, preview);
    if (target && typeof target !== "string")
      pen.pointer(centreOf(target, top), 0.52, pack.themes.dark);
    return isPlaying;
  }
  function onTap(point: Point, { button }: PointerEvent) {
    const tapped = fieldAt(point, top);
    if (!children) planner?.choose(tapped, button === 2 || planner.shootsAt(tapped));
  }
  function onHover(point: Point | null) {
    const under = point && fieldAt(point, top);
    if (!samePoint(under, field)) setCursor(under && { field: under });
  }

  // A phone has two lines for all this, so it drops what can be spared.
  const news = describeRound(view, seats);
  const { houseRules } = (match.level as MapLevel).art;
  return (
    <>
      <Stage
        label={`The map. ${seats.map((seat, n) => `${seat.name}: ${describePlayer(view, n)}.`).join(" ")}`}
        wholeName="map"
        framing={framing}
        elementRef={stage}
        paint={paint}
        onTap={onTap}
        onHover={onHover}
      />
      <section class="panel duel">
        <PlayerList seats={seats} viewer={viewer} statusOf={(n) => describePlayer(view, n)} />
        <div role="status" class="advice">
          {planner && (
            <span class="unseen">
              {field && cursor?.byKeys ? describeField(view, field, seats) : `Round ${round + 1}.`}
            </span>
          )}
          {planner?.notice && <p class="warning">{asSentence(planner.notice)}</p>}
          {news && <p class={planner?.notice || planner?.isAiming ? "spare" : ""}>{news}</p>}
          {planner && !planner.notice && (
            <p
              class={
                news && !planner.isAiming && !planner.plan.way.length ? "faint spare" : "faint"
              }
            >
              {adviceFor(planner, houseRules)}
            </p>
          )}
        </div>
        <ul class="log faint" aria-label="Earlier rounds">
          {memory?.log.slice(news ? 1 : 0).map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        {planner && !children && <FieldButtons planner={planner} seats={seats} />}
        {children || <OrderButtons planner={planner} pointedAt={target} />}
      </section>
    </>
  );
}

/**
 * Where two neighbours lie equally in that direction they take turns, so the cursor keeps its
 * line.
 */
function nextField(from: Field, [dx, dy]: Point, top: Top): Field {
  const lean = (top === "pointy" ? from[1] : from[0]) % 2 ? -0.1 : 0.1;
  const aim = plus(centreOf(from, top), [dx || lean, dy || lean]);
  return leastBy(neighbours(from), (field) => [squaredDistance(centreOf(field, top), aim)]);
}

function adviceFor({ orders: { view }, plan, isAiming }: Planner, houseRules: string): string {
  const tap = usesTouch() ? "Tap" : "Click";
  if (isAiming) return `${tap} the field to shoot at. The shot flies after you have both moved.`;
  const later = Math.ceil((plan.way.length - stepsOf(plan.order).length) / 2);
  if (later > 0) return `The flag is ${later + 1} rounds away.`;
  return view.round
    ? describeGoal(view.total)
    : `${tap} a field to walk there. ${describeGoal(view.total)} ${houseRules}`;
}
