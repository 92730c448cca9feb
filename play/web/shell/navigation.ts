/** Which screen is shown. The browser's history holds it, so Back works and a reload keeps it. */

import * as v from "valibot";

const routeSchema = v.object({
  screen: v.picklist(["home", "level", "match", "watch", "lesson", "series", "heat"]),
  /** A level's key, a result's line or a game's name, as the screen needs. */
  subject: v.string(),
});

export type Route = v.InferOutput<typeof routeSchema>;

let render = () => {};
let visits = 0;

/** Returns the route, and a number that is new each time a screen is entered. */
export function currentRoute(): Route & { visit: number } {
  const route = v.parse(v.fallback(routeSchema, { screen: "home", subject: "" }), history.state);
  return { ...route, visit: visits };
}

export function go(screen: Route["screen"], subject = ""): void {
  const now = currentRoute();
  if (now.screen !== screen || now.subject !== subject) history.pushState({ screen, subject }, "");
  enter();
}

/** Draws the page again, after a change to what is stored. */
export const refresh = (): void => render();

export function startNavigation(renderPage: () => void): void {
  render = renderPage;
  addEventListener("popstate", enter);
  render();
}

function enter(): void {
  visits++;
  render();
}
