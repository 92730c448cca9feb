/** What play/games/racetrack/web.py works out for the page. x runs right and y down, in squares. */

import type { Level } from "../core/game";
import type { Point } from "../core/points";
import type { Mark } from "../shell/stage/marks";

/** A line across the track: its left end and its right end, as the driver sees them. */
export type Gate = readonly [left: Point, right: Point];

export interface TrackData {
  width: number;
  height: number;
  isCircuit: boolean;
  laps: number;
  allowsCutting: boolean;
  crashesStop: boolean;
  orderRotates: boolean;
  roundLimit: number;
  /** A circuit's begin with the start line. A sprint has its finish line here, or `finishes`. */
  gates: Gate[];
  starts: Point[];
  finishes: Point[];
  /** A `Surface` and a count for each run of grid points, column by column. */
  surfaceRuns: number[];
  /** Each closed border, as x and y of each step from (0, 0) on, in 256ths of a square. */
  rings: number[][];
  /** Where borders touch: an edge, and the next corner round the same grass. */
  touchingCorners: [edge: number, corner: Point][];
  /** The car's point after each turn of a best lap. It is empty if the search gave up. */
  parLine: Point[];
}

export interface TrackArt {
  /** Path data for a unit square of pencil strokes, in thousandths. */
  groundTile: string;
  /** In radians. */
  startHeading: number;
  light: ThemedTrackArt;
  dark: ThemedTrackArt;
}

interface ThemedTrackArt {
  wash: string;
  pencil: string;
  road: Mark[];
  markings: Mark[];
}

export interface TrackColours {
  paper: string;
  road: string;
  grid: string;
  ink: string;
}

export interface RacetrackArt {
  carShell: string;
  carWheels: string;
  light: TrackColours;
  dark: TrackColours;
}

export type TrackLevel = Level<TrackData, TrackArt>;
