/** Runs a match at this device: whose board is shown, the curtain, the bots' turns and the aids. */

import { useLayoutEffect, useState } from "preact/hooks";
import { reasonOf } from "../../core/errors";
import type { Match } from "../../core/match";
import { reducesMotion } from "../settings";
import { think } from "../thinking";

// A bot waits so that its move can be seen, but all bots together keep nobody waiting long.
const BOT_PAUSE_MS = 220;
const ALL_BOTS_MS = 600;
const BOTS_ALONE_MS = 60;

export interface SessionOptions {
  /** It is called after every change to the match, before the page is drawn. */
  onChange(isShown: boolean): void;
  /** Returns the action that a bot must take, if it has no choice. */
  scriptedAction?(): unknown;
}

export class Session {
  /** The person who holds the device. */
  viewer: number;
  /** While it is drawn, the viewer's board must not be shown. */
  isCurtainDrawn: boolean;
  hint: unknown;
  showsBestLap = false;
  private redraw?: () => void;
  /** Counts changes, so that an answer to an older question can be dropped. */
  private version = 0;

  constructor(
    readonly match: Match,
    private readonly options: SessionOptions,
  ) {
    this.viewer = this.peopleToAct[0] ?? match.people[0];
    this.isCurtainDrawn = this.keepsSecrets && !match.outcome;
  }

  get canAct(): boolean {
    return !this.isCurtainDrawn && this.peopleToAct.includes(this.viewer);
  }

  get canTakeBack(): boolean {
    return !this.keepsSecrets && this.lastOwnAction >= 0;
  }

  private get keepsSecrets(): boolean {
    return this.match.game.hiddenInformation && this.match.people.length > 1;
  }

  private get peopleToAct(): number[] {
    return this.match.toAct.filter((seat) => !this.match.seats[seat].bot);
  }

  private get lastOwnAction(): number {
    return this.match.log.map(([seat]) => this.match.seats[seat].bot).lastIndexOf(null);
  }

  private get haveAllPeopleFinished(): boolean {
    const { game, people, state, resigned } = this.match;
    return people.every((seat) => resigned.includes(seat) || game.hasFinished?.(state, seat));
  }

  /** Shows the session on a screen. Returns the function that ends that. */
  attach(redraw: () => void): () => void {
    this.redraw = redraw;
    this.letBotsPlay();
    return () => {
      this.redraw = undefined;
      this.version++;
      this.letBotsPlay();
    };
  }

  /** Returns why the viewer's action is refused, or "". */
  act(action: unknown): string {
    try {
      this.match.act(this.viewer, action);
    } catch (error) {
      return reasonOf(error);
    }
    this.noteBestLap();
    this.changed();
    return "";
  }

  liftCurtain(): void {
    this.isCurtainDrawn = false;
    this.redraw?.();
  }

  async askForHint(): Promise<void> {
    const { version, match, viewer } = this;
    const hint = await think(match, { seat: viewer, bot: "strong" });
    if (version !== this.version) return;
    match.recordAid(viewer, "hint");
    this.hint = hint;
    this.storeAndShow();
  }

  /** Takes back the last action of a person, and all that the bots have done since. */
  takeBack(): void {
    const count = this.lastOwnAction;
    this.match.recordAid(this.match.log[count][0], "take back");
    this.rewind(count);
  }

  rewind(count: number): void {
    this.match.rewind(count);
    this.changed();
  }

  toggleBestLap(): void {
    this.showsBestLap = !this.showsBestLap;
    if (!this.match.outcome) this.noteBestLap();
    this.storeAndShow();
  }

  resign(seat: number): void {
    this.match.resign(seat);
    this.changed();
  }

  /** The best lap is help once a move has been made. Until then it is only a look at the track. */
  private noteBestLap(): void {
    const { match } = this;
    if (!this.showsBestLap || match.log.length <= match.seats.length) return;
    for (const seat of match.people) match.recordAid(seat, "ghost");
  }

  private changed(): void {
    const waiting = this.peopleToAct;
    this.version++;
    this.hint = undefined;
    // Whoever has the device keeps it for as long as they can act, so it changes hands seldom.
    if (waiting.length && !waiting.includes(this.viewer)) {
      this.viewer = waiting[0];
      this.isCurtainDrawn = this.keepsSecrets;
    }
    if (this.match.outcome) this.isCurtainDrawn = false;
    this.storeAndShow();
    this.letBotsPlay();
  }

  private storeAndShow(): void {
    this.options.onChange(!!this.redraw);
    this.redraw?.();
  }

  private async letBotsPlay(): Promise<void> {
    const { match, version } = this;
    const [seat] = match.toAct;
    const bot = match.seats[seat]?.bot;
    // Bots finish a race unseen, so that whoever leaves at the line still gets their medal.
    if (!bot || this.peopleToAct.length || !(this.redraw || this.haveAllPeopleFinished)) return;
    const [action] = await Promise.all([
      this.options.scriptedAction?.() ?? think(match, { seat, bot }),
      new Promise((resolve) => setTimeout(resolve, this.botPause())),
    ]);
    if (version !== this.version) return;
    match.act(seat, action);
    this.changed();
  }

  private botPause(): number {
    const { game, people, seats } = this.match;
    if (game.actionsPerStep > 1 || reducesMotion() || !this.redraw) return 0;
    if (this.haveAllPeopleFinished) return BOTS_ALONE_MS;
    return Math.min(BOT_PAUSE_MS, ALL_BOTS_MS / (seats.length - people.length));
  }
}

/** Makes a session once, and draws the component again whenever it changes. */
export function useSession(make: () => Session): Session {
  const [session] = useState(make);
  const [, setVersion] = useState(0);
  useLayoutEffect(() => session.attach(() => setVersion((n) => n + 1)), [session]);
  return session;
}
