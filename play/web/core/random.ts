/** Seeded chance for the bots. The rules use none, so it need not match the desktop's. */

export class Random {
  private state = 0;

  /** Each further number, such as a seat or a round, derives its own sequence from the seed. */
  constructor(...seeds: number[]) {
    for (const seed of seeds) this.state = this.nextInteger() ^ seed;
  }

  /** Returns a number from 0 up to, but not including, 1. */
  fraction(): number {
    return this.nextInteger() / 0x1_0000_0000;
  }

  choice<T>(among: readonly T[]): T {
    return among[Math.floor(this.fraction() * among.length)];
  }

  /** SplitMix32. */
  private nextInteger(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let z = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    z = Math.imul(z ^ (z >>> 13), 0xc2b2ae35);
    return (z ^ (z >>> 16)) >>> 0;
  }
}
