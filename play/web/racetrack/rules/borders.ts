/**
 * Where a move leaves the track. Corners lie on multiples of 1/256, so each product here is exact,
 * and agrees with the desktop's geometry library.
 */

import type { TrackData } from "../data";

const CELL = 4; // squares along each side of a cell, which lists the edges that touch it
const SLACK = 0.01;

export const STAYS_ON_TRACK = 2;

export class Borders {
  /** For each edge: x and y of its start, its end, and the next corner round the same grass. */
  private readonly edges: Float64Array;
  private readonly cells: (number[] | undefined)[];
  private readonly columns: number;
  private readonly rows: number;

  constructor({ rings, touchingCorners, width, height }: TrackData) {
    this.edges = Float64Array.from(rings.flatMap(edgesOfRing));
    for (const [edge, corner] of touchingCorners) this.edges.set(corner, 6 * edge + 4);
    this.columns = Math.floor(width / CELL) + 1;
    this.rows = Math.floor(height / CELL) + 1;
    this.cells = new Array(this.columns * this.rows).fill(undefined);
    for (let at = 0; at < this.edges.length; at += 6) this.listEdge(at);
  }

  /** Returns how much of a move from the track comes before it leaves it, or `STAYS_ON_TRACK`. */
  leavesAt(x: number, y: number, vx: number, vy: number): number {
    const lastColumn = Math.min(this.columns - 1, Math.floor(Math.max(x, x + vx) / CELL));
    const firstRow = Math.max(0, Math.floor(Math.min(y, y + vy) / CELL));
    const lastRow = Math.min(this.rows - 1, Math.floor(Math.max(y, y + vy) / CELL));
    let column = Math.max(0, Math.floor(Math.min(x, x + vx) / CELL));
    let first = STAYS_ON_TRACK;
    for (; column <= lastColumn; column++) {
      for (let row = firstRow; row <= lastRow; row++) {
        const cell = this.cells[column * this.rows + row];
        if (!cell) continue;
        for (let n = 0; n < cell.length; n++) {
          const at = this.leavesThrough(cell[n], x, y, vx, vy);
          if (at < first) first = at;
        }
      }
    }
    return first;
  }

  /** As `leavesAt`, for one edge and the corner at its end. */
  private leavesThrough(at: number, x: number, y: number, vx: number, vy: number): number {
    const { edges } = this;
    const ax = edges[at] - x;
    const ay = edges[at + 1] - y;
    const bx = edges[at + 2] - x;
    const by = edges[at + 3] - y;
    const sideOfEnd = vx * by - vy * bx;
    const inward = (bx - ax) * vy - (by - ay) * vx;
    if ((vx * ay - vy * ax) * sideOfEnd < 0) {
      const inside = ax * by - ay * bx;
      return inside >= 0 && inside + inward < 0 ? inside / -inward : STAYS_ON_TRACK;
    }
    if (sideOfEnd !== 0) return STAYS_ON_TRACK;
    const along = (bx * vx + by * vy) / (vx * vx + vy * vy);
    if (!(along >= 0 && along < 1)) return STAYS_ON_TRACK;
    const cx = edges[at + 4] - x - bx;
    const cy = edges[at + 5] - y - by;
    const leavesFirst = inward < 0;
    const leavesSecond = cx * vy - cy * vx < 0;
    const grassWrapsRound = (bx - ax) * cy - (by - ay) * cx > 0;
    const leaves = grassWrapsRound ? leavesFirst || leavesSecond : leavesFirst && leavesSecond;
    return leaves ? along : STAYS_ON_TRACK;
  }

  private listEdge(at: number): void {
    const [ax, ay, bx, by] = this.edges.subarray(at, at + 4);
    const [left, right] = [Math.min(ax, bx), Math.max(ax, bx)];
    const yAt = (x: number) => ay + ((x - ax) * (by - ay)) / (bx - ax);
    for (let column = Math.floor(left / CELL); column <= right / CELL; column++) {
      const xs = [Math.max(left, column * CELL), Math.min(right, (column + 1) * CELL)];
      const ys = ax === bx ? [ay, by] : xs.map(yAt);
      const lastRow = Math.min(this.rows - 1, (Math.max(...ys) + SLACK) / CELL);
      let row = Math.max(0, Math.floor((Math.min(...ys) - SLACK) / CELL));
      for (; row <= lastRow; row++) {
        const index = column * this.rows + row;
        this.cells[index] ??= [];
        this.cells[index].push(at);
      }
    }
  }
}

function edgesOfRing(steps: number[]): number[] {
  const corners: number[] = [];
  steps.forEach((step, n) => {
    corners.push((corners[n - 2] ?? 0) + step / 256);
  });
  const edges: number[] = [];
  for (let first = 0; first < corners.length; first += 2) {
    for (let n = first; n < first + 6; n++) edges.push(corners[n % corners.length]);
  }
  return edges;
}
