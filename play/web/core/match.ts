/** A match is a level, seats and a log of actions. Every state is replayed from those. */

import * as v from "valibot";
import { digest } from "./digest";
import { Refused, reasonOf } from "./errors";
import type { Game, Level, Outcome } from "./game";
import { range } from "./ordering";
import { type Seat, seatSchema } from "./seats";

export const AID_NAMES = {
  hint: "a hint",
  ghost: "the ghost of the best lap",
  "take back": "a take back",
  "whole map": "a look at the whole map",
  "saved position": "a start from a saved position",
  "stand-in": "a bot to stand in",
} as const;

/** Help that makes a seat's result practice. */
export type Aid = keyof typeof AID_NAMES;

export const wholeNumber = v.pipe(v.number(), v.integer());

/** All that makes a match, but for its level and its seed. */
export const recordFields = {
  seats: v.array(seatSchema),
  actions: v.array(v.strictTuple([wholeNumber, v.unknown()])),
  aids: v.optional(
    v.array(v.strictTuple([wholeNumber, v.picklist(Object.keys(AID_NAMES) as Aid[])])),
  ),
  /** Each seat that resigned, after the number of actions that the log had then. */
  resignations: v.optional(v.array(v.strictTuple([wholeNumber, wholeNumber]))),
};

export type MatchRecord = v.InferOutput<v.ObjectSchema<typeof recordFields, undefined>>;

// A state of a large map takes a megabyte, so only some are kept, evenly spread.
const MAX_SNAPSHOTS = 48;

export class Match<State = unknown, Action = unknown, View = unknown> {
  state: State;
  log: [seat: number, action: Action][] = [];
  aids: [seat: number, aid: Aid][] = [];
  resignations: [count: number, seat: number][] = [];
  private snapshots: State[];
  private snapshotInterval = 2;

  /** Only the bots use the seed. */
  constructor(
    readonly game: Game<unknown, State, Action, View>,
    readonly level: Level,
    public seats: Seat[],
    readonly seed: number,
  ) {
    if (seats.length < game.minSeats || seats.length > game.maxSeats) {
      throw new Refused(`the game cannot be played with ${seats.length} seats`);
    }
    this.state = game.start(level.rules, seats.length);
    this.snapshots = [this.state];
  }

  get toAct(): number[] {
    return this.game.toAct(this.state);
  }

  get people(): number[] {
    return range(this.seats.length).filter((seat) => !this.seats[seat].bot);
  }

  /** The seats that have resigned, in the order in which they did. */
  get resigned(): number[] {
    return this.resignations.map(([, seat]) => seat);
  }

  get isWalkover(): boolean {
    return this.resignations.length > 0 && this.resignations.length === this.seats.length - 1;
  }

  /**
   * The result once the match is over. Resigned seats come last, the first to resign last of all.
   */
  get outcome(): Outcome | null {
    const outcome = this.game.outcome(this.state);
    const { resigned } = this;
    if (!outcome || !resigned.length) return outcome;
    const stayed = range(this.seats.length).filter((seat) => !resigned.includes(seat));
    const places = outcome.places.map((own, seat) =>
      resigned.includes(seat)
        ? this.seats.length - resigned.indexOf(seat)
        : 1 + stayed.filter((other) => outcome.places[other] < own).length,
    );
    const isDraw = !outcome.winners.length && stayed.length > 1;
    const winners = isDraw ? [] : stayed.filter((seat) => places[seat] === 1);
    return { winners, places, scores: outcome.scores };
  }

  /** Empty lists are left out, as the digest of a result needs. */
  get record(): MatchRecord {
    const { seats, log, aids, resignations } = this;
    return {
      seats,
      actions: log,
      aids: aids.length ? aids : undefined,
      resignations: resignations.length ? resignations : undefined,
    };
  }

  view(seat: number | null): View {
    return this.game.view(this.state, seat);
  }

  checksum(): string {
    return digest(this.game.checksumFacts(this.state));
  }

  /** Throws `Refused`, and then nothing has changed. */
  act(seat: number, action: Action): void {
    const after = this.game.apply(this.state, seat, action);
    this.state = this.withoutSeats(after, this.resigned);
    this.log.push([seat, action]);
    if (this.log.length % this.snapshotInterval) return;
    this.snapshots.push(this.state);
    if (this.snapshots.length > MAX_SNAPSHOTS) {
      this.snapshots = this.snapshots.filter((_, n) => n % 2 === 0);
      this.snapshotInterval *= 2;
    }
  }

