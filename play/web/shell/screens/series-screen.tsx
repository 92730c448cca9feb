/** A series: who is in it, its table, and the way to its next level. */

import { useState } from "preact/hooks";
import type { Heat } from "../../core/series";
import { type Run, rankPlayers } from "../../core/standings";
import { listInWords, quoted } from "../../core/text";
import { pack } from "../data";
import { go, refresh } from "../navigation";
import { isUnfinished } from "../progress";
import { beginSeries, hasOnePerson, heatSlot, nextHeat, seriesHeats } from "../series";
import { Button, seatTitle } from "../widgets/button";
import { ConfirmDialog } from "../widgets/dialog";
import { SeatEditor } from "../widgets/seat-editor";
import { StandingsTable } from "../widgets/standings-table";
import { Page } from "./page";
import { SendDialog } from "./send-dialog";

export function SeriesScreen() {
  return (
    <Page title="Series" onBack={() => go("home")}>
      <div class="stack narrow">{seriesHeats().length ? <SeriesSoFar /> : <SeriesSetup />}</div>
    </Page>
  );
}

function SeriesSetup() {
  return (
    <>
      <p>
        The same players play every level once, with no help. On each level the places earn{" "}
        {listInWords(pack.points.map(String))} points.
      </p>
      <SeatEditor
        min={1}
        max={pack.seats.length}
        startCaption="Start the series"
        onStart={(seats) => {
          beginSeries(seats);
          go("heat", nextHeat()?.key);
          return "";
        }}
      />
    </>
  );
}

function SeriesSoFar() {
  const [dialog, setDialog] = useState<"send" | "end" | null>(null);
  const [heats, next] = [seriesHeats(), nextHeat()];
  const runsByLevel = pack.levels.map((level) =>
    heats.flatMap((heat) => (heat.level === level && heat.runs) || []),
  );
  const lines = [...new Set(runsByLevel.flat().map((run) => run.line))];
  const close = () => setDialog(null);
  function end() {
    beginSeries(null);
    refresh();
  }
  return (
    <>
      {next ? <NextHeat heat={next} /> : <h2>{verdictOf(runsByLevel)}</h2>}
      {lines.length > 0 && <StandingsTable runsByLevel={runsByLevel} />}
      <div class="buttons">
        {lines.length > 0 && (
          <Button icon="copy" onClick={() => setDialog("send")}>
            Send the results
          </Button>
        )}
        <Button icon="restart" onClick={() => setDialog("end")}>
          New series
        </Button>
      </div>
      {dialog === "send" && (
        <SendDialog results={lines} asksName={hasOnePerson()} onClose={close} />
      )}
      {dialog === "end" && (
        <ConfirmDialog
          question="Begin a new series?"
          warning="This series and its table are then gone. Your medals stay."
          keep="Keep this one"
          proceed="Begin a new one"
          onProceed={end}
          onClose={close}
        />
      )}
    </>
  );
}

function NextHeat({ heat }: { heat: Heat }) {
  return (
    <>
      <p>
        Level {pack.levels.indexOf(heat.level) + 1} of {pack.levels.length} is{" "}
        <b>{quoted(heat.level.title)}</b>, for {listInWords(heat.seats.map(seatTitle))}.
      </p>
      <Button icon="play" class="primary" onClick={() => go("heat", heat.key)}>
        {isUnfinished(heatSlot(heat).get()) ? "Continue" : "Play it"}
      </Button>
    </>
  );
}

function verdictOf(runsByLevel: Run[][]): string {
  const winners = rankPlayers(runsByLevel, pack.points).filter(
    (row) => row.place === 1 && row.points,
  );
  const names = winners.map((row) => row.player.name);
  if (!names.length) return "The series is over.";
  return `${listInWords(names)} ${names.length > 1 ? "share" : "wins"} the series!`;
}
