/** Paints the sheet, the road and its markings, and a small map of them. */

import { clamp } from "../../core/ordering";
import { type Point, plus, scaled } from "../../core/points";
import { pack } from "../../shell/data";
import { theme, themeName } from "../../shell/settings";
import { paintMarks, pathOf } from "../../shell/stage/marks";
import { circle, Pen, withAlpha } from "../../shell/stage/pen";
import { middleOf, type Rect, rectAround, rectHas, zoomToFit } from "../../shell/stage/rect";
import type { RacetrackArt, TrackLevel } from "../data";
import { NINE_OFFSETS } from "../rules/course";

const MARGIN = 1.5; // squares of plain paper round the grid
const FAR_ZOOM = 5;
const TILE_UNITS = 1000;
const TILE_PIXELS = 220;
const MINIMAP_SHARE = 0.26; // of the board's shorter side

export const sharedArt = () => pack.games.racetrack.art as RacetrackArt;
export const trackColours = () => sharedArt()[themeName()];

export const sheetOf = ({ rules }: TrackLevel, margin = 0): Rect => [
  -margin,
  -margin,
  rules.width + margin,
  rules.height + margin,
];
export const paperOf = (level: TrackLevel): Rect => sheetOf(level, MARGIN);

/** On a cover the ground fills the picture, and there is no grid. */
export function paintTrack(pen: Pen, level: TrackLevel, isCover = false): void {
  const art = level.art[themeName()];
  const area = isCover ? pen.visible : shared(sheetOf(level), pen.visible);
  pen.fillRect(pen.visible, theme().backdrop);
  pen.fillRect(paperOf(level), trackColours().paper);
  paintGround(pen, area, groundTile(level));
  paintMarks(pen, art.road);
  if (!isCover) paintGrid(pen, area);
  paintMarks(pen, art.markings);
}

function shared(a: Rect, b: Rect): Rect {
  const [left, top] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  return [left, top, Math.max(left, Math.min(a[2], b[2])), Math.max(top, Math.min(a[3], b[3]))];
}

const tiles = new Map<string, HTMLCanvasElement>();

/** Stroking the ground anew would take three quarters of each frame. */
function groundTile({ art }: TrackLevel): HTMLCanvasElement {
  const { wash, pencil } = art[themeName()];
  const known = tiles.get(wash);
  if (known) return known;
  const side = 2 * TILE_PIXELS;
  const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = new Pen(tile.getContext("2d") as CanvasRenderingContext2D, [0, 0, 1, 1], side);
  const strokes = pathOf(art.groundTile, TILE_UNITS);
  pen.fillRect(pen.visible, wash);
  // Strokes reach in from the neighbouring tiles.
  for (const offset of NINE_OFFSETS)
    pen.placed(offset, 1, 0, () => pen.stroke(strokes, pencil, 1 / TILE_PIXELS));
  tiles.set(wash, tile);
  return tile;
}

/** The pencil strokes keep about the same size on the screen at every zoom. */
function paintGround(pen: Pen, area: Rect, tile: HTMLCanvasElement): void {
  const pattern = pen.context.createPattern(tile, "repeat") as CanvasPattern;
  const squares = 2 ** Math.round(Math.log2(TILE_PIXELS / pen.zoom));
  pattern.setTransform(new DOMMatrix().scale(squares / tile.width));
  pen.fillRect(area, pattern);
}

/** Every fifth line is stronger. Lines fade out before they are dense enough to tint the sheet. */
function paintGrid(pen: Pen, [left, top, right, bottom]: Rect): void {
  const half = 0.5 / pen.zoom;
  for (const step of [1, 5]) {
    const alpha = 0.18 * Math.min(1, (pen.zoom * step - 3) / 6);
    if (alpha < 0.03) continue;
    const colour = withAlpha(trackColours().grid, alpha);
    for (let x = Math.ceil(left / step) * step; x <= right; x += step) {
      pen.fillRect([x - half, top, x + half, bottom], colour);
    }
    for (let y = Math.ceil(top / step) * step; y <= bottom; y += step) {
      pen.fillRect([left, y - half, right, y + half], colour);
    }
  }
}

/** Paints the whole track in a corner, with a dot for each car, unless all of it is in view. */
export function paintMinimap(pen: Pen, level: TrackLevel, cars: [at: Point, colour: string][]) {
  const { visible, zoom } = pen;
  const sheet = sheetOf(level);
  const [road] = level.art[themeName()].road;
  const isAllInView = rectHas(visible, [0, 0]) && rectHas(visible, [sheet[2], sheet[3]]);
  if (isAllInView || !("path" in road)) return;
  const side = MINIMAP_SHARE * zoom * Math.min(visible[2] - visible[0], visible[3] - visible[1]);
  const mapZoom = zoomToFit(sheet, [side, 0.8 * side]);
  const corner = plus([visible[0], visible[1]], scaled([10, 10], 1 / zoom));
  const covered: Rect = [...corner, ...plus(corner, scaled([sheet[2], sheet[3]], mapZoom / zoom))];
  const opacity = cars.some(([at]) => rectHas(covered, at, 1)) ? 0.3 : 1;
  pen.placed(corner, mapZoom / zoom, 0, () => {
    pen.context.globalAlpha = opacity;
    pen.fillRect(sheetOf(level, 4 / mapZoom), withAlpha(theme().base, 0.92));
    pen.fill(pathOf(road.path), withAlpha(theme().text, 0.35), road.rule);
    pen.fillRect(shared(sheet, visible), withAlpha(theme().accent, 0.18));
    for (const [at, colour] of cars) pen.fill(circle(at, 3 / mapZoom), colour);
  });
}

/** A sprint has no start line to show the way, and from afar its finish is too small to see. */
export function paintSprintSigns(pen: Pen, { rules, art }: TrackLevel, isAtStart: boolean): void {
  if (rules.isCircuit) return;
  const ink = withAlpha(trackColours().ink, 0.55);
  const heading: Point = [Math.cos(art.startHeading), Math.sin(art.startHeading)];
  const ahead = (squares: number) =>
    plus(middleOf(rectAround(rules.starts)), scaled(heading, squares));
  if (isAtStart) pen.arrow(ahead(2), ahead(5), 1, ink, 0.2);
  const [x, y] = middleOf(rectAround(rules.gates[0] ?? rules.finishes));
  const goal: Point = [clamp(x, 24 / pen.zoom, rules.width - 24 / pen.zoom), y];
  if (pen.zoom < FAR_ZOOM)
    pen.text("Finish", goal, 12 / pen.zoom, trackColours().ink, trackColours().road);
}
