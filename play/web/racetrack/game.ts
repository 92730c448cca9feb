/** Racetrack's rules, bots and medals, as the shell reaches them. */

import * as v from "valibot";
import type { Game } from "../core/game";
import { wholeNumber } from "../core/match";
import { pluralise } from "../core/text";
import { makeBot } from "./bots/bots";
import { optionOutlooks, standingsOf } from "./bots/forecast";
import type { TrackData } from "./data";
import {
  type Action,
  hasCleanRun,
  isRacing,
  positionsByTurn,
  type Race,
  type RaceView,
} from "./rules/state";
import { apply, finishingPlaces, outcome, start, withdraw } from "./rules/turns";

export const racetrackGame: Game<TrackData, Race, Action, RaceView> = {
  rulesVersion: 1,
  minSeats: 1,
  maxSeats: 8,
  hiddenInformation: false,
  actionsPerStep: 1,
  actionSchema: v.union([v.strictTuple([wholeNumber, wholeNumber]), v.literal("retire")]),

  start,
  apply,
  outcome,
  toAct: (race) => (race.turn === null ? [] : [race.turn]),
  view: (race, seat) => ({ race, seat }),
  checksumFacts: (race) => [
    race.round,
    race.turn,
    race.cars.map((c) => [c.at, c.velocity, c.passed, c.turns, c.waits > 0, isRacing(c)]),
    finishingPlaces(race),
  ],

  stop: (race, resigned) => ({
    ...race,
    turn: null,
    cars: race.cars.map((car, seat) => (resigned.includes(seat) ? { ...car, retired: true } : car)),
  }),
  skip: withdraw,
  hasFinished: (race, seat) => race.cars[seat].finished !== null,

  makeBot,
  forecast: (view, subject) =>
    subject === "outlooks" ? optionOutlooks(view) : standingsOf(view.race),

  shortfall({ state }, seat, { medal, limit }) {
    const car = state.cars[seat];
    if (car.finished === null) return "a finish";
    const lacks = car.turns > limit ? [`${pluralise(car.turns - limit, "turn")} fewer`] : [];
    if (medal === "gold" && !hasCleanRun(car)) lacks.push("no crash");
    return lacks.join(" and ");
  },
  merit({ state }, seat) {
    const { turns, finished } = state.cars[seat];
    return finished === null ? null : [-turns, -finished];
  },
  describeResult({ state }, seat) {
    const { turns, finished } = state.cars[seat];
    return finished === null ? "did not finish" : pluralise(turns, "turn");
  },
  ghostOf: (race, seat) => positionsByTurn(race.cars[seat]),
};
