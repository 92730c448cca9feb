/** Racetrack's board and words, as the shell reaches them. */

import type { GameUi } from "../shell/game-ui";
import { Pen } from "../shell/stage/pen";
import { zoomToFit } from "../shell/stage/rect";
import { RaceBoard } from "./board/race-board";
import { figuresOf, parOf, verdictOf } from "./board/text";
import { paintTrack, sheetOf } from "./board/track";
import type { TrackLevel } from "./data";
import type { Action, Race, RaceView } from "./rules/state";

export const racetrackUi: GameUi<Race, Action, RaceView> = {
  Board: RaceBoard,
  stepMs: 420,
  endingMs: 700,
  isAlwaysDark: false,
  help: [
    [
      "The aim",
      "Pass the gates in order, and reach the finish in as few turns as you can. Par is the fewest possible.",
    ],
    [
      "Your car keeps its speed",
      "The middle circle repeats your last move, and the eight round it change that move by one square. The nine buttons are the same circles.",
    ],
    [
      "Look before you move",
      "Hold a button, tap a circle or point at it, to see where you could stop after that move.",
    ],
    [
      "Signs",
      "After ! no move avoids a crash. A red × loses a turn, ← is a short cut that sends you back, and ✓ finishes.",
    ],
    [
      "Crashes",
      "Leaving the track costs turns. You may not leave it while you have a clean move, nor land on another car.",
    ],
    ["Oil and sand", "On oil you can neither steer nor brake. Sand slows you by one each turn."],
  ],
  keys: [
    [
      "Arrows, then Enter; or 1–9",
      "Choose a circle. The digits lie as on a number pad, so 5 keeps your speed.",
    ],
  ],

  paintCover(context, level, size) {
    const sheet = sheetOf(level as TrackLevel);
    paintTrack(
      Pen.centredOn(context, sheet, size, zoomToFit(sheet, size)),
      level as TrackLevel,
      true,
    );
  },
  describeLevel(level) {
    const { rules } = level as TrackLevel;
    const kind = rules.isCircuit ? `${rules.laps} ${rules.laps > 1 ? "laps" : "lap"}` : "Sprint";
    return `${kind} · par ${parOf(rules) || "unknown"}`;
  },
  describeRound({ round, course }) {
    const par = parOf(course.data);
    return `${round ? `Round ${round}` : "The start"}${par ? ` · par ${par}` : ""}`;
  },
  bestLap: (level) => (level as TrackLevel).rules.parLine,
  hasHappened: (race, event) => race.cars[0].passed >= Number(event.replace("gate ", "")),

  headline: () => "",
  verdict: ({ state }, seat) => verdictOf(state, seat),
  figures: ({ state }, seat) => figuresOf(state.cars[seat]),
};
