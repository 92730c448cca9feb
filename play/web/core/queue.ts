/** A priority queue for searches. An entry is a few numbers, and the least comes out first. */

import TinyQueue from "tinyqueue";
import { compareKeys, type Key } from "./ordering";

export type Queue = TinyQueue<Key>;

export const newQueue = (entries: Key[]): Queue => new TinyQueue(entries, compareKeys);
