/** Art that play/graphics/recording.py has recorded from the desktop's own scenes. */

import type { Pen } from "./pen";

/** Path data is in whole numbers, so many to a unit of the scene. */
const PATH_UNITS = 64;

interface PathMark {
  path: string;
  fill?: string;
  rule?: CanvasFillRule;
  stroke?: string;
  width?: number;
}

/** It is bold, and centred on its baseline at the matrix's origin. */
interface TextMark {
  text: string;
  size: number;
  matrix: [number, number, number, number, number, number];
  fill: string;
}

export type Mark = PathMark | TextMark;

const paths = new Map<string, Path2D>();

/** Returns path data as a path in the scene's units. */
export function pathOf(data: string, units = PATH_UNITS): Path2D {
  let path = paths.get(data);
  if (!path) {
    path = new Path2D();
    path.addPath(new Path2D(data), new DOMMatrix().scale(1 / units));
    paths.set(data, path);
  }
  return path;
}

export function paintMarks(pen: Pen, marks: readonly Mark[]): void {
  const { context } = pen;
  for (const mark of marks) {
    if ("text" in mark) {
      context.save();
      context.transform(...mark.matrix);
      context.font = `bold ${mark.size}px sans-serif`;
      context.textBaseline = "alphabetic";
      context.fillStyle = mark.fill;
      context.fillText(mark.text, 0, 0);
      context.restore();
      continue;
    }
    if (mark.fill) pen.fill(pathOf(mark.path), mark.fill, mark.rule);
    if (mark.stroke) pen.stroke(pathOf(mark.path), mark.stroke, pen.atLeast(mark.width ?? 0, 1));
  }
}
