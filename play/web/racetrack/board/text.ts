/** What players read about a race. It says what play/games/racetrack/text.py does. */

import type { Match } from "../../core/match";
import { between, minus, type Point } from "../../core/points";
import type { Seat } from "../../core/seats";
import { capitalised, ordinal, pluralise } from "../../core/text";
import type { Mistake, Outlook, Standings } from "../bots/forecast";
import type { TrackData } from "../data";
import { Surface, speedOf } from "../rules/course";
import {
  type Action,
  type Car,
  hasCleanRun,
  type Race,
  type RaceView,
  type StepKind,
} from "../rules/state";
import { finishingPlaces } from "../rules/turns";
import type { Option } from "./options";

// News is read after the event, so none of it speaks of the present turn.
const EVENTS: Partial<Record<StepKind, string>> = {
  crash: "left the track, which costs a turn.",
  slide: "had no option on the sheet, slid back to its edge and stopped.",
  blocked: "had no free point, and stopped.",
  "sent back": "took a short cut, and was sent back.",
  stopped: "had no clean move and was stopped, which costs turns.",
  wait: "missed a turn.",
};

const OUTLOOKS: Record<Outlook, string> = {
  finish: "Finish!",
  "crash ahead": "Too fast: you would crash.",
  "lost turn": "You would lose a turn.",
  "sent back": "Short cut: you would be sent back.",
};

/** It is 0 if no par is known. */
export const parOf = (data: TrackData): number => Math.max(0, data.parLine.length - 1);

/** Returns what an option leads to or why it is barred; "" for a plain move. */
export function describeOutlook({ outlook, barred }: Option): string {
  return outlook ? OUTLOOKS[outlook] : barred && `Not allowed: ${barred}.`;
}

/** Returns a step as in "3 right, 1 up", or "" if it goes nowhere. */
export function describeStep([x, y]: Point): string {
  const across = x && `${Math.abs(x)} ${x > 0 ? "right" : "left"}`;
  return [across, y && `${Math.abs(y)} ${y > 0 ? "down" : "up"}`].filter(Boolean).join(", ");
}

/** Returns the news of the last round, so that a bot's quick answer does not wipe it unread. */
export function newsOf(match: Match<Race, Action, RaceView>, count: number): string[] {
  const news = new Map<number, string>();
  for (const race of match.states(Math.max(0, count - match.seats.length + 1), count)) {
    for (const [seat] of race.events) news.delete(seat);
    for (const [seat, { kind }] of race.events) {
      const { finished, turns } = race.cars[seat];
      const event = finished === null ? EVENTS[kind] : `is home in ${pluralise(turns, "turn")}!`;
      if (event && !(kind === "wait" && news.has(seat)))
        news.set(seat, `${match.seats[seat].name} ${event}`);
    }
  }
  return [...news.values()].slice(-2);
}

/** Returns what the driver must know before anything else, or "". */
export function warningOf(
  race: Race,
  car: Car,
  options: Option[],
  mistake?: Mistake | null,
): string {
  if (mistake === "wrong way") return "You are driving the wrong way. Turn round.";
  if (mistake) return `You have missed ${nextGateName(race, car)}. Go back and through it.`;
  const surface = car.at && race.course.surfaceAt(car.at);
  if (surface === Surface.oil && speedOf(car.velocity))
    return "You are on oil, and can neither steer nor brake.";
  if (surface === Surface.sand) return "You are on sand, which slows you by one each turn.";
  const canStayOn = options.some(
    (each) => !each.barred && (each.clean || each.outlook === "finish"),
  );
  return canStayOn
    ? ""
    : "No move ends cleanly. Brake, and steer back to where you left the track.";
}

function nextGateName({ course }: Race, { passed }: Car): string {
  if (!course.gates.length || passed + 1 === course.gatesToFinish) return "the finish";
  const number = (passed + 1) % course.gates.length;
  return number ? `gate ${number}` : "the line";
}

/** Returns a car's status, such as "2nd · Lap 2, to gate 3" or "Loses a turn". */
export function statusOf(race: Race, seat: number, standings?: Standings): string {
  const { course } = race;
  const car = race.cars[seat];
  if (car.finished !== null)
    return `${ordinal(finishingPlaces(race)[seat])}, in ${pluralise(car.turns, "turn")}`;
  if (car.retired || !car.at) return car.retired ? "Retired" : "To start";
  const target = nextGateName(race, car);
  const lap = Math.floor(Math.max(car.passed, 0) / course.gates.length) + 1;
  let status =
    course.data.isCircuit && course.data.laps > 1 ? `Lap ${lap}, to ${target}` : `To ${target}`;
  if (car.excursion) status = "Off the track";
  if (car.waits) status = `Loses ${car.waits > 1 ? `${car.waits} turns` : "a turn"}`;
  return standings?.places.length ? `${ordinal(standings.places[seat])} · ${status}` : status;
}

/** Returns, for a screen reader, where a car is and where it must go. */
export function describePosition(race: Race, seat: number, seats: Seat[]): string {
  const { course } = race;
  const car = race.cars[seat];
  if (!car.at) return "The track, before the start.";
  const goal = course.gates.length
    ? between(...course.nextGate(car.passed), 0.5)
    : course.data.finishes[0];
  const [x, y] = minus(goal, car.at).map(Math.round);
  const way = `${capitalised(nextGateName(race, car))} is ${describeStep([x, y]) || "here"}.`;
  return `Round ${race.round}. ${seats[seat].name}’s speed is ${describeStep(car.velocity) || "0"}. ${way}`;
}

/** Returns a car's result, such as "31 turns · par +2 · not clean". */
export function verdictOf({ cars, course }: Race, seat: number): string {
  const [car, par] = [cars[seat], parOf(course.data)];
  if (car.finished === null) return "did not finish";
  const { finished } = car;
  const isPipped = cars.some((each) => each.turns === car.turns && (each.finished ?? 1) < finished);
  const over = car.turns - par;
  const onPar = par && (over ? `par ${over > 0 ? "+" : "−"}${Math.abs(over)}` : "par");
  return [
    pluralise(car.turns, "turn"),
    onPar,
    !hasCleanRun(car) && "not clean",
    isPipped && "later over the line",
  ]
    .filter(Boolean)
    .join(" · ");
}

export function figuresOf({ trail }: Car): [string, string][] {
  const speeds = trail.map(({ kind, to }, n) =>
    kind === "move" ? speedOf(minus(to, trail[n - 1].to)) : 0,
  );
  const crashes = trail.filter(({ kind }) => kind === "crash" || kind === "stopped").length;
  return [
    [String(Math.max(0, ...speeds)), "top speed"],
    [String(crashes), crashes === 1 ? "crash" : "crashes"],
  ];
}
