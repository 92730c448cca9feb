/** Whose turn it is, which moves are legal, and who has won (R2-R8, R13, R15-R17). */

import { Refused } from "../../core/errors";
import type { Outcome } from "../../core/game";
import { placesOf, range } from "../../core/ordering";
import { hasPoint, type Point, plus, samePoint } from "../../core/points";
import type { TrackData } from "../data";
import { BEHIND_THE_LINE, type Course, courseOf, NINE_OFFSETS, Surface, sideOf } from "./course";
import { drive, playForcedTurn, tryFinish } from "./driving";
import {
  type Action,
  type Car,
  isPlaced,
  isRacing,
  type MoveOption,
  NEW_CAR,
  type Race,
  type RaceView,
} from "./state";
import { ringsAround } from "./walks";

// The reasons for which a move can be barred.
const TAKEN = "another car stands there";
const OFF_SHEET = "it is off the sheet";
const NOT_CLEAN = "it leaves the track, and there is a clean move";
const BACKWARDS = "it goes back over the start line";
const WOULD_CRASH = "it leaves the track, which no car may do in this race";
const ON_OIL = "on oil a car cannot steer or brake";
const ON_SAND = "on sand a car must slow down by one each turn";

export function start(data: TrackData, seats: number): Race {
  const course = courseOf(data);
  const taken: Point[] = [];
  while (taken.length < seats) {
    const free = freeStarts(course, taken);
    if (!free.length)
      throw new Refused(`the start has room for ${taken.length} of the ${seats} cars`);
    taken.push(...free);
  }
  return { course, cars: range(seats).map(() => NEW_CAR), round: 0, turn: 0, events: [] };
}

/** Returns a car's options as if it were its turn, with the reason against each barred one. */
export function moveOptions(race: Race, seat: number): MoveOption[] {
  const { course } = race;
  const car = race.cars[seat];
  const taken = occupiedPoints(race, seat);
  if (!isPlaced(car))
    return freeStarts(course, taken).map((to) => ({ to, clean: true, barred: "" }));
  if (!isRacing(car)) return [];
  const left = course.optionPoints(car.at, car.velocity);
  const nine = NINE_OFFSETS.map((offset) => {
    const to = plus(plus(car.at, car.velocity), offset);
    let barred = hasPoint(taken, to) ? TAKEN : course.isOnSheet(to) ? "" : OFF_SHEET;
    if (!hasPoint(left, to)) barred = course.surfaceAt(car.at) === Surface.oil ? ON_OIL : ON_SAND;
    return { to, clean: course.isClean(car.at, to), barred };
  });
  const open = nine.filter((option) => !option.barred);
  const clean = open.filter((option) => option.clean);
  if (!clean.length && course.data.crashesStop) {
    for (const option of open) if (!tryFinish(course, car, option.to)) option.barred = WOULD_CRASH;
  }
  if (car.excursion || !clean.length) return nine;
  for (const option of open) if (!option.clean) option.barred = NOT_CLEAN;
  const back = clean.filter(
    ({ to }) => car.passed === 0 && course.gatesAfterMove(0, car.at, to)[0] === BEHIND_THE_LINE,
  );
  if (back.length < clean.length) for (const option of back) option.barred = BACKWARDS;
  return nine;
}

export function legalPoints(race: Race, seat: number): Point[] {
  return moveOptions(race, seat)
    .filter((option) => !option.barred)
    .map((option) => option.to);
}

/** Returns the seat's legal points, and retiring once the race is won; none out of turn. */
export function legalActions({ race, seat }: RaceView): Action[] {
  if (seat === null || seat !== race.turn) return [];
  return isDecided(race) ? [...legalPoints(race, seat), "retire"] : legalPoints(race, seat);
}

/** Returns the race after the action and any forced turns. */
export function apply(race: Race, seat: number, action: Action): Race {
  if (race.turn === null) throw new Refused("the race is over");
  if (seat !== race.turn) throw new Refused(`it is the turn of seat ${race.turn + 1}`);
  const { course } = race;
  let car = race.cars[seat];
  if (action === "retire") {
    if (!isDecided(race)) throw new Refused("a car may retire only once the race is won");
    car = { ...car, retired: true };
  } else {
    const option = moveOptions(race, seat).find(({ to }) => samePoint(to, action));
    const name = `(${action.join(", ")})`;
    if (!option) {
      const what = car.at ? "one of the car's nine options" : "a free start point";
      throw new Refused(`${name} is not ${what}`);
    }
    if (option.barred) throw new Refused(`${name} is no option: ${option.barred}`);
    car = isPlaced(car)
      ? drive(course, car, action, occupiedPoints(race, seat))
      : carOnGrid(action, hasPoint(course.data.starts, action) ? 0 : course.leastPassed);
  }
  return nextTurn(withCar({ ...race, events: [] }, seat, car), seat);
}

