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
const MIN_ROUNDS_REPLAYED = 16;
const FIELDS_REPLAYED = 60_000;
const MAX_LOG_LINES = 40;

export interface Memory {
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
    lights: [...new Set([...kept, ...indicesWith(chart, VISIBLE_LIGHT)])],
    sighting: other ? { at: other.at, round } : (memory?.sighting ?? null),
    log: [...(news ? [`${round}. ${news}`] : []), ...(memory?.log ?? [])].slice(0, MAX_LOG_LINES),
  };
}

// By the entry of the log that ended a round, and by seat. So memories outlast curtains and
// replays, but not a take back.
const memories = new WeakMap<object, Memory[]>();

/** Returns what a seat remembers after a round. */
export function memoryAfter(
  match: Match<Duel, Order, DuelView>,
  seat: number,
  round: number,
): Memory {
  const bySeatAfter = (number: number) => {
    const key = match.log[2 * number - 1] ?? match;
    if (!memories.has(key)) memories.set(key, []);
    return memories.get(key) as Memory[];
  };
  const most = Math.max(MIN_ROUNDS_REPLAYED, FIELDS_REPLAYED / match.state.terrain.box.size);
  let first = round;
  while (first > Math.max(0, round - most) && !bySeatAfter(first)[seat]) first--;
  let memory: Memory | undefined;
  for (const duel of match.states(2 * first, 2 * round)) {
    const bySeat = bySeatAfter(duel.round);
    bySeat[seat] ??= remember(memory, viewOf(duel, seat), match.seats);
    memory = bySeat[seat];
  }
  return memory as Memory;
}
