/** A duel's full state, which only the Game Master knows, and the views that are made of it. */

import type { Outcome } from "../../core/game";
import type { MapData } from "../data";
import type { Box, Field } from "./hexes";
import type { Terrain } from "./terrain";

// The flags of a field in a view's chart. FLOOR and ROCK are remembered; the others hold only now.
// ROCK is an obstacle or the outside, which look the same. SEEN is lit and in the viewer's sight.
export const FLOOR = 1;
export const ROCK = 2;
export const SEEN = 4;
export const VISIBLE_LIGHT = 8;
/** By seat: the field is lit by that player. */
export const GLOWS = [16, 32];

export type Steps = readonly Field[];

/** What a player does in one round. As in a file, an empty part is left out: use `orderOf`. */
export interface Order {
  steps?: Steps;
  shot?: Field;
}

export function orderOf(steps: Steps = [], shot?: Field | null): Order {
  return { ...(steps.length ? { steps } : {}), ...(shot ? { shot } : {}) };
}

export const stepsOf = (order: Order): Steps => order.steps ?? [];

/** How a round went for one player. */
export interface RoundReport {
  /** The field where the player stood, then the fields they entered. */
  path: Field[];
  collected: Field[];
  /** The field that an obstacle or the opponent kept the player from. */
  bounce: Field | null;
  shot: Field | null;
  /** The fraction of its line that the shot covered. A player is always told 1 (D8). */
  flew: number;
  hit: boolean;
  wasHit: boolean;
}

export interface Player {
  at: Field;
  points: number;
  /** 1 for each index that the player has seen or bounced off. */
  known: Uint8Array;
  order: Order | null;
  report: RoundReport | null;
}

export interface Duel {
  terrain: Terrain;
  players: Player[];
  /** The indices that still have a light. */
  lights: readonly number[];
  total: number;
  /** How many rounds have been played. */
  round: number;
  outcome: Outcome | null;
}

/** What the viewer knows of a player. An opponent's points and report are null. */
export interface Figure {
  at: Field;
  points: number | null;
  report: RoundReport | null;
}

/** The options of the rules, without the map. */
export type Options = Omit<MapData, "codes" | "box">;

export interface DuelView {
  options: Options;
  box: Box;
  seat: number | null;
  round: number;
  total: number;
  /** Flags for each index of the box. */
  chart: Uint8Array;
  /** By seat; null for a player who is out of sight. */
  figures: (Figure | null)[];
  /** The viewer's own order, while it waits for the opponent's. */
  order: Order | null;
  outcome: Outcome | null;
}

export const isSeatView = (view: DuelView): boolean => view.seat === 0 || view.seat === 1;

/** Returns the viewer's own player. Only a seat's view has one. */
export function meOf(view: DuelView): Figure {
  const figure = view.figures[view.seat ?? 0];
  if (!figure) throw new Error("this is not a seat's view");
  return figure;
}

export const otherSeat = (view: DuelView): number => (view.seat === 0 ? 1 : 0);

/** Returns the points that win the duel when `total` points are in the game (D15). */
export const pointsToWin = (total: number): number => Math.ceil((2 * total) / 3) + 1;

/** Returns how many fields far the light of a player with these points reaches (D4). */
export function rangeAt(options: Options, points: number): number {
  return options.rangeIsLinear ? points : 32 - Math.clz32(points);
}
