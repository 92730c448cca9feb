/** The rules, bots and medals of Reign of Darkness, as the shell reaches them. */

import * as v from "valibot";
import { type Game, MEDALS } from "../core/game";
import { wholeNumber } from "../core/match";
import { BOT_NAMES } from "../core/seats";
import { pluralise } from "../core/text";
import { makeBot } from "./bots/bots";
import type { MapData } from "./data";
import { indicesWith } from "./rules/hexes";
import { apply, start, stop, toAct } from "./rules/rounds";
import { type Duel, type DuelView, type Order, orderOf } from "./rules/state";
import { viewOf } from "./rules/views";

const fieldSchema = v.strictTuple([wholeNumber, wholeNumber]);

export const duelGame: Game<MapData, Duel, Order, DuelView> = {
  rulesVersion: 1,
  minSeats: 2,
  maxSeats: 2,
  hiddenInformation: true,
  actionsPerStep: 2,
  actionSchema: v.pipe(
    v.strictObject({ steps: v.optional(v.array(fieldSchema)), shot: v.nullish(fieldSchema) }),
    v.transform(({ steps, shot }) => orderOf(steps, shot)),
  ),

  start,
  toAct,
  apply,
  stop,
  view: viewOf,
  outcome: (duel) => duel.outcome,
  checksumFacts: ({ round, total, players }) => [
    round,
    total,
    players.map(({ at, points, known, order }) => [
      at,
      points,
      indicesWith(known, 1).length,
      order,
    ]),
  ],

  makeBot,

  /** A medal is won by beating its bot or a stronger one, perhaps within a number of rounds. */
  shortfall({ outcome, seats, state }, seat, { medal, limit }) {
    const wanted = MEDALS.indexOf(medal);
    const { bot } = seats[1 - seat];
    if (!outcome?.winners.includes(seat) || !bot || BOT_NAMES.indexOf(bot) < wanted) {
      return `a win against ${wanted ? `the ${BOT_NAMES[wanted]}` : "any"} bot`;
    }
    return limit && state.round > limit ? `${pluralise(state.round - limit, "round")} fewer` : "";
  },
  /** A win is ahead of a draw. Wins rank by the opponent, a person highest, then by speed. */
  merit({ outcome, seats, state, isWalkover }, seat) {
    if (!outcome?.winners.includes(seat)) return outcome?.winners.length ? [0] : [1];
    if (isWalkover) return [2, -1];
    return [2, [...BOT_NAMES, null].indexOf(seats[1 - seat].bot), -state.round];
  },
  describeResult({ outcome, seats, state, isWalkover }, seat) {
    if (!outcome?.winners.includes(seat)) return outcome?.winners.length ? "lost" : "drew";
    if (isWalkover) return "the other resigned";
    const { bot } = seats[1 - seat];
    return `${bot ? `beat ${bot}` : "won"} in ${pluralise(state.round, "round")}`;
  },
};
