/** Waits for matches to be replayed, which takes a moment if they are long. */

import { useLayoutEffect, useState } from "preact/hooks";
import { Refused } from "../core/errors";
import type { Match } from "../core/match";
import { findLines, replayLine } from "../core/result-line";
import { gameOf } from "../rules";
import { pack } from "./data";

/** Runs `load` once. Until it is done there is neither a value nor a reason why there is none. */
export function useLoaded<T>(load: () => Promise<T>): { value?: T; refusal?: string } {
  const [loaded, setLoaded] = useState<{ value?: T; error?: Error }>({});
  useLayoutEffect(() => {
    load().then(
      (value) => setLoaded({ value }),
      (error) => setLoaded({ error }),
    );
  }, []);
  if (loaded.error && !(loaded.error instanceof Refused)) throw loaded.error;
  return { value: loaded.value, refusal: loaded.error?.message };
}

export async function matchOfLine(text: string): Promise<Match> {
  const [line] = findLines(text);
  if (!line) throw new Refused("there is no result here");
  return replayLine(line, pack.levels, gameOf);
}
