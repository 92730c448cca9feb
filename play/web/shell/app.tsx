/** The page's root: it shows the screen of the present route. */

import { render } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { levelWithKey, pack } from "./data";
import { dropDoubleTaps } from "./double-taps";
import { go, startNavigation, type Visit } from "./navigation";
import { LessonScreen } from "./play/lesson-screen";
import { HeatScreen, MatchScreen } from "./play/match-screen";
import { WatchScreen } from "./play/watch-screen";
import { slotOf } from "./progress";
import { HomeScreen } from "./screens/home-screen";
import { LevelScreen } from "./screens/level-screen";
import { Trouble } from "./screens/page";
import { SeriesScreen } from "./screens/series-screen";
import { seriesHeats } from "./series";
import { reducesMotion, themeStyle } from "./settings";

export function startApp(): void {
  const root = document.getElementById("app") as HTMLElement;
  root.replaceChildren();
  dropDoubleTaps();
  startNavigation((visit) => {
    const { style, classList } = document.documentElement;
    for (const [name, value] of Object.entries(themeStyle())) style.setProperty(name, value);
    classList.toggle("calm", reducesMotion());
    render(<Screen key={visit.number} visit={visit} />, root);
  });
}

function Screen({ visit }: { visit: Visit }) {
  const [error] = useErrorBoundary((caught) => console.error(caught));
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // A screen reader then begins at the new screen, or at the level that was just left.
    document.querySelector<HTMLElement>("h1")?.focus();
    document.querySelector<HTMLElement>("[data-return-here]")?.focus();
  }, []);
  if (!error) return screenFor(visit);
  return <Trouble reason={`the page has a fault: ${error.message}`} onLeave={() => go("home")} />;
}

/** A route can be left over from another version of the page. Then it leads home. */
function screenFor({ route: { screen, subject }, previous }: Visit) {
  const level = levelWithKey(subject);
  if (screen === "match" && level && slotOf(level).get()) return <MatchScreen level={level} />;
  if (screen === "level" && level) return <LevelScreen level={level} />;
  if (screen === "watch") return <WatchScreen line={subject} />;
  if (screen === "lesson" && subject in pack.games) return <LessonScreen game={subject} />;
  const heat = screen === "heat" && seriesHeats().find(({ key }) => key === subject);
  if (heat) return <HeatScreen heat={heat} />;
  if (screen === "series" || screen === "heat") return <SeriesScreen />;
  if (pack.levels.length === 1) return <LevelScreen level={pack.levels[0]} />;
  return <HomeScreen lastLevel={levelWithKey(previous?.subject ?? "")} />;
}
