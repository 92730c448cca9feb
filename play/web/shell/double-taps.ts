/**
 * A tap changes what lies under the finger: the next player's turn, or another screen. So the second
 * tap of a double tap is dropped, except on a button that says `data-repeats`.
 */

import { type Point, squaredDistance } from "../core/points";

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 24;

export function dropDoubleTaps(): void {
  let last: { at: Point; time: number; repeats: boolean } | undefined;
  function onClick(event: MouseEvent) {
    const button = (event.target as Element).closest("button");
    // A key or a screen reader clicks with no detail.
    if (!event.detail) return;
    const at: Point = [event.clientX, event.clientY];
    const repeats = button?.dataset.repeats === "true";
    const isSecond =
      last &&
      event.timeStamp - last.time < DOUBLE_TAP_MS &&
      squaredDistance(at, last.at) < DOUBLE_TAP_PIXELS ** 2;
    if (isSecond && !(repeats && last?.repeats)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (button) last = { at, time: event.timeStamp, repeats };
  }
  addEventListener("click", onClick, true);
}
