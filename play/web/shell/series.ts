/** The series that is being played on this page, as the browser keeps it. */

import * as v from "valibot";
import type { Match } from "../core/match";
import { sortedBy } from "../core/ordering";
import { toLine } from "../core/result-line";
import { playerKey, type Seat, seatSchema } from "../core/seats";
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

export const heatSlot = (heat: Heat) => matchSlot(`series.${packKey}.${heat.key}`);

/** Returns each heat, with its runs if it has been played. Without a series there are none. */
export function seriesHeats(): (Heat & { runs?: Run[] })[] {
  const series = stored.get();
  if (!series) return [];
  // A bot that stands in as an opponent must not be taken for one of the players.
  const isTaken = ({ name, colour }: Seat) =>
    series.seats.some((each) => each.name === name || each.colour === colour);
  const standIns = sortedBy(pack.seats, (seat) => [+isTaken(seat)]);
  const heats = heatsOf(pack.levels, series.seats, gameOf, standIns);
  return heats.map((heat) => ({ ...heat, runs: series.runs[heat.key] }));
}

export const nextHeat = (): Heat | undefined => seriesHeats().find((heat) => !heat.runs);

/** Only then can all of a series' results be sent under one name. */
export const hasOnePerson = (): boolean =>
  stored.get()?.seats.filter((seat) => !seat.bot).length === 1;

/** Null ends the series. */
export function beginSeries(seats: Seat[] | null): void {
  for (const heat of seriesHeats()) heatSlot(heat).set(null);
  stored.set(seats && { seats, runs: {} });
}

/** Enters a heat's finished match in the table. A heat without one is passed over. */
export function recordHeat(heat: Heat, match?: Match): void {
  const series = stored.get();
  if (!series) return;
  const [line, entrants] = [match ? toLine(match) : "", series.seats.map(playerKey)];
  const runs = match?.seats.flatMap((seat, n) =>
    entrants.includes(playerKey(seat)) ? [runOf(match, n, line)] : [],
  );
  stored.set({ ...series, runs: { ...series.runs, [heat.key]: runs ?? [] } });
}
