/** Replays a match, step by step or with a slider. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { uiOf } from "../../boards";
import { GAME_MASTER, levelKey } from "../../core/game";
import type { Match } from "../../core/match";
import { clamp } from "../../core/ordering";
import type { Ghost } from "../game-ui";
import { ARROWS, useKeys } from "../keys";
import { matchOfLine, useLoaded } from "../loading";
import { go } from "../navigation";
import { Trouble } from "../screens/page";
import { reducesMotion } from "../settings";
import { Button, Choice, Icon } from "../widgets/button";
import { PlayFrame } from "./play-frame";

export function WatchScreen({ line }: { line: string }) {
  const { value: match, refusal } = useLoaded(() => matchOfLine(line));
  if (refusal) return <Trouble reason={refusal} onLeave={() => go("home")} />;
  if (!match) return null;
  return (
    <Replay
      match={match}
      viewer={match.people[0] ?? 0}
      onLeave={() => go("level", levelKey(match.level))}
    />
  );
}

interface Props {
  match: Match;
  viewer: number;
  ghosts?: Ghost[];
  onLeave(): void;
}

export function Replay({ match, viewer: firstViewer, ghosts, onLeave }: Props) {
  const { game, level, seats } = match;
  const ui = uiOf(level);
  const [viewer, setViewer] = useState(firstViewer);
  const [step, setStep] = useState(0);
  const [isPlaying, setPlaying] = useState(!reducesMotion());
  const last = Math.floor(match.log.length / game.actionsPerStep);
  const count = step * game.actionsPerStep;
  const state = useMemo(() => match.stateAfter(count), [count]);
  const plays = isPlaying && step < last;

  useEffect(() => {
    const pause = Math.max(100, (ui.stepMs * game.actionsPerStep) / seats.length);
    const timer = plays ? setTimeout(() => setStep(step + 1), pause) : undefined;
    return () => clearTimeout(timer);
  }, [plays, step]);

  function seek(to: number) {
    setPlaying(false);
    setStep(clamp(to, 0, last));
  }
  function playOrPause() {
    setPlaying(!plays);
    if (step === last) setStep(0);
  }
  useKeys((key) =>
    key in ARROWS ? () => seek(step + ARROWS[key][0]) : key === "Enter" && playOrPause,
  );

  const boards = seats.map((seat, n): [number, string] => [n, seat.name]);
  return (
    <PlayFrame
      level={level}
      subtitle={`Replay · ${ui.describeRound(state, false)}`}
      onBack={onLeave}
    >
      <ui.Board match={match} state={state} count={count} viewer={viewer} ghosts={ghosts}>
        {game.hiddenInformation && match.outcome && (
          <Choice
            label="Whose board"
            value={viewer}
            options={[...boards, [GAME_MASTER, "Whole map"]]}
            onChange={setViewer}
          />
        )}
        <div class="replay-bar">
          <Button
            icon={plays ? "pause" : "play"}
            label={plays ? "Pause" : "Play"}
            class="primary"
            onClick={playOrPause}
          />
          <Button
            icon="back"
            label="Step back"
            data-repeats="true"
            class="plain"
            onClick={() => seek(step - 1)}
          />
          <input
            type="range"
            class="grows"
            aria-label="Step of the match"
            max={last}
            value={step}
            onInput={(event) => seek(Number(event.currentTarget.value))}
          />
          <Button label="Step on" data-repeats="true" class="plain" onClick={() => seek(step + 1)}>
            <Icon name="back" turn={Math.PI} />
          </Button>
        </div>
      </ui.Board>
    </PlayFrame>
  );
}
