/** Wording that messages of every kind share. */

/** Returns the count with its noun, such as "1 turn" or "1,200 turns". */
export function pluralise(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Returns the names as in "A, B and C". */
export function listInWords(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0];
}

export function ordinal(place: number): string {
  const ending = [11, 12, 13].includes(place % 100) ? "" : ["", "st", "nd", "rd"][place % 10];
  return `${place}${ending || "th"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Returns a clause, such as a refusal, with a capital and a full stop. */
export function asSentence(clause: string): string {
  return capitalised(clause.replace(/\.?$/, "."));
}

/** Returns the text with a space for each line break, control or change of writing direction. */
export function oneLine(text: string): string {
  return text.replace(/[\p{C}\p{Z}]/gu, " ");
}

/** Returns the first characters of a text. Like Python, it counts an emoji as one. */
export function firstCharacters(text: string, count: number): string {
  return [...text].slice(0, count).join("");
}

export function quoted(text: string): string {
  return `“${oneLine(text)}”`;
}
