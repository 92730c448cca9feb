/** The screens on which a stored match is played: a level's own, or the series' next. */

import { useState } from "preact/hooks";
import { type Level, levelKey } from "../../core/game";
import { type Match, replay } from "../../core/match";
import type { Heat } from "../../core/series";
import { gameOf } from "../../rules";
import { pack } from "../data";
import { useLoaded } from "../loading";
import { go } from "../navigation";
import { newMatch, type SavedMatch, slotOf, toSaved } from "../progress";
import { startMatch } from "../screens/level-screen";
import { Trouble } from "../screens/page";
import { heatSlot, recordHeat } from "../series";
import { Button } from "../widgets/button";
import { LiveMatch } from "./live-match";

const restore = (level: Level, { record, seed }: SavedMatch) =>
  replay(gameOf(level), level, record, seed);

export function MatchScreen({ level }: { level: Level }) {
  const slot = slotOf(level);
  const [store] = useState(() => slot.soleWriter());
  const { value: match, refusal } = useLoaded(() => restore(level, slot.get() as SavedMatch));
  const leave = () => go("level", levelKey(level));
  if (refusal)
    return <Trouble reason={`the stored match is damaged: ${refusal}`} onLeave={leave} />;
  if (!match) return null;
  const next = pack.levels[pack.levels.indexOf(level) + 1];
  const restart = () => startMatch(level, match.seats);
  return (
    <LiveMatch match={match} save={() => store(toSaved(match))} onLeave={leave} onRestart={restart}>
      <Button icon="restart" class={next ? "" : "primary"} onClick={restart}>
        Try again
      </Button>
      {next && (
        <Button icon="next" class="primary" onClick={() => go("level", levelKey(next))}>
          Next level
        </Button>
      )}
    </LiveMatch>
  );
}

export function HeatScreen({ heat }: { heat: Heat }) {
  const { level, seats } = heat;
  const slot = heatSlot(heat);
  const [store] = useState(() => slot.soleWriter());
  const { value: match, refusal } = useLoaded(async () =>
    restore(level, slot.get() ?? newMatch(level, seats)),
  );
  const leave = () => go("series");
  function save(played: Match): boolean {
    const isStored = store(toSaved(played));
    if (isStored && played.outcome) recordHeat(heat, played);
    return isStored;
  }
  if (refusal) {
    const passOver = () => {
      recordHeat(heat);
      leave();
    };
    return (
      <Trouble reason={`the series passes over this level, since ${refusal}`} onLeave={passOver} />
    );
  }
  if (!match) return null;
  return (
    <LiveMatch match={match} save={() => save(match)} onLeave={leave}>
      <Button icon="trophy" class="primary" onClick={leave}>
        Standings
      </Button>
    </LiveMatch>
  );
}
