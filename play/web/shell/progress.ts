/** What is kept of each level: the medal, the best run, friends' runs and an unfinished match. */

import * as v from "valibot";
import { type Level, levelKey, MEDALS, type Medal } from "../core/game";
import { Match, recordFields } from "../core/match";
import { bestPerson, medalEarned, rankOf } from "../core/medals";
import { toLine } from "../core/result-line";
import { playerKey, type Seat } from "../core/seats";
import { compareRuns, type Run, runOf, runSchema } from "../core/standings";
import { gameOf } from "../rules";
import { Stored } from "./storage";

const MAX_FRIENDS = 40;

const progressSchema = v.object({
  best: v.nullable(runSchema),
  /** By the medals' limits, which a designer can change without making it another level. */
  medals: v.record(v.string(), v.picklist(MEDALS)),
  /** The latest first. */
  friends: v.array(runSchema),
});

const savedMatchSchema = v.object({
  record: v.object(recordFields),
  seed: v.number(),
  isOver: v.boolean(),
});

export type SavedMatch = v.InferOutput<typeof savedMatchSchema>;

const storedProgress = (level: Level) => new Stored(`progress.${levelKey(level)}`, progressSchema);
const limitsOf = (level: Level) => level.medals.map((each) => each.limit).join();

export const progressOf = (level: Level) =>
  storedProgress(level).get() ?? { best: null, medals: {}, friends: [] };

export const medalOf = (level: Level): Medal | null =>
  progressOf(level).medals[limitsOf(level)] ?? null;

/**
 * Keeps the medal and the run of a finished match if they are better. Returns whether the run is.
 */
export function recordResult(match: Match): boolean {
  const { level } = match;
  const [progress, seat] = [progressOf(level), bestPerson(match)];
  const [medal, run] = [medalEarned(match, seat), runOf(match, seat, toLine(match))];
  if (medal && rankOf(medal) > rankOf(medalOf(level))) progress.medals[limitsOf(level)] = medal;
  const hasSucceeded =
    match.game.hasFinished?.(match.state, seat) ?? match.outcome?.winners.includes(seat);
  const counts = !!hasSucceeded && !match.isWalkover && !run.isPractice;
  const isBest = counts && (!progress.best || compareRuns(run, progress.best) < 0);
  storedProgress(level).set(isBest ? { ...progress, best: run } : progress);
  return isBest;
}

/** Keeps the runs of a pasted match, and returns them. Each friend keeps their best. */
export function addFriends(match: Match, line: string): Run[] {
  const progress = progressOf(match.level);
  const seats = match.people.length ? match.people : [...match.seats.keys()];
  const runs = seats.map((seat) => runOf(match, seat, line));
  for (const run of runs) {
    // To follow a bot is help, as it is to follow a run that had help.
    run.isPractice ||= run.player.bot !== null;
    const old = progress.friends.find(
      (each) =>
        playerKey(each.player) === playerKey(run.player) && each.isPractice === run.isPractice,
    );
    const kept = old && compareRuns(old, run) < 0 ? old : run;
    progress.friends = [kept, ...progress.friends.filter((each) => each !== old)];
  }
  storedProgress(match.level).set({ ...progress, friends: progress.friends.slice(0, MAX_FRIENDS) });
  return runs;
}

export function removeFriend(level: Level, run: Run): void {
  const progress = progressOf(level);
  const friends = progress.friends.filter(
    (each) => each.line !== run.line || playerKey(each.player) !== playerKey(run.player),
  );
  storedProgress(level).set({ ...progress, friends });
}

export const matchSlot = (name: string) => new Stored(`match.${name}`, savedMatchSchema);
export const slotOf = (level: Level) => matchSlot(levelKey(level));
export const isUnfinished = (saved?: SavedMatch): boolean =>
  !!saved && !saved.isOver && saved.record.actions.length > 0;

export function toSaved(match: Match): SavedMatch {
  return { record: match.record, seed: match.seed, isOver: match.outcome !== null };
}

/** Returns a match that has not begun. Throws `Refused` if the level has no room for the seats. */
export function newMatch(level: Level, seats: Seat[]): SavedMatch {
  return toSaved(new Match(gameOf(level), level, seats, Math.floor(Math.random() * 2 ** 31)));
}
