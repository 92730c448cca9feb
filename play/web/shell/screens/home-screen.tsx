/** The first screen of a pack: its levels with their medals, its lessons and its table. */

import { useState } from "preact/hooks";
import { uiOf } from "../../boards";
import { type Level, levelKey } from "../../core/game";
import { pack } from "../data";
import { go } from "../navigation";
import { isUnfinished, medalOf, progressOf, slotOf } from "../progress";
import { nextHeat } from "../series";
import { Button, MedalPicture } from "../widgets/button";
import { Cover } from "../widgets/cover";
import { StandingsTable } from "../widgets/standings-table";
import { ownRun } from "./level-results";
import { Footer, LessonButton, Page } from "./page";
import { PasteButton } from "./paste-dialog";
import { SendDialog } from "./send-dialog";

export function HomeScreen({ lastLevel }: { lastLevel?: Level }) {
  const [isSending, setSending] = useState(false);
  const progress = pack.levels.map(progressOf);
  const bestLines = progress.flatMap(({ best }) => (best ? [best.line] : []));
  const friends = progress.map((each) => each.friends.filter((run) => !run.isPractice));
  const withOwn = progress.map(({ best }, n) =>
    best ? [ownRun(best), ...friends[n]] : friends[n],
  );
  return (
    <Page title={pack.title}>
      <p class="faint">
        {pack.author && <bdi>By {pack.author} · </bdi>}
        Medals on {pack.levels.filter(medalOf).length} of {pack.levels.length} levels
      </p>
      <p class="notes" dir="auto">
        {pack.notes}
      </p>
      <div class="buttons">
        <Button icon="trophy" class={nextHeat() ? "primary" : ""} onClick={() => go("series")}>
          {nextHeat() ? "Continue the series" : "Series"}
        </Button>
        <PasteButton />
        {bestLines.length > 0 && (
          <Button icon="copy" onClick={() => setSending(true)}>
            Send my best results
          </Button>
        )}
      </div>
      {Object.entries(pack.games).map(([game, { title }]) => (
        <section key={game} class="stack">
          <h2>{title}</h2>
          <LessonButton game={game} />
          <div class="cards">
            {pack.levels
              .filter((level) => level.game === game)
              .map((level) => (
                <LevelCard key={levelKey(level)} level={level} wasLast={level === lastLevel} />
              ))}
          </div>
        </section>
      ))}
      {friends.some((runs) => runs.length) && (
        <section class="stack">
          <h2>You and your friends</h2>
          <StandingsTable runsByLevel={withOwn} />
        </section>
      )}
      <Footer />
      {isSending && <SendDialog results={bestLines} asksName onClose={() => setSending(false)} />}
    </Page>
  );
}

function LevelCard({ level, wasLast }: { level: Level; wasLast: boolean }) {
  const { best } = progressOf(level);
  const summary = best ? `Best: ${best.text}` : uiOf(level).describeLevel(level);
  return (
    <Button
      class="card"
      data-return-here={wasLast || undefined}
      onClick={() => go("level", levelKey(level))}
    >
      <Cover level={level} />
      <span>
        <b dir="auto">{level.title}</b>
        {isUnfinished(slotOf(level).get()) ? (
          <small class="accent">Continue</small>
        ) : (
          <small>{summary}</small>
        )}
      </span>
      <MedalPicture medal={medalOf(level)} />
    </Button>
  );
}
