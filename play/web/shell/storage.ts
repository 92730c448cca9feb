/**
 * What the page keeps in the browser. Where the browser refuses, it lasts until the page closes.
 */

import * as v from "valibot";

// Pages from one disk or host share their storage, so every version must read what others wrote.
const PREFIX = "gridwright.1.";

const unsaved = new Map<string, string>();

/** One named value. It is read afresh each time, since another tab may have changed it. */
export class Stored<T> {
  constructor(
    private readonly name: string,
    private readonly schema: v.GenericSchema<unknown, T>,
  ) {}

  get(): T | undefined {
    const json = this.json();
    try {
      return json === "null" ? undefined : v.parse(this.schema, JSON.parse(json));
    } catch {
      return undefined;
    }
  }

  /** Returns a function like `set`. It returns false instead once another has set the value. */
  soleWriter(): (value: T) => boolean {
    let last = this.json();
    return (value) => {
      if (this.json() !== last) return false;
      this.set(value);
      last = this.json();
      return true;
    };
  }

  /** Null clears it. */
  set(value: T | null): void {
    const json = JSON.stringify(value);
    try {
      localStorage.setItem(PREFIX + this.name, json);
      unsaved.delete(this.name);
    } catch {
      unsaved.set(this.name, json);
    }
  }

  private json(): string {
    try {
      return unsaved.get(this.name) ?? localStorage.getItem(PREFIX + this.name) ?? "null";
    } catch {
      return "null";
    }
  }
}

export const isStorageRefused = (): boolean => unsaved.size > 0;

new Stored("probe", v.null()).set(null);
