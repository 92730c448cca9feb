/** Text as zlib and base64: the form of a result's line, and of the page's own data. */

import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";

export function packText(text: string): string {
  return btoa(strFromU8(zlibSync(strToU8(text), { level: 9 }), true)).replace(/=+$/, "");
}

/** Throws if the data is damaged. With `maxBytes`, anything beyond so many is dropped. */
export function unpackText(base64: string, maxBytes?: number): string {
  const out = maxBytes ? new Uint8Array(maxBytes) : undefined;
  return strFromU8(unzlibSync(strToU8(atob(base64), true), { out }));
}
