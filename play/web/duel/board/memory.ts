/** What a player remembers of lights and of the opponent. It comes from their views alone (D8). */

import type { Match } from "../../core/match";
import { hasPoint } from "../../core/points";
import type { Seat } from "../../core/seats";
import { surelyInSight } from "../bots/navigation";
import { type Field, indicesWith } from "../rules/hexes";
import {
  type Duel,
  type DuelView,
  meOf,
  type Order,
  otherSeat,
  SEEN,
  VISIBLE_LIGHT,
} from "../rules/state";
import { viewOf } from "../rules/views";
import { describeRound } from "./text";

// After a jump, earlier rounds are replayed. A large map is slow to replay, so it gets fewer.
const MIN_ROUNDS_REPLAYED = 4;
const FIELDS_REPLAYED = 30_000;
const MAX_LOG_LINES = 40;

export interface Memory {
  view: DuelView;
  /** The indices of the lights that were seen, and are not known to be gone. */
  lights: number[];
  sighting: { at: Field; round: number } | null;
  /** A line on each round in which something happened, the latest first. */
  log: string[];
}

function remember(memory: Memory | undefined, view: DuelView, seats: Seat[]): Memory {
  const news = describeRound(view, seats);
  const { box, chart, round } = view;
  const path = meOf(view).report?.path ?? [];
  const other = view.figures[otherSeat(view)];
  const inSight = memory?.lights.length ? surelyInSight(view) : [];
  const kept = (memory?.lights ?? []).filter(
    (n) => !inSight[n] && !(chart[n] & SEEN) && !hasPoint(path, box.field(n)),
  );
  return {
    view,
    lights: [...new Set([...kept, ...indicesWith(chart, VISIBLE_LIGHT)])],
    sighting: other ? { at: other.at, round } : (memory?.sighting ?? null),
    log: [...(news ? [`${round}. ${news}`] : []), ...(memory?.log ?? [])].slice(0, MAX_LOG_LINES),
  };
}

// The board is taken down behind each curtain, so it cannot keep these itself.
const latest = new WeakMap<object, (Memory | undefined)[]>();

/** Returns what a seat remembers after a round. */
export function memoryAfter(
  match: Match<Duel, Order, DuelView>,
  seat: number,
  round: number,
): Memory {
  const bySeat = latest.get(match) ?? [];
  const last = bySeat[seat];
  let memory = last && last.view.round <= round ? last : undefined;
  const most = Math.max(
    MIN_ROUNDS_REPLAYED,
    Math.floor(FIELDS_REPLAYED / match.state.terrain.box.size),
  );
  const first = Math.max(memory ? memory.view.round + 1 : 0, round - most);
  for (const duel of first <= round ? match.states(2 * first, 2 * round) : []) {
    if (!memory || duel.round > memory.view.round)
      memory = remember(memory, viewOf(duel, seat), match.seats);
  }
  bySeat[seat] = memory;
  latest.set(match, bySeat);
  return memory as Memory;
}
