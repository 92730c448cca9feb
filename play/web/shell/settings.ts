/** The player's choices, and the look that follows from them and from the device. */

import * as v from "valibot";
import { seatSchema } from "../core/seats";
import { pack, type Theme } from "./data";
import { refresh } from "./navigation";
import { Stored } from "./storage";

export const THEME_NAMES = ["system", "light", "dark"] as const;

const schema = v.object({
  theme: v.optional(v.picklist(THEME_NAMES), "system"),
  /** Null follows the device. */
  reducesMotion: v.optional(v.nullable(v.boolean()), null),
  showsGhosts: v.optional(v.boolean(), true),
  name: v.optional(seatSchema.entries.name, ""),
  bot: v.optional(v.nonNullable(seatSchema.entries.bot), "casual"),
  /** Who last played together at this device. */
  seats: v.optional(v.array(seatSchema), []),
});
const stored = new Stored("settings", schema);

export const settings = stored.get() ?? v.parse(schema, {});

export function changeSettings(changes: Partial<typeof settings>): void {
  stored.set(Object.assign(settings, stored.get(), changes));
  refresh();
}

const [deviceIsDark, deviceIsCalm, deviceIsTouched] = [
  "prefers-color-scheme: dark",
  "prefers-reduced-motion: reduce",
  "pointer: coarse",
].map((query) => {
  const media = matchMedia(`(${query})`);
  media.addEventListener("change", refresh);
  return media;
});

export const usesTouch = (): boolean => deviceIsTouched.matches;
export const reducesMotion = (): boolean => settings.reducesMotion ?? deviceIsCalm.matches;

export function themeName(): "light" | "dark" {
  if (settings.theme !== "system") return settings.theme;
  return deviceIsDark.matches ? "dark" : "light";
}

export const theme = (): Theme => pack.themes[themeName()];

/** Returns the styles that give an element, and all within it, a theme. */
export function themeStyle(name = themeName()): Record<string, string> {
  const colours = Object.entries(pack.themes[name]).map(([role, colour]) => [`--${role}`, colour]);
  return { "color-scheme": name, ...Object.fromEntries(colours) };
}
