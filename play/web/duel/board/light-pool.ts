/** A pool of coloured light, with shadows behind its rocks. */

import { clamp, range } from "../../core/ordering";
import { minus, type Point, plus, scaled, squaredDistance } from "../../core/points";
import { blend, Pen, withAlpha } from "../../shell/stage/pen";
import { type Rect, rectAround, rectHas } from "../../shell/stage/rect";
import type { Top } from "../data";
import { DIRECTIONS, type Field, indicesWith } from "../rules/hexes";
import { type DuelView, GLOWS, ROCK, VISIBLE_LIGHT } from "../rules/state";
import { MIN_DETAIL_ZOOM } from "./ground";
import { paintLight } from "./pieces";
import { centreOf, duelColours, hexagon, hexagons, polygons, rockFaces, rockTop } from "./shapes";

// The light is painted small, and enlarging it makes its edges soft.
const PIXELS_PER_FIELD = 6;
const MAX_IMAGE_SIDE = 300;
const MAX_DETAILED_FIELDS = 1500;
const BRIGHT_RADIUS = 6;
const TONES = 7;

/**
 * The fields that one player lights. If the player is hidden it is even, and so gives nothing
 * away.
 */
export class LightPool {
  private readonly top: Top;
  private readonly area: Rect;
  private readonly source: Point | null;
  private readonly radius: number;
  private readonly lights: Point[];
  private readonly image = document.createElement("canvas");
  private readonly gaps?: Path2D;
  private readonly rockShades: [Path2D, string][] = [];

  /** The seat must light a field of the view. */
  constructor(view: DuelView, seat: number, colour: string) {
    const { box, chart } = view;
    const { top } = view.options;
    const lit = indicesWith(chart, GLOWS[seat]);
    const fieldsWith = (flag: number) =>
      lit.filter((n) => chart[n] & flag).map((n) => box.field(n));
    const [fields, rocks] = [fieldsWith(GLOWS[seat]), fieldsWith(ROCK)];
    const centres = fields.map((field) => centreOf(field, top));
    const at = view.figures[seat]?.at;
    this.top = top;
    this.area = rectAround(centres, 1.2);
    this.source = at ? centreOf(at, top) : null;
    const reach = centres.reduce(
      (most, each) => Math.max(most, squaredDistance(each, this.source ?? each)),
      0,
    );
    this.radius = Math.sqrt(reach) + 0.9;
    this.lights = fieldsWith(VISIBLE_LIGHT).map((field) => centreOf(field, top));
    this.renderLight(fields, rocks, colour);
    if (fields.length > MAX_DETAILED_FIELDS) return;
    this.gaps = hexagons(fields, top);
    this.rockShades = [
      [hexagons(rocks, top, 1.04), duelColours().night],
      ...this.litFaces(rocks, colour),
    ];
  }

  /** It follows a walking player, who is drawn at `position`. */
  paintLight({ context }: Pen, position: Point | null): void {
    const [left, top, right, bottom] = this.area;
    const [x, y] =
      position && this.source ? plus([left, top], minus(position, this.source)) : this.area;
    context.globalCompositeOperation = "lighter";
    context.drawImage(this.image, x, y, right - left, bottom - top);
    context.globalCompositeOperation = "source-over";
  }

  paintDetails(pen: Pen): void {
    if (pen.zoom < MIN_DETAIL_ZOOM / 2) return;
    if (this.gaps) pen.stroke(this.gaps, withAlpha(duelColours().night, 0.22), 0.04);
    for (const [path, colour] of this.rockShades) pen.fill(path, colour);
    for (const centre of this.lights) if (rectHas(pen.visible, centre, 1)) paintLight(pen, centre);
  }

  private renderLight(fields: Field[], rocks: Field[], colour: string): void {
    const { area, image, source, top } = this;
    const [width, height] = [area[2] - area[0], area[3] - area[1]];
    const zoom = Math.min(PIXELS_PER_FIELD, MAX_IMAGE_SIDE / Math.max(width, height));
    Object.assign(image, { width: Math.round(width * zoom), height: Math.round(height * zoom) });
    const context = image.getContext("2d") as CanvasRenderingContext2D;
    const pen = new Pen(context, area, zoom);
    if (!source) {
      pen.fill(hexagons(fields, top, 1.02), withAlpha(colour, 0.36));
      return;
    }
    const gradient = context.createRadialGradient(...source, 0, ...source, this.radius);
    gradient.addColorStop(0, withAlpha(blend(colour, duelColours().pale, 0.3), 0.95));
    // A light of long range is no brighter near its source, or the player could not be seen in it.
    const bright = Math.min(1, BRIGHT_RADIUS / this.radius);
    gradient.addColorStop(0.25 * bright, withAlpha(colour, 0.68));
    gradient.addColorStop(0.6 * bright, withAlpha(colour, 0.38));
    gradient.addColorStop(1, withAlpha(colour, 0.14));
    pen.fill(hexagons(fields, top, 1.02), gradient);
    context.globalCompositeOperation = "destination-out";
    pen.fill(polygons(rocks.flatMap((rock) => this.shadowsOf(rock, source))), "#000000bf");
  }

  /** Returns the shadow behind each side of a rock that faces away from the source. */
  private shadowsOf(rock: Field, source: Point): Point[][] {
    const corners = hexagon(rock, this.top, 0.9).map((corner) => minus(corner, source));
    return corners.flatMap((start, n) => {
      const end = corners[(n + 1) % 6];
      const outline = [start, end, scaled(end, 2 * this.radius), scaled(start, 2 * this.radius)];
      return start[0] * end[1] > start[1] * end[0]
        ? [outline.map((each) => plus(each, source))]
        : [];
    });
  }

  /** A face is brighter the nearer it is to the light, and the more it faces it. */
  private litFaces(rocks: Field[], colour: string): [Path2D, string][] {
    const { source, top } = this;
    const byTone = range(TONES).map((): Point[][] => []);
    const add = (outline: Point[], brightness: number) =>
      byTone[Math.round((TONES - 1) * clamp(brightness, 0, 1))].push(outline);
    for (const rock of rocks) {
      const [x, y] = source ? minus(source, centreOf(rock, top)) : [-0.6, -0.8];
      const length = Math.hypot(x, y);
      const strength = source ? 1.15 - (0.8 * length) / this.radius : 0.5;
      for (const [n, face] of rockFaces(rock, top).entries()) {
        const normal = centreOf(DIRECTIONS[n], top);
        add(face, strength * (0.45 + (0.62 * (x * normal[0] + y * normal[1])) / length));
      }
      add(rockTop(rock, top), 0.25 + 0.45 * strength);
    }
    const stone = blend(colour, "#dcdad6", 0.62); // greyer than the floor, to stand out from it
    return byTone.map((outlines, tone) => [
      polygons(outlines),
      blend("#171a23", stone, 0.05 + 0.95 * (tone / (TONES - 1)) ** 1.2),
    ]);
  }
}
