/** A learner's way through a lesson, as in model/lessons/attempt.py. The learner has seat 0. */

import * as v from "valibot";
import { uiOf } from "../../boards";
import { canonicalJson, digest } from "../../core/digest";
import { Match, recordFields } from "../../core/match";
import { gameOf } from "../../rules";
import { type Lesson, type LessonStep, pack } from "../data";
import { usesTouch } from "../settings";
import { Stored } from "../storage";

const learnt = (game: string) => new Stored(`learnt.${game}`, v.boolean());
export const hasLearnt = (game: string): boolean => learnt(game).get() ?? false;

const placeSchema = v.object({ record: v.object(recordFields), starts: v.array(v.number()) });

export class Attempt {
  readonly match: Match;
  readonly lesson: Lesson;
  /** The length of the match's log at the start of each step so far. */
  private starts = [0];
  private readonly place: Stored<v.InferOutput<typeof placeSchema>>;

  /** It goes on from where the last attempt was left. */
  constructor(private readonly game: string) {
    this.lesson = pack.games[game].lesson;
    const { level, opponent, steps } = this.lesson;
    const seats = [pack.seats[0], ...(opponent ? [{ ...pack.seats[1], bot: opponent }] : [])];
    // Another version's lesson may have other steps, which this place would not fit.
    const version = digest([
      level.fingerprint,
      steps.map((step) => [step.moves, step.replies, step.until]),
    ]);
    this.place = new Stored(`lesson.${version}`, placeSchema);
    this.match = new Match(gameOf(level), level, seats, 1);
    const kept = this.place.get();
    if (!kept) return;
    Array.from(this.match.catchUp(kept.record));
    this.starts = kept.starts;
  }

  get index(): number {
    return this.starts.length - 1;
  }

  get step(): LessonStep {
    return this.lesson.steps[this.index];
  }

  get isReading(): boolean {
    return !this.step.moves.length && !this.step.until;
  }

  get isAtLastStep(): boolean {
    return this.index === this.lesson.steps.length - 1;
  }

  get wantedMove(): unknown {
    return this.step.moves[this.actionsInStep(0)];
  }

  get wantedReply(): unknown {
    return this.step.replies[this.actionsInStep(1)];
  }

  /** Returns why the step does not take the learner's action, or "" if it does. */
  objectionTo(action: unknown): string {
    const { step } = this;
    if (this.isReading)
      return "there is nothing to play in this step. Press Next when you have read it";
    const wanted = step.free ? action : v.parse(this.match.game.actionSchema, this.wantedMove);
    if (canonicalJson(wanted) === canonicalJson(action)) return "";
    return usesTouch() ? step.touchOtherwise : step.otherwise;
  }

  /** Begins the next step if this one has been played, and stores the place. */
  update(): void {
    while (this.isStepDone()) this.starts.push(this.match.log.length);
    if (this.isAtLastStep) learnt(this.game).set(true);
    this.place.set({ record: this.match.record, starts: this.starts });
  }

  readOn(): void {
    this.starts.push(this.match.log.length);
    this.update();
  }

  /** Returns the number of actions to which the match must be rewound. */
  goBack(): number {
    this.starts.pop();
    return this.starts[this.index];
  }

  finish(): void {
    this.place.set(null);
  }

  private actionsInStep(seat: number): number {
    return this.match.log.slice(this.starts[this.index]).filter(([who]) => who === seat).length;
  }

  private isStepDone(): boolean {
    const { match } = this;
    const { until } = this.step;
    if (this.isReading || match.outcome) return !this.isReading;
    if (!match.toAct.includes(0) || until === "over") return false;
    return until
      ? !!uiOf(match.level).hasHappened?.(match.state, until)
      : this.wantedMove === undefined;
  }
}
