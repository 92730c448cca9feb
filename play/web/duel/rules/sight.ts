/**
 * Finds every field with a clear line from a given one (D3), by casting shadows ring by ring.
 * Within a sixth of the circle, field `i` of ring `n` lies at the slope i/n.
 */

import type { Box, Field } from "./hexes";

/** The lowest slope and the highest, both included, each as a numerator and a denominator. */
type Beam = readonly [low: number, lowDen: number, high: number, highDen: number];

/**
 * Returns an array with 1 for each field that has a clear line from `field`. `obstacles` must fill
 * the box's margin. `limit` is the greatest distance, or 0 for no limit.
 */
export function clearFrom(box: Box, obstacles: Uint8Array, field: Field, limit = 0): Uint8Array {
  const origin = box.index(field);
  const clear = new Uint8Array(box.size);
  clear[origin] = 1;
  box.neighbourOffsets.forEach((out, side) => {
    const along = box.neighbourOffsets[(side + 1) % 6] - out;
    let beams: Beam[] = [[0, 1, 1, 1]];
    for (let ring = 1; beams.length && (ring <= limit || !limit); ring++) {
      const start = origin + ring * out;
      const isObstacle = (i: number) => obstacles[start + i * along] !== 0;
      beams = beams.flatMap((beam) => {
        const first = Math.ceil((beam[0] * ring) / beam[1]);
        const last = Math.floor((beam[2] * ring) / beam[3]);
        for (let i = first; i <= last; i++) clear[start + i * along] = 1;
        // The next field on either side may reach into the beam too.
        return splitBeam(beam, ring, Math.max(first - 1, 0), Math.min(last + 1, ring), isObstacle);
      });
    }
  });
  return clear;
}

/**
 * Returns the parts of a beam that get past the obstacles among the fields `first` to `last` of a
 * ring. A run of obstacles casts a single shadow, so no light passes along the seams between them.
 */
function splitBeam(
  beam: Beam,
  ring: number,
  first: number,
  last: number,
  isObstacle: (i: number) => boolean,
): Beam[] {
  let [low, lowDen] = beam;
  const [, , high, highDen] = beam;
  const [near, far] = [3 * ring - 1, 3 * ring + 1];
  const parts: Beam[] = [];
  for (let i = first; i <= last; i++) {
    if (!isObstacle(i)) continue;
    // The slopes of the outermost corners. Which corners those are changes at the slope 1/2.
    const [dark, darkDen] = 2 * i <= ring + 1 ? [3 * i - 2, near] : [3 * i - 1, far];
    while (i < last && isObstacle(i + 1)) i++;
    const [lit, litDen] = 2 * i <= ring - 1 ? [3 * i + 2, far] : [3 * i + 1, near];
    if (dark * highDen >= high * darkDen) break;
    if (dark * lowDen >= low * darkDen) parts.push([low, lowDen, dark, darkDen]);
    if (lit * lowDen > low * litDen) [low, lowDen] = [lit, litDen];
  }
  if (low * highDen <= high * lowDen) parts.push([low, lowDen, high, highDen]);
  return parts;
}
