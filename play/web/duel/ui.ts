/** The board and words of Reign of Darkness, as the shell reaches them. */

import { pluralise } from "../core/text";
import { pack } from "../shell/data";
import type { GameUi } from "../shell/game-ui";
import { Pen } from "../shell/stage/pen";
import { DuelBoard } from "./board/duel-board";
import { RoundPicture } from "./board/round-picture";
import { figuresOf, knockoutHeadline, verdictOf } from "./board/text";
import type { MapLevel } from "./data";
import { start } from "./rules/rounds";
import type { Duel, DuelView, Order } from "./rules/state";
import { viewOf } from "./rules/views";

export const duelUi: GameUi<Duel, Order, DuelView> = {
  Board: DuelBoard,
  stepMs: 1400,
  endingMs: 1900,
  isAlwaysDark: true,
  help: [
    [
      "The aim",
      "Shoot away your opponent’s last point, or gather the points that the panel names. Each golden spark is a point.",
    ],
    [
      "Orders",
      "You both give an order in secret: up to two steps, or one step and a shot. Choose a far field to walk towards it, round after round.",
    ],
    [
      "Shots",
      "Shots fly after you have both moved, and hit on every field that they touch. Rocks stop them.",
    ],
    [
      "Light",
      "Your range is how far your light reaches, and it grows with your points. Shots have no such limit. And your glow can be seen from places that you cannot see.",
    ],
    [
      "Marks",
      "A hollow spark is a light that you saw earlier. A dashed ring is where you last saw your opponent.",
    ],
  ],
  keys: [
    [
      "Arrows, then M or F",
      "Choose a field, then plan a move there or a shot at it. A right click also plans a shot.",
    ],
    ["Enter; Delete; W", "Give the order; clear it; wait a round."],
  ],

  paintCover(context, level, size) {
    const view = viewOf(start((level as MapLevel).art.cover), 0);
    new RoundPicture(view, null, pack.seats).paint(
      Pen.centredOn(context, [0, 0, 0, 0], size, size[0] / 11),
    );
  },
  describeLevel(level) {
    const {
      codes,
      pointsAtStart: [first, second],
    } = (level as MapLevel).rules;
    const lights = pluralise(codes.split("*").length - 1, "light");
    return first === second
      ? `Duel · ${lights}`
      : `Duel · ${lights} · points ${first} to ${second}`;
  },
  describeRound({ round, outcome, terrain }, isLive) {
    const number = isLive && !outcome ? round + 1 : round;
    return number ? `Round ${number} of ${terrain.options.roundLimit}` : "The start";
  },

  headline: knockoutHeadline,
  verdict: ({ state }, seat) => verdictOf(state, seat),
  figures: figuresOf,
};
