/** Who has earned which medal. The exporter has worked out what each one takes. */

import { MEDALS, type Medal } from "./game";
import type { Match } from "./match";
import { leastBy } from "./ordering";

/** Returns 0 for no medal, and 1 to 3 for bronze to gold. */
export const rankOf = (medal: Medal | null): number => (medal ? MEDALS.indexOf(medal) + 1 : 0);

/** Returns the best medal that a seat has won in a finished match. Practice wins none. */
export function medalEarned(match: Match, seat: number): Medal | null {
  if (match.aidsOf(seat).length || match.resigned.includes(seat)) return null;
  const reached = match.level.medals.filter((each) => !match.game.shortfall(match, seat, each));
  return reached.at(-1)?.medal ?? null;
}

/** Returns the person who did best in a finished match, which must have a person in it. */
export function bestPerson(match: Match): number {
  const places = match.outcome?.places ?? [];
  return leastBy(match.people, (seat) => [-rankOf(medalEarned(match, seat)), places[seat]]);
}
