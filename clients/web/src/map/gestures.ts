/** Mouse, touch and keys on the map: drag, wheel and pinch move the camera; a tap is passed on. */

import type { Camera, Pixel } from "./camera";

export interface Pointing {
  tap(pixel: Pixel, shift: boolean): void;
  hover(pixel: Pixel | null): void;
}

const DRAG_PX = 6;
const KEY_STEP_PX = 80;
export const ZOOM_STEP = 1.5;

export function watchPointers(element: HTMLElement, camera: Camera, pointing: Pointing): void {
  const pressed = new Map<number, Pixel>();
  let dragged = false;

  const pixelOf = (event: MouseEvent): Pixel => {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  element.onpointerdown = (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    dragged = pressed.size > 1;
  };
  element.onpointermove = (event) => {
    const now = pixelOf(event);
    const before = pressed.get(event.pointerId);
    if (!before) return pointing.hover(now);
    if (!dragged && gap(before, now) < DRAG_PX) return;
    dragged = true;
    pressed.set(event.pointerId, now);
    const other = [...pressed.values()].find((pixel) => pixel !== now);
    if (other) camera.zoom(gap(other, now) / Math.max(1, gap(other, before)), other);
    else camera.pan(now.x - before.x, now.y - before.y);
  };
  element.onpointerup = (event) => {
    if (pressed.delete(event.pointerId) && !dragged) pointing.tap(pixelOf(event), event.shiftKey);
  };
  element.onpointercancel = (event) => pressed.delete(event.pointerId);
  element.onpointerleave = () => pointing.hover(null);
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      camera.zoom(2 ** (-pixels / 400), pixelOf(event));
    },
    { passive: false },
  );
}

export function cameraKeys(camera: Camera): Record<string, () => void> {
  return {
    arrowleft: () => camera.pan(KEY_STEP_PX, 0),
    arrowright: () => camera.pan(-KEY_STEP_PX, 0),
    arrowup: () => camera.pan(0, KEY_STEP_PX),
    arrowdown: () => camera.pan(0, -KEY_STEP_PX),
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
  };
}

export function gap(a: Pixel, b: Pixel): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
