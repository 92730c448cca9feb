/** Puts slow questions to a worker, so that the page never freezes. */

import { useEffect, useState } from "preact/hooks";
import type { Level } from "../core/game";
import type { Match } from "../core/match";
import { type Question, type Request, Thinker } from "../core/thinker";
import { gameOf } from "../rules";
import { sourceOf } from "./data";

interface Job {
  request: Request;
  resolve(answer: unknown): void;
}

/** The worker answers in order. */
const waiting: Job[] = [];
const ownThinker = new Thinker(gameOf);
/** It is started for the first question, so that it does not hold up the page's own start. */
let worker: Worker | null | undefined;
let levelSent: Level | undefined;

function startWorker(): Worker | null {
  try {
    const source = new Blob([sourceOf("player")], { type: "text/javascript" });
    const started = new Worker(URL.createObjectURL(source));
    started.onmessage = ({ data }) => waiting.shift()?.resolve(data);
    started.onerror = () => {
      worker = null;
      waiting.splice(0).forEach(answerHere);
    };
    return started;
  } catch {
    return null;
  }
}

/** A host's own security policy can forbid workers. Then the page must think for itself. */
function answerHere({ request, resolve }: Job): void {
  setTimeout(() => resolve(ownThinker.answer(request)));
}

export function think<Answer>(match: Match, question: Question): Promise<Answer> {
  const { level, seed } = match;
  const request = { level, seed, question, record: structuredClone(match.record) };
  if (worker === undefined) worker = startWorker();
  return new Promise((resolve) => {
    const job = { request, resolve: resolve as Job["resolve"] };
    if (!worker) return answerHere(job);
    waiting.push(job);
    worker.postMessage({ ...request, level: level === levelSent ? undefined : level });
    levelSent = level;
  });
}

/** Returns the answer about the match as it stands, once it has come. Null asks nothing. */
export function useAnswer<Answer>(match: Match, question: Question | null): Answer | undefined {
  const [known, setKnown] = useState<{ state: unknown; answer: Answer }>();
  const { state } = match;
  useEffect(() => {
    if (question) think<Answer>(match, question).then((answer) => setKnown({ state, answer }));
  }, [state, !question]);
  return question && known?.state === state ? known?.answer : undefined;
}
