/**
 * The canvas on which a board is painted, with its camera. It paints only while something moves.
 */

import type { Ref } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Point, scaled } from "../../core/points";
import { useKeys } from "../keys";
import { reducesMotion } from "../settings";
import { Button } from "../widgets/button";
import { Camera, type Framing } from "./camera";
import { listenForGestures } from "./gestures";
import { Pen } from "./pen";

interface Props {
  label: string;
  /** What the button that shows everything calls it, such as "track". */
  wholeName: string;
  framing: Framing;
  elementRef?: Ref<HTMLDivElement>;
  /** Returns whether it needs another frame. */
  paint(pen: Pen): boolean;
  onTap(point: Point, event: PointerEvent, zoom: number): void;
  onHover(point: Point | null): void;
}

/** Finer screens than this cost much, and look no better in motion. */
export const pixelRatio = (): number => Math.min(devicePixelRatio, 2);

export function Stage(props: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(props);
  const [camera] = useState(() => new Camera(props.framing));
  const [isFollowing, setFollowing] = useState(true);
  const repaint = useRef(() => {});
  latest.current = props;

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const context = element.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    let [request, lastTime] = [0, 0];
    const paintFrame = (time: number) => {
      request = 0;
      camera.size = [element.clientWidth, element.clientHeight];
      if (!camera.size[0] || !camera.size[1]) return;
      const ratio = pixelRatio();
      const [width, height] = scaled(camera.size, ratio).map(Math.round);
      if (element.width !== width || element.height !== height)
        Object.assign(element, { width, height });
      const glides = camera.advance(reducesMotion() ? Infinity : lastTime ? time - lastTime : 16);
      context.save();
      const moves = latest.current.paint(new Pen(context, camera.visible, camera.zoom, ratio));
      context.restore();
      lastTime = glides || moves ? time : 0;
      // Tests, and anyone who scripts the page, can tell from these where a point is shown.
      element.dataset.camera = String([...camera.centre, camera.zoom]);
      element.dataset.moving = String(glides || moves);
      setFollowing(!camera.isAdjusted && !camera.showsWhole);
      if (glides || moves) repaint.current();
    };
    repaint.current = () => {
      element.dataset.moving = "true";
      request ||= requestAnimationFrame(paintFrame);
    };
    listenForGestures(element, {
      tap: (pixel, event) => latest.current.onTap(camera.toScene(pixel), event, camera.zoom),
      hover: (pixel) => latest.current.onHover(pixel && camera.toScene(pixel)),
      drag(from, to, factor) {
        camera.drag(from, to, factor);
        repaint.current();
      },
    });
    const observer = new ResizeObserver(() => repaint.current());
    observer.observe(element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(request);
    };
  }, []);

  useLayoutEffect(() => {
    camera.frame(props.framing);
    repaint.current();
  }, [props]);

  const toggle = () => {
    camera.toggle();
    repaint.current();
  };
  const zoomBy = (factor: number) => () => {
    camera.drag(scaled(camera.size, 0.5), scaled(camera.size, 0.5), factor);
    repaint.current();
  };
  useKeys((key) => ({ z: toggle, "+": zoomBy(1.25), "=": zoomBy(1.25), "-": zoomBy(0.8) })[key]);

  return (
    <div class="stage" ref={props.elementRef} tabIndex={-1}>
      <canvas ref={canvas} role="img" aria-label={props.label} />
      <Button
        icon="fit"
        label={isFollowing ? `Show the whole ${props.wholeName}` : "Follow the play"}
        class={isFollowing ? "corner" : "corner primary"}
        onClick={toggle}
      />
    </div>
  );
}
