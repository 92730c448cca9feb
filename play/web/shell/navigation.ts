/** Which screen is shown. The browser's history holds it, so Back works and a reload keeps it. */

import * as v from "valibot";

const DEPTHS = { home: 0, level: 1, series: 1, match: 2, watch: 2, lesson: 2, heat: 2 };

const routeSchema = v.object({
  screen: v.picklist(Object.keys(DEPTHS) as (keyof typeof DEPTHS)[]),
  /** A level's or a heat's key, a result's line or a game's name, as the screen needs. */
  subject: v.string(),
});
const entrySchema = v.object({ route: routeSchema, from: v.optional(routeSchema) });

export type Route = v.InferOutput<typeof routeSchema>;

export interface Visit {
  /** It is new each time a screen is entered. */
  number: number;
  route: Route;
  previous?: Route;
}

const historyEntry = () =>
  v.parse(v.fallback(entrySchema, { route: { screen: "home", subject: "" } }), history.state);

let render = (_: Visit) => {};
let visit: Visit = { number: 0, route: historyEntry().route };

/** Only going deeper adds to the history, so Back never leads into a screen that was left. */
export function go(screen: Route["screen"], subject = ""): void {
  const { route: now, from } = historyEntry();
  const route = { screen, subject };
  if (from?.screen === screen && from.subject === subject) {
    history.back();
    return;
  }
  if (DEPTHS[screen] > DEPTHS[now.screen]) history.pushState({ route, from: now }, "");
  else history.replaceState({ route, from }, "");
  enterAgain();
}

/** Draws the page again, after a change to what is stored. */
export const refresh = (): void => render(visit);

/** Makes the screen anew, from what is stored. */
export function enterAgain(): void {
  visit = { number: visit.number + 1, route: historyEntry().route, previous: visit.route };
  refresh();
}

export function startNavigation(renderPage: (visit: Visit) => void): void {
  render = renderPage;
  addEventListener("popstate", enterAgain);
  refresh();
}
