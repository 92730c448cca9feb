/** Where a board is looked at. It follows the play until the player moves it. */

import { clamp } from "../../core/ordering";
import { between, minus, type Point, plus, scaled, squaredDistance } from "../../core/points";
import { middleOf, type Rect, zoomToFit } from "./rect";

/** What the camera should show. A zoom is in pixels to a unit of the scene. */
export interface Framing {
  /** When it changes, a camera that was dragged away comes back. */
  moment: string;
  whole: Rect;
  /** All is shown at once if that takes no less zoom than this. */
  roomyZoom: number;
  wanted: Rect;
  /** The part that stays in view even if `wanted` does not fit. */
  needed: Rect;
  minZoom: number;
  maxZoom: number;
}

// It zooms in steps, so that it does not breathe with every move.
const ZOOM_STEP = 1.2;
const GLIDE_MS = 110;

export class Camera {
  size: Point = [0, 0];
  centre: Point = [0, 0];
  /** 0 until the first frame. */
  zoom = 0;
  showsWhole = false;
  private chosenZoom = 0;
  private isDragged = false;

  constructor(private framing: Framing) {}

  get isAdjusted(): boolean {
    return this.isDragged || this.chosenZoom > 0;
  }

  get visible(): Rect {
    return [...this.toScene([0, 0]), ...this.toScene(this.size)];
  }

  toScene(pixel: Point): Point {
    return plus(this.centre, scaled(minus(pixel, scaled(this.size, 0.5)), 1 / this.zoom));
  }

  frame(framing: Framing): void {
    if (framing.moment !== this.framing.moment) this.isDragged = false;
    this.framing = framing;
  }

  /** Undoes the player's panning and zooming, or else switches between the whole and the play. */
  toggle(): void {
    this.showsWhole = !this.isAdjusted && !this.showsWhole;
    this.chosenZoom = 0;
    this.isDragged = false;
  }

  /** Moves what is at one pixel to another, and zooms about it. */
  drag(from: Point, to: Point, factor = 1): void {
    const { whole, maxZoom } = this.framing;
    const held = this.toScene(from);
    const least = Math.min(0.8 * zoomToFit(whole, this.size), this.zoom);
    this.zoom = clamp(this.zoom * factor, least, Math.max(3 * maxZoom, this.zoom));
    if (factor !== 1 || this.showsWhole) this.chosenZoom = this.zoom;
    const [x, y] = plus(this.centre, minus(held, this.toScene(to)));
    this.centre = [clamp(x, whole[0], whole[2]), clamp(y, whole[1], whole[3])];
    this.isDragged = true;
    this.showsWhole = false;
  }

  /** Glides for some milliseconds, and returns whether it has further to go. */
  advance(elapsed: number): boolean {
    if (this.isDragged) return false;
    const [centre, zoom] = this.target();
    const share = 1 - Math.exp(-elapsed / GLIDE_MS);
    const pixelsOff = Math.sqrt(squaredDistance(centre, this.centre)) * zoom;
    const isThere = pixelsOff < 0.5 && Math.abs(zoom / this.zoom - 1) < 0.004;
    const goesOn = this.zoom > 0 && share < 1 && !isThere;
    this.centre = goesOn ? between(this.centre, centre, share) : centre;
    this.zoom = goesOn ? this.zoom + (zoom - this.zoom) * share : zoom;
    return goesOn;
  }

  private target(): [centre: Point, zoom: number] {
    const { whole, roomyZoom, wanted, needed, minZoom, maxZoom } = this.framing;
    const wholeZoom = zoomToFit(whole, this.size);
    if (this.showsWhole || (!this.chosenZoom && wholeZoom >= roomyZoom)) {
      return [middleOf(whole), Math.min(wholeZoom, 1.5 * maxZoom)];
    }
    const steps = Math.ceil(Math.log(maxZoom / zoomToFit(wanted, this.size)) / Math.log(ZOOM_STEP));
    const fitting = Math.max(maxZoom / ZOOM_STEP ** Math.max(steps, 0), minZoom, wholeZoom);
    const zoom = this.chosenZoom || Math.min(fitting, zoomToFit(needed, this.size));
    const along = (axis: number) => {
      const half = this.size[axis] / 2 / zoom;
      const within = (at: number, low: number, high: number) =>
        low < high ? clamp(at, low, high) : (low + high) / 2;
      const onBoard = within(middleOf(wanted)[axis], whole[axis] + half, whole[axis + 2] - half);
      return within(onBoard, needed[axis + 2] - half, needed[axis] + half);
    };
    return [[along(0), along(1)], zoom];
  }
}
