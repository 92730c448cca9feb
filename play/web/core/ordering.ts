/** Comparing lists of numbers as Python compares tuples, and choosing by such a key. */

export type Key = readonly number[];

export function compareKeys(a: Key, b: Key): number {
  for (let n = 0; n < a.length && n < b.length; n++) {
    if (a[n] !== b[n]) return a[n] < b[n] ? -1 : 1;
  }
  return a.length - b.length;
}

/** Returns the first item that has the least key. There must be an item. */
export function leastBy<T>(items: readonly T[], keyOf: (item: T) => Key): T {
  const keys = items.map(keyOf);
  let best = 0;
  keys.forEach((key, n) => {
    if (compareKeys(key, keys[best]) < 0) best = n;
  });
  return items[best];
}

export function sortedBy<T>(items: readonly T[], keyOf: (item: T) => Key): T[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => compareKeys(a.key, b.key))
    .map(({ item }) => item);
}

/** Returns each key's place from 1, the least first. Equal keys share a place. */
export function placesOf(keys: readonly Key[]): number[] {
  return keys.map((key) => 1 + keys.filter((other) => compareKeys(other, key) < 0).length);
}

export const range = (count: number): number[] => Array.from({ length: count }, (_, n) => n);
export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);
