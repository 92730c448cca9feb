/** A game's lesson: the real board, under a card that says what to do. */

import { useState } from "preact/hooks";
import * as v from "valibot";
import { uiOf } from "../../boards";
import { levelKey } from "../../core/game";
import { pack } from "../data";
import { useKeys } from "../keys";
import { go, refresh } from "../navigation";
import { usesTouch } from "../settings";
import { useAnswer } from "../thinking";
import { Button } from "../widgets/button";
import { Attempt } from "./lesson";
import { PlayFrame } from "./play-frame";
import { Session, useSession } from "./session";

export function LessonScreen({ game }: { game: string }) {
  const [attempt] = useState(() => new Attempt(game));
  const { match, step, lesson, isReading, isAtLastStep } = attempt;
  const typed = (action: unknown) => action && v.parse(match.game.actionSchema, action);
  const session = useSession(
    () =>
      new Session(match, {
        onChange: () => attempt.update(),
        scriptedAction: () => typed(attempt.wantedReply),
      }),
  );
  const suggestion = useAnswer(
    match,
    step.free && session.canAct ? { seat: 0, bot: "strong" } : null,
  );
  const { Board, describeRound } = uiOf(match.level);
  const firstLevel = pack.levels.find((level) => level.game === game) ?? pack.levels[0];

  function readOn() {
    if (isAtLastStep) {
      attempt.finish();
      return go("level", levelKey(firstLevel));
    }
    attempt.readOn();
    refresh();
  }
  useKeys((key) => isReading && key === "Enter" && readOn);

  const next = (
    <Button icon={isAtLastStep ? "play" : "next"} class="primary" onClick={readOn}>
      {isAtLastStep ? "Play a real level" : "Next"}
    </Button>
  );
  return (
    <PlayFrame
      level={match.level}
      title={`Learn ${pack.games[game].title}`}
      subtitle={`Step ${attempt.index + 1} of ${lesson.steps.length} · ${describeRound(match.state, true)}`}
      onBack={() => go("home")}
      buttons={
        attempt.index > 0 && (
          <Button
            icon="undo"
            label="Previous step"
            class="plain"
            onClick={() => session.rewind(attempt.goBack())}
          />
        )
      }
    >
      <div class="lesson-card" role="status">
        <h2>{step.title}</h2>
        <p>{usesTouch() ? step.touchText : step.text}</p>
        {step.keys && !usesTouch() && <small>Keys: {step.keys}</small>}
      </div>
      <Board
        match={match}
        state={match.state}
        count={match.log.length}
        viewer={0}
        act={
          session.canAct
            ? (action) => attempt.objectionTo(action) || session.act(action)
            : undefined
        }
        guide={{ move: step.free ? suggestion : typed(attempt.wantedMove), point: step.point }}
      >
        {isReading && next}
      </Board>
    </PlayFrame>
  );
}
