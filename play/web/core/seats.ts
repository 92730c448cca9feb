/** Who sits at a match, as results and the browser's storage keep it. */

import * as v from "valibot";

export const BOT_NAMES = ["random", "casual", "strong"] as const;
export const MAX_NAME_LENGTH = 40;

export const seatSchema = v.strictObject({
  name: v.pipe(
    v.string(),
    v.check((name) => [...name].length <= MAX_NAME_LENGTH),
  ),
  bot: v.nullable(v.picklist(BOT_NAMES)),
  colour: v.picklist(["blue", "red", "amber", "purple", "teal", "pink", "green", "grey"]),
  symbol: v.picklist([
    ...(["circle", "square", "triangle", "diamond"] as const),
    ...(["star", "cross", "hexagon", "wedge"] as const),
  ]),
  picture: v.picklist(["fox", "owl", "frog", "cat", "bear", "hare", "penguin", "robot"]),
});

export type Seat = v.InferOutput<typeof seatSchema>;
export type BotName = (typeof BOT_NAMES)[number];

/** Returns what makes two seats the same player. Capitals and spaces do not matter. */
export function playerKey({ name, bot }: Seat): string {
  const folded = name.normalize("NFKC").toUpperCase().toLowerCase();
  return `${bot ?? ""}:${folded.trim().split(/\s+/).join(" ")}`;
}

/** Returns the seats with one more, which has the first of the default looks that is free. */
export function withNewSeat(
  seats: readonly Seat[],
  defaults: readonly Seat[],
  bot: BotName | null,
): Seat[] {
  const free = defaults.find((each) => seats.every((seat) => seat.colour !== each.colour));
  return [...seats, { ...(free ?? defaults[0]), bot }];
}
