/** What a game's rules must provide. It mirrors `Game` in model/core/game.py, the reference. */

import type { GenericSchema } from "valibot";
import type { Match } from "./match";
import type { Key } from "./ordering";
import type { Point } from "./points";
import type { BotName } from "./seats";

/** The viewer who sees everything in a game with hidden information. */
export const GAME_MASTER = -2;

export const MEDALS = ["bronze", "silver", "gold"] as const;
export type Medal = (typeof MEDALS)[number];

export interface MedalTarget {
  medal: Medal;
  requirement: string;
  /** In the game's own unit, such as turns. 0 is no limit. */
  limit: number;
}

/** A level as the exporter has prepared it. */
export interface Level<RulesData = unknown, Art = unknown> {
  game: string;
  fingerprint: string;
  title: string;
  resultTitle: string;
  author: string;
  notes: string;
  seatCount: number;
  /** From bronze to gold. */
  medals: MedalTarget[];
  rules: RulesData;
  art: Art;
}

export const levelKey = (level: Level): string => `${level.game}-${level.fingerprint}`;

export interface Outcome {
  winners: number[];
  places: number[];
  scores: number[];
}

/** Plays one seat of one match. Like a person it sees only that seat's views. */
export interface Bot<View, Action> {
  /** A bot with a memory is shown its view of every step, once, before it is asked to choose. */
  observe?(view: View): void;
  choose(view: View): Action;
}

/** A game as pure functions of immutable states. Seats count from 0. */
export interface Game<RulesData = unknown, State = unknown, Action = unknown, View = unknown> {
  rulesVersion: number;
  minSeats: number;
  maxSeats: number;
  hiddenInformation: boolean;
  actionsPerStep: number;
  /** `apply` is given only actions that fit it. */
  actionSchema: GenericSchema<unknown, Action>;

  start(level: RulesData, seats: number): State;
  toAct(state: State): number[];
  /** Throws `Refused` with a reason that the seat's player may read. */
  apply(state: State, seat: number, action: Action): State;
  /** The seat null is an onlooker. */
  view(state: State, seat: number | null): View;
  outcome(state: State): Outcome | null;
  checksumFacts(state: State): unknown;

  /** Ends the match, because fewer than two seats have not resigned. */
  stop(state: State, resigned: number[]): State;
  /** Takes a resigned seat out of a match that goes on. */
  skip?(state: State, seat: number): State;
  /** Whether the seat has reached a finish that others may still be short of. */
  hasFinished?(state: State, seat: number): boolean;

  makeBot(name: BotName, seed: number): Bot<View, Action>;
  /** Works out advice that may be slow. The game's board names the subject. */
  forecast?(view: View, subject: string): unknown;

  /** Returns what a seat lacked for a medal, or "" if nothing. These need a finished match. */
  shortfall(match: Match<State, Action, View>, seat: number, target: MedalTarget): string;
  /** Returns the worth of a seat's result, higher for better, or null if it did not finish. */
  merit(match: Match<State, Action, View>, seat: number): Key | null;
  describeResult(match: Match<State, Action, View>, seat: number): string;
  /** Returns where the seat stood after each turn, in a game that has ghosts. */
  ghostOf?(state: State, seat: number): Point[];
}
