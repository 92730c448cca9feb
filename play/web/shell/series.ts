/** The series that is being played on this page, as the browser keeps it. */

import * as v from "valibot";
import type { Match } from "../core/match";
import { toLine } from "../core/result-line";
import { type Seat, seatSchema } from "../core/seats";
import { type Heat, heatsOf } from "../core/series";
import { type Run, runOf, runSchema } from "../core/standings";
import { gameOf } from "../rules";
import { pack, packKey } from "./data";
import { matchSlot } from "./progress";
import { Stored } from "./storage";

const stored = new Stored(
  `series.${packKey}`,
  v.object({ seats: v.array(seatSchema), runs: v.record(v.string(), v.array(runSchema)) }),
);

/** Holds the match of the next heat once it has begun, and nothing at any other time. */
export const heatSlot = matchSlot(`series.${packKey}`);

/** Returns each heat, with its runs if it has been played. Without a series there are none. */
export function seriesHeats(): (Heat & { runs?: Run[] })[] {
  const series = stored.get();
  if (!series) return [];
  const heats = heatsOf(pack.levels, series.seats, gameOf, pack.seats);
  return heats.map((heat) => ({ ...heat, runs: series.runs[heat.key] }));
}

export const nextHeat = (): Heat | undefined => seriesHeats().find((heat) => !heat.runs);

/** Null ends the series. */
export function beginSeries(seats: Seat[] | null): void {
  heatSlot.set(null);
  stored.set(seats && { seats, runs: {} });
}

/** Enters a heat's finished match in the table. A heat without one is passed over. */
export function recordHeat(heat: Heat, match?: Match): void {
  const series = stored.get();
  if (!series) return;
  const line = match ? toLine(match) : "";
  // A bot that only stands in as an opponent is not ranked.
  const isEntered = (seat: Seat) => series.seats.some((each) => each.colour === seat.colour);
  const runs = match?.seats.flatMap((seat, n) => (isEntered(seat) ? [runOf(match, n, line)] : []));
  stored.set({ ...series, runs: { ...series.runs, [heat.key]: runs ?? [] } });
  heatSlot.set(null);
}
