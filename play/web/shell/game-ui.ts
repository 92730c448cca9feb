/** What the shell needs of a game's board, and what it gives the board. */

import type { ComponentChildren, FunctionComponent } from "preact";
import type { Level } from "../core/game";
import type { Match } from "../core/match";
import type { Point } from "../core/points";
import type { Seat } from "../core/seats";

/** An earlier run that drives along. Without a player it is the best that is possible. */
export interface Ghost {
  player: Seat | null;
  name: string;
  points: readonly Point[];
}

/** What a step of a lesson points at. */
export interface Guide<Action> {
  move?: Action;
  point: Point | null;
}

export interface BoardProps<State = unknown, Action = unknown, View = unknown> {
  match: Match<State, Action, View>;
  /** The state to show, and how many of the match's actions led to it. */
  state: State;
  count: number;
  /** A seat, or `GAME_MASTER`. */
  viewer: number;
  /** It is given only while the viewer may act. It returns a refusal, or "". */
  act?: (action: Action) => string;
  hint?: Action;
  guide?: Guide<Action>;
  ghosts?: Ghost[];
  /** What takes the place of the board's own controls, in a replay or after the end. */
  children?: ComponentChildren;
}

export interface GameUi<State = unknown, Action = unknown, View = unknown> {
  Board: FunctionComponent<BoardProps<State, Action, View>>;
  /** How long a replay shows each step. */
  stepMs: number;
  /** How long the last step is shown before the results are. */
  endingMs: number;
  isAlwaysDark: boolean;
  /** Each rule in a few words, after its heading. */
  help: [heading: string, text: string][];
  keys: [keys: string, action: string][];

  /** Paints a level's picture on a canvas of that size. */
  paintCover(context: CanvasRenderingContext2D, level: Level, size: Point): void;
  describeLevel(level: Level): string;
  /** Returns a few words for the title bar, such as "Round 4 · par 26". */
  describeRound(state: State, isLive: boolean): string;
  bestLap?(level: Level): readonly Point[];
  /** Returns whether the event has happened for which a step of the lesson waits. */
  hasHappened?(state: State, event: string): boolean;

  /** These need a finished match. The headline is "" unless the game has its own. */
  headline(match: Match<State, Action, View>): string;
  verdict(match: Match<State, Action, View>, seat: number): string;
  figures(match: Match<State, Action, View>, seat: number): [figure: string, caption: string][];
}
