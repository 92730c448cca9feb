/** Lines between the centres of fields (D2, D3), in whole numbers throughout. */

import { sortedBy } from "../../core/ordering";
import { minus, plus, samePoint } from "../../core/points";
import { type Box, distance, type Field, neighbours } from "./hexes";

/** A field or a seam that a line from (0, 0) meets. */
interface Crossing {
  /** How much of the line comes before it. */
  fraction: number;
  /** If true, the line ends here when both fields are obstacles. Otherwise it only touches. */
  canBlock: boolean;
  one: Field;
  /** The same field, except along a seam. */
  other: Field;
}

export interface LineTrace {
  /** Indices, without the first field's. */
  touched: number[];
  /** Of the line's length: 1 if the line is clear. */
  fraction: number;
}

const ORIGIN: Field = [0, 0];
const MAX_CACHED_LINES = 2000;
const cache = new Map<string, Crossing[]>();

/** Returns three coordinates that are all from -1 to 1 inside the hexagon round (0, 0). */
const edgeCoordinates = ([q, r]: Field) => [2 * q + r, q + 2 * r, q - r];

function fieldsNearLine(end: Field): Field[] {
  const length = distance(end, ORIGIN);
  const near = new Map(neighbours(ORIGIN).map((field) => [String(field), field]));
  for (let n = 1; n <= length; n++) {
    const along: Field = [Math.floor((end[0] * n) / length), Math.floor((end[1] * n) / length)];
    for (let cell = 0; cell < 9; cell++) {
      const field = plus(along, [(cell % 3) - 1, Math.floor(cell / 3) - 1]);
      near.set(String(field), field);
    }
  }
  near.delete(String(ORIGIN));
  return sortedBy([...near.values()], (field) => field);
}

function findCrossings(end: Field): Crossing[] {
  const rates = edgeCoordinates(end);
  const parts = rates.reduce((product, rate) => product * (Math.abs(rate) || 1), 1);
  const found: Crossing[] = [];
  const seams = new Map<number, Field>();
  for (const field of fieldsNearLine(end)) {
    let [enters, leaves, isOnEdge] = [0, parts, false];
    edgeCoordinates(field).forEach((side, axis) => {
      if (rates[axis]) {
        const times = [side - 1, side + 1].map((edge) => edge * (parts / rates[axis]));
        enters = Math.max(enters, Math.min(...times));
        leaves = Math.min(leaves, Math.max(...times));
      } else if (Math.abs(side) > 1) leaves = -1;
      else isOnEdge = side !== 0;
    });
    if (enters > leaves) continue;
    const fraction = enters / parts;
    found.push({ fraction, canBlock: false, one: field, other: field });
    if (enters === leaves || samePoint(field, end)) continue;
    const one = isOnEdge ? seams.get(enters) : field;
    if (one) found.push({ fraction, canBlock: true, one, other: field });
    else seams.set(enters, field);
  }
  return sortedBy(found, (each) => [each.fraction, +each.canBlock, ...each.one, ...each.other]);
}

/** Returns the crossings of a line in order, relative to its start. */
function crossings(start: Field, end: Field): Crossing[] {
  const step = minus(end, start);
  if (cache.size > MAX_CACHED_LINES) cache.clear();
  const found = cache.get(String(step)) ?? findCrossings(step);
  cache.set(String(step), found);
  return found;
}

/** Returns the fields that a line touches, in order, without `start` and ignoring obstacles. */
export function touchedFields(start: Field, end: Field): Field[] {
  return crossings(start, end)
    .filter((each) => !each.canBlock)
    .map((each) => plus(start, each.one));
}

/** Follows a line until it is first blocked. A field touched at that very point counts. */
export function traceLine(box: Box, obstacles: Uint8Array, start: Field, end: Field): LineTrace {
  const origin = box.index(start);
  const indexOf = (offset: Field) => origin + offset[1] * box.stride + offset[0];
  const touched: number[] = [];
  for (const { fraction, canBlock, one, other } of crossings(start, end)) {
    if (!canBlock) touched.push(indexOf(one));
    else if (obstacles[indexOf(one)] && obstacles[indexOf(other)]) return { touched, fraction };
  }
  return { touched, fraction: 1 };
}

export function isClear(box: Box, obstacles: Uint8Array, start: Field, end: Field): boolean {
  return traceLine(box, obstacles, start, end).fraction === 1;
}
