/** Mouse and touch on the map: drag, wheel and pinch move the camera, and the rest is passed on. */

import type { Camera } from "./camera";
import { between, clamp, gap, type Pixel } from "./view";

export interface Pointing {
  tap(pixel: Pixel, shift: boolean, secondary: boolean): void;
  hover(pixel: Pixel | null): void;
  /** A rectangle is being dragged out, or with `done` has been. */
  box?: ((from: Pixel, to: Pixel, done: boolean) => void) | undefined;
}

const DRAG_PX = { mouse: 5, touch: 10 };
const LONG_PRESS_MS = 500;
// A flick's speed is taken over its last moments.
const FLICK_MS = 90;

export function watchPointers(
  element: HTMLElement,
  camera: Camera,
  pointing: Pointing,
  signal: AbortSignal,
): void {
  const pressed = new Map<number, Pixel>();
  let gesture: "press" | "drag" | "box" | "spent" = "spent";
  let trail: (Pixel & { time: number })[] = [];
  let longPress = 0;

  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ) => element.addEventListener(type, listener, { signal, passive: false });
  const pixelOf = (event: MouseEvent): Pixel => {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  on("pointerdown", (event) => {
    if (event.button !== 0 && event.pointerType !== "mouse") return;
    const pixel = pixelOf(event);
    camera.halt();
    clearTimeout(longPress);
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    gesture = pressed.size > 1 || event.button === 1 ? "drag" : "press";
    trail = [];
    if (gesture !== "press" || event.pointerType === "mouse") return;
    longPress = window.setTimeout(() => {
      if (gesture !== "press" || signal.aborted) return;
      gesture = "spent";
      pointing.tap(pixel, false, true);
    }, LONG_PRESS_MS);
  });
  on("pointermove", (event) => {
    const now = pixelOf(event);
    const before = pressed.get(event.pointerId);
    if (!before) return pointing.hover(now);
    if (gesture === "press") {
      if (gap(before, now) < DRAG_PX[event.pointerType === "mouse" ? "mouse" : "touch"]) return;
      gesture = event.shiftKey && pointing.box ? "box" : "drag";
    }
    if (gesture === "box") pointing.box?.(before, now, false);
    if (gesture !== "drag") return;
    pressed.set(event.pointerId, now);
    const other = [...pressed.values()].find((pixel) => pixel !== now);
    if (other) {
      const [from, to] = [between(other, before, 0.5), between(other, now, 0.5)];
      camera.pan(to.x - from.x, to.y - from.y);
      camera.pinch(Math.max(1, gap(other, now)) / Math.max(1, gap(other, before)), to);
    } else {
      camera.pan(now.x - before.x, now.y - before.y);
      trail.push({ ...now, time: event.timeStamp });
    }
  });
  const release = (event: PointerEvent) => {
    const [start, now] = [pressed.get(event.pointerId), pixelOf(event)];
    if (!start) return;
    pressed.delete(event.pointerId);
    clearTimeout(longPress);
    const first = trail.find(({ time }) => event.timeStamp - time < FLICK_MS);
    trail = [];
    if (gesture === "box") pointing.box?.(start, now, true);
    if (event.type === "pointercancel") return;
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    if (gesture === "press") pointing.tap(now, adding, event.button === 2);
    else if (gesture === "drag" && first && event.pointerType !== "mouse") {
      const time = Math.max(16, event.timeStamp - first.time);
      camera.coast({ x: (now.x - first.x) / time, y: (now.y - first.y) / time });
    }
  };
  on("pointerup", release);
  on("pointercancel", release);
  on("pointerleave", () => pointing.hover(null));
  on("contextmenu", (event) => event.preventDefault());
  on("wheel", (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const [right, down] = [event.deltaX * unit, event.deltaY * unit];
    // A pinch on a trackpad arrives as a wheel with Ctrl held.
    if (event.ctrlKey) camera.pinch(2 ** clamp(-down / 70, -0.4, 0.4), pixelOf(event));
    else if (Math.abs(right) > Math.abs(down)) camera.pan(-right, -down);
    else camera.zoom(2 ** (-down / 400), pixelOf(event));
  });
}
