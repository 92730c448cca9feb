/** Tells taps from drags and pinches, for fingers and the mouse alike. */

import { clamp } from "../../core/ordering";
import { between, type Point, squaredDistance } from "../../core/points";

export interface GestureListener {
  tap(pixel: Point, event: PointerEvent): void;
  /** The mouse alone hovers. The pixel is null when it leaves. */
  hover(pixel: Point | null): void;
  drag(from: Point, to: Point, zoomFactor: number): void;
}

const TAP_SLACK = 10; // pixels

export function listenForGestures(element: HTMLElement, listener: GestureListener): void {
  const held = new Map<number, Point>();
  let isDragging = false;
  const pixelOf = (event: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    isDragging = held.size > 1;
  });
  element.addEventListener("pointermove", (event) => {
    const [from, to] = [held.get(event.pointerId), pixelOf(event)];
    if (!from) return event.pointerType === "touch" ? undefined : listener.hover(to);
    isDragging ||= squaredDistance(from, to) > TAP_SLACK ** 2;
    if (!isDragging) return;
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    held.set(event.pointerId, to);
    if (!other) return listener.drag(from, to, 1);
    const spread = Math.sqrt(
      (squaredDistance(to, other) || 1) / (squaredDistance(from, other) || 1),
    );
    listener.drag(between(from, other, 0.5), between(to, other, 0.5), spread);
  });
  element.addEventListener("pointerup", (event) => {
    if (held.delete(event.pointerId) && !isDragging) listener.tap(pixelOf(event), event);
  });
  element.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
  element.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") listener.hover(null);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
      const turn = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
      listener.drag(pixelOf(event), pixelOf(event), 2 ** (-clamp(turn, -150, 150) / 400));
    },
    { passive: false },
  );
}
