/** Keys that work wherever the focus is, except in a field for text or behind a dialog. */

import { useLayoutEffect } from "preact/hooks";
import type { Point } from "../core/points";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Returns the key's name. On a layout without Latin letters or plain digits, its place counts. */
function nameOf({ key, code }: KeyboardEvent): string {
  if (/^Numpad\d$/.test(code)) return code.slice(-1);
  if (/^[a-z+=-]$/i.test(key)) return key.toLowerCase();
  return /^(Key|Digit).$/.test(code) ? code.slice(-1).toLowerCase() : key;
}

/** `actionFor` returns what a key does, or nothing if the key is left to the browser. */
export function useKeys(actionFor: (key: string) => (() => unknown) | false | undefined): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const target = event.target as Element;
      const key = nameOf(event);
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector("dialog[open]") || target.matches("input[type=text], select"))
        return;
      // A key that is held down must not play turn after turn.
      const isHeld = event.repeat && !(key in ARROWS || "+=-".includes(key) || key === "Tab");
      if (isHeld) return event.preventDefault();
      if (key === "Enter" && target.matches("button")) return;
      if (key in ARROWS && target.matches("input")) return;
      const action = actionFor(key);
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
