/** The arrays and lines of sight that the rules need of a map, worked out once. */

import type { MapData } from "../data";
import { Box, type Field, indicesWith } from "./hexes";
import { clearFrom } from "./sight";
import { type Options, type Player, rangeAt } from "./state";

const MAX_CACHED_INDICES = 2_000_000;

export class Terrain {
  readonly box: Box;
  readonly options: Options;
  /** 1 for each index that is not free: what lies outside counts as an obstacle (D1). */
  readonly obstacles: Uint8Array;
  readonly lights: number[] = [];
  readonly starts: Field[];
  private readonly codes: string;
  private readonly sights = new Map<number, number[]>();
  private cachedIndices = 0;
  private wholeMap?: Uint8Array;

  constructor({ codes, box, ...options }: MapData) {
    this.box = new Box(box.q, box.r, box.width, box.height);
    this.codes = codes;
    this.options = options;
    this.obstacles = new Uint8Array(codes.length);
    for (let index = 0; index < codes.length; index++) {
      if (codes[index] === " " || codes[index] === "#") this.obstacles[index] = 1;
      else if (codes[index] === "*") this.lights.push(index);
    }
    this.starts = ["1", "2"].map((code) => this.box.field(codes.indexOf(code)));
  }

  /** Returns the indices that a player lights up (D5). */
  litBy({ at, points }: Player): number[] {
    return this.clearWithin(at, rangeAt(this.options, points));
  }

  /** Returns an array with 1 where a glow or a light would be seen from `field` (D6, D7). */
  visibleFrom(field: Field): Uint8Array {
    const visible = new Uint8Array(this.box.size);
    for (const index of this.clearWithin(field, this.options.sightLimit || Infinity)) {
      visible[index] = 1;
    }
    return visible;
  }

  /** What the Game Master knows: the map, and the outside that borders on its floor. */
  get knownToMaster(): Uint8Array {
    const { codes, obstacles, box } = this;
    this.wholeMap ??= obstacles.map(
      (_, index) =>
        +(codes[index] !== " " || box.neighbourOffsets.some((n) => obstacles[index + n] === 0)),
    );
    return this.wholeMap;
  }

  private clearWithin(field: Field, reach: number): number[] {
    const { box, sights } = this;
    const origin = box.index(field);
    let clear = sights.get(origin);
    if (!clear) {
      if (this.cachedIndices > MAX_CACHED_INDICES) {
        sights.clear();
        this.cachedIndices = 0;
      }
      clear = indicesWith(clearFrom(box, this.obstacles, field), 1);
      sights.set(origin, clear);
      this.cachedIndices += clear.length;
    }
    return reach === Infinity ? clear : clear.filter((n) => box.distance(n, origin) <= reach);
  }
}

const terrains = new WeakMap<MapData, Terrain>();

export function terrainOf(data: MapData): Terrain {
  const terrain = terrains.get(data) ?? new Terrain(data);
  terrains.set(data, terrain);
  return terrain;
}
