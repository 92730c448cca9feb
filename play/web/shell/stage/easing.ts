/** How pieces set off and stop. */

import { clamp } from "../../core/ordering";

/** Returns how much of a move is done after a fraction of its time. It starts and ends slowly. */
export function eased(fraction: number): number {
  const share = clamp(fraction, 0, 1);
  return share * share * (3 - 2 * share);
}
