/** Answers the slow questions about a match: a bot's action, a hint or a forecast. */

import { type Bot, type Game, type Level, levelKey } from "./game";
import { Match, type MatchRecord } from "./match";
import type { BotName } from "./seats";

export type Question = { seat: number; bot: BotName } | { seat: number; forecast: string };

export interface Request {
  /** It is sent only when it differs from the last, since a large map takes long to copy. */
  level?: Level;
  record: MatchRecord;
  seed: number;
  question: Question;
}

/** Follows the page's match with a copy of its own, so that it can run in a worker. */
export class Thinker {
  private match?: Match;
  private bots = new Map<string, { bot: Bot<unknown, unknown>; actionsSeen: number }>();

  constructor(private readonly gameOf: (level: Level) => Game) {}

  answer(request: Request): unknown {
    const match = this.follow(request);
    const { question } = request;
    const view = match.view(question.seat);
    if ("forecast" in question) return match.game.forecast?.(view, question.forecast);
    return this.botFor(match, question.seat, question.bot).choose(view);
  }

  private follow({ level = this.match?.level, record, seed }: Request): Match {
    if (!level) throw new Error("the first request must have a level");
    let { match } = this;
    const goesOn = (old: Match) =>
      levelKey(old.level) === levelKey(level) &&
      old.seed === seed &&
      old.seats.length === record.seats.length &&
      isStartOf(old.log, record.actions) &&
      isStartOf(old.resignations, record.resignations ?? []);
    if (!match || !goesOn(match)) {
      match = this.match = new Match(this.gameOf(level), level, record.seats, seed);
      this.bots.clear();
    }
    Array.from(match.catchUp(record));
    return match;
  }

  /** Returns the seat's bot, once it has seen every step. So it knows as much after a reload. */
  private botFor(match: Match, seat: number, name: BotName): Bot<unknown, unknown> {
    const { game } = match;
    const key = `${seat} ${name}`;
    const entry = this.bots.get(key) ?? {
      bot: game.makeBot(name, match.seed + 7919 * seat),
      actionsSeen: 0,
    };
    this.bots.set(key, entry);
    if (entry.bot.observe && entry.actionsSeen <= match.log.length) {
      for (const state of match.states(entry.actionsSeen, match.log.length)) {
        if (entry.actionsSeen++ % game.actionsPerStep === 0) {
          entry.bot.observe(game.view(state, seat));
        }
      }
    }
    return entry.bot;
  }
}

function isStartOf(start: readonly unknown[], whole: readonly unknown[]): boolean {
  return JSON.stringify(start) === JSON.stringify(whole.slice(0, start.length));
}
