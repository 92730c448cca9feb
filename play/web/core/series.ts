/** A series: the same seats play all levels in order, as in model/championship/series.py. */

import { type Game, type Level, levelKey } from "./game";
import { range } from "./ordering";
import { type Seat, withNewSeat } from "./seats";

/** One match of a series. */
export interface Heat {
  key: string;
  level: Level;
  seats: Seat[];
}

/**
 * Returns all matches of a series. Everyone plays a level at once if it has room. Otherwise the
 * people take turns at it, in even groups. The first seat rotates from level to level.
 */
export function heatsOf(
  levels: readonly Level[],
  seats: readonly Seat[],
  gameOf: (level: Level) => Game,
  defaultSeats: readonly Seat[],
): Heat[] {
  return levels.flatMap((level, number) => {
    const { minSeats, maxSeats } = gameOf(level);
    const turn = number % seats.length;
    const rotated = [...seats.slice(turn), ...seats.slice(0, turn)];
    const people = rotated.filter((seat) => !seat.bot);
    const size = Math.ceil(people.length / Math.ceil(people.length / maxSeats));
    const groups =
      seats.length > maxSeats
        ? range(Math.ceil(people.length / size)).map((n) => people.slice(n * size, (n + 1) * size))
        : [rotated];
    return groups.map((group, index) => {
      const spare = seats.filter((seat) => seat.bot && !group.includes(seat));
      let filled = [...group, ...spare].slice(0, Math.max(group.length, minSeats));
      while (filled.length < minSeats) filled = withNewSeat(filled, defaultSeats, "casual");
      return { key: `${levelKey(level)}/${index + 1}`, level, seats: filled };
    });
  });
}
