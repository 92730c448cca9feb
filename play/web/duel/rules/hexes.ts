/** Hex fields in axial coordinates (q, r), and the arrays that cover a map. */

import { type Point, plus } from "../../core/points";

export type Field = Point;

/** Clockwise. */
export const DIRECTIONS: Field[] = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
/** Fields round a box, so that no line or step from inside it leaves the array. */
export const MARGIN = 2;

/** Returns the number of steps between two fields, ignoring obstacles. */
export function distance(a: Field, b: Field): number {
  const dq = a[0] - b[0];
  const dr = a[1] - b[1];
  return Math.max(Math.abs(dq), Math.abs(dr), Math.abs(dq + dr));
}

export const neighbours = (field: Field): Field[] => DIRECTIONS.map((step) => plus(field, step));

/** A range of q and a range of r. An "index" is a field's position in an array over the box. */
export class Box {
  readonly stride: number;
  /** The length of an array over the box, margin included. */
  readonly size: number;
  /** What to add to an index to get each neighbour's, in the order of `DIRECTIONS`. */
  readonly neighbourOffsets: number[];

  constructor(
    readonly q: number,
    readonly r: number,
    readonly width: number,
    readonly height: number,
  ) {
    this.stride = width + 2 * MARGIN;
    this.size = this.stride * (height + 2 * MARGIN);
    this.neighbourOffsets = DIRECTIONS.map(([dq, dr]) => dr * this.stride + dq);
  }

  /** Returns whether the field is in the box, or at most `margin` fields outside it. */
  contains([q, r]: Field, margin = 0): boolean {
    const fits = (offset: number, length: number) => offset >= -margin && offset < length + margin;
    return fits(q - this.q, this.width) && fits(r - this.r, this.height);
  }

  index(field: Field): number {
    return (field[1] - this.r + MARGIN) * this.stride + field[0] - this.q + MARGIN;
  }

  field(index: number): Field {
    return [
      (index % this.stride) + this.q - MARGIN,
      Math.floor(index / this.stride) + this.r - MARGIN,
    ];
  }

  /** Returns the number of steps between the fields at two indices. */
  distance(a: number, b: number): number {
    const dq = (a % this.stride) - (b % this.stride);
    const dr = Math.floor(a / this.stride) - Math.floor(b / this.stride);
    return Math.max(Math.abs(dq), Math.abs(dr), Math.abs(dq + dr));
  }

  /** Returns an array that has 1 in the margin, and 0 in the box. */
  marginMask(): Uint8Array {
    const mask = new Uint8Array(this.size).fill(1);
    for (let r = this.r; r < this.r + this.height; r++) {
      const first = this.index([this.q, r]);
      mask.fill(0, first, first + this.width);
    }
    return mask;
  }
}

/** Returns the indices at which an array has any of the bits of `flag`. */
export function indicesWith(values: Uint8Array, flag: number): number[] {
  const found: number[] = [];
  for (let index = 0; index < values.length; index++) if (values[index] & flag) found.push(index);
  return found;
}
