/** A level's picture. It is painted only when it scrolls near, since a pack may have hundreds. */

import { useEffect, useRef } from "preact/hooks";
import { uiOf } from "../../boards";
import type { Level } from "../../core/game";
import { themeName } from "../settings";

export function Cover({ level, width }: { level: Level; width: number }) {
  const ref = useRef<HTMLCanvasElement>(null);
  const height = (width * 5) / 8;
  useEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    const observer = new IntersectionObserver(
      (entries) => {
        const context = entries.some((each) => each.isIntersecting) && canvas.getContext("2d");
        if (!context) return;
        observer.disconnect();
        context.save();
        uiOf(level).paintCover(context, level, [width, height]);
        context.restore();
      },
      { rootMargin: "200px" },
    );
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [level, themeName()]);
  return <canvas ref={ref} class="cover" width={width} height={height} />;
}
