// Bundles the player into resources/web/. With --check it only says whether that is up to date.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const GAMES = ["racetrack", "duel"];

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const read = (relative) => readFileSync(pathOf(relative), "utf8");

/** Returns the licences that every page must carry. Equal terms are given once, after their owners. */
function licenceComment() {
  const libraries = Object.keys(JSON.parse(read("package.json")).dependencies).map((name) => {
    const file = readdirSync(pathOf(`node_modules/${name}`)).find((each) => /^LICEN/.test(each));
    return [name, `node_modules/${name}/${file}`];
  });
  const owners = new Map();
  for (const [name, file] of [["Gridwright", "../../LICENSE"], ...libraries]) {
    const text = read(file);
    const terms = text
      .slice(text.indexOf("Permission"))
      .replace(/\s+/g, " ")
      .replace(/[“”]/g, '"')
      .trim();
    owners.set(terms, `${owners.get(terms) ?? ""}${name}: ${text.match(/^Copyright.*/m)[0]}\n`);
  }
  return `/*!\n${[...owners].map(([terms, names]) => `${names}${terms}\n`).join("\n")}*/`;
}

/** Returns the built files for a page that has only these games. */
async function bundle(entryPoint, name, games) {
  const leaveOutOtherGames = (bundler) => {
    for (const game of GAMES.filter((each) => !games.includes(each))) {
      bundler.onLoad({ filter: new RegExp(`${game}.(game|ui)\\.ts$`) }, () => ({
        contents: `export const ${game}Game = null, ${game}Ui = null;`,
      }));
    }
  };
  const { outputFiles } = await build({
    absWorkingDir: pathOf("."),
    entryPoints: [{ in: entryPoint, out: name }],
    outdir: pathOf("../../resources/web"),
    plugins: [{ name: "games", setup: leaveOutOtherGames }],
    bundle: true,
    minify: true,
    format: "iife", // a page on a disk cannot import modules
    target: ["chrome98", "firefox98", "safari15.4"],
    banner: { js: licenceComment() },
    legalComments: "none",
    write: false,
  });
  return outputFiles;
}

// A page of one game gets a script of that game alone, which is a fifth smaller.
const files = await Promise.all([
  bundle("style/page.css", "page", GAMES),
  bundle("main.ts", "all-games", GAMES),
  ...GAMES.map((game) => bundle("main.ts", game, [game])),
]);

for (const { path, text } of files.flat()) {
  if (/<!--|<\/script|<\/style/i.test(text)) throw new Error(`${path} cannot be put into HTML`);
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is stale: run \`npm run build\` in play/web`);
    process.exitCode = 1;
  }
}
