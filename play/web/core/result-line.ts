/** A finished match as a line, `gwr1.LENGTH.BASE64`, as model/files/result_line.py writes it. */

import * as v from "valibot";
import { canonicalJson, digest } from "./digest";
import { Refused } from "./errors";
import type { Game, Level } from "./game";
import { type Match, recordFields, replay, wholeNumber } from "./match";
import { packText, unpackText } from "./packed-text";
import { firstCharacters, oneLine, quoted } from "./text";

// Eight cars for 10,000 rounds take a third of each.
const MAX_LINE_LENGTH = 1_000_000;
const MAX_BYTES = 4_000_000;
// Whatever a chat or a mail may put into a long word: breaks, quote marks, hyphens, markup.
const NOISE = /<w?br ?\/?>|[^A-Za-z0-9+/.]/g;
const DAMAGED = "some of its characters were lost or changed on the way; ask for it again";

const resultSchema = v.strictObject({
  game: v.string(),
  level: v.string(),
  title: v.string(),
  rules: wholeNumber,
  seed: v.pipe(
    v.string(),
    v.digits(),
    v.transform((digits) => BigInt(digits)),
  ),
  check: v.string(),
  ...recordFields,
});

type Result = v.InferOutput<typeof resultSchema>;

/** A line that was found in a text. It may be damaged. */
export interface FoundLine {
  version: number;
  length: number;
  data: string;
}

export const lineText = ({ version, length, data }: FoundLine): string =>
  `gwr${version}.${length}.${data}`;

export function toLine(match: Match): string {
  const { level } = match;
  const result: Result = {
    game: level.game,
    level: level.fingerprint,
    title: level.resultTitle,
    rules: match.game.rulesVersion,
    seed: BigInt(match.seed),
    check: "",
    ...match.record,
  };
  const data = packText(canonicalJson({ ...result, check: checkOf(result, match) }));
  return lineText({ version: 1, length: data.length, data });
}

/** Returns the line, after a few words that tell whoever gets it what it is. */
export function toMessage(match: Match): string {
  const players = match.people.map((seat) => {
    const name = harmlessWords(match.seats[seat].name);
    const practice = match.aidsOf(seat).length ? " in practice" : "";
    return `${name}, ${match.game.describeResult(match, seat)}${practice}`;
  });
  const what = `A result on “${harmlessWords(match.level.title)}”: ${players.join("; ")}`;
  return `${what}. To check it, paste this into the page or into Gridwright: ${toLine(match)}`;
}

/** Returns each result's line in a text, whatever is written round it. */
export function findLines(text: string): FoundLine[] {
  const bare = text.replace(NOISE, "");
  return [...bare.matchAll(/gwr(\d{1,3})\.(\d{1,9})\./gi)].map((found) => {
    const [start, length] = [found.index + found[0].length, Number(found[2])];
    const [data] = bare.slice(start, start + length).split(".", 1);
    return { version: Number(found[1]), length, data };
  });
}

/** Returns the match that a line holds, played through on its level. Throws `Refused`. */
export async function replayLine(
  line: FoundLine,
  levels: readonly Level[],
  gameOf: (level: Level) => Game,
): Promise<Match> {
  const result = readResult(line);
  const level = levels.find(
    (each) => each.game === result.game && each.fingerprint === result.level,
  );
  if (!level) {
    const isEdited = levels.some((each) => each.resultTitle === result.title);
    const where = isEdited ? "another version of" : "a level that this page does not have,";
    throw new Refused(`it was played on ${where} ${quoted(firstCharacters(result.title, 40))}`);
  }
  const game = gameOf(level);
  if (result.rules !== game.rulesVersion) {
    throw new Refused("it was played by another version of the rules than this page has");
  }
  const match = await replay(game, level, result, Number(result.seed % 2n ** 53n));
  if (!match.outcome) throw new Refused("its actions do not finish the match");
  if (checkOf(result, match) !== result.check) {
    throw new Refused("it was changed after the match was played");
  }
  return match;
}

function readResult({ version, length, data }: FoundLine): Result {
  if (version !== 1) throw new Refused("it is from a newer version of Gridwright");
  if (data.length < length) {
    throw new Refused(`it was cut short: ${data.length} of its ${length} characters are here`);
  }
  if (length > MAX_LINE_LENGTH) throw new Refused("it is longer than any match can be");
  try {
    // The desktop's seeds may have more digits than a number here can hold.
    const json = unpackText(data, MAX_BYTES).replace(/"seed":\s*(\d+)/, '"seed":"$1"');
    return v.parse(resultSchema, JSON.parse(json));
  } catch {
    throw new Refused(DAMAGED);
  }
}

/** Another route can end in the same state, so the digest covers the actions too. */
function checkOf(result: Result, match: Match): string {
  return digest([{ ...result, check: "" }, match.checksum()]);
}

/** Returns a name or title for the words before a line. Without dots it cannot pass for one. */
function harmlessWords(text: string): string {
  return firstCharacters(oneLine(text).replace(/[. ]+/g, " ").trim(), 60);
}
