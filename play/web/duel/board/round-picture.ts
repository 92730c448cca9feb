/** Paints the round that led to a view. It has only views, so it cannot show what is a secret. */

import { between, type Point, samePoint } from "../../core/points";
import type { Seat } from "../../core/seats";
import { eased } from "../../shell/stage/easing";
import { circle, type Pen } from "../../shell/stage/pen";
import type { Field } from "../rules/hexes";
import { type DuelView, FLOOR, GLOWS, ROCK, type RoundReport, VISIBLE_LIGHT } from "../rules/state";
import { paintGround } from "./ground";
import { LightPool } from "./light-pool";
import { colourOf, paintBeam, paintBurst, paintCrosshair, paintHalo, paintPlayer } from "./pieces";
import { centreOf, duelColours } from "./shapes";

const [STEP_MS, SHOT_MS, HIT_MS] = [240, 340, 650];
const SEATS = [0, 1];

export class RoundPicture {
  readonly duration: number;
  private readonly walkDuration: number;
  private readonly pools: (LightPool | null)[];
  private readonly oldPools: (LightPool | null)[];
  private startedAt: number;

  /** Without the view `before`, it shows the round's end at once. */
  constructor(
    private readonly view: DuelView,
    private readonly before: DuelView | null,
    private readonly seats: readonly Seat[],
  ) {
    const reports = view.figures.flatMap((figure) => figure?.report ?? []);
    const steps = reports.map(({ path, bounce }) => path.length - (bounce ? 0 : 1));
    this.walkDuration = STEP_MS * Math.max(1, ...steps);
    this.duration =
      this.walkDuration +
      (reports.some((each) => each.shot) ? SHOT_MS : 0) +
      (reports.some((each) => each.hit || each.wasHit) ? HIT_MS : STEP_MS);
    [this.pools, this.oldPools] = [view, before].map((shown) =>
      SEATS.map((seat) =>
        shown?.chart.some((flags) => flags & GLOWS[seat])
          ? new LightPool(shown, seat, colourOf(seats[seat]))
          : null,
      ),
    );
    this.startedAt = before ? performance.now() : -Infinity;
  }

  /** In milliseconds from the start of the round. */
  private get time(): number {
    return Math.min(performance.now() - this.startedAt, this.duration);
  }

  get hasWalked(): boolean {
    return this.time >= this.walkDuration;
  }

  /** Returns whether the round is still playing out. */
  paint(pen: Pen): boolean {
    const { view, before, time, seats } = this;
    const arrived = eased(time / this.walkDuration);
    const positions = SEATS.map((seat) => this.positionOf(seat, time));
    const fades = [[this.oldPools, 1 - arrived] as const, [this.pools, arrived] as const];
    const { chart } = before && arrived < 0.5 ? before : view;
    paintGround(pen, view, (index) => chart[index] & (FLOOR | ROCK | VISIBLE_LIGHT));
    for (const [pools, opacity] of fades) {
      for (const seat of SEATS)
        pen.faded(opacity, () => pools[seat]?.paintLight(pen, positions[seat]));
    }
    for (const [pools, opacity] of fades) {
      for (const seat of view.seat ? SEATS : [1, 0])
        pen.faded(opacity, () => pools[seat]?.paintDetails(pen));
    }
    for (const [seat, figure] of view.figures.entries()) {
      if (figure?.report) this.paintTraces(pen, seat, figure.report, time);
    }
    for (const [seat, position] of positions.entries()) {
      const opacity = view.figures[seat] ? (before?.figures[seat] ? 1 : arrived) : 1 - arrived;
      if (position) pen.faded(opacity, () => paintPlayer(pen, position, seats[seat]));
    }
    for (const [seat, figure] of view.figures.entries()) {
      if (figure?.report && time < this.duration) this.paintEvents(pen, seat, figure.report, time);
    }
    return time < this.duration;
  }

  private centre(field: Field): Point {
    return centreOf(field, this.view.options.top);
  }

  private positionOf(seat: number, time: number): Point | null {
    const [was, now] = [this.before?.figures[seat], this.view.figures[seat]];
    if (!now) return was ? this.centre(was.at) : null;
    const end = this.centre(now.at);
    // Only the opponent's old and new fields are known, and not the path between.
    if (!now.report)
      return between(was ? this.centre(was.at) : end, end, eased(time / this.walkDuration));
    const { path, bounce } = now.report;
    const [step, fraction] = [Math.floor(time / STEP_MS), (time / STEP_MS) % 1];
    if (path[step + 1])
      return between(this.centre(path[step]), this.centre(path[step + 1]), eased(fraction));
    if (!bounce || !path[step]) return end;
    return between(end, this.centre(bounce), 0.4 * Math.sin(Math.PI * fraction));
  }

  /** A player's path and shot stay, faintly, until the next round. */
  private paintTraces(
    pen: Pen,
    seat: number,
    { path, shot, flew }: RoundReport,
    time: number,
  ): void {
    const { duration, walkDuration } = this;
    const [colour, points] = [colourOf(this.seats[seat]), path.map((field) => this.centre(field))];
    pen.faded(0.4 * eased(time / walkDuration), () => {
      pen.line(points, colour, 0.05);
      pen.stroke(circle(points[0], 0.07), colour, 0.05);
    });
    const flown = (time - walkDuration) / SHOT_MS;
    if (!shot || flown <= 0) return;
    const start = points[points.length - 1];
    const tip = between(start, this.centre(shot), flew * Math.min(1, flown));
    pen.faded(0.16 + 0.84 * eased((duration - time) / (duration - walkDuration - SHOT_MS)), () => {
      paintBeam(pen, start, tip, colour);
      paintCrosshair(pen, this.centre(shot), colour);
      if (flown < 1) paintHalo(pen, tip, 0.6, duelColours().pale, 1);
    });
  }

  private paintEvents(pen: Pen, seat: number, report: RoundReport, time: number): void {
    const { gold, pale, hurt } = duelColours();
    const { path, collected, bounce, shot } = report;
    const [at, other] = [path[path.length - 1], this.view.figures[1 - seat]];
    for (const [step, field] of path.entries()) {
      const isTaken = step > 0 && collected.some((each) => samePoint(each, field));
      if (isTaken) paintBurst(pen, this.centre(field), time / STEP_MS - step, gold, "+1");
    }
    if (bounce) {
      paintBurst(
        pen,
        between(this.centre(at), this.centre(bounce), 0.5),
        time / STEP_MS - path.length + 0.5,
        pale,
      );
    }
    const struck = 1 - (this.duration - time) / HIT_MS;
    if (report.wasHit) paintBurst(pen, this.centre(at), struck, hurt, "Hit!");
    if (report.hit && !other?.report)
      paintBurst(pen, this.centre(other?.at ?? shot ?? at), struck, gold, "You hit!");
  }
}
