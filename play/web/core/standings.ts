/** Runs, and the table that ranks players by them, as model/championship/ does. */

import * as v from "valibot";
import type { Match } from "./match";
import { compareKeys, placesOf, sum } from "./ordering";
import { playerKey, type Seat, seatSchema } from "./seats";

export const runSchema = v.object({
  player: seatSchema,
  /** The higher is the better. It is null for a player who did not finish. */
  merit: v.nullable(v.array(v.number())),
  text: v.string(),
  isPractice: v.boolean(),
  ghost: v.array(v.tuple([v.number(), v.number()])),
  line: v.string(),
});

/** How one player did in one finished match, with the line that replays it. */
export type Run = v.InferOutput<typeof runSchema>;

export interface Placing {
  run: Run;
  place: number | null;
  points: number;
}

export interface Row {
  place: number;
  player: Seat;
  points: number;
  /** By level. */
  placings: (Placing | undefined)[];
}

const AFTER_ALL_FINISHERS = [-Number.MAX_SAFE_INTEGER];

export function runOf(match: Match, seat: number, line: string): Run {
  const { game } = match;
  let merit = game.merit(match, seat);
  let text = game.describeResult(match, seat);
  if (match.resigned.includes(seat)) [merit, text] = [null, "resigned"];
  else if (!merit && match.isWalkover) [merit, text] = [AFTER_ALL_FINISHERS, "the others resigned"];
  return {
    player: match.seats[seat],
    merit: merit && [...merit],
    text,
    isPractice: match.aidsOf(seat).length > 0,
    ghost: game.ghostOf?.(match.state, seat).map(([x, y]) => [x, y]) ?? [],
    line,
  };
}

/** Sorts the better run first. */
export const compareRuns = (a: Run, b: Run): number => compareKeys(b.merit ?? [], a.merit ?? []);

/** Ranks by points, and then by levels won. `points` is what each place on a level is worth. */
export function rankPlayers(runsByLevel: readonly Run[][], points: readonly number[]): Row[] {
  const byLevel = runsByLevel.map((runs) => placingsOf(runs, points));
  const players = new Map(runsByLevel.flat().map(({ player }) => [playerKey(player), player]));
  const rows = [...players].map(([key, player]) => {
    const placings = byLevel.map((each) => each.get(key));
    return { player, placings, points: sum(placings.map((each) => each?.points ?? 0)) };
  });
  const places = placesOf(
    rows.map((row) => [-row.points, -row.placings.filter((each) => each?.place === 1).length]),
  );
  return rows.map((row, n) => ({ ...row, place: places[n] })).sort((a, b) => a.place - b.place);
}

/** Returns each player's best run of one level, with its place. Equal runs share one. */
function placingsOf(runs: readonly Run[], points: readonly number[]): Map<string, Placing> {
  const best = new Map<string, Run>();
  for (const run of [...runs].sort(compareRuns).reverse()) best.set(playerKey(run.player), run);
  return new Map(
    [...best].map(([key, run]): [string, Placing] => {
      if (!run.merit) return [key, { run, place: null, points: 0 }];
      const place = 1 + [...best.values()].filter((other) => compareRuns(other, run) < 0).length;
      return [key, { run, place, points: points[Math.min(place, points.length) - 1] }];
    }),
  );
}
