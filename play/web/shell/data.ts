/** What the exporter has put into this page. play/web/page_data.py writes it. */

import { digest } from "../core/digest";
import { type Level, levelKey } from "../core/game";
import { unpackText } from "../core/packed-text";
import type { Point } from "../core/points";
import type { BotName, Seat } from "../core/seats";

export type IconName =
  | "back"
  | "close"
  | "copy"
  | "fit"
  | "ghost"
  | "help"
  | "hint"
  | "import"
  | "more"
  | "next"
  | "pause"
  | "play"
  | "replay"
  | "resign"
  | "restart"
  | "seats"
  | "trophy"
  | "undo";

/** docs/lessons.md says what each key means. */
export interface LessonStep {
  title: string;
  text: string;
  touchText: string;
  keys: string;
  point: Point | null;
  moves: unknown[];
  replies: unknown[];
  until: string;
  free: boolean;
  otherwise: string;
  touchOtherwise: string;
}

export interface Lesson {
  level: Level;
  opponent: BotName | null;
  steps: LessonStep[];
}

type Role = "backdrop" | "text" | "base" | "accent" | "good" | "warning" | "error";
export type Theme = Record<Role | Seat["colour"], string>;

interface Pack {
  title: string;
  author: string;
  licence: string;
  notes: string;
  levels: Level[];
  leftOut: { title: string; game: string }[];
  games: Record<string, { title: string; pitch: string; art: unknown; lesson: Lesson }>;
  /** What each place on a level is worth. */
  points: number[];
  seats: Seat[];
  themes: Record<"light" | "dark", Theme>;
  /** Path data of each seat's symbol. */
  symbols: Record<Seat["symbol"], string>;
  /** SVG files by their names, such as "medals/gold". */
  pictures: Record<string, string>;
}

export const sourceOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

const [packedData, ...packedArt] = sourceOf("data").split("\n");

export const pack: Pack = JSON.parse(unpackText(packedData));

// Art is most of a page, so it is unpacked when it is first shown. Nor is it copied to the worker.
pack.levels.forEach((level, n) => {
  let art: unknown;
  Object.defineProperty(level, "art", {
    get() {
      art ??= JSON.parse(unpackText(packedArt[n]));
      return art;
    },
  });
});

/** Tells this page's series from that of other pages which share the browser's storage. */
export const packKey = digest(pack.levels.map(levelKey));

export const levelWithKey = (key: string): Level | undefined =>
  pack.levels.find((level) => levelKey(level) === key);

export const pictureUrl = (name: string): string =>
  `data:image/svg+xml,${encodeURIComponent(pack.pictures[name])}`;
