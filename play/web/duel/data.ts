/** What play/games/duel/web.py works out for the page. */

import type { Level } from "../core/game";

export type Top = "pointy" | "flat";

export interface MapData {
  top: Top;
  box: { q: number; r: number; width: number; height: number };
  /** A character for each index of the box, as in a level's file: one of ` .#*12`. */
  codes: string;
  pointsAtStart: [number, number];
  rangeIsLinear: boolean;
  damageIsHalf: boolean;
  stepsWithShot: number;
  /** 0 is no limit. */
  sightLimit: number;
  roundLimit: number;
}

export interface MapArt {
  /** A made-up map for the level's card, since the real one is a secret. */
  cover: MapData;
  houseRules: string;
}

export interface GroundColours {
  floor: string;
  rock: [shaded: string, middling: string, bright: string, top: string];
  dot: string;
}

export interface DuelArt {
  night: string;
  gold: string;
  pale: string;
  shot: string;
  hurt: string;
  master: GroundColours;
  remembered: GroundColours;
}

export type MapLevel = Level<MapData, MapArt>;
