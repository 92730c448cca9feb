/** Takes friends' results from a message, or from a whole chat. */

import { useEffect, useState } from "preact/hooks";
import { reasonOf } from "../../core/errors";
import { type Level, levelKey } from "../../core/game";
import { findLines, lineText, replayLine } from "../../core/result-line";
import type { Run } from "../../core/standings";
import { oneLine, quoted } from "../../core/text";
import { gameOf } from "../../rules";
import { pack } from "../data";
import { go, refresh } from "../navigation";
import { addFriends, isUnfinished, slotOf } from "../progress";
import { changeSettings } from "../settings";
import { Button, seatTitle } from "../widgets/button";
import { type Closable, Dialog } from "../widgets/dialog";
import { ownSeat } from "../widgets/seat-editor";
import { startMatch } from "./level-screen";

type Finding = { line: string } & ({ refusal: string } | { level: Level; runs: Run[] });

/** Pasting anywhere on its screen does the same as the button. */
export function PasteButton() {
  const [pasted, setPasted] = useState<string | null>(null);
  useEffect(() => {
    const onPaste = (event: ClipboardEvent) => {
      if (document.querySelector("dialog[open]")) return;
      event.preventDefault();
      setPasted(event.clipboardData?.getData("text") ?? "");
    };
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  }, []);
  return (
    <>
      <Button icon="import" onClick={() => setPasted("")}>
        Paste a result
      </Button>
      {pasted !== null && <PasteDialog pasted={pasted} onClose={() => setPasted(null)} />}
    </>
  );
}

function PasteDialog({ pasted, onClose }: Closable & { pasted: string }) {
  const [text, setText] = useState(pasted);
  const [findings, setFindings] = useState<Finding[]>();
  useEffect(() => {
    let isCurrent = true;
    setFindings(undefined);
    takeResults(text, () => isCurrent).then((found) => {
      if (isCurrent) setFindings(found);
      refresh();
    });
    return () => {
      isCurrent = false;
    };
  }, [text]);
  const nothingFound =
    "There is no result in this text. A result is a long word that begins with “gwr”.";
  return (
    <Dialog title="Paste a friend’s result" onClose={onClose}>
      <textarea
        rows={3}
        aria-label="Your friend’s message"
        placeholder="Paste their whole message here."
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div role="status" class="stack">
        {text.trim() && !findings?.length && <p>{findings ? nothingFound : "Replaying…"}</p>}
        {findings?.map((finding, n) =>
          "refusal" in finding ? (
            <p key={finding.line} class="error">
              {findings.length > 1 ? `Result ${n + 1}` : "This result"} does not count:{" "}
              {finding.refusal}.
            </p>
          ) : (
            <Accepted key={finding.line} {...finding} />
          ),
        )}
      </div>
    </Dialog>
  );
}

function Accepted({ level, runs, line }: { level: Level; runs: Run[]; line: string }) {
  const results = runs.map((run) => `${oneLine(seatTitle(run.player))}, ${run.text}`).join("; ");
  const hasGhost = runs.some((run) => run.ghost.length);
  const counts = runs.some((run) => !run.isPractice);
  function race() {
    changeSettings({ showsGhosts: true });
    // The level's own screen lets the player choose whether to give up an unfinished match.
    if (isUnfinished(slotOf(level).get())) go("level", levelKey(level));
    else startMatch(level, [ownSeat()]);
  }
  return (
    <div class="stack">
      <p>
        <b>{quoted(level.title)}</b>: {results}.{!counts && " It had help, so it is not ranked."}
        {!counts && hasGhost && " Its ghost drives along only when the best lap does."}
      </p>
      <div class="buttons">
        {counts && hasGhost && (
          <Button icon="ghost" class="primary" onClick={race}>
            Race the ghost
          </Button>
        )}
        <Button icon="replay" onClick={() => go("watch", line)}>
          Watch
        </Button>
      </div>
    </div>
  );
}

/** Replays and keeps each result in a text, for as long as the text is wanted. */
async function takeResults(text: string, isWanted: () => boolean): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [line, found] of new Map(findLines(text).map((each) => [lineText(each), each]))) {
    await new Promise((resolve) => setTimeout(resolve));
    if (!isWanted()) break;
    try {
      const match = await replayLine(found, pack.levels, gameOf);
      findings.push({ line, level: match.level, runs: addFriends(match, line) });
    } catch (error) {
      findings.push({ line, refusal: reasonOf(error) });
    }
  }
  return findings;
}
