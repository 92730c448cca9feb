/** A match that is being played, from its first move to its results. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { uiOf } from "../../boards";
import { GAME_MASTER } from "../../core/game";
import type { Match } from "../../core/match";
import { toLine } from "../../core/result-line";
import type { Ghost } from "../game-ui";
import { useKeys } from "../keys";
import { enterAgain, refresh } from "../navigation";
import { progressOf, recordResult } from "../progress";
import { SendDialog } from "../screens/send-dialog";
import { hasOnePerson } from "../series";
import { reducesMotion, settings } from "../settings";
import { Button } from "../widgets/button";
import { ConfirmDialog } from "../widgets/dialog";
import { Curtain } from "./curtain";
import { HelpDialog } from "./help-dialog";
import { type MatchDialog, MatchMenu, menuItems, ResignDialog } from "./match-menu";
import { PlayFrame } from "./play-frame";
import { ResultsDialog } from "./results-dialog";
import { Session, useSession } from "./session";
import { Replay } from "./watch-screen";

const MAX_FRIENDS_GHOSTS = 4;

interface Props {
  match: Match;
  /** Returns false if another tab has played on, and then stores nothing. */
  save(): boolean;
  onLeave(): void;
  /** A match of a series has none: it is played once, and with no help. */
  onRestart?(): void;
  /** The buttons that lead on from the results. */
  children: ComponentChildren;
}

export function LiveMatch({ match, save, onLeave, onRestart, children }: Props) {
  const { level, outcome } = match;
  const ui = uiOf(level);
  const isNewBest = useRef(false);
  const session = useSession(
    () =>
      new Session(match, {
        onChange(isShown) {
          if (!save() && isShown) return enterAgain();
          if (!match.outcome) return;
          isNewBest.current = recordResult(match) || isNewBest.current;
          if (!isShown) refresh();
        },
      }),
  );
  const [earlier] = useState(() => progressOf(level));
  const [dialog, setDialog] = useState<MatchDialog | null>(null);
  const [hasEnded, setEnded] = useState(!!outcome);
  const close = () => setDialog(null);

  useEffect(() => {
    if (!outcome) return setEnded(false);
    const timer = setTimeout(
      () => {
        setEnded(true);
        setDialog((open) => open ?? "results");
      },
      hasEnded || reducesMotion() ? 0 : ui.endingMs,
    );
    return () => clearTimeout(timer);
  }, [!outcome]);

  // After a dialog the keys are for the board again, and not for the button that opened it.
  useEffect(
    () => () => {
      if (dialog && !document.querySelector("dialog[open]"))
        document.querySelector<HTMLElement>(".stage")?.focus();
    },
    [dialog],
  );

  const ghosts = onRestart ? ghostsOf(session, earlier) : [];
  const hasGhosts =
    !!onRestart && [earlier.best, ...earlier.friends].some((run) => run?.ghost.length);
  const items = menuItems(session, { open: setDialog, onRestart, hasGhosts });
  useKeys((key) => dialog !== "replay" && items.find((item) => item.key === key)?.run);

  if (dialog === "replay")
    return <Replay match={match} ghosts={ghosts} viewer={session.viewer} onLeave={close} />;
  const isPractice = match.aidsOf(session.viewer).length > 0;
  const isOver = !!outcome && hasEnded;
  return (
    <PlayFrame
      level={level}
      subtitle={`${ui.describeRound(match.state, true)}${isPractice ? " · practice" : ""}`}
      onBack={onLeave}
      buttons={<Button icon="more" label="Menu" class="plain" onClick={() => setDialog("menu")} />}
    >
      {session.isCurtainDrawn ? (
        <Curtain session={session} />
      ) : (
        <ui.Board
          match={match}
          state={match.state}
          count={match.log.length}
          viewer={isOver && match.game.hiddenInformation ? GAME_MASTER : session.viewer}
          act={session.canAct ? (action) => session.act(action) : undefined}
          hint={session.hint}
          ghosts={ghosts}
        >
          {isOver && (
            <div class="buttons">
              <Button onClick={() => setDialog("results")}>Results</Button>
              {children}
            </div>
          )}
        </ui.Board>
      )}
      {dialog === "menu" && (
        <MatchMenu
          items={items}
          onClose={() => setDialog((open) => (open === "menu" ? null : open))}
        />
      )}
      {dialog === "help" && <HelpDialog level={level} onClose={close} />}
      {dialog === "resign" && <ResignDialog session={session} onClose={close} />}
      {dialog === "restart" && (
        <ConfirmDialog
          question="Restart?"
          warning="This match is then gone."
          keep="Play on"
          proceed="Restart"
          onProceed={onRestart}
          onClose={close}
        />
      )}
      {dialog === "send" && (
        <SendDialog
          results={[toLine(match)]}
          asksName={!!onRestart || hasOnePerson()}
          onClose={() => setDialog("results")}
        />
      )}
      {dialog === "results" && outcome && (
        <ResultsDialog match={match} isNewBest={isNewBest.current} onClose={close}>
          <Button icon="replay" onClick={() => setDialog("replay")}>
            Replay
          </Button>
          <Button icon="copy" onClick={() => setDialog("send")}>
            Send result
          </Button>
          {children}
        </ResultsDialog>
      )}
    </PlayFrame>
  );
}

function ghostsOf(
  { match, showsBestLap }: Session,
  { best, friends }: ReturnType<typeof progressOf>,
): Ghost[] {
  const shown = friends
    .filter((run) => showsBestLap || !run.isPractice)
    .slice(0, MAX_FRIENDS_GHOSTS);
  const ghosts = (settings.showsGhosts ? [...shown, ...(best ? [best] : [])] : []).map(
    (run): Ghost => ({
      player: run.player,
      name: run === best ? "Your best" : run.player.name,
      points: run.ghost,
    }),
  );
  const bestLap = (showsBestLap && uiOf(match.level).bestLap?.(match.level)) || [];
  return [...ghosts, { player: null, name: "Par", points: bestLap }].filter(
    (each) => each.points.length,
  );
}