  canResign(seat: number): boolean {
    const isOut = this.resigned.includes(seat) || !(seat in this.seats);
    return !(isOut || this.outcome || this.game.hasFinished?.(this.state, seat));
  }

  resign(seat: number): void {
    if (!this.canResign(seat)) throw new Refused("a seat resigns that cannot do so");
    this.resignations.push([this.log.length, seat]);
    this.state = this.withoutSeats(this.state, this.resigned);
  }

  aidsOf(seat: number): Aid[] {
    return this.aids.filter(([who]) => who === seat).map(([, aid]) => aid);
  }

  /** Notes that a seat has had help. Rewinding the log does not undo this. */
  recordAid(seat: number, aid: Aid): void {
    if (!(seat in this.seats)) throw new Refused(`there is no seat ${seat} to have had help`);
    if (!this.aidsOf(seat).includes(aid)) this.aids.push([seat, aid]);
    this.aids.sort();
  }

  /** Yields the state after each number of actions from `first` to `last`, both included. */
  *states(first: number, last: number): Generator<State> {
    const snapshot = Math.floor(first / this.snapshotInterval);
    let state = this.snapshots[snapshot];
    for (let count = snapshot * this.snapshotInterval; count <= last; count++) {
      const resigned = this.resignations.filter(([at]) => at <= count).map(([, seat]) => seat);
      for (const [n, [at]] of this.resignations.entries()) {
        if (at === count) state = this.withoutSeats(state, resigned.slice(0, n + 1));
      }
      if (count >= first) yield state;
      if (count < last) {
        state = this.withoutSeats(this.game.apply(state, ...this.log[count]), resigned);
      }
    }
  }

  stateAfter(count: number): State {
    const [state] = this.states(count, count);
    return state;
  }

  /** Forgets all but the first `count` actions. */
  rewind(count: number): void {
    this.state = this.stateAfter(count);
    this.log = this.log.slice(0, count);
    this.resignations = this.resignations.filter(([at]) => at <= count);
    this.snapshots.length = Math.floor(count / this.snapshotInterval) + 1;
  }

  /** Plays what a record has beyond this match, and yields after each action. Throws `Refused`. */
  *catchUp({ actions, resignations = [], aids = [] }: MatchRecord): Generator<void> {
    if (resignations.some(([at]) => at < 0 || at > actions.length)) {
      throw new Refused("a seat resigns at a moment that the match does not have");
    }
    const toCome = resignations.slice(this.resignations.length);
    for (let count = this.log.length; count <= actions.length; count++) {
      for (const [at, seat] of toCome) if (at === count) this.resign(seat);
      if (count === actions.length) break;
      const [seat, stored] = actions[count];
      try {
        const action = v.safeParse(this.game.actionSchema, stored);
        if (!action.success) throw new Refused("it is not a player's action");
        this.act(seat, action.output);
      } catch (error) {
        throw new Refused(`action ${count + 1} cannot be played: ${reasonOf(error)}`);
      }
      yield;
    }
    for (const [seat, aid] of aids) this.recordAid(seat, aid);
  }

  /** Returns the state with the resigned seats out of the way. Doing it twice is harmless. */
  private withoutSeats(before: State, resigned: number[]): State {
    const { game } = this;
    if (!resigned.length || game.outcome(before)) return before;
    if (this.seats.length - resigned.length < 2 || !game.skip) return game.stop(before, resigned);
    let state = before;
    do {
      for (const seat of resigned) state = game.skip(state, seat);
    } while (game.toAct(state).some((seat) => resigned.includes(seat)));
    return state;
  }
}

/** Plays a record in a new match, with pauses in which the page can respond. Throws `Refused`. */
export async function replay(
  game: Game,
  level: Level,
  record: MatchRecord,
  seed: number,
): Promise<Match> {
  const match = new Match(game, level, record.seats, seed);
  let pausedAt = performance.now();
  for (const _ of match.catchUp(record)) {
    if (performance.now() - pausedAt < 30) continue;
    await new Promise((resolve) => setTimeout(resolve));
    pausedAt = performance.now();
  }
  return match;
}
