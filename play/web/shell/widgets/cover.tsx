/** A level's picture. It is painted only when it scrolls near, since a pack may have hundreds. */

import { useEffect, useRef } from "preact/hooks";
import { uiOf } from "../../boards";
import type { Level } from "../../core/game";
import type { Point } from "../../core/points";
import { themeName } from "../settings";
import { pixelRatio } from "../stage/stage";

let lastPainting = Promise.resolve();

/** Covers are painted one to a frame, so that a tap never waits for more than one. */
function inTurn(paint: () => void): void {
  const nextFrame = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  lastPainting = lastPainting.then(nextFrame).then(paint, paint);
}

export function Cover({ level }: { level: Level }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    function paint() {
      const size: Point = [canvas.clientWidth * pixelRatio(), canvas.clientHeight * pixelRatio()];
      if (!size[0]) return;
      [canvas.width, canvas.height] = size;
      uiOf(level).paintCover(canvas.getContext("2d") as CanvasRenderingContext2D, level, size);
    }
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((each) => each.isIntersecting)) return;
        observer.disconnect();
        inTurn(paint);
      },
      { rootMargin: "200px" },
    );
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [level, themeName()]);
  return <canvas ref={ref} class="cover" />;
}
