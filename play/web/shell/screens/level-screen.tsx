/** One level: what it asks, the ways to play it, and the results so far. */

import { useState } from "preact/hooks";
import { uiOf } from "../../boards";
import { reasonOf } from "../../core/errors";
import { type Level, levelKey } from "../../core/game";
import { BOT_NAMES, type Seat } from "../../core/seats";
import { asSentence, capitalised } from "../../core/text";
import { gameOf } from "../../rules";
import { pack } from "../data";
import { go } from "../navigation";
import { hasLearnt } from "../play/lesson";
import { isUnfinished, medalOf, newMatch, progressOf, slotOf } from "../progress";
import { changeSettings, settings, usesTouch } from "../settings";
import { Button, Choice } from "../widgets/button";
import { Cover } from "../widgets/cover";
import { ConfirmDialog, Dialog } from "../widgets/dialog";
import { MedalList } from "../widgets/medal-list";
import { ownSeat, SeatEditor } from "../widgets/seat-editor";
import { LevelResults } from "./level-results";
import { Footer, LessonButton, Page } from "./page";

/** Begins a match in place of the level's last one. Returns why it cannot be played, or "". */
export function startMatch(level: Level, seats: Seat[]): string {
  try {
    slotOf(level).set(newMatch(level, seats));
  } catch (error) {
    return asSentence(reasonOf(error));
  }
  go("match", levelKey(level));
  return "";
}

export function LevelScreen({ level }: { level: Level }) {
  const isOnlyLevel = pack.levels.length === 1;
  const isNew =
    !hasLearnt(level.game) &&
    !pack.levels.some((each) => each.game === level.game && progressOf(each).best);
  const author = level.author || pack.author;
  return (
    <Page title={level.title} onBack={isOnlyLevel ? undefined : () => go("home")}>
      <div class="level">
        <div class="stack">
          <Cover level={level} />
          <p class="faint">
            {uiOf(level).describeLevel(level)}
            {author && <bdi> · by {author}</bdi>}
          </p>
        </div>
        <div class="stack">
          {isNew && <LessonButton game={level.game} />}
          <WaysToPlay level={level} />
          <p class="notes" dir="auto">
            {level.notes}
          </p>
          <MedalList level={level} won={medalOf(level)} />
          <LevelResults level={level} />
          {!isNew && <LessonButton game={level.game} />}
        </div>
      </div>
      {isOnlyLevel && <Footer />}
    </Page>
  );
}

function WaysToPlay({ level }: { level: Level }) {
  const [isChoosingSeats, setChoosingSeats] = useState(false);
  const [problem, setProblem] = useState("");
  const { minSeats, maxSeats } = gameOf(level);
  const canContinue = isUnfinished(slotOf(level).get());
  const bots = pack.seats
    .slice(1, Math.max(level.seatCount, 2))
    .map((seat) => ({ ...seat, bot: settings.bot }));
  const [toConfirm, setToConfirm] = useState<{ begin(): void } | null>(null);
  const beginning = (begin: () => void) => (canContinue ? () => setToConfirm({ begin }) : begin);
  const together = usesTouch() ? "Pass the phone round" : "Take turns at this screen";
  return (
    <>
      {canContinue && (
        <>
          <Button icon="play" class="primary" onClick={() => go("match", levelKey(level))}>
            Continue
          </Button>
          <p class="faint">Or begin a new match in its place:</p>
        </>
      )}
      {minSeats === 1 && (
        <Button
          icon="play"
          class={canContinue ? "" : "primary"}
          onClick={beginning(() => setProblem(startMatch(level, [ownSeat()])))}
        >
          Play alone
        </Button>
      )}
      <div class="joined">
        <Button
          icon="play"
          class={canContinue || minSeats === 1 ? "" : "primary"}
          onClick={beginning(() => setProblem(startMatch(level, [ownSeat(), ...bots])))}
        >
          Play against {bots.length > 1 ? `${bots.length} bots` : "a bot"}
        </Button>
        <Choice
          label="The bot's strength"
          value={settings.bot}
          options={BOT_NAMES.map((bot) => [bot, capitalised(bot)])}
          onChange={(bot) => changeSettings({ bot })}
        />
      </div>
      <Button icon="seats" onClick={beginning(() => setChoosingSeats(true))}>
        {together}
      </Button>
      <p role="alert" class="error">
        {problem}
      </p>
      {toConfirm && (
        <ConfirmDialog
          question="Begin a new match?"
          warning="Your unfinished match on this level is then gone."
          keep="Keep that one"
          proceed="Begin a new one"
          onProceed={() => {
            setToConfirm(null);
            toConfirm.begin();
          }}
          onClose={() => setToConfirm(null)}
        />
      )}
      {isChoosingSeats && (
        <Dialog title="Who plays?" onClose={() => setChoosingSeats(false)}>
          <SeatEditor
            min={minSeats}
            max={maxSeats}
            startCaption="Start"
            onStart={(seats) => startMatch(level, seats)}
          />
        </Dialog>
      )}
    </>
  );
}
