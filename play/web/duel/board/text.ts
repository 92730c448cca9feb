/** The sentences that describe a duel. None says more than its reader may know. */

import type { Match } from "../../core/match";
import { sum } from "../../core/ordering";
import { minus } from "../../core/points";
import type { Seat } from "../../core/seats";
import { listInWords, pluralise } from "../../core/text";
import { distance, type Field } from "../rules/hexes";
import {
  type Duel,
  type DuelView,
  FLOOR,
  GLOWS,
  meOf,
  type Order,
  otherSeat,
  pointsToWin,
  ROCK,
  rangeAt,
  stepsOf,
  VISIBLE_LIGHT,
} from "../rules/state";
import { centreOf } from "./shapes";
import { seesGlow } from "./walking";

type DuelMatch = Match<Duel, Order, DuelView>;

const COMPASS = [
  "east",
  "south-east",
  "south",
  "south-west",
  "west",
  "north-west",
  "north",
  "north-east",
];

export function describeGoal(total: number): string {
  const needed = pointsToWin(total);
  if (needed >= total) return "Shoot away their last point to win.";
  return `${needed} of the ${total} points win. So does a knockout.`;
}

/** Returns an order as a button's caption. */
export function describeOrder(order: Order): string {
  const steps = stepsOf(order).length;
  const move = ["", "Take one step", "Take two steps"][steps];
  if (order.shot)
    return steps ? `${steps > 1 ? "Two steps" : "Step"} and shoot` : "Stand and shoot";
  return move || "Wait a round";
}

/** Returns what the viewer knows of a player. */
export function describePlayer(view: DuelView, seat: number): string {
  const figure = view.figures[seat];
  if (view.outcome) return pluralise(view.outcome.scores[seat], "point");
  if (!figure) return seesGlow(view) ? "You see their glow" : "In the dark";
  if (figure.points === null) return "In sight!";
  return `${pluralise(figure.points, "point")} · range ${rangeAt(view.options, figure.points)}`;
}

/** Returns a sentence about the last round for each player whose report the view has. */
export function describeRound(view: DuelView, seats: Seat[]): string {
  const sentences = view.figures.map((figure, seat) => {
    if (!figure?.report) return "";
    const { collected, bounce, shot, hit, wasHit } = figure.report;
    const [isViewer, other] = [seat === view.seat, seats[1 - seat].name];
    const phrases = [
      collected.length && `collected ${collected.length > 1 ? "two lights" : "a light"}`,
      bounce &&
        (view.chart[view.box.index(bounce)] & ROCK ? "bounced off a rock" : `ran into ${other}`),
      shot && (hit ? `hit ${other}` : "missed"),
      wasHit &&
        isViewer &&
        (view.figures[1 - seat] ? "were hit" : "were hit from the dark: your glow gives you away"),
    ].filter((phrase) => typeof phrase === "string");
    return phrases.length ? `${isViewer ? "You" : seats[seat].name} ${listInWords(phrases)}.` : "";
  });
  return sentences.join(" ").trim();
}

/** Returns, for a screen reader, where a field is and what is known of it. */
export function describeField(view: DuelView, field: Field, seats: Seat[]): string {
  const { at } = meOf(view);
  const steps = distance(at, field);
  if (!steps) return "your own field";
  const [x, y] = centreOf(minus(field, at), view.options.top);
  const direction = COMPASS[(Math.round(Math.atan2(y, x) / (Math.PI / 4)) + 8) % 8];
  const flags = view.box.contains(field, 1) ? view.chart[view.box.index(field)] : 0;
  const other = view.figures[otherSeat(view)];
  let what =
    flags & VISIBLE_LIGHT
      ? "a light"
      : flags & ROCK
        ? "a rock"
        : flags & FLOOR
          ? "floor"
          : "the unknown";
  if (flags & GLOWS[otherSeat(view)]) what += " in their glow";
  if (other && !distance(other.at, field)) what = seats[otherSeat(view)].name;
  return `${what}, ${steps} ${direction}`;
}

export function knockoutHeadline({ state, outcome, seats }: DuelMatch): string {
  if (state.players.every((player) => player.points)) return "";
  return outcome?.winners.length
    ? `${seats[outcome.winners[0]].name} wins by a knockout!`
    : "A double knockout: a draw";
}

/** Returns how a finished duel ended for a seat, such as "knockout, with 3 points left". */
export function verdictOf({ players, outcome, total }: Duel, seat: number): string {
  const { points } = players[seat];
  const held = pluralise(points, "point");
  if (!points) return "knocked out";
  if (!outcome?.winners.includes(seat))
    return outcome?.winners.length ? held : `${held} at the round limit`;
  return players[1 - seat].points
    ? `${points} of all ${total} points`
    : `knockout, with ${held} left`;
}

export function figuresOf(match: DuelMatch, seat: number): [string, string][] {
  const reports = new Set(
    Array.from(match.states(0, match.log.length), (duel) => duel.players[seat].report),
  );
  const all = [...reports].filter((report) => !!report);
  const lights = sum(all.map((each) => each.collected.length));
  return [
    [String(match.state.round), match.state.round === 1 ? "round" : "rounds"],
    [String(lights), lights === 1 ? "light taken" : "lights taken"],
    [
      `${all.filter((each) => each.hit).length} of ${all.filter((each) => each.shot).length}`,
      "shots hit",
    ],
  ];
}
