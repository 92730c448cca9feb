/** Runs the page's rules and bots under Node, for the tests. It reads JSON and prints JSON. */

import { reasonOf } from "../../../play/web/core/errors";
import { GAME_MASTER, type Level } from "../../../play/web/core/game";
import { Match } from "../../../play/web/core/match";
import { medalEarned } from "../../../play/web/core/medals";
import { range } from "../../../play/web/core/ordering";
import { findLines, replayLine, toMessage } from "../../../play/web/core/result-line";
import type { Seat } from "../../../play/web/core/seats";
import { heatsOf } from "../../../play/web/core/series";
import { type Run, rankPlayers, runOf } from "../../../play/web/core/standings";
import { Thinker } from "../../../play/web/core/thinker";
import { LegalOrders } from "../../../play/web/duel/rules/orders";
import type { DuelView } from "../../../play/web/duel/rules/state";
import { optionOutlooks } from "../../../play/web/racetrack/bots/forecast";
import type { Race } from "../../../play/web/racetrack/rules/state";
import { legalActions, moveOptions } from "../../../play/web/racetrack/rules/turns";
import { gameOf } from "../../../play/web/rules";

declare const require: (name: "node:fs") => { readFileSync(file: 0, encoding: "utf8"): string };

interface Setup {
  level: number;
  seats: Seat[];
  seed: number;
}

/** An action that may be illegal is tried at each step, and then a seat acts or resigns. */
interface Script extends Setup {
  steps: { probe: [number, unknown]; seat: number; action?: unknown }[];
  aids: [number, "hint"][];
  /** What the desktop would send. */
  message: string;
}

function observeRace(race: Race) {
  const seats = range(race.cars.length);
  return {
    legal: seats.map((seat) => legalActions({ race, seat })),
    options: seats.map((n) =>
      moveOptions(race, n).map((each) => [each.to, each.clean, each.barred]),
    ),
    outlooks: race.turn === null ? [] : optionOutlooks({ race, seat: race.turn }),
    round: race.round,
    cars: race.cars.map(({ trail, excursion, ...car }) => ({
      ...car,
      excursion: excursion && [excursion.leftAt, excursion.driven],
      trail: [trail.length, trail.at(-1) ?? null],
    })),
    events: race.events,
  };
}

function observeDuel(match: Match) {
  const views = [0, 1, null, GAME_MASTER].map((seat) => match.view(seat) as DuelView);
  return {
    views: views.map(({ chart, figures, order, round, total, outcome }) => ({
      chart: btoa(String.fromCharCode(...chart)),
      ...{ figures, order, round, total, outcome },
    })),
    legal: match.toAct.map((seat) => {
      const orders = new LegalOrders(views[seat]);
      return orders.moves.map((steps) => [
        steps,
        orders.canShootAfter(steps) ? orders.targetsFrom(orders.endOf(steps)) : [],
      ]);
    }),
  };
}

function observe(match: Match) {
  const own = match.level.game === "duel" ? observeDuel(match) : observeRace(match.state as Race);
  return { toAct: match.toAct, digest: match.checksum(), outcome: match.outcome, ...own };
}

function refusalOf(match: Match, seat: number, action: unknown): string {
  try {
    match.game.apply(match.state, seat, action);
    return "";
  } catch (error) {
    return reasonOf(error);
  }
}

async function followScript(levels: Level[], script: Script) {
  const level = levels[script.level];
  const match = new Match(gameOf(level), level, script.seats, script.seed);
  const observations: object[] = [];
  for (const { probe, seat, action } of script.steps) {
    observations.push({ ...observe(match), refusal: refusalOf(match, ...probe) });
    if (action === undefined) match.resign(seat);
    else if (refusalOf(match, seat, action)) return { observations };
    else match.act(seat, action);
  }
  for (const aid of script.aids) match.recordAid(...aid);
  const states = [...match.states(0, match.log.length)];
  observations.push({
    ...observe(match),
    replayed: match.game.checksumFacts(match.stateAfter(match.log.length >> 1)),
    lastReplayed: match.game.checksumFacts(states.at(-1)),
    results: range(match.seats.length).map((seat) => [
      match.game.merit(match, seat),
      match.game.describeResult(match, seat),
      level.medals.map((target) => match.game.shortfall(match, seat, target)),
      medalEarned(match, seat),
    ]),
    pasted: await readMessage(levels, script.message),
  });
  return { observations, message: toMessage(match) };
}

/** Returns the digest of each match in a text, or why it is refused. */
async function readMessage(levels: Level[], text: string): Promise<string[]> {
  const check = (match: Match) => match.checksum();
  return Promise.all(
    findLines(text).map((line) => replayLine(line, levels, gameOf).then(check, reasonOf)),
  );
}

/** With `forgets`, the bots lose their memory before each action, as in a reload. */
function playBots(levels: Level[], { forgets, ...setup }: Setup & { forgets?: boolean }) {
  const level = levels[setup.level];
  const match = new Match(gameOf(level), level, setup.seats, setup.seed);
  let thinker = new Thinker(gameOf);
  const times: number[] = [];
  while (!match.outcome) {
    const [seat] = match.toAct;
    const question = { seat, bot: match.seats[seat].bot ?? "strong" };
    const started = performance.now();
    if (forgets) thinker = new Thinker(gameOf);
    match.act(seat, thinker.answer({ level, record: match.record, seed: match.seed, question }));
    times.push(performance.now() - started);
  }
  return { log: match.log, slowest: Math.max(...times) };
}

async function standings(levels: Level[], { text, points }: { text: string; points: number[] }) {
  const runs = levels.map((): Run[] => []);
  for (const line of findLines(text)) {
    const match = await replayLine(line, levels, gameOf);
    runs[levels.indexOf(match.level)].push(...match.people.map((seat) => runOf(match, seat, "")));
  }
  return rankPlayers(runs, points).map((row) => [row.place, row.player.name, row.points]);
}

function heats(levels: Level[], { seats, defaults }: { seats: Seat[]; defaults: Seat[] }) {
  return heatsOf(levels, seats, gameOf, defaults).map((heat) => [heat.key, heat.seats]);
}

const COMMANDS = { followScript, readMessage, playBots, standings, heats };

interface Request {
  command: keyof typeof COMMANDS;
  levels: Level[];
  jobs: never[];
}

const { command, levels, jobs }: Request = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
Promise.all(jobs.map((job) => COMMANDS[command](levels, job))).then((answers) => {
  console.log(JSON.stringify(answers));
});
