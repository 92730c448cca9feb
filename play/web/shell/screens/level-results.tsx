/** A level's results: the player's own best, and those that friends have sent. */

import { useState } from "preact/hooks";
import type { Level } from "../../core/game";
import { compareRuns, type Run } from "../../core/standings";
import { go, refresh } from "../navigation";
import { progressOf, removeFriend } from "../progress";
import { settings } from "../settings";
import { Button, Portrait, seatTitle } from "../widgets/button";
import { isOwnName } from "../widgets/seat-editor";
import { PasteButton } from "./paste-dialog";
import { SendDialog } from "./send-dialog";

/** Returns the best run of this device under its owner's name, unless another person drove it. */
export function ownRun(best: Run): Run {
  return isOwnName(best.player.name)
    ? { ...best, player: { ...best.player, name: settings.name || "You" } }
    : best;
}

export function LevelResults({ level }: { level: Level }) {
  const [isSending, setSending] = useState(false);
  const { best, friends } = progressOf(level);
  const own = best && ownRun(best);
  const remove = (run: Run) => {
    removeFriend(level, run);
    refresh();
  };
  return (
    <>
      <ul class="rows" aria-label="Results">
        {[...(own ? [own] : []), ...friends].sort(compareRuns).map((run) => (
          <li key={`${run === own} ${seatTitle(run.player)} ${run.line}`}>
            <Portrait seat={run.player} />
            <span class="grows">
              <b dir="auto">{seatTitle(run.player)}</b>
              <small>{`${run.text}${run === own ? " · your best" : run.isPractice ? " · practice" : ""}`}</small>
            </span>
            <Button
              icon="replay"
              label={`Watch ${run.player.name}`}
              class="plain"
              onClick={() => go("watch", run.line)}
            />
            {run === own ? (
              <Button
                icon="copy"
                label="Send your best result"
                class="plain"
                onClick={() => setSending(true)}
              />
            ) : (
              <Button
                icon="close"
                label={`Remove ${run.player.name}`}
                class="plain"
                onClick={() => remove(run)}
              />
            )}
          </li>
        ))}
      </ul>
      <PasteButton />
      {isSending && best && (
        <SendDialog results={[best.line]} asksName onClose={() => setSending(false)} />
      )}
    </>
  );
}
