/** The page's one script. The page also starts it as a worker, in which the bots think. */

import { type Request, Thinker } from "./core/thinker";
import { gameOf } from "./rules";

if (typeof document === "undefined") {
  const thinker = new Thinker(gameOf);
  self.onmessage = ({ data }: MessageEvent<Request>) => postMessage(thinker.answer(data));
} else {
  // The bundler keeps this in the same file, and only puts off running it.
  import("./shell/app").then(({ startApp }) => startApp());
}
