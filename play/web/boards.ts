/** The boards of the games that a page can play. */

import type { Level } from "./core/game";
import { duelUi } from "./duel/ui";
import { racetrackUi } from "./racetrack/ui";
import type { GameUi } from "./shell/game-ui";

const UIS: Record<string, unknown> = { racetrack: racetrackUi, duel: duelUi };

/** A level's match and art always have the types that its own game's board takes. */
export const uiOf = (level: Level) => UIS[level.game] as GameUi;
