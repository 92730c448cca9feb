/** The rules of the games that a page can play. They need no browser. */

import type { Game, Level } from "./core/game";
import { duelGame } from "./duel/game";
import { racetrackGame } from "./racetrack/game";

const GAMES: Record<string, Game> = { racetrack: racetrackGame, duel: duelGame };

export const gameOf = (level: Level): Game => GAMES[level.game];