/** Returns the race with a resigned seat's car retired, and the turn passed on if it had it. */
export function withdraw(race: Race, seat: number): Race {
  let car = race.cars[seat];
  if (!car.at && seat === race.turn) {
    // A car without a start point would be asked for ever.
    car = carOnGrid(freeStarts(race.course, occupiedPoints(race, seat))[0], 0);
  }
  if (!isRacing(car)) return race;
  const without = withCar(race, seat, { ...car, retired: true });
  return seat === race.turn ? nextTurn(without, seat) : without;
}

/** Returns whether a car has finished and that round is over. Any others race on for places. */
export function isDecided({ cars, turn, round }: Race): boolean {
  return cars.some((car) => car.finished !== null && (turn === null || car.turns < round));
}

/** Finishers rank by round, then by how early in the move they finished; the rest by gates. */
export function finishingPlaces({ cars }: Race): number[] {
  return placesOf(
    cars.map((car) => (car.finished === null ? [1, -car.passed] : [0, car.turns, car.finished])),
  );
}

export function outcome(race: Race): Outcome | null {
  if (race.turn !== null) return null;
  const places = finishingPlaces(race);
  const first = range(places.length).filter((seat) => places[seat] === 1);
  // At the round limit, it may be that no car has finished and none is ahead.
  const winners = !isDecided(race) && first.length === places.length ? [] : first;
  return { winners, places, scores: race.cars.map((car) => car.turns) };
}

/** Returns the points on which the other seats' cars stand, each once. */
export function occupiedPoints({ cars }: Race, seat: number): Point[] {
  const points: Point[] = [];
  cars.forEach((car, n) => {
    if (n !== seat && car.at && isRacing(car) && !hasPoint(points, car.at)) points.push(car.at);
  });
  return points;
}

/** Passes the turn on, and plays each turn in which there is nothing to choose. */
function nextTurn(before: Race, lastSeat: number): Race {
  let race = before;
  let seat = lastSeat;
  while (race.cars.some((car) => isRacing(car) || !car.at)) {
    seat = (seat + 1) % race.cars.length;
    if (seat === openingSeat(race)) {
      if (race.round === race.course.data.roundLimit) break;
      race = { ...race, round: race.round + 1 };
      seat = openingSeat(race);
    }
    const car = race.cars[seat];
    if (!isPlaced(car)) return { ...race, turn: seat };
    if (!isRacing(car)) continue;
    if (!car.waits && legalPoints(race, seat).length) return { ...race, turn: seat };
    race = withCar(race, seat, playForcedTurn(race.course, car, occupiedPoints(race, seat)));
  }
  return { ...race, turn: null };
}

function openingSeat({ course, round, cars }: Race): number {
  return course.data.orderRotates ? round % cars.length : 0;
}

function carOnGrid(at: Point, passed: number): Car {
  return { ...NEW_CAR, at, passed, trail: [{ kind: "start", to: at }] };
}

/** Returns the race with the seat's car replaced, and the car's new steps added to the events. */
function withCar(race: Race, seat: number, car: Car): Race {
  const steps = car.trail.slice(race.cars[seat].trail.length);
  return {
    ...race,
    cars: race.cars.map((each, n) => (n === seat ? car : each)),
    events: [...race.events, ...steps.map((step) => [seat, step] as const)],
  };
}

/** Returns the free start points or, if all are taken, the nearest free points behind them. */
function freeStarts(course: Course, taken: Point[]): Point[] {
  const { starts, finishes, isCircuit } = course.data;
  const freeOf = (points: Point[]) => points.filter((point) => !hasPoint(taken, point));
  if (freeOf(starts).length) return freeOf(starts);
  const isBehind = (point: Point) =>
    isCircuit ? sideOf(...course.gates[0], point) < 0 : !hasPoint(finishes, point);
  for (const ring of ringsAround(course, starts, isBehind)) {
    if (freeOf(ring).length) return freeOf(ring);
  }
  return [];
}
