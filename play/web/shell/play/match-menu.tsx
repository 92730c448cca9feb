/** What a player can do beside moving, as a menu and as keys. */

import { uiOf } from "../../boards";
import { capitalised } from "../../core/text";
import type { IconName } from "../data";
import { LookSettings, StorageWarning } from "../screens/page";
import { changeSettings, settings } from "../settings";
import { Button, Portrait } from "../widgets/button";
import { type Closable, Dialog } from "../widgets/dialog";
import type { Session } from "./session";

export type MatchDialog = "menu" | "help" | "resign" | "restart" | "results" | "send" | "replay";

interface MenuItem {
  icon: IconName;
  caption: string;
  key?: string;
  isHelp?: boolean;
  run(): unknown;
}

interface Options {
  open(dialog: MatchDialog): void;
  onRestart?(): void;
  hasGhosts: boolean;
}

/** Returns the items that can be used now. */
export function menuItems(session: Session, { open, onRestart, hasGhosts }: Options): MenuItem[] {
  const { match, showsBestLap } = session;
  const mayHelp = !!onRestart && !match.outcome;
  const hasMuchToLose = !match.outcome && match.log.length > match.seats.length;
  const hasBestLap = !!uiOf(match.level).bestLap?.(match.level).length;
  const items: (MenuItem | false | undefined)[] = [
    onRestart && {
      icon: "restart",
      caption: "Restart",
      run: hasMuchToLose ? () => open("restart") : onRestart,
    },
    !onRestart &&
      !match.outcome && { icon: "resign", caption: "Resign", run: () => open("resign") },
    match.log.length > 0 &&
      !session.isCurtainDrawn && {
        icon: "replay",
        caption: "Replay",
        key: "r",
        run: () => open("replay"),
      },
    hasGhosts && {
      icon: "ghost",
      caption: settings.showsGhosts ? "Hide the ghosts" : "Show the ghosts",
      key: "b",
      run: () => changeSettings({ showsGhosts: !settings.showsGhosts }),
    },
    mayHelp &&
      session.canAct && {
        icon: "hint",
        caption: "Hint",
        key: "h",
        isHelp: true,
        run: () => session.askForHint(),
      },
    mayHelp &&
      session.canTakeBack && {
        icon: "undo",
        caption: "Take back",
        key: "Backspace",
        isHelp: true,
        run: () => session.takeBack(),
      },
    !!onRestart &&
      hasBestLap && {
        icon: "ghost",
        caption: showsBestLap ? "Hide the best lap" : "Show the best lap",
        key: "g",
        isHelp: mayHelp && !showsBestLap,
        run: () => session.toggleBestLap(),
      },
    { icon: "help", caption: "How to play", key: "F1", run: () => open("help") },
  ];
  return items.filter((item) => !!item);
}

export function MatchMenu({ items, onClose }: Closable & { items: MenuItem[] }) {
  return (
    <Dialog title="Menu" onClose={onClose}>
      <StorageWarning />
      <div class="menu">
        {items.map(({ icon, caption, key, isHelp, run }) => (
          <Button
            key={caption}
            icon={icon}
            class="plain"
            onClick={() => {
              onClose();
              run();
            }}
          >
            <span class="grows">{caption}</span>
            {isHelp && <small>forfeits the medal</small>}
            {key && <kbd>{capitalised(key)}</kbd>}
          </Button>
        ))}
      </div>
      <h2>Look</h2>
      <LookSettings />
    </Dialog>
  );
}

export function ResignDialog({ session, onClose }: Closable & { session: Session }) {
  const { match } = session;
  const resign = (seat: number) => {
    onClose();
    session.resign(seat);
  };
  return (
    <Dialog title="Who resigns?" onClose={onClose}>
      <p>Whoever resigns gets no points on this level. The series goes on.</p>
      {match.people
        .filter((seat) => match.canResign(seat))
        .map((seat) => (
          <Button key={seat} onClick={() => resign(seat)}>
            <Portrait seat={match.seats[seat]} />
            <span>
              <bdi>{match.seats[seat].name}</bdi> resigns
            </span>
          </Button>
        ))}
      <Button onClick={onClose}>Nobody</Button>
    </Dialog>
  );
}
